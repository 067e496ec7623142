//! Asks a suite's questions through the facade, and scores the answers by their results.

mod files;
mod fitting;
mod log;
mod report;
mod run;
mod score;
mod session;
mod sql_script;
mod suite;
mod testbed;
mod trial;

pub use fitting::{FitOptions, FitReport, fit};
pub use report::{BaselineComparison, RunReport};
pub use run::{Event, Finished, Options, run};
pub use score::Verdict;
pub use testbed::Servers;
pub use trial::Trial;
