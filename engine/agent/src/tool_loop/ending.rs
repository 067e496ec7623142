//! How the loop ends: with a checked answer, a question, or a clear non-answer.

use quern_core::wording::clipped;
use quern_core::{Answer, Check, Error, ErrorCode, Outcome};
use quern_host::FailureClass;

use super::ToolLoop;
use super::calls::{AskUser, Finish};
use super::results::Kept;
use super::turn::arguments;
use super::wording;
use crate::grounded::GROUNDED;
use crate::look_ups::Tool;
use crate::model::ToolCall;
use crate::repair::{Fix, Setback};
use quern_dataset::lessons::Lesson;

/// The checks show that a query is sound, and not that it is what the question meant.
const TRUST_IN_THE_LOOP: f64 = 0.85;
/// For SQL written without a look at the data, and for results that no check covers.
const TRUST_UNCHECKED: f64 = 0.7;

pub struct LoopEnd {
    pub answer: Answer,
    /// What a repair found, when the checks passed after it.
    pub lesson: Option<Lesson>,
    /// The model kept failing, which is not the same as its saying that the data has no answer.
    pub has_given_up: bool,
}

impl From<Answer> for LoopEnd {
    fn from(answer: Answer) -> Self {
        Self { answer, lesson: None, has_given_up: false }
    }
}

impl ToolLoop<'_> {
    pub(super) async fn end(&self, call: &ToolCall) -> Result<LoopEnd, Setback> {
        let read = arguments(call);
        if call.name == AskUser::NAME {
            return match read.and_then(AskUser::read) {
                Ok(AskUser { question, options }) => Ok(Answer::clarification(question, options).into()),
                Err(error) => Err(self.setback(error).await),
            };
        }
        match read.and_then(Finish::read) {
            Ok(finish) => self.finish(finish).await,
            Err(error) => Err(self.setback(error).await),
        }
    }

    pub(super) async fn finish(&self, finish: Finish) -> Result<LoopEnd, Setback> {
        if finish.result.trim().is_empty() || finish.result.eq_ignore_ascii_case("none") {
            return Ok(self.declined(&finish.answer));
        }
        let kept = self.sound_result(&finish.result).await?;
        let mut answer =
            self.answer_from(kept, if kept.is_unchecked { TRUST_UNCHECKED } else { TRUST_IN_THE_LOOP });
        if self.consultation.toolbox.shows_values && !finish.answer.trim().is_empty() {
            let grounded = self.grounds().check(&finish.answer);
            if grounded.outcome == Outcome::Fail {
                return Err(self.failed(kept, &grounded).await);
            }
            answer.checks.push(grounded);
            finish.answer.trim().clone_into(&mut answer.answer);
        }
        answer.assumptions.extend(finish.assumptions);
        Ok(self.concluded(answer, kept))
    }

    /// For a model that replied with bare SQL, and so has not put the result into words.
    pub(super) async fn finish_unworded(&self, name: &str) -> Result<LoopEnd, Setback> {
        let kept = self.sound_result(name).await?;
        let (mut answer, grounds) = (self.answer_from(kept, TRUST_UNCHECKED), self.grounds());
        answer.answer = self.consultation.synthesize(&answer, &grounds).await.unwrap_or(answer.answer);
        let grounded = grounds.check(&answer.answer);
        answer.checks.extend((grounded.outcome == Outcome::Pass).then_some(grounded));
        Ok(self.concluded(answer, kept))
    }

    /// The model's reason is passed on unless it holds a number, which would be an answer with no evidence.
    pub(super) fn declined(&self, reason: &str) -> LoopEnd {
        let is_quotable = !reason.trim().is_empty() && self.grounds().check(reason).outcome == Outcome::Pass;
        let reason = if is_quotable { format!(": {}", clipped(reason.trim(), 600)) } else { String::new() };
        let error =
            Error::new(ErrorCode::NotUnderstood, format!("the model found no answer in the data{reason}"));
        Answer::from(error.with_hint("reword the question, or define its terms with `quern correct add`"))
            .into()
    }

    pub(super) fn given_up(&self, setback: &Setback) -> LoopEnd {
        let mut error = setback.error.clone();
        if !setback.is_final() && setback.diagnosis.class != FailureClass::Environment {
            error.message = format!(
                "the model reached no sound answer in {} tries; the last failure: {}",
                self.setbacks, error.message
            );
            if error.code != ErrorCode::CheckFailed {
                let hint = "reword the question, or set a stronger `models.agent`";
                error = Error::new(ErrorCode::NotUnderstood, error.message).with_hint(hint);
            }
        }
        let mut answer = Answer::from(error);
        answer.checks.extend(setback.check.clone());
        answer.trace.sql = Some(setback.sql.clone()).filter(|sql| !sql.is_empty());
        LoopEnd { has_given_up: true, ..answer.into() }
    }

    fn grounds(&self) -> crate::grounded::Grounds {
        let mut grounds = self.results.grounds(self.consultation.question, self.consultation.languages);
        // A follow-up may repeat a number that an earlier question gave.
        self.consultation.history.iter().for_each(|turn| grounds.add_text(&turn.question));
        grounds
    }

    async fn sound_result(&self, name: &str) -> Result<&Kept, Setback> {
        let Some(kept) = self.results.named(name) else {
            let unknown = Error::invalid(format!("there is no result `{}`", clipped(name, 80)))
                .with_hint("run the query first");
            return Err(self.setback(unknown.suggesting(name, self.results.names())).await);
        };
        let constant = Check::new(GROUNDED, Outcome::Fail, format!("{} reads no table", kept.name))
            .with_hint("compute the answer from the dataset's tables or from earlier results");
        match kept.failed_check().or((!kept.reads_data).then_some(&constant)) {
            Some(check) => Err(self.failed(kept, check).await),
            None => Ok(kept),
        }
    }

    async fn failed(&self, kept: &Kept, check: &Check) -> Setback {
        let toolbox = self.consultation.toolbox;
        let setback = Setback::of_check(&toolbox, &kept.sql, check).await;
        setback.record(&toolbox, None);
        setback
    }

    fn answer_from(&self, kept: &Kept, trust: f64) -> Answer {
        let mut answer = Answer::from(kept.output.clone());
        answer.answer = wording::plainly(&answer);
        answer.confidence = Check::confidence(trust, &answer.checks);
        answer.assumptions.extend(kept.fixes.iter().filter(|fix| !fix.is_retry()).map(Fix::assumption));
        answer.assumptions.extend(self.corrections_shown.iter().cloned());
        answer.trace.sql = Some(kept.sql.clone());
        answer
    }

    fn concluded(&self, answer: Answer, kept: &Kept) -> LoopEnd {
        let question = self.consultation.question;
        let fixed = kept.fixes.iter().find(|fix| !fix.is_retry()).map(|fix| fix.lesson(question));
        let lesson = fixed.or_else(|| self.first_mistake.as_ref().map(|setback| setback.lesson(question)));
        // A follow-up's words do not stand alone, and a native result's statement is only its rows.
        let lesson = lesson.filter(|_| self.consultation.history.is_empty() && !kept.is_unchecked);
        let lesson = lesson.map(|lesson| Lesson { sql: Some(kept.sql.clone()), ..lesson });
        LoopEnd { lesson, ..answer.into() }
    }
}
