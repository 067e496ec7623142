//! Gives the planner the values of each table's first rows.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures::StreamExt;
use quern_core::{Error, Request, Result};
use quern_dataset::{ColumnValues, Table};
use quern_plan::{KnownTable, Values};

use super::Planner;
use super::memory::{Expiring, Remembered, SERVER_VALUES_LAST, Sample, SampledColumn, Work};
use super::view::View;

pub(super) const SAMPLED_ROWS: u64 = 20_000;
pub(super) const TABLES_AT_ONCE: usize = 4;
/// For what a question does not name. A view may be computed whole before it gives a row.
const PATIENCE_WITH_VIEWS: Duration = Duration::from_secs(2);
pub(super) const PATIENCE_WITH_TABLES: Duration = Duration::from_secs(10);

impl Planner<'_> {
    pub(super) async fn add_samples(&self, view: &mut View, request: &Request) -> Result<()> {
        let mut versions = HashMap::new();
        for table in &view.tables {
            let source = self.dataset.source(&table.name.source)?;
            let version = versions.entry(&table.name.source).or_insert_with(|| source.version());
            view.remembered.push(self.remembered(table, version.clone()));
        }
        let mut reads = Vec::new();
        for place in 0..view.tables.len() {
            reads.push(self.sample(view, place, request));
        }
        let samples: Vec<_> = futures::stream::iter(reads).buffered(TABLES_AT_ONCE).collect().await;
        for (place, sample) in samples.into_iter().enumerate() {
            match sample {
                Ok(sample) => sample.fill(&mut Arc::make_mut(&mut view.schema).tables[place]),
                Err(error) => {
                    let name = view.tables[place].name.clone();
                    view.do_without(&name, &format!("the values of {name} could not be read"), error)?;
                }
            }
        }
        Ok(())
    }

    /// How long a table's rows are waited for, unless it is a view that the question does not name.
    pub(super) fn patience(&self, view: &View, table: &Table, usual: Duration) -> Duration {
        let is_dispensable = table.stored.is_view && !view.is_named(table);
        self.engine.query_time().min(if is_dispensable { PATIENCE_WITH_VIEWS } else { usual })
    }

    async fn sample(&self, view: &View, place: usize, request: &Request) -> Result<Arc<Sample>> {
        let (table, remembered) = (&view.tables[place], &view.remembered[place]);
        if let Some(known) = remembered.current_sample() {
            return Ok(known);
        }
        let read = async {
            let _turn = remembered.sampling.lock().await;
            if let Some(known) = remembered.current_sample() {
                return Ok(known);
            }
            let (began, paths) = (Instant::now(), paths(&view.schema.tables[place]));
            let stored = self.dataset.first_values(table, &paths, SAMPLED_ROWS, request).await?;
            let index = move || stored.columns.into_iter().map(|(path, it)| (path, indexed(it))).collect();
            let columns = tokio::task::spawn_blocking(index).await.map_err(Error::internal)?;
            let sample = Arc::new(Sample { rows: stored.rows, columns });
            *remembered.sample.lock() = Some(remembered.keep(sample.clone(), began, SERVER_VALUES_LAST));
            Ok(sample)
        };
        // On a server, a table may be locked.
        let may_hang = remembered.is_of_server() && !view.is_named(table);
        let patience =
            self.patience(view, table, if may_hang { PATIENCE_WITH_TABLES } else { Duration::MAX });
        self.unless_slow(&table.name, Work::Sampling, patience, read).await
    }
}

pub(super) fn paths(table: &KnownTable) -> Vec<Vec<String>> {
    table.columns.iter().map(|column| column.path.clone()).collect()
}

fn indexed(stored: ColumnValues) -> SampledColumn {
    SampledColumn { values: Arc::new(Values::new(stored.texts)), range: stored.range }
}

impl Remembered {
    fn current_sample(&self) -> Option<Arc<Sample>> {
        self.sample.lock().as_ref().and_then(Expiring::get).cloned()
    }
}

impl Sample {
    fn fill(&self, table: &mut KnownTable) {
        table.rows = self.rows;
        for column in &mut table.columns {
            let Some(sampled) = self.columns.get(&column.path) else { continue };
            column.range = sampled.range;
            column.values.extend((!column.data_type.is_numeric()).then(|| sampled.values.clone()));
        }
    }
}
