//! What a question is asked in: its dataset, its session and the corrections that serve its caller.

use std::sync::Arc;
use std::time::Duration;

use futures::future::join_all;
use quern_agent::{Asked, Budget, Concluded, Exchange, Learned, NativeBounds, Routed, Unrouted};
use quern_catalog::Dataset;
use quern_core::{Caller, Error, ErrorCode, Mode, Request, Result, Scope};
use quern_store::conversations::ConversationTurn;
use quern_store::corrections::{CorrectionOrigin, CorrectionStatus};

use super::Question;
use crate::Snapshot;
use crate::learning::Correction;
use crate::withholding::Record;

/// No prompt has room for more.
const TURNS_RECALLED: usize = 20;
const LONGEST_SESSION_ID: usize = 200;
const LONGEST_WAIT_FOR_STATE: Duration = Duration::from_secs(5);

pub(super) struct Setting {
    question: String,
    mode: Mode,
    pub dataset: Arc<Dataset>,
    history: Vec<Exchange>,
    learned: Vec<Learned>,
    bounds: NativeBounds,
    budget: Arc<Budget>,
    pub assumptions: Vec<String>,
}

pub(super) enum Settled {
    On(Box<Setting>),
    /// No dataset could be chosen.
    Stopped(Box<Concluded>),
}

impl Setting {
    pub(super) fn asked<'a>(&'a self, snapshot: &'a Snapshot) -> Asked<'a> {
        Asked {
            question: &self.question,
            mode: self.mode,
            dataset: &self.dataset,
            engine: &snapshot.engine,
            bounds: &self.bounds,
            history: &self.history,
            learned: &self.learned,
            budget: self.budget.clone(),
        }
    }
}

impl Snapshot {
    pub(super) fn admit(&self, question: &Question, caller: &Caller) -> Result<()> {
        caller.require(Scope::Query)?;
        let limit = self.settings.limits.question_size;
        if question.question.len() > limit.bytes() {
            return Err(Error::new(ErrorCode::LimitExceeded, format!("the question is longer than {limit}"))
                .with_hint("shorten it, or raise `limits.question_size`"));
        }
        let invalid =
            |message: &str, hint: &str| Err(Error::new(ErrorCode::InvalidRequest, message).with_hint(hint));
        match &question.session_id {
            _ if question.question.trim().is_empty() => {
                invalid("the question is empty", "ask something about the data")
            }
            _ if question.question.contains('\0') => {
                invalid("the question holds a NUL character", "send it as plain text")
            }
            Some(id) if id.is_empty() || id.len() > LONGEST_SESSION_ID || id.contains(char::is_control) => {
                invalid(
                    "a session id is 1 to 200 bytes of printable text",
                    "use the `session_id` of an earlier answer, or none",
                )
            }
            _ => Ok(()),
        }
    }

    pub(super) async fn settle(&self, question: &Question, request: &Request) -> Result<Settled> {
        let caller = &request.caller;
        self.admit(question, caller)?;
        let turns = match &question.session_id {
            Some(id) => self.briefly(self.recalled_turns(id, caller)).await?,
            None => Vec::new(),
        };
        let mut history: Vec<Exchange> = turns
            .into_iter()
            .map(|turn| Exchange {
                dataset: turn.dataset,
                question: turn.question,
                answer: turn.answer,
                sql: turn.sql,
                state: turn.state,
            })
            .collect();
        let (budget, visible) = (self.agent.budget(), self.dataset_names(caller));
        let (mut name, mut text, mut assumptions) =
            (question.dataset.clone(), question.question.trim().to_owned(), Vec::new());
        if name.is_none() && visible.len() > 1 {
            let learned = join_all(visible.iter().map(|name| self.learned(name, caller))).await;
            let datasets: Vec<_> = visible
                .iter()
                .zip(learned)
                .map(|(name, learned)| (self.datasets[*name].clone(), learned.unwrap_or_default()))
                .collect();
            let (mode, engine) = (question.mode, &self.engine);
            let unrouted = Unrouted {
                question: &text,
                mode,
                datasets: &datasets,
                engine,
                history: &history,
                budget: &budget,
            };
            match Box::pin(self.agent.route(&unrouted, request)).await {
                Routed::To { dataset, question, assumption } => {
                    (name, text, assumptions) = (Some(dataset), question, Vec::from_iter(assumption))
                }
                Routed::Stopped(concluded) => return Ok(Settled::Stopped(concluded)),
            }
        }
        let dataset = self.served(name.as_deref(), caller).await?.clone();
        history.retain(|exchange| exchange.dataset.as_deref() == Some(dataset.name()));
        let learned = self.learned(dataset.name(), caller).await.unwrap_or_else(|error| {
            assumptions.push(format!("no correction was applied, since none could be read: {error}"));
            Vec::new()
        });
        let (mode, bounds) = (question.mode, self.native_bounds());
        Ok(Settled::On(Box::new(Setting {
            question: text,
            mode,
            dataset,
            history,
            learned,
            bounds,
            budget,
            assumptions,
        })))
    }

    /// Only those after the last that is withheld, or a follow-up to that one would be taken for an earlier one's.
    async fn recalled_turns(&self, session_id: &str, caller: &Caller) -> Result<Vec<ConversationTurn>> {
        let mut turns = self.store.conversation(session_id, caller, TURNS_RECALLED).await?;
        let records: Vec<Record> = turns.iter().map(Record::from).collect();
        let last = self.withheld(&records, caller).await?.into_iter().rposition(|is_withheld| is_withheld);
        Ok(turns.split_off(last.map_or(0, |at| at + 1)))
    }

    /// The dataset with the caller's corrections that bear on a question declared in it.
    pub(crate) async fn corrected_dataset(
        &self,
        name: Option<&str>,
        question: &str,
        caller: &Caller,
    ) -> Result<Arc<Dataset>> {
        let dataset = self.served(name, caller).await?;
        Ok(quern_agent::corrected(dataset, question, &self.learned(dataset.name(), caller).await?))
    }

    pub(crate) async fn learned(&self, dataset: &str, caller: &Caller) -> Result<Vec<Learned>> {
        let learned = |stored: Correction| Learned {
            id: stored.id,
            approved: stored.status == CorrectionStatus::Approved,
            from_user: stored.origin == CorrectionOrigin::User,
            lesson: stored.lesson,
        };
        let serving: Vec<Correction> =
            self.briefly(self.store.corrections_serving(&caller.name, dataset)).await?;
        let serving = self.briefly(self.unless_withheld(serving, caller)).await?;
        Ok(serving.into_iter().map(learned).collect())
    }

    /// A server that holds the state and does not answer must not use up a question's time.
    pub(super) async fn briefly<T>(&self, with_state: impl Future<Output = Result<T>>) -> Result<T> {
        if self.settings.store.postgres_url().is_none() {
            return with_state.await;
        }
        let patience = LONGEST_WAIT_FOR_STATE.min(self.settings.limits.question_time.0 / 5);
        tokio::time::timeout(patience, with_state).await.unwrap_or_else(|_| {
            Err(Error::new(
                ErrorCode::StateUnavailable,
                "the server that holds Quern's state does not answer",
            )
            .with_hint("check `store.url`, and that the server is up"))
        })
    }
}
