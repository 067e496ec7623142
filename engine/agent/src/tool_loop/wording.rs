//! Putting a result into words when no author has.

use itertools::Itertools;
use quern_core::wording::clipped;
use quern_core::{Answer, Outcome};
use serde_json::{Value as Json, json};

use crate::consultation::Consultation;
use crate::grounded::Grounds;
use crate::model::{Role, text};
use crate::prompts::SynthesisVariables;

const ROWS_IN_WORDS: usize = 20;

/// Each value next to its column's name, with no model.
pub fn plainly(answer: &Answer) -> String {
    let cell = |value: &Json| value.as_str().map_or_else(|| value.to_string(), |words| clipped(words, 200));
    let row = |row: &Vec<Json>| {
        let named = answer.columns.iter().zip(row);
        named.map(|(column, value)| format!("{}: {}", column.name, cell(value))).join(", ")
    };
    match (&answer.columns[..], answer.rows.len()) {
        (_, 0) => "No rows match.".to_owned(),
        (_, count) if answer.truncated => format!("The first {count} rows; there are more."),
        (_, count) if count > ROWS_IN_WORDS => format!("{count} rows."),
        ([only], _) => format!("{}: {}", only.name, answer.rows.iter().flatten().map(cell).join("; ")),
        _ => answer.rows.iter().map(row).join("\n"),
    }
}

impl Consultation<'_> {
    /// The model's sentence for a small result, unless the model fails or strays from the rows.
    pub(super) async fn synthesize(&self, answer: &Answer, grounds: &Grounds) -> Option<String> {
        let fits = self.toolbox.dataset.settings().send_values
            && !answer.truncated
            && (1..=ROWS_IN_WORDS).contains(&answer.rows.len());
        let model = self.toolbox.agent.models.get(Role::Synthesis).filter(|_| fits)?;
        let columns: Vec<&str> = answer.columns.iter().map(|column| &*column.name).collect();
        let variables = SynthesisVariables {
            question: self.question.to_owned(),
            sql: answer.trace.sql.clone().unwrap_or_default(),
            result: json!({"columns": columns, "rows": answer.rows}).to_string(),
        };
        let chat = self.toolbox.agent.prompts.chat(&variables).ok();
        let chat = chat.filter(|chat| chat.estimated_tokens() <= model.settings.max_prompt_tokens)?;
        let words = model.reply(Role::Synthesis, &chat, self.budget, self.toolbox.request).await.ok()?.text;
        let is_prose = !words.is_empty() && text::sql_statement(&words).is_none();
        (is_prose && grounds.check(&words).outcome == Outcome::Pass).then_some(words)
    }
}
