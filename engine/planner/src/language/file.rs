//! The format of `kb/languages/NAME.yaml`.

use indexmap::IndexMap;
use quern_plan::Period;
use schemars::JsonSchema;
use serde::Deserialize;

pub(crate) type Phrases = Vec<String>;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LanguageFile {
    pub version: u32,
    pub decimal_mark: String,
    pub cues: IndexMap<Cue, Phrases>,
    pub postposed: IndexMap<Cue, Phrases>,
    pub suffixes: IndexMap<Cue, Phrases>,
    pub plurals: Phrases,
    pub endings: Phrases,
    pub derivations: Phrases,
    pub value_endings: Phrases,
    pub numbers: IndexMap<String, u32>,
    pub scales: IndexMap<String, u32>,
    pub ordinals: IndexMap<String, u32>,
    pub ordinal_endings: Phrases,
    pub months: Vec<Phrases>,
    pub periods: IndexMap<Period, Phrases>,
    pub every: IndexMap<Period, Phrases>,
    pub units: IndexMap<String, Phrases>,
    pub name_parts: IndexMap<Part, Phrases>,
    pub related: IndexMap<String, Phrases>,
    pub adjectives: Vec<Adjective>,
    pub same_values: Vec<Phrases>,
    pub codes: Vec<Codes>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Adjective {
    pub plain: Phrases,
    pub more: Phrases,
    pub most: Phrases,
    pub high: Phrases,
    pub low: Phrases,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Codes {
    pub columns: Phrases,
    pub values: IndexMap<String, Phrases>,
}

/// What a word does in the name of a table or a column, or as the value of a flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Part {
    Label,
    GivenName,
    FamilyName,
    FullName,
    Key,
    Count,
    Amount,
    Flag,
    Minor,
    Date,
    Year,
    Percent,
    Personal,
    Rank,
    Affirmative,
    Negative,
}

/// What a function word does in a question. `en.yaml` shows each by example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cue {
    Ask,
    Which,
    HowMany,
    Filler,
    A,
    Any,
    All,
    Of,
    In,
    For,
    From,
    To,
    By,
    With,
    Have,
    Be,
    That,
    As,
    Their,
    They,
    Those,
    Relates,
    And,
    Comma,
    Stop,
    But,
    Or,
    Both,
    Not,
    Non,
    Without,
    Except,
    Each,
    Per,
    Distinct,
    Count,
    Sum,
    Average,
    OnAverage,
    InTotal,
    Median,
    Most,
    Fewest,
    Highest,
    Lowest,
    Commonest,
    Rarest,
    More,
    Less,
    Than,
    Over,
    Under,
    AtLeast,
    AtMost,
    Equal,
    Unequal,
    Between,
    After,
    Before,
    Since,
    Until,
    OrMore,
    OrLess,
    Contains,
    StartsWith,
    EndsWith,
    Word,
    Named,
    Missing,
    Top,
    Bottom,
    Order,
    Ascending,
    Descending,
    Alphabetical,
    First,
    Percentage,
    Share,
    Ratio,
    OutOf,
    Rows,
    People,
    Everything,
    Only,
    Again,
    How,
    Past,
    This,
    Today,
    Yesterday,
    Half,
    Currency,
    Write,
    NoChange,
}
