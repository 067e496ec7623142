//! How a column's texts compare, where that is not byte by byte.

use std::sync::Arc;

use crate::DataType;

/// For a list, it is that of the items.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Collation {
    #[default]
    Bytes,
    Caseless,
    /// The labels of an enum, in order.
    Declared(Arc<[String]>),
    /// Values of this type, written out because strays of another lie among them.
    Parsed(DataType),
    /// Numbers that no one type holds: very long ones, or decimals beside a NaN or an infinity. They order
    /// and add up exactly, and other arithmetic is in this type.
    Digits(DataType),
    /// The fields of a document that have a collation of their own.
    Fields(Vec<(String, Collation)>),
}

impl Collation {
    pub fn of_field(&self, name: &str) -> &Self {
        let Self::Fields(fields) = self else { return &Self::Bytes };
        fields.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map_or(&Self::Bytes, |it| &it.1)
    }

    /// The type that the texts stand for, if they stand for more than text.
    pub fn value_type(&self) -> Option<&DataType> {
        match self {
            Self::Parsed(held) | Self::Digits(held) if *held != DataType::Text => Some(held),
            _ => None,
        }
    }
}
