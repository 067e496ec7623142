//! A dataset's tables as text for a model, and the choice of which tables to show.

use std::fmt::Write;
use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use itertools::Itertools;
use quern_config::calendar::Weekday;
use quern_config::datasets::{Cumulative, Definition, OverTime};
use quern_core::wording::clipped;
use quern_core::{DataType, Request, TableRef};
use quern_dataset::knowledge::Index;
use quern_dataset::{Column, ColumnProfile, Dataset, Link, LinkOrigin, Table, TableProfile};
use serde_json::Value as Json;
use tokio::time::{Instant, timeout, timeout_at};

use crate::model::text::tokens;
use crate::sql_text::{dotted, identifier};

/// Past this many tables, only those whose names fit the question are described for a prompt.
pub const DESCRIBED_WHOLE: usize = 200;
/// Past this many, discovering links would take longer than the model's own look-ups.
pub(crate) const DISCOVERED_AMONG: usize = 40;
const NEAREST_TABLES: usize = 12;
const TIME_TO_ANSWER: Duration = Duration::from_secs(3);
/// For all the tables together; the rest are described without a profile.
const TIME_TO_PROFILE: Duration = Duration::from_secs(30);
const PROFILED_AT_ONCE: usize = 4;
/// A column with no more distinct values than this has them all listed.
const LISTED_VALUES: u64 = 12;

/// The schema in two parts: what is the same for every question, and what this one adds.
pub(crate) struct SchemaText {
    pub stable: String,
    pub relevant: String,
    /// Found from the data, for queries to apply besides the declared ones.
    pub discovered: Vec<Link>,
}

pub(crate) async fn schema_text(
    dataset: &Arc<Dataset>,
    question: &str,
    room: usize,
    request: &Request,
) -> SchemaText {
    let (mut listing, silent) = tokio::join!(dataset.tables(), silent_sources(dataset));
    listing.tables.retain(|table| !silent.contains(&table.source));
    let (mut notes, with_values) = (definitions(dataset), dataset.settings().send_values);
    notes.extend(silent.iter().map(|source| format!("Unavailable: source `{source}` does not answer")));
    notes.extend(listing.unavailable.iter().map(|error| format!("Unavailable: {error}")));
    let is_small = listing.tables.len() <= DISCOVERED_AMONG;
    let (discovered, unsearched) = if is_small && silent.is_empty() {
        dataset.discovered_links(&request.untraced()).await
    } else {
        (Vec::new(), vec!["the data was not searched for them".to_owned()])
    };
    // The reason may quote a stored value.
    if let Some(why) = unsearched.first() {
        let why = if with_values { why } else { "the search was not finished" };
        notes.push(format!("Links may be missing, so measure any join that is not listed: {why}"));
    }
    let notes = fitting(notes, room / 4).0.join("\n");
    let room = room.saturating_sub(tokens(&notes));
    if is_small {
        let described = dataset.describe(&listing.tables).await;
        let mut parts = tables_text(dataset, &described.tables, with_values, request).await;
        parts.extend(links_text(dataset, &described.tables, &discovered));
        parts.extend(described.unavailable.iter().map(|error| format!("Unavailable: {error}")));
        let whole = parts.join("\n");
        if tokens(&whole) <= room {
            let stable = format!("{whole}\n{notes}").trim().to_owned();
            return SchemaText { stable, relevant: String::new(), discovered };
        }
    }
    let (names, left_out) = fitting(listing.tables.iter().map(|table| dotted(table.parts())), room / 4);
    let more = if left_out > 0 { format!(", and {left_out} more") } else { String::new() };
    let stable = format!(
        "{} tables, too many to describe; search the schema for the rest: {}{more}\n{notes}",
        listing.tables.len(),
        names.join(", ")
    );
    let by_columns = silent.is_empty() && listing.tables.len() <= DESCRIBED_WHOLE;
    let nearest = nearest_tables(dataset, question, NEAREST_TABLES, by_columns).await;
    let room = room.saturating_sub(tokens(&names.join(", ")));
    let links = clipped(&links_text(dataset, &nearest, &discovered).join("\n"), room / 2);
    let room = room.saturating_sub(tokens(&links));
    let texts = tables_text(dataset, &nearest, with_values, request).await;
    let (mut relevant, _) = fitting(texts.iter().map(|table| clipped(table, room)), room);
    relevant.push(links);
    let relevant = relevant.join("\n").trim().to_owned();
    SchemaText { stable: stable.trim().to_owned(), relevant, discovered }
}

