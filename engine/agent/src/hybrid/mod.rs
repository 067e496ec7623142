//! `hybrid` mode: a small model fills in a typed plan from a menu, and never writes SQL.

mod mentions;
mod menu;
mod offers;
mod outline;
mod vetting;

use itertools::Itertools;
use quern_core::{Error, ErrorCode, Mode, Result, StepKind};
use quern_planner::Signal;
use serde_json::json;

use self::mentions::Mentions;
use self::menu::Menu;
use self::outline::Outline;
use crate::context::schema::fitting;
use crate::inquiry::{Concluded, Inquiry};
use crate::model::text::clipped;
use crate::model::{Chat, Message, Reply, Role};
use crate::planned::{FoundValue, Plan, Prepared};
use crate::prompts::PlanVariables;
use crate::repair::{MOST_TRIES, Setback};
use crate::tools::{FindValues, LookUp, Tool};

/// The checks cover the data and the vetting covers the words, but nothing covers the model's reading.
const TRUST_IN_A_MODELS_PLAN: f64 = 0.6;
const MOST_LOOK_UPS: usize = 3;
const TOKENS_FOR_NOTES: usize = 200;

pub(crate) struct PlanRequest {
    pub chat: Chat,
    outline: Outline,
    mentions: Mentions,
    menu: Menu,
    /// Which corrections the model was shown.
    assumptions: Vec<String>,
}

