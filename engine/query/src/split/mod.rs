//! Decides what each store is asked for, and takes that work out of the tree.
//!
//! Every pass leaves the result as it was. One that is unsure does nothing, and says why for `--explain`.

mod aggregates;
mod filters;
mod joins;
mod limits;
mod semi_joins;

use std::collections::BTreeSet;

use itertools::Itertools;
use quern_core::{DataType, Result};
use quern_dataset::Column;
use quern_sources::{Scan, stores_that_join};

pub(crate) use self::aggregates::partial_name;
use crate::ExplainedRead;
use crate::bind::facts::{Facts, SemiJoin};
use crate::bind::{BoundSql, view_name};
use crate::job::Goal;
use crate::syntax::functions::is_grouped;
use crate::syntax::{Expr, QueryNode, StoredField, Tree};

/// What is asked of the stores.
pub(crate) struct Split {
    pub(crate) reads: Vec<Read>,
    pub(crate) changes_tree: bool,
}

/// How the rows of one table reference reach the workspace.
pub(crate) struct Read {
    pub(crate) scan: usize,
    /// The fields that the statement sees.
    pub(crate) fields: BTreeSet<usize>,
    /// `None` for a table that is read in place.
    pub(crate) native: Option<Scan>,
    /// The table's conditions that the store does not apply exactly.
    pub(crate) conditions: Vec<Expr>,
    /// The read waits for the keys of this semi-join's other side, and asks only for the rows that have one.
    pub(crate) keys_from: Option<SemiJoin>,
    /// The rows flow through the statement once and are not stored.
    pub(crate) is_streamed: bool,
    pub(crate) pushed: Vec<String>,
    pub(crate) local: Vec<String>,
}

pub(crate) fn split(bound: &mut BoundSql, pushdown: bool, goal: &Goal) -> Result<Split> {
    let BoundSql { workspace, tree, facts, .. } = bound;
    if !pushdown {
        return Ok(Split { reads: whole_reads(facts), changes_tree: false });
    }
    joins::push(tree, facts);
    let mut reads = whole_reads(facts);
    for read in &mut reads {
        filters::push(read, tree, facts, workspace)?;
        read.drop_unused_fields(tree, facts);
        read.say_why_a_join_stays(facts);
    }
    for read in &mut reads {
        aggregates::push(read, tree, facts);
        limits::push(read, tree, facts);
    }
    semi_joins::choose(&mut reads, facts);
    if let [only] = reads.as_mut_slice() {
        only.is_streamed = may_stream(only, tree, facts, goal);
    }
    Ok(Split { changes_tree: reads.iter().any(|read| !read.pushed.is_empty()), reads })
}

fn whole_reads(facts: &Facts) -> Vec<Read> {
    let read = |(at, scan): (usize, &crate::bind::facts::TableUse)| {
        let mut read = Read {
            scan: at,
            fields: scan.fields.clone(),
            native: None,
            conditions: scan.conditions.iter().map(|condition| condition.node.clone()).collect(),
            keys_from: None,
            is_streamed: false,
            pushed: Vec::from_iter((!scan.input.joins.is_empty()).then(|| "the joins".to_owned())),
            local: Vec::from_iter(scan.needs_all_rows.map(|why| format!("every filter: {why}"))),
        };
        let native = scan.input.remote().map(|_| scan.input.scan_of(&read.loaded_fields(facts)));
        read.native = native.map(|native| Scan { limit: scan.needs_no_rows.then_some(0), ..native });
        read
    };
    facts.scans.iter().enumerate().filter(|(_, scan)| !scan.is_joined_by_store).map(read).collect()
}

impl Split {
    pub(crate) fn read_of(&self, scan: usize) -> Option<&Read> {
        self.reads.iter().find(|read| read.scan == scan)
    }
}

impl Read {
    /// Those that the statement sees, and those that lead from an answer to its cells.
    pub(crate) fn loaded_fields(&self, facts: &Facts) -> BTreeSet<usize> {
        self.fields.iter().copied().chain(facts.scans[self.scan].input.lineage_fields()).collect()
    }

    /// Whether the store leaves out rows, whatever keys it is sent.
    pub(crate) fn is_narrowed(&self) -> bool {
        self.native.as_ref().is_some_and(|scan| !scan.filters.is_empty() || scan.limit.is_some())
    }

