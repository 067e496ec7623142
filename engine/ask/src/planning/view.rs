//! Builds the planner's view of a dataset.

use std::sync::Arc;
use std::time::Duration;

use arrow::array::Float64Array;
use indexmap::IndexMap;
use itertools::Itertools;
use quern_core::{Collation, DataType, Error, ErrorCode, Request, Result, TableRef};
use quern_dataset::{Link, LinkEnd, LinkOrigin, Table};
use quern_plan::{Compiled, Definition, KnownColumn, KnownLink, KnownTable, LongFormat, Plan, Schema};
use quern_planner::{Candidate, Interpretation, Languages, Turn};

use super::Planner;

/// In a larger dataset, only the tables whose names a question comes near are described.
const MOST_TABLES: usize = 60;
const DEEPEST_FIELD: usize = 3;
const TIME_FOR_DISCOVERY: Duration = Duration::from_secs(20);

pub(super) struct View {
    pub schema: Arc<Schema>,
    /// In the order of the schema's own.
    pub tables: Vec<Arc<Table>>,
    pub links: Vec<Link>,
    /// The places of the tables whose values are only a sample.
    pub sampled: Vec<usize>,
    /// Why some of the dataset is missing from the view.
    pub unavailable: Vec<Error>,
    /// What the search for links had to leave out.
    pub unsearched: Option<String>,
}

#[derive(Clone, Copy)]
pub(super) enum Focus<'a> {
    Question(&'a str, Option<&'a Turn>),
    Plan(&'a Plan),
}

impl Planner<'_> {
    pub(super) async fn view(&self, focus: Focus<'_>, request: &Request) -> Result<View> {
        let mut names = self.dataset.tables().await;
        if let Focus::Question(..) = focus {
            // Totals repeat their table's columns, and a question means the rows.
            names.tables.retain(|name| !name.table.ends_with(TableRef::TOTALS_SUFFIX));
        }
        if names.tables.len() > MOST_TABLES {
            let text = self.text_of(focus);
            names.tables = quern_planner::nearest_tables(&text, names.tables, self.languages, MOST_TABLES);
        }
        let described = self.dataset.describe(&names.tables).await;
        let named = if let Focus::Plan(plan) = focus { plan.names() } else { Vec::new() };
        let plugins = self.dataset.plugins().clone();
        let convert = move |from: &str, to: &str| {
            let ends = plugins.convert(&Float64Array::from(vec![0.0, 1.0]), from, to).ok()?;
            let (offset, one) = ends.iter().flatten().collect_tuple()?;
            Some((one - offset, offset))
        };
        let tables = described.tables.iter().map(|table| planned_table(table, &named, self.languages));
        let mut view = View {
            schema: Arc::new(Schema {
                tables: tables.collect(),
                links: Vec::new(),
                metrics: definitions(self.dataset.metrics()),
                terms: definitions(self.dataset.terms()),
                converter: Some(Arc::new(convert)),
            }),
            tables: described.tables,
            links: Vec::new(),
            sampled: Vec::new(),
            unsearched: None,
            unavailable: [names.unavailable, described.unavailable].concat(),
        };
        view.add_links(self.dataset.links_among(&view.tables)?);
        self.add_stored_values(&mut view, request).await?;
        Ok(view)
    }

    /// Whether running a plan has shown a column to be of another type than the plan was made for.
    pub(super) fn has_outgrown(&self, view: &View) -> bool {
        view.tables
            .iter()
            .any(|seen| self.dataset.last_known(&seen.name).is_some_and(|now| now.columns != seen.columns))
    }

    /// Says whether any was found.
    pub(super) async fn discover_links(&self, view: &mut View, request: &Request) -> Result<bool> {
        if !self.dataset.settings().discover_links {
            return Ok(false);
        }
        let found = self.dataset.discover(&view.tables, TIME_FOR_DISCOVERY, request).await?;
        view.unsearched = found.skipped.into_iter().next();
        let known = view.links.len();
        view.add_links(found.links.into_iter().map(|found| found.best.link).collect());
        Ok(view.links.len() > known)
    }

    /// The words by which tables are chosen. Whatever the dataset declares is worth describing.
    fn text_of(&self, focus: Focus<'_>) -> String {
        let (question, plan) = match focus {
            Focus::Question(question, previous) => (question, previous.and_then(Turn::plan)),
            Focus::Plan(plan) => ("", Some(plan)),
        };
        let settings = self.dataset.settings();
        let linked = settings.links.iter().flat_map(|link| link.from.iter().chain(link.to.iter()));
        let defined = settings.metrics.values().chain(settings.terms.values()).map(|known| &known.sql);
        let declared = settings.tables.keys().chain(settings.columns.keys()).chain(linked).chain(defined);
        let planned = plan.into_iter().flat_map(Plan::names);
        [question].into_iter().chain(planned).chain(declared.map(String::as_str)).join(" ")
    }
}

