//! Ways from one table to another along links.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;
use quern_core::{Error, ErrorCode};

use crate::error::{PlanError, Result, invalid};
use crate::schema::{ColumnId, Schema};

const LONGEST_ROUTE: usize = 6;
/// Bounds the search in a densely linked schema.
const MOST_STEPS_TRIED: usize = 20_000;
const UNREACHED: u32 = u32::MAX;

/// One link, walked in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

impl Leaning {
    /// What a hop costs at the least, wherever in a route it is.
    fn least_cost(&self, hop: Hop) -> u32 {
        match hop {
            _ if self.links.contains(&hop.link) => 1,
            _ if self.tables.contains(&hop.from) => 20,
            _ => 100,
        }
    }
}

/// The last hop of a route that is being tried.
#[derive(Clone, Copy)]
struct Step {
    hop: Hop,
    /// The place of the step before it.
    before: Option<usize>,
    cost: u32,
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
        let link = &schema.links[self.link];
        if schema.is_of_lists(link) {
            return false;
        }
        let reached =
            link.pairs.iter().map(|(referring, _)| ColumnId { table: link.from, column: *referring });
        if link.from == self.from || reached.clone().any(|column| schema.column(column).is_unique) {
            return true;
        }
        let key = schema.key(self.to);
        !key.is_empty() && key.iter().all(|part| reached.clone().contains(part))
    }
}

impl Schema {
    /// All the routes that are equally likely and that no other beats.
    pub fn routes(&self, from: usize, to: usize, leaning: &Leaning) -> Vec<Route> {
        if from == to {
            return vec![Route::new()];
        }
        if leaning.links.is_empty() && leaning.tables.is_empty() {
            let direct = self.hops_from(from).filter(|hop| hop.to == to).map(|hop| vec![hop]);
            let direct = direct.min_set_by_key(|route| self.hop_cost(None, route[0], leaning));
            if !direct.is_empty() {
                return direct;
            }
        }
        let mut best = self.search(from, to, leaning);
        best.sort_by_cached_key(|route| (route.len(), route.iter().map(|hop| hop.link).collect_vec()));
        best
    }

    /// A*, which goes on until no route can tie with the best.
    fn search(&self, from: usize, to: usize, leaning: &Leaning) -> Vec<Route> {
        let left = self.least_costs_to(to, leaning);
        let (mut best, mut least) = (Vec::new(), UNREACHED);
        let mut steps: Vec<Step> = Vec::new();
        let mut waiting = BinaryHeap::from([Reverse((left[from], None))]);
        let mut route = Route::new();
        for _ in 0..MOST_STEPS_TRIED {
            let Some(Reverse((bound, last))) = waiting.pop().filter(|next| next.0.0 <= least) else { break };
            route.clear();
            route.extend(std::iter::successors(last, |at: &usize| steps[*at].before).map(|at| steps[at].hop));
            route.reverse();
            let (here, cost) = last.map_or((from, 0), |at| (steps[at].hop.to, steps[at].cost));
            if here == to {
                least = bound;
                best.push(route.clone());
            } else if route.len() < LONGEST_ROUTE {
                let is_new = |table| table != from && route.iter().all(|earlier| earlier.to != table);
                for hop in self.hops_from(here).filter(|hop| left[hop.to] != UNREACHED && is_new(hop.to)) {
                    let cost = cost + self.hop_cost(route.last().copied(), hop, leaning);
                    waiting.push(Reverse((cost + left[hop.to], Some(steps.len()))));
                    steps.push(Step { hop, before: last, cost });
                }
            }
        }
        best
    }

    /// For each table, a cost that no route from it can be below.
    fn least_costs_to(&self, to: usize, leaning: &Leaning) -> Vec<u32> {
        let mut costs = vec![UNREACHED; self.tables.len()];
        costs[to] = 0;
        for _ in 0..LONGEST_ROUTE {
            let mut is_settled = true;
            for hop in self.hops() {
                let cost = costs[hop.to].saturating_add(leaning.least_cost(hop));
                if cost < costs[hop.from] {
                    (costs[hop.from], is_settled) = (cost, false);
                }
            }
            if is_settled {
                break;
            }
        }
        costs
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

    /// Whether a row of one table has at most one of each of some others.
    pub(crate) fn fixes(&self, from: usize, tables: &[usize], leaning: &Leaning) -> bool {
        let is_fixed = |to: &usize| match &self.routes(from, *to, leaning)[..] {
            [route] => route.iter().all(|hop| hop.is_to_one(self)),
            _ => false,
        };
        tables.iter().all(is_fixed)
    }

    /// Of some tables, the one from which each other is one row away.
    pub fn grain(&self, tables: &[usize]) -> Option<usize> {
        let leads_to_one = |from: usize, to: usize| {
            if from == to {
                return true;
            }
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

    /// The links that a plan's `via` names.
    pub(crate) fn links_via(&self, via: &[String], anchor: usize) -> Result<Vec<usize>> {
        let mut links = Vec::new();
        for referring in via {
            let known = links.len();
            links.extend(self.links_from(self.find_column(referring, Some(anchor))?));
            if links.len() == known {
                return Err(invalid(
                    format!("no link starts at `{referring}`"),
                    "`via` takes referring columns",
                ));
            }
        }
        Ok(links)
    }

    fn hops(&self) -> impl Iterator<Item = Hop> {
        let hops =
            self.links.iter().enumerate().map(|(link, known)| Hop { link, from: known.from, to: known.to });
        hops.filter(|hop| hop.from != hop.to).flat_map(|hop| [hop, hop.reversed()])
    }

    fn hops_from(&self, table: usize) -> impl Iterator<Item = Hop> {
        let own = self.links.iter().enumerate().filter(move |(_, it)| (it.from == table) != (it.to == table));
        own.map(move |(link, it)| Hop {
            link,
            from: table,
            to: if it.from == table { it.to } else { it.from },
        })
    }

    /// From sellers through their deals to people, the way is back to the sellers and not on to the buyers.
    fn changes_role(&self, before: Hop, hop: Hop) -> bool {
        self.tables[before.from].role.is_some_and(|role| role.of == hop.to)
            && self.base_link(before.link) != hop.link
    }

    /// Rows that merely share a parent are seldom what a question relates.
    pub fn is_sideways(&self, before: Hop, hop: Hop) -> bool {
        !before.reversed().is_to_one(self) && !hop.is_to_one(self)
    }

    /// Whether the rows of two tables have no more in common than a parent.
    pub(crate) fn are_sideways(&self, from: usize, to: usize) -> bool {
        let is_sideways =
            |route: &Route| route.iter().tuple_windows().any(|(one, next)| self.is_sideways(*one, *next));
        self.routes(from, to, &Leaning::default()).iter().any(is_sideways)
    }

    fn hop_cost(&self, before: Option<Hop>, hop: Hop, leaning: &Leaning) -> u32 {
        if leaning.links.contains(&hop.link) {
            return 1;
        }
        let through = match before {
            Some(_) if leaning.tables.contains(&hop.from) => return 20,
            Some(before) if self.is_sideways(before, hop) => 150,
            Some(before) if self.changes_role(before, hop) => 15,
            _ => 0,
        };
        100 + through + u32::from(self.links[hop.link].is_discovered) * 10
    }
}
