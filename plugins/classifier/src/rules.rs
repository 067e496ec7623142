//! Rules that a project adds in YAML.

use quern_plugin::classifier::{Diagnosis, Failure, FailureClass, Recovery};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rule {
    when: Conditions,
    #[serde(with = "ClassName")]
    class: FailureClass,
    #[serde(with = "ActionName")]
    action: Recovery,
    hint: String,
}

/// All that are given must hold. `code` is compared whole; the others are sought in any letter case.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Conditions {
    code: Option<String>,
    message: Option<String>,
    sql: Option<String>,
    question: Option<String>,
}

#[derive(Deserialize)]
#[serde(remote = "FailureClass", rename_all = "snake_case")]
enum ClassName {
    Syntax,
    Dialect,
    WrongTable,
    WrongColumn,
    JoinKeyMismatch,
    ContractViolation,
    MissingDomainKnowledge,
    Environment,
}

#[derive(Deserialize)]
#[serde(remote = "Recovery", rename_all = "snake_case")]
enum ActionName {
    RewriteDialect,
    ReviseQuery,
    InspectSchema,
    NormalizeKeys,
    LookUpValues,
    SearchKnowledge,
    Retry,
    Stop,
}

impl Rule {
    pub(crate) fn apply(&self, failure: &Failure) -> Option<Diagnosis> {
        let holds = |sought: &Option<String>, text: &str| {
            sought.as_ref().is_none_or(|sought| text.to_lowercase().contains(&sought.to_lowercase()))
        };
        let applies = self.when.code.as_ref().is_none_or(|code| *code == failure.code)
            && holds(&self.when.message, &failure.message)
            && holds(&self.when.sql, &failure.sql)
            && holds(&self.when.question, failure.question.as_deref().unwrap_or_default());
        applies.then(|| Diagnosis { class: self.class, action: self.action, hint: self.hint.clone() })
    }
}
