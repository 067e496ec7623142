//! What one turn of a session leaves for the next.

use quern_planner::Turn;
use quern_state::conversations::ConversationTurn;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

const VERSION: u64 = 1;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SessionState {
    /// The planner's, for its follow-ups and clarifications.
    pub turn: Option<Turn>,
    pub by_the_loop: bool,
    /// The choices that the loop or the router offered.
    pub options: Vec<String>,
    /// The question that waits for a dataset to be chosen.
    pub unrouted: Option<String>,
}

impl SessionState {
    /// A turn that came to nothing is passed over, and so is one in a form that this release does not know.
    pub(crate) fn after<'a>(turns: impl DoubleEndedIterator<Item = &'a ConversationTurn>) -> Self {
        let states = turns.rev().filter(|turn| turn.state["version"] == VERSION);
        let mut states = states.filter_map(|turn| Self::deserialize(&turn.state).ok());
        states
            .find(|state| state.turn.is_some() || state.by_the_loop || state.unrouted.is_some())
            .unwrap_or_default()
    }

    pub(crate) fn stored(&self) -> Json {
        let mut stored = json!(self);
        stored["version"] = VERSION.into();
        stored
    }

    /// The option that a reply names, by its number or its words.
    pub(crate) fn chosen(&self, reply: &str) -> Option<&str> {
        let reply = reply.trim().trim_end_matches('.');
        let by_number = || self.options.get(reply.parse::<usize>().ok()?.checked_sub(1)?);
        let by_words = self.options.iter().find(|option| option.eq_ignore_ascii_case(reply));
        by_words.or_else(by_number).map(String::as_str)
    }
}
