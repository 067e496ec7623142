//! The mistakes and warnings of one reading of the settings.

use std::sync::Arc;

use quern_core::Error;

use crate::yaml::Node;
use crate::{Position, Problem};

/// Gathers mistakes and warnings while settings are read, so that all are reported at once.
#[derive(Debug, Default)]
pub struct Findings {
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
    pub(crate) written: Option<Arc<Node>>,
}

impl Findings {
    /// A mistake at a path, as [`Settings::position`] reads it.
    pub fn error(&mut self, at: &[&str], message: impl Into<String>, hint: impl Into<String>) {
        self.errors.push(Problem::new(self.position(at), message).with_hint(hint));
    }

    pub(crate) fn mistake(&mut self, at: &[&str], mistake: Option<Error>) {
        let problem = mistake.map(|error| Problem::from_error(self.position(at), error));
        self.errors.extend(problem);
    }

    pub fn warning(&mut self, at: &[&str], message: impl Into<String>, hint: impl Into<String>) {
        self.warnings.push(Problem::new(self.position(at), message).with_hint(hint));
    }

    /// A name that refers to no `what`, with the nearest that do.
    pub fn unknown<S: AsRef<str>>(
        &mut self,
        at: &[&str],
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = S>,
    ) {
        let problem = Problem::new(self.position(at), format!("`{name}` is not a {what}"));
        self.errors.push(problem.with_hint("declare it, or remove this mention").suggesting(name, known));
    }

    pub(crate) fn position(&self, at: &[&str]) -> Position {
        self.written.as_ref().map_or_else(|| Position::of_file("tools.yaml"), |root| root.position_of(at))
    }
}
