//! The features of a plan that no question is likely to mean.

use itertools::Itertools;
use quern_plan::{Aggregate, ColumnId, Op, ValueKind};

use super::Draft;
use crate::outline::Outline;
use crate::phrase::{Base, Condition, Term};
use crate::ranker::{Feature, Features};

pub(super) fn weigh(outline: &Outline, mut draft: Draft) -> Vec<Draft> {
    let mut features = Vec::new();
    for weigh in [shown, measured, far_columns, conditions, figures, size] {
        weigh(outline, &draft, &mut features);
    }
    draft.features.extend(features);
    vec![draft]
}

fn plain_heads(draft: &Draft) -> Vec<&Term> {
    draft.noun.heads.iter().filter(|head| !head.is_measure()).collect()
}

/// Whether a condition allows the term only one value.
fn pins(draft: &Draft, term: &Term) -> bool {
    let mut own = draft.noun.clause.conditions.iter().filter(|it| it.term() == Some(term));
    own.any(|it| it.allowed().is_some_and(|values| values.len() == 1))
}

fn shown(outline: &Outline, draft: &Draft, features: &mut Features) {
    let (noun, plain, conditions) = (&draft.noun, plain_heads(draft), &draft.noun.clause.conditions);
    let is_pinned = |head: &&Term| pins(draft, head);
    if !plain.is_empty() && plain.iter().any(is_pinned) {
        features.push(if plain.iter().all(is_pinned) && !draft.has_measure() {
            Feature::doubt("shows only what it was told")
        } else {
            Feature("shown", "is also a condition")
        });
    }
    let is_told = |head: &&Term| {
        noun.clause.conditions.iter().any(|it| it.term() == Some(head) && it.allowed().is_some())
    };
    if !plain.is_empty() && !draft.has_measure() && plain.iter().all(|it| is_told(it) && !is_pinned(it)) {
        features.push(Feature::unlikely("shows only the values that it was given"));
    }
    for id in plain.iter().filter_map(|head| head.column()) {
        features.extend(outline.schema.referred(id).map(|_| Feature("shown", "a reference")));
        features.extend((outline.kind(id) == ValueKind::Flag).then_some(Feature("shown", "a flag")));
    }
    if !plain.is_empty() && noun.owner.is_some() && plain.iter().all(|head| Some(*head) == draft.ranked()) {
        features.push(Feature::distance("only what is ranked by is shown"));
    }
    let is_tested =
        |head: &&Term| conditions.iter().any(|it| it.term() == Some(head) && it.allowed().is_none());
    features.extend(plain.iter().any(is_tested).then_some(Feature("shown", "is also bounded")));
}

/// Of a long table.
fn measured(outline: &Outline, draft: &Draft, features: &mut Features) {
    let noun = &draft.noun;
    let is_measured = |term: &Term| matches!(term.base, Base::Measured(..));
    if !noun.as_clause().named.is_empty()
        && noun.head().is_some_and(|it| is_measured(it) && !it.is_measure())
        && !noun.clause.selects()
    {
        features.push(Feature::implausible("a measure, where its records are asked for"));
    }
    let names_a_measure =
        |id: ColumnId| outline.schema.tables[id.table].measures.is_some_and(|long| long.name == id.column);
    if draft.terms().any(is_measured)
        && noun.clause.conditions.iter().filter_map(|it| it.term()?.column()).any(names_a_measure)
    {
        features.push(Feature::implausible("a measure, on the rows of another"));
    }
}

