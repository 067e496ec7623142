//! Running a declared column's extractors, and settling what only the whole column can decide.

use arrow::array::{Array, ArrayRef, AsArray, StringArray};
use arrow::datatypes::DataType as Arrow;
use futures::TryStreamExt;
use quern_config::PluginUse;
use quern_core::{Error, Request, Result};
use quern_host::Plugins;
use quern_sources::Scan;
use serde::{Deserialize, Serialize};

use crate::cache::{CacheKey, MAX_AGE};
use crate::dataset::blocking;
use crate::{Column, Dataset, Derivation, Table};

/// A column's extractors, ready to run on any of its rows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Extractors {
    pub chain: Vec<PluginUse>,
    /// What was decided for the column, such as that the day comes first.
    pub assumptions: Vec<String>,
}

impl Dataset {
    /// Where an extractor decides by column, this reads the whole column once, so that a filter on
    /// other columns cannot change how a date is read.
    pub async fn extractors(&self, table: &Table, column: &Column, request: &Request) -> Result<Extractors> {
        let Some(derivation) = &column.derivation else { return Ok(Extractors::default()) };
        let source = self.introspection(&table.name.source)?;
        let name = table.name.column(&column.name);
        let state = (derivation, source.identity(), self.plugins().fingerprint());
        let key = CacheKey::new(&("extractors", self.name(), &name), &state);
        if let Some(known) = self.cache.get(&key, MAX_AGE) {
            return Ok(known);
        }
        let mut settled = Extractors::default();
        for extractor in &derivation.extractors {
            let (using, assumption) =
                self.settle(table, derivation, &settled.chain, extractor, request).await?;
            settled.chain.push(using);
            settled.assumptions.extend(assumption.map(|decided| format!("{name}: {decided}")));
        }
        self.cache.put(&key, &settled);
        Ok(settled)
    }

    async fn settle(
        &self,
        table: &Table,
        derivation: &Derivation,
        earlier: &[PluginUse],
        extractor: &PluginUse,
        request: &Request,
    ) -> Result<(PluginUse, Option<String>)> {
        let (plugins, using) = (self.plugins().clone(), extractor.clone());
        let mut settled = blocking(move || plugins.settle(&using, &StringArray::new_null(0))).await??;
        if !settled.depends_on_column {
            return Ok((settled.using, settled.assumption));
        }
        let source = self.source(&table.name.source)?;
        let every_row = Scan::new(table.stored.clone(), vec![derivation.from.clone()]);
        let distinct = Scan { aggregates: Some(Vec::new()), ..every_row.clone() };
        let is_exact = source.shape_support(&distinct) == quern_sources::Support::Exact;
        let reader = source.begin(&request.untraced()).await?;
        let mut batches = reader.scan(if is_exact { distinct } else { every_row }).await?;
        while let Some(batch) = batches.try_next().await? {
            let (plugins, earlier, fields) =
                (self.plugins().clone(), earlier.to_vec(), derivation.fields.clone());
            settled = blocking(move || {
                let values = extract(&plugins, &earlier, field_of(batch.column(0), &fields)?)?;
                plugins.settle(&settled.using, &as_text(&values)?)
            })
            .await??;
        }
        Ok((settled.using, settled.assumption))
    }
}

fn extract(plugins: &Plugins, chain: &[PluginUse], values: ArrayRef) -> Result<ArrayRef> {
    chain.iter().try_fold(values, |values, using| Ok(plugins.extract(using, &as_text(&values)?)?.1))
}

/// A derived column's values for a sample, with options settled on that sample alone.
pub(crate) fn derive_sample(
    plugins: &Plugins,
    derivation: &Derivation,
    stored: &ArrayRef,
) -> Result<ArrayRef> {
    derivation.extractors.iter().try_fold(field_of(stored, &derivation.fields)?, |values, using| {
        let texts = as_text(&values)?;
        Ok(plugins.extract(&plugins.settle(using, &texts)?.using, &texts)?.1)
    })
}

/// Null wherever a document on the way is null.
pub(crate) fn field_of(values: &ArrayRef, fields: &[String]) -> Result<ArrayRef> {
    fields.iter().try_fold(values.clone(), |documents, name| {
        let field = documents.as_struct_opt().and_then(|documents| documents.column_by_name(name));
        let field = field.ok_or_else(|| Error::internal(format!("the field `{name}` was not read")))?;
        let missing = arrow::compute::is_null(&documents).map_err(Error::internal)?;
        arrow::compute::nullif(field, &missing).map_err(Error::internal)
    })
}

pub(crate) fn as_text(values: &ArrayRef) -> Result<StringArray> {
    if let Ok(texts) = arrow::compute::cast(values, &Arrow::Utf8) {
        return Ok(texts.as_string().clone());
    }
    let text = |row| Ok(values.is_valid(row).then_some(quern_sources::value_at(&**values, row)?.to_string()));
    (0..values.len()).map(text).collect()
}
