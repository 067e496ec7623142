//! What cells and columns are read as.

use std::io::{Cursor, Read, Write};

use quern_core::DataType;
use quern_sheets::SheetFormat;
use quern_testkit::workbooks::xlsx;
use rust_xlsxwriter::{Format, Formula};
use serde_json::json;
use zip::write::SimpleFileOptions;

use crate::drawn::{last_column, notes, read, read_with, refusals, table};

/// The type and the values of a column of these cells.
fn column(cells: &[&str]) -> String {
    let text: String = cells.iter().map(|cell| format!("x\t{cell}\n")).collect();
    last_column(&read(format!("key\tc\n{text}")).unwrap())
}

pub(crate) fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The archive with one text replaced in all its parts.
pub(crate) fn rewritten(bytes: Vec<u8>, from: &str, to: &str) -> Vec<u8> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let mut parts = Vec::new();
    for index in 0..archive.len() {
        let (mut part, mut text) = (archive.by_index(index).unwrap(), String::new());
        part.read_to_string(&mut text).unwrap();
        parts.push((part.name().unwrap().into_owned(), text.replace(from, to)));
    }
    zipped(&parts.iter().map(|(name, text)| (name.as_str(), text.as_bytes())).collect::<Vec<_>>())
}

#[test]
fn a_column_is_typed_from_all_its_cells() {
    let cases: &[(&[&str], &str)] = &[
        (&["007", "12"], "c VARCHAR|007|12"),
        (&["12,500.00", "3.5"], "c DOUBLE|12500.0|3.5"),
        (&["12.500,00", "3,5"], "c DOUBLE|12500.0|3.5"),
        (&["12 500", "7"], "c BIGINT|12500|7"),
        (&["1,250", "2,5"], "c DOUBLE|1.25|2.5"),
        (&["1,250", "1,000,000"], "c BIGINT|1250|1000000"),
        (&["(5)", "−3", "$4"], "c BIGINT|-5|-3|4"),
        (&["12%", "7.5%"], "c DOUBLE|0.12|0.075"),
        (&["9007199254740993", "1"], "c BIGINT|9007199254740993|1"),
        (&["1", "NA", "-", "#DIV/0!", "2"], "c BIGINT|1||||2"),
        (&["cafe\u{301}", "caf\u{e9}"], "c VARCHAR|caf\u{e9}|caf\u{e9}"),
        (&["GB", "NA", "FR"], "c VARCHAR|GB|NA|FR"),
        (&["1", "2", "about 3"], "c VARCHAR|1|2|about 3"),
        (&["1.5", "2,5"], "c VARCHAR|1.5|2,5"),
        (&["01/02/2024", "01/13/2024"], "c DATE|2024-01-02|2024-01-13"),
        (&["13/01/2024", "01/13/2024"], "c VARCHAR|13/01/2024|01/13/2024"),
        (&["2024-01-02 10:30", "2024-01-03"], "c TIMESTAMP|2024-01-02T10:30:00|2024-01-03T00:00:00"),
        (
            &["2024-01-02T10:30:00+02:00", "2024-01-03T00:00:00Z"],
            "c TIMESTAMPTZ|2024-01-02T08:30:00Z|2024-01-03T00:00:00Z",
        ),
        (&["a\u{a0}b", "c"], "c VARCHAR|a b|c"),
        (&["2 kg", "10 kg"], "c BIGINT|2|10"),
        (&["2B", "10B"], "c VARCHAR|2B|10B"),
        (&["TRUE", "false"], "c BOOLEAN|true|false"),
    ];
    for (cells, expected) in cases {
        assert_eq!(column(cells), *expected);
    }
    assert!(column(&[vec![""; 1500], vec!["2.5"]].concat()).starts_with("c DOUBLE|"));
}

