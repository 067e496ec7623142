//! A source's table under its name in Trino, with the columns as the dataset declares them.

use std::collections::BTreeSet;

use itertools::Itertools;
use quern_core::names::{quote_identifier, quote_text};
use quern_core::{Collation, DataType, Error, ErrorCode, Result, TableRef, Tz};
use quern_sources::{TrinoCatalog, TrinoColumn};

use super::{Writer, untranslatable};
use crate::bind::input::{Field, Input};
use crate::syntax::comma_list;

impl Writer<'_> {
    pub(super) fn stored_table(&self, scan: usize, fields: &BTreeSet<usize>) -> Result<String> {
        let input = &self.statement.facts.scans[scan].input;
        let Some(connector) = input.source.as_ref().map(|source| source.capabilities().trino_catalog) else {
            return Err(untranslatable("a join with an earlier result"));
        };
        let zone = self.statement.workspace.time_zone();
        let column = |field| Ok(format!("{} AS {}", value(field, input, connector, zone)?, field.sql()));
        let columns = comma_list(fields.iter().map(|at| &input.fields[*at]).map(column))?;
        let columns = if fields.is_empty() { "1 AS quern_no_column" } else { &columns };
        Ok(format!("(SELECT {columns} FROM {})", self.name_in_trino(input, connector)?))
    }

    fn name_in_trino(&self, input: &Input, connector: TrinoCatalog) -> Result<String> {
        let table = &input.table.name;
        self.refuse_case_twin(table)?;
        let unmapped = |hint: String| {
            Error::new(ErrorCode::InvalidConfig, format!("the dataset does not say where Trino has {table}"))
                .with_hint(hint)
        };
        let mapped = self.routing.catalogs.get(&table.source);
        let mapped = mapped
            .ok_or_else(|| unmapped(format!("add `{}` to the dataset's `trino.catalogs`", table.source)))?;
        let (catalog, schema) =
            mapped.split_once('.').map_or((&**mapped, None), |(catalog, schema)| (catalog, Some(schema)));
        let schema = table.schema.as_deref().or(schema).or(connector.default_schema);
        let schema = schema.ok_or_else(|| {
            unmapped(format!("write `{}: {catalog}.SCHEMA` under `trino.catalogs`", table.source))
        })?;
        Ok([catalog, schema, &table.table].map(quote_identifier).join("."))
    }

    /// Trino lowers every name, quoted or not, and would read `items` for `"Items"`.
    fn refuse_case_twin(&self, table: &TableRef) -> Result<()> {
        let lowered = TableRef {
            source: table.source.clone(),
            schema: table.schema.as_deref().map(str::to_lowercase),
            table: table.table.to_lowercase(),
        };
        let job = &self.statement.job;
        if lowered != *table && job.wait(job.dataset.source(&table.source)?.tables())?.contains(&lowered) {
            return Err(untranslatable(format_args!("{table}, which Trino would take for {lowered}")));
        }
        Ok(())
    }
}

fn value(field: &Field, input: &Input, connector: TrinoCatalog, zone: Tz) -> Result<String> {
    let title = input.table.name.column(&field.name);
    let stored = input.table.stored.column(field.stored_name());
    let Some(stored) = stored.filter(|_| field.column.derivation.is_none()) else {
        return Err(untranslatable(format_args!("{title}, which is extracted or typed by Quern")));
    };
    let (name, native) = (quote_identifier(&stored.name), stored.native_type.as_str());
    let value = match (&stored.data_type, (connector.read)(stored, &title.to_string(), zone)) {
        _ if stored.collation == Collation::Caseless => {
            return Err(untranslatable(format_args!("{title}, which compares without regard to case")));
        }
        (_, TrinoColumn::Misread(what)) => return Err(untranslatable(what)),
        (_, TrinoColumn::Sql(sql)) => sql,
        (DataType::TimestampTz, _) if zone != Tz::UTC => format!("at_timezone({name}, '{zone}')"),
        (DataType::Text, _) if native.starts_with("character(") || native.starts_with("char(") => {
            format!("rtrim(CAST({name} AS varchar), ' ')")
        }
        (DataType::Double, _) if native == "real" => format!("CAST(CAST({name} AS varchar) AS double)"),
        _ => name,
    };
    let merged = field.merged_values();
    if merged.is_empty() {
        return Ok(value);
    }
    let case = |(name, read_as)| format!("WHEN {} THEN {}", quote_text(name), quote_text(read_as));
    Ok(format!("CASE {value} {} ELSE {value} END", merged.into_iter().map(case).join(" ")))
}
