//! Classify a failure, then repair it: with no model where that is safe, and otherwise by telling the model.

mod keys;
mod names;
mod values;

use std::sync::Arc;
use std::time::Duration;

use quern_core::wording::clipped;
use quern_core::{Check, Error, ErrorCode, Outcome, StepKind, blocking};
use quern_dataset::Dataset;
use quern_host::{Diagnosis, Dialect, Failure, FailureClass, Recovery, TableHint};
use quern_query::{Output, Query};

pub(crate) use self::names::tables_in;
use crate::look_ups::Toolbox;
use crate::prompts::RepairVariables;
use crate::sql_text;
use quern_dataset::lessons::{Definition, Lesson};

pub(crate) const MOST_TRIES: u32 = 3;
const PAUSE_BEFORE_RETRY: Duration = Duration::from_millis(300);

/// A failure with its class, and what was looked up about it.
#[derive(Clone)]
pub(crate) struct Setback {
    pub error: Error,
    pub sql: String,
    pub diagnosis: Diagnosis,
    pub findings: Vec<String>,
    pub check: Option<Check>,
}

/// A repair that needed no model.
#[derive(Clone)]
pub struct Fix {
    class: FailureClass,
    wrong: String,
    /// What was changed, in words.
    change: String,
    sql: Option<String>,
    link: Option<Definition>,
}

/// How a statement ended, after every repair that needed no model.
pub(crate) struct Attempt {
    pub sql: String,
    /// There can be both, since a result that fails a check is still a result.
    pub output: Option<Output>,
    pub setback: Option<Setback>,
    pub fixes: Vec<Fix>,
}

impl Fix {
    fn new(setback: &Setback, change: String) -> Self {
        let (class, wrong) = (setback.diagnosis.class, setback.error.message.clone());
        Self { class, wrong, change, sql: None, link: None }
    }

    pub fn applied_to(&self, dataset: &Arc<Dataset>) -> Arc<Dataset> {
        let Some(link) = &self.link else { return dataset.clone() };
        let mut settings = dataset.settings().clone();
        link.declare(&mut settings);
        dataset.amended(settings)
    }

    pub fn assumption(&self) -> String {
        format!("the query was repaired ({}): {}", self.class, self.change)
    }

    pub(crate) fn is_retry(&self) -> bool {
        self.class == FailureClass::Environment
    }

    /// Whether its words may quote a cell.
    pub(crate) fn quotes_values(&self) -> bool {
        self.class == FailureClass::MissingDomainKnowledge
    }

    pub fn lesson(&self, question: &str) -> Lesson {
        let (wrong, approach) = (format!("{}: {}", self.class, self.wrong), self.change.clone());
        Lesson {
            question: question.to_owned(),
            wrong,
            approach,
            definition: self.link.clone(),
            ..Lesson::default()
        }
    }
}

impl Setback {
    pub(crate) async fn of_error(toolbox: &Toolbox<'_>, sql: &str, error: Error) -> Self {
        let diagnosis = classify(toolbox, Failure::from_error(sql, &error)).await;
        Self { error, sql: sql.to_owned(), diagnosis, findings: Vec::new(), check: None }
    }

    pub(crate) async fn of_check(toolbox: &Toolbox<'_>, sql: &str, check: &Check) -> Self {
        let diagnosis = classify(toolbox, Failure::from_check(sql, check)).await;
        let error = check.refusal();
        Self { error, sql: sql.to_owned(), diagnosis, findings: Vec::new(), check: Some(check.clone()) }
    }

    /// No change that a model could make would help.
    pub(crate) fn is_final(&self) -> bool {
        self.diagnosis.action == Recovery::Stop
            || matches!(self.error.code, ErrorCode::NotReadOnly | ErrorCode::NoModel | ErrorCode::Cancelled)
    }

    pub(crate) fn lesson(&self, question: &str) -> Lesson {
        let wrong = format!("{}: {}", self.diagnosis.class, self.error.message);
        let approach = self.diagnosis.hint.clone();
        Lesson { question: question.to_owned(), wrong, approach, ..Lesson::default() }
    }

