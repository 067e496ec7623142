//! Lets `NaN` and `Infinity`, which Python writes, through a parser of strict JSON.
//!
//! Each becomes a number of the same length with a capital `E`, and true exponents get a small one. So
//! the two cannot be confused, and positions in errors stay right.

use std::io::{ErrorKind, Read};

const WORDS: [(&str, &str, f64); 2] = [("NaN", "0E0", f64::NAN), ("Infinity", "1E999999", f64::INFINITY)];

/// What a number with a capital `E` stands for; `None` where it had other digits beside it.
pub(super) fn unmasked(number: &str) -> Option<f64> {
    let (sign, mask) = number.strip_prefix('-').map_or((1.0, number), |mask| (-1.0, mask));
    let (.., value) = WORDS.iter().find(|(_, known, _)| *known == mask)?;
    Some(if value.is_nan() { *value } else { sign * value })
}

pub(super) struct Masked<R> {
    text: R,
    place: Place,
}

#[derive(Clone, Copy)]
enum Place {
    Outside,
    InString,
    AfterBackslash,
    /// What is left of a word, and of its mask.
    InWord(&'static [u8], &'static [u8]),
}

impl<R> Masked<R> {
    pub(super) fn new(text: R) -> Self {
        Self { text, place: Place::Outside }
    }
}

impl Place {
    /// The place after `byte`, and what is passed on for it.
    fn after(self, byte: u8) -> (Self, u8) {
        match (self, byte) {
            (Self::InString, b'\\') => (Self::AfterBackslash, byte),
            (Self::InString, b'"') => (Self::Outside, byte),
            (Self::InString | Self::AfterBackslash, _) | (Self::Outside, b'"') => (Self::InString, byte),
            (Self::Outside, b'E') => (self, b'e'),
            (Self::Outside, b'N' | b'I') => {
                let (word, mask, _) = WORDS[usize::from(byte == b'I')];
                Self::InWord(word.as_bytes(), mask.as_bytes()).after(byte)
            }
            (Self::Outside, _) => (self, byte),
            (Self::InWord([next, word @ ..], [masked, mask @ ..]), _) if *next == byte => {
                (if word.is_empty() { Self::Outside } else { Self::InWord(word, mask) }, *masked)
            }
            // Any other word must stay an error.
            (Self::InWord(..), _) => (Self::Outside, b'?'),
        }
    }
}

impl<R: Read> Read for Masked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = self.text.read(buffer)?;
        if length == 0 && matches!(self.place, Place::InWord(..)) {
            return Err(std::io::Error::new(ErrorKind::UnexpectedEof, "it ends in the middle of a word"));
        }
        for byte in &mut buffer[..length] {
            (self.place, *byte) = self.place.after(*byte);
        }
        Ok(length)
    }
}
