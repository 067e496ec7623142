//! Finds where a question says a name, in whole or in part, and how far it strays from it.

use std::ops::Range;

use itertools::Itertools;

use super::{Lattice, is_misspelling};
use crate::item::Node;
use crate::language::{Cue, Entry};
use crate::text::{Token, TokenKind};

pub(super) const RELATED: u32 = 2;
const DERIVED: u32 = 2;
pub(super) const ABBREVIATED: u32 = 3;
const MISSPELT: u32 = 3;
/// For leaving out a word that tells this name from others.
pub(super) const OMITTED: u32 = 4;

/// One way to call something.
pub(super) struct Name {
    /// Each word, with the cost of leaving it out.
    pub words: Vec<(String, u32)>,
    pub senses: Vec<Vec<Node>>,
    pub cost: u32,
}

/// Some tokens that say one word of a name.
#[derive(Clone)]
pub(super) struct Hit {
    tokens: Range<usize>,
    cost: u32,
}

#[derive(Clone)]
pub(super) struct Match {
    pub tokens: Range<usize>,
    said: Vec<usize>,
    cost: u32,
}

impl Lattice<'_> {
    /// Everywhere that the question says one word of a name.
    pub(super) fn hits(&self, word: &str, misspelt: &[usize]) -> Vec<Hit> {
        let forms = self.outline.languages.singulars(word);
        let own_roots = self.language.roots(&forms);
        let meets = |ours: &[String], theirs: &[String]| ours.iter().any(|form| theirs.contains(form));
        let mut hits = Vec::new();
        for (at, token) in self.tokens.iter().enumerate().filter(|(_, token)| token.kind != TokenKind::Mark) {
            let is_content = token.kind == TokenKind::Word && !self.is_function_word(at);
            let is_typo =
                || self.forms[at].iter().any(|typed| forms.iter().any(|meant| is_misspelling(typed, meant)));
            let cost = match () {
                () if token.kind == TokenKind::Quoted => (token.folded == word).then_some(3),
                () if token.folded == word || (meets(&forms, &self.forms[at]) && token.folded.len() > 2) => {
                    Some(0)
                }
                () if is_content && meets(&own_roots, &self.roots[at]) => Some(DERIVED),
                () if is_content && self.is_short_for(word, &token.folded) => Some(ABBREVIATED),
                () if misspelt.contains(&at) && is_typo() => Some(MISSPELT),
                () => None,
            };
            hits.extend(cost.map(|cost| Hit { tokens: at..at + 1, cost }));
            for (length, entry) in &self.entries[at] {
                if matches!(entry, Entry::Related(related) if forms.contains(related)) {
                    hits.push(Hit { tokens: at..at + length, cost: RELATED });
                }
            }
            let runs =
                (2..=3).map(|length| at..at + length).filter(|run| self.is_run_together(&forms, run.clone()));
            hits.extend(runs.map(|tokens| Hit { tokens, cost: 0 }));
        }
        hits
    }

    /// As `indep` is for `independence`. A whole word that starts another, as `car` does `card`, is not.
    fn is_short_for(&self, word: &str, typed: &str) -> bool {
        let is_used_whole =
            self.names_table(word) || self.forms.iter().any(|forms| forms.iter().any(|form| form == word));
        word.len() >= 3 && typed.len() >= word.len() + 4 && typed.starts_with(word) && !is_used_whole
    }

    /// As `hometown` is for "home town", `fname` for "first name" and `mpg` for "miles per gallon".
    fn is_run_together(&self, forms: &[String], tokens: Range<usize>) -> bool {
        let Some((_, before)) = self.tokens.get(tokens.clone()).and_then(<[_]>::split_last) else {
            return false;
        };
        if self.is_function_word(tokens.start)
            && self.cue_at(tokens.start, &[Cue::First, Cue::Past]).is_none()
        {
            return false;
        }
        let initials = |tokens: &[Token]| {
            tokens.iter().filter_map(|token| token.folded.chars().next()).collect::<String>()
        };
        let whole = before.iter().map(|token| token.folded.as_str()).join("");
        let lasts = &self.forms[tokens.end - 1];
        let ends_so = |start: &str| {
            forms
                .iter()
                .filter_map(|form| form.strip_prefix(start))
                .any(|rest| lasts.iter().any(|last| last == rest))
        };
        let is_acronym = tokens.len() == 3
            && self.is_function_word(tokens.start + 1)
            && !self.is_function_word(tokens.end - 1);
        ends_so(&whole)
            || (tokens.len() == 2 && !self.is_function_word(tokens.end - 1) && ends_so(&initials(before)))
            || (is_acronym && !self.names_table(&forms[0]) && forms[0] == initials(&self.tokens[tokens]))
    }

    /// The runs of tokens that say some of a name's words: in its order, turned round as in "date of birth"
    /// and "year built", or parted as in "height in feet".
    pub(super) fn matches(&self, hits: &[&[Hit]]) -> Vec<Match> {
        let all = || hits.iter().enumerate().flat_map(|(word, hits)| hits.iter().map(move |hit| (word, hit)));
        let mut found = all()
            .map(|(word, hit)| Match { tokens: hit.tokens.clone(), said: vec![word], cost: hit.cost })
            .collect_vec();
        let mut next = 0;
        while let Some(known) = found.get(next).cloned().filter(|_| next < 500) {
            next += 1;
            let end = known.tokens.end;
            let after_of = self.cue_at(end, &[Cue::Of]).map(|length| end + length);
            let after_in = self.cue_at(end, &[Cue::In]).map(|length| end + length);
            for (word, hit) in all().filter(|(word, _)| !known.said.contains(word)) {
                let (start, is_in_order) = (hit.tokens.start, known.said.last() < Some(&word));
                let is_last = word + 1 == hits.len();
                let joint = match () {
                    () if start == end && is_in_order || Some(start) == after_of => 0,
                    () if start == end && hits.len() == 2 && self.is_verb(start) => 1,
                    () if Some(start) == after_in && is_last && self.may_be_unit(start) => 0,
                    () => continue,
                };
                found.push(Match {
                    tokens: known.tokens.start..hit.tokens.end,
                    said: [known.said.as_slice(), &[word]].concat(),
                    cost: known.cost + hit.cost + joint,
                });
            }
        }
        found
    }

    fn is_verb(&self, at: usize) -> bool {
        self.cue_at(at, &[Cue::Relates]).is_some() || self.roots[at].len() > self.forms[at].len()
    }

    /// A unit that the language lacks is told by being short, as `MW` is.
    fn may_be_unit(&self, at: usize) -> bool {
        self.tokens[at].folded.len() <= 3 && !self.is_function_word(at)
            || self.entries[at].iter().any(|(_, entry)| matches!(entry, Entry::Unit(_)))
    }

    /// "In which year was it built" says both words of `year_built`.
    fn is_later_verb(&self, word: &str, after: usize) -> bool {
        (after..self.tokens.len())
            .any(|at| self.tokens[at].folded == word && self.cue_at(at, &[Cue::Relates]).is_some())
    }

    pub(super) fn cost(&self, name: &Name, matched: &Match) -> Option<u32> {
        let left_out = name.words.iter().enumerate().filter(|(word, _)| !matched.said.contains(word));
        let omitted: u32 = left_out
            .map(|(_, (word, cost))| if self.is_later_verb(word, matched.tokens.end) { 0 } else { *cost })
            .sum();
        let is_content = |at: usize| self.tokens[at].kind == TokenKind::Word && !self.is_function_word(at);
        let is_whole = matched.said.len() == name.words.len();
        let has_content = matched.tokens.clone().any(is_content);
        let says_something = matched.said.iter().any(|word| name.words[*word].1 > 0);
        let dangles = [matched.tokens.start, matched.tokens.end - 1]
            .iter()
            .any(|at| self.cue_at(*at, &[Cue::Of, Cue::In]).is_some());
        let is_sound =
            (is_whole && (has_content || matched.cost == 0)) || (has_content && says_something && !dangles);
        (is_sound && omitted + matched.cost <= 2 * OMITTED).then_some(name.cost + matched.cost + omitted)
    }
}
