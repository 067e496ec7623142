//! The vocabulary that every other crate shares: values, schemas, answers, traces and errors.
//!
//! Nothing here does any I/O.

mod answer;
mod blocking;
mod check;
mod collation;
mod data_type;
pub mod decoding;
mod error;
pub mod names;
mod request;
mod reservation;
mod schema;
mod secret;
mod trace;
mod value;
pub mod wording;
pub mod words;

pub use answer::{Answer, Evidence, ResultColumn, Status};
pub use blocking::blocking;
pub use check::{Check, Outcome};
pub use chrono_tz::{TZ_VARIANTS as TIME_ZONES, Tz};
pub use collation::Collation;
pub use data_type::DataType;
pub use error::{Error, ErrorCode, Result};
pub use request::{Caller, Mode, Request, Scope};
pub use reservation::Reservation;
pub use schema::{ColumnRef, ColumnSchema, ForeignKey, TableRef, TableSchema};
pub use secret::Secret;
pub use trace::{Step, StepKind, StepTimer, Trace, Tracer};
pub use value::Value;
