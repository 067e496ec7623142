//! Decides what a link asks of two values that are compared, and records their match for the checks.

use itertools::Itertools;
use quern_config::PluginUse;
use quern_core::{Check, DataType, Outcome, Result};
use quern_dataset::LinkOrigin;
use quern_host::Kind;

use super::Binder;
use super::facts::{KeyMatch, KeySide};
use super::findings::JOIN_MATCH;
use super::key_graph::Route;
use super::lineage::{Formula, Lineage, Origin, Sides};
use crate::functions::keys::{KeyCall, KeyCalls, MARKS};
use crate::syntax::build;

/// Why two values are compared, which decides whether their match is worth measuring.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Join,
    Membership,
    /// An equality that selects no rows.
    Test,
    Order,
}

/// For each side, its [`KeyCall::mark`].
type Marks = [Option<&'static str>; 2];

impl Binder<'_> {
    /// DuckDB would stop at the first text that is no number. Reading on lets the checks say how many
    /// there are, and whether the columns belong together at all. Gives the side that is text.
    pub(super) fn read_as_integer(&mut self, sides: Sides, purpose: Purpose) -> Result<Option<usize>> {
        let Some(side) = text_among_integers(sides, purpose) else { return Ok(None) };
        let read = |text: &Formula| Formula::new(text.scan, build::lenient_integer((*text.node).clone()));
        let number = Lineage { formula: sides[side].formula.as_ref().map(read), ..Lineage::default() };
        self.note_cast(Some(sides[side]), &number)?;
        Ok(Some(side))
    }

    /// The normaliser calls to put around two values that are compared, if a link asks for them.
    pub(super) fn relate(&mut self, sides: Sides, purpose: Purpose) -> Result<Option<KeyCalls>> {
        self.combine_units(&sides, "compared");
        let mut routes = self.routes(sides[0].origins.iter(), &sides[1].origins.iter().collect_vec());
        let mut marks = MARKS.map(|mark| (purpose != Purpose::Order).then_some(mark));
        if routes.is_empty() {
            (routes, marks) = (self.routes_within_sides(sides, purpose), [Some(MARKS[0]); 2]);
        }
        let chains = routes.iter().flat_map(Route::chains).unique().cloned().collect_vec();
        let is_raw = sides.iter().any(|side| side.is_raw);
        let mut calls = None;
        match chains.as_slice() {
            [chain] if !is_raw => {
                let is_double = sides.map(|side| side.data_type == Some(DataType::Double));
                calls = Some(self.key_calls(chain, is_double, marks)?);
            }
            [_, _, ..] if !is_raw => {
                self.cannot_apply(&routes, "they are linked through different normalisers")
            }
            _ => self.compare_as_written(sides, purpose),
        }
        self.assume_links(routes.iter().filter(|route| calls.is_some() || !route.normalizes()));
        if purpose != Purpose::Order {
            self.note_match(sides, calls.as_ref(), purpose);
        }
        Ok(calls)
    }

    /// The normaliser under which the values of one column, or of one `UNION`, are the same key.
    pub(super) fn relate_within(&mut self, keys: &[&Lineage]) -> Result<Option<KeyCalls>> {
        let is_text = |key: &&Lineage| key.data_type.as_ref().is_none_or(|held| *held == DataType::Text);
        if keys.iter().any(|key| key.is_raw || !key.roots.is_empty()) || !keys.iter().all(is_text) {
            return Ok(None);
        }
        let origins = keys.iter().flat_map(|key| &key.origins).collect_vec();
        let mut routes = self.routes(origins.iter().copied(), &origins);
        routes.retain(Route::normalizes);
        if routes.is_empty() {
            routes = self.routes_within(origins.into_iter());
        }
        match routes.iter().flat_map(Route::chains).unique().collect_vec()[..] {
            [] => Ok(None),
            [chain] => {
                self.assume_links(routes.iter());
                self.key_calls(chain, [false; 2], [Some(MARKS[0]); 2]).map(Some)
            }
            _ => {
                let why = "its keys are grouped, and are linked through different normalisers";
                self.cannot_apply(&routes, why);
                Ok(None)
            }
        }
    }

    fn key_calls(&mut self, uses: &[PluginUse], is_double: [bool; 2], marks: Marks) -> Result<KeyCalls> {
        let chain = self.functions.chain(uses, Kind::Normalizer, self.workspace)?;
        Ok([0, 1].map(|at| KeyCall { chain: chain.clone(), is_double: is_double[at], mark: marks[at] }))
    }

    pub(super) fn routes_within<'o>(&self, origins: impl Iterator<Item = &'o Origin>) -> Vec<Route> {
        origins.filter_map(|origin| self.keys.route_within(&self.facts.key_origin(origin).column)).collect()
    }

    /// A referring column meets its own keys, or a group's key meets whatever names the group.
    fn routes_within_sides(&self, sides: Sides, purpose: Purpose) -> Vec<Route> {
        let column = |origin: &Origin| self.facts.key_origin(origin).column;
        let is_shared =
            |origin: &&Origin| sides[1].origins.iter().any(|other| column(other) == column(origin));
        let respelt = sides.iter().filter(|side| side.is_respelt && purpose != Purpose::Order);
        let is_text = sides.iter().filter_map(|side| side.data_type.as_ref()).all(|it| *it == DataType::Text);
        let origins = sides[0].origins.iter().filter(is_shared).chain(respelt.flat_map(|side| &side.origins));
        self.routes_within(origins.filter(|_| is_text))
    }

    fn assume_links<'r>(&mut self, routes: impl Iterator<Item = &'r Route>) {
        for link in routes.flat_map(|route| &route.links).filter(|link| link.origin != LinkOrigin::ForeignKey)
        {
            self.facts.assume(link.assumption());
        }
    }

    fn route(&self, first: &Origin, second: &Origin) -> Option<Route> {
        self.keys.route(&self.facts.key_origin(first).column, &self.facts.key_origin(second).column)
    }

    fn routes<'o>(&self, left: impl Iterator<Item = &'o Origin>, right: &[&Origin]) -> Vec<Route> {
        let pairs = left.cartesian_product(right);
        pairs.filter_map(|(a, b)| self.route(a, b)).collect()
    }

    /// The links with a normaliser between any columns that the two values come from.
    pub(super) fn normalizing_routes(&self, left: &Lineage, right: &Lineage) -> Vec<Route> {
        let mut routes = self.routes(left.sources(), &right.sources().collect_vec());
        routes.retain(Route::normalizes);
        routes
    }

    /// Keys that the author has already reshaped are left alone, so long as their match can be measured.
    fn compare_as_written(&mut self, sides: Sides, purpose: Purpose) {
        let routes = self.normalizing_routes(sides[0], sides[1]);
        let is_raw = sides.iter().any(|side| side.is_raw);
        let is_measured =
            purpose != Purpose::Order && sides.iter().all(|side| !self.key_sides(side).is_empty());
        if !is_raw && !is_measured {
            return self.cannot_apply(&routes, "its keys are compared inside a larger expression");
        }
        let why = if is_raw { "raw() asks for that" } else { "the query reshapes them itself" };
        for link in routes.iter().flat_map(|route| &route.links).filter(|link| !link.normalize.is_empty()) {
            let normalizers = link.normalizer_names().join(", ");
            self.facts
                .assume(format!("{} and {} were compared without {normalizers}: {why}", link.from, link.to));
        }
    }

    /// For a comparison that no normaliser can be put into.
    pub(super) fn compare_unlinked(&mut self, left: &Lineage, right: &Lineage, operation: &str) {
        self.combine_units(&[left, right], "compared");
        if !left.is_raw && !right.is_raw {
            let operation = if operation.contains("~~") { "LIKE" } else { operation };
            let routes = self.normalizing_routes(left, right);
            self.cannot_apply(&routes, &format!("its keys are compared with {operation}"));
        }
    }

    pub(super) fn cannot_apply(&mut self, routes: &[Route], why: &str) {
        let Some(link) = routes.iter().flat_map(|route| &route.links).find(|link| !link.normalize.is_empty())
        else {
            return;
        };
        let normalizer = link.normalizer_names()[0];
        let finding = Check::new(JOIN_MATCH, Outcome::Fail, format!("the link {link} could not be applied: {why}"))
            .with_hint(format!(
                "compare the two columns directly, use normalize_key(column, '{normalizer}') on each, or write raw(column) to compare stored keys"
            ))
            .with_fact("from", link.from.to_string())
            .with_fact("to", link.to.to_string())
            .with_fact("normalizer", normalizer);
        self.facts.find(finding);
    }

    /// The ways to list the values that one side of a comparison can take.
    fn key_sides(&self, value: &Lineage) -> Vec<(Formula, Origin)> {
        match (&value.formula, value.sources().next()) {
            (Some(formula), Some(origin)) => vec![(formula.clone(), origin.clone())],
            _ if !value.roots.is_empty() => Vec::new(),
            _ => value.origins.iter().map(|origin| (self.facts.formula_of(origin), origin.clone())).collect(),
        }
    }

    fn note_match(&mut self, sides: Sides, calls: Option<&KeyCalls>, purpose: Purpose) {
        if sides[0].rows == sides[1].rows && !sides[0].rows.is_empty() {
            return;
        }
        let text_side = text_among_integers(sides, purpose).filter(|_| calls.is_none());
        for (left, right) in self.key_sides(sides[0]).into_iter().cartesian_product(self.key_sides(sides[1]))
        {
            let (first, second) = (self.facts.column(&left.1), self.facts.column(&right.1));
            let route = self.route(&left.1, &right.1);
            // A kept result is some of a table's rows, so no key need have a partner in it.
            let first_refers = route.as_ref().and_then(|route| route.first_refers);
            let referred = first_refers.map(|first| if first { &right.1 } else { &left.1 });
            if referred.is_some_and(|referred| self.facts.field(referred).kept_from.is_some()) {
                continue;
            }
            // A value such as a maximum says little of how well two whole columns match.
            let is_incidental =
                purpose == Purpose::Test || sides.iter().any(|side| side.formula.is_none() && side.is_mixed);
            if first == second || (route.is_none() && is_incidental) {
                continue;
            }
            let side = |at: usize, (formula, origin): (Formula, Origin)| KeySide {
                call: calls.map(|calls| calls[at].clone()),
                formula,
                origin,
                is_read_as_integer: text_side == Some(at),
            };
            let joins = purpose == Purpose::Join;
            let sides = [side(0, left), side(1, right)];
            self.facts.matches.push(KeyMatch { sides, route, joins });
        }
    }
}

/// The side that is text, where keys stored as text are matched with keys stored as integers.
fn text_among_integers(sides: Sides, purpose: Purpose) -> Option<usize> {
    let are_keys = matches!(purpose, Purpose::Join | Purpose::Membership) && sides[0].rows != sides[1].rows;
    let is_column_of =
        |side: &Lineage, data_type| side.formula.is_some() && side.data_type == Some(data_type);
    (0..2).find(|text| {
        are_keys
            && is_column_of(sides[*text], DataType::Text)
            && is_column_of(sides[1 - text], DataType::Integer)
    })
}
