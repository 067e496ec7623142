//! The one error type that crosses crate boundaries.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, for programs to branch on. Later releases may add codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    /// A file of the project is wrong.
    InvalidConfig,
    /// The request or its arguments are wrong.
    InvalidRequest,
    /// A data file cannot be read as what it claims to be.
    InvalidFile,
    NotFound,
    Conflict,
    Unauthorized,
    Forbidden,
    /// The input passes a size limit, which the message names.
    LimitExceeded,
    /// Too many requests from this caller.
    RateLimited,
    /// The server is at its concurrency limit or shutting down.
    Busy,
    UnknownDataset,
    UnknownTable,
    UnknownColumn,
    /// A name fits several tables or columns.
    AmbiguousName,
    SyntaxError,
    /// A write, a second statement, file access or an extension load.
    NotReadOnly,
    /// The query was understood and failed as it ran.
    QueryFailed,
    /// Quern cannot do this with this store, file or model.
    Unsupported,
    /// Some of the question could not be accounted for.
    NotUnderstood,
    CheckFailed,
    /// A store cannot be reached, or died during the query.
    SourceUnavailable,
    PluginFailed,
    /// The request needs a model, and the project has none for that role.
    NoModel,
    ModelFailed,
    BudgetExceeded,
    Timeout,
    Cancelled,
    /// Quern's own state cannot be read or written.
    StateUnavailable,
    Internal,
}

impl ErrorCode {
    /// Whether Quern declined on purpose, as opposed to trying and failing.
    pub fn is_refusal(self) -> bool {
        matches!(self, Self::NotReadOnly | Self::NotUnderstood | Self::CheckFailed)
    }
}

impl fmt::Display for ErrorCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A cause and, where one is known, the fix. Neither may hold a secret.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Error {
    pub code: ErrorCode,
    pub message: String,
    pub hint: Option<String>,
    /// The name that was not found, for a repair.
    #[serde(skip)]
    pub unknown_name: Option<Box<str>>,
}

impl Error {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), hint: None, unknown_name: None }
    }

    /// A mistake in the request or its arguments.
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::InvalidRequest, message)
    }

    /// A fault in Quern itself, which no input should be able to cause.
    pub fn internal(cause: impl fmt::Display) -> Self {
        Self::new(ErrorCode::Internal, cause.to_string())
            .with_hint("this is a fault in Quern; please report it")
    }

    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// Puts the place of the failure, such as a source or a file, before the message.
    #[must_use]
    pub fn within(mut self, place: impl fmt::Display) -> Self {
        self.message = format!("{place}: {}", self.message);
        self
    }

    /// Hints at the known names nearest to a wrong one, if any is near.
    #[must_use]
    pub fn suggesting<S: AsRef<str>>(mut self, wrong: &str, known: impl IntoIterator<Item = S>) -> Self {
        self.hint = crate::names::suggestion(wrong, known).or(self.hint);
        self.unknown_name = Some(wrong.into());
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