fn far_columns(outline: &Outline, draft: &Draft, features: &mut Features) {
    let (noun, plain) = (&draft.noun, plain_heads(draft));
    // "The email of Ann Lee" is in the table that has Ann Lee.
    let named =
        noun.clause.conditions.iter().filter_map(|it| {
            it.term()?.column().filter(|id| it.allowed().is_some() && outline.is_label(*id))
        });
    for named in named.map(|id| id.table).unique() {
        let is_far = |id: ColumnId| {
            id.table != named
                && !outline.is_mentioned(id.table)
                && !outline.identifies(id)
                && outline.twin(id, named).is_some()
        };
        features.extend(
            plain
                .iter()
                .filter_map(|head| head.column())
                .any(is_far)
                .then_some(Feature::implausible("a far column, where the named row has its own")),
        );
        let is_counted =
            noun.head() == Some(&Term::count(named)) && draft.keys.is_empty() && draft.verdict.is_none();
        features.extend(is_counted.then_some(Feature::unlikely("a count of the row that is named")));
        let is_only_name = draft.verdict.is_some()
            && noun.head() == Some(&Term::count(named))
            && noun.clause.named.iter().all(|it| *it == named)
            && noun.clause.conditions.iter().all(|it| {
                it.term().and_then(Term::column).is_some_and(|id| id.table == named && outline.is_label(id))
            });
        features.extend(is_only_name.then_some(Feature::doubt("yes or no, of a name alone")));
    }
    let table = noun.table();
    for id in draft
        .terms()
        .filter_map(Term::column)
        .unique()
        .filter(|id| id.table != table && !outline.is_mentioned(id.table))
    {
        let twin = outline.twin(id, table).filter(|_| !outline.is_key(id) && !outline.is_label(id));
        features.extend(twin.map(|_| Feature::doubt("a far column, where the table has its own")));
    }
    for id in
        plain.iter().filter_map(|head| head.column()).filter(|id| id.table != table && noun.owner.is_some())
    {
        let has_own =
            outline.twin(id, table).is_some() || outline.is_label(id) && !outline.label(table).is_empty();
        let is_own_shown = plain.iter().any(|head| {
            head.column().is_some_and(|own| {
                own.table == table && (outline.words(own) == outline.words(id) || outline.is_label(own))
            })
        });
        features.extend(
            (has_own && !is_own_shown)
                .then_some(Feature::distance("a far column is shown, and not the owner's like one")),
        );
    }
}

fn conditions(outline: &Outline, draft: &Draft, features: &mut Features) {
    let (noun, table) = (&draft.noun, draft.noun.table());
    let conditions = &noun.clause.conditions;
    // A seller is one who has a deal.
    let giver = outline.schema.tables[table].role.map(|role| role.column.table);
    if conditions
        .iter()
        .filter_map(Condition::absence)
        .any(|(absent, inside)| Some(absent) == giver && inside.is_empty())
    {
        features.push(Feature::doubt("a role, without the row that gives it"));
    }
    let is_tested = |absent: usize| {
        conditions
            .iter()
            .any(|it| it.absence().is_none() && it.term().is_some_and(|term| term.table == absent))
    };
    if conditions
        .iter()
        .filter_map(Condition::absence)
        .any(|(absent, inside)| inside.is_empty() && absent != table && is_tested(absent))
    {
        features.push(Feature::implausible("a test of rows that are absent"));
    }
    // "English is not the official language" is said of one row.
    let on_rows = conditions.iter().filter_map(|it| match it {
        Condition::Linked(table, inside) => {
            Some((*table, inside.iter().flat_map(Condition::terms).collect_vec(), true))
        }
        Condition::Compare(term, ..) if !term.is_measure() => Some((term.table, vec![term], false)),
        _ => it
            .absence()
            .map(|(table, inside)| (table, inside.iter().flat_map(Condition::terms).collect_vec(), true)),
    });
    let on_rows = on_rows.filter(|(_, terms, _)| !terms.is_empty()).collect_vec();
    let is_apart = |(table, terms, has_own_row): &(usize, Vec<&Term>, bool)| {
        let mut others = on_rows.iter().filter(|other| other.0 == *table && other.1 != *terms).peekable();
        *has_own_row
            && others.peek().is_some()
            && others.all(|other| other.1.iter().all(|term| !terms.contains(term)))
    };
    features.extend(
        on_rows
            .iter()
            .any(is_apart)
            .then_some(Feature::doubt("one table's columns are tested on different rows")),
    );
    if conditions.iter().any(|one| {
        one.allowed().is_some() && conditions.iter().any(|other| other != one && other.term() == one.term())
    }) {
        features.push(Feature::unlikely("a value and another test of its column"));
    }
    // A row has one date, so "in May and not in June" is said of several rows.
    let is_date_denied = |one: &Condition| {
        let is_denial = |other: &Condition| {
            other != one
                && other.term() == one.term()
                && matches!(other, Condition::Not(_) | Condition::Compare(_, Op::Ne, _))
        };
        one.allowed().is_some()
            && one
                .term()
                .and_then(Term::column)
                .is_some_and(|id| id.table == table && outline.is_temporal(id))
            && conditions.iter().any(is_denial)
    };
    features.extend(
        conditions
            .iter()
            .any(is_date_denied)
            .then_some(Feature::implausible("one date, in a period and not in another")),
    );
    // In "York, Maine or Bath, Ohio", the last state belongs to the last town.
    let is_split_off = |one: &Condition| {
        let mut others = conditions.iter().filter(|other| *other != one).filter_map(Condition::term);
        matches!(one, Condition::Any(_))
            && one.term().is_none()
            && others.any(|term| one.terms().contains(&term))
    };
    features.extend(
        conditions
            .iter()
            .any(is_split_off)
            .then_some(Feature::implausible("a test is split off from its side of or")),
    );
    let is_numbered = |it: &Condition| it.term().is_some_and(Term::is_count) && it.allowed().is_some();
    features.extend(
        (noun.clause.rank.is_some() && conditions.iter().any(is_numbered))
            .then_some(Feature::unlikely("an exact count beside a ranking")),
    );
}