    /// Checks and run-time errors quote cells, so without `shows_values` only their kind is told.
    pub(crate) fn variables(&self, question: &str, shows_values: bool, tries_left: u32) -> RepairVariables {
        use ErrorCode::{
            AmbiguousName, InvalidRequest, NotFound, NotUnderstood, SyntaxError, UnknownColumn, UnknownTable,
        };
        const ABOUT_NAMES: &[ErrorCode] = &[
            AmbiguousName,
            InvalidRequest,
            NotFound,
            NotUnderstood,
            SyntaxError,
            UnknownColumn,
            UnknownTable,
        ];
        let failed_check = self.check.as_ref().map(|check| format!("the check {} failed", check.name));
        let told = RepairVariables {
            question: question.to_owned(),
            query: self.sql.clone(),
            class: self.diagnosis.class.to_string(),
            error: failed_check.unwrap_or_else(|| self.error.code.to_string()),
            tries_left,
            ..RepairVariables::default()
        };
        if !shows_values && !ABOUT_NAMES.contains(&self.error.code) {
            return told;
        }
        let [error, hint] = [&self.error.message, &self.diagnosis.hint].map(|text| clipped(text, 1_500));
        RepairVariables { error, hint, findings: self.findings.clone(), ..told }
    }

    /// Leaves the failure's class in the trace, with what was done about it.
    pub(crate) fn record(&self, toolbox: &Toolbox<'_>, fix: Option<&Fix>) {
        let done = match fix {
            Some(fix) => &fix.change,
            None if self.is_final() => "stopped",
            None => "left to the model",
        };
        let mut step =
            toolbox.request.tracer.step(StepKind::Repair, format!("{}: {done}", self.diagnosis.class));
        step.set("class", self.diagnosis.class.to_string())
            .set("action", self.diagnosis.action.to_string())
            .set("classifier", &*self.diagnosis.plugin)
            .set("error", &*self.error.message)
            .set("needs_model", fix.is_none() && !self.is_final());
    }

    fn fact(&self, name: &str) -> Option<&str> {
        self.check.as_ref()?.facts.get(name)?.as_str()
    }

    async fn fix(&mut self, toolbox: &Toolbox<'_>, may_retry: bool) -> Option<Fix> {
        match self.diagnosis.action {
            _ if self.is_final() => None,
            Recovery::RewriteDialect => self.rewritten(toolbox).await,
            Recovery::ReviseQuery
                if matches!(self.diagnosis.class, FailureClass::Syntax | FailureClass::Dialect) =>
            {
                self.rewritten(toolbox).await
            }
            // Other dialects put text in double quotes, which DuckDB reads as a name.
            Recovery::InspectSchema => match names::fix(toolbox, self).await {
                Some(fix) => Some(fix),
                None => self.rewritten(toolbox).await,
            },
            Recovery::NormalizeKeys => keys::fix(toolbox, self).await,
            Recovery::LookUpValues | Recovery::SearchKnowledge => values::fix(toolbox, self).await,
            Recovery::Retry if may_retry => {
                tokio::time::sleep(PAUSE_BEFORE_RETRY).await;
                Some(Fix::new(self, "it was run again".to_owned()))
            }
            Recovery::Retry | Recovery::ReviseQuery | Recovery::Stop => None,
        }
    }

    async fn rewritten(&self, toolbox: &Toolbox<'_>) -> Option<Fix> {
        let (plugins, sql) = (toolbox.dataset.plugins().clone(), self.sql.clone());
        let rewritten =
            blocking(move || plugins.rewrite(&sql, Dialect::Any, Dialect::DuckDb)).await.ok()??;
        let change = format!("it was rewritten for DuckDB: {}", rewritten.changes.join("; "));
        (rewritten.sql != self.sql).then(|| Fix { sql: Some(rewritten.sql), ..Fix::new(self, change) })
    }
}

