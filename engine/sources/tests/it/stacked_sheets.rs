//! Which sheets of a workbook `union` stacks.

use quern_testkit::ScratchProject;
use rust_xlsxwriter::Workbook;
use serde_json::{Value as Json, json};

use crate::folders::{notes, open, refusal};
use crate::store::{Store, only};

/// Each sheet's rows are parted by `;`, and its cells by `,`.
fn write(project: &ScratchProject, file: &str, sheets: &[(&str, &str)]) {
    let mut workbook = Workbook::new();
    for (name, rows) in sheets {
        let sheet = workbook.add_worksheet().set_name(*name).unwrap();
        for (cells, row) in rows.split(';').zip(0..) {
            for (cell, column) in cells.split(',').zip(0..) {
                match cell.parse::<f64>() {
                    Ok(number) => sheet.write(row, column, number).unwrap(),
                    Err(_) => sheet.write(row, column, cell).unwrap(),
                };
            }
        }
    }
    workbook.save(project.path(&format!("data/{file}.xlsx"))).unwrap();
}

fn stack(project: &ScratchProject, read: Json) -> Store {
    open(project, json!({"path": "data", "union": true, "read": read}))
}

#[tokio::test]
async fn the_data_is_stacked_wherever_its_sheet_lies() {
    let project = ScratchProject::empty();
    write(&project, "a", &[("Export", "From the till;Made on Monday"), ("Data", "item,n;x,1;y,2")]);
    write(&project, "b", &[("Read me", "field,means,unit;item,what,none;n,count,each"), ("S", "item,n;z,4")]);
    write(&project, "c", &[("Shops", "town,staff;York,3;Hull,5"), ("Sold", "item,n;x,8")]);
    let store = stack(&project, json!({}));
    assert_eq!(store.read("store", only("n")).await, json!([[1], [2], [4], [8]]));
    assert_eq!(store.read("store_shops", only("staff")).await, json!([[3], [5]]));
    let notes = notes(&store, "store").await;
    assert!(notes.contains("`Data`, `S`, `Sold`") && notes.contains("`store_shops`"), "{notes}");

    write(&project, "d", &[("Shops", "town,staff;York,3;Hull,5")]);
    assert!(refusal(&store).await.contains("data/d.xlsx has no column in common with data/a.xlsx"));
}

#[tokio::test]
async fn sheets_of_one_period_each_are_stacked() {
    for names in [["Jan", "February"], ["Sales 2023", "Sales 2024"], ["Q1", "Q2"], ["Sheet1", "Sheet2"]] {
        let project = ScratchProject::empty();
        write(&project, "a", &[(names[0], "item,n;x,1;y,2;Total,3"), (names[1], "item,n;x,4;y,8;Total,12")]);
        let store = stack(&project, json!({}));
        assert_eq!(store.read("store", only("n")).await, json!([[1], [2], [4], [8]]), "{names:?}");
        assert_eq!(store.read("store__summary", only("n")).await, json!([[3], [12]]));
        assert!(!notes(&store, "store").await.contains("only the sheet"));
    }
}

#[tokio::test]
async fn other_sheets_of_the_same_columns_are_stacked_only_when_asked() {
    for names in [["Budget", "Actual"], ["Data", "Data (2)"], ["v1", "v2"], ["2024", "Jan"]] {
        let project = ScratchProject::empty();
        write(&project, "a", &[(names[0], "item,n;x,1;y,2"), (names[1], "item,n;x,4;y,8")]);
        assert!(refusal(&stack(&project, json!({}))).await.contains("stack_sheets"), "{names:?}");
        for (asked, rows) in [(true, json!([[1], [2], [4], [8]])), (false, json!([[1], [2]]))] {
            assert_eq!(stack(&project, json!({"stack_sheets": asked})).read("store", only("n")).await, rows);
        }
    }
}
