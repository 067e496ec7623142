//! Blank cells under labels, and rows that are blank but for a label.

use proptest::prelude::*;
use quern_testkit::workbooks::xlsx;

use crate::drawn::{last_column, notes, read, read_with, refusals, table};
use crate::spellings::seeded;

#[test]
fn an_outline_is_filled_down() {
    let nested =
        "site|variety|rep|y\nN|Apex|1|5\n||2|6\n|Nova|1|7\n||2|9\nS|Apex|1|4\n||2|3\n|Nova|1|8\n||2|2";
    let workbook = read(xlsx(nested)).unwrap();
    assert_eq!(table(&workbook)[4..7], ["N|Nova|2|9", "S|Apex|1|4", "S|Apex|2|3"]);
    assert!(notes(&workbook).contains("6 blank cells took the value above"));
    assert_eq!(table(&read_with(xlsx(nested), "columns: {site: {fill_down: false}}"))[2], "||2|6");
}

#[test]
fn a_subtotal_under_each_group_proves_an_outline() {
    let text = "variety,plot,y\nApex,P1,5\n,P2,6\nSubtotal,,11\nNova,P3,7\n,P4,9\nSubtotal,,16\n";
    assert_eq!(table(&read(text).unwrap())[4], "Nova|P4|9");
}

#[test]
fn an_amount_that_stands_once_for_a_group_is_not_filled() {
    let orders = "order,item,total,n\nA,tea,30,1\n,milk,,2\nB,tea,25,4\n,milk,,1\n";
    assert_eq!(table(&read(orders).unwrap())[2], "A|milk||2");
}

#[test]
fn blanks_that_the_layout_does_not_explain_stop_a_first_column() {
    let text = "Region,town,a\nN,Leeds,10\n,York,20\nS,Bath,5\n,Deal,15\n";
    let refused = refusals(&read(text).unwrap());
    assert!(refused.starts_with("Region: ") && refused.contains("such as A3"), "{refused}");
    for (fills, expected) in [(true, "N|York|20"), (false, "|York|20")] {
        let workbook = read_with(text, &format!("columns: {{Region: {{fill_down: {fills}}}}}"));
        assert_eq!((table(&workbook)[2].as_str(), refusals(&workbook).as_str()), (expected, ""));
    }
}

#[test]
fn a_lone_label_heads_a_section_only_with_evidence() {
    let sections = |drawing: &str| last_column(&read(xlsx(&format!("k|a|b\n{drawing}"))).unwrap());
    let proven = [
        "One\nx|1|2\ny|3|5\nTwo\nx|4|1\ny|9|7",
        "One\nw|1|2\nx|3|5\n\nTwo\ny|4|1\nz|9|7",
        "One\nw|1|2\nx|3|5\nTotal|4|7\nTwo\ny|4|1\nz|9|7\nTotal|13|8",
        "One\n  w|1|2\n  x|3|5\nTwo\n  y|4|1\n  z|9|7",
        "One|<|<\nw|1|2\nx|3|5\nTwo|<|<\ny|4|1\nz|9|7",
    ];
    for drawing in proven {
        assert_eq!(sections(drawing), "section VARCHAR|One|One|Two|Two", "{drawing}");
    }
    assert!(last_column(&read("k,a,b\nOne,,\n x,1,2\nTwo,,\n y,4,1\n").unwrap()).ends_with("|One|Two"));
    let mut in_bold = rust_xlsxwriter::Workbook::new();
    let sheet = in_bold.add_worksheet();
    sheet.write_row_matrix(0, 0, [["k", "a"], ["One", ""], ["x", "1"], ["y", ""], ["z", "2"]]).unwrap();
    sheet.write_with_format(1, 0, "One", &rust_xlsxwriter::Format::new().set_bold()).unwrap();
    assert!(last_column(&read(in_bold.save_to_buffer().unwrap()).unwrap()).ends_with("|One|One|One"));
    let marks = "student,maths,physics\nAda,,\nBo,61,70\nCy,55,48\nDi,,\nEd,90,85\nFay,72,66\n";
    let workbook = read(marks).unwrap();
    assert_eq!(last_column(&workbook), "physics BIGINT||70|48||85|66");
    assert!(notes(&workbook).contains("(rows 2, 5) was kept as data"));
    let pinned = read_with(marks, "tables: {t: {range: 'A1:C', section_rows: [2, 5]}}");
    assert_eq!(last_column(&pinned), "section VARCHAR|Ada|Ada|Di|Di");
}

