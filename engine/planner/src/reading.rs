//! From a question to its scored plans, or to the reason why there is none.

use chrono::NaiveDate;
use itertools::Itertools;
use quern_core::Error;
use quern_plan::{PlanError, Schema, identify};

use crate::candidate::{Candidate, Readings};
use crate::language::Language;
use crate::linking::Lattice;
use crate::outline::{Mention, Outline};
use crate::ranker::{Feature, Weights};
use crate::refusal::{self, Refusal};
use crate::search::{self, Found};
use crate::text::{TokenKind, words_of};
use crate::{Languages, Turn, follow_up, grammar};

const MOST_WORDS: usize = 120;
const MOST_CANDIDATES: usize = 10;
/// A plan that scores this far below the best adds nothing to the probabilities.
const FURTHEST_RIVAL: f64 = 8.0;

#[derive(Clone, Debug)]
pub enum Interpretation {
    Plans(Readings),
    NotUnderstood(Refusal),
    /// It asks to change data.
    Refused(Error),
}

impl Interpretation {
    /// Likeliest first.
    pub fn candidates(&self) -> &[Candidate] {
        if let Self::Plans(readings) = self { &readings.candidates } else { &[] }
    }

    /// What to say where no plan is worth offering.
    pub fn refusal(&self) -> Option<&Refusal> {
        match self {
            Self::Plans(Readings { refusal, .. }) | Self::NotUnderstood(refusal) => Some(refusal),
            Self::Refused(_) => None,
        }
    }
}

/// All that a question is read against.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    /// With its roles.
    pub schema: &'a Schema,
    pub languages: &'a Languages,
    pub weights: &'a Weights,
    /// What "last month" is counted from.
    pub today: NaiveDate,
}

pub fn understand(question: &str, previous: Option<&Turn>, ground: Ground) -> Interpretation {
    let Ground { schema, languages, weights, today } = ground;
    if let Some(error) = refusal::change_asked(question, languages, previous.and_then(Turn::plan).is_some()) {
        return Interpretation::Refused(error);
    }
    if words_of(question).len() > MOST_WORDS {
        let problem = format!("without a model, a question may have {MOST_WORDS} words at most");
        return Interpretation::NotUnderstood(Refusal::unclear(problem));
    }
    let mut outline = Outline::new(schema, languages, weights);
    outline.today = today;
    let (turn, plan) = (previous, previous.and_then(Turn::plan));
    outline.earlier = plan.and_then(|plan| follow_up::recall(&outline, plan));
    for (table, _) in plan.iter().flat_map(|plan| plan.names()).filter_map(|name| outline.called(name)) {
        outline.note(table, Mention::Earlier);
    }
    let mut fewest: Option<(usize, Lattice)> = None;
    for language in likeliest_first(question, languages) {
        let mut lattice = Lattice::new(question, &outline, language);
        lattice.senses.retain(|sense| grammar::may_take(&sense.phrase));
        let unknown = lattice.unknown().len();
        if fewest.as_ref().is_none_or(|(known, _)| unknown < *known) {
            fewest = Some((unknown, lattice));
        }
        if fewest
            .as_ref()
            .is_some_and(|(unknown, lattice)| *unknown == 0 || unknown * 3 < lattice.tokens.len())
        {
            break;
        }
    }
    match fewest {
        Some((_, lattice)) => choose(search::plans(&lattice, &outline, turn), &lattice, &outline),
        None => Interpretation::NotUnderstood(Refusal::unclear("no language is set up".to_owned())),
    }
}

/// By how many of the question's words each knows.
pub(crate) fn likeliest_first<'a>(question: &str, languages: &'a Languages) -> Vec<&'a Language> {
    let tokens = words_of(question);
    let known = |language: &&Language| {
        (0..tokens.len()).filter(|at| !language.entries(&tokens[*at..]).is_empty()).count()
    };
    languages.all().sorted_by_cached_key(|language| std::cmp::Reverse(known(language))).collect()
}

/// Keeps the best of the plans that compile, each once.
fn choose(found: Vec<Found>, lattice: &Lattice, outline: &Outline) -> Interpretation {
    let refusal = Refusal::of(found.first(), lattice, outline);
    let has_lost_rival = found.first().is_some_and(|best| best.lost().next().is_some());
    let (mut candidates, mut seen, mut invalid) = (Vec::<Candidate>::new(), Vec::new(), None);
    let mut whole = found.into_iter().filter(|it| it.lost().next().is_none()).unique_by(|it| it.plan.clone());
    let (mut floor, mut unlinked) = (f64::NEG_INFINITY, None);
    while let Some(it) = whole.next().filter(|it| it.score >= floor && candidates.len() < MOST_CANDIDATES) {
        match identify(&it.plan, outline.schema) {
            Ok(identity) if !seen.contains(&identity) => {
                seen.push(identity);
                floor = floor.max(it.score - FURTHEST_RIVAL);
                candidates.push(candidate(it, lattice));
            }
            Err(PlanError::Unlinked(error)) if candidates.is_empty() && unlinked.is_none() => {
                unlinked = Some(Refusal::unlinked(error));
            }
            Err(PlanError::Invalid(error)) if it.skips.is_empty() => invalid = invalid.or(Some(error)),
            _ => {}
        }
    }
    let invalid = invalid.filter(|_| candidates.is_empty()).map(Refusal::invalid);
    let refusal = unlinked.filter(|_| refusal.words.is_empty()).or(invalid).unwrap_or(refusal);
    if candidates.is_empty() {
        return Interpretation::NotUnderstood(refusal);
    }
    let words = lattice.tokens.iter().filter(|token| token.kind != TokenKind::Mark).count();
    let mut none = vec![Feature(
        "none of these",
        if outline.earlier.is_some() { "in a conversation" } else { "at all" },
    )];
    none.extend(std::iter::repeat_n(Feature("none of these", "for every three words"), words / 3));
    none.extend(lattice.unknown().iter().map(|_| Feature("none of these", "for each unknown word")));
    none.extend(
        refusal
            .is_for_want_of_a_link
            .then_some(Feature("none of these", "where a likelier plan lacks a link")),
    );
    none.extend(lattice.names_a_metric().then_some(Feature("none of these", "where a metric is named")));
    none.extend(has_lost_rival.then_some(Feature("none of these", "where a likelier plan loses a word")));
    Interpretation::Plans(Readings::new(candidates, none, refusal, outline.weights))
}

/// Says which words were guessed at or left out.
fn candidate(found: Found, lattice: &Lattice) -> Candidate {
    let Found { plan, skips, features, shape, senses, .. } = found;
    let guesses = senses.iter().map(|place| &lattice.senses[*place]).filter_map(|sense| {
        Some(format!("\"{}\" was read as {}", lattice.text(sense.tokens.clone()), sense.meaning.as_ref()?))
    });
    let unknown = skips.iter().filter(|skip| skip.is_unknown).map(|skip| lattice.text(skip.at..skip.at + 1));
    let passed = unknown.map(|word| format!("\"{word}\" was passed over"));
    let assumptions = guesses.chain(passed).unique().collect();
    Candidate { plan, trust: 0.0, assumptions, features, shape }
}
