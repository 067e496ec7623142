//! A noun and a value or a bound make a condition.

use quern_core::wording::as_text;
use quern_plan::{ColumnId, Op, ValueKind, calendar};

use super::comparing::{Readings, compared, counted};
use super::rule::{BOUND, LITERAL, NOUN, Parts, ROWS, Rule, Slot::Word, TERMS, TEST, require};
use crate::language::{Cue, Cues, Part};
use crate::phrase::{Bound, Clause, Comparand, Condition, Literal, Noun, Operand, Term};
use crate::ranker::Feature;

const BEFORE_A_NOUN: Cues = Cues::of(&[Cue::In, Cue::Of, Cue::As, Cue::Their, Cue::For]);
const BEFORE_A_VALUE: Cues = Cues::of(&[
    Cue::Be,
    Cue::Of,
    Cue::As,
    Cue::Named,
    Cue::In,
    Cue::To,
    Cue::That,
    Cue::For,
    Cue::From,
    Cue::By,
    Cue::Relates,
    Cue::Word,
    Cue::Both,
]);

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "term and bound",
        example: "Which books have a price over 5?",
        pattern: &[TERMS, BOUND],
        between: Cues::WITHIN_A_CLAUSE,
        build: |parts| test(parts, parts.noun(0)?, parts.bound(1)?),
    },
    Rule {
        name: "bound and noun",
        example: "Which authors have more than 2 books?",
        pattern: &[BOUND, NOUN],
        between: BEFORE_A_NOUN,
        build: |parts| {
            // "Over the revenue budget" is one comparand, and no test of the budget.
            let is_of_figure = matches!(&parts.bound(0)?.comparand, Some(Comparand::Noun(noun, _)) if noun.head().is_some_and(Term::is_measure));
            require(!(is_of_figure && parts.noun(1)?.head().is_some_and(Term::is_measure)))?;
            test_or_count(parts, parts.noun(1)?, parts.bound(0)?)
        },
    },
    Rule {
        name: "rows and bound",
        example: "Which members took loans more than twice?",
        pattern: &[ROWS, BOUND],
        between: Cues::of(&[Cue::Be, Cue::For, Cue::Relates]),
        build: |parts| {
            test_or_count(
                parts,
                parts.noun(0).filter(|rows| rows.is_plural || parts.says(&[Cue::Be, Cue::Relates]))?,
                parts.bound(1)?,
            )
        },
    },
    Rule {
        name: "term and literal",
        example: "Which members have the age 30?",
        pattern: &[TERMS, LITERAL],
        between: BEFORE_A_VALUE,
        build: |parts| test(parts, parts.noun(0)?, &Bound::of(Op::Eq, [parts.literal(1)?.clone()])),
    },
    Rule {
        name: "literal and noun",
        example: "Which books have 300 pages?",
        pattern: &[LITERAL, NOUN],
        between: Cues::of(&[Cue::As, Cue::In, Cue::Their]),
        build: |parts| test_or_count(parts, parts.noun(1)?, &Bound::of(Op::Eq, [parts.literal(0)?.clone()])),
    },
    Rule {
        name: "row by its number",
        example: "What is the title of book 12?",
        pattern: &[ROWS, LITERAL],
        between: Cues::of(&[Cue::Named]),
        build: row_by_number,
    },
    Rule {
        name: "term and its value",
        example: "Which books have the genre poetry?",
        pattern: &[TERMS, TEST],
        between: BEFORE_A_VALUE,
        build: |parts| name_value(parts, parts.noun(0)?, parts.clause(1)?),
    },
    Rule {
        name: "value and its term",
        example: "How many books are in the poetry genre?",
        pattern: &[TEST, TERMS],
        between: Cues::of(&[Cue::As, Cue::Their, Cue::In, Cue::For]),
        build: |parts| name_value(parts, parts.noun(1)?, parts.clause(0)?),
    },
    Rule {
        name: "beyond it",
        example: "Which books have 300 pages or more?",
        pattern: &[TEST, Word(&[Cue::OrMore, Cue::OrLess])],
        between: Cues::of(&[]),
        build: |parts| {
            let mut clause = parts.clause(0)?.clone();
            let Condition::Compare(_, op @ Op::Eq, Operand::Values(values)) = clause.conditions.last_mut()?
            else {
                return None;
            };
            require(matches!(&values[..], [only] if only.is_number()))?;
            *op = if *parts.cue(1)? == Cue::OrMore { Op::Ge } else { Op::Le };
            parts.give(clause, [])
        },
    },
    Rule {
        name: "bound alone",
        example: "Which members are older than 30?",
        pattern: &[BOUND],
        between: Cues::of(&[]),
        build: |parts| alone(parts, parts.bound(0)?),
    },
    Rule {
        name: "date alone",
        example: "How many loans were there in 2024?",
        pattern: &[LITERAL],
        between: Cues::of(&[]),
        build: |parts| {
            alone(parts, &Bound::of(Op::Eq, [parts.literal(0).filter(|it| it.may_be_date())?.clone()]))
        },
    },
    Rule {
        name: "year in a header",
        example: "What is the average rent of branches in 2024?",
        pattern: &[TERMS, LITERAL],
        between: Cues::of(&[Cue::In, Cue::For, Cue::Of]),
        build: |parts| {
            let (noun, year) = (parts.noun(0)?, parts.literal(1)?.integer()?.to_string());
            let mut columns = noun.heads.iter().filter_map(Term::column);
            require(columns.any(|id| parts.outline.words(id).contains(&year)))?;
            parts.give(noun.clone(), [])
        },
    },
    Rule {
        name: "has a value",
        example: "How many branches have a subsidy?",
        pattern: &[NOUN, TERMS],
        between: Cues::of(&[Cue::With, Cue::Have, Cue::That, Cue::Any, Cue::Be, Cue::Relates]),
        build: |parts| {
            let (noun, other) = (parts.noun(0)?, parts.noun(1).filter(|other| other.clause.only_filters())?);
            let (head, outline) = (other.head()?, parts.outline);
            let id = head.plain().filter(|_| {
                parts.says(&[Cue::With, Cue::Have, Cue::Relates]) && !noun.heads.contains(head)
            })?;
            let known = (Condition::compare(head.clone(), Op::NotNull, []), "known");
            let positive = outline
                .is_quantity(id)
                .then(|| (Condition::compare(head.clone(), Op::Gt, [0.into()]), "above zero"));
            for (condition, name) in [known].into_iter().chain(positive) {
                let clause = noun.clause.merged(&other.as_clause())?.merged(&Clause::of(condition))?;
                let features = outline.relation(noun.table(), id.table).features("condition in");
                parts.give(
                    noun.with(clause),
                    features.into_iter().chain([
                        Feature("has a value", name),
                        Feature("has a value of", outline.kind_of_group(head)),
                    ]),
                );
            }
            None
        },
    },
];

