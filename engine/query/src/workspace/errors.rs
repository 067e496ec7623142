//! DuckDB's errors, in Quern's terms. They are only text, and nothing else reads that text.

use quern_core::{Error, ErrorCode};

use crate::syntax::json::Unparsed;

pub(super) const CALLBACK_FAILED: &str = "a function of Quern's failed";
const LONGEST_MESSAGE: usize = 600;

/// Why `json_serialize_sql` gave no tree.
pub(super) fn unparsed(why: Unparsed, sql: &str) -> Error {
    let (message, position) = match why {
        Unparsed::Rejected { message, position } => (message, position),
        Unparsed::Writes(verb) => return not_read_only(verb),
        Unparsed::TooDeep => return too_deep(),
        Unparsed::Unknown(what) => {
            return Error::internal(format!("DuckDB's parse tree is not the one that Quern knows: {what}"))
                .with_hint(
                    "run Quern with the DuckDB library that it came with; if it does, please report this",
                );
        }
    };
    if message.contains("Only SELECT statements") {
        return not_a_select(sql);
    }
    if message.contains("expression depth") || message.contains("memory exhausted") {
        return too_deep();
    }
    let place = position.map_or_else(String::new, |at| {
        let before = &sql[..sql.floor_char_boundary(at)];
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        format!(" (line {}, column {column})", before.matches('\n').count() + 1)
    });
    Error::new(ErrorCode::SyntaxError, format!("{}{place}", shortened(&message)))
        .with_hint("Quern takes one SELECT in DuckDB's dialect")
}

/// The refusal stands either way; the words are looked at only to give the better hint.
fn not_a_select(sql: &str) -> Error {
    let words: Vec<String> =
        sql.split(|letter: char| !letter.is_alphabetic()).map(str::to_uppercase).collect();
    let refusal = not_read_only("a statement other than SELECT");
    match words.iter().find(|word| !word.is_empty()).map(String::as_str) {
        Some("EXPLAIN") => refusal.with_hint("send the SELECT alone, with `--explain`"),
        _ if words.iter().any(|word| word == "PIVOT") => refusal
            .with_hint("a PIVOT that finds its own columns creates a type; list them: ON column IN (…)"),
        _ => refusal,
    }
}

pub(crate) fn not_read_only(what: impl std::fmt::Display) -> Error {
    Error::new(
        ErrorCode::NotReadOnly,
        format!("{what} is refused: Quern only reads, and only the dataset's tables"),
    )
    .with_hint("write one SELECT over tables named source.table")
}

pub(crate) fn cancelled() -> Error {
    Error::new(ErrorCode::Cancelled, "the query was cancelled")
}

pub(crate) fn too_deep() -> Error {
    Error::new(ErrorCode::LimitExceeded, "the SQL is nested more deeply than `limits.sql_depth` allows")
        .with_hint("flatten the expression, or raise the limit")
}

/// `of_callback` is the last error that a function of Quern's gave.
pub(super) fn failed(text: &str, of_callback: Option<Error>) -> Error {
    if let Some(own) = of_callback.filter(|_| text.contains(CALLBACK_FAILED)) {
        return own;
    }
    // What follows `LINE` quotes the rewritten statement, which its author has never seen. A stack trace names
    // the server's files.
    let text = ["\nLINE ", "Stack Trace:"]
        .iter()
        .fold(text, |text, mark| text.split(mark).next().unwrap_or(text))
        .trim();
    let (kind, message) = text.split_once(" Error: ").unwrap_or(("", text));
    let message = shortened(message);
    let not_found = ["not found", "does not have a column", "Could not find key", "does not exist on"];
    match kind {
        _ if message.contains("expression depth") => too_deep(),
        _ if kind != "Conversion" && ["No space left on device", "Could not write file"].iter().any(|words| text.contains(words)) => {
            Error::new(ErrorCode::StateUnavailable, "a result or spilled work could not be written to disk")
                .with_hint("free space on the disk that holds the state folder or the export")
        }
        "INTERRUPT" => cancelled(),
        "Out of Memory" => Error::new(ErrorCode::LimitExceeded, "the query needs more than `limits.query_memory`")
            .with_hint("filter or aggregate earlier, check the join conditions, or raise the limit"),
        "Permission" => not_read_only("access to files"),
        "Parser" => Error::new(ErrorCode::SyntaxError, message),
        "Binder" if message.starts_with("Ambiguous") => {
            Error::new(ErrorCode::AmbiguousName, message).with_hint("put the table's name or alias before the column")
        }
        "Binder" if not_found.iter().any(|words| message.contains(words)) => unknown_column(message),
        "Conversion" => Error::new(ErrorCode::QueryFailed, message).with_hint(
            "declare the column's `type`, declare a link if these are keys, or use TRY_CAST to have such values counted",
        ),
        _ => Error::new(ErrorCode::QueryFailed, message),
    }
}

fn unknown_column(message: String) -> Error {
    let leads = ["column \"", "Column \"", "named \"", "key \""];
    let name = leads.iter().find_map(|lead| message.split_once(lead)?.1.split('"').next());
    Error { unknown_name: name.map(Into::into), ..Error::new(ErrorCode::UnknownColumn, &message) }
}

/// As opposed to a store's failure or a timeout, which would end any other statement too.
pub(crate) fn is_own_fault(error: &Error) -> bool {
    matches!(error.code, ErrorCode::QueryFailed | ErrorCode::UnknownColumn | ErrorCode::AmbiguousName)
}

/// A sample may have missed a field, or seen only nulls in it and taken it for text. An enum may have grown.
pub(crate) fn may_come_of_a_stale_schema(error: &Error) -> bool {
    let is_of_text = ["VARCHAR", "Could not convert string"].iter().any(|sign| error.message.contains(sign));
    error.code == ErrorCode::UnknownColumn || (error.code == ErrorCode::QueryFailed && is_of_text)
}

pub(super) fn not_attached(source: &str, cause: &Error) -> Error {
    Error::new(ErrorCode::SourceUnavailable, format!("source `{source}` is unavailable: {cause}"))
        .with_hint("check that the file exists, and that no other program has it open for writing")
}

fn shortened(message: &str) -> String {
    let line = message.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.floor_char_boundary(LONGEST_MESSAGE) {
        end if end < line.len() => format!("{}…", &line[..end]),
        _ => line,
    }
}
