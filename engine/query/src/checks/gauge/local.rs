//! Measures in the workspace, over what was read from the stores.

use std::cell::RefCell;
use std::collections::HashMap;

use itertools::Itertools;
use quern_core::{Result, Value};

use super::Gauge;
use super::rerun::Rerun;
use crate::bind::BoundSql;
use crate::bind::facts::Equality;
use crate::functions::keys::KeyCall;
use crate::read::views::all_name;
use crate::read::{Loader, Probe, Probed};
use crate::split::Split;
use crate::syntax::{Expr, build};
use crate::workspace::is_own_fault;

/// A field, and the function that normalises it.
type KeyPart = (usize, Option<String>);

fn key_part(field: usize, call: Option<&KeyCall>) -> KeyPart {
    (field, call.map(|call| call.chain.function.clone()))
}

pub(crate) struct LocalGauge<'a> {
    bound: &'a BoundSql,
    split: &'a Split,
    loader: Loader<'a>,
    /// For a scan and a key, whether no two rows share it.
    uniqueness: RefCell<HashMap<(usize, Vec<KeyPart>), bool>>,
}

impl<'a> LocalGauge<'a> {
    pub(crate) fn new(bound: &'a BoundSql, split: &'a Split, loader: Loader<'a>) -> Self {
        Self { bound, split, loader, uniqueness: RefCell::default() }
    }

    pub(crate) fn release_stores(&self) {
        self.loader.release();
    }

    /// Whether the statement's own read has these fields, and left no row out.
    pub(crate) fn has_read(&self, probe: &Probe) -> bool {
        self.loader.whole_read(probe.scan, &probe.fields).is_some()
    }

    /// Records that no two rows of a scan share this key, so that no other check need count again.
    pub(crate) fn note_unique(&self, scan: usize, field: usize, call: Option<&KeyCall>) {
        self.uniqueness.borrow_mut().insert((scan, vec![key_part(field, call)]), true);
    }

    pub(crate) fn rerun(&self) -> Rerun<'_> {
        Rerun { bound: self.bound, tree: self.bound.tree.clone() }
    }
}

impl Gauge for LocalGauge<'_> {
    fn probe(&self, probe: &Probe) -> Result<Probed> {
        self.loader.probe(probe, &self.bound.workspace)
    }

    fn sql(&self, _: Option<usize>, expression: &Expr) -> Result<String> {
        self.bound.workspace.render_expression(expression)
    }

    fn rows(&self, sql: &str) -> Result<Vec<Vec<Value>>> {
        self.bound.workspace.rows(sql)
    }

    fn is_unique(&self, scan: usize, keys: &[&Equality]) -> Result<bool> {
        let Some(read) = self.split.read_of(scan) else { return Ok(false) };
        // A key that is not read any more was fixed by a filter that the store applied.
        let keys = keys.iter().filter(|key| read.fields.contains(&key.column)).collect_vec();
        let asked = (scan, keys.iter().map(|key| key_part(key.column, key.call.as_ref())).collect());
        if let Some(known) = self.uniqueness.borrow().get(&asked) {
            return Ok(*known);
        }
        let values = keys.iter().map(|key| key.value_in(&self.bound.facts.scans[scan].input));
        let key = self.sql(Some(scan), &build::call("hash", values.chain([build::integer(0)]).collect()))?;
        let conditions = self.loader.local_conditions(scan, &self.bound.workspace)?;
        let sql =
            format!("SELECT count(*), count(DISTINCT {key}) FROM {} WHERE {conditions}", all_name(scan));
        let is_unique = match self.row(&sql) {
            Ok(row) => row.count(0) == row.count(1),
            Err(error) if is_own_fault(&error) => false,
            Err(error) => return Err(error),
        };
        self.uniqueness.borrow_mut().insert(asked, is_unique);
        Ok(is_unique)
    }

    fn local(&self) -> Option<&LocalGauge<'_>> {
        Some(self)
    }
}
