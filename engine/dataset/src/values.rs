//! The values that questions may name: those of a table's first rows, and those that its store finds.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, RecordBatch};
use arrow::datatypes::{DataType as Arrow, Float64Type};
use futures::TryStreamExt;
use itertools::Itertools;
use quern_core::{DataType, Error, Request, Result};
use quern_host::Plugins;
use quern_sources::{Filter, Scan, Support, Words, is_schema_change};

use crate::dataset::blocking;
use crate::extraction::{as_text, derive_sample, field_of};
use crate::table::descend;
use crate::{Column, Dataset, Table};

/// In bytes. The start of a longer text is enough to tell it from others.
const LONGEST_KEPT: usize = 2_000;
/// With this many rows a search has met a common value, and goes on column by column.
const MOST_ROWS_FOUND: u64 = 500;
const COLUMNS_AT_ONCE: usize = 100;
/// Each follows a scan that found a wider type for at least one column.
const MOST_SCHEMA_CHANGES: usize = 6;

/// A column's name, then the path to a field inside it.
type Path = Vec<String>;

#[derive(Debug, Default)]
pub struct StoredValues {
    pub rows: u64,
    pub columns: HashMap<Path, ColumnValues>,
}

#[derive(Debug, Default)]
pub struct ColumnValues {
    /// Of a column of text or of lists of text.
    pub texts: HashSet<String>,
    /// The least and the greatest finite number of a numeric column.
    pub range: Option<(f64, f64)>,
}

/// A column or a field that holds text or numbers.
#[derive(Clone)]
struct Place {
    path: Path,
    column: Column,
    is_numeric: bool,
}

impl Dataset {
    /// What the first rows hold at these paths.
    pub async fn first_values(
        &self,
        table: &Arc<Table>,
        paths: &[Path],
        most_rows: u64,
        request: &Request,
    ) -> Result<StoredValues> {
        let (mut table, mut changes) = (table.clone(), 0);
        loop {
            let places = places(&table, paths);
            let scan = Scan { limit: Some(most_rows), ..scan_of(&table, &places) };
            match self.gather(scan, &places, None, request).await {
                Ok(values) => return Ok(values),
                Err(error) => table = self.described_anew(&table, error, &mut changes).await?,
            }
        }
    }

    /// The texts at these paths, in any row, that are made of the phrases' words.
    pub async fn find_values(
        &self,
        table: &Arc<Table>,
        paths: &[Path],
        phrases: &[String],
        request: &Request,
    ) -> Result<HashMap<Path, HashSet<String>>> {
        let (mut table, mut changes) = (table.clone(), 0);
        let mut found: HashMap<Path, HashSet<String>> = HashMap::new();
        for words in Words::covering(phrases) {
            let columns = loop {
                match self.search(&table, paths, &words, request).await {
                    Ok(columns) => break columns,
                    Err(error) => table = self.described_anew(&table, error, &mut changes).await?,
                }
            };
            for (path, values) in columns {
                found.entry(path).or_default().extend(values.texts);
            }
        }
        Ok(found)
    }

    /// Gives the error back, unless it says that the table has changed.
    async fn described_anew(&self, table: &Table, error: Error, changes: &mut usize) -> Result<Arc<Table>> {
        *changes += 1;
        if !is_schema_change(&error) || *changes > MOST_SCHEMA_CHANGES {
            return Err(self.masked_error(error));
        }
        self.refresh(&table.name).await
    }

    /// One pass of the store settles all the columns in which the words are absent or rare.
    async fn search(
        &self,
        table: &Table,
        paths: &[Path],
        words: &Words,
        request: &Request,
    ) -> Result<HashMap<Path, ColumnValues>> {
        let source = self.source(&table.name.source)?;
        let whole = scan_of(table, &[]);
        let filter = |place: &Place| {
            place.filter(words).filter(|filter| source.filter_support(&whole, filter) == Support::Exact)
        };
        let texts = places(table, paths).into_iter().filter(|place| !place.is_numeric);
        let (searchable, mut alone): (Vec<_>, Vec<_>) = texts.partition(|place| filter(place).is_some());
        // A file's rows pass through Quern in any case, so one pass is the cheapest.
        let limit = Some(MOST_ROWS_FOUND).filter(|_| !source.kind().language.is_none());
        let mut found = HashMap::new();
        for together in searchable.chunks(COLUMNS_AT_ONCE) {
            let mut rest = together.to_vec();
            while rest.len() > 1 {
                let filters = vec![Filter::Or(rest.iter().filter_map(filter).collect())];
                let scan = Scan { filters, limit, ..scan_of(table, &rest) };
                let met = self.gather(scan, &rest, Some(words), request).await?;
                if limit.is_none_or(|limit| met.rows < limit) {
                    found.extend(met.columns);
                    rest.clear();
                    break;
                }
                let has_some =
                    |place: &mut Place| met.columns.get(&place.path).is_some_and(|it| !it.texts.is_empty());
                let common = rest.extract_if(.., has_some).collect_vec();
                if common.is_empty() {
                    break;
                }
                alone.extend(common);
            }
            alone.extend(rest);
        }
        for place in alone.chunks(1) {
            let rows = Scan { filters: place.iter().filter_map(filter).collect(), ..scan_of(table, place) };
            let distinct = Scan { aggregates: Some(Vec::new()), ..rows.clone() };
            let scan = if source.shape_support(&distinct) == Support::Exact { distinct } else { rows };
            found.extend(self.gather(scan, place, Some(words), request).await?.columns);
        }
        Ok(found)
    }

