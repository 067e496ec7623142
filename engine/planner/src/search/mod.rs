//! Parses a question, assembles its best parses, and scores each plan as a whole.

mod coherence;
mod leftovers;

use itertools::Itertools;
use quern_plan::Plan;

use self::coherence::{
    LOST, dangling_pronoun, focus, lacks_amount, lacks_figure, misfits, opener, opening, question_word,
    shows_an_event,
};
use self::leftovers::{broken_phrase, changed_names, passed_phrases, unused_words};
use crate::Turn;
use crate::assembly::{Assembled, assemble};
use crate::chart::{Chart, Parse};
use crate::follow_up::{Opener, follow};
use crate::grammar::Kinds;
use crate::language::Cue;
use crate::linking::{Lattice, Skip, Source};
use crate::marks::Marks;
use crate::outline::Outline;
use crate::phrase::{Clause, Noun, Phrase, Term};
use crate::ranker::{Feature, Features};

const MOST_PARSES: usize = 24;
const MOST_NOUNS: usize = 24;
const NEAR_THE_BEST: f64 = 2.5;
const MOST_GROUPS_OFFERED: usize = 6;
const TERSE: usize = 8;
const UNANSWERED: Feature = Feature::doubt("it may follow a question that had no answer");

pub(crate) struct Found {
    pub plan: Plan,
    pub score: f64,
    pub skips: Vec<Skip>,
    pub features: Features,
    pub shape: &'static str,
    /// The places in the lattice of those that it uses.
    pub senses: Vec<usize>,
}

impl Found {
    /// The tokens without which this is the plan of another question.
    pub(crate) fn lost(&self) -> impl Iterator<Item = usize> {
        self.skips.iter().filter(|skip| skip.is_loss).map(|skip| skip.at)
    }
}

/// What a parse asks for, by itself or as a change to the question before.
struct Meaning<'a> {
    parse: &'a Parse<'a>,
    noun: Noun,
    /// With those of the parse.
    features: Features,
    /// A pronoun that it has nothing for.
    pronoun: Option<usize>,
}

/// Best first.
pub(crate) fn plans(lattice: &Lattice, outline: &Outline, turn: Option<&Turn>) -> Vec<Found> {
    let chart = Chart::new(lattice, outline);
    let parses = [Kinds::QUESTION, Kinds::FRAGMENT].map(|kinds| chart.parses(kinds, MOST_PARSES));
    let meanings = parses.iter().flatten().flat_map(|parse| meanings(lattice, outline, parse, turn));
    let scored = meanings.map(|meaning| (outline.weights.score(&meaning.features), meaning));
    let best = scored.sorted_by(|one, other| other.0.total_cmp(&one.0)).take(MOST_NOUNS);
    let mut found = best.flat_map(|(_, meaning)| assembled(lattice, outline, &meaning)).collect_vec();
    weigh_against_plain_rivals(&mut found, lattice, outline);
    found.sort_by(|one, other| other.score.total_cmp(&one.score));
    found
}

