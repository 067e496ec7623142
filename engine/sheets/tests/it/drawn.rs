//! What Quern reads from a workbook, drawn as text.

use arrow::util::display::array_value_to_string;

use quern_config::files::ReadSettings;
use quern_core::Result;
use quern_sheets::{ReadLimits, Workbook};

pub(crate) fn read(bytes: impl Into<Vec<u8>>) -> Result<Workbook> {
    Workbook::read("file", bytes.into(), &ReadSettings::default(), ReadLimits::default())
}

/// Read under the settings in this YAML.
pub(crate) fn read_with(bytes: impl Into<Vec<u8>>, settings: &str) -> Workbook {
    let settings = quern_config::yaml::from_text(settings, "read").unwrap();
    Workbook::read("file", bytes.into(), &settings, ReadLimits::default()).unwrap()
}

/// The last column of the first table: its name and type, then its values.
pub(crate) fn last_column(workbook: &Workbook) -> String {
    table(workbook).iter().map(|line| line.rsplit('|').next().unwrap()).collect::<Vec<_>>().join("|")
}

/// A line for each column of the first table that gives no value, with the cause and the fix.
pub(crate) fn refusals(workbook: &Workbook) -> String {
    let refusals = workbook.tables("file").remove(0).refusals.into_iter();
    refusals.map(|(name, error)| format!("{name}: {}; {}\n", error.message, error.hint.unwrap())).collect()
}

/// The first table without its lineage: a line of names and types, then a line for each row.
pub(crate) fn table(workbook: &Workbook) -> Vec<String> {
    let table = workbook.tables("file").remove(0);
    let columns: Vec<_> = table.columns.iter().filter(|column| !column.is_lineage).collect();
    let mut lines = vec![
        columns
            .iter()
            .map(|column| format!("{} {}", column.name, column.data_type))
            .collect::<Vec<_>>()
            .join("|"),
    ];
    for arrays in &table.batches {
        let cells = |row| {
            arrays[..columns.len()]
                .iter()
                .map(|array| array_value_to_string(array, row).unwrap())
                .collect::<Vec<_>>()
        };
        lines.extend((0..arrays[0].len()).map(|row| cells(row).join("|")));
    }
    lines
}

pub(crate) fn notes(workbook: &Workbook) -> String {
    workbook.tables("file").remove(0).notes.into_iter().map(|note| note.text).collect::<Vec<_>>().join("\n")
}
