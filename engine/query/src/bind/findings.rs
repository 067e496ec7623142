//! The checks under whose names the binder reports what needs no data to be seen.

pub(crate) const JOIN_MATCH: &str = "join_match";
pub(crate) const FAILED_CASTS: &str = "failed_casts";
pub(crate) const UNIT_MISMATCH: &str = "unit_mismatch";