#[test]
fn what_reads_two_ways_gives_no_value_until_it_is_set() {
    let cases = [
        ("k\ta\nx\t1,250\ny\t3,500\n", "`1,250` in B2", "decimal: comma", "a DOUBLE|1.25|3.5"),
        ("k;a\nx;1.250\ny;3.500\n", "`1.250` in B2", "decimal: comma", "a BIGINT|1250|3500"),
        ("k;a\nx;1,125\ny;3\n", "`1,125` in B2", "decimal: point", "a BIGINT|1125|3"),
        ("k,a\nx,\"1,250\"\ny,3500\n", "`1,250` in B2", "decimal: point", "a BIGINT|1250|3500"),
        (
            "k,a\nx,01/02/2024\ny,03/02/2024\n",
            "`01/02/2024` in B2",
            "date_order: month_first",
            "a DATE|2024-01-02|2024-03-02",
        ),
    ];
    for (text, cell, setting, expected) in cases {
        let refused = refusals(&read(text).unwrap());
        assert!(
            refused.starts_with("a: ") && refused.contains(cell) && refused.contains(setting),
            "{text}{refused}"
        );
        let settled = read_with(text, setting);
        assert_eq!((last_column(&settled).as_str(), refusals(&settled).as_str()), (expected, ""));
    }
}

#[test]
fn the_rest_of_a_file_settles_what_a_value_leaves_open() {
    let cases = [
        ("k,a\nx,1.250\ny,3.500\n", "a DOUBLE|1.25|3.5"),
        ("k,a\nx,\"1,250\"\ny,\"3,500\"\n", "a BIGINT|1250|3500"),
        ("k;a\nx;1.613\ny;950\n", "a BIGINT|1613|950"),
        ("k;a\nx;1,613\ny;2950\n", "a DOUBLE|1.613|2950.0"),
        ("k\ta\nx\t$1,613\ny\t$2,001\n", "a BIGINT|1613|2001"),
        ("k;b;a\nx;0,5;1.613\ny;1,5;2.001\n", "a BIGINT|1613|2001"),
        ("k;b;a\nx;0,5;01/02/2024\n", "a DATE|2024-02-01"),
        ("k,b,a\nx,01/13/2024,01/02/2024\n", "a DATE|2024-01-02"),
        (
            "k,a\nw,11/01/2023\nx,12/01/2023\ny,01/01/2024\nz,02/01/2024\n",
            "a DATE|2023-11-01|2023-12-01|2024-01-01|2024-02-01",
        ),
    ];
    for (text, expected) in cases {
        let workbook = read(text).unwrap();
        assert_eq!((last_column(&workbook).as_str(), refusals(&workbook).as_str()), (expected, ""), "{text}");
    }
}

#[test]
fn values_among_strays_are_spelt_as_sql_reads_them() {
    let cases: [(&[&str], _, _); 7] = [
        (&["1.250,50", "9,5", "lost", "NA"], DataType::Double, "c VARCHAR|1250.5|9.5|lost|"),
        (&["1.50", "12%", "3%", "<0.1"], DataType::Double, "c VARCHAR|1.50|12%|3%|<0.1"),
        (&["2 kg", "500 g"], DataType::Double, "c VARCHAR|2 kg|500 g"),
        (&["12 Main St", "3 Elm Rd"], DataType::Text, "c VARCHAR|12 Main St|3 Elm Rd"),
        (&["(5)", "1 200", "G"], DataType::Integer, "c VARCHAR|-5|1200|G"),
        (&["13.01.2024", "02.03.2023", "soon"], DataType::Date, "c VARCHAR|2024-01-13|2023-03-02|soon"),
        (&["30:00:00", "9:30:00", "DNF"], DataType::Interval, "c VARCHAR|30:00:00|9:30:00|DNF"),
    ];
    for (cells, held, expected) in cases {
        let text: String = cells.iter().map(|cell| format!("x\t{cell}\n")).collect();
        let workbook = read(format!("key\tc\n{text}")).unwrap();
        assert_eq!(last_column(&workbook), expected);
        let collation = workbook.tables("file").remove(0).columns.remove(1).collation;
        assert_eq!(collation.value_type().unwrap_or(&DataType::Text), &held, "{expected}");
    }
}

#[test]
fn a_short_year_far_ahead_needs_its_century() {
    let text = "k,born\nx,13/05/68\ny,14/05/91\nz,15/05/04\n";
    let refused = refusals(&read(text).unwrap());
    assert!(refused.contains("`13/05/68` in B2") && refused.contains("`first_year`"), "{refused}");
    let settled = read_with(text, "columns: {born: {first_year: 1930}}");
    assert_eq!(last_column(&settled), "born DATE|1968-05-13|1991-05-14|2004-05-15");
    assert_eq!(refusals(&settled), "");
}