/// The servers that are not waited for, so that one which hangs holds up only the questions that need it.
async fn silent_sources(dataset: &Dataset) -> Vec<String> {
    let mut pings = Vec::new();
    for source in dataset.sources().filter(|source| source.version().is_none()) {
        pings.push(async move {
            timeout(TIME_TO_ANSWER, source.ping()).await.err().map(|_| source.name().to_owned())
        });
    }
    futures::future::join_all(pings).await.into_iter().flatten().collect()
}

/// The first texts that fit in `room` tokens, and how many did not.
pub(crate) fn fitting(texts: impl IntoIterator<Item = String>, room: usize) -> (Vec<String>, usize) {
    let (mut kept, mut used, mut left_out) = (Vec::new(), 0, 0);
    for text in texts {
        used += tokens(&text) + 1;
        if used <= room { kept.push(text) } else { left_out += 1 }
    }
    (kept, left_out)
}

/// The tables that best fit `query`. Their columns count only if `by_columns`, which describes them all.
pub(crate) async fn nearest_tables(
    dataset: &Dataset,
    query: &str,
    limit: usize,
    by_columns: bool,
) -> Vec<Arc<Table>> {
    let synonyms = dataset.synonyms();
    if by_columns {
        let tables = dataset.all_tables().await.tables;
        let title = |table: &Table| format!("{} {}", table.name.table, table.synonyms.join(" "));
        let index = Index::new(tables.iter().map(|table| (title(table), vocabulary(table))));
        let hits = index.search(query, &synonyms, limit, |_| true);
        return hits.iter().map(|hit| tables[hit.position].clone()).collect();
    }
    let names = dataset.tables().await.tables;
    let index =
        Index::new(names.iter().map(|name| (&name.table, name.schema.as_deref().unwrap_or_default())));
    let hits = index.search(query, &synonyms, limit, |_| true);
    let nearest: Vec<TableRef> =
        hits.iter().filter(|hit| hit.pass < 3).map(|hit| names[hit.position].clone()).collect();
    dataset.describe(&nearest).await.tables
}

/// Every word by which a table might be looked for.
pub fn vocabulary(table: &Table) -> String {
    let mut words: Vec<String> = table.description.iter().cloned().collect();
    for column in &table.columns {
        words.extend(fields(column).into_iter().map(|(path, _)| path.join(" ")));
        words.extend(column.description.iter().chain(&column.synonyms).chain(column.values.keys()).cloned());
    }
    words.join(" ")
}

/// A column, or for one that holds documents, each field inside it.
pub(crate) fn fields(column: &Column) -> Vec<(Vec<String>, &DataType)> {
    fn descend<'a>(path: Vec<String>, data_type: &'a DataType, found: &mut Vec<(Vec<String>, &'a DataType)>) {
        match data_type {
            DataType::Struct(fields) => {
                fields.iter().for_each(|(name, inner)| {
                    descend([&path[..], std::slice::from_ref(name)].concat(), inner, found)
                });
            }
            _ => found.push((path, data_type)),
        }
    }
    let mut found = Vec::new();
    descend(vec![column.name.clone()], &column.data_type, &mut found);
    found
}

