//! Counts, sums, averages and extremes.

use quern_plan::{Aggregate, Expr, Op};

use super::rule::{AGGREGATES, NOUN, Parts, Rule, Slot::Word, TERMS, TEST, UNIT, require};
use crate::language::{Cue, Cues};
use crate::outline::Outline;
use crate::phrase::{Base, Condition, Noun, Phrase, Term, united};
use crate::ranker::Feature;

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "aggregate",
        example: "What is the average price?",
        pattern: &[AGGREGATES, NOUN],
        between: Cues::of(&[
            Cue::Of,
            Cue::All,
            Cue::Their,
            Cue::For,
            Cue::Those,
            Cue::Be,
            Cue::Have,
            Cue::Comma,
            Cue::Relates,
        ]),
        build: |parts| aggregate(parts, 0, 1),
    },
    Rule {
        name: "aggregate after",
        example: "What do books cost on average?",
        pattern: &[NOUN, AGGREGATES],
        between: Cues::WITHIN_A_CLAUSE.and(Cue::Comma),
        build: |parts| aggregate(parts, 1, 0),
    },
    Rule {
        name: "several aggregates",
        example: "What are the lowest and the average price?",
        pattern: &[AGGREGATES, AGGREGATES],
        between: Cues::of(&[Cue::And, Cue::Comma]),
        build: |parts| {
            let [Phrase::Aggregates(first), Phrase::Aggregates(next)] = parts.phrases else { return None };
            let are_extremes = first.iter().chain(next).all(|it| it.is_extreme());
            require(
                next.len() == 1
                    && !parts.skips_a_word()
                    && (are_extremes || parts.says(&[Cue::And, Cue::Comma])),
            )?;
            parts.give(Phrase::Aggregates(united(first, next)), [])
        },
    },
    Rule {
        name: "count",
        example: "How many books are there?",
        pattern: &[Word(&[Cue::Count, Cue::HowMany]), NOUN],
        between: Cues::of(&[Cue::Of, Cue::All, Cue::Their, Cue::Those, Cue::Be]),
        build: |parts| count(parts, 1),
    },
    Rule {
        name: "count after",
        example: "Among the poetry books, how many cost over 5?",
        pattern: &[NOUN, Word(&[Cue::Count, Cue::HowMany])],
        between: Cues::of(&[Cue::Comma, Cue::Stop, Cue::Ask, Cue::Be]),
        build: |parts| count(parts, 0),
    },
    Rule {
        name: "aggregate of a condition",
        example: "Which genres average more than 300 pages?",
        pattern: &[AGGREGATES, TEST],
        between: Cues::of(&[Cue::Of]),
        build: |parts| aggregate_tested(parts, 0, 1),
    },
    Rule {
        name: "aggregate after a condition",
        example: "Which authors have over 500 pages on average?",
        pattern: &[TEST, AGGREGATES],
        between: Cues::of(&[]),
        build: |parts| aggregate_tested(parts, 1, 0),
    },
    Rule {
        name: "distinct",
        example: "How many different genres are there?",
        pattern: &[Word(&[Cue::Distinct]), NOUN],
        between: Cues::of(&[Cue::Of]),
        build: |parts| parts.give(Noun { is_distinct: true, ..parts.noun(1)?.clone() }, []),
    },
    Rule {
        name: "in a unit",
        example: "What is the average weight of books in kg?",
        pattern: &[TERMS, UNIT],
        between: Cues::of(&[Cue::In, Cue::Comma]),
        build: |parts| {
            let (noun, Phrase::Unit(unit)) = (parts.noun(0)?, parts.phrases[1]) else { return None };
            let heads = noun.heads.iter().map(|head| parts.outline.in_unit(head, unit));
            let heads: Vec<_> = heads.collect();
            require(heads.iter().any(Option::is_some))?;
            let heads =
                heads.into_iter().zip(&noun.heads).map(|(new, old)| new.unwrap_or_else(|| old.clone()));
            parts.give(noun.headed(heads.collect()), [])
        },
    },
];

fn aggregate(parts: &mut Parts, functions: usize, operand: usize) -> Option<()> {
    let (Phrase::Aggregates(functions), noun) = (parts.phrases[functions], parts.noun(operand)?) else {
        return None;
    };
    require(noun.share.is_none())?;
    let (mut heads, mut features) = (Vec::new(), Vec::new());
    for head in &noun.heads {
        for function in functions {
            let (term, feature) = aggregated(parts.outline, head, *function)?;
            heads.push(term);
            features.push(feature);
        }
    }
    features.dedup();
    features.extend((noun.heads.len() > 1).then_some(Feature("aggregate of", "several")));
    if noun.heads.len() > 1 && noun.heads.iter().any(Term::is_measure) {
        features.push(Feature::implausible("an aggregate of a list that has its own"));
    }
    parts.give(noun.headed(heads), features)
}

fn aggregate_tested(parts: &mut Parts, function: usize, test: usize) -> Option<()> {
    let (Phrase::Aggregates(functions), mut clause) = (parts.phrases[function], parts.clause(test)?.clone())
    else {
        return None;
    };
    let Condition::Compare(term, op, _) = clause.conditions.last_mut()? else { return None };
    require(
        *op != Op::Eq
            && !functions[0].is_extreme()
            && term.plain().is_some_and(|id| parts.outline.is_quantity(id)),
    )?;
    term.aggregate = Some(functions[0]);
    parts.give(clause, [])
}

