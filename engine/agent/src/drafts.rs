//! The planner's readings of a question, as a model is shown them.

use std::cmp::Reverse;

use itertools::Itertools;
use quern_core::Value;
use quern_core::names::quote_text;
use regex::Regex;

use crate::prompts::ShownDraft;
use crate::sql_text;

const LEFT_OUT: &str = "…";

pub struct Draft {
    pub sentence: String,
    pub sql: String,
    /// The values of `$1`, `$2` and so on.
    pub params: Vec<Value>,
}

impl Draft {
    /// Its SQL stands alone. Without `shows_values`, a text is left out unless the question spells it just so.
    pub(crate) fn shown(&self, question: &str, shows_values: bool) -> ShownDraft {
        let is_withheld = |text: &str| !shows_values && !question.contains(text);
        let literal = |value: &Value| match value {
            Value::Text(text) if is_withheld(text) => quote_text(LEFT_OUT),
            Value::Boolean(_) | Value::Integer(_) | Value::Double(_) | Value::Decimal(_) => value.to_string(),
            _ => quote_text(&value.to_string()),
        };
        let withheld = self.params.iter().filter_map(|value| match value {
            Value::Text(text) if is_withheld(text) => Some(text.trim()).filter(|text| !text.is_empty()),
            _ => None,
        });
        let longest_first = withheld.sorted_by_key(|text| Reverse(text.len()));
        ShownDraft {
            sentence: longest_first.fold(self.sentence.clone(), |sentence, text| without(text, &sentence)),
            sql: sql_text::with_literals(&self.sql, &self.params.iter().map(literal).collect_vec()),
        }
    }
}

fn without(text: &str, sentence: &str) -> String {
    match Regex::new(&format!(r"(?i)\b{{start-half}}{}\b{{end-half}}", regex::escape(text))) {
        Ok(words) => words.replace_all(sentence, LEFT_OUT).into_owned(),
        Err(_) => sentence.replace(text, LEFT_OUT),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_written_in_as_text_and_can_be_left_out() {
        let draft = Draft {
            sentence: "the boats where name is O'Hara or a and length is above 9".into(),
            sql: "SELECT '$1' FROM boats WHERE name IN ($1, $2) AND length > $3".into(),
            params: vec![Value::Text("O'Hara".into()), Value::Text("a".into()), Value::Integer(9)],
        };
        let sql = |names: &str| format!("SELECT '$1' FROM boats WHERE name IN ({names}) AND length > 9");
        assert_eq!(draft.shown("", true).sql, sql("'O''Hara', 'a'"));
        let masked = draft.shown("", false);
        assert_eq!(masked.sql, sql("'…', '…'"));
        assert_eq!(masked.sentence, "the boats where name is … or … and length is above 9");
    }
}
