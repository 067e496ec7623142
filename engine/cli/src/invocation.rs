//! What every command is given, and how it ends.

use std::fmt::Display;
use std::process::ExitCode;
use std::time::Duration;

use quern_config::Project;
use quern_core::{Answer, Error, ErrorCode, Request, Result, Status};
use quern_runtime::Quern;
use serde::Serialize;
use tokio::sync::OnceCell;

use crate::terminal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Done = 0,
    Failed = 1,
    /// Or wrong configuration.
    WrongUsage = 2,
    /// Refused, in need of clarification, or a failed check under `--strict`.
    Declined = 3,
}

impl Exit {
    pub(crate) fn of_answer(answer: &Answer) -> Self {
        match (answer.status, &answer.error) {
            (Status::Answered, _) => Self::Done,
            (Status::Refused | Status::NeedsClarification, _) => Self::Declined,
            (Status::Failed, error) => error.as_ref().map_or(Self::Failed, Self::of_error),
        }
    }

    fn of_error(error: &Error) -> Self {
        match error.code {
            ErrorCode::InvalidConfig
            | ErrorCode::InvalidRequest
            | ErrorCode::NoModel
            | ErrorCode::UnknownDataset => Self::WrongUsage,
            code if code.is_refusal() => Self::Declined,
            _ => Self::Failed,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

pub(crate) struct Invocation {
    pub(crate) project: Project,
    pub(crate) dataset: Option<String>,
    pub(crate) json: bool,
    quern: OnceCell<Quern>,
}

impl Invocation {
    pub(crate) fn new(project: Project, dataset: Option<String>, json: bool) -> Self {
        Self { project, dataset, json, quern: OnceCell::new() }
    }

    pub(crate) async fn run(&self, command: impl Future<Output = Result<Exit>>) -> Exit {
        let exit = command.await.unwrap_or_else(|error| self.report(&error));
        if let Some(quern) = self.quern.get()
            && let Err(error) = quern.service().close().await
        {
            eprintln!("warning: the trace was not stored: {}", terminal::printable(&error.message));
        }
        exit
    }

    /// The open project, which is closed when the command ends.
    pub(crate) async fn open(&self) -> Result<&Quern> {
        self.quern.get_or_try_init(|| Quern::open(self.project.clone())).await
    }

    /// A request that Ctrl-C cancels, so that the work stops in every store. A second one ends the process.
    pub(crate) fn request(&self) -> Request {
        let request = Request::local();
        let cancel = request.cancel.clone();
        tokio::spawn(async move {
            let interrupted = cancel.run_until_cancelled(tokio::signal::ctrl_c()).await;
            if interrupted.is_some_and(|signal| signal.is_ok()) {
                cancel.cancel();
                if tokio::time::timeout(Duration::from_secs(5), tokio::signal::ctrl_c()).await.is_ok() {
                    std::process::exit(130);
                }
            }
        });
        request
    }

    /// Prints `document` under `--json`, and otherwise the text.
    pub(crate) fn print<T: Display>(&self, document: &impl Serialize, text: impl FnOnce() -> T) {
        if self.json { terminal::print_json(document) } else { terminal::print_text(text()) }
    }

    pub(crate) fn report(&self, error: &Error) -> Exit {
        if self.json {
            terminal::print_json_error(error)
        } else {
            terminal::print_error(error)
        }
        Exit::of_error(error)
    }
}
