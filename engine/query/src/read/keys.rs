//! Turns the keys of the smaller side of a join into a filter for the larger side's store.
//!
//! A normaliser is never inverted. Either the store lists its own keys and they are normalised here,
//! or it runs the SQL form that the plugin supplies.

use itertools::Itertools;
use quern_core::names::quote_identifier;
use quern_core::{DataType, Error, ErrorCode, Result, Value};
use quern_host::Dialect;
use quern_sources::{Filter, Support};

use super::views::all_name;
use super::{Extent, Loader, Probe};
use crate::bind::facts::SemiJoin;
use crate::functions::keys::{KeyCall, compared};
use crate::split::Read;
use crate::syntax::build;
use crate::workspace::Workspace;

/// With more, a store is quicker to read the table than to look each one up.
const MOST_KEYS: usize = 20_000;

impl Loader<'_> {
    pub(super) fn key_filter(&self, read: &Read, workspace: &Workspace) -> Result<Option<Filter>> {
        let Some(semi_join) = &read.keys_from else { return Ok(None) };
        let input = &self.facts.scans[read.scan].input;
        let (Some(source), Some(native)) = (input.remote(), &read.native) else { return Ok(None) };
        let filter = match self.filter_for(read, semi_join, workspace) {
            // A condition may fail on rows that the statement itself would never show it.
            Err(error) if error.code == ErrorCode::QueryFailed => None,
            filter => filter?,
        };
        Ok(filter.filter(|filter| match source.filter_support(native, filter) {
            Support::Exact => true,
            Support::Inexact(_) => native.aggregates.is_none(),
            Support::Unsupported(_) => false,
        }))
    }

    fn filter_for(&self, read: &Read, semi_join: &SemiJoin, workspace: &Workspace) -> Result<Option<Filter>> {
        let own = self.facts.field(&semi_join.own);
        let column = own.column.name.clone();
        let call = |side: usize| semi_join.calls.as_ref().map(|calls| &calls[side]);
        let others = compared(call(1), (*self.facts.formula_of(&semi_join.other).node).clone());
        let others = format!(
            "SELECT DISTINCT key FROM (SELECT {} AS key FROM {} WHERE {}) WHERE key IS NOT NULL",
            workspace.render_expression(&others)?,
            all_name(semi_join.other.scan),
            self.local_conditions(semi_join.other.scan, workspace)?,
        );
        self.await_read(semi_join.other.scan)?;
        let Some(keys) = few(&others, workspace)? else { return Ok(None) };
        let Some(normalizer) = call(0).filter(|_| !keys.is_empty()) else {
            return Ok(Some(Filter::In { column, values: keys }));
        };
        if let Some(expression) = self.sql_form(read, semi_join, normalizer)? {
            let keys = keys.iter().map(Value::to_string).collect();
            return Ok(Some(Filter::NormalizedIn { column, expression, keys }));
        }
        let filters = read.native.iter().flat_map(|native| native.filters.clone()).collect();
        let probe =
            Probe { scan: read.scan, fields: [semi_join.own.field].into(), extent: Extent::Passing(filters) };
        let listed = self.probe(&probe, workspace)?.relation;
        let normalized = workspace.render_expression(&normalizer.around(build::column(&[&own.name])))?;
        let stored = format!("SELECT DISTINCT {} FROM {listed} WHERE {normalized} IN ({others})", own.sql());
        Ok(few(&stored, workspace)?.map(|values| Filter::In { column, values }))
    }

    /// The store runs a form on every row, so one is used only where listing would send every row.
    fn sql_form(&self, read: &Read, semi_join: &SemiJoin, normalizer: &KeyCall) -> Result<Option<String>> {
        let (input, key) = (&self.facts.scans[read.scan].input, &self.facts.field(&semi_join.own).column);
        let Some(dialect) = input.remote().and_then(|source| source.capabilities().plugin_dialect) else {
            return Ok(None);
        };
        let dialect: Dialect = dialect.parse().map_err(Error::internal)?;
        let is_listed_anyway =
            self.wanted_probes.iter().any(|probe| probe.scan == read.scan && probe.extent == Extent::Whole);
        // A form gives null for a key that it cannot read, which here has to match its like.
        let keeps_unreadable = semi_join.calls.as_ref().is_some_and(|[own, other]| own.mark == other.mark);
        if is_listed_anyway
            || keeps_unreadable
            || key.data_type != DataType::Text
            || !input.is_unique_on(&[semi_join.own.field].into())
        {
            return Ok(None);
        }
        let mut expression = quote_identifier(&key.name);
        for using in &normalizer.chain.uses {
            let Some(form) = self.job.dataset.plugins().sql_form(using, dialect, &expression)? else {
                return Ok(None);
            };
            expression = form;
        }
        Ok(Some(expression))
    }
}

/// The values of a query of one column, unless they are too many.
fn few(sql: &str, workspace: &Workspace) -> Result<Option<Vec<Value>>> {
    let values =
        workspace.rows(&format!("{sql} LIMIT {}", MOST_KEYS + 1))?.into_iter().flatten().collect_vec();
    Ok((values.len() <= MOST_KEYS).then_some(values))
}
