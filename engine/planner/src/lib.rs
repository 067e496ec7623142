//! Turns a question into scored plans. It knows no SQL.

mod assembly;
mod candidate;
mod chart;
mod follow_up;
mod glance;
mod grammar;
mod language;
mod linking;
mod marks;
mod outline;
mod phrase;
mod proposals;
mod ranker;
mod reading;
mod refusal;
mod search;
mod suggestions;
mod text;
mod turn;

pub use candidate::{Candidate, Outcome, Readings};
pub use glance::{FoundValue, nearest_tables, phrases, values_in};
pub use language::Languages;
pub use proposals::{Proposal, Proposed, proposals};
pub use ranker::{Example, Feature, JudgedReading, Pool, Weights, fit};
pub use reading::{Ground, Interpretation, understand};
pub use refusal::Refusal;
pub use suggestions::{asks_for_help, suggestions};
pub use turn::{Turn, has_pronoun, opens_as_follow_up};

#[cfg(test)]
mod tests;
