//! `agent` mode: a model calls read-only tools until it can finish.

mod calls;
mod ending;
mod opening;
mod results;
mod turn;
mod wording;

use std::collections::HashSet;

use quern_core::{Error, ErrorCode, Result};
use quern_dataset::Link;
use quern_host::FailureClass;
use quern_query::ScalarFunction;
use serde_json::json;

use self::calls::{AskUser, Finish, RunSql, offers};
pub use self::ending::LoopEnd;
use self::opening::Opening;
use self::results::Results;
use self::turn::Returned;
pub use self::wording::plainly;
use crate::consultation::Consultation;
use crate::grounded::GROUNDED;
use crate::look_ups::{Tool, Toolbox};
use crate::model::{Chat, Ending, Message, Model, Reply, Role, ToolCall, text};
use crate::prompts::Prompt;
use crate::repair::{MOST_TRIES, Setback};

const LEFT_OUT: &str = "(Left out to save room. A result can still be read as a table.)";

struct ToolLoop<'a> {
    consultation: &'a Consultation<'a>,
    model: &'a Model,
    chat: Chat,
    discovered: Vec<Link>,
    corrections_shown: Vec<String>,
    functions: Vec<ScalarFunction>,
    results: Results,
    /// The calls that need not be made again.
    succeeded: HashSet<String>,
    /// Turns that failed since a query last succeeded.
    setbacks: u32,
    /// The first fault in a query that the model had to repair.
    first_mistake: Option<Setback>,
}

impl Consultation<'_> {
    /// What the loop's model would first be sent. No model is called.
    pub async fn loop_prompt(&self) -> Result<Prompt> {
        Ok(self.opening(self.toolbox.agent.models.get(Role::Agent)).await?.chat.into())
    }

    pub async fn run_loop(&self) -> Result<LoopEnd> {
        let model = self.toolbox.agent.models.require(Role::Agent)?;
        let called_tools = model.calls_tools();
        match self.run_loop_with(model).await {
            // The provider has just turned out to have no tools, so the model is asked for SQL instead.
            Err(_) if called_tools && !model.calls_tools() => self.run_loop_with(model).await,
            outcome => outcome,
        }
    }

    async fn run_loop_with(&self, model: &Model) -> Result<LoopEnd> {
        let Toolbox { agent, dataset, request, .. } = self.toolbox;
        let Opening { chat, discovered, corrections_shown } = self.opening(Some(model)).await?;
        let mut tool_loop = ToolLoop {
            consultation: self,
            model,
            chat,
            discovered,
            corrections_shown,
            functions: agent.row_functions(dataset, self.budget.clone(), request),
            results: Results::default(),
            succeeded: HashSet::new(),
            setbacks: 0,
            first_mistake: None,
        };
        loop {
            if let Some(end) = Box::pin(tool_loop.take_turn()).await? {
                return Ok(end);
            }
        }
    }
}

