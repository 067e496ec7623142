//! Bytes to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use quern_core::{Error, ErrorCode, Result};

use crate::warning::{Warning, WarningCode};

/// The detector is slow, and this much non-ASCII text settles its guess.
const MOST_DETECTED_BYTES: usize = 1 << 20;

pub(super) fn decode(
    mut bytes: Vec<u8>,
    setting: Option<&str>,
    warnings: &mut Vec<Warning>,
) -> Result<(String, &'static str)> {
    if let Some(text) = utf32(&bytes) {
        return Ok((text, "UTF-32"));
    }
    let marked = Encoding::for_bom(&bytes).map(|(encoding, length)| {
        bytes.drain(..length);
        encoding
    });
    let known = match setting {
        Some(label) => marked.or(Some(named(label)?)),
        None => marked.or_else(|| unmarked_utf16(&bytes)),
    };
    if known.is_none_or(|encoding| encoding == UTF_8) {
        match String::from_utf8(bytes) {
            Ok(text) => return Ok((text, UTF_8.name())),
            Err(failure) => {
                let valid = failure.utf8_error().valid_up_to();
                bytes = failure.into_bytes();
                // Several characters that decode as UTF-8 are no accident: the rest is damage, or a second encoding.
                let decoded = bytes[..valid].iter().filter(|byte| **byte >= 0xC0).count();
                if known.is_some() || decoded >= 4 {
                    let line = memchr::memchr_iter(b'\n', &bytes[..valid]).count() + 1;
                    return Err(undecodable(&format!(
                        "line {line} is not valid UTF-8, unlike the lines before it"
                    )));
                }
            }
        }
    }
    let encoding = known.unwrap_or_else(|| guess(&bytes));
    let Some(text) = encoding.decode_without_bom_handling_and_without_replacement(&bytes) else {
        return Err(undecodable(&format!("the text is not valid {}", encoding.name())));
    };
    if known.is_none() {
        let message = format!(
            "the text is not UTF-8 and was read as {}; if letters look wrong, set `encoding`",
            encoding.name()
        );
        warnings.push(Warning::new(WarningCode::GuessedEncoding, message));
    }
    Ok((text.into_owned(), encoding.name()))
}

fn named(label: &str) -> Result<&'static Encoding> {
    let spellings = [label.to_owned(), label.replace(['-', '_'], ""), label.replace("cp", "windows-")];
    spellings.iter().find_map(|spelling| Encoding::for_label_no_replacement(spelling.as_bytes())).ok_or_else(
        || {
            Error::new(ErrorCode::InvalidRequest, format!("`{label}` is not an encoding that Quern knows"))
                .with_hint("use a name such as utf-8, utf-16le, windows-1252, windows-1250, shift_jis or gbk")
        },
    )
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let mut fed = 0;
    for line in bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')).filter(|line| !line.is_ascii()) {
        detector.feed(&line[..line.len().min(MOST_DETECTED_BYTES)], false);
        fed += line.len();
        if fed > MOST_DETECTED_BYTES {
            break;
        }
    }
    detector.guess(None, Utf8Detection::Deny)
}

/// Delimiters, digits and line ends put a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = &bytes[..bytes.len().min(4096)];
    let zeros = |parity: usize| start.iter().skip(parity).step_by(2).filter(|byte| **byte == 0).count();
    let is_most = |these: usize, those: usize| these * 8 > start.len() && those * 10 < these;
    match (zeros(0), zeros(1)) {
        (even, odd) if is_most(odd, even) => Some(UTF_16LE),
        (even, odd) if is_most(even, odd) => Some(UTF_16BE),
        _ => None,
    }
}

fn utf32(bytes: &[u8]) -> Option<String> {
    let (units, []) = bytes.as_chunks::<4>() else { return None };
    let read = match units.first()? {
        [0xFF, 0xFE, 0, 0] => u32::from_le_bytes,
        [0, 0, 0xFE, 0xFF] => u32::from_be_bytes,
        _ => return None,
    };
    units[1..].iter().map(|unit| char::from_u32(read(*unit))).collect()
}

fn undecodable(message: &str) -> Error {
    Error::new(ErrorCode::InvalidFile, message)
        .with_hint("the file may be cut short or damaged; otherwise set `encoding`")
}
