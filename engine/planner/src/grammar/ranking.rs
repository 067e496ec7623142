//! The rows or groups with the most or the least of something.

use quern_plan::Aggregate;

use super::aggregates::counts_of;
use super::rule::{LITERAL, NOUN, Parts, RANK, Rule, TERMS, require};
use crate::language::{Cue, Cues, Part};
use crate::marks::Marks;
use crate::phrase::{Clause, Literal, Noun, Rank, Term};
use crate::ranker::Feature;

/// More rows than this are no ranking, and such a number is likelier a year or a value.
const LONGEST_RANKING: u64 = 1000;

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "ranked by",
        example: "Which book has the highest price?",
        pattern: &[RANK, NOUN],
        between: Cues::of(&[Cue::Of, Cue::In, Cue::By, Cue::For]),
        build: |parts| rank_by(parts, parts.clause(0)?, parts.noun(1)?),
    },
    Rule {
        name: "extreme after",
        example: "Which book is the one whose price is the highest?",
        pattern: &[TERMS, RANK],
        between: Cues::of(&[Cue::Be, Cue::That, Cue::Relates]),
        build: |parts| rank_by(parts, parts.clause(1)?, parts.noun(0)?),
    },
    Rule {
        name: "best for",
        example: "What was the best month for the total amount?",
        pattern: &[NOUN, TERMS],
        between: Cues::of(&[Cue::For, Cue::In]),
        build: |parts| {
            let (noun, figure) = (parts.noun(0)?, parts.noun(1).filter(|it| !it.clause.selects())?);
            require(
                noun.clause.rank.as_ref()?.term.is_none()
                    && !noun.heads[0].is_measure()
                    && parts.says(&[Cue::For, Cue::In]),
            )?;
            let head = figure.head().filter(|head| head.is_measure() || parts.outline.is_amount(head))?;
            parts.give(
                noun.with(
                    noun.as_clause()
                        .merged(&Clause::sorting(Some(head.clone()), None))?
                        .merged(&figure.as_clause())?,
                ),
                [],
            )
        },
    },
    Rule {
        name: "number before rank",
        example: "What are the 3 cheapest books?",
        pattern: &[LITERAL, RANK],
        between: Cues::of(&[]),
        build: |parts| parts.give(limited(parts, parts.clause(1)?, 0)?, []),
    },
    Rule {
        name: "place in a ranking",
        example: "Which is the second cheapest book?",
        pattern: &[LITERAL, RANK],
        between: Cues::of(&[]),
        build: |parts| {
            let &Literal::Place(place) = parts.literal(0)? else { return None };
            let own = Clause { limit: Some(place.into()), ..Clause::marked(Marks::of(&[Cue::RunnerUp])) };
            parts.give(own.merged(parts.clause(1)?)?, [])
        },
    },
    Rule {
        name: "number after rank",
        example: "Show the top 3 books by price.",
        pattern: &[RANK, LITERAL],
        between: Cues::of(&[]),
        build: |parts| {
            let clause = parts
                .clause(0)
                .filter(|it| it.rank.as_ref().is_some_and(|it| it.term.is_none() || it.is_implied))?;
            parts.give(limited(parts, clause, 1)?, [])
        },
    },
    Rule {
        name: "number before noun",
        example: "Which 2 authors have the most books?",
        pattern: &[LITERAL, NOUN],
        between: Cues::of(&[Cue::Of]),
        build: |parts| {
            let noun = parts.noun(1).filter(|noun| !noun.heads[0].is_measure())?;
            let feature =
                Feature("number before noun", if noun.clause.rank.is_some() { "ranked" } else { "unranked" });
            parts.give(noun.with(limited(parts, &noun.clause, 0)?), [feature])
        },
    },
];

fn limited(parts: &Parts, clause: &Clause, number_at: usize) -> Option<Clause> {
    let limit = parts.literal(number_at)?.integer().filter(|limit| (1..=LONGEST_RANKING).contains(limit))?;
    clause.limit.is_none().then(|| Clause { limit: Some(limit), ..clause.clone() })
}

fn rank_by(parts: &mut Parts, clause: &Clause, noun: &Noun) -> Option<()> {
    let (rank, head, outline) = (clause.rank.as_ref()?, noun.head()?, parts.outline);
    require(!noun.clause.selects() && noun.clause.order.is_empty() && noun.clause.limit.is_none())?;
    // "The latest date" and "the cheapest price" name what their adjective implies.
    if let Some(implied) = rank.term.as_ref().filter(|_| rank.is_implied).and_then(Term::column) {
        require(head.plain() == Some(implied))?;
        let rank = Some(Rank { is_implied: false, ..rank.clone() });
        return parts.give(
            Clause { rank, ..clause.clone() }.merged(&noun.as_clause())?,
            [Feature("highest of", "what its adjective implies")],
        );
    }
    require(rank.term.is_none() && !matches!(rank.cue, Cue::Commonest | Cue::Rarest))?;
    let is_by_number = matches!(rank.cue, Cue::Most | Cue::Fewest);
    let group = if is_by_number { "most of" } else { "highest of" };
    let mut readings = match head.plain() {
        _ if head.is_measure() => vec![(head.clone(), Feature(group, "a figure"))],
        Some(id) if outline.is_quantity(id) => vec![(head.clone(), Feature(group, "a quantity"))],
        _ if is_by_number => counts_of(outline, head, noun.is_distinct),
        Some(id) if outline.is_ordered(id) => vec![(head.clone(), Feature(group, "a date or key"))],
        Some(_) => vec![(head.clone(), Feature::unlikely("highest of a text"))],
        None if head.is_rows() => {
            vec![(head.aggregated(Aggregate::Count), Feature::unlikely("highest of rows"))]
        }
        None => vec![(head.clone(), Feature(group, "a quotient"))],
    };
    readings.retain(|(term, _)| term.overall.is_none());
    for (term, feature) in readings {
        let ranked = |cue| {
            let rank = Some(Rank { cue, term: Some(term.clone()), is_implied: false });
            Clause { rank, ..clause.clone() }.merged(&noun.as_clause())
        };
        let [same, opposite] =
            if rank.is_highest() { [Cue::Highest, Cue::Lowest] } else { [Cue::Lowest, Cue::Highest] };
        parts.give(ranked(same)?, [feature]);
        // The highest rank may well be number 1.
        if term.column().is_some_and(|id| outline.has_part(id, Part::Rank)) {
            parts.give(ranked(opposite)?, [feature]);
        }
    }
    None
}
