//! Turns a question into typed plans. It knows no SQL.

mod glance;
mod grammar;
mod item;
mod language;
mod linking;
mod outline;
mod reading;
mod signals;
mod text;
mod turn;

pub use glance::{FoundValue, nearest_tables, phrases, values_in};
pub use language::Languages;
pub use reading::{Candidate, Interpretation, understand};
pub use signals::{Signal, Signals, signals};
pub use turn::{Turn, has_pronoun, opens_as_follow_up};
