//! Finds where a key's label ends. `sql.rs` states the same rules as regular expressions.

use std::ops::RangeInclusive;

/// Fixed ranges, because each store has its own idea of which characters are letters.
pub(crate) const ALPHABETS: [RangeInclusive<char>; 2] = ['\u{C0}'..='\u{1FFF}', '\u{3040}'..='\u{D7A3}'];
const UUID_LENGTH: usize = 36;

/// A label starts with a letter. The first rule that fits decides:
///
/// 1. A key that ends in a UUID is that UUID, though a UUID's own start looks like a label.
/// 2. Words and separators before a number are dropped: `s3_shop_ref: -7` is `-7`.
/// 3. One word and one separator are dropped before anything else: `user_ab_c` is `ab_c`.
/// 4. Letters directly before nothing but digits are dropped: `SHOP007` is `007`.
#[inline]
pub(crate) fn without_label(key: &str) -> &str {
    let bytes = key.as_bytes();
    let letters_end = skip_letters(key, 0);
    if letters_end == 0 {
        return key;
    }
    if bytes.len() >= UUID_LENGTH && ends_in_uuid(bytes) {
        return &key[bytes.len() - UUID_LENGTH..];
    }
    let digits_end = skip_digits(bytes, letters_end);
    if digits_end == bytes.len() {
        return if digits_end > letters_end { &key[letters_end..] } else { key };
    }
    let word_end = if digits_end > letters_end { skip_word(key, digits_end) } else { letters_end };
    if let Some(number) = number_after_words(key, word_end) {
        return &key[number..];
    }
    match bytes[word_end..] {
        [b'_' | b':' | b'#' | b'/' | b'-', _, ..] => &key[word_end + 1..],
        _ => key,
    }
}

#[inline]
fn number_after_words(key: &str, mut word_end: usize) -> Option<usize> {
    let bytes = key.as_bytes();
    loop {
        let start = skip_separator(bytes, word_end);
        if start == word_end {
            return None;
        }
        if matches!(bytes[start..], [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..]) {
            return Some(start);
        }
        word_end = skip_letters(key, start);
        if word_end == start {
            return None;
        }
    }
}

/// One hyphen alone, so that a second is a minus sign.
#[inline]
fn skip_separator(bytes: &[u8], mut at: usize) -> usize {
    if bytes.get(at) == Some(&b'-') {
        return at + 1;
    }
    while matches!(bytes.get(at), Some(b'_' | b':' | b'#' | b'/' | b' ')) {
        at += 1;
    }
    at
}

#[inline]
fn skip_letters(key: &str, mut at: usize) -> usize {
    while let Some(byte) = key.as_bytes().get(at) {
        if !byte.is_ascii_alphabetic() {
            return if byte.is_ascii() { at } else { skip_letters_of_any_alphabet(key, at) };
        }
        at += 1;
    }
    at
}

#[cold]
fn skip_letters_of_any_alphabet(key: &str, at: usize) -> usize {
    let is_letter = |it: char| it.is_ascii_alphabetic() || ALPHABETS.iter().any(|range| range.contains(&it));
    key.len() - key[at..].trim_start_matches(is_letter).len()
}

#[inline]
fn skip_digits(bytes: &[u8], mut at: usize) -> usize {
    while bytes.get(at).is_some_and(u8::is_ascii_digit) {
        at += 1;
    }
    at
}

fn skip_word(key: &str, mut at: usize) -> usize {
    loop {
        let next = skip_digits(key.as_bytes(), skip_letters(key, at));
        if next == at {
            return at;
        }
        at = next;
    }
}

fn ends_in_uuid(bytes: &[u8]) -> bool {
    let tail = &bytes[bytes.len() - UUID_LENGTH..];
    tail.iter().enumerate().all(|(at, byte)| match at {
        8 | 13 | 18 | 23 => *byte == b'-',
        _ => byte.is_ascii_hexdigit(),
    })
}