/// None, where it makes no sense. An identifier is never added up.
pub(crate) fn aggregated(outline: &Outline, term: &Term, function: Aggregate) -> Option<(Term, Feature)> {
    let (term, operand) = match (function, term.aggregate, term.plain()) {
        _ if term.overall.is_some() => return None,
        (Aggregate::Sum, None, None) if term.is_rows() => (Term::count(term.table), "total of rows"),
        (Aggregate::Sum, ..) if term.is_measure() && term.aggregate.is_none_or(Aggregate::counts) => {
            (term.clone(), "total of a figure")
        }
        (Aggregate::Avg, None, None) if term.is_rows() => {
            (Term { overall: Some(function), ..Term::count(term.table) }, "average of rows")
        }
        (Aggregate::Avg, Some(Aggregate::Avg), _) => (term.clone(), "average, said twice"),
        (Aggregate::Avg, Some(Aggregate::Sum), _) => (term.aggregated(function), "average in place of a sum"),
        _ if term.is_measure() => (Term { overall: Some(function), ..term.clone() }, "figure"),
        (_, _, Some(id)) if outline.is_quantity(id) && term.period.is_none() => {
            (term.aggregated(function), if function.is_extreme() { "extreme" } else { "quantity" })
        }
        (_, _, Some(id)) if function.is_extreme() && outline.is_ordered(id) => {
            (term.aggregated(function), "extreme of a date or key")
        }
        (Aggregate::Avg | Aggregate::Median, _, Some(id)) if outline.is_year(id) => {
            (term.aggregated(function), "year")
        }
        _ if matches!(term.base, Base::Computed(_)) => (term.aggregated(function), "quotient"),
        _ => return None,
    };
    Some((term, Feature("aggregate of", operand)))
}

fn count(parts: &mut Parts, operand: usize) -> Option<()> {
    let noun =
        parts.noun(operand).filter(|noun| noun.share.is_none() && !(operand == 1 && noun.is_inverted))?;
    let readings = noun.heads.iter().map(|head| counts_of(parts.outline, head, noun.is_distinct));
    let readings: Vec<_> = readings.collect();
    for (place, (_, feature)) in readings[0].iter().enumerate() {
        let heads =
            readings.iter().map(|each| Some(each.get(place).filter(|it| it.1 == *feature)?.0.clone()));
        let Some(heads) = heads.collect::<Option<Vec<_>>>() else { continue };
        let several = (heads.len() > 1).then_some(Feature("count of", "several"));
        // "How many cities have over 2 shops" picks among cities, and then counts them.
        let is_counted = heads.len() == 1 && heads[0].is_count() && noun.head().is_some_and(Term::is_rows);
        let owner = noun.owner.clone().or_else(|| is_counted.then(|| noun.heads[0].clone()));
        parts.give(
            Noun { heads, owner, is_distinct: false, ..noun.clone() },
            several.into_iter().chain([*feature]),
        );
    }
    None
}

/// What "the number of" something may be.
pub(crate) fn counts_of(outline: &Outline, term: &Term, is_distinct: bool) -> Vec<(Term, Feature)> {
    let reading = |term: Term, name| (term, Feature("count of", name));
    let (different, all) = (term.aggregated(Aggregate::CountDistinct), term.aggregated(Aggregate::Count));
    let Some(id) = term.plain() else {
        return match term.base {
            // "Different sports", where the table has a row for each player of one.
            _ if term.is_rows()
                && is_distinct
                && let [id] = outline.label(term.table)
                && outline.schema.key(term.table).is_empty() =>
            {
                vec![
                    reading(all, "rows"),
                    reading(Term::of(*id).aggregated(Aggregate::CountDistinct), "distinct values"),
                ]
            }
            // "How many kettles were sold" are not as many as the lines that sold them.
            _ if term.is_rows()
                && !outline.is_named(term.table)
                && let Some(id) = outline.units_column(term.table) =>
            {
                vec![
                    reading(Term::of(id).aggregated(Aggregate::Sum), "the units of unnamed rows"),
                    (all, Feature::doubt("unnamed rows are counted, and not their units")),
                ]
            }
            _ if term.is_rows() => vec![reading(all, "rows")],
            Base::Computed(_) if term.is_measure() => vec![reading(term.clone(), "a metric")],
            Base::Computed(ref expr) if matches!(**expr, Expr::Elapsed(_)) => {
                vec![reading(term.clone(), "a duration")]
            }
            _ => Vec::new(),
        };
    };
    let sum = term.aggregated(Aggregate::Sum);
    match () {
        () if is_distinct => vec![reading(different, "distinct values")],
        () if outline.truth(id).is_some() => Vec::new(),
        () if term.period.is_some() => vec![reading(different, "periods")],
        () if matches!(term.base, Base::Measured(..)) => vec![reading(all, "measurements")],
        () if outline.is_tally(id) => {
            vec![reading(term.clone(), "a tally, as stored"), reading(sum, "a tally, added")]
        }
        () if outline.is_quantity(id) => vec![
            reading(term.clone(), "a quantity, as stored"),
            reading(sum, "a quantity, added"),
            reading(different, "a quantity's values"),
            reading(all, "a quantity's rows"),
        ],
        () if outline.is_namesake(id) => vec![reading(different, "a namesake's values")],
        () if outline.identifies(id) => {
            vec![reading(all, "a name's rows"), reading(different, "a name's values")]
        }
        () => vec![reading(different, "a column's values"), reading(all, "a column's rows")],
    }
}
