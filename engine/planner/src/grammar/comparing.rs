//! The conditions that a term and a bound may make together.

use std::rc::Rc;

use quern_core::wording::as_text;
use quern_core::words::value_key;
use quern_plan::{Aggregate, ColumnId, Op, Period, ValueKind, calendar};
use serde_json::Value as Json;

use super::aggregates::{aggregated, counts_of};
use super::rule::require;
use crate::outline::Outline;
use crate::phrase::{Bound, Clause, Comparand, Condition, Literal, Noun, Operand, Term};
use crate::ranker::{Feature, Features};

pub(crate) type Readings = Vec<(Condition, Features)>;

pub(crate) fn compared(outline: &Outline, term: &Term, bound: &Bound) -> Readings {
    let mut readings = match &bound.comparand {
        _ if term.overall.is_some() => Vec::new(),
        Some(Comparand::Literals(literals)) => {
            Vec::from_iter(with_literals(outline, term, bound.op, literals))
        }
        Some(Comparand::Noun(noun, function)) => with_noun(outline, term, bound.op, noun, *function),
        None => Vec::new(),
    };
    if bound.is_of_time && !term.column().is_some_and(|id| outline.is_temporal(id)) {
        readings
            .iter_mut()
            .for_each(|(_, features)| features.push(Feature::unlikely("a word of time, and no date")));
    }
    let signed =
        |(it, features): (Condition, _)| (if bound.is_negated { it.negated() } else { it }, features);
    readings.into_iter().map(signed).collect()
}

/// "Over 2 shops" counts them.
pub(super) fn counted(outline: &Outline, noun: &Noun, bound: &Bound) -> Readings {
    let is_whole = |literal: &Literal| literal.integer().is_some() && !literal.may_be_date();
    let Some(head) = noun.head().filter(|_| bound.literals().iter().all(is_whole) && !bound.is_of_time)
    else {
        return Vec::new();
    };
    let counts = counts_of(outline, head, noun.is_distinct).into_iter().filter(|(count, _)| count.is_count());
    let each = counts.flat_map(|(count, feature)| {
        let readings = compared(outline, &count, bound).into_iter();
        readings.map(move |(it, features)| {
            (it, [features, vec![Feature("counted in a condition", feature.1)]].concat())
        })
    });
    each.collect()
}

fn with_literals(
    outline: &Outline,
    term: &Term,
    op: Op,
    literals: &[Literal],
) -> Option<(Condition, Features)> {
    let reading = |term: &Term, op, values: Vec<Json>, feature| {
        Some((Condition::compare(term.clone(), op, values), vec![feature]))
    };
    let (id, first) = (term.column().filter(|_| !term.is_count()), literals.first()?);
    if matches!(op, Op::Contains | Op::StartsWith | Op::EndsWith) {
        let id = term.plain()?;
        let texts: Vec<_> = literals.iter().map(text).collect::<Option<_>>()?;
        let is_found = texts.iter().any(|part| outline.holds_part(id, part));
        let feature = Feature("search", if is_found { "found" } else { "not found" });
        let is_worded = matches!(outline.kind(id), ValueKind::Text | ValueKind::List);
        return reading(term, op, texts.into_iter().map(Json::from).collect(), feature)
            .filter(|_| is_worded || is_found);
    }
    if let Some(id) = id.filter(|id| outline.is_temporal(*id) && literals.iter().all(Literal::may_be_date)) {
        let (term, op, values) = with_dates(outline, term, id, op, literals)?;
        return reading(&term, op, values, Feature("compared", "a date"));
    }
    match (first, id.map(|id| (id, outline.kind(id)))) {
        (Literal::Text(text), Some((id, ValueKind::Text))) if op == Op::Eq => {
            if outline.schema.column(id).spellings(&value_key(text)).next().is_some() {
                return None;
            } else if outline.holds_part(id, text) {
                return reading(
                    term,
                    Op::Contains,
                    vec![text.as_str().into()],
                    Feature::guessed("a text as part of a value"),
                );
            }
            reading(term, op, vec![text.as_str().into()], Feature::doubt("a value that no row has"))
        }
        (Literal::Number(number, None), Some((id, ValueKind::Text))) if op == Op::Eq => {
            let stored: Vec<_> =
                outline.schema.column(id).spellings(&as_text(number)).map(|it| it.as_str().into()).collect();
            reading(
                term,
                op,
                Some(stored).filter(|it| !it.is_empty())?,
                Feature("compared", "a number in a text"),
            )
        }
        (Literal::Number(..), None | Some((_, ValueKind::Number)))
            if id.is_some() || term.is_measure() || term.expression().is_some() =>
        {
            with_numbers(outline, term, op, literals)
        }
        (Literal::Number(number, None), Some((_, ValueKind::Flag)))
            if op == Op::Eq && number.as_u64()? <= 1 =>
        {
            reading(term, op, vec![number.clone()], Feature("compared", "a flag"))
        }
        _ => None,
    }
}

