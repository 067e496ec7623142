//! The results that the loop has made so far, each a table for later queries.

use itertools::Itertools;
use quern_core::names::{quote_identifier, quote_text};
use quern_core::wording::as_text;
use quern_core::{Check, Outcome, ResultColumn};
use quern_query::{Output, RESULT_SHAPE, TRUNCATION};
use serde_json::{Value as Json, json};

use crate::grounded::Grounds;
use crate::look_ups::abridged;
use crate::model::text::tokens;
use crate::repair::Fix;
use crate::sql_text;
use quern_planner::Languages;

const PREVIEW_ROWS: usize = 100;
const LONGEST_CELL: usize = 400;

pub(super) struct Kept {
    pub name: String,
    /// With the results that it reads written into it, so that it can be run again by itself.
    pub sql: String,
    /// With the checks, assumptions and sources of the results that it reads.
    pub output: Output,
    pub fixes: Vec<Fix>,
    /// False for a statement of constants, which proves nothing about the data.
    pub reads_data: bool,
    /// It rests on a native query or on a model's reading of rows, which no check covers.
    pub is_unchecked: bool,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Native,
    QuickSql,
    SlowSql,
}

#[derive(Default)]
pub(super) struct Results(Vec<Kept>);

impl Results {
    pub(super) fn named(&self, name: &str) -> Option<&Kept> {
        self.0.iter().find(|kept| kept.name.eq_ignore_ascii_case(name.trim()))
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|kept| &*kept.name)
    }

    pub(super) fn only(&self) -> Option<&Kept> {
        self.0.iter().exactly_one().ok()
    }

    pub(super) fn last(&self) -> Option<&Kept> {
        self.0.last()
    }

    /// The earlier results that a statement names.
    pub(super) fn read_by(&self, sql: &str) -> Vec<&Kept> {
        let named = sql_text::names(sql);
        self.0.iter().filter(|kept| named.contains(&kept.name)).collect()
    }

    pub(super) fn add(&mut self, new: Kept) -> &Kept {
        self.0.push(Kept { name: format!("result_{}", self.0.len() + 1), ..new });
        &self.0[self.0.len() - 1]
    }

    /// The numbers that an answer may use: those of the question, and of each sound result.
    pub(super) fn grounds(&self, question: &str, languages: &Languages) -> Grounds {
        let mut grounds = Grounds::new(languages);
        grounds.add_text(question);
        for kept in self.0.iter().filter(|kept| kept.reads_data && kept.failed_check().is_none()) {
            kept.output.rows.iter().flatten().for_each(|cell| grounds.add_cell(cell));
            grounds.add_cell(&json!(kept.output.row_count));
        }
        grounds
    }
}

fn add_missing<'a, T: Clone + PartialEq + 'a>(list: &mut Vec<T>, more: impl IntoIterator<Item = &'a T>) {
    for item in more {
        if !list.contains(item) {
            list.push(item.clone());
        }
    }
}

impl Kept {
    pub(super) fn new(sql: String, output: Output) -> Self {
        Self {
            name: String::new(),
            sql,
            output,
            fixes: Vec::new(),
            reads_data: true,
            is_unchecked: false,
            origin: Origin::Native,
        }
    }

    /// Takes on what holds of a result that this one read.
    pub(super) fn inherit(&mut self, earlier: &Self) {
        // How an earlier result was cut or shaped says nothing about this one, which read it whole.
        let is_passing = |check: &Check| {
            matches!(check.name.as_str(), TRUNCATION | RESULT_SHAPE) && check.outcome != Outcome::Fail
        };
        add_missing(&mut self.output.checks, earlier.output.checks.iter().filter(|check| !is_passing(check)));
        add_missing(&mut self.output.assumptions, &earlier.output.assumptions);
        add_missing(&mut self.output.sources, &earlier.output.sources);
        self.fixes.extend(earlier.fixes.iter().cloned());
        self.reads_data |= earlier.reads_data;
        self.is_unchecked |= earlier.is_unchecked;
    }

    pub(super) fn is_quoted_in(&self, words: &str) -> bool {
        self.output.rows.iter().flatten().any(|cell| match cell {
            Json::String(text) if text.parse::<f64>().is_err() => text.len() > 1 && words.contains(text),
            Json::String(_) | Json::Number(_) => words.contains(|character: char| character.is_ascii_digit()),
            _ => false,
        })
    }

    pub(super) fn failed_check(&self) -> Option<&Check> {
        self.output.checks.iter().find(|check| check.outcome == Outcome::Fail)
    }

    /// What the model is shown, in about `room` tokens.
    pub(super) fn preview(&self, shows_values: bool, room: usize) -> Json {
        let Output { columns, rows, checks, assumptions, row_count, .. } = &self.output;
        let columns: Vec<String> =
            columns.iter().map(|column| format!("{} {}", column.name, column.type_name)).collect();
        let told = |check: &Check| match shows_values {
            true => format!("{} {}: {}", check.name, check.outcome, check.detail),
            false => format!("{} {}", check.name, check.outcome),
        };
        let checks: Vec<String> = checks.iter().filter(|check| check.name != TRUNCATION).map(told).collect();
        let mut preview =
            json!({"result": self.name, "columns": columns, "row_count": row_count, "checks": checks});
        let fixes = self.fixes.iter().filter(|fix| shows_values || !fix.quotes_values());
        let repairs = fixes.map(Fix::assumption).collect_vec();
        if !repairs.is_empty() {
            preview["repairs"] = repairs.into();
        }
        if !shows_values {
            return preview;
        }
        if !assumptions.is_empty() {
            preview["assumptions"] = json!(assumptions);
        }
        let (mut shown, mut used) = (Vec::new(), 0);
        for row in rows.iter().take(PREVIEW_ROWS) {
            let row: Json = row.iter().map(|cell| abridged(cell, LONGEST_CELL)).collect();
            used += tokens(&row.to_string());
            if used > room && !shown.is_empty() {
                break;
            }
            shown.push(row);
        }
        if Some(shown.len() as u64) != *row_count {
            preview["note"] = format!("only the first {} rows are shown", shown.len()).into();
        }
        preview["rows"] = shown.into();
        preview
    }
}

/// A statement whose result is these rows.
pub(super) fn as_sql(columns: &[ResultColumn], rows: &[Vec<Json>]) -> String {
    let literal = |cell: &Json| if cell.is_null() { "NULL".to_owned() } else { quote_text(&as_text(cell)) };
    let typed = columns.iter().enumerate().map(|(at, column)| {
        let is_plain = column.type_name.chars().all(|c| c.is_ascii_alphanumeric() || " (),".contains(c));
        let is_nested =
            rows.iter().any(|row| row.get(at).is_some_and(|cell| cell.is_array() || cell.is_object()));
        let type_name = if is_plain && !is_nested && !["JSON", "BLOB"].contains(&&*column.type_name) {
            &column.type_name
        } else {
            "VARCHAR"
        };
        format!("CAST(col{at} AS {type_name}) AS {}", quote_identifier(&column.name))
    });
    let blank = [vec![Json::Null; columns.len()]];
    let listed = if rows.is_empty() { &blank[..] } else { rows };
    let values = listed.iter().map(|row| format!("({})", row.iter().map(literal).join(", "))).join(", ");
    let names = (0..columns.len()).map(|at| format!("col{at}")).join(", ");
    format!("SELECT {} FROM (VALUES {values}) AS native({names}) LIMIT {}", typed.format(", "), rows.len())
}
