//! Formulas that were saved without being calculated.

use quern_testkit::workbooks::doubled;

use crate::drawn::{last_column, read, refusals, table};
use crate::values::{rewritten, zipped};

#[test]
fn only_the_column_with_uncalculated_formulas_is_refused() {
    let zeros = doubled([""; 3]);
    let without_values = rewritten(zeros.clone(), "</f><v>0</v>", "</f><v />");
    let unmarked = rewritten(without_values.clone(), " fullCalcOnLoad=\"1\"", "");
    for bytes in [zeros, without_values, unmarked, include_bytes!("workbooks/uncalculated.xls").to_vec()] {
        let workbook = read(bytes).unwrap();
        let refused = refusals(&workbook);
        assert!(refused.starts_with("b: ") && refused.lines().count() == 1, "{refused}");
        assert!(
            refused.contains("3 formulas, the first in C2") && refused.contains("recalculate"),
            "{refused}"
        );
        assert_eq!(last_column(&workbook), "b DOUBLE|||");
    }
}

#[test]
fn a_zero_is_believed_where_the_formula_was_calculated() {
    let given = read(doubled(["0", "2", "4"])).unwrap();
    assert_eq!((last_column(&given).as_str(), refusals(&given).as_str()), ("b BIGINT|0|2|4", ""));
    let totals = given.tables("file").remove(1);
    assert!(totals.refusals[0].1.message.contains("the formula in B5"));

    let unmarked = rewritten(doubled([""; 3]), " fullCalcOnLoad=\"1\"", "");
    let resaved = read(rewritten(unmarked, "B4)</f><v>0", "B4)</f><v>3")).unwrap();
    assert_eq!((last_column(&resaved).as_str(), refusals(&resaved).as_str()), ("b BIGINT|0|0|0", ""));
    // LibreOffice saved these, with formulas that give 0 and the empty text.
    for bytes in [&include_bytes!("workbooks/calculated.xls")[..], include_bytes!("workbooks/calculated.ods")]
    {
        let workbook = read(bytes).unwrap();
        assert_eq!((table(&workbook)[1].as_str(), refusals(&workbook).as_str()), ("r1|1|0|", ""));
    }
}

#[test]
fn an_opendocument_formula_with_no_value_is_refused() {
    let text = |text: &str| format!("<table-cell><p>{text}</p></table-cell>");
    let rows = [text("k") + &text("a"), text("x") + "<table-cell formula='of:=1+1'/>"];
    let xml = format!(
        "<spreadsheet><table><table-row>{}</table-row></table></spreadsheet>",
        rows.join("</table-row><table-row>")
    );
    assert!(
        refusals(&read(zipped(&[("content.xml", xml.as_bytes())])).unwrap()).contains("the formula in B2")
    );
}
