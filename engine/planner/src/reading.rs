//! From a question to its plans, or to the reason why there is none.

use chrono::NaiveDate;
use itertools::Itertools;
use quern_core::{Error, ErrorCode};
use quern_plan::{Identity, Plan, PlanError, Schema, identify};

use crate::grammar::{self, Parsed, Stuck};
use crate::item::Node;
use crate::language::{Cue, Entry, Language};
use crate::linking::{Lattice, Path, words_of};
use crate::outline::Outline;
use crate::text::TokenKind;
use crate::{Languages, Turn};

const MOST_WORDS: usize = 120;
/// Readings this close in cost are rivals.
const RIVALRY: u32 = 1;
const MOST_RIVALS: usize = 6;
/// A reading may stray this far from the plainest senses of the words, and no further.
const FURTHEST_STRAY: u32 = 8;
const FULL_TRUST: f64 = 0.95;

#[derive(Clone, Debug, PartialEq)]
pub enum Interpretation {
    /// One plan, or several that fit the words equally well.
    Plans(Vec<Candidate>),
    /// The question leaves out something that each of the choices supplies.
    Incomplete { question: String, choices: Vec<Candidate> },
    /// `words` is empty when each word is known and their arrangement is not.
    NotUnderstood { words: Vec<String>, error: Error },
    /// It relates tables that no known link connects.
    Unlinked(Error),
    /// It asks to change data.
    Refused(Error),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub plan: Plan,
    /// The confidence in the plan, before any check of its result.
    pub trust: f64,
    pub assumptions: Vec<String>,
}

impl Candidate {
    pub fn new(plan: Plan, trust: f64) -> Self {
        Self { plan, trust, assumptions: Vec::new() }
    }

    /// Whether the planner had to guess at a word.
    pub fn is_guess(&self) -> bool {
        self.trust < FULL_TRUST
    }
}

/// `today` is what "last month" is counted from.
pub fn understand(
    question: &str,
    previous: Option<&Turn>,
    schema: &Schema,
    languages: &Languages,
    today: NaiveDate,
) -> Interpretation {
    if let Some(verb) = languages.all().find_map(|language| change_asked(question, language)) {
        let error = Error::new(
            ErrorCode::NotReadOnly,
            format!("\"{verb}\" asks to change data, and Quern only reads"),
        );
        return Interpretation::Refused(error.with_hint("ask a question about the data instead"));
    }
    if words_of(question).len() > MOST_WORDS {
        return unclear(format!("without a model, a question may have {MOST_WORDS} words at most"));
    }
    let outline = Outline::new(schema, languages);
    let mut fewest: Option<(Vec<usize>, Lattice)> = None;
    for language in likeliest_first(question, languages) {
        let lattice = Lattice::new(question, &outline, language, today);
        let unknown = lattice.unknown();
        if unknown.is_empty() {
            return read(&lattice, &outline, previous.and_then(Turn::plan));
        }
        fewest = fewest.or(Some((unknown, lattice)));
    }
    let words = fewest.map(|(unknown, lattice)| unknown_words(&unknown, &lattice)).unwrap_or_default();
    let quoted = words.iter().map(|word| format!("\"{word}\"")).join(", ");
    let error = Error::new(ErrorCode::NotUnderstood, format!("nothing in the data accounts for {quoted}"))
        .with_hint("use the data's own names and values, declare the word as a synonym, metric or term, or set up a model");
    Interpretation::NotUnderstood { words, error }
}

/// By how many of the question's words each knows.
pub(crate) fn likeliest_first<'a>(question: &str, languages: &'a Languages) -> Vec<&'a Language> {
    let tokens = words_of(question);
    let known = |language: &&Language| {
        (0..tokens.len()).filter(|at| !language.entries(&tokens[*at..]).is_empty()).count()
    };
    languages.all().sorted_by_cached_key(|language| std::cmp::Reverse(known(language))).collect()
}

