//! The one place where bytes become text. A byte-order mark names the encoding, and is no part of the text.

use std::borrow::Cow;
use std::fmt;
use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The detector is slow, and this much text that is not ASCII settles its guess.
const MOST_DETECTED_BYTES: usize = 1 << 20;

#[derive(Debug, PartialEq, Eq)]
pub struct NotText {
    pub line: usize,
    /// What is said of that line, such as "is not UTF-8 text".
    pub fault: String,
}

impl fmt::Display for NotText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {} {}", self.line, self.fault)
    }
}

/// The text and its encoding, which is `unmarked` unless a mark says otherwise.
pub fn decode<'a>(
    bytes: &'a [u8],
    unmarked: &'static Encoding,
) -> Result<(Cow<'a, str>, &'static Encoding), NotText> {
    let (text, encoding, had_errors) = unmarked.decode(bytes);
    let refusal = |at: usize, fault| Err(NotText { line: text[..at].matches('\n').count() + 1, fault });
    if let Some(at) = text.find('\0') {
        let causes = "damaged, is not text, or is UTF-32 or UTF-16 with no byte-order mark";
        return refusal(at, format!("holds a NUL byte, so the file is {causes}"));
    }
    if had_errors {
        let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        return refusal(at, format!("is not {} text", encoding.name()));
    }
    Ok((text, encoding))
}

/// UTF-8, or UTF-16 with a mark.
pub fn text(bytes: &[u8]) -> Result<Cow<'_, str>, NotText> {
    decode(bytes, UTF_8).map(|(text, _)| text)
}

/// The same as UTF-8 bytes, for a file too large to hold. Its parser reports what is not text.
pub fn reader<R: Read>(bytes: R) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// The likeliest encoding of a file that names none, and may be in a code page.
pub fn detect(bytes: &[u8]) -> &'static Encoding {
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let lines = bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')).filter(|line| !line.is_ascii());
    let sample: Vec<u8> = lines.flatten().copied().take(MOST_DETECTED_BYTES).collect();
    detector.feed(&sample, sample.len() < MOST_DETECTED_BYTES);
    detector.guess(None, Utf8Detection::Allow)
}

/// Also by the spellings of Python and Windows, such as `utf_8` and `cp1250`.
pub fn named(label: &str) -> Option<&'static Encoding> {
    let spellings = [label.to_owned(), label.replace(['-', '_'], ""), label.replace("cp", "windows-")];
    spellings.iter().find_map(|spelling| Encoding::for_label_no_replacement(spelling.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "város,db\nGyőr,1\nHódmezővásárhely,2\n";

    fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes_of).collect()
    }

    #[test]
    fn a_mark_names_the_encoding_whole_and_in_a_stream() {
        let marked = format!("\u{feff}{TEXT}");
        let wide = [u16::to_le_bytes, u16::to_be_bytes].map(|order| utf16(&marked, order));
        for bytes in [TEXT.as_bytes(), marked.as_bytes(), &wide[0], &wide[1]] {
            assert_eq!(text(bytes).unwrap(), TEXT);
            assert_eq!(std::io::read_to_string(reader(bytes)).unwrap(), TEXT);
        }
    }

    #[test]
    fn a_code_page_is_read_only_where_it_is_detected_or_named() {
        let bytes = named("cp1250").unwrap().encode(TEXT).0;
        assert_eq!(text(&bytes).unwrap_err().to_string(), "line 1 is not UTF-8 text");
        assert_eq!(decode(&bytes, named("windows-1250").unwrap()).unwrap().0, TEXT);
        assert_eq!(decode(b"name\nJos\xe9", detect(b"name\nJos\xe9")).unwrap().0, "name\nJosé");
    }

    #[test]
    fn utf32_and_unmarked_utf16_are_refused_by_name() {
        let utf32 = |bytes_of: fn(u32) -> [u8; 4]| -> Vec<u8> {
            format!("\u{feff}{TEXT}").chars().map(u32::from).flat_map(bytes_of).collect()
        };
        let unmarked = [u16::to_le_bytes, u16::to_be_bytes].map(|order| utf16(TEXT, order));
        for bytes in [utf32(u32::to_le_bytes), utf32(u32::to_be_bytes)].iter().chain(&unmarked) {
            for encoding in [UTF_8, detect(bytes)] {
                assert!(decode(bytes, encoding).unwrap_err().fault.contains("UTF-32 or UTF-16 with no"));
            }
        }
        assert_eq!(decode(&unmarked[0], named("utf-16le").unwrap()).unwrap().0, TEXT);
    }
}
