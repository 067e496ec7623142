//! Runs the rules over every stretch of a question, shortest first, and keeps the best phrases of each.

use std::hash::BuildHasher;
use std::ops::Range;

use ahash::RandomState;
use itertools::Itertools;

use crate::grammar::{self, Kinds, Parts, Rule, Slot};
use crate::linking::{Gap, Lattice};
use crate::outline::Outline;
use crate::phrase::Phrase;
use crate::ranker::{Feature, Features};

/// Of each kind, in one stretch.
const MOST_PHRASES: usize = 10;
/// A word such as "name" has a sense in every table.
const MOST_SENSES: usize = 24;
/// How far below the best phrase of its kind and stretch another may score.
const BEAM: f64 = 6.0;
/// The same for a phrase of any kind.
const WIDEST_BEAM: f64 = 9.0;
/// How far below the plainest senses of its words a phrase may score.
const FURTHEST_STRAY: f64 = 13.0;
/// The most that a rule is expected to add to the score of its parts.
const RULE_GAIN: f64 = 1.0;
/// Bounds the work on a long question in a large schema. Past it, only the best phrases are combined.
const MOST_TRIES: usize = 30_000;

struct Edge {
    phrase: Phrase,
    hash: u64,
    kind: Kinds,
    tokens: Range<usize>,
    score: f64,
    features: Features,
    origin: Origin,
}

enum Origin {
    /// By its place in the lattice.
    Sense(usize),
    /// The edges that a rule joined.
    Parts(Vec<usize>),
}

/// A phrase that stands for the whole question.
pub(crate) struct Parse<'a> {
    pub phrase: &'a Phrase,
    pub features: Features,
    /// The places in the lattice of the senses that it uses.
    pub senses: Vec<usize>,
    /// Before it, after it, and between its parts.
    pub gaps: Vec<&'a Gap>,
}

#[derive(Clone, Default)]
struct Cell {
    /// Best first.
    edges: Vec<usize>,
    kinds: Kinds,
}

pub(crate) struct Chart<'a> {
    lattice: &'a Lattice<'a>,
    outline: &'a Outline<'a>,
    hasher: RandomState,
    edges: Vec<Edge>,
    /// By start, then by end.
    cells: Vec<Vec<Cell>>,
    /// By start: the kinds of the phrases that begin there.
    opening: Vec<Kinds>,
    tries: usize,
}

/// The phrases found so far for the stretch that is being filled.
struct Filling {
    tokens: Range<usize>,
    floor: f64,
    found: Vec<Edge>,
}

/// A rule's slots in the order of the words, with the edges that fill the first of them.
struct Attempt<'r> {
    rule: &'r Rule,
    is_postposed: bool,
    edges: Vec<usize>,
}

impl<'a> Chart<'a> {
    pub(crate) fn new(lattice: &'a Lattice<'a>, outline: &'a Outline<'a>) -> Self {
        let length = lattice.tokens.len();
        let mut chart = Self {
            lattice,
            outline,
            hasher: RandomState::with_seed(0),
            edges: Vec::new(),
            cells: vec![vec![Cell::default(); length + 1]; length + 1],
            opening: vec![Kinds::default(); length + 1],
            tries: 0,
        };
        let has_postposed = lattice.senses.iter().any(|sense| matches!(sense.phrase, Phrase::Postposed(_)));
        let plainest = lattice.plainest();
        let ends = lattice.senses.iter().map(|sense| sense.tokens.end).unique().collect_vec();
        let starts = lattice.senses.iter().map(|sense| sense.tokens.start).unique().collect_vec();
        let stretches = starts.into_iter().cartesian_product(ends).filter(|(start, end)| start < end);
        for (start, end) in stretches.sorted_by_key(|(start, end)| (end - start, *start)) {
            let floor = plainest[start][end] - FURTHEST_STRAY;
            chart.fill(Filling { tokens: start..end, floor, found: Vec::new() }, has_postposed);
        }
        chart
    }

