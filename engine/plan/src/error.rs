//! Why a plan has no SQL.

use quern_core::Error;

pub(crate) type Result<T> = std::result::Result<T, PlanError>;

/// Each has a message and a hint that a person or a model can mend the plan by.
#[derive(Clone, Debug, PartialEq)]
pub enum PlanError {
    /// It relates tables that no known link connects.
    Unlinked(Error),
    Invalid(Error),
}

pub(crate) fn invalid(problem: impl Into<String>, hint: &str) -> PlanError {
    Error::invalid(problem).with_hint(hint).into()
}

impl From<Error> for PlanError {
    fn from(error: Error) -> Self {
        Self::Invalid(error)
    }
}

impl From<PlanError> for Error {
    fn from((PlanError::Unlinked(error) | PlanError::Invalid(error)): PlanError) -> Self {
        error
    }
}
