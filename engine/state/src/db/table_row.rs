//! Structs whose fields are a table's columns, under the same names.

use quern_core::Result;

use super::value::{Row, SqlValue};

pub(crate) trait TableRow: Sized {
    /// Parted by commas.
    const COLUMNS: &str;
    const WIDTH: usize;

    fn values(self) -> Vec<SqlValue>;

    /// From a row that has [`Self::COLUMNS`] from the index `first` on.
    fn read(row: &Row, first: usize) -> Result<Self>;
}

macro_rules! table_row {
    ($(#[$about:meta])* pub struct $name:ident { $($(#[$doc:meta])* pub $field:ident: $type:ty,)* }) => {
        $(#[$about])*
        pub struct $name {
            $($(#[$doc])* pub $field: $type,)*
        }

        impl $crate::db::TableRow for $name {
            const COLUMNS: &str = stringify!($($field),*);
            const WIDTH: usize = [$(stringify!($field)),*].len();

            fn values(self) -> Vec<$crate::db::SqlValue> {
                vec![$(self.$field.into()),*]
            }

            fn read(row: &$crate::db::Row, first: usize) -> quern_core::Result<Self> {
                let [$($field),*] = std::array::from_fn(|index| first + index);
                Ok(Self { $($field: row.get($field)?,)* })
            }
        }
    };
}
pub(crate) use table_row;
