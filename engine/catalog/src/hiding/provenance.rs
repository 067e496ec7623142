//! Where a row came from can tell what a hidden column holds.

use quern_core::{ColumnSchema, Error};
use regex::Regex;

use super::takes_out;
use crate::Dataset;

/// The lineage columns that repeat what these paths hide. `in_paths` names the columns that folders give.
pub(crate) fn repeating(
    columns: &[ColumnSchema],
    hidden: &[Vec<String>],
    in_paths: &[String],
) -> Vec<String> {
    let is_hidden = |name: &str| hidden.iter().any(|path| takes_out(path, name));
    let repeats = |column: &&ColumnSchema| match column.name.as_str() {
        "_errors" => columns.iter().any(|it| is_hidden(&it.name)),
        "_file" => in_paths.iter().any(|name| is_hidden(name)),
        _ => false,
    };
    columns.iter().filter(|column| column.is_lineage).filter(repeats).map(|it| it.name.clone()).collect()
}

impl Dataset {
    /// A store's error, without the values in the names of a hidden column's folders.
    pub fn masked_error(&self, error: Error) -> Error {
        Error { message: self.masked(error.message), hint: error.hint.map(|hint| self.masked(hint)), ..error }
    }

    /// `pay=900/a.csv` becomes `…/a.csv` where `pay` is hidden.
    pub(super) fn masked(&self, text: String) -> String {
        self.hidden().iter().filter_map(|part| part.path.first()).fold(text, |text, column| {
            let folder = Regex::new(&format!(r"(?i)\b{{start-half}}{}=[^/]*/", regex::escape(column)));
            folder.expect("an escaped name").replace_all(&text, "…/").into_owned()
        })
    }
}
