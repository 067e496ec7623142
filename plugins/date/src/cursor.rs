//! A position in a text, with the steps that dates and times are read by.

use std::ops::RangeInclusive;

/// A step that fails leaves the cursor where it was.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    bytes: &'a [u8],
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(text: &'a str, at: usize) -> Self {
        Self { bytes: text.as_bytes(), at }
    }

    pub(crate) fn rest(&self) -> &'a [u8] {
        &self.bytes[self.at..]
    }

    pub(crate) fn attempt<T>(&mut self, steps: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = steps(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    /// A whole run of digits of one of these lengths, at most nine.
    pub(crate) fn number(&mut self, lengths: RangeInclusive<usize>) -> Option<u32> {
        self.attempt(|cursor| {
            let digits = cursor.run(u8::is_ascii_digit);
            lengths
                .contains(&digits.len())
                .then(|| digits.iter().fold(0, |number, digit| number * 10 + u32::from(digit - b'0')))
        })
    }

    /// A whole word, in any letter case; the result is its place in `words`.
    pub(crate) fn word(&mut self, words: &[&str]) -> Option<usize> {
        self.attempt(|cursor| {
            let word = cursor.run(u8::is_ascii_alphabetic);
            words.iter().position(|known| known.as_bytes().eq_ignore_ascii_case(word))
        })
    }

    pub(crate) fn mark(&mut self, marks: &[u8]) -> Option<u8> {
        let mark = *self.rest().first().filter(|byte| marks.contains(byte))?;
        self.at += 1;
        Some(mark)
    }

    /// Skips spaces of any width, and these marks.
    pub(crate) fn gap(&mut self, marks: &[u8]) -> &mut Self {
        loop {
            self.at += match self.rest() {
                [byte, ..] if byte.is_ascii_whitespace() || marks.contains(byte) => 1,
                [0xC2, 0xA0, ..] => 2,
                [0xE2, 0x80, 0x89 | 0xAF, ..] => 3,
                _ => return self,
            };
        }
    }

    pub(crate) fn run(&mut self, belongs: impl Fn(&u8) -> bool) -> &'a [u8] {
        let rest = self.rest();
        let length = rest.iter().take_while(|byte| belongs(byte)).count();
        self.at += length;
        &rest[..length]
    }
}
