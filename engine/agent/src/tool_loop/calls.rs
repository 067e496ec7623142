//! The tools that only the loop has.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::look_ups::{
    DescribeTable, FindValues, MeasureJoin, RunNative, SearchKnowledge, SearchSchema, Tool,
};
use crate::model::ToolOffer;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct RunSql {
    /// One read-only statement in DuckDB's dialect.
    pub sql: String,
}

impl Tool for RunSql {
    const NAME: &'static str = "run_sql";
    const DESCRIPTION: &'static str = "Runs SQL across the stores. Gives the first rows, the checks and a name such as `result_1`, under which later SQL can read the whole result as a table.";
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct AskUser {
    pub question: String,
    /// The readings to choose from.
    #[serde(default)]
    pub options: Vec<String>,
}

impl Tool for AskUser {
    const NAME: &'static str = "ask_user";
    const DESCRIPTION: &'static str = "Ends this turn with a question for the user.";
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Finish {
    /// The name of the result that holds the answer, or `none` when the data cannot give one.
    pub result: String,
    /// The answer in words, or why there is none.
    pub answer: String,
    /// Each choice that the question left open.
    #[serde(default)]
    pub assumptions: Vec<String>,
}

impl Tool for Finish {
    const NAME: &'static str = "finish";
    const DESCRIPTION: &'static str =
        "Gives the final answer. Call it alone, after you have seen the result.";
}

pub(super) fn offers(shows_values: bool) -> Vec<ToolOffer> {
    let mut offers = vec![
        SearchSchema::offer(),
        DescribeTable::offer(),
        MeasureJoin::offer(),
        SearchKnowledge::offer(),
        RunSql::offer(),
    ];
    if shows_values {
        offers.extend([FindValues::offer(), RunNative::offer()]);
    }
    offers.extend([AskUser::offer(), Finish::offer()]);
    offers
}
