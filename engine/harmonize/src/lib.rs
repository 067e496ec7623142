//! Turns uploaded spreadsheets into observations in a catalog's terms, and serves them.
//!
//! It knows no field of study, writes no SQL and parses no question: vocabularies come from a catalog, queries
//! are plans, and questions take the one path of `ask`.
//!
//! Each module uses only those before it: `catalogs`, `mapping`, `observations`, `uploads`, `retrieval`,
//! `questions`, `tools`.

pub mod catalogs;
mod harmonizer;
pub mod mapping;
pub mod observations;
pub mod questions;
pub mod retrieval;
pub mod tools;
pub mod uploads;

pub use harmonizer::Harmonizer;
