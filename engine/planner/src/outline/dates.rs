//! The date that a table's rows go by.

use itertools::Itertools;
use quern_plan::{ColumnId, ValueKind};

use super::Outline;
use crate::language::Part;
use crate::ranker::Feature;

impl Outline<'_> {
    fn declared_date(&self, table: usize) -> Option<ColumnId> {
        self.schema.tables[table].date.map(|column| ColumnId { table, column })
    }

    /// A date of birth or of deletion is meant only where it is named.
    pub(crate) fn dates_its_row(&self, id: ColumnId) -> bool {
        self.declared_date(id.table) == Some(id)
            || self.is_temporal(id)
                && !self.has_part(id, Part::Personal)
                && !self.has_part(id, Part::Bookkeeping)
    }

    pub(crate) fn dates(&self, table: usize) -> Vec<ColumnId> {
        self.schema.columns_of(table).filter(|id| self.dates_its_row(*id)).collect()
    }

    fn is_plain_date(&self, id: ColumnId) -> bool {
        self.is_only(id, Part::Date) || self.is_only(id, Part::Year)
    }

    /// As `order_date` is in `orders`.
    pub(crate) fn is_named_after_its_table(&self, id: ColumnId) -> bool {
        let is_idle =
            |word: &String| self.is_table_word(id.table, word) || self.languages.is_part(word, Part::Date);
        self.words(id).iter().all(is_idle)
    }

    /// For a date whose column the question does not name.
    pub(crate) fn date_feature(&self, id: ColumnId) -> Feature {
        let (dates, declared) = (self.dates(id.table), self.declared_date(id.table));
        let of_metrics = self.metric_dates.borrow();
        match dates.iter().position(|other| *other == id) {
            _ if of_metrics.contains(&id) && declared.is_none_or(|it| it == id) && dates.len() == 1 => {
                Feature("unnamed date", "the only one")
            }
            _ if !of_metrics.is_empty() && of_metrics.iter().all(|own| own.table != id.table) => {
                Feature::implausible("another date than the metric's")
            }
            None => Feature::unlikely("a date of birth or of bookkeeping"),
            _ if dates.len() == 1 || declared == Some(id) => Feature("unnamed date", "the only one"),
            _ if declared.is_some() => Feature::implausible("another date than the declared one"),
            _ if self.is_plain_date(id) => Feature("unnamed date", "the plain one"),
            Some(0) => Feature::distance("to the first of several dates"),
            Some(_) => Feature::unlikely("a later of several dates"),
        }
    }

    /// The likeliest of a table's own dates.
    pub(crate) fn own_date(&self, table: usize) -> Option<ColumnId> {
        let dates = self.dates(table);
        let plain = dates.iter().find(|id| self.is_plain_date(**id) || self.is_named_after_its_table(**id));
        self.declared_date(table).or(plain.or(dates.first()).copied())
    }

    /// Rows with no date of their own go by that of their most numerous parent, as lines go by their order's.
    pub(crate) fn date_of(&self, table: usize) -> Option<ColumnId> {
        self.own_date(table).or_else(|| {
            let parents =
                self.all_tables().filter(|parent| self.refers(table, *parent) && !self.is_role(*parent));
            let dated = parents.filter_map(|parent| self.own_date(parent));
            dated.max_by_key(|id| (self.schema.tables[id.table].rows, self.declared_date(id.table).is_some()))
        })
    }

    /// The date of the snapshots that a column holds a balance or the like for.
    pub(crate) fn snapshot_date(&self, id: ColumnId) -> Option<ColumnId> {
        let (table, date) = (&self.schema.tables[id.table], self.own_date(id.table)?);
        let is_called =
            |part| self.table_words(id.table).iter().any(|word| self.languages.is_part(word, part));
        let is_snapshot = is_called(Part::Snapshot) || self.has_part(date, Part::Snapshot);
        let is_per_date = table.key.len() > 1 && table.key.contains(&date.column);
        let is_standing = match self.has_part(id, Part::Stock) {
            true => is_snapshot || is_per_date || is_called(Part::Stock),
            false => {
                is_snapshot && (is_called(Part::Stock) || !self.has_part(id, Part::Flow))
                    || is_per_date && is_called(Part::Stock)
            }
        };
        is_standing.then_some(date)
    }

    /// The dates of a table between which time can be counted.
    pub(crate) fn moments(&self, table: usize) -> Vec<ColumnId> {
        self.schema.columns_of(table).filter(|id| self.kind(*id) == ValueKind::Date).collect_vec()
    }
}
