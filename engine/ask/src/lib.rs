//! The one path of a question: route, recall, plan, consult a model, run, word and learn.
//!
//! It knows nothing of tools or transports.

mod answering;
mod asker;
mod conversation;
mod inquiry;
pub mod learning;
mod planning;
mod question;
mod resolution;
mod routing;

pub use asker::Asker;
pub use planning::{
    MOST_OPTIONS, PlanHandling, Planned, Planner, Reading, Support, TriedReading, is_worth_offering,
};
pub use quern_agent::{Prompt, check_names};
pub use quern_planner::Proposed;
pub use question::Question;
