//! Builds the planner's view of a dataset.

use std::sync::Arc;
use std::time::Duration;

use arrow::array::Float64Array;
use futures::StreamExt;
use itertools::Itertools;
use quern_core::{Error, ErrorCode, Request, Result, TableRef};
use quern_dataset::{Column, Link, LinkEnd, LinkOrigin, Table};
use quern_plan::{Compiled, KnownLink, Plan, Schema};
use quern_planner::{Candidate, Interpretation, Readings, Refusal, Turn};

use super::Planner;
use super::declarations::{calendar, definitions, planned_table};
use super::memory::{Remembered, Work};
use super::naming::{Choice, Said, reads};
use super::stored_values::PATIENCE_WITH_TABLES;

const DESCRIBED_AT_ONCE: usize = 8;
/// What is left of the trust in a plan over a table whose values were not all seen.
const TRUST_IN_UNREAD: f64 = 0.9;
const TIME_FOR_DISCOVERY: Duration = Duration::from_secs(20);

pub(super) struct View {
    pub schema: Arc<Schema>,
    /// In the order of the schema's own.
    pub tables: Vec<Arc<Table>>,
    pub remembered: Vec<Arc<Remembered>>,
    pub links: Vec<Link>,
    choice: Choice,
    /// The words of the question, and the names in the plan that it builds on.
    said: Said,
    /// What could not be read of stores that are up, and why.
    unread: Vec<(TableRef, String)>,
    /// Why some of the dataset is missing from the view.
    unavailable: Vec<Error>,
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
        let asked = focus.text();
        let (said, choice) =
            (Said::new(&asked), Choice::new(names.tables, &asked, self.dataset, self.languages));
        let mut asking = Vec::new();
        for name in &choice.tables {
            asking.push(self.describe(name, &said));
        }
        let answers: Vec<_> = futures::stream::iter(asking).buffered(DESCRIBED_AT_ONCE).collect().await;
        let answers = choice.tables.iter().zip(answers).map(|(name, it)| it.map_err(|error| (name, error)));
        let (described, failures): (Vec<_>, Vec<_>) = answers.partition_result();
        let failures = failures.into_iter().map(|(name, error)| (name.clone(), error)).collect_vec();
        let named = if let Focus::Plan(plan) = focus { plan.names() } else { Vec::new() };
        let plugins = self.dataset.plugins().clone();
        let convert = move |from: &str, to: &str| {
            let ends = plugins.convert(&Float64Array::from(vec![0.0, 1.0]), from, to).ok()?;
            let (offset, one) = ends.iter().flatten().collect_tuple()?;
            Some((one - offset, offset))
        };
        let tables = described.iter().map(|table| planned_table(table, &named, self.languages));
        let mut view = View {
            schema: Arc::new(Schema {
                tables: tables.collect(),
                links: Vec::new(),
                metrics: definitions(self.dataset.metrics()),
                terms: definitions(self.dataset.terms()),
                converter: Some(Arc::new(convert)),
                calendar: calendar(self.dataset.settings().calendar),
            }),
            tables: described,
            remembered: Vec::new(),
            links: Vec::new(),
            choice,
            said,
            unread: Vec::new(),
            unsearched: None,
            unavailable: names.unavailable,
        };
        for (name, error) in failures {
            match error.code {
                ErrorCode::Timeout => {
                    view.do_without(&name, &format!("{name} could not be described"), error)?
                }
                _ => view.unavailable.push(error),
            }
        }
        view.add_links(self.dataset.links_among(&view.tables)?);
        self.add_samples(&mut view, request).await?;
        if let Focus::Question(question, _) = focus {
            self.recall_values(&mut view, question);
            view.choice.add_implied_names(Arc::make_mut(&mut view.schema));
        }
        Ok(view)
    }

    /// Where types come from rows, describing a view runs it. Files have no views, and are slow only once.
    async fn describe(&self, name: &TableRef, said: &Said) -> Result<Arc<Table>> {
        let describing = self.dataset.table_unless_stalled(name);
        if self.dataset.source(&name.source)?.kind().language.is_none() || said.has(&name.table) {
            return describing.await;
        }
        self.unless_slow(name, Work::Describing, PATIENCE_WITH_TABLES, describing).await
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
}

