//! The tables and views through which the workspace shows what was read.
//!
//! For a name `N`, `N_stored` holds the store's rows, `N_all` adds the declared columns, and `N` is
//! what the statement sees.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;
use quern_core::names::{quote_identifier, quote_text};
use quern_core::{Collation, DataType, Result};
use quern_host::Kind;
use quern_sources::{Aggregate, Scan};

use super::carrier::{carried_columns, carrier};
use crate::bind::facts::Facts;
use crate::bind::input::Field;
use crate::bind::{BoundSql, view_name};
use crate::split::{Read, partial_name};
use crate::workspace::Workspace;

/// Stands in where no column is read, as a view needs one.
const NO_COLUMN: &str = "NULL AS quern_no_column";

pub(crate) fn stored_name(name: &str) -> String {
    format!("{name}_stored")
}

/// Everything that was read for a table reference, including what the statement must not see.
pub(crate) fn all_name(scan: usize) -> String {
    format!("{}_all", view_name(scan))
}

/// In the view of everything, the text that a declared column was computed from.
pub(crate) fn input_name(field: usize) -> String {
    format!("quern_input_{field}")
}

pub(crate) struct Views {
    /// For a scan and a field, the function that runs its extractors.
    extractors: HashMap<(usize, usize), String>,
}

impl Views {
    /// With `settles`, what only a whole column can decide is decided now, which may read that column.
    pub(crate) fn new(bound: &mut BoundSql, settles: bool) -> Result<Self> {
        let BoundSql { job, workspace, facts, functions, .. } = bound;
        let (mut extractors, mut assumptions) = (HashMap::new(), Vec::new());
        for (at, scan) in facts.scans.iter().enumerate() {
            for field in scan.fields.iter().copied() {
                let column = &scan.input.fields[field].column;
                let Some(derivation) = column.derivation.as_ref().filter(|it| !it.extractors.is_empty())
                else {
                    continue;
                };
                let mut chain = derivation.extractors.clone();
                if settles && !scan.needs_no_rows {
                    let _awaiting = job.progress.awaiting(&scan.input.table.name.source);
                    let settled =
                        job.wait(job.dataset.extractors(&scan.input.table, column, &job.request))?;
                    assumptions.extend(settled.assumptions);
                    chain = settled.chain;
                }
                let extractor = functions.chain(&chain, Kind::Extractor, workspace)?;
                extractors.insert((at, field), extractor.function.clone());
            }
        }
        assumptions.into_iter().for_each(|assumption| facts.assume(assumption));
        Ok(Self { extractors })
    }

    pub(crate) fn declare_read(&self, read: &Read, bound: &BoundSql) -> Result<()> {
        let BoundSql { workspace, facts, .. } = bound;
        let (name, all) = (view_name(read.scan), all_name(read.scan));
        let fields = read.fields.iter().map(|at| facts.scans[read.scan].input.fields[*at].sql());
        let partials = read.native.iter().flat_map(|scan| scan.aggregates.iter().flatten()).enumerate();
        let shown = or_no_column(fields.chain(partials.map(|(at, _)| partial_name(at))).collect());
        let declared =
            self.declaration(&name, read.scan, &read.loaded_fields(facts), read.native.as_ref(), facts)?;
        workspace.execute(&format!("{declared}; CREATE VIEW {name} AS SELECT {shown} FROM {all}"))
    }

    /// Makes `{name}_all`, and for a native scan the empty table beneath it.
    pub(super) fn declaration(
        &self,
        name: &str,
        scan: usize,
        fields: &BTreeSet<usize>,
        native: Option<&Scan>,
        facts: &Facts,
    ) -> Result<String> {
        let input = &facts.scans[scan].input;
        let (mut table, mut condition, mut partials) = (String::new(), String::new(), Vec::new());
        let mut stored: HashMap<String, String> = HashMap::new();
        if let Some(native) = native {
            let output = native.output()?;
            let carriers =
                carried_columns(native)?.iter().map(|it| format!("{} {}", it.name, it.data_type)).join(", ");
            table = format!("CREATE TABLE {} ({carriers}); ", stored_name(name));
            let typed = |at: usize| match &output[at].data_type {
                wanted if *wanted == carrier(wanted) => format!("stored.c{at}"),
                wanted => format!("CAST(stored.c{at} AS {wanted})"),
            };
            stored.extend(native.columns.iter().enumerate().map(|(at, column)| (column.clone(), typed(at))));
            for (at, aggregate) in native.aggregates.iter().flatten().enumerate() {
                let mut value = typed(native.columns.len() + at);
                if *aggregate == Aggregate::CountRows {
                    condition = format!(" WHERE {value} > 0");
                } else if sums_integers(aggregate, native) {
                    value = format!("CAST({value} AS HUGEINT)");
                }
                partials.push(format!("{value} AS {}", partial_name(at)));
            }
        }
        let mut items = Vec::new();
        for at in fields.iter().copied() {
            let field = &input.fields[at];
            let in_place = || format!("stored.{}", quote_identifier(field.stored_name()));
            let mut value = stored.get(field.stored_name()).cloned().unwrap_or_else(in_place);
            if let Some(derivation) = &field.column.derivation {
                for name in &derivation.fields {
                    value = format!("({value}).{}", quote_identifier(name));
                }
                items.push(format!("CAST({value} AS VARCHAR) AS {}", input_name(at)));
                if let Some(function) = self.extractors.get(&(scan, at)) {
                    value = format!("{function}(CAST({value} AS VARCHAR))");
                }
                value = format!("TRY_CAST({value} AS {})", field.column.data_type);
            }
            let collate = if field.column.collation == Collation::Caseless { " COLLATE nocase" } else { "" };
            items.push(format!("{}{collate} AS {}", with_merged_values(value, field), field.sql()));
        }
        items.extend(partials);
        let in_place = input.in_place.as_ref().filter(|_| native.is_none());
        let relation = in_place.map_or(stored_name(name), |it| it.relation.clone());
        let items = or_no_column(items);
        Ok(format!("{table}CREATE VIEW {name}_all AS SELECT {items} FROM {relation} AS stored{condition}"))
    }

    /// Runs the extractors of a loaded table once, where the statement and each check would run them again.
    pub(super) fn fix_declared_columns(&self, scan: usize, workspace: &Workspace) -> Result<()> {
        if !self.extractors.keys().any(|(own, _)| *own == scan) {
            return Ok(());
        }
        let all = all_name(scan);
        workspace.execute(&format!(
            "CREATE TABLE {all}_fixed AS FROM {all}; CREATE OR REPLACE VIEW {all} AS FROM {all}_fixed"
        ))
    }
}

fn or_no_column(items: Vec<String>) -> String {
    if items.is_empty() { NO_COLUMN.to_owned() } else { items.join(", ") }
}

/// Such a sum arrives as a decimal, where DuckDB's own would be a `HUGEINT`.
fn sums_integers(aggregate: &Aggregate, scan: &Scan) -> bool {
    let Aggregate::Sum(column) = aggregate else { return false };
    let alone = Scan { columns: vec![column.clone()], aggregates: None, ..scan.clone() };
    alone.output().is_ok_and(|output| output[0].data_type == DataType::Integer)
}

fn with_merged_values(value: String, field: &Field) -> String {
    let merged = field.merged_values();
    if merged.is_empty() {
        return value;
    }
    let names = merged.iter().map(|(name, _)| quote_text(name)).join(", ");
    let values = merged.iter().map(|(_, value)| quote_text(value)).join(", ");
    format!("coalesce([{values}][list_position([{names}], {value})], {value})")
}
