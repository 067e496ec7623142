//! And, or, not, and what is missing.

use std::rc::Rc;

use quern_plan::Op;

use super::comparing::compared;
use super::rule::{
    AGGREGATES, BOUND, COMPARATIVE, LITERAL, NOUN, Parts, ROWS, Rule, Slot, Slot::Word, TERMS, TEST, require,
};
use crate::language::{Cue, Cues, Part};
use crate::phrase::{Bound, Clause, Condition, Noun, Phrase, united};
use crate::ranker::Feature;

const NOT: Slot = Word(&[Cue::Not, Cue::Non, Cue::Without, Cue::Except, Cue::Unequal]);
const VALUE: Slot = Slot::Kind(LITERAL.kinds().or(BOUND.kinds()));
const REPLACEABLE: Slot =
    Slot::Kind(NOUN.kinds().or(TEST.kinds()).or(AGGREGATES.kinds()).or(LITERAL.kinds()));
const TEST_OR_ROWS: Slot = Slot::Kind(TEST.kinds().or(ROWS.kinds()));

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "not",
        example: "How many books are not poetry?",
        pattern: &[NOT, TEST],
        between: Cues::WITHIN_A_CLAUSE,
        build: |parts| {
            let clause = parts.clause(1)?;
            require(!clause.is_attributive || *parts.cue(0)? == Cue::Non)?;
            let (on_groups, mut kept): (Vec<_>, Vec<_>) =
                clause.conditions.iter().cloned().partition(Condition::is_on_groups);
            let denied = if on_groups.is_empty() { std::mem::take(&mut kept) } else { on_groups };
            let several = (denied.len() > 1).then_some(Feature("not", "of several conditions"));
            let denied = Condition::all(denied);
            // "Has not written poetry" denies it of every book, and "has books that are not poetry" of one.
            let never = (!denied.is_on_groups() && *parts.cue(0)? != Cue::Non)
                .then(|| Condition::Linked(denied.table(), vec![denied.clone()]));
            let joint = if parts.says(&[Cue::Have, Cue::Relates, Cue::Any]) && *parts.cue(0)? != Cue::Except {
                "a verb"
            } else {
                parts.cue(0)?.into()
            };
            for (denied, scope) in [(Some(denied), "not of one row, by"), (never, "not of any row, by")] {
                let conditions = kept.iter().cloned().chain([denied?.negated()]).collect();
                parts.give(
                    Clause { conditions, ..clause.clone() },
                    several.into_iter().chain([Feature(scope, joint)]),
                );
            }
            None
        },
    },
    Rule {
        name: "without rows",
        example: "Which authors have no books?",
        pattern: &[NOT, ROWS],
        between: Cues::WITHIN_A_CLAUSE,
        build: |parts| {
            let rows = parts.noun(1)?;
            let feature = Feature(
                "without rows",
                if rows.clause.conditions.is_empty() { "at all" } else { "of a kind" },
            );
            parts.give(
                Clause { named: rows.clause.named.clone(), ..Clause::of(linked(rows)?.negated()) },
                [feature],
            )
        },
    },
    Rule {
        name: "all but those",
        example: "List the poetry books. // Show all books except those.",
        pattern: &[Word(&[Cue::Except, Cue::Not]), Word(&[Cue::Those, Cue::They])],
        between: Cues::of(&[Cue::Of, Cue::For, Cue::In]),
        build: |parts| {
            let earlier = parts.outline.earlier.as_ref().filter(|it| !it.subject().is_measure())?;
            let clause = Clause { order: Vec::new(), groups: Vec::new(), ..earlier.clause.clone() };
            let those = Noun::of(earlier.subject().clone()).with(clause);
            parts.give(Clause::of(Condition::Among(Rc::new(those)).negated()), [])
        },
    },
    Rule {
        name: "instead of",
        example: "What is the average price? // the maximum instead of the average",
        pattern: &[REPLACEABLE, Word(&[Cue::InsteadOf]), REPLACEABLE],
        between: Cues::of(&[]),
        build: |parts| {
            require(parts.outline.earlier.is_some())?;
            parts.give(parts.phrases[0].clone(), [])
        },
    },
    Rule {
        name: "never done",
        example: "Which vans have never been used?",
        pattern: &[NOT, Word(&[Cue::Relates])],
        between: Cues::of(&[Cue::Be, Cue::Have]),
        build: |parts| {
            let outline = parts.outline;
            let refers_to_named = |table: &usize| {
                outline.tables().any(|named| outline.is_mentioned(named) && outline.refers(*table, named))
            };
            for table in outline.tables().filter(refers_to_named) {
                parts.give(
                    Clause::of(Condition::Linked(table, Vec::new()).negated()),
                    [Feature::guessed("a verb for rows that are absent")],
                );
            }
            None
        },
    },
    Rule {
        name: "not a value",
        example: "Which members have an age that is not 30?",
        pattern: &[NOT, Slot::Kind(VALUE.kinds().or(COMPARATIVE.kinds()))],
        between: Cues::of(&[Cue::Be, Cue::In, Cue::Have, Cue::To]),
        build: |parts| {
            let bound = as_bound(parts.phrases[1])?;
            parts.give(Bound { is_negated: !bound.is_negated, ..bound }, [])
        },
    },
    Rule {
        name: "without a value",
        example: "Which branches have no subsidy?",
        pattern: &[Word(&[Cue::Not, Cue::Without, Cue::Missing]), TERMS],
        between: Cues::of(&[
            Cue::Have,
            Cue::Any,
            Cue::With,
            Cue::Be,
            Cue::Relates,
            Cue::Their,
            Cue::To,
            Cue::In,
        ]),
        build: |parts| missing(parts, parts.noun(1)?),
    },
    Rule {
        name: "out of stock",
        example: "Which stall hires are out of stock?",
        pattern: &[Word(&[Cue::OutOf]), TERMS],
        between: Cues::of(&[]),
        build: |parts| {
            let head = parts.noun(1).filter(|noun| noun.clause == Clause::default())?.head()?;
            let id = head
                .plain()
                .filter(|id| parts.outline.is_quantity(*id) && parts.outline.has_part(*id, Part::Stock))?;
            require(parts.outline.snapshot_date(id).is_none())?;
            parts.give(Clause::of(Condition::compare(head.clone(), Op::Le, [0.into()])), [])
        },
    },
    Rule {
        name: "value is missing",
        example: "For which branches is the subsidy missing?",
        pattern: &[TERMS, Word(&[Cue::Missing])],
        between: Cues::of(&[Cue::Be, Cue::That]),
        build: |parts| missing(parts, parts.noun(0)?),
    },
    Rule {
        name: "value is not missing",
        example: "Which branches have a subsidy that is not null?",
        pattern: &[TERMS, NOT, Word(&[Cue::Missing])],
        between: Cues::of(&[Cue::Be, Cue::That]),
        build: |parts| {
            let head = parts.noun(0).filter(|noun| noun.clause == Clause::default())?.head()?;
            parts.give(Clause::of(Condition::compare(head.clone(), Op::NotNull, [])), [])
        },
    },
    Rule {
        name: "or",
        example: "How many books are poetry or cost over 5?",
        pattern: &[TEST_OR_ROWS, Word(&[Cue::Or]), TEST_OR_ROWS],
        between: Cues::WITHIN_A_CLAUSE.and(Cue::Comma).and(Cue::Which),
        build: |parts| {
            let side =
                |slot| parts.clause(slot).cloned().or_else(|| linked(parts.noun(slot)?).map(Clause::of));
            let (first, second) = (side(0)?, side(2)?);
            let [ours, theirs] = [&first, &second].map(|side| side.conditions[0].terms());
            let rows = [0, 2].into_iter().filter(|slot| parts.noun(*slot).is_some());
            require(rows.clone().count() != 1 || ours != theirs)?;
            let features: Vec<_> = rows.map(|_| Feature::unlikely("rows as one side of or")).collect();
            either(parts, &first, &second, features)
        },
    },
    Rule {
        name: "or another value",
        example: "Which members have an age over 60 or under 20?",
        pattern: &[TEST, Word(&[Cue::Or, Cue::Comma]), VALUE],
        between: Cues::of(&[Cue::Be, Cue::In, Cue::Comma]),
        build: |parts| {
            let first = parts.clause(0)?;
            for (condition, features) in on_same_term(parts, first)? {
                either(parts, first, &Clause { is_bare: true, ..Clause::of(condition) }, features);
            }
            None
        },
    },
    Rule {
        name: "and another bound",
        example: "Which books have a price over 2 but under 5?",
        pattern: &[TEST, Word(&[Cue::And, Cue::But]), VALUE],
        between: Cues::of(&[Cue::Be, Cue::In, Cue::Comma, Cue::Those]),
        build: |parts| {
            let first = parts.clause(0)?;
            for (condition, features) in on_same_term(parts, first)? {
                parts.give(first.merged(&Clause::of(condition))?, features);
            }
            None
        },
    },
    Rule {
        name: "values in a list",
        example: "How many books are in the genres poetry and crime?",
        pattern: &[TEST, TEST],
        between: Cues::of(&[Cue::Comma, Cue::And]),
        build: |parts| {
            let (first, second) = (parts.clause(0)?, parts.clause(1)?);
            let [one, other] = [first, second].map(|clause| &clause.conditions[0]);
            require(
                second.is_bare && one.term() == other.term() && one.allowed().and(other.allowed()).is_some(),
            )?;
            match parts.says(&[Cue::And]) {
                true => parts.give(Clause { is_bare: first.is_bare, ..first.merged(second)? }, []),
                false => either(parts, first, second, Vec::new()),
            }
        },
    },
    Rule {
        name: "conditions on one row",
        example: "Which members are older than Ivy O'Hara?",
        pattern: &[TEST, TEST],
        between: Cues::of(&[Cue::And, Cue::With]),
        build: |parts| {
            let (first, second) = (parts.clause(0)?, parts.clause(1)?);
            let [one, other] = [first, second].map(|clause| &clause.conditions[0]);
            require(
                one.table() == other.table() && one.term() != other.term() && second.conditions.len() == 1,
            )?;
            let is_name = |it: &Condition| {
                it.term().and_then(|term| term.column()).is_some_and(|id| parts.outline.is_label(id))
            };
            let is_full_name = is_name(one) && is_name(other);
            let clause = Clause { is_bare: is_full_name && first.is_bare, ..first.merged(second)? };
            parts.give(clause, is_full_name.then_some(Feature("conditions on one row", "a full name")))
        },
    },
];

