//! The columns that stand for rows.

use itertools::Itertools;
use quern_plan::{ColumnId, ValueKind};

use super::Draft;
use crate::outline::Outline;
use crate::phrase::{Base, Term};
use crate::ranker::Feature;

pub(super) fn show_rows(outline: &Outline, mut draft: Draft) -> Vec<Draft> {
    let columns = |ids: &[ColumnId]| ids.iter().map(|id| Term::of(*id)).collect_vec();
    let named = |term: &Term| match term.base {
        Base::FullName | Base::Rows if !term.is_measure() => columns(&name_of(outline, term.table)),
        _ => vec![term.clone()],
    };
    if draft.noun.owner.is_none()
        && !draft.noun.heads[0].is_measure()
        && draft.noun.heads[0].column().is_none()
    {
        draft.noun.owner = Some(Term::rows(draft.noun.heads[0].table));
    }
    let order = std::mem::take(&mut draft.noun.clause.order);
    for by in order {
        let terms = by
            .term
            .iter()
            .flat_map(named)
            .map(|term| crate::phrase::Sorting { term: Some(term), ..by.clone() });
        draft.noun.clause.order.extend(terms);
    }
    let figure = draft.ranked().filter(|ranked| draft.shows_rank && ranked.is_measure()).cloned();
    let heads = std::mem::take(&mut draft.noun.heads).into_iter().chain(figure).collect_vec();
    let is_beside_figure = heads.iter().any(Term::is_measure);
    let mut drafts = vec![draft];
    for head in &heads {
        let ways = match head.base {
            Base::Rows if !head.is_measure() => {
                ways_to_show(outline, head.table, heads.len() == 1, is_beside_figure)
            }
            _ => vec![(named(head), None)],
        };
        let each = |draft: &Draft| {
            ways.iter()
                .map(|(terms, feature)| draft.with(*feature, |it| it.noun.heads.extend(terms.clone())))
                .collect_vec()
        };
        drafts = drafts.iter().flat_map(each).take(super::MOST_DRAFTS * 2).collect();
    }
    drafts.iter_mut().for_each(|draft| draft.noun.heads = draft.noun.heads.drain(..).unique().collect());
    drafts
}

fn name_of(outline: &Outline, table: usize) -> Vec<ColumnId> {
    if outline.label(table).is_empty() { outline.identity(table) } else { outline.label(table).to_vec() }
}

fn ways_to_show(
    outline: &Outline,
    table: usize,
    is_alone: bool,
    is_group: bool,
) -> Vec<(Vec<Term>, Option<Feature>)> {
    let (label, key, schema) = (outline.label(table), outline.identity(table), outline.schema);
    let group = match (label.is_empty(), is_group) {
        (false, false) => "labelled rows shown by",
        (false, true) => "labelled groups shown by",
        (true, false) => "unlabelled rows shown by",
        (true, true) => "unlabelled groups shown by",
    };
    let way = |ids: &[ColumnId], name| {
        (!ids.is_empty()).then(|| (ids.iter().map(|id| Term::of(*id)).collect(), Some(Feature(group, name))))
    };
    if !label.is_empty() {
        return Vec::from_iter(way(label, "their label"));
    }
    if schema.tables[table].measures.is_some() && is_alone {
        return vec![(vec![Term::new(table, Base::Everything)], None)];
    }
    // A table that only adds to another's rows goes by their label.
    let parent = key
        .iter()
        .exactly_one()
        .ok()
        .and_then(|id| schema.referred(*id))
        .map_or(&[][..], |parent| outline.label(parent.table));
    let is_code = |id: &ColumnId| {
        outline.kind(*id) == ValueKind::Text && outline.is_all_different(*id) && !key.contains(id)
    };
    let code = schema.columns_of(table).find(is_code);
    let code_name = if code.is_some_and(|id| outline.is_identifier(id)) {
        "their code"
    } else {
        "their first unique text"
    };
    let whole = (is_alone && code.is_none() || key.is_empty())
        .then(|| (vec![Term::new(table, Base::Everything)], Some(Feature(group, "every column"))));
    [way(parent, "their parent's label"), way(code.as_slice(), code_name), whole, way(&key, "their key")]
        .into_iter()
        .flatten()
        .collect()
}
