//! Workbooks drawn as text, and what Quern reads from them.

use arrow::util::display::array_value_to_string;
use quern_config::catalogs::CatalogSettings;
use quern_config::files::ReadSettings;
use quern_core::{Error, ErrorCode, Result};
use quern_sheets::{Converter, Mapping, Preview, ReadLimits, Vocabulary, Workbook};
use rust_xlsxwriter::{ExcelDateTime, Format};

/// Cells are parted by `|`. `<` is merged with the cell on its left, and `^` with the one above.
pub(crate) fn xlsx(drawing: &str) -> Vec<u8> {
    let rows: Vec<Vec<&str>> = drawing.lines().map(|line| line.split('|').collect()).collect();
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    for (cells, row) in rows.iter().zip(0_u32..) {
        for (text, column) in cells.iter().zip(0_u16..).filter(|(text, _)| !["", "<", "^"].contains(text)) {
            let across =
                cells[usize::from(column) + 1..].iter().take_while(|next| **next == "<").count() as u16;
            let down = rows[row as usize + 1..]
                .iter()
                .take_while(|below| below.get(usize::from(column)) == Some(&"^"))
                .count() as u32;
            if across > 0 || down > 0 {
                sheet.merge_range(row, column, row + down, column + across, "", &Format::new()).unwrap();
            }
            let date = (text.len() == 10 && text.matches('-').count() == 2)
                .then(|| ExcelDateTime::parse_from_str(text).ok())
                .flatten();
            match (text.parse::<f64>(), date) {
                (Ok(number), _) => sheet.write_number(row, column, number),
                (_, Some(date)) => {
                    sheet.write_with_format(row, column, &date, &Format::new().set_num_format("yyyy-mm-dd"))
                }
                _ => sheet.write_string(row, column, *text),
            }
            .unwrap();
        }
    }
    workbook.save_to_buffer().unwrap()
}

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

pub(crate) fn preview(workbook: &Workbook) -> Preview {
    let catalog = CatalogSettings::default();
    let vocabulary = Vocabulary::new(&catalog, &FewUnits);
    workbook.preview(&Mapping::default().suggested(workbook, &vocabulary), &vocabulary, true)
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
    workbook.tables("file").remove(0).notes.join("\n")
}

/// Stands in for the converter plugin, which this crate does not know.
pub(crate) struct FewUnits;

impl Converter for FewUnits {
    fn convert(&self, values: &[f64], from: &str, to: &str) -> Result<Vec<f64>> {
        let factor = match (from, to) {
            ("t/ha" | "Mg ha-1", "kg/ha") => 1000.0,
            ("dt/ha", "kg/ha") | ("m", "cm") => 100.0,
            ("mm", "cm") => 0.1,
            ("µg/L", "mg/L") => 0.001,
            _ => return Err(Error::new(ErrorCode::InvalidRequest, format!("`{from}` is not `{to}`"))),
        };
        Ok(values.iter().map(|value| value * factor).collect())
    }
}
