//! Answers that a person has settled: by a pick just now, or by a correction earlier.

use quern_core::{Answer, Check, Error, Mode, Result, Status};
use quern_dataset::lessons::{Learned, Lesson, Pick};
use quern_planner::{Candidate, Turn};
use quern_query::Query;
use serde_json::json;

use super::{Asked, Concluded, Inquiry, Task};
use crate::conversation::SessionState;
use crate::planning::Planned;
use crate::resolution::Resolved;

/// The trust in a reading that the caller has just read and picked.
const TRUST_IN_A_PICK: f64 = 0.95;
/// The trust in what a person gave or approved for this very question.
const TRUST_IN_A_CORRECTION: f64 = 0.9;

impl Inquiry<'_> {
    /// Runs the option that the words pick, if they are a reply to a question back.
    pub(super) async fn take_pick(&self) -> Result<Option<Concluded>> {
        let Some((sentence, plan)) = self.previous.picked(&self.words, &self.asked.asker.languages) else {
            return self.refuse_a_stray_number().map(|()| None);
        };
        let candidate = Candidate::new(plan.clone(), TRUST_IN_A_PICK);
        let mut concluded = self.plan_and_repair(Task::Plan(&candidate), None).await?;
        if let Some(offer) = self.previous.offer.clone()
            && concluded.planned.answer.status == Status::Answered
        {
            let Resolved { question, after } =
                self.asked.resolver(&self.dataset).resolve(&self.words, self.turns).await;
            concluded.pick = Some(Lesson {
                question,
                wrong: "it was not clear which reading was meant".to_owned(),
                approach: format!("on {}, the reading \"{sentence}\" was picked", offer.day),
                after,
                pick: Some(Pick { plan: json!(plan), offer }),
                ..Lesson::default()
            });
        }
        Ok(Some(concluded))
    }

    fn refuse_a_stray_number(&self) -> Result<()> {
        let options = self.previous.turn.as_ref().map(Turn::options).unwrap_or_default();
        match self.words.parse::<u32>() {
            Ok(number) if !options.is_empty() => Err(Error::invalid(format!("there is no option {number}"))
                .with_hint(format!("reply with a number up to {}, or ask another question", options.len()))),
            _ => Ok(()),
        }
    }

    /// Answers by this question's newest correction. One that no longer fits is passed over, and the answer says so.
    pub(super) async fn replay(&mut self) -> Option<Concluded> {
        // A caller who needs a typed plan has no use for SQL.
        let is_usable = |entry: &&Learned| entry.lesson.pick.is_some() || self.asked.by_plan.is_none();
        let entry = self.recalled.exact.iter().find(is_usable)?;
        let replayed = match (&entry.lesson.pick, &entry.lesson.sql) {
            (Some(pick), _) => self.replay_pick(pick).await,
            (None, Some(sql)) => self.replay_sql(sql, entry.lesson.after.is_none()).await,
            (None, None) => None,
        };
        let Some(mut concluded) = replayed.filter(|it| it.planned.answer.status == Status::Answered) else {
            self.assumptions
                .push(format!("correction {} was passed over: it gives no sound answer now", entry.id));
            return None;
        };
        concluded.planned.answer.assumptions.push(entry.assumption());
        Some(concluded)
    }

    async fn replay_pick(&self, pick: &Pick) -> Option<Concluded> {
        let (previous, request) = (self.previous.turn.as_ref(), self.asked.request);
        let plan = self.planner().picked_today(&self.question, previous, pick, request).await.ok()??;
        self.plan_and_repair(Task::Plan(&Candidate::new(plan, TRUST_IN_A_CORRECTION)), None).await.ok()
    }

    async fn replay_sql(&self, sql: &str, is_whole_question: bool) -> Option<Concluded> {
        let Asked { asker, request, mode, budget, .. } = self.asked;
        let mut query = Query::new(sql);
        if *mode != Mode::Deterministic {
            query.functions = asker.service.agent.row_functions(&self.dataset, budget.clone(), request);
        }
        let mut answer = Answer::from(asker.service.engine.run(&self.dataset, query, request).await.ok()?);
        answer.answer = quern_agent::plainly(&answer);
        answer.confidence = Check::confidence(TRUST_IN_A_CORRECTION, &answer.checks);
        answer.trace.sql = Some(sql.to_owned());
        let state = SessionState { by_stored_sql: is_whole_question, ..SessionState::default() };
        answer.failed_check().is_none().then(|| Concluded { state, ..Planned::from(answer).into() })
    }
}
