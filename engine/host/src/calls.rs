//! What the engine asks of each kind of plugin. Every reply is checked before it is believed.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, Float64Array, StringArray, UInt32Array, new_empty_array};
use quern_config::PluginUse;
use quern_core::{DataType, Error, Result};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value as Json;

use crate::batch::{NormalizedKeys, PackedTexts, batches};
use crate::plugin::Plugin;
use crate::{Diagnosis, Dialect, Failure, Kind, Plugins, SqlCallback, sql_form};

const MOST_NUMBERS_IN_A_BATCH: usize = 65_536;

/// An extractor with its options settled for one column.
#[derive(Clone, Debug, PartialEq)]
pub struct Extraction {
    pub using: PluginUse,
    /// What was decided, such as that the day comes first, for the answer's assumptions.
    pub assumption: Option<String>,
    /// False when the extractor decides nothing by column, so that no more texts need be shown.
    pub depends_on_column: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Rewritten {
    pub sql: String,
    pub changes: Vec<String>,
    pub plugin: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ToolDescription {
    pub name: String,
    pub summary: String,
    /// A JSON Schema for the object of arguments.
    pub parameters: Json,
    /// The dataset that the tool may query.
    pub dataset: Option<String>,
}

impl Plugins {
    /// Checks that the plugin exists, is of this kind and accepts these options. This compiles it.
    pub fn validate(&self, using: &PluginUse, kind: Kind) -> Result<()> {
        let plugin = self.get(&using.plugin, kind)?;
        plugin.check_options(kind, &plugin.options_with(&using.options))
    }

    /// Applies each normaliser in turn. Null stays null, and a text that holds no key becomes null.
    pub fn normalize(&self, chain: &[PluginUse], keys: &StringArray) -> Result<StringArray> {
        chain.iter().try_fold(keys.clone(), |keys, using| {
            let plugin = self.get(&using.plugin, Kind::Normalizer)?;
            let options = plugin.options_with(&using.options);
            let mut column = NormalizedKeys::for_keys(&keys);
            for batch in batches(&keys) {
                let given = batch.ends.len();
                let (canonical, missing) = plugin.call(async |it| it.normalize(batch, &options).await)?;
                plugin.check_length(given, canonical.ends.len())?;
                column.append(&canonical, &missing).map_err(|what| plugin.fault(what))?;
            }
            column.finish(&keys).map_err(|what| plugin.fault(what))
        })
    }

    /// SQL that is exactly equivalent to the normaliser over the text expression `key`, if it has any.
    pub fn sql_form(&self, using: &PluginUse, dialect: Dialect, key: &str) -> Result<Option<String>> {
        let plugin = self.get(&using.plugin, Kind::Normalizer)?;
        let options = plugin.options_with(&using.options);
        let form = plugin.call(async |it| it.sql_form(dialect, &options).await)?;
        let applied = form.map(|form| sql_form::apply(&form, key)).transpose();
        applied.map_err(|cause| plugin.fault(format_args!("gave a SQL form that {cause}")))
    }

    /// `Text`, `Integer`, `Double`, `Boolean`, `Date`, `Timestamp`, `Json` or a list of `Text`.
    pub fn extracted_type(&self, using: &PluginUse) -> Result<DataType> {
        let plugin = self.get(&using.plugin, Kind::Extractor)?;
        plugin.call(async |it| it.result_type(&plugin.options_with(&using.options)).await)
    }

    /// Decides what only a whole column can, such as day-first dates. Show it every distinct text
    /// before `extract`; for a column in several arrays, pass each result's `using` to the next call.
    pub fn settle(&self, using: &PluginUse, texts: &StringArray) -> Result<Extraction> {
        let plugin = self.get(&using.plugin, Kind::Extractor)?;
        let mut settled = Extraction { using: using.clone(), assumption: None, depends_on_column: false };
        for batch in std::iter::once(PackedTexts::default()).chain(batches(texts)) {
            let options = plugin.options_with(&settled.using.options);
            let reply = plugin.call(async |it| it.settle(batch, &options).await)?;
            let Some((options, assumption)) = reply else { break };
            settled.using.options = serde_json::from_str(&options)
                .map_err(|_| plugin.fault("settled on options that are not a JSON object"))?;
            settled.assumption = assumption;
            settled.depends_on_column = true;
        }
        Ok(settled)
    }

    /// One value for each text, null where it holds none. The array is `Utf8` (for JSON too), `Int64`,
    /// `Float64`, `Boolean`, `Date32`, `Timestamp(Microsecond, None)` or `List(Utf8)`.
    pub fn extract(&self, using: &PluginUse, texts: &StringArray) -> Result<(DataType, ArrayRef)> {
        let data_type = self.extracted_type(using)?;
        let plugin = self.get(&using.plugin, Kind::Extractor)?;
        let options = plugin.options_with(&using.options);
        let mut parts = vec![new_empty_array(&arrow_type(&data_type))];
        for batch in batches(texts) {
            let given = batch.ends.len();
            let values = plugin.call(async |it| it.extract(batch, &options, &data_type).await)?;
            let values = values
                .ok_or_else(|| plugin.fault(format_args!("returned a value that is no {data_type}")))?;
            plugin.check_length(given, values.len())?;
            parts.push(values);
        }
        let parts: Vec<&dyn Array> = parts.iter().map(AsRef::as_ref).collect();
        let values = arrow::compute::concat(&parts).map_err(|cause| plugin.fault(cause))?;
        if texts.null_count() == 0 {
            return Ok((data_type, values));
        }
        let mut next = 0..;
        let places: UInt32Array = texts.iter().map(|text| text.and_then(|_| next.next())).collect();
        Ok((data_type, arrow::compute::take(&values, &places, None).map_err(Error::internal)?))
    }

    /// What a unit measures, such as `mass/area`; `None` when no converter knows it.
    pub fn dimension(&self, unit: &str) -> Result<Option<String>> {
        self.first_answer(Kind::Converter, |plugin| {
            plugin.call(async |it| it.dimension(unit, &plugin.own_options()).await)
        })
    }

    /// Fails on an unknown unit or on units of different dimensions, even with no values.
    pub fn convert(&self, values: &Float64Array, from: &str, to: &str) -> Result<Float64Array> {
        let given: Vec<f64> = values.iter().flatten().collect();
        let converted = self.first_answer(Kind::Converter, |plugin| {
            let mut converted = Vec::with_capacity(given.len());
            for batch in given.chunks(MOST_NUMBERS_IN_A_BATCH).chain(given.is_empty().then_some(&[][..])) {
                let reply =
                    plugin.call(async |it| it.convert(batch, from, to, &plugin.own_options()).await)?;
                let Some(reply) = reply else { return Ok(None) };
                plugin.check_length(batch.len(), reply.len())?;
                converted.extend(reply);
            }
            Ok(Some(converted))
        })?;
        let Some(mut converted) = converted.map(Vec::into_iter) else {
            let message = match (self.dimension(from)?, self.dimension(to)?) {
                (None, _) => format!("the unit `{from}` is not known"),
                (_, None) => format!("the unit `{to}` is not known"),
                _ => format!("no one converter knows both `{from}` and `{to}`"),
            };
            return Err(Error::invalid(message)
                .with_hint("define it under `plugins.units.options.define`, as in `sack: 50 kg`"));
        };
        Ok(values.iter().map(|value| value.and_then(|_| converted.next())).collect())
    }

    /// `None` when no rewriter has anything to change. The result must pass the guard again.
    pub fn rewrite(&self, sql: &str, from: Dialect, to: Dialect) -> Result<Option<Rewritten>> {
        self.first_answer(Kind::Rewriter, |plugin| {
            let reply = plugin.call(async |it| it.rewrite(sql, from, to, &plugin.own_options()).await)?;
            Ok(reply.map(|(sql, changes)| Rewritten { sql, changes, plugin: plugin.name.clone() }))
        })
    }

    /// `None` when no classifier recognises the failure.
    pub fn classify(&self, failure: &Failure) -> Result<Option<Diagnosis>> {
        self.first_answer(Kind::Classifier, |plugin| {
            let reply = plugin.call(async |it| it.classify(failure.clone(), &plugin.own_options()).await)?;
            let plugin = plugin.name.clone();
            Ok(reply.map(|(class, action, hint)| Diagnosis { class, action, hint, plugin }))
        })
    }

    pub fn describe_tool(&self, name: &str) -> Result<ToolDescription> {
        let plugin = self.get(name, Kind::Tool)?;
        let (summary, parameters) =
            plugin.call_once(None, async |it| it.describe(&plugin.own_options()).await)?;
        let parameters = serde_json::from_str(&parameters)
            .map(Json::Object)
            .map_err(|_| plugin.fault("described its parameters with something other than a JSON Schema"))?;
        let dataset = plugin.policy.grants.sql.clone();
        Ok(ToolDescription { name: name.to_owned(), summary, parameters, dataset })
    }

    /// The time that `sql` takes is not counted against the plugin.
    pub fn call_tool(&self, name: &str, arguments: &Json, sql: &SqlCallback<'_>) -> Result<Json> {
        let plugin = self.get(name, Kind::Tool)?;
        let (arguments, options) = (arguments.to_string(), plugin.own_options());
        let result = plugin.call_once(Some(sql), async |it| it.call_tool(&arguments, &options).await)?;
        serde_json::from_str(&result)
            .map_err(|cause| plugin.fault(format_args!("returned invalid JSON: {cause}")))
    }

    fn first_answer<T>(&self, kind: Kind, ask: impl Fn(&Plugin) -> Result<Option<T>>) -> Result<Option<T>> {
        self.of_kind(kind).find_map(|plugin| ask(plugin).transpose()).transpose()
    }
}

fn arrow_type(extracted: &DataType) -> arrow::datatypes::DataType {
    use arrow::datatypes::{DataType as Arrow, Field, TimeUnit};
    match extracted {
        DataType::Integer => Arrow::Int64,
        DataType::Double => Arrow::Float64,
        DataType::Boolean => Arrow::Boolean,
        DataType::Date => Arrow::Date32,
        DataType::Timestamp => Arrow::Timestamp(TimeUnit::Microsecond, None),
        DataType::List(_) => Arrow::List(Arc::new(Field::new_list_field(Arrow::Utf8, true))),
        _ => Arrow::Utf8,
    }
}
