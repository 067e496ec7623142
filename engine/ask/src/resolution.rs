//! Which question a turn stands for, and so where a correction of it holds.
//!
//! "2" stands for the question that it settles, and "and in York?" means something only after what it followed.

use quern_core::{Request, Result};
use quern_dataset::lessons::{Antecedent, Learned, Recalled};
use quern_planner::{Turn, opens_as_follow_up};
use quern_service::Service;
use quern_state::conversations::{ConversationTurn, TurnKey};
use serde_json::json;

use crate::conversation::{SessionState, TURNS_RECALLED};
use crate::planning::Planner;

pub(crate) struct Resolved {
    pub question: String,
    /// None for a question that stands alone.
    pub after: Option<Antecedent>,
}

#[derive(Clone, Copy)]
pub(crate) struct Resolver<'a> {
    pub service: &'a Service,
    pub planner: Planner<'a>,
    pub request: &'a Request,
}

impl Resolver<'_> {
    /// `earlier` holds the turns of the session before these words.
    pub(crate) async fn resolve(&self, words: &str, earlier: &[ConversationTurn]) -> Resolved {
        let (question, earlier) = self.asked(words, earlier);
        let after = match self.antecedent(earlier) {
            Some((antecedent, turn)) => {
                self.planner.is_follow_up(question, turn.as_ref(), self.request).await.then_some(antecedent)
            }
            None => None,
        };
        Resolved { question: question.to_owned(), after }
    }

    /// None when the turn is no longer kept, or is withheld.
    pub(crate) async fn resolve_stored(&self, key: TurnKey<'_>) -> Result<Option<Resolved>> {
        let reading = self.service.turns_up_to(key, TURNS_RECALLED, &self.request.caller);
        let turns = self.service.briefly(reading).await?;
        let Some((turn, earlier)) = turns.split_last() else { return Ok(None) };
        Ok(Some(self.resolve(&turn.question, earlier).await))
    }

    /// Drops the lessons of follow-ups that followed something else than `question` does.
    pub(crate) async fn keep_what_holds(
        &self,
        recalled: &mut Recalled,
        question: &str,
        earlier: &[ConversationTurn],
    ) {
        if recalled.exact.is_empty() && recalled.similar.is_empty() {
            return;
        }
        let (antecedent, turn) =
            self.antecedent(earlier).map_or((None, None), |(found, turn)| (Some(found), turn));
        let is_here =
            |after: Option<&Antecedent>| after.map(|it| &it.basis) == antecedent.as_ref().map(|it| &it.basis);
        let mut misplaced = Vec::new();
        for entry in &recalled.exact {
            let holds = match &entry.lesson.after {
                Some(after) => is_here(Some(after)),
                // A pick is replayed only where the question has that reading.
                None if entry.lesson.pick.is_some() => true,
                None if self.planner.is_follow_up(question, turn.as_ref(), self.request).await => {
                    self.origin(entry).await.is_ok_and(|after| is_here(after.as_ref()))
                }
                None => true,
            };
            misplaced.extend((!holds).then(|| entry.id.clone()));
        }
        recalled.exact.retain(|entry| !misplaced.contains(&entry.id));
        recalled.similar.retain(|entry| match &entry.lesson.after {
            Some(after) => is_here(Some(after)),
            None if opens_as_follow_up(&entry.lesson.question, self.planner.languages) => {
                recalled.exact.iter().any(|exact| exact.id == entry.id)
            }
            None => !misplaced.contains(&entry.id),
        });
    }

    /// What a lesson's question followed, if the lesson does not say, as those of 0.1.0 do not. Its author's
    /// conversation tells, for as long as that is kept.
    async fn origin(&self, entry: &Learned) -> Result<Option<Antecedent>> {
        let (caller, dataset, question) =
            (&entry.author, self.planner.dataset.name(), &entry.lesson.question);
        let key = TurnKey::Words { caller, dataset, question, until: Some(entry.created_at) };
        Ok(self.resolve_stored(key).await?.and_then(|resolved| resolved.after))
    }

    /// The words themselves, or for a reply to a question back the question that it settles; and the turns before.
    fn asked<'t>(
        &self,
        mut words: &'t str,
        mut earlier: &'t [ConversationTurn],
    ) -> (&'t str, &'t [ConversationTurn]) {
        let is_wanted = |turn: &ConversationTurn| {
            turn.dataset.as_deref().is_none_or(|name| name == self.planner.dataset.name())
        };
        while let Some((at, state)) = SessionState::last(earlier, is_wanted)
            && (state.chosen(words).is_some() || state.picked(words.trim(), self.planner.languages).is_some())
        {
            (words, earlier) = (&earlier[at].question, &earlier[..at]);
        }
        (words.trim(), earlier)
    }

    /// What a follow-up to these turns would build on.
    fn antecedent(&self, turns: &[ConversationTurn]) -> Option<(Antecedent, Option<Turn>)> {
        let (at, state) = SessionState::last_in(self.planner.dataset.name(), turns)?;
        let (question, _) = self.asked(&turns[at].question, &turns[..at]);
        let basis = match state.turn.as_ref().and_then(Turn::plan) {
            Some(plan) => json!(plan),
            None => json!(turns[at].sql.as_deref().unwrap_or(question)),
        };
        Some((Antecedent { question: question.to_owned(), basis }, state.turn))
    }
}