/// The verb of change that opens a sentence or a clause, if there is one.
fn change_asked(question: &str, language: &Language) -> Option<String> {
    let tokens = words_of(question);
    let cue_at = |at: usize| {
        let entries = language.entries(tokens.get(at..).unwrap_or_default());
        let cues = entries.into_iter().filter_map(|(length, entry)| {
            if let Entry::Cue(cue) = entry { Some((length, cue)) } else { None }
        });
        cues.max_by_key(|(length, _)| *length).map_or((1, None), |(length, cue)| (length, Some(cue)))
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

fn unknown_words(unknown: &[usize], lattice: &Lattice) -> Vec<String> {
    let is_one_name = |one: &usize, next: &usize| {
        let [before, after] = [one, next].map(|at| &lattice.tokens[*at]);
        one + 1 == *next
            && (after.glued || before.is_capitalised() && after.is_capitalised())
            && after.kind != TokenKind::Mark
    };
    unknown.chunk_by(is_one_name).map(|run| lattice.text(run[0]..run[run.len() - 1] + 1)).unique().collect()
}

fn read(lattice: &Lattice, outline: &Outline, previous: Option<&Plan>) -> Interpretation {
    let paths = lattice.paths();
    let plainest = paths.first().map_or(&[][..], |path| &path.items);
    let opener = plainest.first().map(|item| &item.node);
    let names_table = plainest.iter().any(|item| matches!(item.node, Node::Table(_)));
    let points_back = paths.iter().take(20).all(lacks_antecedent);
    let is_follow_up =
        matches!(opener, Some(Node::Cue(Cue::And | Cue::Again | Cue::Only | Cue::But))) || points_back;
    match previous {
        Some(_) if is_follow_up => best(&paths, lattice, outline, previous),
        None if points_back => unclear("there is no earlier question in this session to refer to".to_owned()),
        _ => match best(&paths, lattice, outline, None) {
            // A fragment such as "by city" is no question by itself.
            stopped @ (Interpretation::NotUnderstood { .. } | Interpretation::Incomplete { .. })
                if previous.is_some() && !names_table =>
            {
                Some(best(&paths, lattice, outline, previous))
                    .filter(|reading| matches!(reading, Interpretation::Plans(_)))
                    .unwrap_or(stopped)
            }
            reading => reading,
        },
    }
}

/// Whether a pronoun has nothing in the question to stand for. In "how many reviews do they have", it has not.
fn lacks_antecedent(path: &Path) -> bool {
    let nouns = |items: &[crate::item::Item]| items.iter().filter(|item| item.node.table().is_some()).count();
    path.items.iter().enumerate().any(|(at, item)| match item.node {
        Node::Cue(Cue::Those | Cue::Their) => nouns(&path.items[..at]) == 0,
        Node::Cue(Cue::They) => nouns(&path.items[..at]) == 0 || nouns(&path.items) < 2,
        _ => false,
    })
}

fn best(paths: &[Path], lattice: &Lattice, outline: &Outline, previous: Option<&Plan>) -> Interpretation {
    let plainest = paths.iter().map(|path| path.cost).min().unwrap_or(0);
    let (mut parsed, mut stuck): (Vec<Parsed>, Option<Stuck>) = (Vec::new(), None);
    let mut least = u32::MAX - RIVALRY;
    for path in paths.iter().filter(|path| path.cost <= plainest + FURTHEST_STRAY) {
        if path.cost > least + RIVALRY {
            continue;
        }
        match grammar::parse(path, outline, previous) {
            Ok(found) => {
                least = found.iter().map(|it| it.cost + FURTHEST_STRAY).fold(least, u32::min);
                parsed.extend(found);
            }
            Err(at) => stuck = stuck.or(Some(at)),
        }
    }
    parsed.sort_by_key(|it| it.cost);
    let (mut rivals, mut seen, mut unlinked, mut invalid): (Vec<Parsed>, Vec<Identity>, _, _) =
        (Vec::new(), Vec::new(), None, None);
    for it in parsed {
        if rivals.first().is_some_and(|first| it.cost > first.cost + RIVALRY) || rivals.len() == MOST_RIVALS {
            break;
        }
        let is_outdone = unlinked.as_ref().is_some_and(|(cost, _)| cost + RIVALRY < it.cost);
        match identify(&it.plan, outline.schema) {
            Ok(_) if rivals.is_empty() && is_outdone => break,
            Ok(identity) => {
                if !seen.contains(&identity) && rivals.first().is_none_or(|first| first.gap == it.gap) {
                    seen.push(identity);
                    rivals.push(it);
                }
            }
            Err(PlanError::Unlinked(error)) => unlinked = unlinked.or(Some((it.cost, error))),
            Err(PlanError::Invalid(error)) => invalid = invalid.or(Some(error)),
        }
    }
    let gap = rivals.first().and_then(|first| first.gap);
    let candidates = rivals.into_iter().map(candidate).collect_vec();
    match (gap, unlinked, invalid) {
        (Some(question), ..) => {
            Interpretation::Incomplete { question: question.to_owned(), choices: candidates }
        }
        _ if !candidates.is_empty() => Interpretation::Plans(candidates),
        (_, Some((_, error)), _) => {
            Interpretation::Unlinked(Error { code: ErrorCode::NotUnderstood, ..error })
        }
        (_, _, Some(error)) => Interpretation::NotUnderstood {
            words: Vec::new(),
            error: Error { code: ErrorCode::NotUnderstood, ..error },
        },
        _ => match stuck.map(|Stuck(tokens)| lattice.text(tokens)).filter(|words| !words.is_empty()) {
            Some(words) => unclear(format!("it is not clear how \"{words}\" fits the rest of the question")),
            None => unclear("the words are known, and it is not clear what they ask for".to_owned()),
        },
    }
}

fn candidate(parsed: Parsed) -> Candidate {
    let guesses = parsed.guesses.iter().map(|it| format!("\"{}\" was read as {}", it.words, it.meaning));
    let assumptions = guesses.chain(parsed.assumptions).unique().collect();
    let trust = FULL_TRUST - 0.05 * parsed.guesses.len().min(4) as f64;
    Candidate { plan: parsed.plan, trust, assumptions }
}

fn unclear(problem: String) -> Interpretation {
    let error = Error::new(ErrorCode::NotUnderstood, problem)
        .with_hint("ask one thing at a time in plainer words, or set up a model");
    Interpretation::NotUnderstood { words: Vec::new(), error }
}
