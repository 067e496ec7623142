//! Asks a suite's questions through the facade, and scores the answers by their results.

mod files;
mod log;
mod options;
mod report;
mod run;
mod score;
mod sql_script;
mod suite;
mod testbed;
mod trial;

pub use options::Options;
pub use report::{BaselineComparison, RunReport};
pub use run::{Event, Finished, run};
pub use score::Verdict;
pub use trial::Trial;
