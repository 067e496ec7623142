//! Rows that are told apart by what they did, and by their place in a hierarchy.

use quern_plan::Op;

use super::rule::{ROWS, Rule, Slot::Word, require};
use crate::language::{Cue, Cues};
use crate::phrase::{Clause, Condition, Noun, Term};
use crate::ranker::Feature;

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "repeat",
        example: "How many repeat members are there?",
        pattern: &[Word(&[Cue::Repeat, Cue::OneTime]), ROWS],
        between: Cues::of(&[]),
        build: |parts| {
            let (rows, outline) = (parts.noun(1)?, parts.outline);
            let op = if *parts.cue(0)? == Cue::Repeat { Op::Gt } else { Op::Eq };
            let is_event = |table: &usize| {
                outline.refers(*table, rows.table())
                    && *table != rows.table()
                    && outline.own_date(*table).is_some()
            };
            let events: Vec<_> = outline.tables().filter(is_event).collect();
            let is_sale = |table: usize| {
                outline.sales_metrics().iter().any(|metric| outline.relation(metric.table, table).is_to_one())
            };
            for &table in &events {
                let is_plain = events.len() == 1 || is_sale(table) || outline.is_mentioned(table);
                let test = Clause::of(Condition::compare(Term::count(table), op, [1.into()]));
                let doubt = (!is_plain).then_some(Feature::doubt("one of several things that are repeated"));
                parts.give(rows.with(rows.clause.merged(&test)?), doubt);
            }
            None
        },
    },
    Rule {
        name: "lapsed",
        example: "List the lapsed members who have loans in 2023 but not in 2024.",
        pattern: &[Word(&[Cue::Lapsed]), ROWS],
        between: Cues::of(&[]),
        build: |parts| {
            // The word says nothing by itself, so the question must say what they stopped doing.
            let rows = parts.noun(1)?;
            require(
                rows.clause
                    .conditions
                    .iter()
                    .any(|it| it.absence().is_some_and(|(_, inside)| !inside.is_empty())),
            )?;
            parts.give(rows.clone(), [])
        },
    },
    Rule {
        name: "to whom",
        example: "Who reports to whom?",
        pattern: &[ROWS, ROWS, Word(&[Cue::Whom])],
        between: Cues::of(&[Cue::To, Cue::Be, Cue::By, Cue::For]),
        build: |parts| {
            let (rows, superior) = (parts.noun(0)?, parts.noun(1)?.head()?);
            let role = parts.outline.schema.tables[superior.table].role?;
            require(role.column.table == rows.table())?;
            let clause = rows.clause.merged(&Clause::of(Condition::Linked(superior.table, Vec::new())))?;
            parts.give(
                Noun { heads: vec![rows.heads[0].clone(), superior.clone()], clause, ..rows.clone() },
                [],
            )
        },
    },
];
