//! Questions about observations, in the field-trial harmonizer's envelopes. Each reshapes the answer of `ask`.

mod asking;
mod nl_query;
mod query_plan;
mod rag;
mod shaping;
mod statements;
mod text_to_sql;

pub use nl_query::{NlQuery, NlQueryReply};
pub(crate) use query_plan::QueryPlan;
pub use rag::{RagAnswer, RagRequest};
pub(crate) use statements::{Execution, GeneratedSql, SqlValidation};
pub use text_to_sql::{TextToSql, TextToSqlReply};