fn meanings<'a>(
    lattice: &Lattice,
    outline: &Outline,
    parse: &'a Parse,
    turn: Option<&Turn>,
) -> Vec<Meaning<'a>> {
    let (previous, pronoun) = (outline.earlier.as_ref(), dangling_pronoun(lattice, parse));
    let opener = opener(lattice, parse, pronoun.is_some());
    // "Those books that" needs no question before it.
    let is_determiner = |at: &usize| {
        let next = lattice.cue_at(*at, &[Cue::Those]).map(|length| at + length);
        next.is_some_and(|next| lattice.senses_at(next).any(|sense| sense.term().is_some()))
    };
    let goes_on =
        opener == Opener::WhatAbout || turn.is_some() && (opener.points() || opener == Opener::Only);
    // What "those" stands for was never found, so no reading can be sure.
    let is_those = |at| lattice.cue_at(at, &[Cue::Those]) == Some(1);
    let points = opener.points() || (0..lattice.tokens.len()).any(is_those);
    let unfounded = (points && turn.is_some_and(|turn| turn.is_interrupted || turn.plan().is_none()))
        .then_some(Feature::implausible("it points at a question that had no answer"));
    let afresh = by_itself(outline, parse.phrase).into_iter().map(|(mut noun, mut features)| {
        features.extend(opening(lattice, parse).into_iter().chain(focus(lattice, &noun, parse)));
        let is_marked = noun.clause.marks.has(&[Marks::WHETHER]);
        if lattice.is_yes_or_no() && !is_marked {
            noun.clause.marks.cues = noun.clause.marks.cues.and(Marks::WHETHER).and(Cue::Any);
        }
        let subject = if noun.subject().is_rows() { "with rows named" } else { "with no rows named" };
        match previous {
            Some(_) => {
                features.extend([Feature(opener.into(), "starts afresh"), Feature("starts afresh", subject)])
            }
            None => features.extend(goes_on.then_some(UNANSWERED)),
        }
        if previous.is_some() && opener == Opener::Also {
            features.push(Feature::unlikely("also, and nothing is kept"));
        }
        (noun, features, pronoun.filter(|at| !is_determiner(at)))
    });
    let mut senses = parse.senses.iter().map(|place| &lattice.senses[*place]);
    let names_rows = senses.any(|it| it.source == Source::Name && it.term().is_some_and(Term::is_rows));
    // A named figure with its groups leaves nothing for the question before to supply.
    let is_breakdown = matches!(parse.phrase, Phrase::Noun(noun)
        if !noun.clause.groups.is_empty() && noun.heads.iter().any(|it| it.is_measure() && !it.is_count()));
    let is_whole = opener == Opener::Asking && names_rows;
    let followed = previous.filter(|_| !(lattice.is_yes_or_no() || opener == Opener::Asking && is_breakdown));
    let changed = followed.into_iter().flat_map(|previous| follow(outline, previous, parse.phrase, opener));
    let following = changed.map(|(noun, mut features)| {
        features.extend(turn.is_some_and(|turn| turn.is_interrupted).then_some(UNANSWERED));
        let is_whole =
            is_whole || opener == Opener::Asking && features.contains(&Feature("follow-up", "more columns"));
        features.extend(is_whole.then_some(Feature::unlikely("a whole question as a follow-up")));
        (noun, features, None)
    });
    // "Which countries" are each wanted once.
    let is_of_values = |noun: &Noun| {
        let is_category = noun.head().is_some_and(|head| outline.kind_of_group(head) == "a category");
        is_category && noun.clause.only_filters() && lattice.cue_at(0, &[Cue::Which]).is_some()
    };
    let meaning = |(noun, own, pronoun): (Noun, Features, _)| Meaning {
        parse,
        noun: Noun { is_distinct: noun.is_distinct || is_of_values(&noun), ..noun },
        features: [&parse.features[..], &own, unfounded.as_slice()].concat(),
        pronoun,
    };
    afresh.chain(following).map(meaning).collect()
}