pub(crate) async fn tables_text(
    dataset: &Arc<Dataset>,
    tables: &[Arc<Table>],
    with_values: bool,
    request: &Request,
) -> Vec<String> {
    let (mut texts, deadline) = (Vec::new(), Instant::now() + TIME_TO_PROFILE);
    for table in tables {
        texts.push(async move {
            let profile = timeout_at(deadline, dataset.profile(table, &request.untraced())).await;
            table_text(dataset, table, profile.ok().and_then(Result::ok).as_ref(), with_values)
        });
    }
    futures::stream::iter(texts).buffered(PROFILED_AT_ONCE).collect().await
}

fn table_text(dataset: &Dataset, table: &Table, profile: Option<&TableProfile>, with_values: bool) -> String {
    let mut facts: Vec<String> =
        dataset.source(&table.name.source).iter().map(|source| source.kind().to_string()).collect();
    let rows = profile.and_then(|profile| profile.rows).or(table.estimated_rows);
    facts.extend(rows.map(|rows| format!("about {rows} rows")));
    facts.extend(table.description.clone());
    facts.extend((!table.synonyms.is_empty()).then(|| format!("also called {}", table.synonyms.join(", "))));
    let label = table.label.iter().map(|column| identifier(column)).join(", ");
    facts.extend((!label.is_empty()).then(|| format!("show a row by {label}")));
    facts.extend(table.date.iter().map(|date| format!("a period means {}", identifier(date))));
    let is_shown =
        |rule: &&String| !dataset.hidden().iter().any(|it| it.is_named_in(&format!("{} {rule}", table.name)));
    let rule = table.exclude_from_averages.iter().filter(is_shown);
    facts.extend(rule.map(|rule| format!("averages leave out rows where {rule}")));
    let mut text = format!("{} ({})", dotted(table.name.parts()), facts.join("; "));
    for column in table.columns.iter().filter(|column| !column.is_lineage) {
        for (path, data_type) in fields(column) {
            let mut facts = if path.len() == 1 { declared_facts(column, with_values) } else { Vec::new() };
            // A profile is of what is stored, which a declared type replaces.
            if let Some(profile) = profile.filter(|_| column.derivation.is_none())
                && let Some(measured) = profile.column(&path.join("."))
            {
                facts.extend(measured_facts(measured, profile, data_type, with_values));
            }
            let _ = write!(text, "\n  {} {}", dotted(&path), clipped(&data_type.to_string(), 200));
            if !facts.is_empty() {
                let _ = write!(text, ": {}", facts.join("; "));
            }
        }
    }
    text
}

fn declared_facts(column: &Column, with_values: bool) -> Vec<String> {
    let mut facts: Vec<String> = column.description.iter().cloned().collect();
    let taken_from = column.derivation.as_ref().filter(|derivation| derivation.from != column.name);
    facts.extend(taken_from.map(|_| "extracted from text".to_owned()));
    facts.extend(column.unit.iter().map(|unit| format!("in {unit}")));
    facts.extend(column.unit_column.iter().map(|unit| format!("its unit is in {}", identifier(unit))));
    facts
        .extend((!column.synonyms.is_empty()).then(|| format!("also called {}", column.synonyms.join(", "))));
    if with_values && !column.values.is_empty() {
        let mut names =
            column.values.iter().map(|(value, names)| format!("'{value}' = {}", names.join(" = ")));
        facts.push(clipped(&names.join(", "), 300));
    }
    facts
}

