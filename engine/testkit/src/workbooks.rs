//! Small xlsx files.

use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Worksheet};

/// Cells are parted by `|`. `<` is merged with the cell on its left, and `^` with the one above.
pub fn xlsx(drawing: &str) -> Vec<u8> {
    sheets(&[("Sheet1", drawing)])
}

/// Each sheet's name, and its drawing as for [`xlsx`].
pub fn sheets(drawings: &[(&str, &str)]) -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for (name, drawing) in drawings {
        draw(workbook.add_worksheet().set_name(*name).unwrap(), drawing);
    }
    workbook.save_to_buffer().unwrap()
}

fn draw(sheet: &mut Worksheet, drawing: &str) {
    let rows: Vec<Vec<&str>> = drawing.lines().map(|line| line.split('|').collect()).collect();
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
}

/// A date, a plot, and a column of numbers in these formats.
pub fn formatted(header: &str, cells: &[(f64, &str)]) -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["date", "plot", header]).unwrap();
    for ((value, format), row) in cells.iter().zip(1..) {
        sheet.write_row(row, 0, ["2024-07-01".to_owned(), format!("P{row}")]).unwrap();
        sheet.write_with_format(row, 2, *value, &Format::new().set_num_format(*format)).unwrap();
    }
    workbook.save_to_buffer().unwrap()
}

/// `b` is twice `a`, with these saved results, over a total. Like XlsxWriter, the library saves 0 where it has none.
pub fn doubled(results: [&str; 3]) -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["plot", "a", "b"]).unwrap();
    for (result, row) in results.into_iter().zip(1..) {
        sheet.write(row, 0, format!("P{row}")).unwrap().write(row, 1, row - 1).unwrap();
        sheet.write_formula(row, 2, Formula::new(format!("B{}*2", row + 1)).set_result(result)).unwrap();
    }
    sheet.write(4, 0, "Total").unwrap().write_formula(4, 1, "SUM(B2:B4)").unwrap();
    workbook.save_to_buffer().unwrap()
}