/// The noun's own conditions come along: "more than 2 loans in 2024".
fn give_all(parts: &mut Parts, noun: &Noun, readings: Readings) -> Option<()> {
    require(noun.clause.only_filters() && noun.share.is_none())?;
    for (condition, features) in readings {
        parts.give(noun.as_clause().merged(&Clause::of(condition))?, features);
    }
    None
}

fn test(parts: &mut Parts, noun: &Noun, bound: &Bound) -> Option<()> {
    let head =
        noun.head().filter(|head| bound.term.as_ref().is_none_or(|own| own.column() == head.column()))?;
    give_all(parts, noun, compared(parts.outline, head, bound))
}

fn test_or_count(parts: &mut Parts, noun: &Noun, bound: &Bound) -> Option<()> {
    test(parts, noun, bound);
    give_all(parts, noun, counted(parts.outline, noun, Some(bound).filter(|it| it.term.is_none())?))
}

fn row_by_number(parts: &mut Parts) -> Option<()> {
    let (rows, literal, outline) = (parts.noun(0)?, parts.literal(1)?, parts.outline);
    let numbers = outline.schema.columns_of(rows.table()).filter(|id| outline.is_own_number(*id));
    let columns: Vec<_> = match literal {
        Literal::Text(_) => outline.label(rows.table()).iter().copied().take(1).collect(),
        _ => numbers.collect(),
    };
    for id in columns {
        for (condition, features) in compared(outline, &Term::of(id), &Bound::of(Op::Eq, [literal.clone()])) {
            let year =
                literal.may_be_date().then_some(Feature::unlikely("what may be a year, as a row's number"));
            parts.give(
                rows.with(rows.clause.merged(&Clause::of(condition))?),
                features.into_iter().chain(year),
            );
        }
    }
    None
}

