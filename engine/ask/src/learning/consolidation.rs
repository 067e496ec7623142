//! Merging stored corrections and eval failures into `kb/corrections`, for a person to review.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use quern_config::{Problems, yaml};
use quern_core::{Error, ErrorCode, Request, Result, Scope};
use quern_dataset::Dataset;
use quern_dataset::knowledge::{Document, Layer, words};
use quern_dataset::lessons::Lesson;
use quern_state::corrections::CorrectionStatus;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::Correction;
use super::validation::validated;
use crate::Asker;

const ENTRY_START: &str = "\n## ";
const MARK: &str = "<!-- entry ";
const CODE_INDENT: &str = "    ";

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Consolidation {
    /// The entries that are new in a draft.
    pub added: usize,
    /// Why each outdated entry was dropped.
    pub dropped: Vec<String>,
    /// The files that changed.
    pub files: Vec<String>,
    /// Eval failures that belong to no dataset of this project.
    pub passed_over: usize,
}

/// A line of `.quern/eval/SUITE.failures.jsonl`.
#[derive(Deserialize)]
struct EvalFailure {
    dataset: Option<String>,
    question: String,
    wrong: String,
    expected_sql: Option<String>,
}

impl Asker {
    /// New entries go into a draft, which no prompt uses until a person takes `draft: true` out of it.
    pub async fn consolidate(&self, dataset: Option<&str>, request: &Request) -> Result<Consolidation> {
        request.caller.require(Scope::Admin)?;
        let service = &self.service;
        let failures = eval_failures(&service.settings.project.state_dir().join("eval"))?;
        let is_ours =
            |failure: &&EvalFailure| service.dataset(failure.dataset.as_deref(), &request.caller).is_ok();
        let (ours, others): (Vec<_>, Vec<_>) = failures.iter().partition(is_ours);
        let mut report = Consolidation { passed_over: others.len(), ..Consolidation::default() };
        for name in dataset.map_or_else(|| service.dataset_names(&request.caller), |name| vec![name]) {
            // What is only hidden still fits the schema, and must be there when it is shown again.
            let dataset = &service.served(Some(name), &request.caller).await?.unhidden();
            let own = ours.iter().filter(|failure| failure.dataset.as_deref().is_none_or(|of| of == name));
            let lessons = own.map(|failure| failure.lesson()).collect();
            self.consolidate_dataset(dataset, lessons, &mut report, request).await?;
        }
        Ok(report)
    }

    async fn consolidate_dataset(
        &self,
        dataset: &Arc<Dataset>,
        failures: Vec<Lesson>,
        report: &mut Consolidation,
        request: &Request,
    ) -> Result<()> {
        let state_db = &self.service.state_db;
        let mut stored: Vec<Correction> = state_db.corrections(Some(dataset.name())).await?;
        // A pick is the planner's to replay, and its dates hold only for the day that it was made on.
        stored.retain(|stored| stored.lesson.pick.is_none());
        let (revoked, live): (Vec<_>, Vec<_>) =
            stored.into_iter().partition(|stored| stored.status == CorrectionStatus::Revoked);
        let live = self.service.unless_withheld::<Correction>(live, &request.caller).await?;
        let mut withdrawn: HashSet<String> = revoked.iter().map(|stored| mark(&stored.lesson)).collect();
        let mut lessons = Vec::new();
        let live = live.into_iter().map(|stored| (Some(stored.id), stored.lesson));
        for (id, lesson) in live.chain(failures.into_iter().map(|lesson| (None, lesson))) {
            let Some(reason) = self.outdated(&lesson, dataset, request).await? else {
                lessons.push(lesson);
                continue;
            };
            if let Some(id) = id {
                state_db.decide_correction(&id, CorrectionStatus::Revoked, &request.caller.name).await?;
            }
            report.dropped.push(format!("{}: {reason}", title(&lesson)));
            withdrawn.insert(mark(&lesson));
        }
        withdrawn.retain(|withdrawn| lessons.iter().all(|lesson| mark(lesson) != *withdrawn));

        let project = &self.service.settings.project;
        let is_own = |document: &&Document| {
            document.layer == Layer::Corrections && document.datasets == [dataset.name()]
        };
        let documents: Vec<&Document> =
            self.service.agent.knowledge().documents().iter().filter(is_own).collect();
        lessons.retain(|lesson| !documents.iter().any(|document| document.text.contains(&mark(lesson))));
        let mut entries: Vec<String> = lessons.iter().unique_by(|lesson| mark(lesson)).map(entry).collect();
        report.added += entries.len();
        for document in documents {
            let path = project.resolve(&document.path);
            let before = yaml::read_text(&path, &document.path).map_err(Problems::from)?;
            let mut text = self.without_outdated(&before, &withdrawn, dataset, report, request).await?;
            if document.draft {
                text.extend(entries.drain(..));
            }
            if text != before {
                write(&path, &text)?;
                report.files.push(document.path.clone());
            }
        }
        if !entries.is_empty() {
            let path = free_path(&project.kb_dir().join("corrections"), dataset.name());
            let name = dataset.name();
            let opening = format!(
                "---\ndatasets: [{}]\n# Review each entry, then remove the next line.\ndraft: true\n---\n# Corrections for {name}\n",
                json!(name)
            );
            write(&path, &(opening + &entries.concat()))?;
            report.files.push(project.display(&path));
        }
        Ok(())
    }

