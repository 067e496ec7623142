//! The cheapest ways to cover a question with senses.

use itertools::Itertools;

use super::{Guess, Lattice, Span};
use crate::item::{Item, Node};
use crate::language::Cue;

const KEPT: usize = 300;
/// Steers the search toward readings that need few tables. The grammar then counts the real joins.
const COST_OF_TABLE: u32 = 3;

pub(crate) struct Path {
    pub items: Vec<Item>,
    pub cost: u32,
    pub guesses: Vec<Guess>,
}

#[derive(Clone, Default)]
struct Partial {
    spans: Vec<usize>,
    tables: Vec<usize>,
    cost: u32,
}

impl Lattice<'_> {
    pub(crate) fn paths(&self) -> Vec<Path> {
        let mut reaching = vec![vec![Partial::default()]];
        for end in 1..=self.tokens.len() {
            let ending_here = self.spans.iter().enumerate().filter(|(_, span)| span.tokens.end == end);
            let steps = ending_here.flat_map(|(place, span)| {
                reaching[span.tokens.start].iter().map(move |before| {
                    let own = span.nodes.iter().filter_map(Node::table).dedup();
                    let new = own.filter(|table| !before.tables.contains(table));
                    let tables = (before.tables.len() + new.count()) as u32;
                    (before.cost + span.cost + tables * COST_OF_TABLE, before, place)
                })
            });
            let best = steps.sorted_by_key(|(cost, ..)| *cost).take(KEPT).map(|(_, before, place)| {
                let span = &self.spans[place];
                let tables = before.tables.iter().copied().chain(span.nodes.iter().filter_map(Node::table));
                let spans = [before.spans.as_slice(), &[place]].concat();
                Partial { spans, tables: tables.unique().collect(), cost: before.cost + span.cost }
            });
            reaching.push(best.collect());
        }
        reaching.pop().unwrap_or_default().iter().map(|partial| self.path(partial)).collect()
    }

    fn path(&self, partial: &Partial) -> Path {
        let spans = partial.spans.iter().map(|place| &self.spans[*place]);
        let mut items: Vec<Item> = Vec::new();
        let mut determiner = None;
        for span in spans.clone() {
            for node in &span.nodes {
                if let Node::Cue(cue @ (Cue::A | Cue::Any | Cue::All)) = node {
                    determiner = Some(*cue);
                    continue;
                }
                let is_plural = self.is_plural(span);
                let item = Item {
                    node: node.clone(),
                    tokens: span.tokens.clone(),
                    determiner: determiner.take(),
                    is_plural,
                };
                let governed = match node {
                    _ if !span.is_postposed => 0,
                    Node::Cue(Cue::Between) => 3,
                    _ if matches!(items.last(), Some(Item { node: Node::Unit(_), .. })) => 2,
                    _ => 1,
                };
                items.insert(items.len().saturating_sub(governed), item);
            }
        }
        Path { items, cost: partial.cost, guesses: spans.filter_map(|span| span.guess.clone()).collect() }
    }

    pub(super) fn is_plural(&self, span: &Span) -> bool {
        let last = &self.tokens[span.tokens.end - 1].folded;
        !span.nodes.iter().all(|node| matches!(node, Node::Cue(_))) && self.language.singulars(last).len() > 1
    }
}
