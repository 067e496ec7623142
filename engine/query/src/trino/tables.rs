//! A source's table under its name in Trino, with the columns as the dataset declares them.

use std::collections::BTreeSet;

use itertools::Itertools;
use quern_core::names::{quote_identifier, quote_text};
use quern_core::{Collation, DataType, Error, ErrorCode, Result, TableRef, Tz};
use quern_sources::SourceKind;

use super::{Writer, untranslatable};
use crate::input::{Field, Input};

impl Writer<'_> {
    pub(super) fn stored_table(&self, scan: usize, fields: &BTreeSet<usize>) -> Result<String> {
        let input = &self.statement.facts.scans[scan].input;
        let Some(kind) = input.source.as_ref().map(|source| source.kind()) else {
            return Err(untranslatable("a join with an earlier result"));
        };
        let zone = self.statement.workspace.time_zone();
        let column = |at: &usize| {
            Ok(format!("{} AS {}", value(&input.fields[*at], input, kind, zone)?, input.fields[*at].sql()))
        };
        let columns = fields.iter().map(column).collect::<Result<Vec<_>>>()?;
        let columns = if columns.is_empty() { "1 AS quern_no_column".to_owned() } else { columns.join(", ") };
        Ok(format!("(SELECT {columns} FROM {})", self.name_in_trino(input, kind)?))
    }

    fn name_in_trino(&self, input: &Input, kind: SourceKind) -> Result<String> {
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
        let schema =
            table.schema.as_deref().or(schema).or((kind == SourceKind::Postgres).then_some("public"));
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

fn has_mixed_field(collation: &Collation) -> bool {
    match collation {
        Collation::Fields(fields) => fields.iter().any(|(_, field)| has_mixed_field(field)),
        other => *other != Collation::Bytes,
    }
}

fn value(field: &Field, input: &Input, kind: SourceKind, zone: Tz) -> Result<String> {
    let title = input.table.name.column(&field.name);
    let stored = input.table.stored.column(field.stored_name());
    let Some(stored) = stored.filter(|_| field.column.derivation.is_none()) else {
        return Err(untranslatable(format_args!("{title}, which is extracted or typed by Quern")));
    };
    let (name, native) = (quote_identifier(&stored.name), stored.native_type.as_str());
    let value = match (&stored.data_type, kind) {
        _ if stored.collation == Collation::Caseless => {
            return Err(untranslatable(format_args!("{title}, which compares without regard to case")));
        }
        // Trino's connector gives null for each value that is not of the first document's type.
        (_, SourceKind::MongoDb) if native.starts_with("mixed") || has_mixed_field(&stored.collation) => {
            return Err(untranslatable(format_args!("{title}, whose values are of several types")));
        }
        // And it cuts off the fractions in a field whose first value was whole.
        (DataType::Double, SourceKind::MongoDb) => {
            let message = quote_text(&format!(
                "{title} holds fractions: set its type to double in Trino's _schema collection"
            ));
            format!("if(typeof({name}) = 'double', {name}, fail({message}))")
        }
        // Trino takes an instant apart in the zone that the value itself carries. MongoDB's dates carry none.
        (DataType::TimestampTz, SourceKind::MongoDb) if zone != Tz::UTC => {
            format!("at_timezone(with_timezone({name}, 'UTC'), '{zone}')")
        }
        (DataType::TimestampTz, _) if zone != Tz::UTC => format!("at_timezone({name}, '{zone}')"),
        (DataType::Text, _) if native == "objectId" => format!("CAST({name} AS varchar)"),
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
    let mut cases = merged
        .iter()
        .map(|(name, read_as)| format!("WHEN {} THEN {}", quote_text(name), quote_text(read_as)));
    Ok(format!("CASE {value} {} ELSE {value} END", cases.join(" ")))
}
