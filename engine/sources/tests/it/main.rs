//! Every store against its real server or file.

mod connections;
mod duckdb;
mod faults;
mod files;
mod folders;
mod guard;
mod json_layouts;
mod mongo;
mod poolers;
mod postgres;
mod pushdown;
mod row_security;
mod sqlite;
mod stacked_sheets;
mod store;
mod trino;
