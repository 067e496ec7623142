//! Reads the schemas of every table and view in a DuckDB file.

use std::collections::BTreeMap;

use duckdb::Row;
use quern_core::{ColumnSchema, ForeignKey, Result, TableRef, TableSchema};

use super::session::Session;
use crate::duckdb_column;

const OWN: &str = "WHERE database_name = current_database()";

pub(super) struct Contents {
    pub(super) schemas: BTreeMap<TableRef, TableSchema>,
    /// The tables that declare a collation, which only their `CREATE` statement shows.
    pub(super) collated: Vec<TableRef>,
}

pub(super) fn contents(session: &Session) -> Result<Contents> {
    let name = |schema: String, table: String| TableRef {
        source: session.source.clone(),
        schema: Some(schema).filter(|schema| schema != "main"),
        table,
    };
    let table_of = |row: &Row<'_>| Ok::<_, duckdb::Error>(name(row.get(0)?, row.get(1)?));
    let mut schemas = BTreeMap::new();

    let relations = format!(
        "SELECT schema_name, table_name, comment, estimated_size FROM duckdb_tables() {OWN} \
         UNION ALL SELECT schema_name, view_name, comment, NULL FROM duckdb_views() {OWN} AND NOT internal"
    );
    session.each_row(&relations, |row| {
        let mut schema = TableSchema::new(table_of(row)?, Vec::new());
        schema.comment = row.get(2)?;
        schema.estimated_rows = row.get(3)?;
        schema.is_view = schema.estimated_rows.is_none();
        schemas.insert(schema.name.clone(), schema);
        Ok(())
    })?;

    let columns = format!(
        "SELECT schema_name, table_name, column_name, data_type, is_nullable, comment FROM duckdb_columns() \
         {OWN} AND column_name IS NOT NULL AND data_type IS NOT NULL ORDER BY column_index"
    );
    session.each_row(&columns, |row| {
        if let Some(schema) = schemas.get_mut(&table_of(row)?) {
            let column = duckdb_column(row.get::<_, String>(2)?, row.get(3)?);
            schema.columns.push(ColumnSchema { nullable: row.get(4)?, comment: row.get(5)?, ..column });
        }
        Ok(())
    })?;

    let keys = format!(
        "SELECT schema_name, table_name, constraint_type, array_to_string(constraint_column_names, chr(31)), \
         referenced_table, array_to_string(referenced_column_names, chr(31)) FROM duckdb_constraints() {OWN} \
         AND constraint_type IN ('PRIMARY KEY', 'UNIQUE', 'FOREIGN KEY')"
    );
    let mut foreign_keys = Vec::new();
    session.each_row(&keys, |row| {
        let names =
            |at| row.get::<_, String>(at).map(|names| names.split('\x1f').map(str::to_owned).collect());
        if let Some(schema) = schemas.get_mut(&table_of(row)?) {
            match row.get::<_, String>(2)?.as_str() {
                "PRIMARY KEY" => schema.primary_key = names(3)?,
                "UNIQUE" => schema.unique_keys.push(names(3)?),
                _ => {
                    let target = name(row.get(0)?, row.get(4)?);
                    let key = ForeignKey {
                        columns: names(3)?,
                        target,
                        target_columns: names(5)?,
                        is_enforced: false,
                    };
                    foreign_keys.push((schema.name.clone(), key));
                }
            }
        }
        Ok(())
    })?;
    for (table, key) in foreign_keys {
        let key = as_stored(key, &schemas);
        schemas.entry(table).and_modify(|schema| schema.foreign_keys.extend(key));
    }
    let declaring =
        format!("SELECT schema_name, table_name FROM duckdb_tables() {OWN} AND sql LIKE '% COLLATE %'");
    Ok(Contents { schemas, collated: session.each_row(&declaring, table_of)? })
}

/// DuckDB keeps a key's target as it was typed, in any case.
fn as_stored(key: ForeignKey, schemas: &BTreeMap<TableRef, TableSchema>) -> Option<ForeignKey> {
    let is_target = |schema: &&TableSchema| {
        schema.name.schema == key.target.schema && schema.name.table.eq_ignore_ascii_case(&key.target.table)
    };
    let target = schemas.get(&key.target).or_else(|| schemas.values().find(is_target))?;
    let columns = key.target_columns.iter().map(|name| Some(target.column(name)?.name.clone()));
    Some(ForeignKey { target_columns: columns.collect::<Option<_>>()?, target: target.name.clone(), ..key })
}