/// What the classifier plugins say. A failure that none of them knows goes to the model as it is.
async fn classify(toolbox: &Toolbox<'_>, mut failure: Failure) -> Diagnosis {
    let hint = |table: &Arc<quern_dataset::Table>| TableHint {
        name: table.name.to_string(),
        columns: table.columns.iter().map(|column| column.name.clone()).collect(),
    };
    failure.tables = tables_in(toolbox.dataset, &failure.sql).await.iter().map(hint).collect();
    let hint = failure.hint.clone().unwrap_or_default();
    let unknown = Diagnosis {
        class: FailureClass::ContractViolation,
        action: Recovery::ReviseQuery,
        hint,
        plugin: String::new(),
    };
    let plugins = toolbox.dataset.plugins().clone();
    blocking(move || plugins.classify(&failure)).await.ok().flatten().unwrap_or(unknown)
}

/// Runs a statement, and repairs it up to three times with no model.
pub(crate) async fn run(toolbox: &Toolbox<'_>, mut query: Query) -> Attempt {
    let (mut dataset, mut fixes) = (toolbox.dataset.clone(), Vec::<Fix>::new());
    loop {
        let toolbox = &Toolbox { dataset: &dataset, ..*toolbox };
        let (output, mut setback) = match toolbox.engine.run(&dataset, query.clone(), toolbox.request).await {
            Ok(output) => match output.checks.iter().find(|check| check.outcome == Outcome::Fail).cloned() {
                Some(check) => (Some(output), Setback::of_check(toolbox, &query.sql, &check).await),
                None => return Attempt { sql: query.sql, output: Some(output), setback: None, fixes },
            },
            Err(error) => (None, Setback::of_error(toolbox, &query.sql, error).await),
        };
        let may_retry = !fixes.iter().any(Fix::is_retry);
        let fix =
            if fixes.len() < MOST_TRIES as usize { setback.fix(toolbox, may_retry).await } else { None };
        setback.record(toolbox, fix.as_ref());
        let Some(fix) = fix else { return Attempt { sql: query.sql, output, setback: Some(setback), fixes } };
        query.sql = fix.sql.clone().unwrap_or(query.sql);
        dataset = fix.applied_to(&dataset);
        fixes.push(fix);
    }
}

/// The link that would make a failed join pass, if the classifier asks for one and the data bears it out.
pub async fn relink(toolbox: &Toolbox<'_>, sql: &str, check: &Check) -> Option<Fix> {
    if !check.facts.contains_key("from") {
        return None;
    }
    let mut setback = Setback::of_check(toolbox, sql, check).await;
    if setback.diagnosis.action != Recovery::NormalizeKeys {
        return None;
    }
    let fix = keys::fix(toolbox, &mut setback).await?;
    setback.record(toolbox, Some(&fix));
    Some(fix)
}

impl Toolbox<'_> {
    /// For SQL that a person wrote: the same error, with a repaired statement as its hint when one
    /// is valid. Nothing is run in the person's name.
    pub async fn advise(&self, mut query: Query, error: Error) -> Error {
        use ErrorCode::{QueryFailed, SyntaxError, UnknownColumn, UnknownTable};
        const LONGEST_ADVISED: usize = 4_000;
        if !matches!(error.code, QueryFailed | SyntaxError | UnknownColumn | UnknownTable)
            || query.sql.len() > LONGEST_ADVISED
        {
            return error;
        }
        let mut setback = Setback::of_error(self, &query.sql, error.clone()).await;
        let advice = Some(setback.diagnosis.hint.clone()).filter(|hint| !hint.is_empty());
        for _ in 0..MOST_TRIES {
            let Some(sql) = setback.fix(self, false).await.and_then(|fix| fix.sql) else { break };
            query.sql = sql;
            match self.engine.validate(self.dataset, query.clone(), &self.request.untraced()).await {
                Ok(_) => {
                    let own = error.hint.as_ref().map(|hint| format!("{hint}; ")).unwrap_or_default();
                    return error.with_hint(format!("{own}try: {}", sql_text::bare(&query.sql)));
                }
                Err(next) => setback = Setback::of_error(self, &query.sql, next).await,
            }
        }
        Error { hint: error.hint.or(advice), ..error }
    }
}
