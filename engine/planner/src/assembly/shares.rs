//! Which conditions pick a share's part, and which its whole.

use std::rc::Rc;

use super::{Draft, own_figure};
use crate::language::Cue;
use crate::marks::Marks;
use crate::outline::Outline;
use crate::phrase::{Base, Condition, Share, Term};
use crate::ranker::Feature;

pub(super) fn part_and_whole(outline: &Outline, mut draft: Draft) -> Vec<Draft> {
    let Some(Share { is_percentage, whole }) = draft.noun.share.take() else { return vec![draft] };
    let marks = &mut draft.noun.clause.marks;
    let is_percentage = is_percentage || *marks == Marks::of(&[Cue::Percentage]);
    if *marks == Marks::of(&[Cue::Percentage]) {
        *marks = Marks::default();
    }
    let is_trend = draft.noun.clause.marks.is_trend();
    draft.features.extend(is_trend.then_some(Feature::doubt("a trend of a share")));
    let (said, has_groups) = (&draft.noun.clause.conditions, !draft.noun.clause.groups.is_empty());
    let all = [&whole[..], said].concat();
    let mut splits: Vec<(&[Condition], Vec<Condition>, _)> = Vec::new();
    if said.is_empty() {
        splits.extend(has_groups.then(|| (&[][..], whole.clone(), "of each group")));
        splits.extend((!whole.is_empty()).then(|| (&whole[..], Vec::new(), "whose noun is the part")));
    } else {
        splits.push((said, whole.clone(), "whose part comes after the noun"));
    }
    if let (true, [first, rest @ ..], [.., last]) = (all.len() > 1, &all[..], &all[..]) {
        if whole.is_empty() || said.is_empty() {
            splits.push((std::slice::from_ref(first), rest.to_vec(), "whose first condition is the part"));
            splits.push((
                std::slice::from_ref(last),
                all[..all.len() - 1].to_vec(),
                "whose last condition is the part",
            ));
        } else {
            splits.push((&all, Vec::new(), "whose every condition is the part"));
        }
    }
    let divide = |(part, whole, name): (&[Condition], Vec<Condition>, &'static str)| {
        let figure = draft.noun.heads.first()?;
        let total = own_figure(outline, figure, &[])?;
        let divisor = if part.is_empty() { total.over_all_groups() } else { total };
        let quotient = own_figure(outline, figure, part)?.divided_by(divisor, is_percentage);
        let tables: Vec<_> = part.iter().map(Condition::table).collect();
        Some(draft.with([Feature("share", name)], |draft| {
            draft.noun.heads[0] = Term::new(figure.table, Base::Computed(Rc::new(quotient)));
            draft.noun.clause.conditions = whole;
            draft.noun.clause.named.retain(|table| !tables.contains(table));
            draft.noun.owner.take_if(|owner| tables.contains(&owner.table));
        }))
    };
    splits.into_iter().filter_map(divide).collect()
}
