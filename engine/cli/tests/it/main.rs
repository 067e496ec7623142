//! Tests that run the real binary, as a user would.

mod agent;
mod ask_formats;
mod commands;
mod discovery;
mod docs;
mod eval;
mod files;
mod fit;
mod harness;
mod limits;
mod linking;
mod null_groups;
mod picks;
mod plugins;
mod questions;
mod releases;
mod reload;
mod server;
mod sheets;
mod sql;
mod state;
mod stored_conversations;
mod stored_values;
mod stores;
mod wordings;
