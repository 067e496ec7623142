//! What Trino's MongoDB connector makes of a collection's fields.

use quern_core::names::{quote_identifier, quote_text};
use quern_core::{Collation, ColumnSchema, DataType, Tz};

use crate::documents::MIXED;
use crate::{TrinoCatalog, TrinoColumn};

pub(super) const CATALOG: TrinoCatalog = TrinoCatalog { guesses_types: true, read, ..TrinoCatalog::PLAIN };

fn read(column: &ColumnSchema, title: &str, zone: Tz) -> TrinoColumn {
    let name = quote_identifier(&column.name);
    if column.native_type.starts_with(MIXED) || has_mixed_field(&column.collation) {
        return TrinoColumn::Misread(format!("{title}, whose values are of several types"));
    }
    TrinoColumn::Sql(match column.data_type {
        // The connector cuts off the fractions in a field whose first value was whole.
        DataType::Double => {
            let message = quote_text(&format!(
                "{title} holds fractions: set its type to double in Trino's _schema collection"
            ));
            format!("if(typeof({name}) = 'double', {name}, fail({message}))")
        }
        // Trino takes an instant apart in the zone that the value itself carries. MongoDB's dates carry none.
        DataType::TimestampTz if zone != Tz::UTC => {
            format!("at_timezone(with_timezone({name}, 'UTC'), '{zone}')")
        }
        DataType::Text if column.native_type == "objectId" => format!("CAST({name} AS varchar)"),
        _ => return TrinoColumn::Plain,
    })
}

fn has_mixed_field(collation: &Collation) -> bool {
    match collation {
        Collation::Fields(fields) => fields.iter().any(|(_, field)| has_mixed_field(field)),
        other => *other != Collation::Bytes,
    }
}
