//! A question of yes or no asks whether its figure passes a test, or else whether there are such rows.

use quern_plan::{Expr, Op};

use super::Draft;
use crate::language::Cue;
use crate::marks::Marks;
use crate::outline::Outline;
use crate::phrase::{Condition, Operand, Term};
use crate::ranker::Feature;

pub(super) fn settle(_: &Outline, mut draft: Draft) -> Vec<Draft> {
    let marks = draft.noun.clause.marks;
    if !marks.has(&[Marks::WHETHER]) {
        return vec![draft];
    }
    let (noun, zero) = (&mut draft.noun, Operand::Values([0.into()].into()));
    let Some(head) =
        noun.head().filter(|_| noun.clause.groups.is_empty() && noun.clause.order.is_empty()).cloned()
    else {
        return Vec::new();
    };
    let tested = noun.clause.conditions.iter().position(Condition::is_on_groups);
    let (figure, op, operand, kind) = match tested.map(|at| (at, noun.clause.conditions[at].clone())) {
        None if matches!(head.expression(), Some(Expr::Change(_))) && noun.clause.rank.is_none() => {
            let op =
                match (marks.has(&[Cue::Rise, Cue::Growth, Cue::More]), marks.has(&[Cue::Fall, Cue::Less])) {
                    (true, false) => Op::Gt,
                    (false, true) => Op::Lt,
                    _ => Op::Ne,
                };
            (head, op, zero, "a change")
        }
        // `Any` marks rows that are named, as in "did any shop miss its target?".
        Some((at, Condition::Compare(figure, op, operand)))
            if !marks.has(&[Cue::Any]) && noun.clause.rank.is_none() =>
        {
            noun.clause.conditions.remove(at);
            if matches!(operand, Operand::Query(_)) || noun.clause.selects() {
                return Vec::new();
            }
            (figure, op, operand, "a figure")
        }
        None if head.is_measure() && noun.clause.rank.is_none() && !noun.clause.conditions.is_empty() => {
            (head, Op::Gt, zero, "there being any")
        }
        _ if head.is_rows()
            && noun.clause.rank.is_none()
            && !noun.clause.conditions.is_empty() | marks.has(&[Cue::Any]) =>
        {
            noun.owner = Some(head.clone());
            (Term::count(head.table), Op::Gt, zero, "there being rows")
        }
        _ => return Vec::new(),
    };
    noun.heads = vec![figure];
    draft.verdict = Some((op, operand));
    draft.features.push(Feature("yes or no, of", kind));
    vec![draft]
}
