//! Asks a suite's questions through the facade, and scores the answers by their results.

mod files;
mod log;
mod report;
mod run;
mod score;
mod stage;
mod suite;
mod trial;

pub use report::{Comparison, Report};
pub use run::{Event, Finished, Options, run};
pub use stage::Servers;
pub use trial::{Trial, Verdict};
