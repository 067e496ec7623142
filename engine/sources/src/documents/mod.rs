//! Rows that declare no schema: MongoDB's documents, and JSON objects turned into the same form.

mod decode;
mod render;
mod shape;

pub(crate) use decode::{RowReader, push};
pub(crate) use render::object_json;
pub(crate) use shape::{Holds, MIXED, Shape, mixed_column_notes};
