//! Recording corrections, and deciding whom each one serves.

use quern_core::{Caller, Error, ErrorCode, Request, Result, Scope};
use quern_dataset::lessons::{Definition, Lesson};
use quern_service::Correction;
use quern_state::conversations::TurnKey;
use quern_state::corrections::{CorrectionOrigin, CorrectionStatus};
use schemars::JsonSchema;
use serde::Deserialize;

use super::validation::validated;
use crate::Asker;
use crate::planning::PlanHandling;
use crate::resolution::{Resolved, Resolver};

/// Give at least one of `approach`, `sql` and `definition`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct NewCorrection {
    /// The answer that was wrong. It supplies the question and the dataset.
    pub trace_id: Option<String>,
    pub dataset: Option<String>,
    /// The question that went wrong.
    pub question: Option<String>,
    /// What was wrong.
    pub wrong: Option<String>,
    /// The correct approach, in words.
    pub approach: Option<String>,
    /// The statement that answers the question.
    pub sql: Option<String>,
    /// A fact that the planner can use with no model.
    pub definition: Option<Definition>,
}

impl Asker {
    /// Stores a correction, which serves only its author until an admin approves it.
    pub async fn correct(&self, new: NewCorrection, request: &Request) -> Result<Correction> {
        let (service, caller) = (&self.service, &request.caller);
        caller.require(Scope::Query)?;
        let traced = match &new.trace_id {
            Some(id) => Some(service.trace(id, request).await?),
            None => None,
        };
        let name = new.dataset.clone().or_else(|| traced.as_ref()?.dataset.clone());
        let dataset = service.served(name.as_deref(), caller).await?;
        let given =
            |text: Option<String>| text.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty());
        let traced_question = given(traced.as_ref().and_then(|answer| answer.trace.question.clone()));
        let question = given(new.question).or_else(|| traced_question.clone());
        let (sql, definition) = (given(new.sql), new.definition);
        let approach = given(new.approach)
            .or_else(|| definition.as_ref().map(Definition::to_string))
            .or_else(|| sql.as_ref().map(|_| "use the statement that was given".to_owned()));
        let Some(approach) = approach else {
            return Err(invalid(
                "the correction does not say what is right",
                "give a definition, SQL or an approach",
            ));
        };
        if question.is_none() && definition.is_none() {
            return Err(invalid(
                "the correction is for no question",
                "give the question, or its answer's trace id",
            ));
        }
        let wrong = given(new.wrong).or_else(|| {
            traced.map(|answer| answer.error.map_or("the answer was wrong".to_owned(), |error| error.message))
        });
        let key = question.as_deref().map(|words| match &new.trace_id {
            Some(id) if question == traced_question => TurnKey::Trace(id),
            _ => {
                TurnKey::Words { caller: &caller.name, dataset: dataset.name(), question: words, until: None }
            }
        });
        let resolver = Resolver { service, planner: self.planner(dataset, PlanHandling::default()), request };
        let resolved = match key {
            Some(key) => Box::pin(resolver.resolve_stored(key)).await?,
            None => None,
        };
        let Resolved { question, after } =
            resolved.unwrap_or_else(|| Resolved { question: question.unwrap_or_default(), after: None });
        let lesson = Lesson {
            question,
            wrong: wrong.unwrap_or_default(),
            approach,
            sql,
            definition,
            after,
            pick: None,
        };
        let limit = service.settings.limits.question_size;
        let defined = lesson.definition.as_ref().map(Definition::to_string).unwrap_or_default();
        let parts = [&lesson.question, &lesson.wrong, &lesson.approach, &defined];
        if parts.iter().any(|text| text.len() > limit.bytes()) {
            return Err(Error::new(
                ErrorCode::LimitExceeded,
                format!("a part of the correction is longer than {limit}"),
            )
            .with_hint("shorten it, or raise `limits.question_size`"));
        }
        let lesson = validated(lesson, service, dataset, request).await?;
        service.state_db.add_correction(&caller.name, dataset.name(), CorrectionOrigin::User, &lesson).await
    }

    /// The caller's own and the approved ones, oldest first. An admin sees everyone's.
    pub async fn corrections(&self, dataset: Option<&str>, request: &Request) -> Result<Vec<Correction>> {
        let (service, caller) = (&self.service, &request.caller);
        caller.require(Scope::Query)?;
        if dataset.is_some() {
            service.dataset(dataset, caller)?;
        }
        let mut corrections = service.state_db.corrections(dataset).await?;
        corrections.retain(|correction| may_see(caller, correction));
        service.unless_withheld::<Correction>(corrections, caller).await
    }

    /// Lets a correction serve every caller of its dataset.
    pub async fn approve_correction(&self, id: &str, request: &Request) -> Result<Correction> {
        request.caller.require(Scope::Admin)?;
        self.decide(id, CorrectionStatus::Approved, &request.caller).await
    }

    /// Its author may revoke a correction until it is approved, and an admin at any time.
    pub async fn revoke_correction(&self, id: &str, request: &Request) -> Result<Correction> {
        request.caller.require(Scope::Query)?;
        self.decide(id, CorrectionStatus::Revoked, &request.caller).await
    }

    async fn decide(&self, id: &str, status: CorrectionStatus, caller: &Caller) -> Result<Correction> {
        let found =
            self.service.state_db.correction(id).await?.filter(|correction| may_see(caller, correction));
        let found = self.service.unless_withheld::<Correction>(Vec::from_iter(found), caller).await?.pop();
        let correction = found.ok_or_else(|| {
            Error::new(ErrorCode::NotFound, format!("there is no correction `{id}`"))
                .with_hint("`quern correct list` and `GET /corrections` give the ids")
        })?;
        if correction.status == CorrectionStatus::Approved {
            caller.require(Scope::Admin)?;
        }
        self.service.state_db.decide_correction(id, status, &caller.name).await?;
        Ok(Correction { status, decided_by: Some(caller.name.clone()), ..correction })
    }
}

fn may_see(caller: &Caller, correction: &Correction) -> bool {
    let is_shared = correction.status == CorrectionStatus::Approved && caller.may_see(&correction.dataset);
    is_shared || caller.may_read(&correction.caller, Some(&correction.dataset))
}

fn invalid(message: &str, hint: &str) -> Error {
    Error::invalid(message).with_hint(hint)
}
