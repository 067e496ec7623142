//! What a dbt project says of a table, beneath what the dataset declares itself.

use quern_config::datasets::TableSettings;
use quern_config::dbt::TableNotes;
use quern_core::TableSchema;

use crate::Column;
use crate::path::same_but_for_case;

/// Call it once the declared columns are in place. A note's description comes before the store's comment.
pub(crate) fn add(
    notes: &TableNotes,
    about: &mut TableSettings,
    columns: &mut [Column],
    stored: &TableSchema,
) {
    about.description = about.description.take().or_else(|| notes.about.description.clone());
    about.synonyms.extend(notes.about.synonyms.iter().cloned());
    about.date =
        about.date.take().or_else(|| notes.date.clone().filter(|date| stored.column(date).is_some()));
    for (name, note) in &notes.columns {
        let Some(column) = columns.iter_mut().find(|column| same_but_for_case(&column.name, name)) else {
            continue;
        };
        let comment = stored.column(name).and_then(|stored| stored.comment.as_ref());
        if note.description.is_some() && column.description.as_ref() == comment {
            column.description.clone_from(&note.description);
        }
        column.synonyms.extend(note.synonyms.iter().cloned());
    }
}
