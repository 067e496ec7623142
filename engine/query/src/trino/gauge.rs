//! Has Trino measure for the checks, so that no table has to come to Quern.

use futures::StreamExt;
use itertools::Itertools;
use quern_core::{Result, Value};
use quern_sources::value_at;

use super::Writer;
use crate::bind::facts::Equality;
use crate::checks::{Gauge, LocalGauge};
use crate::read::{Probe, Probed};
use crate::syntax::{ColumnName, Expr, StoredField, Tree};

impl Gauge for Writer<'_> {
    fn probe(&self, probe: &Probe) -> Result<Probed> {
        let relation = self.stored_table(probe.scan, &probe.fields)?;
        Ok(Probed { relation, is_sample: false, hides_repeats: false })
    }

    fn sql(&self, scan: Option<usize>, expression: &Expr) -> Result<String> {
        let Some(scan) = scan else { return self.expression(expression) };
        let input = &self.statement.facts.scans[scan].input;
        let mut noted = expression.clone();
        noted.visit_mut(|column: &mut ColumnName| {
            let field = column.column_names.first().and_then(|name| input.field_named(name));
            column.stored = field.map(|field| StoredField { scan, field });
        });
        self.expression(&noted)
    }

    fn rows(&self, sql: &str) -> Result<Vec<Vec<Value>>> {
        let (mut batches, mut rows) = (self.start(sql)?, Vec::new());
        while let Some(batch) = self.statement.job.wait(async { batches.next().await.transpose() })? {
            for row in 0..batch.num_rows() {
                rows.push(batch.columns().iter().map(|column| value_at(column, row)).try_collect()?);
            }
        }
        Ok(rows)
    }

    fn is_unique(&self, scan: usize, keys: &[&Equality]) -> Result<bool> {
        let input = &self.statement.facts.scans[scan].input;
        let values: Vec<String> =
            keys.iter().map(|key| self.sql(Some(scan), &key.value_in(input))).try_collect()?;
        let table = self.stored_table(scan, &keys.iter().map(|key| key.column).collect())?;
        let present = values.iter().map(|value| format!("{value} IS NOT NULL")).join(" AND ");
        let repeated = format!(
            "SELECT 1 FROM {table} WHERE {present} GROUP BY {} HAVING count(*) > 1 LIMIT 1",
            values.join(", ")
        );
        Ok(self.rows(&repeated)?.is_empty())
    }

    fn local(&self) -> Option<&LocalGauge<'_>> {
        None
    }
}