fn figures(outline: &Outline, draft: &Draft, features: &mut Features) {
    if !draft.has_measure() {
        return;
    }
    let (noun, plain) = (&draft.noun, plain_heads(draft));
    let adds_quotients = |term: &Term| {
        term.aggregate == Some(Aggregate::Sum) && term.expression().is_some_and(|it| it.is_quotient())
    };
    features.extend(draft.terms().any(adds_quotients).then_some(Feature::implausible("a sum of quotients")));
    let counts_one = noun
        .heads
        .iter()
        .any(|head| head.aggregate == Some(Aggregate::CountDistinct) && pins(draft, &head.unaggregated()));
    features.extend(counts_one.then_some(Feature::implausible("a count of the one value that it was told")));
    let has_metric = noun.heads.iter().any(|head| head.is_measure() && head.aggregate.is_none());
    features.extend(
        (has_metric && draft.keys.iter().any(|key| outline.is_amount(key) && !outline.is_level(key)))
            .then_some(Feature::implausible("a metric for each amount")),
    );
    let is_own_row = |key: &Term| key.is_rows() || key.plain().is_some_and(|id| outline.schema.is_unique(id));
    let measured = noun.heads.iter().filter(|head| head.is_measure()).map(|head| head.table).collect_vec();
    if plain
        .iter()
        .copied()
        .chain(&draft.keys)
        .any(|key| is_own_row(key) && measured.iter().all(|it| outline.relation(key.table, *it).is_to_one()))
    {
        features.push(Feature::unlikely("a figure of single rows"));
    }
    if plain
        .iter()
        .any(|head| head.plain().is_some_and(|id| outline.is_quantity(id)) && !draft.keys.contains(head))
    {
        features.push(Feature::unlikely("a quantity as a group"));
    }
    if !plain.is_empty() && draft.keys.is_empty() && !noun.clause.selects() {
        features.push(Feature("groups", "with no word for them"));
    }
    // A plan's fee is added once, however many members pay it.
    let is_weighted = |head: &Term| {
        let named = noun.clause.named.iter().copied().filter(|_| !outline.is_mentioned(head.table));
        let mut rows =
            noun.owner.iter().filter(|owner| owner.is_rows()).map(|owner| owner.table).chain(named);
        matches!(head.aggregate, Some(Aggregate::Sum | Aggregate::Avg))
            && rows.any(|rows| {
                outline.relation(rows, head.table).is_to_one()
                    && !outline.relation(head.table, rows).is_to_one()
            })
    };
    features.extend(
        noun.heads
            .iter()
            .any(is_weighted)
            .then_some(Feature::doubt("a figure of rows that many others share")),
    );
    features.extend((!measured.iter().all_equal()).then_some(Feature("figures", "of several tables")));
}

fn size(_: &Outline, draft: &Draft, features: &mut Features) {
    let noun = &draft.noun;
    features.push(Feature(
        "tables read",
        ["none", "one", "two", "three", "more"][draft.terms().map(|term| term.table).unique().count().min(4)],
    ));
    if let Some(ranked) = draft.ranked() {
        let number = match (noun.is_plural, noun.clause.limit) {
            (_, Some(_)) => "of a number",
            (true, None) => "of a plural",
            (false, None) => "of a singular",
        };
        features.push(Feature(
            if ranked.is_measure() { "ranking by a figure" } else { "ranking by a column" },
            number,
        ));
    }
}
