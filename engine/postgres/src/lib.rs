//! Connects to PostgreSQL as libpq does, with transactions that hold behind any pooler.
//!
//! A pooler may give each transaction another backend, and in statement mode each `Sync` message. So a
//! transaction's settings are sent in one pipeline with its statements, which the stock drivers cannot do.
//! The messages, SCRAM and the values' formats are `postgres-protocol`'s and `postgres-types`'.

mod connection;
mod error;
mod host;
mod login;
mod parameters;
mod password_file;
mod pool;
mod server;
mod socket;
mod statement;
mod tls;
mod verifier;

pub use connection::Connection;
pub use error::{Error, ErrorKind, Result};
pub use parameters::{Parameters, Settings};
pub use pool::{Lease, Pool};
pub use postgres_types::{Oid, Type};
pub use server::Server;
pub use statement::{ColumnDescription, Reply, Row, Statement};
