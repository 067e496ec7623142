//! Ways from one table to another along links.

use itertools::Itertools;
use quern_core::{Error, ErrorCode};

use crate::error::{PlanError, Result};
use crate::schema::{ColumnId, Schema};

const LONGEST_ROUTE: usize = 6;
/// Bounds the search in a densely linked schema.
const MOST_STEPS_TRIED: usize = 20_000;

/// One link, walked in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hop {
    pub link: usize,
    pub from: usize,
    pub to: usize,
}

pub type Route = Vec<Hop>;

/// What makes one route likelier than another of the same length.
#[derive(Clone, Debug, Default)]
pub struct Leaning {
    pub links: Vec<usize>,
    pub tables: Vec<usize>,
}

impl Hop {
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }

    /// Each column on the side it starts from, with its partner on the other.
    pub fn pairs(self, schema: &Schema) -> Vec<(ColumnId, ColumnId)> {
        let link = &schema.links[self.link];
        let ends = link.pairs.iter().map(|&(from, to)| {
            (ColumnId { table: link.from, column: from }, ColumnId { table: link.to, column: to })
        });
        ends.map(|(from, to)| if link.from == self.from { (from, to) } else { (to, from) }).collect()
    }

    /// Whether each row meets at most one row on the other side.
    pub fn is_to_one(self, schema: &Schema) -> bool {
        if schema.links[self.link].from == self.from {
            return true;
        }
        let reached: Vec<_> = self.pairs(schema).into_iter().map(|(_, there)| there).collect();
        let key = schema.key(self.to);
        reached.iter().any(|column| schema.column(*column).is_unique)
            || (!key.is_empty() && key.iter().all(|part| reached.contains(part)))
    }
}

impl Schema {
    /// All the routes that are equally likely and that no other beats.
    pub fn routes(&self, from: usize, to: usize, leaning: &Leaning) -> Vec<Route> {
        let mut best: Vec<Route> = Vec::new();
        let mut least = u32::MAX;
        let mut waiting = std::collections::VecDeque::from([(0, Route::new())]);
        for _ in 0..MOST_STEPS_TRIED {
            let Some((cost, route)) = waiting.pop_front() else { break };
            let here = route.last().map_or(from, |hop| hop.to);
            if cost > least {
                continue;
            }
            if here == to {
                if cost < least {
                    (least, best) = (cost, Vec::new());
                }
                best.push(route);
            } else if route.len() < LONGEST_ROUTE {
                for hop in self.hops_from(here) {
                    if hop.to != from && route.iter().all(|earlier| earlier.to != hop.to) {
                        let cost = cost + self.hop_cost(route.last().copied(), hop, leaning);
                        waiting.push_back((cost, [route.as_slice(), &[hop]].concat()));
                    }
                }
            }
        }
        best
    }

    /// The one likeliest route.
    pub(crate) fn route(&self, from: usize, to: usize, leaning: &Leaning) -> Result<Route> {
        let mut routes = self.routes(from, to, leaning);
        if routes.len() == 1 {
            return Ok(routes.remove(0));
        }
        let ends = format!("{} and {}", self.table_name(from), self.table_name(to));
        if routes.is_empty() {
            let error = Error::invalid(format!("no link connects {ends}"));
            let hint = "declare one under the dataset's `links`; `quern profile` proposes some";
            return Err(PlanError::Unlinked(error.with_hint(hint)));
        }
        let mut ways = routes.iter().map(|route| route.iter().map(|hop| self.link_name(hop.link)).join(", "));
        let error = Error::new(ErrorCode::AmbiguousName, format!("{ends} are linked in several ways"));
        Err(error.with_hint(format!("set `via` to one of: [{}]", ways.join("], ["))).into())
    }

    /// Of some tables, the one from which each other is one row away.
    pub fn grain(&self, tables: &[usize]) -> Option<usize> {
        let leads_to_one = |from: usize, to: usize| {
            let routes = self.routes(from, to, &Leaning::default());
            routes.first().is_some_and(|route| route.iter().all(|hop| hop.is_to_one(self)))
        };
        tables.iter().copied().find(|&from| tables.iter().all(|&to| leads_to_one(from, to)))
    }

    /// A link goes by its first referring column.
    pub fn link_name(&self, link: usize) -> String {
        let link = &self.links[link];
        let first = link.pairs.first().map_or(0, |(referring, _)| *referring);
        self.column_name(ColumnId { table: link.from, column: first })
    }

    pub fn links_from(&self, column: ColumnId) -> impl Iterator<Item = usize> {
        (0..self.links.len()).filter(move |&index| {
            let link = &self.links[index];
            link.from == column.table && link.pairs.iter().any(|(referring, _)| *referring == column.column)
        })
    }

    fn hops_from(&self, table: usize) -> impl Iterator<Item = Hop> {
        let hops =
            self.links.iter().enumerate().map(|(link, known)| Hop { link, from: known.from, to: known.to });
        hops.flat_map(|hop| [hop, hop.reversed()]).filter(move |hop| hop.from == table && hop.to != table)
    }

    /// Rows that merely share a parent are seldom what a question relates.
    pub fn is_sideways(&self, before: Hop, hop: Hop) -> bool {
        !before.reversed().is_to_one(self) && !hop.is_to_one(self)
    }

    fn hop_cost(&self, before: Option<Hop>, hop: Hop, leaning: &Leaning) -> u32 {
        if leaning.links.contains(&hop.link) {
            return 1;
        }
        let through = match before {
            Some(_) if leaning.tables.contains(&hop.from) => return 20,
            Some(before) if self.is_sideways(before, hop) => 150,
            _ => 0,
        };
        100 + through + u32::from(self.links[hop.link].is_discovered) * 10
    }
}