fn text(literal: &Literal) -> Option<String> {
    match literal {
        Literal::Text(text) => Some(text.clone()),
        Literal::Number(number, None) => Some(as_text(number)),
        _ => None,
    }
}

fn with_numbers(
    outline: &Outline,
    term: &Term,
    op: Op,
    literals: &[Literal],
) -> Option<(Condition, Features)> {
    require(
        !(term.is_measure()
            && matches!(op, Op::Eq | Op::Between)
            && literals.iter().all(Literal::may_be_date))
            || op == Op::Between && term.aggregate.is_some(),
    )?;
    let (mut term, mut values, mut features) = (term.clone(), Vec::new(), Vec::new());
    for literal in literals {
        let Literal::Number(number, unit) = literal else { return None };
        if let Some(stored) =
            unit.as_ref().and_then(|unit| outline.in_unit_of_name(&term, number.as_f64()?, unit))
        {
            values.push(if stored.fract() == 0.0 { (stored as i64).into() } else { stored.into() });
            continue;
        }
        values.push(number.clone());
        match unit.as_ref().map(|unit| outline.in_unit(&term, unit)) {
            Some(Some(converted)) => term = converted,
            Some(None) if outline.has_unit(&term) || term.is_count() => return None,
            Some(None) => features.push(Feature::guessed("a unit that the column does not state")),
            None => {}
        }
    }
    let range = term.plain().filter(|_| term.unit.is_none()).and_then(|id| outline.schema.column(id).range);
    if let Some((least, greatest)) = range {
        let is_inside =
            values.iter().filter_map(Json::as_f64).any(|value| (least..=greatest).contains(&value));
        require(
            is_inside
                || op != Op::Eq
                || !literals[0].may_be_date()
                || !term.plain().is_some_and(|id| outline.is_quantity(id)),
        )?;
        features.push(Feature(
            if op == Op::Eq { "number equals" } else { "number bounds" },
            if is_inside { "within the range" } else { "outside the range" },
        ));
    }
    if term.plain().is_some_and(|id| !outline.is_quantity(id)) && op != Op::Eq {
        features.push(Feature::unlikely("a bound on what is no quantity"));
    }
    features.extend(
        literals[0].may_be_date().then_some(Feature("compared", "a quantity with what may be a year")),
    );
    Some((Condition::compare(term, op, values), features))
}

/// A period that spans several, as a decade does, is compared by the end that faces the comparison.
fn with_dates(
    outline: &Outline,
    term: &Term,
    id: ColumnId,
    op: Op,
    literals: &[Literal],
) -> Option<(Term, Op, Vec<Json>)> {
    let ends = |literal: &Literal| -> Option<[Json; 2]> {
        match literal {
            Literal::Dates(first, last) if outline.is_year(id) => {
                Some([first.parse::<u64>().ok()?.into(), last.parse::<u64>().ok()?.into()])
            }
            Literal::Dates(first, last) => Some([first.as_str().into(), last.as_str().into()]),
            Literal::Month(month) => (!outline.is_year(id)).then(|| [(*month).into(), (*month).into()]),
            year if outline.is_year(id) => Some([year.integer()?.into(), year.integer()?.into()]),
            year => Some([text(year)?.into(), text(year)?.into()]),
        }
    };
    // "By week in June" names no week.
    let written = match &literals[0] {
        Literal::Dates(first, last) if first == last => calendar::period_of(first),
        Literal::Month(_) => Some(Period::Month),
        Literal::Dates(..) => term.period,
        _ => Some(Period::Year),
    };
    require(
        term.period.is_none_or(|own| own == Period::Decade || own.days() == written.and_then(Period::days)),
    )?;
    let ([first, _], [_, last]) = (ends(literals.first()?)?, ends(literals.last()?)?);
    let period = matches!(literals[0], Literal::Month(_)).then_some(Period::MonthOfYear);
    let (op, values) = match op {
        Op::Eq | Op::Between if first == last => (Op::Eq, vec![first]),
        Op::Eq | Op::Between => (Op::Between, vec![first, last]),
        Op::Lt | Op::Ge => (op, vec![first]),
        _ => (op, vec![last]),
    };
    Some((Term { period, ..term.clone() }, op, values))
}

