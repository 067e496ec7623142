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
    /// `h:mm`, with no date.
    TimeOfDay,
    /// `mm:ss`, with no hours. calamine itself knows `[h]:mm` for a duration.
    Stopwatch,
    /// `d "days" h:mm`, with no month or year.
    Days,
}

impl NumberStyle {
    /// A binary workbook need not spell out the formats that are built in.
    pub(super) fn built_in(id: u16) -> Self {
        match id {
            9 | 10 => Self::Percent,
            18..=21 => Self::TimeOfDay,
            42 | 44 => Self::Unit("$".to_owned()),
            45 | 47 => Self::Stopwatch,
            _ => Self::Plain,
        }
    }

    pub(super) fn of(code: &str) -> Self {
        let unquoted: String = code.split('"').step_by(2).collect();
        if (2..=20).contains(&code.len()) && code.bytes().all(|byte| byte == b'0') {
            Self::Padded(code.len())
        } else if unquoted.replace("\\%", "").replace("_%", "").contains('%') {
            Self::Percent
        } else {
            clock(&unquoted).or_else(|| unit(code).map(Self::Unit)).unwrap_or_default()
        }
    }
}

fn clock(unquoted: &str) -> Option<NumberStyle> {
    let outside_brackets: String = unquoted.split(['[', ']']).step_by(2).collect();
    let mut symbols = outside_brackets.chars().map(|symbol| symbol.to_ascii_lowercase());
    let mut tokens = String::new();
    while let Some(symbol) = symbols.next() {
        match symbol {
            '\\' | '_' | '*' => _ = symbols.next(),
            _ => tokens.push(symbol),
        }
    }
    let before_hours = tokens.split('h').next().unwrap_or_default();
    let counts_days =
        matches!(before_hours.matches('d').count(), 1 | 2) && !before_hours.contains(['m', '0', '#']);
    match () {
        () if counts_days && !tokens.contains(['y', 'e']) => Some(NumberStyle::Days),
        () if tokens.contains(['y', 'd', 'e']) => None,
        () if tokens.contains('h') => Some(NumberStyle::TimeOfDay),
        () => tokens.contains('s').then_some(NumberStyle::Stopwatch),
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
