//! Quoting names and text for SQL and spreadsheets, and finding the name that was meant.

use std::collections::HashSet;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// DuckDB's aggregate functions, in lower case.
pub static AGGREGATES: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("aggregates.txt").split_whitespace().collect());

const MOST_SUGGESTIONS: usize = 3;
const MOST_LISTED: usize = 12;
/// Edit distance is quadratic, and nothing this long is a typo of a name.
const LONGEST_COMPARED: usize = 256;

/// A name as a quoted identifier, valid in DuckDB, PostgreSQL and SQLite.
pub fn quote_identifier(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

/// Text as a standard SQL string literal.
pub fn quote_text(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

/// Text with a leading apostrophe, if a spreadsheet program would otherwise run it as a formula.
pub fn defused(text: &str) -> Option<String> {
    let start = text.trim_start();
    let could_run = text.starts_with(['\t', '\r'])
        || start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
            && start != "-"
            && start.parse::<f64>().is_err();
    could_run.then(|| format!("'{text}"))
}

/// The characters of a text without their accents, and with ligatures and wide forms made plain.
pub fn unaccented(text: &str) -> impl Iterator<Item = char> {
    text.nfkd().filter(|character| !is_combining_mark(*character))
}

/// Up to three of `known` that `wrong` may be a slip for, the nearest first.
pub fn nearest<S: AsRef<str>>(wrong: &str, known: impl IntoIterator<Item = S>) -> Vec<String> {
    if wrong.len() > LONGEST_COMPARED {
        return Vec::new();
    }
    let wrong = wrong.to_lowercase();
    let mut scored: Vec<(f64, String)> = known
        .into_iter()
        .filter(|name| name.as_ref().len() <= LONGEST_COMPARED)
        .map(|name| (likeness(&wrong, &name.as_ref().to_lowercase()), name.as_ref().to_owned()))
        .filter(|(score, _)| *score >= 0.5)
        .collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
    scored.dedup();
    let best = scored.first().map_or(0.0, |(score, _)| *score);
    scored.retain(|(score, _)| *score >= best - 0.15);
    scored.into_iter().take(MOST_SUGGESTIONS).map(|(_, name)| name).collect()
}

/// A hint naming the nearest of `known`, or listing them when none is near.
pub fn suggestion<S: AsRef<str>>(wrong: &str, known: impl IntoIterator<Item = S>) -> Option<String> {
    let known: Vec<S> = known.into_iter().collect();
    let near = nearest(wrong, &known);
    if !near.is_empty() {
        return Some(format!("did you mean {}?", ticked(&near, " or ")));
    }
    match known.len() {
        0 => None,
        1..=MOST_LISTED => Some(format!("use one of {}", ticked(&known, ", "))),
        all => {
            Some(format!("use one of {} and {} more", ticked(&known[..MOST_LISTED], ", "), all - MOST_LISTED))
        }
    }
}

fn ticked<S: AsRef<str>>(names: &[S], separator: &str) -> String {
    names.iter().map(|name| format!("`{}`", name.as_ref())).collect::<Vec<_>>().join(separator)
}

/// A dotted name is also compared by its last part, so that `shps` finds `retail.shops`.
fn likeness(wrong: &str, name: &str) -> f64 {
    let last_part = name.rsplit('.').next().unwrap_or(name);
    let wrong_last_part = wrong.rsplit('.').next().unwrap_or(wrong);
    let shorter = wrong_last_part.len().min(last_part.len());
    let contained =
        shorter >= 3 && (last_part.contains(wrong_last_part) || wrong_last_part.contains(last_part));
    let by_last_part = strsim::normalized_damerau_levenshtein(wrong_last_part, last_part);
    let by_whole = strsim::normalized_damerau_levenshtein(wrong, name);
    let score = if contained { by_last_part.max(0.6) } else { by_last_part };
    0.9 * score + 0.1 * by_whole.max(score * 0.9)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_cannot_end_a_name_or_a_text_early() {
        assert_eq!(quote_identifier(r#"a"b"#), r#""a""b""#);
        assert_eq!(quote_text("it's"), "'it''s'");
    }

    #[test]
    fn accents_go_and_case_stays() {
        assert_eq!(unaccented("Győr ﬁe\u{301}").collect::<String>(), "Gyor fie");
    }

    #[test]
    fn a_slip_finds_its_name_through_a_qualifier() {
        assert_eq!(nearest("shps", ["retail.shops", "retail.reviews"]), ["retail.shops"]);
        assert_eq!(nearest("Databse", ["database", "kind"]), ["database"]);
    }

    #[test]
    fn with_nothing_near_the_choices_are_listed() {
        assert_eq!(suggestion("zzz", ["kind", "url"]).unwrap(), "use one of `kind`, `url`");
        assert_eq!(suggestion("zzz", [""; 0]), None);
    }
}
