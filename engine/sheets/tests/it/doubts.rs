//! Sheets that would give a wrong figure if they were read as they stand.

use quern_testkit::workbooks::formatted;

use crate::drawn::{last_column, notes, read, read_with, refusals, table};
use crate::values::zipped;

/// The last column's type and values are `expected`. The notes have `note`, or there are none.
#[track_caller]
fn check(bytes: impl Into<Vec<u8>>, expected: &str, note: &str) {
    let workbook = read(bytes).unwrap();
    let said = notes(&workbook);
    assert_eq!(last_column(&workbook), expected, "{said}");
    assert!(said.contains(note) && said.is_empty() == note.is_empty(), "{said}");
}

#[test]
fn units_in_number_formats_are_not_mixed() {
    let (dollars, euros, metres) = ("\"$\"0.00", "[$€-407]0.00", "0.0\" m\"");
    check(formatted("a", &[(10.0, dollars), (20.0, euros)]), "a VARCHAR|$10|€20", "`€20` in C3");
    check(
        formatted("a", &[(2.0, "0\" kg\""), (500.0, "0\\ \\g")]),
        "a VARCHAR|2 kg|500 g",
        "different units",
    );
    check(formatted("a (cm)", &[(90.0, "0"), (1.1, metres)]), "a (cm) VARCHAR|90|1.1 m", "`1.1 m` in C3");
    check(formatted("a (cm)", &[(1.0, metres), (2.0, metres)]), "a (cm) BIGINT|1|2", "are in `m`");
    check(formatted("a (EUR)", &[(1.0, "0"), (2.0, dollars)]), "a (EUR) VARCHAR|1|$2", "`$2` in C3");
    check(formatted("a (m)", &[(1.0, "0"), (2.0, metres)]), "a (m) BIGINT|1|2", "");
    let accounts = "_(\"$\"* #,##0_);_(\"$\"* \\(#,##0\\);_(\"$\"* \"-\"_)";
    check(formatted("a", &[(1.0, accounts), (2.0, "0"), (4.0, dollars)]), "a BIGINT|1|2|4", "");
    check(formatted("a", &[(5e3, "0,\"K\""), (2e6, "0.0,,\"M\"")]), "a BIGINT|5000|2000000", "");
}

#[test]
fn units_in_an_opendocument_sheet_are_not_mixed() {
    let row = |key: &str, kind: &str, shown: &str| {
        format!(
            "<table-row><table-cell><p>{key}</p></table-cell><table-cell {kind}><p>{shown}</p></table-cell></table-row>"
        )
    };
    let rows = [
        row("key", "", "a"),
        row("x", "value-type='float' value='2'", "2 kg"),
        row("y", "value-type='float' value='500'", "500 g"),
    ];
    let xml = format!("<spreadsheet><table>{}</table></spreadsheet>", rows.concat());
    check(zipped(&[("content.xml", xml.as_bytes())]), "a VARCHAR|2 kg|500 g", "different units");
}

#[test]
fn percentages_are_not_averaged_with_plain_numbers() {
    check("k,a\nx,12%\ny,14\n", "a VARCHAR|12%|14", "`14` in B3");
    check(formatted("a", &[(0.07, "0%"), (14.0, "0")]), "a VARCHAR|7%|14", "`14` in C3");
    check("k,a\nx,12%\ny,0.5\n", "a VARCHAR|12%|0.5", "`0.5` in B3");
    check(formatted("a", &[(0.12, "0%"), (0.5, "0.0")]), "a DOUBLE|0.12|0.5", "`0.5` in C3");
    let changes = "k,a,b\nw,5,7\nx,6,9\ny,8,4\nPercent change,,\ny from x,33%,-56%\n";
    assert!(table(&read(changes).unwrap())[0].contains("a BIGINT|b BIGINT"));
}

#[test]
fn day_numbers_are_dates_only_under_a_header_that_says_so() {
    check("k,Order date\nx,45474\n", "Order date DATE|2024-07-01", "`45474` in B2");
    check("k,Sales to date\nx,45474\n", "Sales to date BIGINT|45474", "");
}

