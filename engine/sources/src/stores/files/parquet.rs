//! Parquet files, which DuckDB reads in place.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use itertools::Itertools;
use quern_core::names::quote_text;
use quern_core::{Collation, ColumnSchema, DataType, Error, ErrorCode, Request, Result};
use quern_sheets::Note;

use super::parts::partition_values;
use super::table::{Description, FILE_COLUMN, FileTable, column_note, lacking_note};
use crate::stores::duck::dialect::DuckDb;
use crate::stores::duck::session::Session;
use crate::{Batches, InPlace, Scan, parse_duckdb_type};

/// A file's statistics leave NaN out, so a filter that trusted them would skip its rows.
const OPTIONS: &str = "can_have_nan = true";

impl FileTable {
    pub(super) fn in_place(&self) -> InPlace {
        let files = self.set.files.iter().flat_map(|file| [file.clone(), as_pattern(file)]).dedup().collect();
        InPlace { attach: None, files, relation: self.relation() }
    }

    pub(super) fn describe_parquet(&self) -> Result<Description> {
        let describe = || {
            let (session, relation) = (self.session()?, self.relation());
            let counts = session.each_row(&format!("SELECT count(*) FROM {relation}"), |row| row.get(0))?;
            let mut columns = session.columns(&relation)?;
            let notes =
                if self.set.files.len() > 1 { self.differences(&session, &mut columns)? } else { Vec::new() };
            Ok(self.description(columns, counts[0], notes))
        };
        describe().map_err(|error| {
            Error { code: ErrorCode::InvalidFile, ..error }
                .with_hint("check that the file is whole, and is Parquet")
        })
    }

    pub(super) fn scan_parquet(&self, scan: Scan, request: &Request) -> Result<Batches> {
        self.session()?.scan(DuckDb { relation: Some(self.relation()) }, scan, request)
    }

    fn session(&self) -> Result<Session> {
        Session::of_files(self.name.source.clone(), &self.in_place().files)
    }

    fn relation(&self) -> String {
        if !self.is_stack() {
            return format!("read_parquet({}, {OPTIONS}, hive_partitioning = false)", list(&self.set.files));
        }
        // DuckDB takes columns from the folders only of files that all have the same ones.
        let mut alike: IndexMap<Vec<String>, Vec<PathBuf>> = IndexMap::new();
        for file in &self.set.files {
            let keys = partition_values(Path::new(&self.origin.shown(file))).into_iter().map(|(key, _)| key);
            alike.entry(keys.collect()).or_default().push(file.clone());
        }
        let root = quote_text(&self.origin.root.join("").to_string_lossy());
        let select = |(keys, files): (&Vec<String>, &Vec<PathBuf>)| {
            format!(
                "SELECT * REPLACE (CASE WHEN starts_with({FILE_COLUMN}, {root}) THEN {FILE_COLUMN}[length({root}) + 1:] \
                 ELSE {FILE_COLUMN} END AS {FILE_COLUMN}) FROM read_parquet({}, {OPTIONS}, hive_partitioning = {}, \
                 union_by_name = true, filename = '{FILE_COLUMN}')",
                list(files),
                !keys.is_empty()
            )
        };
        format!("({})", alike.iter().map(select).join(" UNION ALL BY NAME "))
    }

    /// Notes on the columns that some files lack, or hold as another type. Numbers that so became text stay numbers.
    fn differences(&self, session: &Session, stacked: &mut [ColumnSchema]) -> Result<Vec<Note>> {
        let sql = format!(
            "SELECT column_id, name, duckdb_type, coalesce(num_children, 0) FROM parquet_schema({}) \
             ORDER BY file_name, column_id",
            list(&self.set.files)
        );
        let (mut columns, mut nested) = (IndexMap::<String, (String, Vec<String>)>::new(), 0_i64);
        session.each_row(&sql, |row| {
            // Each file's tree comes flattened: its root, and then each field followed by those inside it.
            if row.get::<_, i64>(0)? == 0 {
                return Ok(());
            }
            if nested == 0 {
                let name: String = row.get(1)?;
                let (_, types) = columns.entry(name.to_lowercase()).or_insert((name, Vec::new()));
                types.push(row.get::<_, Option<String>>(2)?.unwrap_or_default());
            }
            nested = (nested - 1).max(0) + row.get::<_, i64>(3)?;
            Ok(())
        })?;
        let (mut notes, files) = (Vec::new(), self.set.files.len());
        for (name, types) in columns.values() {
            if !types.iter().all_equal() {
                let is_text = |it: &&mut ColumnSchema| {
                    it.name.eq_ignore_ascii_case(name) && it.data_type == DataType::Text
                };
                if let Some(column) = stacked.iter_mut().find(is_text)
                    && types.iter().any(|own| parse_duckdb_type(own).is_numeric())
                {
                    column.collation = Collation::Digits(DataType::Double);
                }
                let types = types.iter().unique().join(", ");
                let text = format!("the files hold different types ({types}), and it takes the widest");
                notes.push(column_note(&self.name.table, name, &text));
            }
            notes.extend(lacking_note(&self.name.table, name, types.len(), files, "files"));
        }
        Ok(notes)
    }
}

fn list(files: &[PathBuf]) -> String {
    format!("[{}]", files.iter().map(|file| quote_text(&as_pattern(file).to_string_lossy())).join(", "))
}

/// DuckDB takes every path for a glob, so `a[1].parquet` would read `a1.parquet`.
fn as_pattern(file: &Path) -> PathBuf {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    file.with_file_name(name.replace('[', "[[]").replace('*', "[*]").replace('?', "[?]"))
}
