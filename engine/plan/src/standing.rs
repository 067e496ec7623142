//! How a metric stands in time, where it is not simply added up.

use serde::{Deserialize, Serialize};

use crate::calendar::Period;

/// Which date stands for a period.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pick {
    First,
    Last,
    Average,
}

/// Which days a cumulative metric takes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reach {
    All,
    Window(u32, Period),
    ToDate(Period),
}