fn assembled(lattice: &Lattice, outline: &Outline, meaning: &Meaning) -> Vec<Found> {
    let Meaning { parse, noun, pronoun, .. } = meaning;
    // With no word of the data's but a table's name, an unknown word is all that the question is about.
    let is_bare = noun.head().is_some_and(Term::is_rows)
        && Clause { groups: Vec::new(), ..noun.clause.clone() } == Clause::default();
    let is_grounded =
        !is_bare && parse.senses.iter().any(|place| lattice.senses[*place].source != Source::Language);
    let skipped = parse
        .gaps
        .iter()
        .flat_map(|gap| &gap.skips)
        .map(|skip| Skip { is_loss: skip.is_loss || skip.is_unknown && !is_grounded, ..*skip })
        .collect_vec();
    let skipped = [passed_phrases(lattice, parse, &skipped), skipped].concat();
    let skips = skipped
        .iter()
        .copied()
        .chain(pronoun.map(|at| Skip { at, is_unknown: false, is_loss: true }))
        .collect_vec();
    let doubts = changed_names(lattice, parse, &skipped)
        .into_iter()
        .chain(broken_phrase(lattice, parse))
        .chain(lacks_amount(lattice, outline, noun))
        .chain(question_word(lattice, outline, noun))
        .chain(shows_an_event(lattice, outline, noun, parse))
        .collect_vec();
    let names_a_metric = lattice.names_a_metric();
    let found = |Assembled { plan, features, shape }| {
        let unused = unused_words(lattice, outline, parse, noun, &plan, &skipped);
        let mut features = [&meaning.features[..], &features, &doubts, &unused].concat();
        features.extend(misfits(noun, &features).into_iter().chain(lacks_figure(lattice, &plan)));
        let is_stored_count = lattice.cue_at(0, &[Cue::HowMany]).is_some() && !plan.is_aggregated();
        let shape = if is_stored_count { "a stored count gives" } else { shape };
        let guesses = features.iter().filter(|feature| feature.is_guess()).count();
        features.push(Feature("words guessed or skipped", ["none", "one", "two", "more"][guesses.min(3)]));
        // Someone who types a few words means each of them.
        let is_terse = lattice.tokens.len() <= TERSE && outline.earlier.is_none();
        features.extend(std::iter::repeat_n(
            Feature("words guessed or skipped", "each, of a few"),
            if is_terse { guesses } else { 0 },
        ));
        features.extend(std::iter::repeat_n(
            Feature("words guessed or skipped", "each, beside a metric"),
            if names_a_metric { guesses } else { 0 },
        ));
        Found {
            plan,
            score: outline.weights.score(&features),
            skips: skips.clone(),
            features,
            shape,
            senses: parse.senses.clone(),
        }
    };
    assemble(outline, noun).into_iter().map(found).filter(|it| !it.features.contains(&LOST)).collect()
}

/// A word is less likely to be idle where a good reading has a use for it.
fn weigh_against_plain_rivals(found: &mut [Found], lattice: &Lattice, outline: &Outline) {
    let floor = found.iter().map(|it| it.score).fold(f64::NEG_INFINITY, f64::max) - NEAR_THE_BEST;
    let is_plain = |it: &Found| !it.features.iter().any(|feature| feature.is_guess() || feature.is_doubt());
    if !found.iter().any(|it| it.score >= floor && is_plain(it)) {
        return;
    }
    let is_telling = |skip: &Skip| lattice.is_content(skip.at) && !skip.is_unknown;
    for it in found.iter_mut().filter(|it| !is_plain(it) && it.skips.iter().any(is_telling)) {
        it.features.push(Feature::skipped("a word that a plain rival uses"));
        it.score = outline.weights.score(&it.features);
    }
}

/// What a phrase asks for as a whole question. "Who is the oldest?" names no rows, and "which has the most?" no group.
fn by_itself(outline: &Outline, phrase: &Phrase) -> Vec<(Noun, Features)> {
    let clause: &Clause = match phrase {
        Phrase::Noun(noun) => return vec![(noun.clone(), Vec::new())],
        Phrase::Clause(clause) if clause.groups.is_empty() && clause.order.is_empty() => clause,
        _ => return Vec::new(),
    };
    let ranked = clause.rank.as_ref().and_then(|rank| rank.term.as_ref());
    let of = |term, feature| {
        (Noun { is_plural: ranked.is_none(), ..Noun::of(term).with(clause.clone()) }, vec![feature])
    };
    match (ranked, clause.conditions.first()) {
        (Some(figure), _) if figure.is_measure() => {
            let parents =
                outline.tables().filter(|table| outline.refers(figure.table, *table)).map(Term::rows);
            let columns = outline
                .schema
                .columns_of(figure.table)
                .map(Term::of)
                .filter(|term| outline.kind_of_group(term) == "a category");
            parents
                .chain(columns)
                .take(MOST_GROUPS_OFFERED)
                .map(|group| of(group, Feature::doubt("no group is named")))
                .collect()
        }
        (Some(term), _)
            if clause.marks.has(&[Cue::RunnerUp])
                && clause.rank.as_ref().is_some_and(|it| !it.is_implied) =>
        {
            vec![of(term.clone(), Feature("a place in a ranking", "is a value"))]
        }
        (Some(term), _) => vec![of(Term::rows(term.table), Feature::guessed("the rows of a ranking"))],
        (None, Some(condition)) if !clause.selects() => {
            vec![of(Term::rows(condition.table()), Feature::guessed("the rows of a condition"))]
        }
        _ => Vec::new(),
    }
}
