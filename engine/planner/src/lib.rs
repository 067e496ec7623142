//! Turns a question into scored plans. It knows no SQL.

mod assembly;
mod candidate;
mod chart;
mod follow_up;
mod glance;
mod grammar;
mod language;
mod linking;
mod outline;
mod phrase;
mod ranker;
mod reading;
mod refusal;
mod search;
mod text;
mod turn;

pub use candidate::{Candidate, Outcome, Readings};
pub use glance::{FoundValue, nearest_tables, phrases, values_in};
pub use language::Languages;
pub use ranker::{Example, Feature, JudgedReading, Pool, Weights, fit};
pub use reading::{Ground, Interpretation, understand};
pub use refusal::Refusal;
pub use turn::{Turn, has_pronoun, opens_as_follow_up};

#[cfg(test)]
mod tests;
