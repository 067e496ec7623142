//! `hybrid` mode: a small model fills in a typed plan from a menu, and never writes SQL.

mod mentions;
mod menu;
mod offers;
mod outline;
mod vetting;

use itertools::Itertools;
use quern_core::wording::clipped;
use quern_core::{Check, Error, ErrorCode, Result, StepKind};
use quern_dataset::lessons::Lesson;
use quern_plan::Plan;
use quern_planner::{FoundValue, Signal};
use serde_json::json;

use self::mentions::Mentions;
use self::menu::Menu;
use self::outline::ShownSchema;
use crate::consultation::Consultation;
use crate::look_ups::{FindValues, LookUp, Tool, Toolbox};
use crate::model::{Chat, Message, Reply, Role};
use crate::prompts::{PlanVariables, Prompt};
use crate::repair::{MOST_TRIES, Setback};
use crate::schema_text::fitting;

const MOST_LOOK_UPS: usize = 3;
const TOKENS_FOR_NOTES: usize = 200;

/// An exchange in which a model drafts plans until one holds.
pub struct PlanDrafts<'a> {
    consultation: &'a Consultation<'a>,
    chat: Chat,
    outline: ShownSchema,
    mentions: Mentions,
    menu: Menu,
    /// Each reply so far.
    tried: Vec<String>,
    /// Why the last draft was sent back.
    objection: String,
    first_failed_check: Option<Setback>,
    /// Which corrections the model was shown.
    pub assumptions: Vec<String>,
}

impl PlanDrafts<'_> {
    /// What the model would first be sent.
    pub fn into_prompt(self) -> Prompt {
        self.chat.into()
    }

    /// Asks until a plan is on the menu and accounts for the question. Fails as not understood when none does.
    pub async fn next(&mut self) -> Result<Plan> {
        let Consultation { toolbox, budget, .. } = self.consultation;
        let model = toolbox.agent.models.require(Role::Plan)?;
        if self.mentions.calls_for(Signal::Compound) {
            let beyond = "a ratio or an intersection is more than a model may plan in `hybrid` mode";
            return Err(Error::new(ErrorCode::NotUnderstood, beyond)
                .with_hint("reword it, or ask with a strong model in `agent` mode"));
        }
        loop {
            let reply = model.json(Role::Plan, &self.chat, budget, toolbox.request).await?;
            let text = reply.to_string();
            if self.tried.contains(&text) {
                return Err(gave_up(&self.objection));
            }
            self.tried.push(text.clone());
            self.chat.messages.push(Message::Assistant(Reply { text, ..Reply::default() }));
            let error = match self.menu.plan(&reply) {
                Ok(None) => return Err(gave_up("it says that the tables cannot answer this")),
                Ok(Some(plan)) => match vetting::vet(&plan, toolbox.dataset, &self.outline, &self.mentions) {
                    Ok(()) => return Ok(plan),
                    Err(error) => error,
                },
                Err(error) => error,
            };
            self.reject(error).await?;
        }
    }

    /// Tells the model why its draft cannot be run. Fails when it has no try left.
    pub async fn reject(&mut self, error: Error) -> Result<()> {
        self.objection.clone_from(&error.message);
        if error.code != ErrorCode::NotUnderstood
            && self.send_back(&Setback::of_error(&self.consultation.toolbox, "", error).await)?
        {
            return Ok(());
        }
        Err(gave_up(&self.objection))
    }

    /// Tells the model which check its draft failed, and says whether it may try again.
    pub async fn report(&mut self, sql: &str, failed: &Check) -> Result<bool> {
        "it repeated a plan that failed a check".clone_into(&mut self.objection);
        let setback = Setback::of_check(&self.consultation.toolbox, sql, failed).await;
        let may_try_again = self.send_back(&setback)?;
        self.first_failed_check.get_or_insert(setback);
        Ok(may_try_again)
    }

    pub fn lesson(&self) -> Option<Lesson> {
        self.first_failed_check.as_ref().map(|setback| setback.lesson(self.consultation.question))
    }

    fn send_back(&mut self, setback: &Setback) -> Result<bool> {
        let (Consultation { toolbox, question, .. }, tries) = (self.consultation, self.tried.len() as u32);
        if setback.is_final() || tries > MOST_TRIES {
            return Ok(false);
        }
        setback.record(toolbox, None);
        let variables = setback.variables(question, toolbox.shows_values, MOST_TRIES + 1 - tries);
        self.chat.messages.push(Message::User(toolbox.agent.prompts.text(&variables)?));
        Ok(true)
    }
}

