//! Finds the numerals in a text, without yet deciding which mark is the decimal one.

use std::ops::Range;

const CURRENCIES: [char; 8] = ['$', '€', '£', '¥', '₹', '₩', '₽', '₺'];
const MINUS_SIGNS: [char; 3] = ['-', '−', '–'];
/// These only ever part thousands.
pub(crate) const GROUP_MARKS: [char; 6] = [' ', '\u{A0}', '\u{2009}', '\u{202F}', '\'', '’'];
const SCALE_WORDS: [(&str, i32); 9] = [
    ("hundred", 2),
    ("thousand", 3),
    ("lakh", 5),
    ("million", 6),
    ("mn", 6),
    ("crore", 7),
    ("billion", 9),
    ("bn", 9),
    ("trillion", 12),
];

#[derive(PartialEq)]
pub(crate) struct Numeral<'a> {
    pub is_negative: bool,
    /// With their marks, as written.
    pub digits: &'a str,
    pub power_of_ten: i32,
}

pub(crate) fn numerals(
    text: &str,
    with_multipliers: bool,
) -> impl Iterator<Item = (Range<usize>, Numeral<'_>)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        loop {
            let mut start = next + text[next..].bytes().position(|byte| byte.is_ascii_digit())?;
            let digits_end = start + digits_length(&text[start..]);
            next = digits_end;
            if text[..start].strip_suffix('.').is_some_and(|before| !before.ends_with(is_of_a_word)) {
                start -= 1;
            }
            // The 4 of `A4` is part of a name; the 12 of `EUR12` is not.
            let word = text[..start].bytes().rev().take(4).take_while(u8::is_ascii_uppercase).count();
            if text[..start].ends_with(|it: char| it.is_ascii_alphabetic() || it == '_') && word != 3 {
                continue;
            }
            let before_currency = text[..start].trim_end_matches(' ').strip_suffix(CURRENCIES);
            let before = before_currency.unwrap_or(&text[..start]);
            let before_sign =
                before.strip_suffix(MINUS_SIGNS).filter(|before| !before.ends_with(is_of_a_word));
            let lead = before_sign.map_or(before, |before| before.strip_suffix(CURRENCIES).unwrap_or(before));
            let (length, power_of_ten) = exponent(&text[next..])
                .or_else(|| multiplier(&text[next..], before_currency.is_some()).filter(|_| with_multipliers))
                .unwrap_or_default();
            next += length;
            let is_negative = before_sign.is_some() || is_accounting_negative(lead, &text[next..]);
            return Some((
                lead.len()..next,
                Numeral { is_negative, digits: &text[start..digits_end], power_of_ten },
            ));
        }
    })
}

fn is_of_a_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '.' | '%')
}

/// `(1,200)` and `1200-`, when they are the whole text.
fn is_accounting_negative(before: &str, after: &str) -> bool {
    let is_filler = |it: char| it.is_whitespace() || CURRENCIES.contains(&it);
    matches!(
        (before.trim_matches(is_filler), after.trim_matches(is_filler)),
        ("(", ")" | "%)" | ")%") | ("", "-")
    )
}

fn digit_run(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn digits_length(text: &str) -> usize {
    let mut length = digit_run(text);
    let mut may_group = length <= 3;
    while let Some(mark) = text[length..].chars().next() {
        let run = digit_run(&text[length + mark.len_utf8()..]);
        match mark {
            '.' | ',' if run > 0 => may_group = false,
            _ if may_group && run == 3 && GROUP_MARKS.contains(&mark) => {}
            _ => break,
        }
        length += mark.len_utf8() + run;
    }
    length
}

fn exponent(after: &str) -> Option<(usize, i32)> {
    let signed = after.strip_prefix(['e', 'E'])?;
    let sign = usize::from(signed.starts_with(['+', '-']));
    let length = sign + digit_run(&signed[sign..]);
    // Past what a double holds, the size no longer matters, and the number is refused.
    let power = signed[..length].parse::<f64>().ok()?.clamp(-9999.0, 9999.0);
    Some((1 + length, power as i32))
}

/// A lower-case `m` is metres or minutes, unless the number is money.
fn scale(after: &str, is_money: bool) -> Option<(usize, i32)> {
    let spaced = after.trim_start_matches([' ', '\u{A0}']);
    let word = spaced.split(|it: char| !it.is_alphanumeric()).next()?;
    let is_attached = spaced.len() == after.len() || is_money;
    let power = match word {
        "k" | "K" if is_attached => 3,
        "M" if is_attached => 6,
        "B" if is_attached => 9,
        "m" | "MM" if is_money => 6,
        "b" if is_money => 9,
        "T" | "tn" if is_money => 12,
        _ => SCALE_WORDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim_end_matches('s')))?.1,
    };
    Some((after.len() - spaced.len() + word.len(), power))
}

/// One scale, or two as in `2 hundred thousand`.
fn multiplier(after: &str, is_money: bool) -> Option<(usize, i32)> {
    let (length, power) = scale(after, is_money)?;
    let (more, further) = (power == 2).then(|| scale(&after[length..], false)).flatten().unwrap_or_default();
    Some((length + more, power + further))
}