#[test]
fn dotted_codes_keep_their_zeros() {
    check("n,Version\n1,1.10\n2,1.1\n", "Version VARCHAR|1.10|1.1", "looks like a code");
    check("n,a\n1,2.8\n2,2.9\n3,2.10\n", "a VARCHAR|2.8|2.9|2.10", "`2.10` in B4");
    check("k,Price\nx,1.10\ny,1.1\n", "Price DOUBLE|1.1|1.1", "");
}

#[test]
fn a_mark_that_may_hide_a_value_is_named() {
    check("k,a\nv,2\nw,n.d.\nx,4\ny,ND\n", "a BIGINT|2||4|", "2, such as `n.d.` in B3");
    check("k,a\nv,2\nw,NA\nx,4\n", "a BIGINT|2||4", "");
}

#[test]
fn unnamed_sums_are_set_apart_where_proven_and_else_noted() {
    let groups = "r,p,a\nN,x,10\nN,y,20\n,,30\nS,x,5\nS,y,16\n";
    check(format!("{groups},,21\n,,51\n"), "a BIGINT|10|20|5|16", "totals (rows 4, 7, 8)");
    check(format!("{groups},,21\nTotal,,51\n"), "a BIGINT|10|20|5|16", "totals (rows 4, 7, 8)");
    check(format!("{groups},,22\n"), "a BIGINT|10|20|30|5|16|22", "may be a subtotal (row 4)");
    let outline = "k,a\nE,600\n  l,400\n  m,200\nW,150\n  c,100\n  s,50\n";
    check(format!("{outline}All areas,750\n"), "a BIGINT|400|200|100|50", "totals (rows 2, 5, 8)");
    check(outline, "a BIGINT|600|400|200|150|100|50", "may be a subtotal (rows 2, 5)");
    check("k,a\nu,3\nv,1\nw,2\nx,9\ny,4\nz,7\n", "a BIGINT|3|1|2|9|4|7", "");
    let levels = "u,70\nu,140\nu,210\n".repeat(3);
    check(format!("k,a\n{levels}"), &format!("a BIGINT{}", "|70|140|210".repeat(3)), "");
}

#[test]
fn a_stale_total_is_named() {
    check("k,a\nw,10\nx,20\ny,30\nz,45\nTotal,60\n", "a BIGINT|10|20|30|45", "(row 6) is not the sum");
}

#[test]
fn what_may_be_a_subtotal_stops_the_figures_until_the_totals_are_listed() {
    let cases = [
        ("k,a\nE,600\nl,400\nm,200\nW,150\nc,100\ns,50\n", "rows 2, 5", "[2, 5]", "a BIGINT|400|200|100|50"),
        ("k,a\nl,400\nm,200\nNorth total,650\nc,100\ns,50\n", "row 4", "[4]", "a BIGINT|400|200|100|50"),
    ];
    for (text, rows, listed, expected) in cases {
        let refused = refusals(&read(text).unwrap());
        assert!(
            refused.starts_with("a: ") && refused.contains(rows) && refused.contains("summary_rows"),
            "{refused}"
        );
        let pinned = read_with(text, &format!("tables: {{t: {{range: 'A1:B', summary_rows: {listed}}}}}"));
        assert_eq!((last_column(&pinned).as_str(), refusals(&pinned).as_str()), (expected, ""));
    }
    assert_eq!(refusals(&read("k,a\nShell,380\nBP,240\nTotal,260\nEni,130\n").unwrap()), "");
}

#[test]
fn the_first_table_names_the_sheets_like_it() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for year in ["2022", "2023", "2024"] {
        let sheet = workbook.add_worksheet().set_name(year).unwrap();
        sheet.write_row_matrix(0, 0, [["k", "a"], ["x", "1"], ["y", "2"]]).unwrap();
    }
    check(workbook.save_to_buffer().unwrap(), "a BIGINT|1|2", "(`2023`, `2024`)");
}
