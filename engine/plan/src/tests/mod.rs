//! Plans are written as JSON, and their SQL is run on a small shop in DuckDB.

mod firm;
mod json;
mod null_groups;
mod operators;
mod reference;
mod roles;
mod sentences;
mod shop;
