//! Where a row came from can tell what a hidden column holds.

use quern_core::ColumnSchema;
use regex::Regex;

use super::{Hiding, takes_out};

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

impl Hiding {
    /// `pay=900/a.csv` becomes `…/a.csv` where `pay` is hidden.
    pub(crate) fn masked(&self, text: String) -> String {
        self.hidden().iter().filter_map(|part| part.path.first()).fold(text, |text, column| {
            let folder = Regex::new(&format!(r"(?i)\b{{start-half}}{}=[^/]*/", regex::escape(column)));
            folder.expect("an escaped name").replace_all(&text, "…/").into_owned()
        })
    }
}
