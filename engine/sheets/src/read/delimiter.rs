//! Which character separates a text file's fields.

use quern_core::{Error, Result};

use super::records::Records;
use crate::scalar::{self, CellShape};

/// In the order that wins a tie: a comma is the likeliest to be part of a value.
const CANDIDATES: [u8; 4] = *b"\t;|,";
const SAMPLED_RECORDS: usize = 2000;
/// Stands for a file of one column. Text with this byte is refused before it is split.
pub(super) const NONE: u8 = 0;

pub(super) fn named(setting: &str) -> Result<u8> {
    match setting.as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        [byte] if !b"\"\r\n".contains(byte) => Ok(*byte),
        _ => Err(Error::invalid(format!("`{setting}` cannot be a delimiter"))
            .with_hint("set `delimiter` to one ASCII character, or to `tab`")),
    }
}

/// Excel's first line `sep=;`, which is no part of the table.
pub(super) fn declared(text: &str) -> Option<(u8, usize)> {
    let line = &text[..text.find(['\r', '\n'])?];
    match line.trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', delimiter] if delimiter.is_ascii() => {
            Some((*delimiter, line.len()))
        }
        _ => None,
    }
}

/// The candidate that splits the most records into one same number of clean fields.
pub(super) fn detect(text: &str) -> u8 {
    let mut best = (NONE, 0.0);
    for candidate in CANDIDATES {
        let score = score(text, candidate);
        if score > best.1 {
            best = (candidate, score);
        }
    }
    if best.0 == b',' && is_one_column_of_numbers(text) { NONE } else { best.0 }
}

fn score(text: &str, delimiter: u8) -> f64 {
    let mut records = Records::new(text, 0, delimiter);
    let (mut widths, mut total) = (ahash::AHashMap::<usize, f64>::new(), 0.0);
    for _ in 0..SAMPLED_RECORDS {
        let (mut width, mut unclean, mut is_blank) = (0, 0, true);
        let read = records.next(|_, field| {
            let raw = &text[field.range.clone()];
            let holds_another = raw.contains(['\t', ';', '"']) || raw.starts_with(' ') && delimiter == b',';
            width += 1;
            unclean += usize::from(!field.is_quoted && holds_another);
            is_blank &= raw.trim().is_empty();
            Ok(())
        });
        if read != Ok(true) {
            break;
        }
        if !is_blank {
            total += 1.0;
            *widths.entry(width).or_default() += 1.0 - 0.4 * unclean as f64 / width as f64;
        }
    }
    widths.remove(&1);
    let (split, commonest) = (widths.values().sum::<f64>(), widths.values().copied().fold(0.0, f64::max));
    // A few split lines among many whole ones are prose in a file of one column.
    if split * 5.0 < total && commonest < 3.0 { 0.0 } else { commonest + split / 2.0 }
}

/// A header with no comma over `1,5` and `2,25`.
fn is_one_column_of_numbers(text: &str) -> bool {
    let mut lines =
        text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty()).take(SAMPLED_RECORDS);
    lines.next().is_some_and(|header| !header.contains(','))
        && lines.all(|line| scalar::classify(line).0 != CellShape::Text)
}
