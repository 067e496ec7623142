//! Finds every sense of every stretch of a question, and the likeliest ways to cover it with them.
//!
//! A cost says how far a sense is from the words: 0 for the very name, more for a guess.

mod function_words;
mod literals;
mod matching;
mod names;
mod paths;
mod stored;

use std::ops::Range;

use chrono::NaiveDate;
use itertools::Itertools;

pub(crate) use self::paths::Path;
use crate::item::Node;
use crate::language::{Cue, Entry, Language};
use crate::outline::Outline;
use crate::text::{Token, TokenKind, tokenize};

/// One sense of some tokens.
#[derive(Clone, Debug)]
pub(crate) struct Span {
    pub tokens: Range<usize>,
    pub nodes: Vec<Node>,
    pub cost: u32,
    /// Its cue belongs before the words that it follows.
    pub is_postposed: bool,
    pub guess: Option<Guess>,
}

/// A sense that the answer must own up to, and that takes a little from the trust in it.
#[derive(Clone, Debug)]
pub(crate) struct Guess {
    pub words: String,
    pub meaning: String,
}

pub(crate) struct Lattice<'a> {
    outline: &'a Outline<'a>,
    language: &'a Language,
    pub tokens: Vec<Token>,
    /// For each token, the forms that it may be an inflection of.
    forms: Vec<Vec<String>>,
    /// For each token, its forms and the words that they may be derived from.
    roots: Vec<Vec<String>>,
    /// For each token, the phrases of the language that start at it.
    entries: Vec<Vec<(usize, Entry)>>,
    pub spans: Vec<Span>,
}

impl Span {
    fn new(tokens: Range<usize>, nodes: Vec<Node>, cost: u32) -> Self {
        Self { tokens, nodes, cost, is_postposed: false, guess: None }
    }
}

impl<'a> Lattice<'a> {
    pub(crate) fn new(
        question: &str,
        outline: &'a Outline<'a>,
        language: &'a Language,
        today: NaiveDate,
    ) -> Self {
        let tokens = words_of(question);
        let forms = tokens.iter().map(|token| language.inflections(&token.folded)).collect_vec();
        let roots = forms.iter().map(|forms| language.roots(forms)).collect();
        let entries = (0..tokens.len()).map(|at| language.entries(&tokens[at..])).collect();
        let mut lattice = Self { outline, language, tokens, forms, roots, entries, spans: Vec::new() };
        lattice.add_names(&[]);
        lattice.add_headers();
        lattice.add_values();
        lattice.add_literals(today);
        lattice.add_function_words();
        let unknown = lattice.unknown();
        if !unknown.is_empty() {
            lattice.add_names(&unknown);
            lattice.add_misspelt_values(&unknown);
            lattice.add_misspelt_cues(&unknown);
        }
        lattice.add_suffixes();
        lattice
    }

    /// The tokens that the fullest cover of the question leaves out.
    pub(crate) fn unknown(&self) -> Vec<usize> {
        let mut fewest: Vec<Vec<usize>> = vec![Vec::new()];
        for end in 1..=self.tokens.len() {
            let skipped = [fewest[end - 1].as_slice(), &[end - 1]].concat();
            let ending_here = self.spans.iter().filter(|span| span.tokens.end == end);
            let covers = ending_here.map(|span| &fewest[span.tokens.start]).chain([&skipped]);
            fewest.push(covers.min_by_key(|left_out| left_out.len()).unwrap_or(&skipped).clone());
        }
        fewest.pop().unwrap_or_default()
    }

    pub(crate) fn text(&self, tokens: Range<usize>) -> String {
        let spaced =
            |token: &Token| format!("{}{}", if token.glued { token.joiner.as_str() } else { " " }, token.raw);
        let tokens = self.tokens.get(tokens).unwrap_or_default();
        tokens.iter().take(1).map(|first| first.raw.clone()).chain(tokens.iter().skip(1).map(spaced)).join("")
    }

    fn add(&mut self, tokens: Range<usize>, nodes: Vec<Node>, cost: u32) {
        self.spans.push(Span::new(tokens, nodes, cost));
    }

    /// The length of the longest phrase at a token that is one of these cues.
    fn cue_at(&self, at: usize, cues: &[Cue]) -> Option<usize> {
        self.find(at, |entry| matches!(entry, Entry::Cue(cue) if cues.contains(cue)).then_some(()))
            .map(|(length, ())| length)
    }

    fn find<T>(&self, at: usize, pick: impl Fn(&Entry) -> Option<T>) -> Option<(usize, T)> {
        self.entries.get(at)?.iter().rev().find_map(|(length, entry)| Some((*length, pick(entry)?)))
    }

    fn is_function_word(&self, at: usize) -> bool {
        self.tokens[at].kind != TokenKind::Quoted && self.language.is_function_word(&self.tokens[at].folded)
    }

    fn starts_sentence(&self, at: usize) -> bool {
        at.checked_sub(1).is_none_or(|before| self.cue_at(before, &[Cue::Stop]).is_some())
    }

    /// Whether a capital marks it as a name.
    fn is_proper(&self, at: usize) -> bool {
        let is_shouted = self.tokens.iter().all(|token| !token.raw.chars().any(char::is_lowercase));
        self.tokens[at].is_capitalised() && !self.starts_sentence(at) && !is_shouted
    }
}

/// The tokens of a question. A hyphen or an underscore inside a word only joins its parts.
pub(crate) fn words_of(question: &str) -> Vec<Token> {
    let mut words: Vec<Token> = Vec::new();
    let mut tokens = tokenize(question).into_iter().peekable();
    while let Some(token) = tokens.next() {
        // The full stops of "U.S." end no sentence.
        let is_initial = |token: &Token| token.kind == TokenKind::Word && token.raw.chars().count() == 1;
        let last = words
            .last_mut()
            .filter(|last| token.raw == "." && token.glued && (is_initial(last) || last.joiner == "."));
        if let Some(last) = last {
            if let Some(next) = tokens.next_if(|next| next.glued && is_initial(next)) {
                last.raw += &next.raw;
                last.folded += &next.folded;
                last.joiner = token.raw;
                continue;
            } else if last.joiner == "." {
                continue;
            }
        }
        let joins = token.glued && token.kind == TokenKind::Mark && ["-", "_"].contains(&token.raw.as_str());
        let next = tokens.next_if(|next| joins && next.glued && next.kind != TokenKind::Mark);
        words.push(next.map_or(token.clone(), |next| Token { joiner: token.raw, ..next }));
    }
    words
}

/// One slip inside a long word, or a doubled letter. An edit at either end makes too many other words.
fn is_misspelling(typed: &str, meant: &str) -> bool {
    let letters = |word: &str| word.chars().dedup().collect::<String>();
    if typed.len() < 5 || typed.len().abs_diff(meant.len()) > 2 || typed.chars().any(char::is_numeric) {
        return false;
    }
    let has_same_ends =
        typed.chars().next() == meant.chars().next() && typed.chars().last() == meant.chars().last();
    let is_shuffled = typed.chars().sorted().eq(meant.chars().sorted());
    // One letter for another often makes a real word, as `county` and `bounty` are.
    let is_slip = is_shuffled || (typed.len() != meant.len() && typed.len().min(meant.len()) > 6);
    has_same_ends
        && (letters(typed) == letters(meant) || (is_slip && strsim::osa_distance(typed, meant) == 1))
}
