//! Quern's own state, on SQLite or PostgreSQL: traces, audit, conversations, corrections and uploads.
//!
//! It knows nothing of users' databases.

pub mod audit;
pub mod backup;
pub mod conversations;
pub mod corrections;
mod db;
mod journal;
mod lazy_db;
mod migrate;
mod state_db;
pub mod traces;
pub mod uploads;

#[cfg(test)]
mod scratch;

pub use state_db::StateDb;
