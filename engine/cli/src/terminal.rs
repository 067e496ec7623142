//! Writes answers, tables and errors for a person to read.

use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::time::Duration;

use comfy_table::{CellAlignment, ContentArrangement, Table, presets};
use indicatif::{ProgressBar, ProgressStyle};
use quern_core::wording::as_text;
use quern_core::{Answer, Error, Outcome, Status, Tracer};
use serde::Serialize;
use serde_json::Value as Json;

const MOST_CELLS_NAMED: usize = 8;

pub(crate) fn print_text(text: impl Display) {
    write_line(&printable(&text.to_string()));
}

pub(crate) fn print_json(document: &impl Serialize) {
    let text = match std::io::stdout().is_terminal() {
        true => serde_json::to_string_pretty(document),
        false => serde_json::to_string(document),
    };
    match text {
        Ok(text) => write_line(&text),
        Err(cause) => print_error(&Error::internal(cause)),
    }
}

/// A failure has the shape of an answer, whichever command failed.
pub(crate) fn print_json_error(error: &Error) {
    print_json(&Answer::from(error.clone()));
}

pub(crate) fn print_error(error: &Error) {
    let label = if error.code.is_refusal() { "no answer" } else { "error" };
    eprintln!("{label}: {}", printable(&error.message));
    error.hint.iter().for_each(|hint| eprintln!("  hint: {}", printable(hint)));
}

/// A reader that has gone, as `head` does, is no failure.
fn write_line(text: &str) {
    if let Err(cause) = writeln!(std::io::stdout().lock(), "{text}")
        && cause.kind() != std::io::ErrorKind::BrokenPipe
    {
        eprintln!("error: the output could not be written: {cause}");
        std::process::exit(1);
    }
}

/// Shows control characters instead of letting text from data drive the terminal.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character.is_control() && !matches!(character, '\n' | '\t') {
            true => shown.extend(character.escape_default()),
            false => shown.push(character),
        }
    }
    shown
}

/// An aligned table, in which a column of numbers is set to the right.
pub(crate) fn table<H: AsRef<str>>(headers: &[H], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows: Vec<Vec<String>> = rows.into_iter().collect();
    let mut table = Table::new();
    table.load_style(presets::UTF8_FULL_CONDENSED).set_content_arrangement(ContentArrangement::Dynamic);
    table.set_header(headers.iter().map(|header| printable(header.as_ref())));
    table.add_rows(rows.iter().map(|row| row.iter().map(|cell| printable(cell)).collect::<Vec<_>>()));
    for (index, column) in table.column_iter_mut().enumerate() {
        let mut cells = rows.iter().filter_map(|row| row.get(index));
        if cells.all(|cell| matches!(cell.as_str(), "" | "NULL") || cell.parse::<f64>().is_ok()) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.to_string()
}

pub(crate) fn result_table(answer: &Answer) -> String {
    let cell = |value: &Json| if value.is_null() { "NULL".to_owned() } else { as_text(value) };
    let headers: Vec<&str> = answer.columns.iter().map(|column| column.name.as_str()).collect();
    table(&headers, answer.rows.iter().map(|row| row.iter().map(cell).collect()))
}

/// An answer to a question: the words, the rows, and what it rests on.
pub(crate) fn print_answer(answer: &Answer) {
    match &answer.error {
        Some(error) => print_error(error),
        None => print_text(answer_text(answer, answer.rows.iter().map(Vec::len).sum::<usize>() > 1)),
    }
}

/// All but the rows, on stderr, for when they have stdout or a file to themselves.
pub(crate) fn print_answer_aside(answer: &Answer) {
    match &answer.error {
        Some(error) => print_error(error),
        None => eprintln!("{}", printable(&answer_text(answer, false))),
    }
}

fn answer_text(answer: &Answer, with_rows: bool) -> String {
    let Answer { answer: words, options, confidence, trace_id, .. } = answer;
    if answer.status == Status::NeedsClarification {
        let options = options.iter().zip(1..).map(|(option, number)| format!("\n  {number}. {option}"));
        return format!("{words}{}", options.collect::<String>());
    }
    let rows = if with_rows { format!("{}\n\n", result_table(answer)) } else { String::new() };
    format!("{words}\n\n{rows}{}confidence {confidence:.2}, trace {trace_id}", evidence_lines(answer))
}

/// The checks, assumptions and source cells of an answer, a line each.
pub(crate) fn evidence_lines(answer: &Answer) -> String {
    let mut lines = Vec::new();
    for check in &answer.checks {
        lines.push(format!("{} {}: {}", check.outcome, check.name, check.detail));
        let hint = check.hint.iter().filter(|_| check.outcome != Outcome::Pass);
        lines.extend(hint.map(|hint| format!("  hint: {hint}")));
    }
    lines.extend(answer.assumptions.iter().map(|assumption| format!("assumed: {assumption}")));
    for source in &answer.sources {
        let named = &source.cells[..source.cells.len().min(MOST_CELLS_NAMED)];
        let sheet = source.sheet.as_ref().map(|sheet| format!(", sheet {sheet}")).unwrap_or_default();
        let more = if named.len() < source.cells.len() { " and more" } else { "" };
        lines.push(format!("from: {}{sheet}: {}{more}", source.file, named.join(", ")));
    }
    lines.iter().map(|line| printable(line) + "\n").collect()
}

/// Shows the last finished step on stderr while work goes on, where stderr is a terminal.
pub(crate) struct Progress(ProgressBar);

impl Progress {
    pub(crate) fn start() -> Self {
        let bar = ProgressBar::new_spinner();
        if !bar.is_hidden() {
            let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}");
            bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
            bar.enable_steady_tick(Duration::from_millis(120));
        }
        Self(bar)
    }

    pub(crate) fn tracer(&self) -> Tracer {
        let bar = self.0.clone();
        Tracer::reporting_to(move |step| bar.set_message(printable(&step.summary).replace('\n', " ")))
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
