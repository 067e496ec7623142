//! What was learned from a correction or a repair.

mod recall;

use chrono::{DateTime, NaiveDate, Utc};
use quern_config::datasets::{Definition as Named, LinkSettings};
use quern_config::{DatasetSettings, OneOrMany, PluginUse};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

pub use self::recall::Recalled;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Lesson {
    /// The question that went wrong.
    pub question: String,
    /// What was wrong.
    pub wrong: String,
    /// The correct approach.
    pub approach: String,
    /// The statement that answers the question.
    pub sql: Option<String>,
    pub definition: Option<Definition>,
    /// What the question followed, if it is a follow-up. The lesson holds only there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<Antecedent>,
    /// The reading that was picked when Quern asked back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pick: Option<Pick>,
}

/// The turn that a follow-up builds on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Antecedent {
    pub question: String,
    /// Its typed plan, or else its SQL, or else its words. Two turns with one basis are the same to a follow-up.
    pub basis: Json,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Pick {
    /// The typed plan, with the dates that the words stood for on that day.
    pub plan: Json,
    #[serde(flatten)]
    pub offer: Offer,
}

/// How the readings that were offered came about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Offer {
    /// What "last month" was counted from.
    pub day: NaiveDate,
    /// What the planner read, where a model had reworded the question.
    pub reworded: Option<String>,
}

/// A fact about a dataset that the planner can use with no model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum Definition {
    /// A named condition over `source.table.column`.
    Term { name: String, sql: String },
    /// A named aggregate over `source.table.column`.
    Metric { name: String, sql: String },
    /// Another name for a value that a column holds.
    Value { name: String, column: String, value: String },
    /// Words that stand for other words.
    Phrase { name: String, means: String },
    /// From the referring column to the one that it refers to.
    Link {
        from: String,
        to: String,
        #[serde(default)]
        normalize: Vec<PluginUse>,
    },
}

/// A stored lesson that the caller may use.
#[derive(Clone, Debug)]
pub struct Learned {
    pub id: String,
    pub author: String,
    pub created_at: DateTime<Utc>,
    pub approved: bool,
    /// A person wrote or picked it, as opposed to a repair.
    pub from_user: bool,
    pub lesson: Lesson,
}

impl Lesson {
    /// The question, with the one that it followed.
    pub fn resolved_question(&self) -> String {
        match &self.after {
            Some(after) => format!("{} (after: {})", self.question, after.question),
            None => self.question.clone(),
        }
    }

    /// The definition in words, unless the approach says just that.
    pub fn further_definition(&self) -> Option<String> {
        self.definition.as_ref().map(ToString::to_string).filter(|definition| *definition != self.approach)
    }
}

impl std::fmt::Display for Definition {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Term { name, sql } | Self::Metric { name, sql } => write!(f, "\"{name}\" means {sql}"),
            Self::Value { name, column, value } => {
                write!(f, "\"{name}\" is the value \"{value}\" of {column}")
            }
            Self::Phrase { name, means } => write!(f, "\"{name}\" means \"{means}\""),
            Self::Link { from, to, normalize } => {
                write!(f, "{from} refers to {to}")?;
                normalize.iter().try_for_each(|step| write!(f, ", with {}", step.plugin))
            }
        }
    }
}

impl Definition {
    pub fn declare(&self, settings: &mut DatasetSettings) {
        match self {
            Self::Term { name, sql } => drop(settings.terms.insert(name.clone(), Named::of_sql(sql))),
            Self::Metric { name, sql } => drop(settings.metrics.insert(name.clone(), Named::of_sql(sql))),
            Self::Value { name, column, value } => {
                let declared = settings.columns.keys().find(|key| key.eq_ignore_ascii_case(column));
                let declared = declared.unwrap_or(column).clone();
                let names =
                    settings.columns.entry(declared).or_default().values.entry(value.clone()).or_default();
                names.0.push(name.clone());
            }
            Self::Link { from, to, normalize } => {
                let (from, to) = (OneOrMany(vec![from.clone()]), OneOrMany(vec![to.clone()]));
                settings.links.retain(|link| link.from != from || link.to != to);
                settings.links.push(LinkSettings { from, to, normalize: OneOrMany(normalize.clone()) });
            }
            Self::Phrase { .. } => {}
        }
    }

    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Term { name, .. }
            | Self::Metric { name, .. }
            | Self::Value { name, .. }
            | Self::Phrase { name, .. } => Some(name),
            Self::Link { .. } => None,
        }
    }
}

impl Learned {
    /// Its words are a person's own, and so quote no cell that the person did not choose to.
    pub fn is_written_by_hand(&self) -> bool {
        self.from_user && self.lesson.pick.is_none()
    }

    pub fn assumption(&self) -> String {
        let standing = if self.approved { "approved" } else { "yours, not yet approved" };
        let what =
            self.lesson.definition.as_ref().map_or(self.lesson.approach.clone(), Definition::to_string);
        format!("correction {} ({standing}) was used: {what}", self.id)
    }
}
