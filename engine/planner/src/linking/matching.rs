//! Finds where a question says a name, in whole or in part, and how far it strays from it.

use std::ops::Range;

use itertools::Itertools;

use super::{Lattice, is_misspelling};
use crate::language::{Cue, Entry, Part};
use crate::ranker::{Feature, Features};
use crate::text::{Token, TokenKind};

const MOST_MATCHES: usize = 500;
pub(super) const PARTED: Feature = Feature::distance("a name that is parted");
pub(super) const DERIVED: Feature = Feature::distance("a derived word");
pub(super) const RELATED: Feature = Feature::distance("a related word");

/// A word of a name, with what it costs to leave out. One that has no such cost must be said.
#[derive(Clone)]
pub(super) struct Word {
    pub text: String,
    pub omission: Option<Feature>,
}

/// Some tokens that say one word of a name.
#[derive(Clone)]
pub(super) struct Hit {
    tokens: Range<usize>,
    stray: Option<Feature>,
}

#[derive(Clone)]
pub(super) struct Match {
    pub tokens: Range<usize>,
    said: Vec<usize>,
    pub features: Features,
    /// Nothing that tells is left out, and nothing is guessed.
    pub is_whole: bool,
}

impl Word {
    /// Whether it tells its name from others.
    pub(super) fn tells(&self) -> bool {
        self.omission.is_none_or(|it| [Self::HEAD, Self::MODIFIER, Self::KEY, Self::NUMBER].contains(&it))
    }

    pub(super) const HEAD: Feature = Feature::omitted("the last word");
    pub(super) const MODIFIER: Feature = Feature::omitted("an earlier word");
    pub(super) const KEY: Feature = Feature::omitted("a word for a key");
    pub(super) const NUMBER: Feature = Feature::doubt("a number in a name is left out");
}

