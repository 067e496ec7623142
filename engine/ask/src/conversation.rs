//! What one turn of a session leaves for the next.

use quern_dataset::lessons::Offer;
use quern_plan::Plan;
use quern_planner::{Languages, Turn};
use quern_state::conversations::ConversationTurn;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

const VERSION: u64 = 1;
/// No prompt has room for more.
pub(crate) const TURNS_RECALLED: usize = 20;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SessionState {
    /// The planner's, for its follow-ups and clarifications.
    pub turn: Option<Turn>,
    /// How the turn's options came about, which a pick is remembered with.
    pub offer: Option<Offer>,
    pub by_the_loop: bool,
    /// A correction's SQL answered a whole question, so what came before is not to be built on.
    pub by_stored_sql: bool,
    /// The choices that the loop or the router offered.
    pub options: Vec<String>,
    /// The question that waits for a dataset to be chosen.
    pub unrouted: Option<String>,
}

impl SessionState {
    /// The last of the turns that `is_wanted`, with its place. A turn that came to nothing is passed over, and so is
    /// one in a form that this release does not know.
    pub(crate) fn last(
        turns: &[ConversationTurn],
        is_wanted: impl Fn(&ConversationTurn) -> bool,
    ) -> Option<(usize, Self)> {
        let known = turns
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, turn)| turn.state["version"] == VERSION && is_wanted(turn));
        let mut states = known.filter_map(|(at, turn)| Some((at, Self::deserialize(&turn.state).ok()?)));
        states.find(|(_, state)| {
            state.turn.is_some() || state.by_the_loop || state.by_stored_sql || state.unrouted.is_some()
        })
    }

    /// The last in one dataset.
    pub(crate) fn last_in(dataset: &str, turns: &[ConversationTurn]) -> Option<(usize, Self)> {
        Self::last(turns, |turn| turn.dataset.as_deref() == Some(dataset))
    }

    /// The planner's reading that a reply picks, with its sentence.
    pub(crate) fn picked(&self, reply: &str, languages: &Languages) -> Option<(&str, &Plan)> {
        self.turn.as_ref()?.chosen(reply, languages)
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
