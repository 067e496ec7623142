//! Finding tables: the cases of `layouts.txt`, and pins that overrule the guess.

use proptest::prelude::*;
use quern_config::yaml;
use quern_sheets::{Block, BlockLayout, ReadLimits, Workbook};
use quern_testkit::workbooks::xlsx;

use crate::drawn::{read, table};
use crate::spellings::seeded;

fn described(block: &BlockLayout) -> String {
    let listed = |rows: &[u32]| rows.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
    let header = if block.header_rows.is_empty() { "none".to_owned() } else { listed(&block.header_rows) };
    let totals = if block.summary_rows.is_empty() {
        String::new()
    } else {
        format!(" totals {}", listed(&block.summary_rows))
    };
    format!("{header} {}{totals}", block.data_range.as_deref().unwrap_or("none"))
}

#[test]
fn each_layout_gives_its_blocks_as_a_workbook_and_as_text() {
    let mut wrong = Vec::new();
    for case in include_str!("layouts.txt").split("\n=== ").skip(1) {
        let (name, rest) = case.split_once('\n').unwrap();
        let mut parts = rest.trim_end().split("\n-> ");
        let (drawing, expected) = (parts.next().unwrap(), parts.collect::<Vec<_>>());
        let as_text = drawing.replace("|<", "|").replace("^|", "|").replace('|', "\t");
        for (format, bytes) in [("xlsx", xlsx(drawing)), ("tsv", as_text.into_bytes())] {
            let found: Vec<String> =
                read(bytes).unwrap().blocks().map(|block| described(&block.layout())).collect();
            if found != expected {
                wrong.push(format!("{name} ({format}): {found:?}, not {expected:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn merged_cells_take_their_value_and_blanks_are_filled_only_on_request() {
    let bytes = xlsx("site|variety|Yield|<\n^|^|2022|2023\nNorth|Apex|5|6\n^||7|8");
    let header = "site VARCHAR|variety VARCHAR|Yield / 2022 BIGINT|Yield / 2023 BIGINT";
    assert_eq!(table(&read(bytes.clone()).unwrap()), [header, "North|Apex|5|6", "North||7|8"]);
    let settings = yaml::from_text("columns: {variety: {fill_down: true}}", "read").unwrap();
    assert_eq!(
        table(&Workbook::read("file", bytes, &settings, ReadLimits::default()).unwrap())[2],
        "North|Apex|7|8"
    );
}

#[test]
fn a_pin_replaces_the_blocks_that_it_overlaps_and_keeps_the_others_names() {
    let bytes = xlsx("a|b\nx|1\ny|2\nTotal|3\n\nc|d|e\nz|3|4");
    let names = |read: &str| {
        let workbook = Workbook::read(
            "Book 1.xlsx",
            bytes.clone(),
            &yaml::from_text(read, "read").unwrap(),
            ReadLimits::default(),
        );
        workbook
            .unwrap()
            .tables("file")
            .into_iter()
            .map(|table| format!("{} {}", table.name, table.batches[0][0].len()))
            .collect::<Vec<_>>()
    };
    assert_eq!(names("{}"), ["book_1_sheet1 2", "book_1_sheet1__summary 1", "book_1_sheet1_2 1"]);
    assert_eq!(names("tables: {all: {range: 'A1:B4', summary_rows: []}}"), ["all 3", "book_1_sheet1_2 1"]);
}

#[test]
fn any_sheet_gives_blocks_that_do_not_overlap() {
    let cells = [
        "",
        "",
        "",
        "1",
        "2020",
        "2021",
        "3.5",
        "name",
        "Total",
        "Site: x",
        "2024-01-02",
        "NA",
        "# x",
        "kg/ha",
        "---",
    ];
    let sheets =
        prop::collection::vec(prop::collection::vec(prop::sample::select(cells.to_vec()), 0..8), 1..16);
    let check = |rows: Vec<Vec<&str>>| {
        let text = rows.iter().map(|row| row.join("\t") + "\n").collect::<String>();
        let Ok(workbook) = read(text) else { return Ok(()) };
        let blocks: Vec<BlockLayout> = workbook.blocks().map(Block::layout).collect();
        prop_assert!(workbook.tables("file").len() >= blocks.len());
        for (at, one) in blocks.iter().enumerate() {
            let is_apart = |other: &BlockLayout| {
                one.row_end < other.row_start
                    || other.row_end < one.row_start
                    || one.col_end < other.col_start
                    || other.col_end < one.col_start
            };
            prop_assert!(blocks[..at].iter().all(is_apart));
        }
        Ok(())
    };
    seeded(800).run(&sheets, check).unwrap();
}