fn as_bound(phrase: &Phrase) -> Option<Bound> {
    match phrase {
        Phrase::Literal(literal) => Some(Bound::of(Op::Eq, [literal.clone()])),
        Phrase::Bound(bound) => Some(bound.clone()),
        _ => None,
    }
}

/// The last part, as a further test of what the first tests.
fn on_same_term(parts: &Parts, first: &Clause) -> Option<super::comparing::Readings> {
    let bound = as_bound(parts.phrases[2]).filter(|bound| bound.term.is_none())?;
    Some(compared(parts.outline, first.conditions.last()?.term()?, &bound))
}

fn linked(rows: &Noun) -> Option<Condition> {
    require(
        rows.clause.groups.is_empty()
            && rows.clause.order.is_empty()
            && rows.share.is_none()
            && rows.clause.marks.is_empty(),
    )?;
    let inside = match rows.clause.selects() {
        true => vec![Condition::Among(Rc::new(rows.clone()))],
        false => rows.clause.limit.is_none().then(|| rows.clause.conditions.clone())?,
    };
    Some(Condition::Linked(rows.table(), inside))
}

fn missing(parts: &mut Parts, noun: &Noun) -> Option<()> {
    let head = noun.head().filter(|_| noun.clause == Clause::default())?;
    let id = head.plain().filter(|id| parts.outline.truth(*id).is_none())?;
    let absent = Condition::compare(head.clone(), Op::IsNull, []);
    if parts.outline.is_quantity(id) && !parts.phrases.contains(&&Phrase::Cue(Cue::Missing)) {
        let zero = Condition::compare(head.clone(), Op::Eq, [0.into()]);
        parts.give(
            Clause::of(Condition::Any(vec![absent.clone(), zero])),
            [Feature("without a value", "or with zero")],
        );
    }
    parts.give(Clause::of(absent), [])
}

