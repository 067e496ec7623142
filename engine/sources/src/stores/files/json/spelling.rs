//! Makes one column of fields such as `Town` and `town`, which are one name in SQL.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use mongodb::bson::raw::CString;
use mongodb::bson::{RawDocument, RawDocumentBuf};
use quern_core::{ColumnSchema, Error, Result};

/// The names of a table's columns.
pub(super) struct Spellings {
    exact: HashSet<String>,
    by_lower_case: HashMap<String, String>,
}

impl Spellings {
    pub(super) fn of<'a>(columns: impl IntoIterator<Item = &'a ColumnSchema>) -> Self {
        let exact: HashSet<String> = columns.into_iter().map(|column| column.name.clone()).collect();
        Self { by_lower_case: exact.iter().map(|name| (name.to_lowercase(), name.clone())).collect(), exact }
    }

    /// The row with its fields spelt as the columns are. `None` if it has two spellings of one name, which
    /// shows that they are two fields.
    pub(super) fn apply<'a>(&self, row: &'a RawDocument) -> Result<Option<Cow<'a, RawDocument>>> {
        let other = |name: &str| {
            (!self.exact.contains(name)).then(|| self.by_lower_case.get(&name.to_lowercase()))?
        };
        if self.exact.is_empty()
            || row.iter_elements().flatten().all(|field| other(field.key().as_str()).is_none())
        {
            return Ok(Some(Cow::Borrowed(row)));
        }
        let (mut respelt, mut seen) = (RawDocumentBuf::new(), HashSet::new());
        for field in row {
            let (name, value) = field.map_err(Error::internal)?;
            let name = other(name.as_str()).map_or(name.as_str(), String::as_str);
            if !seen.insert(name) {
                return Ok(None);
            }
            respelt.append(CString::try_from(name).map_err(Error::internal)?, value);
        }
        Ok(Some(Cow::Owned(respelt)))
    }
}
