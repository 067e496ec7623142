//! A table's values with the statement's filters set aside, read at the same snapshot.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use quern_core::{Result, TableRef};
use quern_sources::{Filter, Scan, Support};

use super::Loader;
use super::views::{all_name, stored_name};
use crate::bind::lineage::Origin;
use crate::split::Read;
use crate::workspace::Workspace;

const SAMPLE_ROWS: u64 = 10_000;
/// A table that is read in place costs this many times less to look through.
const IN_PLACE_ADVANTAGE: u64 = 40;

#[derive(Clone, PartialEq)]
pub(crate) struct Probe {
    pub(crate) scan: usize,
    pub(crate) fields: BTreeSet<usize>,
    pub(crate) extent: Extent,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Extent {
    Whole,
    /// A sample will do for a table of more rows than this.
    SampledOver(u64),
    /// At least the rows that pass these.
    Passing(Vec<Filter>),
}

/// A relation with the probed fields under their names.
pub(crate) struct Probed {
    pub(crate) relation: String,
    pub(crate) is_sample: bool,
    /// Rows with the same values may have been sent as one.
    pub(crate) hides_repeats: bool,
}

/// The probes so far, each with its view. Two references to one table share them.
pub(super) type Made = Vec<(Asked, Arc<OnceLock<Result<String>>>)>;

#[derive(PartialEq)]
pub(super) struct Asked {
    table: TableRef,
    is_joined: Option<usize>,
    fields: BTreeSet<usize>,
    filters: Vec<Filter>,
    is_sample: bool,
}

impl Loader<'_> {
    /// The view of a read that left no row out, if it has these fields.
    pub(crate) fn whole_read(&self, scan: usize, fields: &BTreeSet<usize>) -> Option<String> {
        let read = self.split.read_of(scan)?;
        let is_whole =
            self.loaded[scan].get() == Some(&Some(false)) && !read.is_narrowed() && !read.is_streamed;
        (is_whole && fields.is_subset(&read.fields)).then(|| all_name(scan))
    }

    pub(crate) fn probe(&self, probe: &Probe, workspace: &Workspace) -> Result<Probed> {
        let input = &self.facts.scans[probe.scan].input;
        let is_over = |rows: u64| matches!(probe.extent, Extent::SampledOver(most) if rows > most);
        let Some(source) = input.remote() else {
            let (all, rows) = (all_name(probe.scan), input.estimated_rows());
            let is_sample = is_over(rows / IN_PLACE_ADVANTAGE);
            let percent = (SAMPLE_ROWS * IN_PLACE_ADVANTAGE) as f64 * 100.0 / rows.max(1) as f64;
            let sample = format!("(FROM {all} USING SAMPLE {percent:.6} PERCENT (system, 1))");
            let relation = if is_sample { sample } else { all };
            return Ok(Probed { relation, is_sample, hides_repeats: false });
        };
        if let Some(relation) = self.whole_read(probe.scan, &probe.fields) {
            let hides_repeats = self.split.read_of(probe.scan).is_some_and(Read::is_grouped);
            return Ok(Probed { relation, is_sample: false, hides_repeats });
        }
        let mut native = input.scan_of(&probe.fields);
        let mut asked = Asked {
            table: input.table.name.clone(),
            is_joined: (!input.joins.is_empty()).then_some(probe.scan),
            fields: probe.fields.clone(),
            filters: Vec::new(),
            is_sample: false,
        };
        let (name, made) = {
            let mut made = self.probes.lock();
            if made.iter().all(|(known, _)| *known != asked) {
                asked.is_sample = is_over(input.estimated_rows());
                if let Extent::Passing(filters) = &probe.extent {
                    let is_exact =
                        |filter: &&Filter| source.filter_support(&native, filter) == Support::Exact;
                    asked.filters.extend(filters.iter().filter(is_exact).cloned());
                }
            }
            (native.sample, native.filters) = (asked.is_sample.then_some(SAMPLE_ROWS), asked.filters.clone());
            let at = made.iter().position(|(known, _)| *known == asked).unwrap_or_else(|| {
                made.push((asked, Arc::default()));
                made.len() - 1
            });
            (format!("probe_{at}"), made[at].1.clone())
        };
        let is_sample = native.sample.is_some();
        let distinct = Scan { aggregates: Some(Vec::new()), ..native.clone() };
        let is_unique = input.is_unique_on(&probe.fields) || self.is_referred_to(probe);
        let hides_repeats = !is_sample && !is_unique && source.shape_support(&distinct) == Support::Exact;
        if hides_repeats {
            native = distinct;
        }
        let relation = made.get_or_init(|| {
            let view = self.views.declaration(&name, probe.scan, &probe.fields, Some(&native), self.facts)?;
            workspace.execute(&view)?;
            workspace.append(&stored_name(&name), self.batches(native)?)?;
            Ok(format!("{name}_all"))
        });
        Ok(Probed { relation: relation.clone()?, is_sample, hides_repeats })
    }

    /// The keys that a link refers to seldom repeat, so having the store group them would be wasted.
    fn is_referred_to(&self, probe: &Probe) -> bool {
        let mut columns =
            probe.fields.iter().map(|field| self.facts.column(&Origin::new(probe.scan, *field)));
        columns.any(|column| self.keys.neighbours(&column).iter().any(|(_, _, refers)| !refers))
    }

    /// The conditions on a table that its store has not applied, as SQL over the view of everything.
    pub(crate) fn local_conditions(&self, scan: usize, workspace: &Workspace) -> Result<String> {
        let conditions = self.split.read_of(scan).map(|read| read.conditions.clone()).unwrap_or_default();
        workspace.render_expression(&crate::syntax::build::and(conditions))
    }
}
