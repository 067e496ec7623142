//! The `models` section: which model serves each role, and what one question may spend.

use quern_core::{Error, ErrorCode, Result, Secret};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The models that Quern may call. A role with no model of its own uses `default`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ModelsSettings {
    /// Serves every role that names no model.
    pub default: Option<ModelSettings>,
    /// Chooses the dataset for a question that names none.
    pub intent: Option<ModelSettings>,
    /// Chooses among the planner's readings, or rewords the question, in `hybrid` mode.
    pub plan: Option<ModelSettings>,
    /// Drives the tool loop in `agent` mode.
    pub agent: Option<ModelSettings>,
    /// Runs `ai_classify` and `ai_extract`.
    pub rows: Option<ModelSettings>,
    /// Puts a result into words.
    pub synthesis: Option<ModelSettings>,
    /// What `auto` does with a question that the planner is not very sure of. By default `hybrid` for a
    /// model on this machine, and `agent` for any other.
    pub mode: Option<ModelMode>,
    /// What one question may spend.
    pub budget: BudgetSettings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ModelMode {
    Hybrid,
    Agent,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Provider {
    /// Any OpenAI-compatible chat API: OpenAI, OpenRouter, Gemini, Ollama, llama.cpp, vLLM.
    #[default]
    Openai,
    /// Anthropic's Messages API.
    Anthropic,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ModelSettings {
    #[serde(default)]
    pub provider: Provider,
    /// The API's base, such as `http://127.0.0.1:8081/v1`.
    pub url: Secret,
    /// The provider's name for the model.
    pub model: String,
    pub key: Option<Secret>,
    /// The time for one call.
    #[serde(default = "default_timeout")]
    #[schemars(range(min = 1, max = 86_400))]
    pub timeout_seconds: u64,
    /// Further tries after a rate limit, a server fault or a dropped connection.
    #[serde(default = "default_retries")]
    #[schemars(range(max = 10))]
    pub retries: u32,
    /// The most that a prompt may hold. Schema, knowledge and history are cut to fit.
    #[serde(default = "default_prompt_tokens")]
    #[schemars(range(min = 1_000))]
    pub max_prompt_tokens: usize,
    #[serde(default = "default_output_tokens")]
    #[schemars(range(min = 1))]
    pub max_output_tokens: u32,
    /// 0 when left out, unless the model accepts only its own default.
    pub temperature: Option<f64>,
    /// Whether replies are streamed.
    #[serde(default = "on")]
    pub stream: bool,
    /// Whether the model can call tools. Without them, `agent` mode asks it for SQL as text.
    #[serde(default = "on")]
    pub tools: bool,
    /// Further fields for the request's body, such as `reasoning_effort`.
    #[serde(default)]
    pub options: serde_json::Map<String, serde_json::Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct BudgetSettings {
    /// Model calls, not counting those of `ai_classify` and `ai_extract`.
    #[schemars(range(min = 1))]
    pub calls: u32,
    /// Tokens read and written, over all calls.
    #[schemars(range(min = 1))]
    pub tokens: u64,
    /// Distinct values that `ai_classify` and `ai_extract` may send.
    pub row_values: usize,
}

impl Default for BudgetSettings {
    fn default() -> Self {
        Self { calls: 20, tokens: 1_000_000, row_values: 5_000 }
    }
}

impl ModelSettings {
    /// An OpenAI-compatible model with every other setting at its default.
    pub fn new(url: impl Into<String>, model: impl Into<String>) -> Self {
        let written = serde_json::json!({ "url": url.into(), "model": model.into() });
        serde_json::from_value(written).expect("every other key has a default")
    }
}

impl ModelsSettings {
    /// The model that `QUERN_MODEL_URL`, `QUERN_MODEL` and `QUERN_MODEL_KEY` name, if any.
    pub(crate) fn from_environment(variable: impl Fn(&str) -> Option<String>) -> Result<Option<Self>> {
        let read = |name| variable(name).map(|text| text.trim().to_owned()).filter(|text| !text.is_empty());
        let half_set = |set: &str, missing: &str| {
            Error::new(ErrorCode::InvalidConfig, format!("{set} is set, but {missing} is not"))
                .with_hint(format!("set {missing} too, or unset {set} to use no model"))
        };
        match (read("QUERN_MODEL_URL"), read("QUERN_MODEL")) {
            (None, None) => Ok(None),
            (Some(_), None) => Err(half_set("QUERN_MODEL_URL", "QUERN_MODEL")),
            (None, Some(_)) => Err(half_set("QUERN_MODEL", "QUERN_MODEL_URL")),
            (Some(url), Some(model)) => {
                let key = read("QUERN_MODEL_KEY").map(Secret::new);
                let default = Some(ModelSettings { key, ..ModelSettings::new(url, model) });
                Ok(Some(Self { default, ..Self::default() }))
            }
        }
    }
}

fn default_timeout() -> u64 {
    180
}

fn default_retries() -> u32 {
    3
}

fn default_prompt_tokens() -> usize {
    32_000
}

fn default_output_tokens() -> u32 {
    4_096
}

fn on() -> bool {
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    fn from(variables: &[(&str, &str)]) -> Result<Option<ModelsSettings>> {
        ModelsSettings::from_environment(|name| {
            variables.iter().find(|(known, _)| *known == name).map(|(_, value)| (*value).to_owned())
        })
    }

    #[test]
    fn a_vendors_key_alone_names_no_model() {
        assert_eq!(from(&[("OPENAI_API_KEY", "k"), ("QUERN_MODEL_KEY", "k")]), Ok(None));
    }

    #[test]
    fn half_a_model_is_an_error_that_names_the_other_half() {
        let error = from(&[("QUERN_MODEL_URL", "http://127.0.0.1:1/v1")]).unwrap_err();
        assert_eq!(error.message, "QUERN_MODEL_URL is set, but QUERN_MODEL is not");
    }
}
