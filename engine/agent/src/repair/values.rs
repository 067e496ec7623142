//! Looking up a value that a column lacks, in the column and in the knowledge base.

use itertools::Itertools;
use quern_core::names::quote_text;
use quern_core::wording::clipped;
use quern_core::words::fold;
use quern_dataset::knowledge::Layer;

use super::{Fix, Setback};
use crate::look_ups::{FindValues, LookUp, Toolbox};
use crate::sql_text::{self, Piece};

const MOST_SECTIONS: usize = 2;

pub(super) async fn fix(toolbox: &Toolbox<'_>, setback: &mut Setback) -> Option<Fix> {
    let value = setback.fact("value").map(str::to_owned);
    let column = setback.fact("column").map(str::to_owned);
    if let (Some(value), Some(column)) = (&value, &column) {
        let (spellings, nearest) = look_up(toolbox, column, value).await;
        // The same literal in a second place may be right there, so then the model decides.
        let is_it = |piece: &Piece| matches!(piece, Piece::Text(text) if text == value);
        let places = sql_text::pieces(&setback.sql).iter().filter(|(piece, _)| is_it(piece)).count();
        if let ([stored], 1) = (&spellings[..], places) {
            let sql = sql_text::replace(&setback.sql, |piece| is_it(piece).then(|| quote_text(stored)));
            return Some(Fix {
                sql: Some(sql),
                ..Fix::new(setback, format!("'{value}' was read as '{stored}', as {column} spells it"))
            });
        }
        let held = nearest.iter().map(|value| quote_text(value)).join(", ");
        setback.findings.extend((!nearest.is_empty()).then(|| format!("{column} holds {held}")));
    }
    let term = value.or(column).unwrap_or_else(|| setback.error.message.clone());
    let hits = toolbox.agent.retrieve(&term, Some(toolbox.dataset), |document| {
        matches!(document.layer, Layer::Domain | Layer::Corrections)
    });
    let hits = hits.iter().filter(|hit| hit.pass < 3).take(MOST_SECTIONS);
    setback.findings.extend(hits.map(|hit| format!("{}: {}", hit.title, clipped(&hit.text, 800))));
    None
}

/// The stored spellings of this very value, and the column's nearest or else commonest values.
async fn look_up(toolbox: &Toolbox<'_>, column: &str, value: &str) -> (Vec<String>, Vec<String>) {
    let request = toolbox.request.untraced();
    // Quern itself may look; whether a model is told is decided where the findings are shown.
    let toolbox = Toolbox { request: &request, shows_values: true, ..*toolbox };
    let mut nearest: Vec<String> = Vec::new();
    for text in [value.trim(), ""] {
        let search = FindValues { text: text.to_owned(), within: column.to_owned() };
        if nearest.is_empty()
            && let Ok(found) = search.run(&toolbox).await
        {
            let values = found.columns.into_iter().flat_map(|column| column.values);
            nearest = values.map(|counted| counted.value).collect();
        }
    }
    let mut spellings: Vec<String> =
        nearest.iter().filter(|stored| folded(stored) == folded(value)).cloned().collect();
    if let Ok(column) = toolbox.dataset.resolve_column(column).await
        && let Ok(table) = toolbox.dataset.table(&column.table).await
        && let Some(declared) = table.column(&column.column).and_then(|column| column.value_called(value))
    {
        spellings = vec![declared.to_owned()];
    }
    spellings.retain(|stored| stored != value);
    (spellings, nearest)
}

/// Without case, accents or outer spaces. Signs stay, since `A-` is not `A+`.
fn folded(value: &str) -> String {
    fold(value.trim())
}
