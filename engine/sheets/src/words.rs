//! Headers and labels as comparable words.

use quern_core::names::unaccented;

/// Lower-case words without accents: `PlantHeight (cm)` gives `plant`, `height`, `cm`. `%` is a word.
pub fn words(text: &str) -> Vec<String> {
    let mut found: Vec<String> = Vec::new();
    let (mut previous, mut run) = (' ', 0);
    for symbol in unaccented(text) {
        if symbol.is_alphanumeric() || symbol == '%' {
            let continues = previous.is_alphanumeric()
                && symbol != '%'
                && previous.is_numeric() == symbol.is_numeric()
                && !(run > 1 && previous.is_lowercase() && symbol.is_uppercase());
            run = if continues { run + 1 } else { 1 };
            match found.last_mut() {
                Some(word) if continues => word.extend(symbol.to_lowercase()),
                _ => found.push(symbol.to_lowercase().collect()),
            }
        }
        previous = symbol;
    }
    found
}

/// The text on one line, with single spaces.
pub(crate) fn collapsed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A name that needs no quotes in SQL, unless it starts with a digit.
pub fn table_name(text: &str) -> String {
    let parts: Vec<&str> = text
        .split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_')
        .filter(|part| !part.is_empty())
        .collect();
    if parts.is_empty() { "sheet".to_owned() } else { parts.join("_").to_lowercase() }
}

pub(crate) fn is_year(value: i64) -> bool {
    (1800..=2100).contains(&value)
}

pub(crate) fn year_in(word: &str) -> Option<i32> {
    word.parse().ok().filter(|year| word.len() == 4 && is_year(i64::from(*year)))
}
