//! A clause joins the noun that it is said of, from either side.

use quern_plan::ColumnId;

use super::rule::{GROUP, NOUN, ORDER, Parts, RANK, Rule, TEST, require};
use crate::language::{Cue, Cues};
use crate::outline::Relation;
use crate::phrase::{Clause, Condition, Noun, Term};
use crate::ranker::{Feature, Features};

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "condition after",
        example: "Which authors are from Canada?",
        pattern: &[NOUN, TEST],
        between: Cues::ANY,
        build: |parts| attach(parts, 0, 1),
    },
    Rule {
        name: "condition before",
        example: "List the poetry books.",
        pattern: &[TEST, NOUN],
        between: Cues::ANY,
        build: |parts| attach(parts, 1, 0),
    },
    Rule {
        name: "rank after",
        example: "Which author has the most books?",
        pattern: &[NOUN, RANK],
        between: Cues::ANY,
        build: |parts| attach(parts, 0, 1),
    },
    Rule {
        name: "rank before",
        example: "Which is the cheapest book?",
        pattern: &[RANK, NOUN],
        between: Cues::ANY,
        build: |parts| attach(parts, 1, 0),
    },
    Rule {
        name: "order after",
        example: "List the books sorted by price.",
        pattern: &[NOUN, ORDER],
        between: Cues::ANY,
        build: |parts| attach(parts, 0, 1),
    },
    Rule {
        name: "order before",
        example: "In alphabetical order, list the titles of books.",
        pattern: &[ORDER, NOUN],
        between: Cues::ANY,
        build: |parts| attach(parts, 1, 0),
    },
    Rule {
        name: "group after",
        example: "How many books does each author have?",
        pattern: &[NOUN, GROUP],
        between: Cues::ANY,
        build: |parts| attach(parts, 0, 1),
    },
    Rule {
        name: "group before",
        example: "For each genre, how many books are there?",
        pattern: &[GROUP, NOUN],
        between: Cues::ANY,
        build: |parts| attach(parts, 1, 0),
    },
];

fn attach(parts: &mut Parts, noun_at: usize, clause_at: usize) -> Option<()> {
    let (noun, clause) = (parts.noun(noun_at)?, parts.clause(clause_at)?);
    let (first, second) = if noun_at < clause_at { (&noun.clause, clause) } else { (clause, &noun.clause) };
    let mut merged = first.merged(second)?;
    require(merged != noun.clause)?;
    merged.is_of_both |= parts.says(&[Cue::Both]);
    let mut features = fit(parts, noun, clause);
    let is_before = clause_at < noun_at;
    // "Male and female students" has a like condition on the other side of "and".
    let is_alike = |it: &Condition| clause.conditions.iter().any(|own| own.term() == it.term());
    if is_before && clause.is_bare && parts.says(&[Cue::And]) && !noun.clause.conditions.iter().any(is_alike)
    {
        features.push(Feature::implausible("a value is joined to a noun by and"));
    }
    let is_inverted = noun.is_inverted || is_before && clause.conditions.iter().any(Condition::is_on_groups);
    parts.give(Noun { is_inverted, ..noun.with(merged) }, features)
}

/// How the tables of a clause stand to that of its noun.
fn fit(parts: &Parts, noun: &Noun, clause: &Clause) -> Features {
    let (outline, table) = (parts.outline, noun.table());
    let mut features = Vec::new();
    let mut relate = |group, other: usize| {
        // A table that the noun has reached already is as near as its own.
        let is_reached =
            noun.clause.named.contains(&other) || noun.heads.iter().any(|head| head.table == other);
        let relation = if is_reached { Relation::Same } else { outline.relation(table, other) };
        features.extend(relation.features(group));
    };
    for condition in &clause.conditions {
        let group = match () {
            () if condition.is_on_groups() => "figure tested in",
            () if condition.absence().is_some() && noun.subject().is_rows() => "rows absent in",
            () if condition.absence().is_some() => "values absent in",
            () if matches!(condition, Condition::Not(_)) => "denied in",
            () if clause.is_bare => "bare value in",
            () => "condition in",
        };
        relate(group, condition.table());
    }
    if let Some(term) = clause.rank.as_ref().and_then(|rank| rank.term.as_ref()) {
        relate(if term.is_measure() { "figure ranked in" } else { "column ranked in" }, term.table);
    }
    clause.order.iter().flat_map(|by| &by.term).for_each(|term| relate("ordered in", term.table));
    clause.groups.iter().for_each(|term| relate("group in", term.table));
    let is_astray = |it: &Condition| {
        outline.is_role(it.table()) && it.table() != table && !clause.named.contains(&it.table())
    };
    if clause.is_bare && clause.conditions.iter().any(is_astray) {
        features.push(Feature::unlikely("a role's value, apart from the role's name"));
    }
    let unnamed = clause
        .conditions
        .iter()
        .filter(|_| clause.is_bare)
        .flat_map(Condition::terms)
        .chain(clause.groups.iter().filter(|it| it.period.is_some()))
        .chain(clause.rank.iter().filter(|rank| rank.is_implied).flat_map(|rank| &rank.term));
    let has_date = |table| outline.schema.columns_of(table).any(|id| outline.dates_its_row(id));
    let is_far = |id: ColumnId| {
        outline.is_temporal(id)
            && id.table != table
            && has_date(table)
            && !noun.clause.named.contains(&id.table)
            && !outline.metric_dates.borrow().contains(&id)
    };
    features.extend(
        unnamed
            .filter_map(Term::column)
            .any(is_far)
            .then_some(Feature::unlikely("a far date, where the table has its own")),
    );
    let is_of_others = |it: &Condition| {
        let id = it.term().and_then(Term::column).filter(|id| outline.is_temporal(*id));
        id.is_some_and(|id| {
            !outline.is_mentioned(id.table)
                && !outline.relation(table, id.table).is_to_one()
                && noun.heads.iter().all(|head| head.table != id.table)
        })
    };
    if let Some(id) = clause
        .conditions
        .iter()
        .find(|it| clause.is_bare && is_of_others(it))
        .and_then(|it| it.term()?.column())
    {
        let is_of_sales =
            outline.sales_metrics().iter().any(|sales| outline.date_of(sales.table) == Some(id));
        features.push(if is_of_sales {
            Feature::guessed("the date of sales that are not named")
        } else {
            Feature::doubt("a date of many rows that are not named")
        });
    }
    if let Some(id) = clause.conditions.first().and_then(|it| it.term()?.column()).filter(|_| clause.is_bare)
    {
        let kind = if outline.is_label(id) { "a label" } else { "no label" };
        features.extend(parts.says(&[Cue::Named]).then_some(Feature("named by", kind)));
        features.extend(
            (outline.is_temporal(id)
                && clause.conditions[0].allowed().is_some()
                && parts.says(&[Cue::By, Cue::To]))
            .then_some(if parts.says(&[Cue::By]) && !parts.says(&[Cue::Relates]) {
                Feature::implausible("by a date, as in it")
            } else {
                Feature::unlikely("by a date, as in it")
            }),
        );
        let is_shown = noun.heads.iter().any(|head| head.plain() == Some(id));
        features.extend(is_shown.then_some(Feature::unlikely("a value of the column that is asked for")));
    }
    features
}