fn measured_facts(
    column: &ColumnProfile,
    table: &TableProfile,
    data_type: &DataType,
    with_values: bool,
) -> Vec<String> {
    let mut facts = Vec::new();
    facts.extend(column.likely_key.then(|| "unique".to_owned()));
    let percent_null = (column.nulls * 100).div_ceil(table.sampled_rows.max(1));
    facts.extend((column.nulls > 0).then(|| format!("{percent_null}% null")));
    facts.extend(column.looks_like.map(|content| format!("text that holds a {content}")));
    if !with_values {
        return facts;
    }
    let cut = |value: &Json| value.as_str().map_or(value.clone(), |text| clipped(text, 120).into());
    let shown = |count| column.frequent.iter().take(count).map(|frequent| cut(&frequent.value)).join(", ");
    let is_ranged = data_type.is_numeric() || data_type.is_date_like();
    let listed = shown(LISTED_VALUES as usize);
    match (&column.min, &column.max) {
        (Some(min), Some(max)) if is_ranged => facts.push(format!("{min} to {max}")),
        _ if column.frequent.is_empty() => {}
        _ if column.distinct <= LISTED_VALUES && listed.len() <= 240 => {
            facts.push(format!("{} {listed}", if table.complete { "one of" } else { "mostly" }));
        }
        _ => facts.push(format!("like {}", shown(if shown(3).len() > 150 { 2 } else { 3 }))),
    }
    facts
}

pub(crate) fn links_text(dataset: &Dataset, tables: &[Arc<Table>], discovered: &[Link]) -> Vec<String> {
    let declared = dataset.links_among(tables).unwrap_or_default();
    let is_shown = |name: &TableRef| tables.iter().any(|table| table.name == *name);
    let found = discovered.iter().filter(|link| is_shown(&link.from.table) && is_shown(&link.to.table));
    declared.iter().chain(found).map(link_text).collect()
}

pub(crate) fn link_text(link: &Link) -> String {
    let origin = if link.origin == LinkOrigin::Discovered { ", found from the data" } else { "" };
    format!("Link{origin}: {link}")
}

fn definitions(dataset: &Dataset) -> Vec<String> {
    let settings = dataset.settings();
    let line = |kind: &str, name: &String, definition: &Definition, parts: Vec<&str>| {
        let names =
            std::iter::once(name).chain(&definition.synonyms).map(|name| format!("\"{name}\"")).join(" or ");
        let mut facts = definition_facts(definition);
        let parts = parts.iter().unique().map(|part| format!("\"{part}\"")).join(", ");
        facts
            .extend((!parts.is_empty()).then(|| format!("compute the metrics {parts} each on its own rows")));
        let note = if facts.is_empty() { String::new() } else { format!(" ({})", facts.join("; ")) };
        format!("{kind} {names}: {}{note}", definition.sql)
    };
    let metrics =
        settings.metrics.iter().map(|(name, it)| line("Metric", name, it, settings.metrics_named_by(name)));
    let terms = settings.terms.iter().map(|(name, it)| line("Term", name, it, Vec::new()));
    let mut lines = metrics.chain(terms).collect_vec();
    let calendar = settings.calendar;
    lines.extend(
        (calendar.week_starts != Weekday::Monday)
            .then(|| format!("Weeks start on {:?}", calendar.week_starts)),
    );
    lines.extend(calendar.fiscal_year_starts.map(|month| format!("The fiscal year starts in {month:?}")));
    lines
}

fn definition_facts(definition: &Definition) -> Vec<String> {
    let mut facts: Vec<String> = definition.description.iter().cloned().collect();
    facts.extend(definition.table.iter().map(|table| format!("over {table}")));
    facts.extend(definition.date.iter().map(|date| format!("dated by {date}")));
    facts.extend(definition.over_time.map(|rule| {
        let taken = match rule {
            OverTime::First => "its value on a period's first date",
            OverTime::Last => "its value on a period's last date",
            OverTime::Average => "the average of its values on a period's dates",
        };
        format!("never add it across dates: take {taken}")
    }));
    facts.extend(definition.cumulative.map(|days| {
        let taken = match days {
            Cumulative::All => "all time".to_owned(),
            Cumulative::Window(count, span) => format!("the {count} {span:?}s"),
            Cumulative::ToDate(span) => format!("the {span:?}"),
        };
        format!("cumulative over {} up to each day", taken.to_lowercase())
    }));
    facts
}
