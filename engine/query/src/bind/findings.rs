//! The checks under whose names the binder reports what needs no data to be seen.

use quern_core::CheckName;

pub(crate) const JOIN_MATCH: CheckName = CheckName::JoinMatch;
pub(crate) const FAILED_CASTS: CheckName = CheckName::FailedCasts;
pub(crate) const UNIT_MISMATCH: CheckName = CheckName::UnitMismatch;