fn with_noun(outline: &Outline, term: &Term, op: Op, noun: &Noun, function: Option<Aggregate>) -> Readings {
    let is_ordered = term.is_measure()
        || term.expression().is_some()
        || term.column().is_some_and(|id| outline.is_ordered(id));
    if term.is_rows() || !is_ordered && op != Op::Eq {
        return Vec::new();
    }
    let query = |head: Term, features: Features| {
        let owner = noun.head().filter(|head| head.is_rows()).cloned().or(noun.owner.clone());
        let noun = Noun { heads: vec![head], owner, ..noun.clone() };
        (Condition::Compare(term.clone(), op, Operand::Query(Rc::new(noun))), features)
    };
    // "More than their manager"
    let superior = noun.head().filter(|head| head.is_rows() && noun.clause == Clause::default());
    if let Some(superior) = superior {
        let is_own = outline.schema.tables[superior.table].role.is_some_and(|role| role.of == term.table);
        let theirs = Operand::Term(Term { table: superior.table, ..term.clone() });
        return Vec::from_iter(
            (is_own && term.plain().is_some())
                .then(|| (Condition::Compare(term.clone(), op, theirs), Vec::new())),
        );
    }
    let other = noun.head().filter(|head| !head.is_rows()).unwrap_or(term);
    let likeness = match () {
        () if other.unaggregated() == term.unaggregated() => Feature("compared with", "the same column"),
        () if outline.kind_of(other) != outline.kind_of(term) => return Vec::new(),
        () => Feature::unlikely("compared with another column"),
    };
    let mut features = vec![likeness];
    let tables =
        noun.heads.iter().map(|head| head.table).chain(noun.clause.conditions.iter().map(Condition::table));
    features.extend(
        tables
            .take(1)
            .flat_map(|table| outline.relation(term.table, table).features("compared with rows in")),
    );
    // "More units than the average product" are those of all its sales.
    let is_of_many = |table| outline.is_amount(term) && !outline.relation(table, term.table).is_to_one();
    if noun.heads.is_empty() && noun.owner.as_ref().is_some_and(|rows| is_of_many(rows.table)) {
        return with_noun(outline, &term.aggregated(Aggregate::Sum), op, noun, function);
    }
    // "Hours over the estimate" hold the total of many rows against a column of the one that they belong to.
    let is_limit = outline.is_amount(other)
        && noun.clause == Clause::default()
        && function.is_none()
        && noun.owner.is_none();
    let total = outline
        .figure(term)
        .filter(|_| is_limit && (term.is_measure() || is_of_many(other.table) && !outline.is_level(term)));
    if let Some(total) = total
        .filter(|total| outline.relation(total.table, other.table).is_to_one() && total.table != other.table)
    {
        let limit = Operand::Term(other.aggregated(Aggregate::Max));
        let of_total =
            (Condition::Compare(total, op, limit), vec![Feature("compared with", "a limit of its total")]);
        let of_row = (
            Condition::Compare(term.clone(), op, Operand::Term(other.clone())),
            vec![Feature("compared with", "a limit of each row")],
        );
        return [of_total].into_iter().chain((!term.is_measure()).then_some(of_row)).collect();
    }
    if let Some(function) = function {
        let figure = aggregated(outline, other, function)
            .filter(|(it, _)| it.overall.is_none() || function == Aggregate::Avg);
        return Vec::from_iter(figure.map(|(figure, _)| query(figure, features)));
    }
    if noun.clause == Clause::default() && other.is_measure() == term.is_measure() && noun.owner.is_none() {
        let pair = (
            Condition::Compare(term.clone(), op, Operand::Term(other.clone())),
            vec![Feature("compared with", "a term of its row")],
        );
        return Vec::from_iter((other != term).then_some(pair));
    }
    if other.is_measure() || op == Op::Eq {
        let is_total = other.is_measure() && other.aggregate.is_none() && outline.is_amount(term);
        features.extend(is_total.then_some(Feature::doubt("one row against a metric of all")));
        return vec![query(other.clone(), features)];
    }
    // Where several rows are meant, it may have to pass all of them or any one.
    let (all, any) = if matches!(op, Op::Gt | Op::Ge) {
        (Aggregate::Max, Aggregate::Min)
    } else {
        (Aggregate::Min, Aggregate::Max)
    };
    let reading = |(function, name)| {
        query(other.aggregated(function), [&features[..], &[Feature("compared with", name)]].concat())
    };
    [(all, "all of them"), (any, "any of them")].map(reading).into()
}
