//! Asks the stores themselves for the values that Trino would get wrong in silence.

use futures::TryStreamExt;
use quern_core::{DataType, Result, Value};
use quern_sources::{Aggregate, Scan, Support, value_at};

use super::untranslatable;
use crate::bind::BoundSql;
use crate::bind::lineage::Origin;

/// Trino reads a document's value of another type than the first as null. Meeting one here widens its column,
/// which is then refused. And Trino's NaN is neither equal to nor greater than anything.
pub(super) fn vet(BoundSql { job, facts, .. }: &BoundSql) -> Result<()> {
    for (at, table) in facts.scans.iter().enumerate() {
        let Some(source) = table.input.remote().filter(|source| !source.capabilities().runs_datasets) else {
            continue;
        };
        for origin in table.fields.iter().map(|field| Origin::new(at, *field)) {
            let column = &facts.field(&origin).column;
            let fears_nan = column.data_type == DataType::Double && facts.compared.contains(&origin);
            if !fears_nan && !source.capabilities().trino_catalog.guesses_types {
                continue;
            }
            let rows = table.input.scan_of(&[origin.field].into());
            let aggregates = Some(vec![Aggregate::Max(column.name.clone())]);
            let greatest = Scan { columns: Vec::new(), aggregates, ..rows.clone() };
            let scan = if source.shape_support(&greatest) == Support::Exact { greatest } else { rows };
            let _awaiting = job.progress.awaiting(source.name());
            job.wait(async {
                let reader = source.begin(&job.request).await?;
                let mut batches = reader.scan(scan).await?;
                while let Some(batch) = batches.try_next().await? {
                    let is_nan =
                        |row| matches!(value_at(batch.column(0), row), Ok(Value::Double(it)) if it.is_nan());
                    if fears_nan && (0..batch.num_rows()).any(is_nan) {
                        let title = facts.column(&origin);
                        return Err(untranslatable(format_args!("comparing {title}, which holds NaN")));
                    }
                }
                Ok(())
            })?;
        }
    }
    Ok(())
}
