//! Catalogs: the dimensions, measures and units in whose terms observations are stated.

mod access;
mod description;
mod heading;
mod vocabulary;

pub(crate) use access::CatalogInUse;
pub use description::CatalogDescription;
pub(crate) use heading::{Heading, is_identifier};
pub use vocabulary::Vocabulary;
pub(crate) use vocabulary::position;