/// "The genre poetry" says once what its value said already.
fn name_value(parts: &mut Parts, noun: &Noun, clause: &Clause) -> Option<()> {
    let (head, outline) =
        (noun.head().filter(|_| clause.is_bare && noun.clause.only_filters())?, parts.outline);
    let tested = clause.conditions[0].terms()[0];
    let is_its_name = tested.column().is_some_and(|id| outline.is_label(id));
    let feature = match head.plain() {
        Some(id) if tested.column() == Some(id) => {
            // "By week in June" names no week.
            let written = clause.conditions[0]
                .allowed()
                .and_then(|values| calendar::period_of(&as_text(values.first()?)));
            require(
                head.period.is_none()
                    || tested.period.is_some()
                    || written.is_none()
                    || written == head.period,
            )?;
            None
        }
        Some(id) if outline.schema.referred(id).is_some_and(|key| key.table == tested.table) => {
            Some(Feature("value named by", "a reference to its table"))
        }
        None if !head.is_measure() && head.table == tested.table && is_its_name => None,
        _ => return None,
    };
    parts.give(noun.as_clause().merged(clause)?, feature)
}

/// Finds the column that a bound is about, where the question names none.
fn alone(parts: &mut Parts, bound: &Bound) -> Option<()> {
    let outline = parts.outline;
    if let Some(term) = &bound.term {
        let noun = Noun::of(term.clone());
        give_all(parts, &noun, compared(outline, term, bound));
        return give_all(
            parts,
            &noun,
            if term.is_rows() { counted(outline, &noun, bound) } else { Vec::new() },
        );
    }
    let mut give = |term: Term, extra: &[Feature]| {
        for (condition, features) in compared(outline, &term, bound) {
            parts.give(Clause { is_bare: true, ..Clause::of(condition) }, [&features[..], extra].concat());
        }
    };
    let columns =
        |fits: &dyn Fn(ColumnId) -> bool| outline.usable_columns().filter(|id| fits(*id)).collect::<Vec<_>>();
    match (&bound.comparand, bound.literals().first()) {
        (Some(Comparand::Noun(noun, _)), _) => {
            let head = noun.head().filter(|head| head.column().is_some() && !head.is_count())?;
            give(head.unaggregated(), &[Feature("bound alone", "on the column that it names")]);
        }
        (_, Some(_)) if bound.literals().iter().all(Literal::may_be_date) => {
            // "Over 2024" is during it.
            let is_odd = !bound.is_of_time && matches!(bound.op, Op::Gt | Op::Lt);
            let odd = Vec::from_iter(
                is_odd.then_some(Feature::implausible("a word of size, for a date that is not named")),
            );
            for id in columns(&|id| outline.dates_its_row(id)) {
                give(
                    Term::of(id),
                    &[&odd[..], &[outline.date_feature(id), outline.mention(id.table)]].concat(),
                );
            }
        }
        (_, Some(Literal::Text(_))) => {
            for id in columns(&|id| outline.kind(id) == ValueKind::Text && bound.op != Op::Eq) {
                let name = if outline.is_label(id) { "a search in a label" } else { "a search in any text" };
                give(Term::of(id), &[Feature::guessed(name), outline.mention(id.table)]);
            }
        }
        (_, Some(Literal::Number(_, Some(unit)))) => {
            for id in columns(&|id| outline.in_unit(&Term::of(id), unit).is_some()) {
                give(Term::of(id), &[Feature("bound alone", "by its unit"), outline.mention(id.table)]);
            }
        }
        (_, Some(number)) => {
            for id in columns(&|id| outline.is_quantity(id) && outline.is_only(id, Part::Personal)) {
                give(Term::of(id), &[Feature::guessed("a number for an age"), outline.mention(id.table)]);
            }
            let holds = |id: ColumnId| {
                outline
                    .schema
                    .column(id)
                    .range
                    .zip(number.value())
                    .is_some_and(|((least, most), it)| least < it && it < most)
            };
            let fits = |id: ColumnId| holds(id) || outline.main_quantity(id.table) == Some(id);
            for id in columns(&|id| outline.is_mentioned(id.table) && fits(id) && outline.is_quantity(id)) {
                give(Term::of(id), &[Feature::doubt("a number for a column that is not named")]);
            }
            for table in outline
                .tables()
                .filter(|_| number.integer().is_some() && outline.metric_dates.borrow().is_empty())
            {
                give(Term::count(table), &[Feature::guessed("a number for a count"), outline.mention(table)]);
            }
        }
        _ => {}
    }
    None
}
