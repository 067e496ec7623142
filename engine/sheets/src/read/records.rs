//! Splits delimited text. The splitter is ours because blank lines must count as rows, an unclosed quote
//! must be an error, and cells point into the text instead of copying it.

use std::ops::Range;

use quern_core::{Error, ErrorCode, Result};

pub(super) struct Field {
    /// Without the quotes around it.
    pub range: Range<usize>,
    pub is_quoted: bool,
    pub has_escapes: bool,
}

pub(super) struct Records<'a> {
    bytes: &'a [u8],
    at: usize,
    delimiter: u8,
    ends_field: [bool; 256],
}

impl<'a> Records<'a> {
    pub(super) fn new(text: &'a str, at: usize, delimiter: u8) -> Self {
        let mut ends_field = [false; 256];
        for byte in [delimiter, b'\r', b'\n'] {
            ends_field[usize::from(byte)] = true;
        }
        Self { bytes: text.as_bytes(), at, delimiter, ends_field }
    }

    /// Hands over the next record's fields with their columns. False at the end of the text.
    #[inline]
    pub(super) fn next(&mut self, mut take: impl FnMut(u32, Field) -> Result<()>) -> Result<bool> {
        if self.at >= self.bytes.len() {
            return Ok(false);
        }
        for column in 0.. {
            take(column, self.field()?)?;
            let ending = self.bytes.get(self.at).copied();
            self.at += 1;
            if ending == Some(b'\r') {
                // A second conversion to Windows line ends leaves CR CR LF.
                let rest = &self.bytes[self.at..];
                self.at += if rest.starts_with(b"\r\n") { 2 } else { usize::from(rest.starts_with(b"\n")) };
            }
            if ending != Some(self.delimiter) {
                break;
            }
        }
        Ok(true)
    }

    #[inline]
    fn field(&mut self) -> Result<Field> {
        let start = self.at;
        let opening = self.after_spaces(start);
        if self.bytes.get(opening) == Some(&b'"')
            && let Some(field) = self.quoted(opening)?
        {
            return Ok(field);
        }
        let rest = &self.bytes[start..];
        self.at =
            start + rest.iter().position(|byte| self.ends_field[usize::from(*byte)]).unwrap_or(rest.len());
        Ok(Field { range: start..self.at, is_quoted: false, has_escapes: false })
    }

    /// `None` when the quotes are part of the value, as in `"Big" Jim`.
    fn quoted(&mut self, opening: usize) -> Result<Option<Field>> {
        let (mut from, mut has_escapes) = (opening + 1, false);
        while let Some(found) = memchr::memchr(b'"', &self.bytes[from..]) {
            let quote = from + found;
            if self.bytes.get(quote + 1) == Some(&b'"') {
                (from, has_escapes) = (quote + 2, true);
                continue;
            }
            let next = self.after_spaces(quote + 1);
            if self.bytes.get(next).is_none_or(|byte| self.ends_field[usize::from(*byte)]) {
                self.at = next;
                return Ok(Some(Field { range: opening + 1..quote, is_quoted: true, has_escapes }));
            }
            if self.bytes[quote - 1] == b'\\' {
                from = quote + 1;
            } else if memchr::memchr2(b'\n', b'\r', &self.bytes[opening..quote]).is_none() {
                return Ok(None);
            } else {
                break;
            }
        }
        let before = &self.bytes[..opening];
        let line =
            memchr::memchr_iter(b'\n', before).count().max(memchr::memchr_iter(b'\r', before).count()) + 1;
        let message = format!("the quote that opens on line {line} is never closed");
        let hint =
            "the file may be cut short; otherwise close the quote, and write a quote inside a value as \"\"";
        Err(Error::new(ErrorCode::InvalidFile, message).with_hint(hint))
    }

    #[inline]
    fn after_spaces(&self, mut at: usize) -> usize {
        while self.delimiter != b' ' && self.bytes.get(at) == Some(&b' ') {
            at += 1;
        }
        at
    }
}
