//! JSON files as a table.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::Path;

use itertools::Itertools;
use mongodb::bson::raw::{CString, cstr};
use mongodb::bson::{RawBson, RawDocument};
use quern_core::{ColumnSchema, DataType, Error, ErrorCode, Request, Result, Value};
use tokio_util::sync::CancellationToken;

use super::layout::Choice;
use super::spelling::Spellings;
use crate::batches::Feed;
use crate::documents::{RowReader, Shape};
use crate::matching::{InMemory, Sieve};
use crate::scan::PushDown;
use crate::stores::files::table::{Description, FILE_COLUMN, FileTable};
use crate::stores::files::{lacking_note, partition_values};
use crate::{Batches, Scan, failure};

const MOST_NOTES: usize = 5;

/// What reading every row found.
#[derive(Default)]
struct Survey {
    shape: Shape,
    rows: u64,
    notes: Vec<String>,
    /// For each file of a stack that has rows, the names of their fields.
    fields: Vec<HashSet<String>>,
    /// A row had two spellings of one name, so the survey was given up.
    has_twins: bool,
}

impl FileTable {
    /// A JSON file is typed from all its rows.
    pub(in crate::stores::files) fn describe_json(&self, stop: &CancellationToken) -> Result<Description> {
        let mut survey = self.survey(&Spellings::of([]), stop)?;
        let as_written = survey.shape.columns();
        let distinct = as_written.iter().unique_by(|column| column.name.to_lowercase()).collect_vec();
        if distinct.len() < as_written.len() {
            let merged = self.survey(&Spellings::of(distinct), stop)?;
            survey = if merged.has_twins { survey } else { merged };
        }
        let (mut columns, table) = (survey.shape.columns(), &self.name.table);
        let choices =
            survey.notes.iter().unique().take(MOST_NOTES).map(|note| format!("{table}: {note}").into());
        let gaps = columns.iter().filter_map(|column| {
            let having = survey.fields.iter().filter(|fields| fields.contains(&column.name)).count();
            lacking_note(table, &column.name, having, survey.fields.len(), "files")
        });
        let notes = choices.chain(gaps).collect();
        if self.is_stack() && columns.iter().any(|column| column.name == FILE_COLUMN) {
            let message =
                format!("{} has a field `{FILE_COLUMN}`, which `union` needs for the file's name", self.name);
            return Err(Error::new(ErrorCode::InvalidFile, message).with_hint("rename the field"));
        }
        // A table needs a column, even with no rows.
        if columns.is_empty() {
            columns.push(ColumnSchema::new("value", DataType::Text));
        }
        columns.extend(self.is_stack().then(|| ColumnSchema::new(FILE_COLUMN, DataType::Text)));
        Ok(self.description(columns, survey.rows, notes))
    }

    fn survey(&self, spellings: &Spellings, stop: &CancellationToken) -> Result<Survey> {
        let mut survey = Survey::default();
        let (mut record, mut page) = (None, None);
        for file in &self.set.files {
            let mut fields = HashSet::new();
            let note = self.each_row(file, |row| {
                let Some(row) = spellings.apply(row)? else {
                    survey.has_twins = true;
                    return Ok(false);
                };
                survey.rows += 1;
                survey.shape.add_row(&row).map_err(Error::internal)?;
                for field in row.iter_elements().take_while(|_| self.is_stack()).flatten() {
                    if !fields.contains(field.key().as_str()) {
                        fields.insert(field.key().as_str().to_owned());
                    }
                }
                failure::require_few_columns(&self.name, survey.shape.width()).map_err(|error| {
                    error.with_hint("if each field is a row, set `orient: index` under `read`")
                })?;
                Ok(!stop.is_cancelled())
            })?;
            if let Some(choice) = note {
                let (last, note) = match choice {
                    Choice::Record(note) => (&mut record, note),
                    Choice::Rows(note) => (&mut page, note),
                };
                *last = Some(file);
                survey.notes.push(note);
            }
            survey.fields.extend((!fields.is_empty()).then_some(fields));
        }
        if let Some((record, page)) = record.zip(page) {
            let [record, page] = [record, page].map(|file| self.origin.shown(file));
            let message = format!("{record} looks like one row, while {page} seems to hold several");
            return Err(Error::new(ErrorCode::InvalidFile, message).with_hint(
                "under `read`, set `records` to the field that holds the rows, or `orient: row`",
            ));
        }
        Ok(survey)
    }

    pub(in crate::stores::files) fn scan_json(self, scan: Scan, request: &Request) -> Result<Batches> {
        Batches::from_thread(InMemory.explain(&scan)?, scan, request, move |scan, _, feed| {
            self.send(scan, feed)
        })
    }

    fn send(&self, scan: &Scan, feed: &mut Feed) -> Result<()> {
        let columns = scan.used_columns().into_iter().cloned().collect_vec();
        let names_files = self.is_stack() && columns.iter().any(|column| column.name == FILE_COLUMN);
        let mut reader = RowReader::new(&self.name, &columns, &[], false);
        let (mut sieve, spellings) = (Sieve::new(scan), Spellings::of(&scan.table.columns));
        for file in &self.set.files {
            let shown = self.origin.shown(file);
            self.each_row(file, |row| {
                let mut row = spellings.apply(row)?.unwrap_or(Cow::Borrowed(row));
                if names_files {
                    row.to_mut().append(cstr!("_file"), shown.as_str());
                }
                if let Some(batch) = reader.read(&row)? {
                    feed.blocking_send(sieve.sift(&batch)?)?;
                }
                if feed.stop.is_cancelled() {
                    Err(failure::cancelled(&self.name.source))
                } else {
                    Ok(!sieve.is_done())
                }
            })?;
        }
        feed.blocking_send(sieve.sift(&reader.rest()?)?)
    }

    /// A file's rows, each with the fields of its partition that it lacks.
    fn each_row(
        &self,
        file: &Path,
        mut take: impl FnMut(&RawDocument) -> Result<bool>,
    ) -> Result<Option<Choice>> {
        let shown = self.origin.shown(file);
        let partition = if self.is_stack() { partition_values(Path::new(&shown)) } else { Vec::new() };
        let fields = partition.into_iter().map(|(key, value)| {
            let value = match value {
                Value::Null => RawBson::Null,
                Value::Integer(number) => RawBson::Int64(number),
                text => RawBson::String(text.to_string()),
            };
            Ok((CString::try_from(key).map_err(|cause| failure::failed(&self.name.source, cause))?, value))
        });
        let fields: Vec<(CString, RawBson)> = fields.collect::<Result<_>>()?;
        super::each_row(file, &shown, &self.origin.settings.for_file(&shown), self.is_stack(), |mut row| {
            for (key, value) in &fields {
                if row.get(key.as_str()).is_ok_and(|own| own.is_none()) {
                    row.append(key, value.as_raw_bson_ref());
                }
            }
            take(&row)
        })
    }
}