impl ToolLoop<'_> {
    async fn take_turn(&mut self) -> Result<Option<LoopEnd>> {
        self.make_room()?;
        let (budget, request) = (self.consultation.budget, self.consultation.toolbox.request);
        let reply = self.model.call(Role::Agent, &self.chat, budget, request).await?;
        let (reply, outcome) = match reply.ending {
            Ending::Declined => return Ok(Some(self.declined(&reply.text))),
            Ending::TokenLimit if self.setbacks > 0 => return Err(self.model.cut_off()),
            Ending::TokenLimit => {
                let cut =
                    Error::invalid("your reply was cut off at the token limit, and none of it was used")
                        .with_hint("reply more briefly");
                let failed = Returned::failed(self.setback(cut).await);
                (Reply { text: "…".to_owned(), ..Reply::default() }, Err(vec![failed]))
            }
            _ => {
                let outcome = self.act_on(&reply).await;
                (reply, outcome)
            }
        };
        let returned = match outcome {
            Ok(end) => return Ok(Some(end)),
            Err(returned) => returned,
        };
        if let Some(last) = self.take_stock(&reply, &returned) {
            return Ok(Some(self.given_up(last)));
        }
        let placeholder = [ToolCall::default()];
        let calls = if reply.calls.is_empty() { &placeholder[..] } else { &reply.calls };
        let told = calls.iter().zip(&returned).map(|(call, returned)| self.told(call, returned));
        let mut told = told.collect::<Result<Vec<_>>>()?;
        if let Some(last) = told.last_mut().filter(|_| budget.calls_left() == 1) {
            last.content.push_str("\nYour next turn is the last one.");
        }
        let message = match reply.calls.is_empty() {
            true => Message::User(told.into_iter().map(|result| result.content).collect()),
            false => Message::ToolResults(told),
        };
        self.chat.messages.extend([Message::Assistant(reply), message]);
        Ok(None)
    }

    /// The end, or else what came of each call.
    async fn act_on(&mut self, reply: &Reply) -> Result<LoopEnd, Vec<Returned>> {
        let ended = match (&reply.calls[..], text::sql_statement(&reply.text)) {
            ([only], _) if is_ending(only) => self.end(only).await,
            ([], Some(sql)) => {
                let arguments = json!({"sql": sql}).to_string();
                let call = ToolCall { name: RunSql::NAME.to_owned(), arguments, ..ToolCall::default() };
                let returned = self.run_calls(&[call]).await;
                match self.results.last() {
                    Some(kept) if returned.iter().all(|returned| returned.setback.is_none()) => {
                        self.finish_unworded(&kept.name).await
                    }
                    _ => return Err(returned),
                }
            }
            ([], None) => match self.results.only().filter(|kept| kept.is_quoted_in(&reply.text)) {
                // Plain words end the loop only when there is no doubt about which result they rest on.
                Some(kept) => {
                    let (result, answer) = (kept.name.clone(), reply.text.clone());
                    self.finish(Finish { result, answer, assumptions: Vec::new() }).await
                }
                None if self.chat.tools.is_empty() || self.setbacks > 0 => Ok(self.declined(&reply.text)),
                None => {
                    let idle = Error::invalid("your reply called no tool");
                    Err(self.setback(idle.with_hint("call a tool, and end with `finish`")).await)
                }
            },
            (calls, _) => return Err(self.run_calls(calls).await),
        };
        ended.map_err(|setback| vec![Returned::failed(setback)])
    }

    /// Counts the turn's failures, and gives the one that ends the loop, if any does.
    fn take_stock<'r>(&mut self, reply: &Reply, returned: &'r [Returned]) -> Option<&'r Setback> {
        let mut ran_a_query = false;
        for (call, _) in reply.calls.iter().zip(returned).filter(|(_, returned)| returned.setback.is_none()) {
            self.succeeded.insert(turn::signature(call));
            ran_a_query |= call.name == RunSql::NAME;
        }
        let failures: Vec<&Setback> =
            returned.iter().filter_map(|returned| returned.setback.as_ref()).collect();
        let is_lesson = |setback: &&&Setback| {
            let is_wording = setback.check.as_ref().is_some_and(|check| check.name == GROUNDED);
            !setback.sql.is_empty() && !is_wording && setback.diagnosis.class != FailureClass::Environment
        };
        if self.first_mistake.is_none() {
            self.first_mistake = failures.iter().find(is_lesson).copied().cloned();
        }
        self.setbacks = if ran_a_query { 0 } else { self.setbacks } + u32::from(!failures.is_empty());
        let last_try = failures.last().filter(|_| self.setbacks > MOST_TRIES);
        failures.iter().find(|setback| setback.is_final()).or(last_try).copied()
    }

    /// Drops the oldest tool results until the chat fits the model.
    fn make_room(&mut self) -> Result<()> {
        let most = self.model.settings.max_prompt_tokens;
        while self.chat.estimated_tokens() > most {
            let Some((_newest, older)) = self.chat.messages.split_last_mut() else { break };
            let results = older.iter_mut().flat_map(|message| match message {
                Message::ToolResults(results) => &mut results[..],
                _ => &mut [],
            });
            let Some(oldest) = { results }.find(|result| result.content.len() > LEFT_OUT.len()) else {
                return Err(Error::new(
                    ErrorCode::BudgetExceeded,
                    format!("the prompt no longer fits in {most} tokens"),
                )
                .with_hint(format!("raise `models.{}.max_prompt_tokens`", self.model.key)));
            };
            LEFT_OUT.clone_into(&mut oldest.content);
        }
        Ok(())
    }
}

fn is_ending(call: &ToolCall) -> bool {
    [Finish::NAME, AskUser::NAME].contains(&&*call.name)
}
