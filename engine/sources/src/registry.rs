//! Looks things up in the list of stores.

use quern_config::tools::{SQL_TOOL, source_tool};
use quern_config::{SourceFormat, SourceSettings, ToolForm};
use quern_core::{Error, Result};

use crate::store::Store;
use crate::stores::{QUERNS_SQL, STORES};
use crate::{SourceKind, StoreSettings};

pub fn source_kinds() -> impl Iterator<Item = &'static SourceKind> + Clone {
    STORES.iter().map(|store| store.kind)
}

/// What reading `tools.yaml` must know of the stores.
pub fn source_formats() -> Vec<SourceFormat> {
    STORES.iter().map(|store| store.format).collect()
}

/// The kind of this name. Settings that have loaded name no other, so the error is Quern's own fault.
pub fn source_kind(name: &str) -> Result<&'static SourceKind> {
    Ok(store(name)?.kind)
}

pub fn store_settings(declared: &SourceSettings) -> Result<Box<dyn StoreSettings>> {
    (store(declared.kind())?.read)(declared).map_err(Error::internal)
}

/// Whether two entries mean the same, however each is written.
pub fn is_same_source(one: &SourceSettings, other: &SourceSettings) -> bool {
    one.kind() == other.kind() && store(one.kind()).is_ok_and(|store| (store.is_same)(one, other))
}

/// The form of the declared tools of this kind, and the store whose language they are written in.
pub fn tool_kind(name: &str) -> Result<(ToolForm, &'static SourceKind)> {
    match source_tool(name, &source_formats()) {
        Some((form, kind)) => Ok((form, source_kind(kind)?)),
        None if name == SQL_TOOL => Ok((ToolForm::Statement, &QUERNS_SQL)),
        None => Err(Error::internal(format!("no store has tools of the kind `{name}`"))),
    }
}

/// The titles of some stores, as `A, B or C`.
pub fn titles_of(is_wanted: impl Fn(&SourceKind) -> bool) -> String {
    any_of(source_kinds().filter(|kind| is_wanted(kind)).map(|kind| kind.title.to_owned()).collect())
}

/// The stores to which a join may be sent, for a message.
pub fn stores_that_join() -> String {
    titles_of(|kind| kind.capabilities.runs_joins)
}

pub(crate) fn any_of(mut choices: Vec<String>) -> String {
    let last = choices.pop().unwrap_or_default();
    if choices.is_empty() { last } else { format!("{} or {last}", choices.join(", ")) }
}

fn store(kind: &str) -> Result<&'static Store> {
    let found = STORES.iter().find(|store| store.kind.name == kind);
    found.ok_or_else(|| Error::internal(format!("there is no store of the kind `{kind}`")))
}
