//! Reads JSON and JSON Lines as documents, with every number's digits kept.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::Path;

use mongodb::bson::raw::{CString, cstr};
use mongodb::bson::{RawArrayBuf, RawBson, RawDocument, RawDocumentBuf};
use quern_core::{Error, ErrorCode, Result};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

const DEEPEST: usize = 128;
/// Programs print a double with this many digits at most.
const DIGITS_OF_A_DOUBLE: usize = 17;

/// Calls `take` with each row until it returns false. The rows are the file's values, or the items of those
/// that are arrays, or those of the array in a file like `{"data": [{…}, …]}`.
pub(super) fn each_row(
    file: &Path,
    shown: &str,
    mut take: impl FnMut(&RawDocument) -> Result<bool>,
) -> Result<()> {
    let invalid = |cause: &dyn Display| Error::new(ErrorCode::InvalidFile, format!("{shown}: {cause}"));
    let syntax = |error: serde_json::Error| {
        invalid(&error).with_hint("correct the JSON there; it has no NaN, comments or trailing commas")
    };
    let text = utf8(file).map_err(|error| invalid(&error))?;
    let mut values = serde_json::Deserializer::from_reader(text).into_iter::<Box<RawValue>>().peekable();
    let is_lines = file.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("json"));
    if !is_lines && values.peek().is_none() {
        return Err(invalid(&"it is empty").with_hint("save it again; a table with no rows is `[]`"));
    }
    let mut number = 0_u64;
    while let Some(value) = values.next() {
        let value = value.map_err(syntax)?;
        let is_alone = number == 0 && values.peek().is_none();
        let value = if is_alone && !is_lines { wrapped_rows(&value).unwrap_or(&value) } else { &value };
        let is_list = value.get().starts_with('[') && (!is_lines || (is_alone && holds_objects(value)));
        let rows = if is_list { serde_json::from_str(value.get()).map_err(syntax)? } else { vec![value] };
        for row in rows {
            number += 1;
            let document =
                match bson(row, 0).map_err(|cause| invalid(&format!("record {number}: {cause}")))? {
                    RawBson::Document(document) => document,
                    other => RawDocumentBuf::from_iter([(cstr!("value"), other)]),
                };
            if !take(&document)? {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// Without a byte order mark. Windows PowerShell saves JSON as UTF-16.
fn utf8(file: &Path) -> std::io::Result<BufReader<Box<dyn Read>>> {
    let mut reader = BufReader::new(File::open(file)?);
    let unit = match reader.fill_buf()? {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        start => {
            let mark = if start.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
            reader.consume(mark);
            return Ok(BufReader::new(Box::new(reader)));
        }
    };
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes)?;
    let units: Vec<u16> = bytes.as_chunks().0.iter().skip(1).map(|pair| unit(*pair)).collect();
    Ok(BufReader::new(Box::new(Cursor::new(String::from_utf16(&units).map_err(std::io::Error::other)?))))
}

fn wrapped_rows(value: &RawValue) -> Option<&RawValue> {
    let Fields(fields) = serde_json::from_str(value.get()).ok()?;
    let [(_, only)] = fields[..] else { return None };
    holds_objects(only).then_some(only)
}

fn holds_objects(value: &RawValue) -> bool {
    value.get().strip_prefix('[').is_some_and(|items| items.trim_start().starts_with('{'))
}

fn bson(value: &RawValue, depth: usize) -> Result<RawBson, String> {
    if depth > DEEPEST {
        return Err(format!("it is nested deeper than {DEEPEST} levels"));
    }
    let text = value.get();
    // The position in such a message would count from the start of this value.
    let cause =
        |error: serde_json::Error| error.to_string().split(" at line").next().unwrap_or_default().to_owned();
    Ok(match text.as_bytes().first() {
        Some(b'{') => {
            let Fields(fields) = serde_json::from_str(text).map_err(cause)?;
            let mut names: Vec<&String> = fields.iter().map(|(name, _)| name).collect();
            names.sort_unstable();
            if let Some(twins) = names.windows(2).find(|pair| pair[0] == pair[1]) {
                return Err(format!("it has the key `{}` twice", twins[0]));
            }
            let mut document = RawDocumentBuf::new();
            for (name, value) in fields {
                let name = CString::try_from(name).map_err(|_| "a key holds a NUL character")?;
                document.append(name, bson(value, depth + 1)?);
            }
            RawBson::Document(document)
        }
        Some(b'[') => {
            let items: Vec<&RawValue> = serde_json::from_str(text).map_err(cause)?;
            RawBson::Array(
                items.into_iter().map(|item| bson(item, depth + 1)).collect::<Result<RawArrayBuf, _>>()?,
            )
        }
        Some(b'"') => RawBson::String(serde_json::from_str(text).map_err(cause)?),
        Some(b't' | b'f') => RawBson::Boolean(text == "true"),
        Some(b'n') => RawBson::Null,
        _ => number(text),
    })
}

fn number(text: &str) -> RawBson {
    if let Ok(integer) = text.parse() {
        return RawBson::Int64(integer);
    }
    let mantissa = text.split(['e', 'E']).next().unwrap_or(text);
    let digits = mantissa.trim_matches(['-', '0', '.']).bytes().filter(u8::is_ascii_digit).count();
    let is_short_fraction = text.contains(['.', 'e', 'E']) && digits <= DIGITS_OF_A_DOUBLE;
    match text.parse::<f64>() {
        Ok(double) if is_short_fraction && (double.is_normal() || digits == 0) => RawBson::Double(double),
        _ => text.parse().map_or_else(|_| RawBson::String(text.to_owned()), RawBson::Decimal128),
    }
}

/// An object's fields in order, repeated keys included.
struct Fields<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Fields<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Fields(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Fields<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(field) = map.next_entry()? {
            self.0.push(field);
        }
        Ok(self)
    }
}
