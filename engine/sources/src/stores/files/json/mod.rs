//! Reads JSON and JSON Lines as documents, with every number's digits kept.

mod grid;
mod layout;
mod not_finite;
mod spelling;
mod table;

use std::borrow::Cow;
use std::fmt::Display;
use std::io::BufReader;
use std::path::Path;

use itertools::Itertools;
use mongodb::bson::raw::{CString, cstr};
use mongodb::bson::{RawBson, RawDocumentBuf};
use quern_config::files::ReadSettings;
use quern_core::{Error, ErrorCode, Result, decoding};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use self::layout::{Choice, Context};
use self::not_finite::Masked;
use super::format::{ending, stem, unpacked};
use super::is_part;

const DEEPEST: usize = 128;
/// Programs print a double with this many digits at most.
const DIGITS_OF_A_DOUBLE: usize = 17;

type Field<'a> = (String, &'a RawValue);
type Row<'a> = Cow<'a, RawValue>;

/// Calls `take` with each row until it returns false, and says how the rows were found if that was a choice.
fn each_row(
    file: &Path,
    shown: &str,
    settings: &ReadSettings,
    is_stacked: bool,
    mut take: impl FnMut(RawDocumentBuf) -> Result<bool>,
) -> Result<Option<Choice>> {
    let invalid = |cause: &dyn Display| Error::new(ErrorCode::InvalidFile, format!("{shown}: {cause}"));
    let syntax = |error: serde_json::Error| match error.is_io() || error.is_eof() {
        true => invalid(&error).with_hint("check that the file is whole"),
        false => invalid(&error)
            .with_hint("correct the JSON there; it is UTF-8, with no comments or trailing commas"),
    };
    let text =
        BufReader::new(Masked::new(decoding::reader(unpacked(file).map_err(|error| invalid(&error))?)));
    let mut values = serde_json::Deserializer::from_reader(text).into_iter::<Box<RawValue>>().peekable();
    let is_lines = ending(file) != "json" || is_part(file);
    if !is_lines && values.peek().is_none() {
        return Err(invalid(&"it is empty").with_hint("save it again; a table with no rows is `[]`"));
    }
    let (stem, is_declared) = (stem(file), settings.records.is_some() || settings.orient.is_some());
    let (mut number, mut note) = (0_u64, None);
    while let Some(value) = values.next() {
        let value = value.map_err(syntax)?;
        let is_alone = number == 0 && values.peek().is_none();
        let may_hold_rows = if is_lines {
            is_alone && holds_objects(&value)
        } else {
            is_alone || value.get().starts_with('[')
        };
        let rows = if is_declared || may_hold_rows {
            let layout = layout::of(&value, Context { stem: &stem, is_stacked }, settings)
                .map_err(|error| error.within(shown))?;
            note = layout.note;
            layout.rows
        } else {
            None
        };
        let rows = rows.unwrap_or_else(|| vec![Cow::Borrowed(&*value)]);
        let is_series = !may_hold_rows || value.get().starts_with('[');
        if let Some(first) = rows.first().filter(|_| number == 0 && is_series && !is_declared) {
            layout::require_no_page(first).map_err(|error| error.within(shown))?;
        }
        for row in rows {
            number += 1;
            let document =
                match bson(&row, 0).map_err(|cause| invalid(&format!("record {number}: {cause}")))? {
                    RawBson::Document(document) => document,
                    other => RawDocumentBuf::from_iter([(cstr!("value"), other)]),
                };
            if !take(document)? {
                return Ok(note);
            }
        }
    }
    Ok(note)
}

fn fields(value: &RawValue) -> Option<Vec<Field<'_>>> {
    let Fields(fields) = value.get().starts_with('{').then(|| serde_json::from_str(value.get()))?.ok()?;
    Some(fields)
}

fn items(value: &RawValue) -> Option<Vec<&RawValue>> {
    value.get().starts_with('[').then(|| serde_json::from_str(value.get()).ok())?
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
            let names = fields.iter().map(|(name, _)| name).sorted_unstable();
            if let Some((name, _)) = names.tuple_windows().find(|(name, next)| name == next) {
                return Err(format!("it has the key `{name}` twice"));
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
            RawBson::Array(items.into_iter().map(|item| bson(item, depth + 1)).try_collect()?)
        }
        Some(b'"') => RawBson::String(serde_json::from_str(text).map_err(cause)?),
        Some(b't' | b'f') => RawBson::Boolean(text == "true"),
        Some(b'n') => RawBson::Null,
        _ if text.contains('E') => {
            RawBson::Double(not_finite::unmasked(text).ok_or("a number is malformed")?)
        }
        _ => number(text),
    })
}

fn number(text: &str) -> RawBson {
    if let Ok(integer) = text.parse() {
        return RawBson::Int64(integer);
    }
    let mantissa = text.split('e').next().unwrap_or(text);
    let digits = mantissa.trim_matches(['-', '0', '.']).bytes().filter(u8::is_ascii_digit).count();
    let is_short_fraction = text.contains(['.', 'e']) && digits <= DIGITS_OF_A_DOUBLE;
    match text.parse::<f64>() {
        Ok(double) if is_short_fraction && (double.is_normal() || digits == 0) => RawBson::Double(double),
        _ => text.parse().map_or_else(|_| RawBson::String(text.to_owned()), RawBson::Decimal128),
    }
}

/// An object's fields in order, repeated keys included.
struct Fields<'a>(Vec<Field<'a>>);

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