impl Inquiry<'_> {
    /// Fails as not understood when the model gives no plan that holds.
    pub(crate) async fn fill_in_plan(&self, unknown_words: &[String]) -> Result<Concluded> {
        let mut asked = self.plan_request(unknown_words).await?;
        let (mut tried, mut first_mistake) = (Vec::new(), None::<Setback>);
        loop {
            let prepared = self.next_plan(&mut asked, &mut tried).await?;
            let mut planned =
                self.planner().run_plan(&prepared.plan, TRUST_IN_A_MODELS_PLAN, self.request).await?;
            let Some(check) = planned.answer.failed_check() else {
                let unknown = unknown_words.iter().map(|word| format!("\"{word}\"")).join(", ");
                let why = if unknown.is_empty() {
                    String::new()
                } else {
                    format!(" (the planner does not know {unknown})")
                };
                planned
                    .answer
                    .assumptions
                    .insert(0, format!("a model read the question as: {}{why}", prepared.restatement));
                planned.answer.assumptions.extend(asked.assumptions);
                return Ok(Concluded {
                    lesson: first_mistake.map(|setback| setback.lesson(&self.question)),
                    ..planned.into()
                });
            };
            let setback = Setback::of_check(&self.toolbox(), &prepared.sql, check).await;
            if setback.is_final() || tried.len() > MOST_TRIES as usize {
                return Ok(planned.into());
            }
            self.send_back(&mut asked.chat, &setback, tried.len())?;
            first_mistake.get_or_insert(setback);
        }
    }

    pub(crate) async fn model_plan_only(&self, unknown_words: &[String]) -> Result<Prepared> {
        self.next_plan(&mut self.plan_request(unknown_words).await?, &mut Vec::new()).await
    }

    /// Asks until a plan is on the menu, accounts for the question and compiles. `tried` gains each reply.
    async fn next_plan(&self, asked: &mut PlanRequest, tried: &mut Vec<String>) -> Result<Prepared> {
        let model = self.agent.models().require(Role::Plan)?;
        let gave_up =
            |why: &str| Error::new(ErrorCode::NotUnderstood, format!("the model gave no sound plan: {why}"));
        if asked.mentions.calls_for(Signal::Compound) {
            let beyond = "a ratio or an intersection is more than a model may plan in `hybrid` mode";
            return Err(Error::new(ErrorCode::NotUnderstood, beyond)
                .with_hint("reword it, or ask with a strong model in `agent` mode"));
        }
        let mut objection = "it repeated a plan that failed a check".to_owned();
        loop {
            let reply = model.json(Role::Plan, &asked.chat, &self.budget, self.request).await?;
            let text = reply.to_string();
            if tried.contains(&text) {
                return Err(gave_up(&objection));
            }
            tried.push(text.clone());
            asked.chat.messages.push(Message::Assistant(Reply { text, ..Reply::default() }));
            let outcome = match asked.menu.plan(&reply) {
                Ok(None) => return Err(gave_up("it says that the tables cannot answer this")),
                Ok(Some(plan)) => self.vetted(&plan, asked).await,
                Err(error) => Err(error),
            };
            let error = match outcome {
                Ok(prepared) => return Ok(prepared),
                Err(error) if error.code == ErrorCode::NotUnderstood => return Err(gave_up(&error.message)),
                Err(error) => error,
            };
            objection.clone_from(&error.message);
            let setback = Setback::of_error(&self.toolbox(), "", error).await;
            if setback.is_final() || tried.len() > MOST_TRIES as usize {
                return Err(gave_up(&objection));
            }
            self.send_back(&mut asked.chat, &setback, tried.len())?;
        }
    }

    async fn vetted(&self, plan: &Plan, asked: &PlanRequest) -> Result<Prepared> {
        vetting::vet(plan, &self.dataset, &asked.outline, &asked.mentions)?;
        self.planner().prepare(plan, self.request).await
    }

    fn send_back(&self, chat: &mut Chat, setback: &Setback, tries: usize) -> Result<()> {
        let toolbox = self.toolbox();
        setback.record(&toolbox, None);
        let variables =
            setback.variables(&self.question, toolbox.shows_values, MOST_TRIES + 1 - tries as u32);
        chat.messages.push(Message::User(self.agent.prompts().text(&variables)?));
        Ok(())
    }

    pub(crate) async fn plan_request(&self, unknown_words: &[String]) -> Result<PlanRequest> {
        let model = self.agent.models().get(Role::Plan);
        let shows_values = self.dataset.settings().send_values;
        let mut values = self.planner().values_in(&self.question, &self.request.untraced()).await?;
        if self.mode == Mode::LocalLlmToolOrchestrated {
            values.extend(self.look_up(unknown_words).await);
        }
        let room = model.map_or(usize::MAX, |model| model.settings().max_prompt_tokens / 3);
        let outline = Outline::new(&self.dataset, &self.question, &values, room).await;
        let mentions = Mentions::new(&self.question, values, unknown_words, self.planner().languages);
        let menu = offers::menu(&self.dataset, &outline, &mentions);

        let learned = self
            .recalled
            .similar
            .iter()
            .filter(|entry| shows_values || entry.from_user)
            .take(1)
            .collect_vec();
        let mut notes = learned.iter().map(|entry| clipped(&entry.lesson.approach, 200)).collect_vec();
        let named = |names: Vec<&String>, role: &str| {
            names
                .into_iter()
                .filter(|name| mentions.has_words_of(name))
                .map(|name| format!("\"{name}\" can stand in {role}."))
                .collect_vec()
        };
        notes.extend(named(self.dataset.terms().keys().collect(), "where"));
        notes.extend(named(self.dataset.metrics().keys().collect(), "select and order_by"));
        notes.extend(
            self.retrieve(true).iter().filter(|hit| hit.pass < 3).take(1).map(|hit| clipped(&hit.text, 300)),
        );
        let stated = |found: &FoundValue| {
            let (table, column) =
                outline.columns().find(|(_, column)| column.name.to_string() == found.column)?;
            Some(format!(
                "{} = '{}'",
                outline.labels(table, column).pop()?,
                if shows_values { &found.value } else { &found.words }
            ))
        };
        let variables = PlanVariables {
            question: self.question.clone(),
            dataset: self.dataset.name().to_owned(),
            schema: outline.text(),
            values: fitting(mentions.values.iter().filter_map(stated).unique(), TOKENS_FOR_NOTES).0,
            notes: fitting(notes, TOKENS_FOR_NOTES).0,
            previous_question: self
                .history
                .last()
                .map(|exchange| clipped(&exchange.question, 300))
                .unwrap_or_default(),
        };
        let chat = Chat { reply_schema: Some(menu.reply_schema()), ..self.agent.prompts().chat(&variables)? };
        Ok(PlanRequest {
            chat,
            outline,
            mentions,
            menu,
            assumptions: learned.iter().map(|entry| entry.assumption()).collect(),
        })
    }

    /// Searches the data for the words that the planner did not know, and offers the nearest values.
    async fn look_up(&self, unknown_words: &[String]) -> Vec<FoundValue> {
        let (toolbox, mut found) = (self.toolbox(), Vec::new());
        for word in unknown_words.iter().take(MOST_LOOK_UPS).filter(|_| toolbox.shows_values) {
            let mut step = self.request.tracer.step(StepKind::Tool, FindValues::NAME);
            step.set("tool", FindValues::NAME).set("arguments", json!({"text": word}));
            let columns = FindValues { text: word.clone(), ..FindValues::default() }
                .run(&toolbox)
                .await
                .map(|found| found.columns);
            for mut column in columns.unwrap_or_default() {
                let name = self.dataset.resolve_column(&column.column).await;
                // A value that merely holds the word somewhere in a long text is no name for it.
                column.values.retain(|counted| counted.value.len() <= word.len() * 3);
                found.extend(name.ok().zip(column.values.into_iter().next()).map(|(name, counted)| {
                    FoundValue { column: name.to_string(), value: counted.value, words: word.clone() }
                }));
            }
        }
        found
    }
}