#[test]
fn a_first_row_that_counts_up_is_data() {
    for rest in ["2,1,5\n3,G,2", "4,5,x", "Once,5,6\n7,8,9", "x,5,6\ny,8,9"] {
        assert_eq!(table(&read(format!("a,b,c\n1,2,3\n{rest}\n")).unwrap())[1], "1|2|3");
    }
}

#[test]
fn a_plain_table_keeps_every_row_however_sparse() {
    let kinds: [&[&str]; 5] = [
        &["1", "2", "3", "17", "240"],
        &["0.5", "12.25", "3.75"],
        &["red", "dark blue", "green"],
        &["2024-01-13", "2023-07-02"],
        &["4", "8", "15", "16", "23", "42", "NA", "lost"],
    ];
    let cell = prop::option::weighted(0.6, any::<prop::sample::Index>());
    let rows = prop::collection::vec(prop::collection::vec(cell, 4), 2..12);
    let tables = (any::<bool>(), prop::collection::vec(0..kinds.len(), 1..5), rows);
    let check = |(has_ids, columns, rows): (bool, Vec<usize>, Vec<Vec<Option<prop::sample::Index>>>)| {
        let mut text = ["key", "alpha", "beta", "gamma", "delta"][..=columns.len()].join(",");
        for (cells, number) in rows.iter().zip(1_u8..) {
            let key = if has_ids { number.to_string() } else { format!("Pat{}", char::from(b'a' + number)) };
            let values =
                columns.iter().zip(cells).map(|(kind, cell)| cell.map_or("", |at| *at.get(kinds[*kind])));
            text += &format!("\n{key},{}", values.collect::<Vec<_>>().join(","));
        }
        let workbook = read(text.clone() + "\n").unwrap();
        let found = table(&workbook);
        prop_assert_eq!(refusals(&workbook), "", "\n{}", text);
        prop_assert_eq!(found.len(), rows.len() + 1, "\n{}\n{:#?}", text, found);
        Ok(())
    };
    seeded(800).run(&tables, check).unwrap();
}

#[test]
fn groups_that_another_column_explains_are_no_outline() {
    let days = |first: &str, second: &str| {
        let text = format!(
            "day,alarm,sensor,v\nMon,Hot,A,11\nMon,,B,20\nMon,,C,35\n{first}Tue,Leak,A,40\nTue,,B,52\nTue,,C,57\n{second}"
        );
        table(&read(text).unwrap()).remove(2)
    };
    assert_eq!(days("", ""), "Mon||B|20");
    assert_eq!(days("Subtotal,,,66\n", "Subtotal,,,149\n"), "Mon||B|20");
    let shifts = "day,shift,sensor,v\nMon,early,A,11\nMon,,B,20\nMon,late,A,40\nMon,,B,52\n";
    assert_eq!(table(&read(shifts).unwrap())[2], "Mon|early|B|20");
    let on_the_right = "alarm,sensor,day,v\nHot,A,Mon,11\n,B,Mon,20\nLeak,A,Tue,40\n,B,Tue,52\n";
    assert!(refusals(&read(on_the_right).unwrap()).contains("fill_down"));
}

#[test]
fn rows_of_words_after_blank_rows_go_on_or_are_named() {
    let (words, figures) =
        ("who,city\nann,leeds\nbob,york\n,\n,\n", "who,city,v\nann,leeds,1\nbob,york,2\n,,\n");
    let cases = [
        (words, "cy,york\ndi,bath", 4, ""),
        ("who,pin\nann,1-A\nbob,2-B\n\n\n", "cy,3-C\ndi,4-D", 4, ""),
        (words, "cy,hull\ndi,bath", 4, "(row 6) was kept as data"),
        (words, "code,meaning\na,arable", 2, "row 6 was read as the header of another table"),
        (figures, "cy,,\ndi,,", 4, "(row 5) was kept as data"),
        (figures, "cy,york,\ndi,bath,\ned,hull,", 5, ""),
        (figures, "cy,,", 2, "(row 5) was left out as notes"),
        (figures, "Source: census,,", 2, ""),
    ];
    for (above, below, rows, note) in cases {
        let workbook = read(format!("{above}{below}\n")).unwrap();
        let notes = notes(&workbook);
        assert_eq!(table(&workbook).len() - 1, rows, "{below}");
        assert!(notes.contains(note) && notes.is_empty() == note.is_empty(), "{below}: {notes}");
    }
}
