//! Mistakes in a project's files, each with its place and its fix.

use std::fmt;
use std::sync::Arc;

use quern_core::{Error, ErrorCode};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct Position {
    /// Relative to the project folder, where the file is inside it.
    pub file: Arc<str>,
    /// From 1; 0 when the file as a whole is meant.
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub fn of_file(file: impl Into<Arc<str>>) -> Self {
        Self { file: file.into(), line: 0, column: 0 }
    }

    pub fn at_line(file: impl Into<Arc<str>>, line: usize) -> Self {
        Self { file: file.into(), line, column: 0 }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.column) {
            (0, _) => f.write_str(&self.file),
            (line, 0) => write!(f, "{}:{line}", self.file),
            (line, column) => write!(f, "{}:{line}:{column}", self.file),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct Problem {
    #[serde(flatten)]
    pub position: Position,
    pub message: String,
    pub hint: Option<String>,
}

impl Problem {
    pub fn new(position: Position, message: impl Into<String>) -> Self {
        Self { position, message: message.into(), hint: None }
    }

    pub fn from_error(position: Position, error: Error) -> Self {
        Self { position, message: error.message, hint: error.hint }
    }

    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// Hints at the known names nearest to a wrong one.
    #[must_use]
    pub fn suggesting<S: AsRef<str>>(mut self, wrong: &str, known: impl IntoIterator<Item = S>) -> Self {
        self.hint = quern_core::names::suggestion(wrong, known).or(self.hint);
        self
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.position, self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, "\n  hint: {hint}"))
    }
}

/// Every mistake that was found, in file order.
#[derive(Clone, Debug, PartialEq)]
pub struct Problems(pub Vec<Problem>);

impl From<Vec<Problem>> for Problems {
    fn from(mut problems: Vec<Problem>) -> Self {
        problems.sort();
        problems.dedup();
        Self(problems)
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl From<Problems> for Error {
    fn from(problems: Problems) -> Self {
        match problems.0.as_slice() {
            [only] => Self {
                hint: only.hint.clone(),
                ..Self::new(ErrorCode::InvalidConfig, format!("{}: {}", only.position, only.message))
            },
            all => Self::new(ErrorCode::InvalidConfig, format!("{} mistakes\n{problems}", all.len())),
        }
    }
}