fn gave_up(why: &str) -> Error {
    Error::new(ErrorCode::NotUnderstood, format!("the model gave no sound plan: {why}"))
}

impl Consultation<'_> {
    /// `values` are the stored ones that the question names, and `unknown_words` those that the planner lacks.
    pub async fn plan_drafts(
        &self,
        values: Vec<FoundValue>,
        unknown_words: &[String],
    ) -> Result<PlanDrafts<'_>> {
        let Toolbox { agent, dataset, shows_values, .. } = self.toolbox;
        let model = agent.models.get(Role::Plan);
        let room = model.map_or(usize::MAX, |model| model.settings.max_prompt_tokens / 3);
        let outline = ShownSchema::new(dataset, self.question, &values, room).await;
        let mentions = Mentions::new(self.question, values, unknown_words, self.languages);
        let menu = offers::menu(dataset, &outline, &mentions);

        let learned = self.lessons_to_show().take(1).collect_vec();
        let mut notes = learned.iter().map(|entry| clipped(&entry.lesson.approach, 200)).collect_vec();
        for (defined, role) in [(dataset.terms(), "where"), (dataset.metrics(), "select and order_by")] {
            let named = defined.keys().filter(|name| mentions.has_words_of(name));
            notes.extend(named.map(|name| format!("\"{name}\" can stand in {role}.")));
        }
        notes.extend(
            self.retrieve(true).iter().filter(|hit| hit.pass < 3).take(1).map(|hit| clipped(&hit.text, 300)),
        );
        let stated = |found: &FoundValue| {
            let (table, column) =
                outline.columns().find(|(_, column)| column.name.to_string() == found.column)?;
            let shown = if shows_values { &found.value } else { &found.words };
            Some(format!("{} = '{shown}'", outline.labels(table, column).pop()?))
        };
        let previous_question = self.history.last().map_or("", |turn| &turn.question);
        let variables = PlanVariables {
            question: self.question.to_owned(),
            dataset: dataset.name().to_owned(),
            schema: outline.text(),
            values: fitting(mentions.values.iter().filter_map(stated).unique(), TOKENS_FOR_NOTES).0,
            notes: fitting(notes, TOKENS_FOR_NOTES).0,
            previous_question: clipped(previous_question, 300),
        };
        let chat = Chat { reply_schema: Some(menu.reply_schema()), ..agent.prompts.chat(&variables)? };
        Ok(PlanDrafts {
            consultation: self,
            tried: Vec::new(),
            objection: String::new(),
            first_failed_check: None,
            chat,
            outline,
            mentions,
            menu,
            assumptions: learned.iter().map(|entry| entry.assumption()).collect(),
        })
    }

    /// Searches the data for the words that the planner did not know, and offers the nearest values.
    pub async fn values_near(&self, unknown_words: &[String]) -> Vec<FoundValue> {
        let (toolbox, mut found) = (self.toolbox, Vec::new());
        for word in unknown_words.iter().take(MOST_LOOK_UPS).filter(|_| toolbox.shows_values) {
            let mut step = toolbox.request.tracer.step(StepKind::Tool, FindValues::NAME);
            step.set("tool", FindValues::NAME).set("arguments", json!({"text": word}));
            let search = FindValues { text: word.clone(), ..FindValues::default() };
            for mut column in search.run(&toolbox).await.map(|found| found.columns).unwrap_or_default() {
                let name = toolbox.dataset.resolve_column(&column.column).await;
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
