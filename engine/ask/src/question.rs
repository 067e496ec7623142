//! A question as a caller sends it.

use quern_config::Limits;
use quern_core::{Caller, Error, ErrorCode, Mode, Result, Scope};
use schemars::JsonSchema;
use serde::Deserialize;

const LONGEST_SESSION_ID: usize = 200;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Question {
    /// In plain words. After a clarification, one of its options or that option's number.
    pub question: String,
    /// When left out, the one that the question fits.
    pub dataset: Option<String>,
    /// From an earlier answer, to follow on from it.
    pub session_id: Option<String>,
    #[serde(default)]
    pub mode: Mode,
}

impl Question {
    pub fn new(question: impl Into<String>) -> Self {
        Self { question: question.into(), ..Self::default() }
    }

    pub(crate) fn admit(&self, limits: &Limits, caller: &Caller) -> Result<()> {
        caller.require(Scope::Query)?;
        let limit = limits.question_size;
        if self.question.len() > limit.bytes() {
            return Err(Error::new(ErrorCode::LimitExceeded, format!("the question is longer than {limit}"))
                .with_hint("shorten it, or raise `limits.question_size`"));
        }
        let invalid = |message: &str, hint: &str| Err(Error::invalid(message).with_hint(hint));
        match &self.session_id {
            _ if self.question.trim().is_empty() => {
                invalid("the question is empty", "ask something about the data")
            }
            _ if self.question.contains('\0') => {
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
}
