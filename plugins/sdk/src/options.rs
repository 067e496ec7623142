//! Builds a plugin from its options.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use serde::de::DeserializeOwned;

use crate::{Error, Result};

thread_local! {
    static LAST: RefCell<Option<(String, Rc<dyn Any>)>> = const { RefCell::new(None) };
}

/// The last plugin built is kept, so that a pattern is compiled once for a column, not for each batch.
pub(crate) fn configured<T: DeserializeOwned + 'static>(options: String) -> Result<Rc<T>> {
    let last =
        LAST.with_borrow(|last| last.as_ref().filter(|(seen, _)| *seen == options).map(|(_, it)| it.clone()));
    if let Some(plugin) = last.and_then(|plugin| plugin.downcast().ok()) {
        return Ok(plugin);
    }
    let plugin = Rc::new(parse::<T>(&options, "options")?);
    LAST.set(Some((options, plugin.clone())));
    Ok(plugin)
}

/// The error leaves out serde's line and column, which are not those of the user's YAML.
pub(crate) fn parse<T: DeserializeOwned>(json: &str, what: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|cause| {
        let position = format!(" at line {} column {}", cause.line(), cause.column());
        let cause = cause.to_string();
        Error::new(format!("wrong {what}: {}", cause.strip_suffix(&position).unwrap_or(&cause)))
    })
}
