//! What a failure classifier is told, and what it answers.

use quern_core::{Check, Error};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Failure {
    pub question: Option<String>,
    pub sql: String,
    /// An error's code or a failed check's name.
    pub code: String,
    pub message: String,
    pub hint: Option<String>,
    pub facts: Map<String, Json>,
    pub tables: Vec<TableHint>,
}

impl Failure {
    pub fn from_error(sql: &str, error: &Error) -> Self {
        Self {
            sql: sql.to_owned(),
            code: error.code.to_string(),
            message: error.message.clone(),
            hint: error.hint.clone(),
            ..Self::default()
        }
    }

    pub fn from_check(sql: &str, check: &Check) -> Self {
        Self {
            sql: sql.to_owned(),
            code: check.name.to_string(),
            message: check.detail.clone(),
            hint: check.hint.clone(),
            facts: check.facts.clone(),
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TableHint {
    pub name: String,
    pub columns: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FailureClass {
    Syntax,
    Dialect,
    WrongTable,
    WrongColumn,
    JoinKeyMismatch,
    ContractViolation,
    MissingDomainKnowledge,
    /// No fault of the query: a store is down, or a limit was reached.
    Environment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Recovery {
    RewriteDialect,
    ReviseQuery,
    InspectSchema,
    NormalizeKeys,
    LookUpValues,
    SearchKnowledge,
    Retry,
    Stop,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Diagnosis {
    pub class: FailureClass,
    pub action: Recovery,
    pub hint: String,
    /// The classifier that answered.
    pub plugin: String,
}

serde_plain::derive_display_from_serialize!(FailureClass);
serde_plain::derive_display_from_serialize!(Recovery);
