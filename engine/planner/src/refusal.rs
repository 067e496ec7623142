//! Why a question has no answer, and what to ask instead.

use itertools::Itertools;
use quern_core::{Error, ErrorCode};

use crate::Languages;
use crate::language::{Cue, Entry, Language};
use crate::linking::Lattice;
use crate::outline::Outline;
use crate::search::Found;
use crate::text::{TokenKind, words_of};

const PLAINER: &str = "ask one thing at a time in plainer words, or set up a model";

#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    /// Empty when each word is known and their arrangement is not.
    pub words: Vec<String>,
    pub error: Error,
    /// The likeliest plan relates tables that no known link connects.
    pub is_for_want_of_a_link: bool,
}

impl Refusal {
    pub(crate) fn unclear(problem: String) -> Self {
        let error = Error::new(ErrorCode::NotUnderstood, problem).with_hint(PLAINER);
        Self::invalid(error)
    }

    pub fn invalid(error: Error) -> Self {
        Self {
            words: Vec::new(),
            error: Error { code: ErrorCode::NotUnderstood, ..error },
            is_for_want_of_a_link: false,
        }
    }

    pub(crate) fn unlinked(error: Error) -> Self {
        Self { is_for_want_of_a_link: true, ..Self::invalid(error) }
    }

    /// Names what the best plan, if there is one, had to leave out.
    pub(crate) fn of(best: Option<&Found>, lattice: &Lattice, outline: &Outline) -> Self {
        let quoted = |words: &[String]| words.iter().map(|word| format!("\"{word}\"")).join(", ");
        let is_unused = |at: &usize| best.is_none_or(|best| best.skips.iter().any(|skip| skip.at == *at));
        let is_far_fetched = |at: &usize| {
            lattice.is_content(*at)
                && !lattice.is_verb(*at)
                && lattice.senses_at(*at).all(|sense| sense.features.iter().any(|it| it.is_guess()))
        };
        let guessed = (0..lattice.tokens.len())
            .filter(is_unused)
            .filter(is_far_fetched)
            .filter(|at| lattice.senses_at(*at).next().is_some());
        let unknown = lattice.unknown().into_iter().chain(guessed).sorted().dedup().collect_vec();
        let words = phrases(&unknown, lattice);
        let lost = best.iter().flat_map(|best| best.lost()).collect_vec();
        let skipped = best.iter().flat_map(|best| &best.skips).map(|skip| skip.at).sorted().collect_vec();
        let stray = phrases(if lost.is_empty() { &skipped } else { &lost }, lattice);
        let (problem, advice) = match (&words[..], &stray[..]) {
            ([_, ..], _) => (
                format!("nothing in the data accounts for {}", quoted(&words)),
                "use the data's own names and values, declare the word as a synonym, metric or term, or set up a model",
            ),
            (_, [_, ..])
                if lost
                    .iter()
                    .any(|at| lattice.cue_at(*at, &[Cue::They, Cue::Their, Cue::Those]).is_some()) =>
            {
                (
                    format!(
                        "there is no earlier question in this session for {} to refer to",
                        quoted(&stray)
                    ),
                    "name what you mean",
                )
            }
            (_, [_, ..]) => {
                (format!("it is not clear how {} fits the rest of the question", quoted(&stray)), PLAINER)
            }
            _ => ("the words are known, and it is not clear what they ask for".to_owned(), PLAINER),
        };
        let hint = working_question(outline)
            .map_or(advice.to_owned(), |question| format!("{advice}. This would work: \"{question}\""));
        Self { words, ..Self::invalid(Error::invalid(problem).with_hint(hint)) }
    }
}

/// About the table that the question comes nearest to.
fn working_question(outline: &Outline) -> Option<String> {
    let table = outline
        .tables()
        .filter(|table| !outline.is_role(*table))
        .min_by_key(|table| !outline.is_mentioned(*table))?;
    let rows = outline.rows_called(table);
    Some(match outline.category(table) {
        Some(category) => format!("How many {rows} are there for each {category}?"),
        None => format!("How many {rows} are there?"),
    })
}

/// Neighbours that make one name are told together.
fn phrases(tokens: &[usize], lattice: &Lattice) -> Vec<String> {
    let is_one_name = |one: &usize, next: &usize| {
        let [before, after] = [one, next].map(|at| &lattice.tokens[*at]);
        one + 1 == *next
            && (after.glued || before.is_capitalised() && after.is_capitalised())
            && after.kind != TokenKind::Mark
    };
    tokens.chunk_by(is_one_name).map(|run| lattice.text(run[0]..run[run.len() - 1] + 1)).unique().collect()
}

/// After an answer, "add their ages" asks for another column.
pub(crate) fn change_asked(question: &str, languages: &Languages, follows_an_answer: bool) -> Option<Error> {
    let adds = |language: &Language, verb: &str| {
        language.entries(&words_of(verb)).contains(&(1, Entry::Cue(Cue::Also)))
    };
    let asked = |language| {
        verb_of_change(question, language).filter(|verb| !(follows_an_answer && adds(language, verb)))
    };
    let verb = languages.all().find_map(asked)?;
    let error =
        Error::new(ErrorCode::NotReadOnly, format!("\"{verb}\" asks to change data, and Quern only reads"));
    Some(error.with_hint("ask a question about the data instead"))
}

/// The verb of change that opens a sentence or a clause, if there is one.
fn verb_of_change(question: &str, language: &Language) -> Option<String> {
    let tokens = words_of(question);
    let cue_at = |at: usize| {
        let entries = language.entries(tokens.get(at..).unwrap_or_default());
        let cues = entries.into_iter().filter_map(|(length, entry)| {
            if let Entry::Cue(cue) = entry { Some((length, cue)) } else { None }
        });
        cues.filter(|(_, cue)| ![Cue::Aside, Cue::ThatFigure, Cue::Also].contains(cue))
            .max_by_key(|(length, _)| *length)
            .map_or((1, None), |(length, cue)| (length, Some(cue)))
    };
    let (mut at, mut opens_sentence, mut opens_clause) = (0, true, false);
    while at < tokens.len() {
        let (length, cue) = cue_at(at);
        // After "and", a verb is told from a noun by the article or pronoun that follows it.
        let has_object = matches!(
            cue_at(at + length).1,
            Some(Cue::Filler | Cue::All | Cue::They | Cue::Those | Cue::Their | Cue::Each)
        );
        if cue == Some(Cue::Write) && (opens_sentence || opens_clause && has_object) {
            return Some(tokens[at..at + length].iter().map(|token| &token.raw).join(" "));
        }
        // "Please" may come before a verb, and "the" may not.
        let is_aside = length > 1 || tokens[at].raw.len() > 3;
        (opens_sentence, opens_clause) = match cue {
            Some(Cue::Stop) => (true, false),
            Some(Cue::And | Cue::Comma) => (opens_sentence, true),
            Some(Cue::Again | Cue::To) => (opens_sentence, false),
            Some(Cue::Filler) if is_aside => (opens_sentence, opens_clause),
            Some(Cue::Ask) => (opens_sentence && length > 1, false),
            _ => (false, false),
        };
        at += length;
    }
    None
}