impl View {
    fn add_links(&mut self, links: Vec<Link>) {
        let schema = Arc::make_mut(&mut self.schema);
        for link in links {
            let (Some((from, referring)), Some((to, referred))) =
                (place(schema, &link.from), place(schema, &link.to))
            else {
                continue;
            };
            let pairs = referring.into_iter().zip(referred).collect();
            let is_discovered = link.origin == LinkOrigin::Discovered;
            schema.links.push(KnownLink { from, to, pairs, is_discovered });
            self.links.push(link);
        }
    }

    /// The links that a statement follows and that the dataset does not declare.
    pub(super) fn discovered(&self, compiled: &Compiled) -> Vec<Link> {
        let followed = compiled.links.iter().map(|place| &self.links[*place]);
        followed.filter(|link| link.origin == LinkOrigin::Discovered).cloned().collect()
    }

    pub(super) fn assumptions(&self, candidate: &Candidate, compiled: &Compiled) -> Vec<String> {
        let links = self.discovered(compiled).iter().map(Link::assumption).collect();
        [candidate.assumptions.clone(), compiled.assumptions.clone(), links, self.omissions()].concat()
    }

    pub(super) fn omissions(&self) -> Vec<String> {
        let told = |cause: &Error| format!("a part of the dataset was not considered: {}", cause.message);
        self.unavailable.iter().map(told).unique().collect()
    }

    /// A word that was guessed at, or a link that is missing, may well be in a store that is down.
    pub(super) fn doubt(&self, reading: Interpretation) -> Interpretation {
        let is_outage =
            |cause: &&Error| matches!(cause.code, ErrorCode::SourceUnavailable | ErrorCode::Timeout);
        let outage = self.unavailable.iter().find(is_outage);
        let (cause, problem) = match &reading {
            Interpretation::NotUnderstood { words, error } if !words.is_empty() => {
                (outage.or(self.unavailable.first()), error.message.as_str())
            }
            Interpretation::Unlinked(error) => (outage, error.message.as_str()),
            Interpretation::Plans(candidates) | Interpretation::Incomplete { choices: candidates, .. }
                if candidates.iter().any(Candidate::is_guess) =>
            {
                (outage, "the question's words could only be guessed at")
            }
            _ => return reading,
        };
        let Some(cause) = cause else { return reading };
        let error = Error { message: format!("{}; without it, {problem}", cause.message), ..cause.clone() };
        let words =
            if let Interpretation::NotUnderstood { words, .. } = reading { words } else { Vec::new() };
        Interpretation::NotUnderstood { words, error }
    }
}

fn place(schema: &Schema, end: &LinkEnd) -> Option<(usize, Vec<usize>)> {
    let (place, table) = schema.tables.iter().find_position(|table| table.name == end.table)?;
    Some((place, end.columns.iter().map(|name| table.position(name)).collect::<Option<_>>()?))
}

fn definitions(declared: &IndexMap<String, quern_config::datasets::Definition>) -> Vec<Definition> {
    let each = declared.iter().map(|(name, known)| Definition {
        name: name.clone(),
        synonyms: known.synonyms.clone(),
        sql: known.sql.clone(),
    });
    each.collect()
}

/// A lineage column is there only when a plan names it.
fn planned_table(table: &Table, named: &[&str], languages: &Languages) -> KnownTable {
    let is_named = |column: &str| named.iter().any(|name| name.rsplit('.').next() == Some(column));
    let shown =
        table.columns.iter().filter(|column| !column.is_lineage || is_named(&column.name)).collect_vec();
    let mut columns = Vec::new();
    for column in &shown {
        let stated = || languages.unit_in_header(&column.name).filter(|_| column.data_type.is_numeric());
        columns.push(KnownColumn {
            collation: column.collation.clone(),
            synonyms: column.synonyms.clone(),
            unit: column.unit.clone().or_else(stated),
            unit_column: shown.iter().position(|other| Some(&other.name) == column.unit_column.as_ref()),
            is_unique: table.is_unique(std::slice::from_ref(&column.name)),
            other_names: column.values.clone().into_iter().collect(),
            ..KnownColumn::new(&column.name, column.data_type.clone())
        });
    }
    for column in &shown {
        add_fields(std::slice::from_ref(&column.name), &column.data_type, &column.collation, &mut columns);
    }
    let mut planned = KnownTable::new(table.name.clone(), columns);
    planned.synonyms = table.synonyms.clone();
    planned.is_view = table.stored.is_view;
    planned.exclude_from_averages = table.exclude_from_averages.clone();
    let key = table.primary_key.iter().map(|name| planned.position(name));
    planned.key = key.collect::<Option<_>>().unwrap_or_default();
    planned.measures = table.measures.as_ref().and_then(|long| {
        Some(LongFormat { name: planned.position(&long.name)?, value: planned.position(&long.value)? })
    });
    planned
}

fn add_fields(path: &[String], data_type: &DataType, collation: &Collation, columns: &mut Vec<KnownColumn>) {
    let DataType::Struct(fields) = data_type else { return };
    for (name, inner) in fields.iter().filter(|_| path.len() < DEEPEST_FIELD) {
        let path = [path, std::slice::from_ref(name)].concat();
        let collation = collation.of_field(name).clone();
        add_fields(&path, inner, &collation, columns);
        columns.push(KnownColumn { path, collation, ..KnownColumn::new(name, inner.clone()) });
    }
}
