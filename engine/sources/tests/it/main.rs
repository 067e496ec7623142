//! Every store against its real server or file.

mod duckdb;
mod faults;
mod files;
mod guard;
mod mongo;
mod poolers;
mod postgres;
mod pushdown;
mod sqlite;
mod store;
mod trino;
