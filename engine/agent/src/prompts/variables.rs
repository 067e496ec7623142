//! What each template is given. These names are public: overrides depend on them.

use serde::Serialize;
use serde_json::{Value as Json, json};

/// The variables of one template.
pub(crate) trait Variables: Serialize {
    const TEMPLATE: &'static str;
}

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Passage {
    pub title: String,
    pub text: String,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct PastTurn {
    pub question: String,
    pub sql: String,
    pub answer: String,
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct ShownDraft {
    pub sentence: String,
    pub sql: String,
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct AgentVariables {
    pub question: String,
    pub today: String,
    pub dataset: String,
    pub description: String,
    pub guide: String,
    pub schema: String,
    pub relevant_schema: String,
    pub pinned: Vec<Passage>,
    pub knowledge: Vec<Passage>,
    pub corrections: Vec<Passage>,
    pub history: Vec<PastTurn>,
    pub drafts: Vec<ShownDraft>,
    pub extractors: Vec<String>,
    pub normalizers: Vec<String>,
    pub mongo_sources: Vec<String>,
    pub tools: bool,
    pub send_values: bool,
    pub row_functions: bool,
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct ChoiceVariables {
    pub question: String,
    pub dataset: String,
    pub readings: Vec<String>,
    pub previous_question: String,
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct PlanVariables {
    pub question: String,
    pub dataset: String,
    pub schema: String,
    pub values: Vec<String>,
    pub unknown_words: Vec<String>,
    pub notes: Vec<String>,
    pub previous_question: String,
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct RepairVariables {
    pub question: String,
    pub query: String,
    pub class: String,
    pub error: String,
    pub hint: String,
    pub findings: Vec<String>,
    pub tries_left: u32,
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct DatasetOutline {
    pub name: String,
    pub description: String,
    pub tables: Vec<String>,
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct IntentVariables {
    pub question: String,
    pub datasets: Vec<DatasetOutline>,
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct SynthesisVariables {
    pub question: String,
    pub sql: String,
    pub result: String,
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct RowsVariables {
    pub labels: Vec<String>,
    pub instruction: String,
    pub kind: &'static str,
    pub texts: Vec<String>,
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct RecallVariables {
    pub question: String,
    pub document: String,
}

macro_rules! of_templates {
    ($($variables:ty => $template:literal),*) => {$(
        impl Variables for $variables {
            const TEMPLATE: &'static str = $template;
        }
    )*};
}

of_templates!(
    AgentVariables => "agent", PlanVariables => "plan", RepairVariables => "repair", RowsVariables => "rows",
    IntentVariables => "intent", SynthesisVariables => "synthesis", RecallVariables => "recall",
    ChoiceVariables => "choice"
);

/// A template's variables with every list holding one item, so that a trial run enters each loop.
pub(super) fn sample(template: &str) -> Option<Json> {
    let words = || vec![String::new()];
    let passages = || vec![Passage::default()];
    Some(match template {
        "agent" | "sql" | "pipeline" => json!(AgentVariables {
            pinned: passages(),
            knowledge: passages(),
            corrections: passages(),
            history: vec![PastTurn::default()],
            drafts: vec![ShownDraft::default()],
            extractors: words(),
            normalizers: words(),
            mongo_sources: words(),
            ..AgentVariables::default()
        }),
        "choice" => json!(ChoiceVariables { readings: words(), ..ChoiceVariables::default() }),
        "plan" => json!(PlanVariables {
            values: words(),
            unknown_words: words(),
            notes: words(),
            ..PlanVariables::default()
        }),
        "repair" => json!(RepairVariables { findings: words(), ..RepairVariables::default() }),
        "intent" => json!(IntentVariables {
            datasets: vec![DatasetOutline { tables: words(), ..DatasetOutline::default() }],
            ..IntentVariables::default()
        }),
        "synthesis" => json!(SynthesisVariables::default()),
        "rows" => json!(RowsVariables { labels: words(), texts: words(), ..RowsVariables::default() }),
        "recall" => json!(RecallVariables::default()),
        _ => return None,
    })
}
