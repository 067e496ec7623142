//! Delimited text as a sheet of cells.

use quern_config::files::ReadSettings;
use quern_core::decoding::{self, Encoding, UTF_8};
use quern_core::{Error, ErrorCode, Result};

use super::records::Records;
use super::{FileContents, FileFormat, delimiter, not_a_spreadsheet};
use crate::grid::{Cell, CellBudget, SheetBuilder};
use crate::warning::{Warning, WarningCode};

pub(super) fn read(bytes: Vec<u8>, settings: &ReadSettings, budget: &mut CellBudget) -> Result<FileContents> {
    let mut warnings = Vec::new();
    let (mut text, encoding) = decode(bytes, settings.encoding.as_deref(), &mut warnings)?;
    // DOS programs end a file with Ctrl+Z.
    text.truncate(text.trim_end_matches('\u{1a}').len());
    refuse_other_text(&text)?;
    let declared = delimiter::declared(&text);
    let delimiter = match (&settings.delimiter, declared) {
        (Some(setting), _) => delimiter::named(setting)?,
        (None, Some((declared, _))) => declared,
        (None, None) => delimiter::detect(&text),
    };
    let mut builder = SheetBuilder::new("", budget);
    let mut records = Records::new(&text, declared.map_or(0, |(_, length)| length), delimiter);
    // Fields with doubled quotes are rewritten here, and end up behind the file's own text.
    let mut unescaped = String::new();
    let (mut widths, mut row) = ([0; 3], 0);
    loop {
        let mut width = 0;
        let has_record = records.next(|column, field| {
            width = column + 1;
            let raw = &text[field.range.clone()];
            let (start, length) = if field.has_escapes {
                let start = unescaped.len();
                unescaped.push_str(raw.replace("\"\"", "\"").trim());
                (text.len() + start, unescaped.len() - start)
            } else {
                let trimmed = trim(raw);
                (trimmed.as_ptr().addr() - text.as_ptr().addr(), trimmed.len())
            };
            if length == 0 { Ok(()) } else { builder.push(row, column, Cell::written(start, length)) }
        })?;
        if !has_record {
            break;
        }
        (widths, row) = ([widths[1], widths[2], width], row + 1);
    }
    if widths[0] == widths[1] && widths[2] < widths[1] && !text.ends_with(['\n', '\r']) {
        let message = format!(
            "row {row} has {} of {} fields and no line end: the file may be cut short",
            widths[2], widths[1]
        );
        warnings.push(Warning::new(WarningCode::UnevenRows, message));
    }
    text.push_str(&unescaped);
    if u32::try_from(text.len()).is_err() {
        return Err(Error::new(ErrorCode::LimitExceeded, "the file holds more than 4 GiB of text")
            .with_hint("split it"));
    }
    builder.sheet.text = text;
    let delimiter = Some(delimiter).filter(|delimiter| *delimiter != delimiter::NONE);
    let sheets = vec![builder.finish()?];
    Ok(FileContents { format: FileFormat::Csv, sheets, encoding: Some(encoding.name()), delimiter, warnings })
}

fn decode(
    bytes: Vec<u8>,
    setting: Option<&str>,
    warnings: &mut Vec<Warning>,
) -> Result<(String, &'static Encoding)> {
    let unmarked = match setting {
        None => decoding::detect(&bytes),
        Some(label) => decoding::named(label).ok_or_else(|| {
            Error::invalid(format!("`{label}` is not an encoding that Quern knows"))
                .with_hint("use a name such as utf-8, utf-16le, windows-1252, windows-1250, shift_jis or gbk")
        })?,
    };
    let (text, encoding) = decoding::decode(&bytes, unmarked).map_err(|cause| {
        Error::new(ErrorCode::InvalidFile, cause.to_string())
            .with_hint("save the table again as CSV in UTF-8, or set `encoding`")
    })?;
    if setting.is_none() && encoding == unmarked && encoding != UTF_8 {
        let message = format!(
            "the text is not UTF-8 and was read as {}; if letters look wrong, set `encoding`",
            encoding.name()
        );
        warnings.push(Warning::new(WarningCode::GuessedEncoding, message));
    }
    Ok((text.into_owned(), encoding))
}

#[inline]
fn trim(field: &str) -> &str {
    let bytes = field.as_bytes();
    let is_tight =
        bytes.first().is_some_and(u8::is_ascii_graphic) && bytes.last().is_some_and(u8::is_ascii_graphic);
    if is_tight {
        field
    } else {
        field.trim_matches(|symbol: char| symbol.is_whitespace() || symbol == '\u{feff}')
    }
}

fn refuse_other_text(text: &str) -> Result<()> {
    let start: String = text.trim_start().chars().take(64).filter(|symbol| !symbol.is_whitespace()).collect();
    let starts_with = |marks: &[&str]| marks.iter().any(|mark| start.to_ascii_lowercase().starts_with(mark));
    let opening = &text.as_bytes()[..text.len().min(4096)];
    let controls = opening.iter().filter(|byte| matches!(byte, 1..=8 | 14..=25)).count();
    if start.is_empty() {
        Err(Error::new(ErrorCode::InvalidFile, "the file is empty").with_hint("save or copy it again"))
    } else if controls * 20 > opening.len() {
        Err(not_a_spreadsheet("binary data"))
    } else if starts_with(&["<!doctype", "<html", "<table", "<head", "<meta"]) {
        Err(not_a_spreadsheet("a web page"))
    } else if starts_with(&["<?xml"]) {
        Err(not_a_spreadsheet("an XML document"))
    } else if starts_with(&["{\"", "[{"]) {
        Err(not_a_spreadsheet("JSON"))
    } else {
        Ok(())
    }
}
