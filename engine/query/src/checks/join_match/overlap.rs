//! Counts the keys that two columns share, reading no more of a large table than it has to.

use itertools::Itertools;
use quern_core::{DataType, Result};
use quern_sources::Filter;

use crate::bind::facts::{KeyMatch, KeySide};
use crate::checks::case::Subject;
use crate::checks::gauge::Gauge;
use crate::functions::keys::compared;
use crate::read::{Extent, Probe};
use crate::syntax::{build, comma_list};
use crate::workspace::is_own_fault;

/// Where a filter kept the statement from reading a larger table, its keys are sampled or looked up.
const LARGEST_LISTED: u64 = 100_000;
const MOST_LOOKED_UP: usize = 20_000;

/// The columns on the referring side of a join, and those on the referred.
#[derive(Clone)]
pub(super) struct Pairing<'a> {
    pub(super) subject: Subject<'a>,
    pub(super) pair: &'a KeyMatch,
    pub(super) from: Vec<&'a KeySide>,
    pub(super) to: Vec<&'a KeySide>,
}

#[derive(Default)]
pub(super) struct Overlap {
    /// Distinct referring keys, and how many have a partner.
    pub(super) keys: u64,
    pub(super) matched: u64,
    pub(super) unmatched: Vec<String>,
    pub(super) is_sample: bool,
    pub(super) referred_keys: u64,
    pub(super) is_referred_unique: bool,
    /// Normalised keys that stand for more than one stored key of the referred side.
    pub(super) collisions: u64,
    pub(super) colliding: Vec<String>,
}

impl Overlap {
    pub(super) fn share(&self) -> f64 {
        if self.keys == 0 { 1.0 } else { self.matched as f64 / self.keys as f64 }
    }
}