#[test]
fn an_archive_is_read_as_its_directory_describes_it() {
    const FLAGS: usize = 6;
    const TIME: usize = 10;
    let whole = xlsx("k|a\nx|4\ny|7");
    for (field, bit) in [(TIME, 1), (FLAGS, 2)] {
        let mut bytes = whole.clone();
        memchr::memmem::find_iter(&whole, b"PK\x03\x04").for_each(|header| bytes[header + field] ^= bit);
        assert_eq!(last_column(&read(bytes).unwrap()), "a BIGINT|4|7");
    }
}

#[test]
fn an_error_cell_is_kept_apart_from_a_blank() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet
        .write_column(0, 0, ["key", "a", "b", "c"])
        .unwrap()
        .write(0, 1, "ratio")
        .unwrap()
        .write(1, 1, 0.5)
        .unwrap();
    sheet.write_formula(2, 1, Formula::new("1/0").set_result("#DIV/0!")).unwrap();
    let workbook = read(workbook.save_to_buffer().unwrap()).unwrap();
    let cells = json!(workbook.blocks().next().unwrap().cells());
    assert_eq!((&cells["B3"], &cells["B4"]), (&json!({"type": "error", "value": "#DIV/0!"}), &json!(null)));
    assert!(notes(&workbook).contains("`#DIV/0!` in B3"));
}

#[test]
fn a_serial_follows_the_workbooks_date_system() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook
        .add_worksheet()
        .write(0, 0, "day")
        .unwrap()
        .write_with_format(1, 0, 42370, &Format::new().set_num_format_index(14))
        .unwrap();
    let bytes = workbook.save_to_buffer().unwrap();
    assert_eq!(table(&read(bytes.clone()).unwrap())[1], "2016-01-01");
    let in_1904 = rewritten(bytes, "<workbookPr ", "<workbookPr date1904=\"1\" ");
    assert_eq!(table(&read(in_1904).unwrap())[1], "2020-01-02");
}

#[test]
fn an_opendocument_sheet_has_its_repeats_merges_and_types() {
    let workbook = read(zipped(&[("content.xml", include_bytes!("opendocument.xml"))])).unwrap();
    assert_eq!(
        table(&workbook),
        [
            "site VARCHAR|day DATE|a DOUBLE|b VARCHAR",
            "R&D  farm|2024-05-01|1.5|1.5",
            "R&D  farm|2024-05-02|2.0|25%"
        ]
    );
}

#[test]
fn a_stray_cell_in_the_far_corner_costs_nothing() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook
        .add_worksheet()
        .write_row_matrix(0, 0, [["a", "b"], ["x", "1"]])
        .unwrap()
        .write(1_048_575, 16_383, "oops")
        .unwrap();
    assert_eq!(table(&read(workbook.save_to_buffer().unwrap()).unwrap()), ["a VARCHAR|b BIGINT", "x|1"]);
}

#[test]
fn a_window_shows_cells_as_they_stand() {
    let window = serde_json::from_value(json!({"row": 2, "rows": 5, "column": 2})).unwrap();
    let grid = read(xlsx("a|b|c\nx|1.5|<\n\ny||z")).unwrap().grid(&window).unwrap();
    let rows = json!([[{"type": "number", "text": "1.5"}, null], [null, null], [null, {"type": "text", "text": "z"}]]);
    assert_eq!(
        (json!(grid.rows), json!(grid.letters), json!(grid.merges)),
        (rows, json!(["B", "C"]), json!(["B2:C2"]))
    );
}

#[test]
fn exported_text_never_becomes_a_formula() {
    let (headers, rows) =
        (["name".to_owned(), "n".to_owned()], [vec![json!("=1+1"), json!(-2)], vec![json!("@x"), json!(3)]]);
    assert_eq!(
        SheetFormat::Csv.write(&headers, &rows).unwrap(),
        "\u{feff}name,n\n'=1+1,-2\n'@x,3\n".as_bytes()
    );
    assert_eq!(
        table(&read(SheetFormat::Xlsx.write(&headers, &rows).unwrap()).unwrap())[1..],
        ["=1+1|-2", "@x|3"]
    );
}
