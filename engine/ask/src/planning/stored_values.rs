//! Reads the values that questions may name, and remembers them for as long as they can be trusted.

use std::num::NonZeroUsize;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use futures::StreamExt;
use itertools::Itertools;
use lru::LruCache;
use parking_lot::Mutex;
use quern_core::names::quote_identifier;
use quern_core::{DataType, ErrorCode, Request, Result, TableRef, TableSchema, Value};
use quern_dataset::Table;
use quern_plan::{KnownColumn, KnownTable, Values};
use quern_query::Query;
use serde_json::Value as Json;

use super::Planner;
use super::view::View;

const SAMPLED_ROWS: u64 = 20_000;
const TABLES_AT_ONCE: usize = 4;
/// A server gives no sign that its rows changed.
const SERVER_VALUES_LAST: Duration = Duration::from_secs(60);
/// Callers that arrive together share one reading, but do not queue up behind a store that hangs.
const WAIT_FOR_ANOTHERS_READING: Duration = Duration::from_secs(10);
const MOST_REMEMBERED: NonZeroUsize = NonZeroUsize::new(256).unwrap();

/// By dataset and table. It outlives a reload, as the sources that it was read from do.
pub(crate) struct Samples(Mutex<LruCache<(String, TableRef), Slot>>);

type Slot = Arc<tokio::sync::Mutex<Option<Arc<Sample>>>>;

impl Default for Samples {
    fn default() -> Self {
        Self(Mutex::new(LruCache::new(MOST_REMEMBERED)))
    }
}

struct Sample {
    stored: Weak<TableSchema>,
    declared: Vec<quern_dataset::Column>,
    version: Option<String>,
    read_at: Instant,
    is_whole: bool,
    /// By the column's place.
    values: Vec<(usize, Arc<Values>)>,
}

impl Planner<'_> {
    pub(super) async fn add_stored_values(&self, view: &mut View, request: &Request) -> Result<()> {
        let mut reads = Vec::new();
        for (table, planned) in view.tables.iter().zip(&view.schema.tables) {
            reads.push(self.sample(table, planned, request));
        }
        let samples: Vec<_> = futures::stream::iter(reads).buffered(TABLES_AT_ONCE).collect().await;
        for (place, sample) in samples.into_iter().enumerate() {
            match sample {
                Ok(sample) => {
                    view.sampled.extend((!sample.is_whole).then_some(place));
                    view.add_values(place, sample.values.clone());
                }
                Err(error) if matches!(error.code, ErrorCode::Cancelled | ErrorCode::Busy) => {
                    return Err(error);
                }
                Err(error) => view.unavailable.push(error),
            }
        }
        Ok(())
    }

    /// Searches the large tables for the question's phrases, and says whether any was found.
    pub(super) async fn look_up_beyond_samples(
        &self,
        view: &mut View,
        question: &str,
        request: &Request,
    ) -> Result<bool> {
        let phrases =
            quern_planner::phrases(question, self.languages).into_iter().map(Value::Text).collect_vec();
        let marks = (1..=phrases.len()).map(|number| format!("${number}")).join(", ");
        let mut is_found = false;
        for place in view.sampled.clone().into_iter().filter(|_| !phrases.is_empty()) {
            let table = &view.schema.tables[place];
            let (places, texts): (Vec<_>, Vec<_>) = text_columns(table, false).unzip();
            if texts.is_empty() {
                continue;
            }
            let lists = texts
                .iter()
                .map(|text| format!("list(DISTINCT {text}) FILTER (WHERE lower({text}) IN ({marks}))"));
            let sql = format!("SELECT {} FROM {}", { lists }.join(", "), table.name.sql());
            let row = self.one_row(Query::new(sql).with_params(phrases.clone()), request).await?;
            is_found |= row.iter().any(Json::is_array);
            view.add_values(place, places.into_iter().zip(row.iter().map(values)).collect());
        }
        Ok(is_found)
    }

    async fn sample(&self, table: &Table, planned: &KnownTable, request: &Request) -> Result<Arc<Sample>> {
        let key = (self.dataset.name().to_owned(), table.name.clone());
        let version = self.dataset.source(&table.name.source)?.version();
        let slot = self.samples.0.lock().get_or_insert(key, Arc::default).clone();
        let mut remembered = tokio::time::timeout(WAIT_FOR_ANOTHERS_READING, slot.lock()).await.ok();
        let known = remembered.as_deref().cloned().flatten();
        let is_current = |known: &Arc<Sample>| {
            known.stored.ptr_eq(&Arc::downgrade(&table.stored))
                && known.declared == table.columns
                && known.version == version
                && (version.is_some() || known.read_at.elapsed() < SERVER_VALUES_LAST)
        };
        if let Some(known) = known.filter(is_current) {
            return Ok(known);
        }
        let (places, texts): (Vec<_>, Vec<_>) = text_columns(planned, true).unzip();
        let mut row = Vec::new();
        if !texts.is_empty() {
            let read = texts.iter().enumerate().map(|(at, text)| format!("{text} AS c{at}")).join(", ");
            let lists =
                places.iter().enumerate().map(|(at, place)| match planned.columns[*place].data_type {
                    DataType::List(_) => format!("list_distinct(flatten(list(c{at})))"),
                    _ => format!("list(DISTINCT c{at})"),
                });
            let rows = format!("SELECT {read} FROM {} LIMIT {SAMPLED_ROWS}", table.name.sql());
            let sql = format!("SELECT {}, count(*) FROM ({rows}) AS sampled", { lists }.join(", "));
            row = self.one_row(Query::new(sql), request).await?;
        }
        let sample = Arc::new(Sample {
            stored: Arc::downgrade(&table.stored),
            declared: table.columns.clone(),
            version,
            read_at: Instant::now(),
            is_whole: row.last().and_then(Json::as_u64).is_none_or(|rows| rows < SAMPLED_ROWS),
            values: places.into_iter().zip(row.iter().map(values)).collect(),
        });
        if let Some(remembered) = &mut remembered {
            **remembered = Some(sample.clone());
        }
        Ok(sample)
    }

    async fn one_row(&self, query: Query, request: &Request) -> Result<Vec<Json>> {
        let output =
            self.engine.run(self.dataset, Query { checks: false, ..query }, &request.untraced()).await?;
        Ok(output.rows.into_iter().next().unwrap_or_default())
    }
}

impl View {
    fn add_values(&mut self, table: usize, values: Vec<(usize, Arc<Values>)>) {
        let columns = &mut Arc::make_mut(&mut self.schema).tables[table].columns;
        for (place, values) in values {
            columns[place].values.push(values);
        }
    }
}

/// The place and the SQL of each column of text.
fn text_columns(table: &KnownTable, with_lists: bool) -> impl Iterator<Item = (usize, String)> {
    let holds_text = move |(_, column): &(usize, &KnownColumn)| match &column.data_type {
        DataType::List(item) => with_lists && **item == DataType::Text,
        other => *other == DataType::Text,
    };
    let columns = table.columns.iter().enumerate().filter(holds_text);
    // Whatever is computed from a key is no longer merged with its other spellings.
    let sql = |column: &KnownColumn| {
        let name = column.path.iter().map(|part| quote_identifier(part)).join(".");
        if column.data_type == DataType::Text { format!("({name} || '')") } else { name }
    };
    columns.map(move |(place, column)| (place, sql(column)))
}

fn values(list: &Json) -> Arc<Values> {
    let texts = list.as_array().into_iter().flatten().filter_map(Json::as_str);
    Arc::new(Values::new(texts.map(str::to_owned)))
}
