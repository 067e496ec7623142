//! Numbers as people write them: grouped, in brackets, with a currency or a percent sign.

use quern_config::files::DecimalMark;

use super::{CellShape, flag};

const CURRENCIES: &[char] = &['$', '€', '£', '¥', '₹', '₩', '₽', '₺', '₪'];
/// More digits than this do not fit 64 bits, and are an identifier in any case.
const MOST_DIGITS: usize = 19;

/// The common case, `-?digits[.digits]`, with no allocation.
pub(super) fn classify_plain(text: &str) -> Option<(CellShape, u8)> {
    let bytes = text.strip_prefix('-').unwrap_or(text).as_bytes();
    let whole = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
    if whole == 0 {
        return None;
    }
    let Some((mark, fraction)) = bytes[whole..].split_first() else {
        let is_code =
            (whole > 1 && bytes[0] == b'0') || (whole >= MOST_DIGITS && text.parse::<i64>().is_err());
        return Some((if is_code { CellShape::Code } else { CellShape::Number }, 0));
    };
    if !matches!(mark, b'.' | b',') || fraction.is_empty() || !fraction.iter().all(u8::is_ascii_digit) {
        return None;
    }
    let could_group = fraction.len() == 3 && whole <= 3 && bytes[0] != b'0';
    let shape = match (mark, could_group) {
        (b'.', false) => CellShape::PointNumber,
        (b'.', true) => CellShape::EitherPoint,
        (_, false) => CellShape::CommaNumber,
        (_, true) => CellShape::EitherComma,
    };
    let is_fine = whole >= MOST_DIGITS || fraction.iter().any(|digit| *digit != b'0');
    Some((shape, if is_fine { flag::FINE } else { 0 }))
}

pub(super) fn classify(text: &str) -> Option<(CellShape, u8)> {
    let parts = Parts::of(text)?;
    if text.starts_with('+')
        && text.bytes().filter(u8::is_ascii_digit).count() >= 9
        && !text.contains(['.', ','])
    {
        return Some((CellShape::Code, 0));
    }
    let (shape, plain) = match (parts.plain(DecimalMark::Point), parts.plain(DecimalMark::Comma)) {
        (Some(point), Some(comma)) if point == comma => (CellShape::Number, point),
        (Some(point), Some(_)) if parts.digits.contains('.') => (CellShape::EitherPoint, point),
        (Some(_), Some(comma)) => (CellShape::EitherComma, comma),
        (Some(point), None) => (CellShape::PointNumber, point),
        (None, Some(comma)) => (CellShape::CommaNumber, comma),
        (None, None) => return None,
    };
    let value: f64 = plain.parse().ok().filter(|value: &f64| value.is_finite())?;
    let is_fine = value.fract() != 0.0 || value.abs() >= 9e18;
    Some((shape, parts.flags | if is_fine { flag::FINE } else { 0 }))
}

/// `12%` is 0.12, as in a spreadsheet.
pub(crate) fn number(text: &str, mark: DecimalMark) -> Option<f64> {
    let is_plain = mark == DecimalMark::Point || !text.contains('.');
    if is_plain && let Ok(value) = text.parse::<f64>() {
        return value.is_finite().then_some(value);
    }
    Parts::of(text)?.plain(mark)?.parse().ok().filter(|value: &f64| value.is_finite())
}

/// A whole number, digit for digit.
pub(crate) fn integer(text: &str, mark: DecimalMark) -> Option<i64> {
    if let Ok(value) = text.parse() {
        return Some(value);
    }
    let plain = Parts::of(text)?.plain(mark)?;
    match plain.split_once('.') {
        Some((whole, zeros)) if zeros.bytes().all(|digit| digit == b'0') => whole.parse().ok(),
        _ => plain.parse().ok(),
    }
    .or_else(|| plain.parse::<f64>().ok().filter(|value| value.fract() == 0.0).map(|value| value as i64))
}

pub(crate) fn currency(text: &str) -> Option<&str> {
    text.matches(CURRENCIES).next()
}

/// Splits `33g` or `4.5 t/ha` into its number and its unit.
pub(crate) fn quantity(text: &str) -> Option<(&str, &str)> {
    let unit_start = text.find(|symbol: char| symbol.is_alphabetic() || symbol == '°')?;
    let (amount, unit) = (text[..unit_start].trim_end(), &text[unit_start..]);
    (unit.len() <= 12 && !amount.is_empty() && super::classify(amount).0.is_number())
        .then_some((amount, unit))
}

