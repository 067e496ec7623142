//! Translates the formats in which dates are written and read.

use sqlparser::ast::Expr;

use crate::template::{fill, text};

pub(crate) struct Codes {
    /// Each code with DuckDB's own, or else with an expression over the time `a`. The first that fits is taken.
    known: &'static [(&'static str, &'static str)],
    /// Whether a character that begins no known code is plain text, and not an unknown code.
    is_plain: fn(char) -> bool,
}

#[rustfmt::skip]
pub(crate) const SQLITE: Codes = Codes {
    known: &[
        ("%Y", "%Y"), ("%m", "%m"), ("%d", "%d"), ("%H", "%H"), ("%M", "%M"), ("%S", "%S"), ("%f", "%S.%g"),
        ("%j", "%j"), ("%w", "%w"), ("%u", "%u"), ("%W", "%W"), ("%U", "%U"), ("%V", "%V"), ("%G", "%G"),
        ("%I", "%I"), ("%p", "%p"), ("%F", "%Y-%m-%d"), ("%T", "%H:%M:%S"), ("%R", "%H:%M"), ("%%", "%%"),
    ],
    is_plain: |character| character != '%',
};

#[rustfmt::skip]
pub(crate) const MYSQL: Codes = Codes {
    known: &[
        ("%Y", "%Y"), ("%y", "%y"), ("%m", "%m"), ("%c", "%-m"), ("%M", "%B"), ("%b", "%b"), ("%d", "%d"),
        ("%e", "%-d"), ("%j", "%j"), ("%W", "%A"), ("%a", "%a"), ("%w", "%w"), ("%U", "%U"), ("%v", "%V"),
        ("%x", "%G"), ("%H", "%H"), ("%k", "%-H"), ("%h", "%I"), ("%I", "%I"), ("%l", "%-I"), ("%i", "%M"),
        ("%s", "%S"), ("%S", "%S"), ("%f", "%f"), ("%p", "%p"), ("%T", "%H:%M:%S"), ("%r", "%I:%M:%S %p"),
        ("%%", "%%"),
    ],
    is_plain: |character| character != '%',
};

#[rustfmt::skip]
pub(crate) const POSTGRES: Codes = Codes {
    known: &[
        ("FMMonth", "%B"), ("FMDay", "%A"), ("FMMM", "%-m"), ("FMDD", "%-d"), ("FMHH24", "%-H"), ("FMHH12", "%-I"),
        ("Month", "rpad(strftime(a, '%B'), 9, ' ')"), ("MONTH", "rpad(upper(strftime(a, '%B')), 9, ' ')"),
        ("Day", "rpad(strftime(a, '%A'), 9, ' ')"), ("DAY", "rpad(upper(strftime(a, '%A')), 9, ' ')"),
        ("Mon", "%b"), ("MON", "upper(strftime(a, '%b'))"), ("Dy", "%a"), ("DY", "upper(strftime(a, '%a'))"),
        ("YYYY", "%Y"), ("yyyy", "%Y"), ("IYYY", "%G"), ("YY", "%y"), ("MM", "%m"), ("mm", "%m"), ("IW", "%V"),
        ("DDD", "%j"), ("DD", "%d"), ("dd", "%d"), ("ID", "%u"), ("Q", "CAST(quarter(a) AS VARCHAR)"),
        ("HH24", "%H"), ("hh24", "%H"), ("HH12", "%I"), ("HH", "%I"), ("MI", "%M"), ("mi", "%M"),
        ("SSSS", "CAST(CAST(floor(epoch(CAST(a AS TIME))) AS INTEGER) AS VARCHAR)"), ("SS", "%S"), ("ss", "%S"),
        ("MS", "%g"), ("US", "%f"), ("AM", "%p"), ("PM", "%p"),
    ],
    // Digits would make it the format of a number.
    is_plain: |character| !character.is_ascii_alphanumeric() && !matches!(character, '%' | '\\'),
};

enum Piece {
    Format(String),
    Computed(&'static str),
}

fn pieces(codes: &Codes, mut rest: &str) -> Option<Vec<Piece>> {
    let mut pieces = Vec::new();
    while let Some(next) = rest.chars().next() {
        let (length, format) = match codes.known.iter().find(|(code, _)| rest.starts_with(code)) {
            Some((code, computed)) if !computed.starts_with('%') => {
                pieces.push(Piece::Computed(computed));
                (code.len(), String::new())
            }
            Some((code, own)) => (code.len(), (*own).to_owned()),
            // Where letters are codes, double quotes hold plain text.
            None if next == '"' && !(codes.is_plain)('a') => {
                let (quoted, _) = rest[1..].split_once('"')?;
                (quoted.len() + 2, quoted.replace('%', "%%"))
            }
            None if (codes.is_plain)(next) => (next.len_utf8(), next.to_string()),
            None => return None,
        };
        rest = &rest[length..];
        match pieces.last_mut() {
            _ if format.is_empty() => {}
            Some(Piece::Format(before)) => before.push_str(&format),
            _ => pieces.push(Piece::Format(format)),
        }
    }
    Some(pieces)
}

/// The timestamp `time` as text. `None` when a code has no equivalent.
pub(crate) fn write(codes: &Codes, format: &str, time: &Expr) -> Option<Expr> {
    let written = pieces(codes, format)?.into_iter().map(|piece| match piece {
        Piece::Format(format) => fill("strftime(a, b)", &[time, &text(&format)]),
        Piece::Computed(template) => fill(template, &[time]),
    });
    written.reduce(|before, next| fill("a || b", &[&before, &next]))
}

/// The format for `strptime`, which takes a name in any letter case and without padding.
pub(crate) fn read(codes: &Codes, format: &str) -> Option<String> {
    let each = pieces(codes, format)?.into_iter().map(|piece| match piece {
        Piece::Format(format) => Some(format),
        Piece::Computed(template) => template.find('%').map(|at| template[at..at + 2].to_owned()),
    });
    each.collect()
}
