//! The read-only look-ups over one dataset, for the loop and for other agents.

mod knowledge;
mod native;
mod schema;
mod values;

use std::sync::{Arc, LazyLock};

use futures::future::BoxFuture;
use indexmap::IndexMap;
use quern_config::TimeSpan;
use quern_core::wording::clipped;
use quern_core::{Error, ErrorCode, Request, Result};
use quern_dataset::Dataset;
use quern_query::Engine;
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

pub(crate) use self::knowledge::SearchKnowledge;
pub(crate) use self::native::RunNative;
pub(crate) use self::schema::{DescribeTable, MeasureJoin, SearchSchema};
pub(crate) use self::values::FindValues;
use crate::Agent;
use crate::model::ToolOffer;

#[derive(Clone, Copy)]
pub struct Toolbox<'a> {
    pub agent: &'a Agent,
    pub dataset: &'a Arc<Dataset>,
    pub engine: &'a Engine,
    /// All of the project's, since a native query passes the engine by and could reach what any of them hides.
    pub datasets: &'a IndexMap<String, Arc<Dataset>>,
    /// For a native query.
    pub query_time: TimeSpan,
    pub request: &'a Request,
    /// Off for a model that the dataset keeps its values from.
    pub shows_values: bool,
}

pub struct DataTool {
    pub name: &'static str,
    pub description: &'static str,
    pub input_schema: Json,
    pub output_schema: Json,
    call: for<'a> fn(&'a Toolbox<'a>, Json) -> BoxFuture<'a, Result<Json>>,
}

/// A tool, as the type of its arguments.
pub(crate) trait Tool: DeserializeOwned + JsonSchema {
    const NAME: &'static str;
    const DESCRIPTION: &'static str;

    fn offer() -> ToolOffer {
        ToolOffer { name: Self::NAME, description: Self::DESCRIPTION, input_schema: schema_of::<Self>() }
    }

    fn read(arguments: Json) -> Result<Self> {
        serde_path_to_error::deserialize(arguments).map_err(|cause| {
            Error::invalid(format!("the arguments of {}: {cause}", Self::NAME))
                .with_hint("follow the tool's input schema")
        })
    }
}

pub(crate) trait LookUp: Tool + Send + 'static {
    type Output: Serialize + JsonSchema;

    fn run(self, toolbox: &Toolbox<'_>) -> impl Future<Output = Result<Self::Output>> + Send;
}

/// Each takes an optional `dataset` besides its own arguments.
pub fn data_tools() -> &'static [DataTool] {
    fn described<T: LookUp>() -> DataTool {
        let mut input_schema = schema_of::<T>();
        input_schema["properties"]["dataset"] =
            json!({"type": "string", "description": "May be left out when there is one dataset."});
        DataTool {
            name: T::NAME,
            description: T::DESCRIPTION,
            input_schema,
            output_schema: schema_of::<T::Output>(),
            call: |toolbox, arguments| Box::pin(async { Ok(json!(T::read(arguments)?.run(toolbox).await?)) }),
        }
    }
    static TOOLS: LazyLock<[DataTool; 6]> = LazyLock::new(|| {
        [
            described::<SearchSchema>(),
            described::<DescribeTable>(),
            described::<FindValues>(),
            described::<MeasureJoin>(),
            described::<SearchKnowledge>(),
            described::<RunNative>(),
        ]
    });
    &*TOOLS
}

impl Toolbox<'_> {
    pub async fn call(&self, name: &str, arguments: Json) -> Result<Json> {
        let tool = data_tools().iter().find(|tool| tool.name == name);
        let tool =
            tool.ok_or_else(|| Error::new(ErrorCode::NotFound, format!("there is no tool `{name}`")))?;
        (tool.call)(self, arguments).await
    }

    fn require_values(&self) -> Result<()> {
        if self.shows_values {
            return Ok(());
        }
        Err(Error::invalid(format!("dataset `{}` shows no values to a model", self.dataset.name())))
    }
}

/// Without references or a header, which some providers refuse.
fn schema_of<T: JsonSchema>() -> Json {
    let settings = SchemaSettings::draft2020_12().with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    schema.remove("title");
    schema.to_value()
}

/// A cell with its long texts cut, for a preview.
pub(crate) fn abridged(cell: &Json, most: usize) -> Json {
    match cell {
        Json::String(words) => clipped(words, most).into(),
        Json::Array(_) | Json::Object(_) if cell.to_string().len() > most * 2 => {
            clipped(&cell.to_string(), most * 2).into()
        }
        _ => cell.clone(),
    }
}
