//! Rows that a store's own access rules keep from Quern.

use quern_core::{Error, Result};

#[derive(Clone, Debug, PartialEq)]
pub enum Restriction {
    /// Some may be missing, as the text says.
    Partial(String),
    /// All of a table's are, so no result that rests on it means anything.
    Total(Error),
}

impl Restriction {
    /// What an answer must say, or the error that takes its place.
    pub fn notes(restrictions: &[Self]) -> Result<Vec<String>> {
        let note = |restriction: &Self| match restriction {
            Self::Partial(note) => Ok(note.clone()),
            Self::Total(error) => Err(error.clone()),
        };
        restrictions.iter().map(note).collect()
    }
}
