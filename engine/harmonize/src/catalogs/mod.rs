//! Catalogs: the dimensions, measures and units in whose terms observations are stated.

mod heading;
mod vocabulary;

pub(crate) use heading::{Heading, is_identifier};
pub(crate) use vocabulary::position;
pub use vocabulary::{Converter, Vocabulary};