    /// The best phrases of these kinds, with all other words skipped.
    pub(crate) fn parses<'p>(&'p self, kinds: Kinds, most: usize) -> Vec<Parse<'p>> {
        let length = self.lattice.tokens.len();
        let around =
            |edge: &Edge| [self.lattice.gap(0..edge.tokens.start), self.lattice.gap(edge.tokens.end..length)];
        let fitting = self.edges.iter().filter(|edge| edge.kind.meets(kinds));
        let scored =
            fitting.map(|edge| (edge, edge.score + around(edge).iter().map(|it| it.score).sum::<f64>()));
        let scored = scored.sorted_by(|one, other| other.1.total_cmp(&one.1)).collect_vec();
        let floor = scored.first().map_or(0.0, |(_, best)| best - BEAM - 2.0);
        let best =
            scored.into_iter().take_while(|(_, score)| *score >= floor).unique_by(|(edge, _)| edge.hash);
        let parse = |(edge, _): (&'p Edge, f64)| {
            let gaps = around(edge).to_vec();
            let mut parse = Parse { phrase: &edge.phrase, features: Vec::new(), senses: Vec::new(), gaps };
            self.trace(edge, &mut parse);
            parse.features.extend(parse.gaps.iter().flat_map(|gap| &gap.features));
            parse
        };
        best.take(most).map(parse).collect()
    }

    #[cfg(test)]
    pub(crate) fn has(&self, feature: Feature) -> bool {
        self.edges.iter().any(|edge| edge.features.contains(&feature))
    }

    fn trace<'p>(&'p self, edge: &Edge, parse: &mut Parse<'p>) {
        parse.features.extend(&edge.features);
        match &edge.origin {
            Origin::Sense(place) => parse.senses.push(*place),
            Origin::Parts(parts) => {
                parse.gaps.extend(self.gaps_between(parts));
                parts.iter().for_each(|part| self.trace(&self.edges[*part], parse));
            }
        }
    }

    fn gaps_between(&self, parts: &[usize]) -> Vec<&'a Gap> {
        let tokens = parts.iter().map(|part| &self.edges[*part].tokens);
        tokens
            .tuple_windows()
            .map(|(one, next)| self.lattice.gap(one.end.min(next.start)..next.start))
            .collect()
    }

    fn fill(&mut self, mut filling: Filling, has_postposed: bool) {
        let Range { start, end } = filling.tokens;
        let mut suffixed = Vec::new();
        for (place, sense) in
            self.lattice.senses.iter().enumerate().filter(|(_, it)| it.tokens == (start..end))
        {
            let edge = |phrase, features| self.edge(phrase, features, 0.0, Origin::Sense(place), &filling);
            let (own, suffix) = (edge(sense.phrase.clone(), sense.features.clone()), sense.suffix.clone());
            suffixed
                .extend(suffix.map(|suffix| {
                    [edge(suffix, Vec::new()), edge(own.phrase.clone(), own.features.clone())]
                }));
            let mut own = own;
            if sense.suffix.is_some() {
                own.features.push(Feature::skipped("an ending"));
                own.score = self.outline.weights.score(&own.features);
            }
            filling.add(own);
        }
        let most = if filling.found.is_empty() { MOST_PHRASES } else { MOST_SENSES };
        // An ending is a cue that shares its word with what it governs.
        for pair in suffixed {
            let parts = [self.edges.len(), self.edges.len() + 1];
            self.edges.extend(pair.map(|edge| Edge { kind: Kinds::default(), ..edge }));
            let fits = |rule: &&Rule| {
                let fills = |(slot, part): (&Slot, usize)| slot.takes(&self.edges[part].phrase);
                rule.pattern.len() == 2 && rule.pattern.iter().zip(parts).all(fills)
            };
            for rule in grammar::rules().filter(fits).collect_vec() {
                self.apply(&Attempt { rule, is_postposed: false, edges: parts.to_vec() }, &mut filling);
            }
        }
        for rule in grammar::rules().filter(|rule| rule.pattern.len() > 1) {
            for is_postposed in [false, true].into_iter().take(1 + usize::from(has_postposed)) {
                self.extend(&mut Attempt { rule, is_postposed, edges: Vec::new() }, start, 0.0, &mut filling);
            }
        }
        let mut kept = self.keep(&mut filling, most);
        for rule in grammar::rules().filter(|rule| rule.pattern.len() == 1) {
            for edge in
                kept.iter().filter(|edge| rule.pattern[0].takes(&self.edges[**edge].phrase)).collect_vec()
            {
                self.apply(&Attempt { rule, is_postposed: false, edges: vec![*edge] }, &mut filling);
            }
        }
        kept.extend(self.keep(&mut filling, most));
        kept.sort_by(|one, other| self.edges[*other].score.total_cmp(&self.edges[*one].score));
        let kinds = kept.iter().fold(Kinds::default(), |kinds, edge| kinds.or(self.edges[*edge].kind));
        self.opening[start] = self.opening[start].or(kinds);
        self.cells[start][end] = Cell { edges: kept, kinds };
    }

    /// Tries each edge that starts at `start` in the attempt's next slot.
    fn extend(&mut self, attempt: &mut Attempt, start: usize, score: f64, filling: &mut Filling) {
        let (slot, kinds) = attempt.slot();
        if !self.opening[start].meets(kinds) {
            return;
        }
        let (is_last, limit) = (attempt.edges.len() + 1 == attempt.rule.pattern.len(), filling.tokens.end);
        let takes_postposed = is_last && attempt.is_postposed;
        for end in if is_last { limit..limit + 1 } else { start + 1..limit } {
            if !self.cells[start][end].kinds.meets(kinds) {
                continue;
            }
            let mut taken = 0;
            for at in 0..self.cells[start][end].edges.len() {
                let place = self.cells[start][end].edges[at];
                let edge = &self.edges[place];
                let score = score + edge.score;
                if is_last && score + RULE_GAIN < filling.floor || taken > 1 && self.tries > MOST_TRIES {
                    break;
                }
                if !edge.kind.meets(kinds) || !slot.takes(unwrapped(&edge.phrase, takes_postposed)) {
                    continue;
                }
                taken += 1;
                attempt.edges.push(place);
                if is_last {
                    self.apply(attempt, filling);
                }
                for next in end..if is_last { end } else { limit } {
                    let gap = self.lattice.gap(end..next);
                    if gap.score < -FURTHEST_STRAY {
                        break;
                    } else if gap.is_within(attempt.rule.between) {
                        self.extend(attempt, next, score + gap.score, filling);
                    }
                }
                attempt.edges.pop();
            }
        }
    }

    fn apply(&mut self, attempt: &Attempt, filling: &mut Filling) {
        self.tries += 1;
        let (rule, gaps) = (attempt.rule, self.gaps_between(&attempt.edges));
        let edges = attempt.edges.iter().map(|edge| &self.edges[*edge]);
        let mut phrases = edges.clone().map(|edge| unwrapped(&edge.phrase, true)).collect_vec();
        phrases.rotate_right(usize::from(attempt.is_postposed));
        let inner = edges.map(|edge| edge.score).chain(gaps.iter().map(|gap| gap.score)).sum();
        let joint = gaps.last().map(|gap| Feature(rule.name, gap.joint));
        let mut parts = Parts::new(self.outline, &phrases, &gaps);
        (rule.build)(&mut parts);
        for (phrase, mut features) in parts.built {
            features.extend(joint.into_iter().chain([Feature("rule", rule.name)]));
            filling.add(self.edge(phrase, features, inner, Origin::Parts(attempt.edges.clone()), filling));
        }
    }

    fn edge(
        &self,
        phrase: Phrase,
        features: Features,
        inner: f64,
        origin: Origin,
        filling: &Filling,
    ) -> Edge {
        let (hash, kind) = (BuildHasher::hash_one(&self.hasher, &phrase), Kinds::of(&phrase));
        let score = inner + self.outline.weights.score(&features);
        Edge { phrase, hash, kind, tokens: filling.tokens.clone(), score, features, origin }
    }

    /// Moves the best of what was found into the chart.
    fn keep(&mut self, filling: &mut Filling, most: usize) -> Vec<usize> {
        let first = self.edges.len();
        for edge in filling.found.drain(..).sorted_by(|one, other| other.score.total_cmp(&one.score)) {
            let mut rivals = self.edges[first..].iter().filter(|rival| rival.kind == edge.kind);
            if rivals.next().is_none_or(|best| best.score - edge.score < BEAM) && rivals.count() + 1 < most {
                self.edges.push(edge);
            }
        }
        (first..self.edges.len()).collect()
    }
}

impl Filling {
    /// Of two ways to one phrase, only the better is kept.
    fn add(&mut self, edge: Edge) {
        if edge.score < self.floor {
            return;
        }
        self.floor = self.floor.max(edge.score - WIDEST_BEAM);
        match self.found.iter_mut().find(|known| known.hash == edge.hash) {
            Some(known) if known.score < edge.score => *known = edge,
            Some(_) => {}
            None => self.found.push(edge),
        }
    }
}

impl Attempt<'_> {
    /// The next to fill, and the kinds of edge that may fill it.
    fn slot(&self) -> (Slot, Kinds) {
        let (pattern, next) = (self.rule.pattern, self.edges.len() + usize::from(self.is_postposed));
        pattern.get(next).map_or((pattern[0], Kinds::POSTPOSED), |slot| (*slot, slot.kinds()))
    }
}

fn unwrapped(phrase: &Phrase, is_wanted: bool) -> &Phrase {
    match phrase {
        Phrase::Postposed(inner) if is_wanted => inner,
        other => other,
    }
}
