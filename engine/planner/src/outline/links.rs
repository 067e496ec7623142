//! How one table stands to another.

use std::rc::Rc;

use itertools::Itertools;
use quern_plan::{Hop, Leaning, Route};

use super::Outline;
use crate::ranker::{Feature, Features};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Relation {
    Same,
    Parent,
    Ancestor,
    Child,
    Descendant,
    /// Many to many, through a table that refers to both.
    Bridged,
    /// The rows only share a parent.
    Sideways,
    /// The same, to a table with no key, such as a sheet that adds a few columns to that parent.
    Beside,
    Unlinked,
}

impl Relation {
    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    /// Whether each row leads to at most one.
    pub(crate) fn is_to_one(self) -> bool {
        matches!(self, Self::Same | Self::Parent | Self::Ancestor)
    }

    pub(crate) fn features(self, group: &'static str) -> Features {
        let cost = match self {
            Self::Same => None,
            Self::Parent | Self::Child => Some(Feature::distance("over one link")),
            Self::Sideways => Some(Feature::unlikely("rows that only share a parent")),
            Self::Unlinked => Some(Feature::unlikely("tables with no link")),
            _ => Some(Feature::distance("over several links")),
        };
        cost.into_iter().chain([Feature(group, self.name())]).collect()
    }
}

impl Outline<'_> {
    /// The shortest.
    pub(crate) fn routes(&self, from: usize, to: usize) -> Rc<[Route]> {
        let find = || self.schema.routes(from, to, &Leaning::default()).into();
        self.routes.borrow_mut().entry((from, to)).or_insert_with(find).clone()
    }

    pub(crate) fn relation(&self, from: usize, to: usize) -> Relation {
        if from == to {
            return Relation::Same;
        }
        self.routes(from, to).first().map_or(Relation::Unlinked, |route| self.relation_along(route))
    }

    pub(crate) fn relation_along(&self, route: &[Hop]) -> Relation {
        let schema = self.schema;
        let to_one = route.iter().filter(|hop| hop.is_to_one(schema)).count();
        match (route.len(), to_one) {
            (0, _) => Relation::Same,
            (1, 1) => Relation::Parent,
            (1, _) => Relation::Child,
            (length, _) if length == to_one => Relation::Ancestor,
            _ if route.iter().tuple_windows().any(|(one, next)| schema.is_sideways(*one, *next)) => {
                if route.len() == 2 && schema.tables[route[1].to].key.is_empty() {
                    Relation::Beside
                } else {
                    Relation::Sideways
                }
            }
            (_, 0) => Relation::Descendant,
            _ => Relation::Bridged,
        }
    }

    pub(crate) fn refers(&self, from: usize, to: usize) -> bool {
        self.schema.links.iter().any(|link| (link.from, link.to) == (from, to))
    }
}