    async fn gather(
        &self,
        scan: Scan,
        places: &[Place],
        wanted: Option<&Words>,
        request: &Request,
    ) -> Result<StoredValues> {
        let reader = self.source(&scan.table.name.source)?.begin(&request.untraced()).await?;
        let mut gathering = Gathering {
            positions: scan.columns.iter().cloned().zip(0..).collect(),
            places: places.iter().map(|place| (place.clone(), ColumnValues::default())).collect(),
            wanted: wanted.cloned(),
            plugins: self.plugins().clone(),
        };
        let (mut batches, mut rows) = (reader.scan(scan).await?, 0);
        while let Some(batch) = batches.try_next().await? {
            rows += batch.num_rows() as u64;
            gathering = blocking(move || gathering.add(&batch).map(|()| gathering)).await??;
        }
        let columns = gathering.places.into_iter().map(|(place, values)| (place.path, values));
        Ok(StoredValues { rows, columns: columns.collect() })
    }
}

fn places(table: &Table, paths: &[Path]) -> Vec<Place> {
    let columns: HashMap<_, _> = table.columns.iter().map(|column| (&column.name, column)).collect();
    let place = |path: &Path| {
        let column = *columns.get(path.first()?)?;
        let (_, data_type) = descend(&column.data_type, &path[1..]).ok()?;
        let is_numeric = data_type.is_numeric();
        let is_text = data_type == DataType::Text || data_type == DataType::List(Box::new(DataType::Text));
        (is_numeric || is_text).then(|| Place { path: path.clone(), column: column.clone(), is_numeric })
    };
    paths.iter().filter_map(place).collect()
}

fn scan_of(table: &Table, places: &[Place]) -> Scan {
    Scan::new(
        table.stored.clone(),
        places.iter().map(|it| it.column.stored_name()).unique().cloned().collect(),
    )
}

impl Place {
    /// No store can search what an extractor makes.
    fn filter(&self, words: &Words) -> Option<Filter> {
        let lifted = match &self.column.derivation {
            Some(derivation) if !derivation.extractors.is_empty() => return None,
            Some(derivation) => derivation.fields.as_slice(),
            None => &[],
        };
        let (column, fields) = (self.column.stored_name().clone(), [lifted, &self.path[1..]].concat());
        Some(Filter::MadeOf { column, fields, words: words.clone() })
    }

    fn values(&self, stored: &ArrayRef, plugins: &Plugins) -> Result<ArrayRef> {
        match &self.column.derivation {
            Some(derivation) => field_of(&derive_sample(plugins, derivation, stored)?, &self.path[1..]),
            None => field_of(stored, &self.path[1..]),
        }
    }

    /// A declared value's other name reads as that value.
    fn merged<'a>(&'a self, text: &'a str) -> &'a str {
        let declared = &self.column.values;
        let merged = declared.iter().find(|(_, names)| names.iter().any(|name| name == text));
        merged.filter(|_| !declared.contains_key(text)).map_or(text, |(value, _)| value)
    }
}

struct Gathering {
    /// Of the stored columns in a batch.
    positions: HashMap<String, usize>,
    places: Vec<(Place, ColumnValues)>,
    wanted: Option<Words>,
    plugins: Plugins,
}

impl Gathering {
    fn add(&mut self, batch: &RecordBatch) -> Result<()> {
        for (place, held) in &mut self.places {
            let values =
                place.values(batch.column(self.positions[place.column.stored_name()]), &self.plugins);
            if place.is_numeric {
                // A question can do without a range. An extractor's fault is reported when its column is read.
                values.iter().for_each(|numbers| held.widen(numbers));
                continue;
            }
            let texts = as_text(&items(values?)?)?;
            let is_wanted = |text: &&str| self.wanted.as_ref().is_none_or(|words| words.make_up(text));
            for text in texts.iter().flatten().filter(is_wanted).map(|text| place.merged(text)) {
                let is_list = text.starts_with('[');
                let kept = if is_list { text } else { &text[..text.floor_char_boundary(LONGEST_KEPT)] };
                if !held.texts.contains(kept) {
                    held.texts.insert(kept.to_owned());
                }
            }
        }
        Ok(())
    }
}

impl ColumnValues {
    fn widen(&mut self, numbers: &ArrayRef) {
        let Ok(numbers) = arrow::compute::cast(numbers, &Arrow::Float64) else { return };
        for number in numbers.as_primitive::<Float64Type>().iter().flatten().filter(|it| it.is_finite()) {
            let (least, greatest) = self.range.unwrap_or((number, number));
            self.range = Some((least.min(number), greatest.max(number)));
        }
    }
}

/// The items of lists, or else the values themselves.
fn items(values: ArrayRef) -> Result<ArrayRef> {
    let Some(lists) = values.as_list_opt::<i32>() else { return Ok(values) };
    let lists = lists.iter().flatten().collect_vec();
    if lists.is_empty() {
        return Ok(arrow::array::new_empty_array(&Arrow::Utf8));
    }
    let parts: Vec<&dyn Array> = lists.iter().map(AsRef::as_ref).collect();
    arrow::compute::concat(&parts).map_err(Error::internal)
}