    /// Only entries that carry a mark are judged; what a person wrote by hand stays.
    async fn without_outdated(
        &self,
        text: &str,
        withdrawn: &HashSet<String>,
        dataset: &Arc<Dataset>,
        report: &mut Consolidation,
        request: &Request,
    ) -> Result<String> {
        let mut kept = Vec::new();
        for (at, part) in text.split(ENTRY_START).enumerate() {
            let mark = part.lines().map(str::trim).find(|line| at > 0 && line.starts_with(MARK));
            let sql = Some(part.lines().filter_map(|line| line.strip_prefix(CODE_INDENT)).join("\n"))
                .filter(|sql| !sql.trim().is_empty());
            let reason = match mark {
                Some(mark) if withdrawn.contains(mark) => Some("it was revoked".to_owned()),
                Some(_) => self.outdated(&Lesson { sql, ..Lesson::default() }, dataset, request).await?,
                None => None,
            };
            let heading = format!("{}: ", part.lines().next().unwrap_or_default().trim());
            match reason {
                Some(_) if report.dropped.iter().any(|told| told.starts_with(&heading)) => {}
                Some(reason) => report.dropped.push(heading + &reason),
                None => kept.push(part),
            }
        }
        Ok(kept.join(ENTRY_START))
    }

    /// Why the schema no longer fits a lesson. A store that is down proves nothing, and is an error.
    async fn outdated(
        &self,
        lesson: &Lesson,
        dataset: &Arc<Dataset>,
        request: &Request,
    ) -> Result<Option<String>> {
        use ErrorCode::{
            AmbiguousName, InvalidRequest, NotReadOnly, QueryFailed, SyntaxError, UnknownColumn, UnknownTable,
        };
        const MISFITS: &[ErrorCode] = &[
            AmbiguousName,
            InvalidRequest,
            NotReadOnly,
            QueryFailed,
            SyntaxError,
            UnknownColumn,
            UnknownTable,
        ];
        match validated(lesson.clone(), &self.service, dataset, request).await {
            Ok(_) => Ok(None),
            Err(error) if MISFITS.contains(&error.code) => Ok(Some(error.message)),
            Err(error) => Err(error),
        }
    }
}

impl EvalFailure {
    fn lesson(&self) -> Lesson {
        let approach = if self.expected_sql.is_some() {
            "the suite expects this statement"
        } else {
            "not known; write it here"
        };
        Lesson {
            question: self.question.clone(),
            wrong: self.wrong.clone(),
            approach: approach.to_owned(),
            sql: self.expected_sql.clone(),
            ..Lesson::default()
        }
    }
}

fn eval_failures(folder: &Path) -> Result<Vec<EvalFailure>> {
    let files = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut failures = Vec::new();
    for file in files.filter(|file| file.to_string_lossy().ends_with(".failures.jsonl")).sorted() {
        let text = std::fs::read_to_string(&file).map_err(|cause| failed(&file, &cause))?;
        for (at, line) in text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
            failures.push(serde_json::from_str(line).map_err(|cause| {
                Error::new(ErrorCode::InvalidFile, format!("{}:{}: {cause}", file.display(), at + 1))
                    .with_hint("run the suite again, or delete the file")
            })?);
        }
    }
    Ok(failures)
}

/// The same for two lessons that define the same thing, or that teach the same about one question.
fn mark(lesson: &Lesson) -> String {
    let essence = match &lesson.definition {
        Some(definition) => json!(definition),
        None => json!([
            words::split(&lesson.resolved_question()),
            lesson.sql.as_ref().unwrap_or(&lesson.approach)
        ]),
    };
    format!("{MARK}{} -->", hex::encode(&Sha256::digest(essence.to_string())[..6]))
}

fn one_line(text: &str) -> String {
    text.split_whitespace().join(" ")
}

fn title(lesson: &Lesson) -> String {
    one_line(&if lesson.question.is_empty() { lesson.approach.clone() } else { lesson.resolved_question() })
}

fn entry(lesson: &Lesson) -> String {
    let facts = [
        ("What was wrong", &lesson.wrong),
        ("Correct approach", &lesson.approach),
        ("Definition", &lesson.further_definition().unwrap_or_default()),
    ];
    let facts = facts
        .iter()
        .filter(|(_, text)| !text.is_empty())
        .map(|(label, text)| format!("{label}: {}\n", one_line(text)))
        .join("\n");
    let indented = |sql: &String| sql.lines().map(|line| format!("{CODE_INDENT}{line}\n")).join("");
    let sql = lesson.sql.as_ref().map(|sql| format!("\n{}", indented(sql))).unwrap_or_default();
    format!("{ENTRY_START}{}\n{}\n{facts}{sql}", title(lesson), mark(lesson))
}

fn free_path(folder: &Path, dataset: &str) -> PathBuf {
    let stem = dataset.replace(|c: char| !c.is_alphanumeric() && c != '_', "-");
    let (mut path, mut number) = (folder.join(format!("{stem}.md")), 1);
    while path.exists() {
        number += 1;
        path = folder.join(format!("{stem}-{number}.md"));
    }
    path
}

/// Whole or not at all.
fn write(path: &Path, text: &str) -> Result<()> {
    let replace = || {
        let folder = path.parent().unwrap_or(path);
        std::fs::create_dir_all(folder)?;
        let hidden = folder.join(format!(".{}.tmp", uuid::Uuid::new_v4()));
        std::fs::File::create(&hidden)?
            .write_all(text.as_bytes())
            .and_then(|()| std::fs::rename(&hidden, path))
            .inspect_err(|_| drop(std::fs::remove_file(&hidden)))
    };
    replace().map_err(|cause| failed(path, &cause))
}

fn failed(path: &Path, cause: &std::io::Error) -> Error {
    Error::new(ErrorCode::InvalidFile, format!("{}: {cause}", path.display()))
        .with_hint("check the file's permissions and the free space")
}