impl Pairing<'_> {
    pub(super) fn reversed(&self) -> Self {
        Self { from: self.to.clone(), to: self.from.clone(), ..*self }
    }

    fn sides(&self) -> impl Iterator<Item = &KeySide> {
        self.from.iter().chain(&self.to).copied()
    }

    pub(super) fn titles(&self) -> [String; 2] {
        [&self.from, &self.to]
            .map(|sides| sides.iter().map(|side| self.subject.facts.column(&side.origin)).join(", "))
    }

    /// Equal for two joins that would measure the same.
    pub(super) fn identity(&self) -> impl std::hash::Hash + Eq + use<> {
        let sides = self.sides().map(|side| (side.formula.node.clone(), side.call.is_some()));
        (self.titles(), sides.collect_vec(), self.pair.joins)
    }

    pub(super) fn is_of_stored_columns(&self) -> bool {
        self.sides().all(|side| side.formula.node.column().is_some() && side.call.is_none())
    }

    fn probe(&self, sides: &[&KeySide], extent: Extent) -> Probe {
        let (facts, scan) = (self.subject.facts, scan_of(sides[0]));
        let fields =
            sides.iter().flat_map(|side| facts.scans[scan].input.fields_in(&side.formula.node)).collect();
        Probe { scan, fields, extent }
    }

    /// Those that do not depend on what is read.
    pub(super) fn certain_probes(&self) -> Vec<Probe> {
        let referred = (!self.can_look_up()).then(|| self.probe(&self.to, Extent::Whole));
        std::iter::once(self.probe(&self.from, Extent::SampledOver(LARGEST_LISTED))).chain(referred).collect()
    }

    /// A normalised key cannot be looked up, as only the store's whole column shows how it is spelt.
    fn can_look_up(&self) -> bool {
        let facts = self.subject.facts;
        let (from, to) = (&facts.field(&self.from[0].origin).column, &facts.field(&self.to[0].origin).column);
        self.is_of_stored_columns()
            && to.is_plain()
            && from.data_type == to.data_type
            && matches!(to.data_type, DataType::Integer | DataType::Text | DataType::Uuid)
            && facts.scans[self.to[0].origin.scan].input.estimated_rows() > LARGEST_LISTED
    }

    pub(super) fn overlap(&self, gauge: &dyn Gauge) -> Result<Overlap> {
        let (facts, local) = (self.subject.facts, gauge.local());
        let from = gauge.probe(&self.probe(&self.from, Extent::SampledOver(LARGEST_LISTED)))?;
        let (mut referring, mut is_sample) = (from.relation, from.is_sample);
        let mut referred = self.probe(&self.to, Extent::Whole);
        let is_at_hand = local.is_none_or(|local| local.has_read(&referred));
        if self.can_look_up() && !is_at_hand {
            let key = facts.field(&self.from[0].origin).sql();
            let some = format!(
                "SELECT DISTINCT {key} FROM {referring} WHERE {key} IS NOT NULL ORDER BY hash({key}), {key} LIMIT {MOST_LOOKED_UP}"
            );
            let values = gauge.rows(&some)?.into_iter().flatten().collect_vec();
            is_sample |= values.len() == MOST_LOOKED_UP;
            referring = format!("(FROM {referring} WHERE {key} IN ({some}))");
            let column = facts.field(&self.to[0].origin).column.name.clone();
            referred.extent = Extent::Passing(vec![Filter::In { column, values }]);
        }
        let referred = gauge.probe(&referred)?;
        let measure = |as_text| {
            let [clean, full] = self.statements(&referring, &referred.relation, as_text, gauge)?;
            let counts = local.map(|local| local.row(&clean)).transpose()?;
            if let Some(counts) = counts.filter(|counts| counts.count(2) == 0) {
                let (keys, referred_keys) = (counts.count(0), counts.count(1));
                return Ok((Overlap { keys, matched: keys, referred_keys, ..Overlap::default() }, false));
            }
            let row = gauge.row(&full)?;
            let overlap = Overlap {
                keys: row.count(0),
                matched: row.count(1),
                unmatched: row.texts(2),
                referred_keys: row.count(3),
                collisions: row.count(5),
                colliding: row.texts(6),
                ..Overlap::default()
            };
            Ok((overlap, row.count(4) > 0))
        };
        // Keys of two types that DuckDB will not compare can still be compared as text.
        let (overlap, repeats) =
            measure(false).or_else(|error| if is_own_fault(&error) { measure(true) } else { Err(error) })?;

        let to = self.to[0];
        let is_one_column = self.to.len() == 1 && to.formula.node.column().is_some();
        if let Some(local) = local.filter(|_| !repeats && is_at_hand && is_one_column) {
            local.note_unique(to.origin.scan, to.origin.field, to.call.as_ref());
        }
        let is_declared_unique = is_one_column && facts.is_unique(&to.origin);
        let is_referred_unique = is_declared_unique || (!repeats && !referred.hides_repeats);
        Ok(Overlap { is_sample, is_referred_unique, ..overlap })
    }

    /// The quick statement, which only DuckDB can run, and the full one.
    fn statements(&self, from: &str, to: &str, as_text: bool, gauge: &dyn Gauge) -> Result<[String; 2]> {
        let render = |node| gauge.sql(None, &node);
        let parts = || 0..self.from.len();
        let values = |sides: &[&KeySide]| -> Result<String> {
            let value = |at: usize| {
                let mut value = (*sides[at].formula.node).clone();
                // Another dialect can make the text for a normaliser only where it knows the value's type.
                if sides[at].call.is_some() && gauge.local().is_none() {
                    value = build::cast(value, "VARCHAR");
                }
                Ok(format!("{} AS v{at}", gauge.sql(Some(scan_of(sides[at])), &value)?))
            };
            comma_list(parts().map(value))
        };
        let keys = |sides: &[&KeySide]| -> Result<String> {
            let key = |at: usize| {
                let key = compared(sides[at].call.as_ref(), build::column(&[format!("v{at}")]));
                let key = if sides[at].is_read_as_integer { build::lenient_integer(key) } else { key };
                Ok(format!("{} AS k{at}", render(if as_text { build::cast(key, "VARCHAR") } else { key })?))
            };
            let stored = parts().map(|at| format!("CAST(v{at} AS VARCHAR)")).join(" || ', ' || ");
            Ok(format!("{}, {stored} AS stored", comma_list(parts().map(key))?))
        };
        let (from_values, to_values) = (values(&self.from)?, values(&self.to)?);
        let (from_keys, to_keys) = (keys(&self.from)?, keys(&self.to)?);
        let is_key = parts().map(|at| format!("v{at} IS NOT NULL")).join(" AND ");
        let has_key = parts().map(|at| format!("k{at} IS NOT NULL")).join(" AND ");
        let keys = parts().map(|at| format!("k{at}")).join(", ");
        // A template from a file cannot capture variables.
        macro_rules! filled {
            ($file:literal) => {
                format!(
                    include_str!($file),
                    from = from,
                    to = to,
                    from_values = from_values,
                    to_values = to_values,
                    from_keys = from_keys,
                    to_keys = to_keys,
                    is_key = is_key,
                    has_key = has_key,
                    keys = keys,
                )
            };
        }
        Ok([filled!("clean_overlap.sql"), filled!("overlap.sql")])
    }
}

fn scan_of(side: &KeySide) -> usize {
    side.formula.scan.unwrap_or(side.origin.scan)
}