    pub(crate) fn is_grouped(&self) -> bool {
        self.native.as_ref().is_some_and(|scan| scan.aggregates.is_some())
    }

    fn say_why_a_join_stays(&mut self, facts: &Facts) {
        let table = &facts.scans[self.scan];
        let relations = &facts.selects[table.select].relations;
        let source =
            |relation: &usize| Some(&facts.scans[facts.relations[*relation].scan?].input.table.name.source);
        if self.native.is_some() && relations.len() > 1 {
            self.local.push(match relations.iter().map(source).all_equal() {
                true => format!(
                    "the join: only plain joins on equal stored columns are sent, and only to {}",
                    stores_that_join()
                ),
                false => "the join: its other side is not a table of this store".to_owned(),
            });
        }
    }

    /// A column that only a pushed filter mentioned need not be sent.
    fn drop_unused_fields(&mut self, tree: &QueryNode, facts: &Facts) {
        let scan = &facts.scans[self.scan];
        if facts.selects[scan.select].is_opaque || self.native.is_none() {
            return;
        }
        self.fields = mentioned_fields(tree, self.scan, facts);
        let columns = scan.input.scan_of(&self.loaded_fields(facts)).columns;
        self.native.iter_mut().for_each(|native| native.columns.clone_from(&columns));
    }

    pub(crate) fn explained(&self, facts: &Facts) -> Result<ExplainedRead> {
        let input = &facts.scans[self.scan].input;
        let joined = input.joins.iter().map(|join| &join.table.name);
        let query = match (input.remote(), &self.native) {
            (Some(source), Some(native)) => source.explain(native)?,
            _ => "read in place by the local DuckDB, which applies its own filters".to_owned(),
        };
        Ok(ExplainedRead {
            name: view_name(self.scan),
            source: input.table.name.source.clone(),
            tables: std::iter::once(&input.table.name).chain(joined).map(ToString::to_string).collect_vec(),
            query,
            pushed: self.pushed.clone(),
            local: self.local.clone(),
        })
    }
}

/// The fields of a table that a tree still needs, where its `SELECT` is not opaque.
fn mentioned_fields(tree: &impl Tree, scan: usize, facts: &Facts) -> BTreeSet<usize> {
    let named = tree.nodes::<StoredField>().filter(|stored| stored.scan == scan).map(|stored| stored.field);
    named.chain(facts.scans[scan].implicit_fields.iter().copied()).collect()
}

/// The column that an expression is, whole and just as its store holds it.
fn plain_column<'a>(node: &Expr, scan: usize, facts: &'a Facts) -> Option<&'a Column> {
    let at = node.stored().filter(|stored| stored.scan == scan)?.field;
    let column = &facts.scans[scan].input.fields[at].column;
    let is_whole = !matches!(column.data_type, DataType::Struct(_) | DataType::Json);
    (column.is_plain() && is_whole).then_some(column)
}

/// Whether a check or the evidence will look at the table's rows one by one.
fn is_inspected(scan: usize, facts: &Facts) -> bool {
    let table = &facts.scans[scan];
    table.input.lineage_fields().next().is_some()
        || table.fields.iter().any(|at| table.input.fields[*at].column.derivation.is_some())
        || facts.casts.iter().any(|cast| cast.origin.scan == scan)
        || facts.unit_mixes.iter().any(|mix| mix.measure.scan == scan)
}

/// An export streams a table that it passes through once, if nothing else will want the rows.
fn may_stream(read: &Read, tree: &QueryNode, facts: &Facts, goal: &Goal) -> bool {
    let (Some(source), Some(select)) = (facts.scans[read.scan].input.remote(), tree.select()) else {
        return false;
    };
    // Elsewhere a type may widen in mid-scan, and only a file can be started again.
    let can_finish =
        matches!(goal, Goal::Export(file) if file.is_some() || source.capabilities().enforces_types);
    let has_subquery = tree.nodes().any(Expr::is_subquery);
    can_finish
        && select.from_table.scan() == Some(read.scan)
        && !(has_subquery
            || is_grouped(select)
            || select.computes(&Expr::is_window)
            || is_inspected(read.scan, facts))
}
