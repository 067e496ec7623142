//! What an Excel number format says about the meaning of a cell.

use crate::scalar;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum NumberStyle {
    #[default]
    Plain,
    Percent,
    /// `00000`: a code that is shown with its leading zeros.
    Padded(usize),
    /// `0.0" m"`, `[$€-407]0.00`
    Unit(String),
}

impl NumberStyle {
    pub(super) fn of(code: &str) -> Self {
        let unquoted: String = code.split('"').step_by(2).collect();
        if (2..=20).contains(&code.len()) && code.bytes().all(|byte| byte == b'0') {
            Self::Padded(code.len())
        } else if unquoted.replace("\\%", "").replace("_%", "").contains('%') {
            Self::Percent
        } else {
            unit(code).map_or(Self::Plain, Self::Unit)
        }
    }
}

/// The text that is shown beside a positive number.
fn unit(code: &str) -> Option<String> {
    let code = code.replace("General", "0");
    let (mut shown, mut digits, mut symbols) = (String::new(), String::new(), code.chars());
    while let Some(symbol) = symbols.next() {
        match symbol {
            ';' => break,
            '"' => shown.extend(symbols.by_ref().take_while(|next| *next != '"')),
            '\\' => shown.extend(symbols.next()),
            // Padding, as wide as the next character or made of it.
            '_' | '*' => _ = symbols.next(),
            '[' => {
                let inside: String = symbols.by_ref().take_while(|next| *next != ']').collect();
                shown.extend(inside.strip_prefix('$').and_then(|named| named.split('-').next()));
            }
            '0' | '#' | '?' | ',' | '.' => digits.push(symbol),
            '$' | ' ' | '/' => shown.push(symbol),
            _ if !symbol.is_ascii() => shown.push(symbol),
            _ => {}
        }
    }
    // `0,"K"` shows thousands, so its text is not the unit of the stored number.
    if digits.ends_with(',') || digits.contains(",.") {
        return scalar::currency(&shown).map(str::to_owned);
    }
    let unit = shown.trim_matches(|symbol: char| symbol.is_whitespace() || "()+-".contains(symbol));
    let is_unit = scalar::currency(unit).is_some()
        || unit.contains(|symbol: char| symbol.is_alphabetic() || "°%‰".contains(symbol));
    (is_unit && !digits.is_empty()).then(|| unit.to_owned())
}