fn either(parts: &mut Parts, first: &Clause, second: &Clause, mut features: Vec<Feature>) -> Option<()> {
    let [one, other] = [first, second].map(|clause| Condition::all(clause.conditions.clone()));
    require(one.is_on_groups() == other.is_on_groups() && one != other)?;
    let is_of_one_term = one.term().is_some() && one.term() == other.term();
    match is_of_one_term {
        true => features.push(Feature("or", "of one column")),
        false => features.extend(parts.outline.relation(one.table(), other.table()).features("or with")),
    }
    if first.is_bare && second.is_bare && !is_of_one_term {
        features.push(Feature::unlikely("or, of bare values in two columns"));
    }
    if matches!(one, Condition::Not(_)) && !matches!(other, Condition::Not(_)) {
        features.push(Feature::unlikely("not, of only the first side of or"));
    }
    let [ours, theirs] = [&one, &other].map(Condition::terms);
    if ours.len() + theirs.len() > 2 && !is_of_one_term {
        let parts_values = ours.len() != theirs.len() && ours.iter().any(|it| theirs.contains(it));
        features.extend(parts_values.then_some(Feature::unlikely("or, parting two values of a column")));
        features.push(Feature("or", "of several conditions"));
    }
    let condition = match (one.allowed().zip(other.allowed()), one.term()) {
        (Some((ours, theirs)), Some(term)) if is_of_one_term => {
            Condition::compare(term.clone(), Op::Eq, united(ours, theirs))
        }
        _ => Condition::Any(vec![one, other]),
    };
    let is_bare = first.is_bare && second.is_bare && is_of_one_term;
    parts.give(Clause { conditions: vec![condition], is_bare, ..first.merged(second)? }, features)
}