impl Focus<'_> {
    /// The words by which tables are chosen. A reply to a question back may be a bare number.
    fn text(self) -> String {
        match self {
            Self::Question(question, previous) => {
                let planned = previous.and_then(Turn::plan).into_iter().flat_map(Plan::names);
                let options = previous.map(Turn::options).unwrap_or_default();
                [question].into_iter().chain(planned).chain(options.iter().map(String::as_str)).join(" ")
            }
            Self::Plan(plan) => plan.names().join(" "),
        }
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
        self.unavailable.iter().map(told).chain(self.unread_notes()).unique().collect()
    }

    fn unread_notes(&self) -> impl Iterator<Item = String> {
        self.unread.iter().map(|(_, note)| note.clone())
    }

    pub(super) fn is_named(&self, table: &Table) -> bool {
        table.synonyms.iter().chain([&table.name.table]).any(|name| self.said.has(name))
    }

    /// Notes what could not be read. Fails where the request itself cannot go on.
    pub(super) fn do_without(&mut self, table: &TableRef, what: &str, cause: Error) -> Result<()> {
        match cause.code {
            ErrorCode::Cancelled | ErrorCode::Busy => return Err(cause),
            ErrorCode::SourceUnavailable => self.unavailable.push(cause),
            _ => self.unread.push((table.clone(), format!("{what}: {}", cause.message))),
        }
        Ok(())
    }

    /// Weighs a reading against what the planner was not shown.
    pub(super) fn doubt(&self, reading: Interpretation) -> Interpretation {
        let mut reading = self.blame_outage(reading);
        if let Interpretation::Plans(Readings { refusal, .. }) | Interpretation::NotUnderstood(refusal) =
            &mut reading
        {
            let unsearched = self.unsearched.iter().filter(|_| refusal.is_for_want_of_a_link);
            let unsearched = unsearched.map(|part| format!("the search for one was not whole: {part}"));
            let hints = self.numbered_times().chain(refusal.error.hint.take()).chain(unsearched);
            refusal.error.hint =
                Some(hints.chain(self.unread_notes()).join("; ")).filter(|hint| !hint.is_empty());
        }
        reading
    }

    /// What is left of a plan's probability, given the tables that could not be read.
    pub(super) fn trust_in(&self, plan: &Plan) -> f64 {
        if self.unread.iter().any(|(table, _)| reads(plan, table)) { TRUST_IN_UNREAD } else { 1.0 }
    }

    pub(super) fn question_back(&self, question: &str, plan: &Plan) -> Option<String> {
        self.choice.question_back(question, plan)
    }

    /// The last change to the schema, since a role copies its table's values and links.
    pub(super) fn add_roles(&mut self) {
        self.schema = Arc::new(Arc::unwrap_or_clone(std::mem::take(&mut self.schema)).with_roles());
    }

    /// A hint for each time that SQLite keeps as a number. Only its owner knows what that number counts.
    fn numbered_times(&self) -> impl Iterator<Item = String> {
        self.tables.iter().filter(|table| self.is_named(table)).flat_map(|table| {
            let is_one = |column: &&Column| {
                let native = table.stored.column(&column.name).map(|it| it.native_type.to_uppercase());
                column.data_type.is_numeric()
                    && native.is_some_and(|native| native.starts_with("DATE") || native.starts_with("TIMESTAMP"))
            };
            table.columns.iter().filter(is_one).map(|column| {
                let name = table.name.column(&column.name);
                format!("`{name}` holds numbers: to ask by date, declare it with `type: timestamp` under `columns`")
            })
        })
    }

    /// A word that was guessed at, or a link that is missing, may well be in a store that is down.
    fn blame_outage(&self, reading: Interpretation) -> Interpretation {
        let is_outage =
            |cause: &&Error| matches!(cause.code, ErrorCode::SourceUnavailable | ErrorCode::Timeout);
        let outage = self.unavailable.iter().find(is_outage);
        let Some(refusal) = reading.refusal() else { return reading };
        let (cause, problem) = match reading.candidates().first() {
            _ if !refusal.words.is_empty() && reading.candidates().is_empty() => {
                (outage.or(self.unavailable.first()), refusal.error.message.as_str())
            }
            _ if !refusal.words.is_empty() || refusal.is_for_want_of_a_link => {
                (outage, refusal.error.message.as_str())
            }
            Some(best) if best.is_guess() => (outage, "the question's words could only be guessed at"),
            _ => return reading,
        };
        let Some(cause) = cause else { return reading };
        let error = Error { message: format!("{}; without it, {problem}", cause.message), ..cause.clone() };
        Interpretation::NotUnderstood(Refusal { error, ..refusal.clone() })
    }
}

fn place(schema: &Schema, end: &LinkEnd) -> Option<(usize, Vec<usize>)> {
    let (place, table) = schema.tables.iter().find_position(|table| table.name == end.table)?;
    Some((place, end.columns.iter().map(|name| table.position(name)).collect::<Option<_>>()?))
}
