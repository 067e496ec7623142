//! The checks under whose names the binder reports what needs no data to be seen.

pub(crate) const JOIN_MATCH: quern_core::CheckName = quern_core::CheckName::JoinMatch;
pub(crate) const FAILED_CASTS: quern_core::CheckName = quern_core::CheckName::FailedCasts;
pub(crate) const UNIT_MISMATCH: quern_core::CheckName = quern_core::CheckName::UnitMismatch;
