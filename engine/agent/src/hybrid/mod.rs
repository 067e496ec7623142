//! `hybrid` mode: a small model chooses among the planner's readings, or rewords a question that has none.
//!
//! It writes neither SQL nor a plan.

mod choice;
mod outline;
mod rewording;

use quern_core::wording::clipped;

pub use self::rewording::Rewording;
use crate::consultation::Consultation;

impl Consultation<'_> {
    fn previous_question(&self) -> String {
        clipped(self.history.last().map_or("", |turn| &turn.question), 300)
    }
}
