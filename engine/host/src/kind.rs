//! The kinds of plugin, and the SQL dialects that they speak of.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    #[serde(alias = "normaliser", alias = "key-normalizer", alias = "key-normaliser")]
    Normalizer,
    #[serde(alias = "text-extractor")]
    Extractor,
    #[serde(alias = "unit-converter")]
    Converter,
    #[serde(alias = "dialect-rewriter")]
    Rewriter,
    #[serde(alias = "failure-classifier")]
    Classifier,
    Tool,
}

impl Kind {
    pub const ALL: [Self; 6] =
        [Self::Normalizer, Self::Extractor, Self::Converter, Self::Rewriter, Self::Classifier, Self::Tool];

    /// The kind's name in a sentence.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Normalizer => "key normaliser",
            Self::Extractor => "text extractor",
            Self::Converter => "unit converter",
            Self::Rewriter => "dialect rewriter",
            Self::Classifier => "failure classifier",
            Self::Tool => "tool",
        }
    }
}

serde_plain::derive_display_from_serialize!(Kind);
serde_plain::derive_fromstr_from_deserialize!(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    DuckDb,
    #[serde(alias = "postgresql")]
    Postgres,
    Sqlite,
    MySql,
    Trino,
    /// Meant as DuckDB's SQL, but perhaps with the habits of others.
    Any,
}

serde_plain::derive_display_from_serialize!(Dialect);
serde_plain::derive_fromstr_from_deserialize!(Dialect);
