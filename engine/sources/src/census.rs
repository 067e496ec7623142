//! Remembers the tables whose first rows gave a wrong idea of their types.

use std::collections::HashMap;

use parking_lot::Mutex;
use quern_core::{Result, TableRef};

use crate::is_schema_change;

/// `T` is what reading every row of a table found.
#[derive(Default)]
pub(crate) struct Censuses<T> {
    tables: Mutex<HashMap<TableRef, Option<T>>>,
}

impl<T: Clone + Default> Censuses<T> {
    /// What is known already, and whether every row must be read now.
    pub(crate) fn start(&self, table: &TableRef) -> (T, bool) {
        match self.tables.lock().get(table) {
            None => (T::default(), false),
            Some(None) => (T::default(), true),
            Some(Some(known)) => (known.clone(), false),
        }
    }

    pub(crate) fn record(&self, table: &TableRef, found: T) {
        self.tables.lock().insert(table.clone(), Some(found));
    }

    /// Asks for a full count if the scan met a value that did not fit.
    pub(crate) fn learn_from(&self, table: &TableRef, outcome: &Result<()>) {
        if outcome.as_ref().is_err_and(is_schema_change) {
            self.tables.lock().insert(table.clone(), None);
        }
    }
}