/// A number without its decorations.
struct Parts {
    is_negative: bool,
    /// Digits and separators.
    digits: String,
    exponent: i32,
    flags: u8,
}

impl Parts {
    fn of(text: &str) -> Option<Self> {
        let first = text.chars().next()?;
        if first.is_alphabetic() {
            return None;
        }
        let folded: String = text.chars().map(fold).collect();
        let (mut rest, mut signs, mut flags, mut is_negative) = (folded.as_str(), 0, 0, false);
        loop {
            let inner = rest.strip_prefix('(').and_then(|inner| inner.strip_suffix(')'));
            if let Some(unsigned) = inner.or(rest.strip_prefix('-')).or(rest.strip_suffix('-')) {
                (rest, signs, is_negative) = (unsigned, signs + 1, true);
            } else if let Some(unsigned) = rest.strip_prefix('+') {
                (rest, signs) = (unsigned, signs + 1);
            } else if let Some(bare) = rest.strip_prefix(CURRENCIES).or(rest.strip_suffix(CURRENCIES))
                && flags == 0
            {
                (rest, flags) = (bare, flag::UNIT);
            } else if let Some(bare) = rest.strip_suffix('%').filter(|_| flags == 0) {
                (rest, flags) = (bare, flag::PERCENT);
            } else {
                break;
            }
            rest = rest.trim();
        }
        let (digits, exponent) = match rest.split_once(['e', 'E']) {
            // `12E3` is far more often a code than twelve thousand.
            Some((digits, exponent))
                if digits.contains(['.', ','])
                    || exponent.starts_with(['+', '-'])
                    || digits.len() == 1 && rest.contains('e') =>
            {
                (digits, exponent.parse::<i16>().ok()?)
            }
            _ => (rest, 0),
        };
        let is_digits = digits.ends_with(|last: char| last.is_ascii_digit())
            && digits.bytes().all(|byte| byte.is_ascii_digit() || b".,' ".contains(&byte));
        let exponent = i32::from(exponent) - if flags == flag::PERCENT { 2 } else { 0 };
        (signs <= 1 && is_digits).then(|| Self { is_negative, digits: digits.to_owned(), exponent, flags })
    }

    /// The number as Rust reads it, if its separators make sense under this decimal mark.
    fn plain(&self, mark: DecimalMark) -> Option<String> {
        let mark = if mark == DecimalMark::Point { '.' } else { ',' };
        let (whole, fraction) = self.digits.split_once(mark).unwrap_or((&self.digits, ""));
        if !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let mut plain = String::from(if self.is_negative { "-" } else { "" });
        match whole.chars().find(|symbol| !symbol.is_ascii_digit()) {
            None if whole.is_empty() => plain.push('0'),
            None => plain.push_str(whole),
            Some(separator) => {
                let groups: Vec<&str> = whole.split(separator).collect();
                let [first, middle @ .., last] = &groups[..] else { return None };
                // Indian grouping has pairs above the thousands: 12,34,567.
                let is_indian =
                    separator == ',' && first.len() <= 2 && middle.iter().all(|group| group.len() == 2);
                let is_grouped = (1..=3).contains(&first.len())
                    && !first.starts_with('0')
                    && last.len() == 3
                    && (is_indian || middle.iter().all(|group| group.len() == 3))
                    && groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()));
                if !is_grouped {
                    return None;
                }
                plain.extend(groups);
            }
        }
        if !fraction.is_empty() {
            plain.push('.');
            plain.push_str(fraction);
        }
        if self.exponent != 0 {
            plain.push_str(&format!("e{}", self.exponent));
        }
        Some(plain)
    }
}

/// Typographic and full-width forms. Not NFKC, which would read `10²` as 102.
fn fold(symbol: char) -> char {
    match symbol {
        '\u{a0}' | '\u{202f}' | '\u{2009}' => ' ',
        '−' | '–' => '-',
        '’' => '\'',
        '！'..='～' => char::from_u32(u32::from(symbol) - 0xFEE0).unwrap_or(symbol),
        other => other,
    }
}