impl Lattice<'_> {
    /// Everywhere that the question says one word of a name.
    pub(super) fn hits(&self, word: &str) -> Vec<Hit> {
        let forms = self.outline.languages.singulars(word);
        let own_roots = self.language.roots(&forms);
        let meets = |ours: &[String], theirs: &[String]| ours.iter().any(|form| theirs.contains(form));
        let mut hits = Vec::new();
        for (at, token) in self.tokens.iter().enumerate().filter(|(_, token)| token.kind != TokenKind::Mark) {
            let is_typo =
                || self.forms[at].iter().any(|typed| forms.iter().any(|meant| is_misspelling(typed, meant)));
            let stray = match () {
                () if token.kind == TokenKind::Quoted => (token.folded.replace([' ', '_'], "") == word)
                    .then_some(Some(Feature::guessed("a quoted name"))),
                () if token.folded == word || (token.folded.len() > 2 && meets(&forms, &self.forms[at])) => {
                    Some(None)
                }
                // Those who "ordered" have orders.
                () if self.cue_at(at, &[Cue::Order]).is_some()
                    && meets(&own_roots, &self.roots[at])
                    && self.outline.names_table(word) =>
                {
                    Some(Some(DERIVED))
                }
                () if !self.is_content(at) || self.cue_at(at, &[Cue::People]).is_some() => None,
                () if meets(&own_roots, &self.roots[at]) => Some(Some(DERIVED)),
                () if token.folded.as_bytes().first() != word.as_bytes().first() => None,
                () if self.is_short_for(word, at) => Some(Some(Feature::guessed("a name that is cut short"))),
                () if self.forms[at].iter().any(|form| is_contraction(word, form)) => {
                    Some(Some(if word.len() > 2 {
                        Feature::distance("a contracted name")
                    } else {
                        Feature::guessed("a name of two letters")
                    }))
                }
                () if is_typo() => Some(Some(Feature::guessed("a misspelt name"))),
                () => None,
            };
            hits.extend(stray.map(|stray| Hit { tokens: at..at + 1, stray }));
            for (length, entry) in &self.entries[at] {
                let is_it = match entry {
                    Entry::Related(related) => forms.contains(related),
                    Entry::Unit(unit) => self.outline.languages.unit_called(word) == Some(unit),
                    _ => false,
                };
                if is_it && (stray != Some(None) || *length > 1) {
                    hits.push(Hit { tokens: at..at + length, stray: Some(RELATED) });
                }
            }
            if token.folded.as_bytes().first() == word.as_bytes().first() {
                let runs = (2..=3)
                    .map(|length| at..at + length)
                    .filter(|run| self.is_run_together(&forms, run.clone()));
                hits.extend(runs.map(|tokens| Hit { tokens, stray: None }));
                let stray = Some(Feature::distance("two words, shortened and run together"));
                hits.extend(self.is_clipped_pair(word, at).then_some(Hit { tokens: at..at + 2, stray }));
            }
        }
        hits
    }

    /// As `indep` is for `independence`. A whole word that starts another, as `car` does `card`, is not.
    fn is_short_for(&self, word: &str, at: usize) -> bool {
        let typed = self.forms[at].iter().min_by_key(|form| form.len()).unwrap_or(&self.tokens[at].folded);
        let is_used_whole = || self.forms.iter().flatten().any(|form| form == word);
        word.len() >= 3 && typed.len() >= word.len() + 2 && typed.starts_with(word) && !is_used_whole()
    }

    /// As `accno` is for "account number".
    fn is_clipped_pair(&self, word: &str, at: usize) -> bool {
        let Some(next) = self.entries.get(at + 1).filter(|_| self.is_content(at)) else { return false };
        let short =
            next.iter().filter_map(|(_, entry)| if let Entry::Related(it) = entry { Some(it) } else { None });
        let mut starts = short.chain(&self.forms[at + 1]).filter_map(|last| word.strip_suffix(last.as_str()));
        starts.any(|start| {
            start.len() > 1 && start != self.tokens[at].folded && self.tokens[at].folded.starts_with(start)
        })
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
        let is_acronym = tokens.len() == 3 && !self.is_function_word(tokens.end - 1);
        ends_so(&whole)
            || (tokens.len() == 2
                && ends_so(&initials(before))
                && !lasts
                    .iter()
                    .any(|last| self.language.is_part(&format!("{whole} {last}"), Part::FullName)))
            || (is_acronym
                && forms[0] == initials(&self.tokens[tokens])
                && !self.outline.names_table(&forms[0]))
    }

    /// The runs of tokens that say some of a name's words: in its order, turned round as in "date of birth"
    /// and "year built", or parted as in "height in feet".
    pub(super) fn matches(&self, words: &[Word], hits: &[&[Hit]]) -> Vec<Match> {
        let all = || hits.iter().enumerate().flat_map(|(word, hits)| hits.iter().map(move |hit| (word, hit)));
        let start = |(word, hit): (usize, &Hit)| Match {
            tokens: hit.tokens.clone(),
            said: vec![word],
            features: Vec::from_iter(hit.stray),
            is_whole: false,
        };
        let mut found = all().map(start).collect_vec();
        let mut next = 0;
        while let Some(known) = found.get(next).cloned().filter(|_| next < MOST_MATCHES) {
            next += 1;
            let end = known.tokens.end;
            let after = |cues: &[Cue]| {
                let end = end + self.cue_at(end, cues)?;
                Some([end, end + self.cue_at(end, &[Cue::Filler, Cue::A]).unwrap_or(0)])
            };
            for (word, hit) in all().filter(|(word, _)| !known.said.contains(word)) {
                let (start, is_in_order) = (hit.tokens.start, known.said.last() < Some(&word));
                let is_after = |cues| after(cues).is_some_and(|starts| starts.contains(&start));
                let joint = match () {
                    () if start == end && is_in_order => None,
                    () if is_after(&[Cue::Of]) => Some(Feature("name", "with of")),
                    () if start == end => Some(Feature::distance("a name that is turned round")),
                    () if is_after(&[Cue::In, Cue::Per, Cue::For, Cue::To]) => Some(PARTED),
                    () => continue,
                };
                found.push(Match {
                    tokens: known.tokens.start..hit.tokens.end,
                    said: [known.said.as_slice(), &[word]].concat(),
                    features: known.features.iter().copied().chain(hit.stray).chain(joint).collect(),
                    is_whole: false,
                });
            }
        }
        found.into_iter().filter_map(|matched| self.with_omissions(matched, words, hits)).collect()
    }

    /// None, where too little of the name is said.
    fn with_omissions(&self, mut matched: Match, words: &[Word], hits: &[&[Hit]]) -> Option<Match> {
        let left_out = (0..words.len()).filter(|word| !matched.said.contains(word)).collect_vec();
        let lacking = left_out.iter().filter(|word| words[**word].tells()).count();
        let is_plain = matched.features.iter().all(|it| !it.is_guess());
        let is_operator =
            |at: usize| self.cue_at(at, &[Cue::First, Cue::Past, Cue::Highest, Cue::Lowest]).is_some();
        let has_content = matched.tokens.clone().any(|at| self.is_content(at) || is_operator(at))
            || matched.features.contains(&RELATED)
            || lacking == 0 && matched.said.len() > 1 && matched.features.is_empty();
        let says_something = matched.said.iter().any(|word| words[*word].tells());
        let is_number = matched.tokens.clone().all(|at| self.tokens[at].kind == TokenKind::Digits);
        if !(left_out.is_empty() || has_content && says_something && !is_number && lacking <= 2) {
            return None;
        }
        for word in left_out {
            let is_elsewhere = hits[word].iter().any(|hit| {
                !matched.tokens.contains(&hit.tokens.start) && hit.stray.is_none_or(|it| !it.is_guess())
            });
            let omission = words[word].omission?;
            matched.features.push(if is_elsewhere && words[word].tells() && omission != Word::KEY {
                Feature::omitted("a word that is said elsewhere")
            } else {
                omission
            });
        }
        matched.is_whole = lacking == 0 && is_plain;
        Some(matched)
    }
}

/// As `wgt` is of `weight`: its letters in order, and no vowel after the first.
fn is_contraction(word: &str, typed: &str) -> bool {
    let mut letters = typed.chars();
    let is_bare =
        word.chars().skip(1).all(|letter| letter.is_ascii_alphabetic() && !"aeiou".contains(letter));
    let is_telling =
        word.len() > 2 || word.len() == 2 && typed.len() <= 6 && typed.chars().last() == word.chars().last();
    is_bare
        && is_telling
        && typed.len() > word.len()
        && word.chars().all(|letter| letters.any(|it| it == letter))
}
