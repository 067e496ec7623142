//! File bytes to sheets of cells. The content says what a file is; its name does not.

mod archive;
mod delimited;
mod delimiter;
mod excel;
mod ods;
mod records;

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use quern_config::files::ReadSettings;
use quern_core::{Error, ErrorCode, Result};
use quick_xml::XmlVersion;
use quick_xml::events::BytesStart;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::grid::{CellBudget, Sheet};
use crate::warning::Warning;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FileFormat {
    /// Also xlsm.
    Xlsx,
    Xlsb,
    Xls,
    Ods,
    /// Delimited text, with any delimiter.
    Csv,
}

impl FileFormat {
    pub fn mime_type(self) -> &'static str {
        match self {
            Self::Xlsx => "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
            Self::Xlsb => "application/vnd.ms-excel.sheet.binary.macroEnabled.12",
            Self::Xls => "application/vnd.ms-excel",
            Self::Ods => "application/vnd.oasis.opendocument.spreadsheet",
            Self::Csv => "text/csv",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReadLimits {
    pub file_bytes: u64,
    pub unpacked_bytes: u64,
    pub cells: u64,
}

impl From<&quern_config::Limits> for ReadLimits {
    fn from(limits: &quern_config::Limits) -> Self {
        Self { file_bytes: limits.upload_size.0, unpacked_bytes: limits.unpacked_size.0, cells: limits.cells }
    }
}

impl Default for ReadLimits {
    fn default() -> Self {
        Self::from(&quern_config::Limits::default())
    }
}

impl ReadLimits {
    /// A file's bytes, unless it is past the limit.
    pub fn read_file(&self, file: &Path) -> Result<Vec<u8>> {
        let unreadable = |cause: std::io::Error| {
            let is_absent = cause.kind() == ErrorKind::NotFound;
            let code = if is_absent { ErrorCode::NotFound } else { ErrorCode::InvalidFile };
            Error::new(code, format!("it cannot be read: {cause}"))
                .with_hint("give the path of a spreadsheet file")
        };
        let read = || {
            let opened = File::open(file).map_err(unreadable)?;
            let size = opened.metadata().map_err(unreadable)?.len();
            self.admit(size)?;
            // A pipe has no size, so the read is bounded too.
            let mut bytes = Vec::with_capacity(size as usize + 1);
            opened.take(self.file_bytes.saturating_add(1)).read_to_end(&mut bytes).map_err(unreadable)?;
            Ok(bytes)
        };
        read().map_err(|error: Error| error.within(file.display()))
    }

    fn admit(&self, bytes: u64) -> Result<()> {
        if bytes <= self.file_bytes {
            return Ok(());
        }
        let message = format!("the file has {bytes} bytes, and the limit is {}", self.file_bytes);
        Err(Error::new(ErrorCode::LimitExceeded, message)
            .with_hint("split the file, or raise `limits.upload_size`"))
    }
}

#[derive(Debug)]
pub(crate) struct FileContents {
    pub format: FileFormat,
    pub sheets: Vec<Sheet>,
    pub encoding: Option<&'static str>,
    pub delimiter: Option<u8>,
    pub warnings: Vec<Warning>,
}

/// Shown with no month or year, fewer days than this are a length of time, and more are a hidden date.
const MOST_SUMMED_DAYS: u16 = 1000;

const OTHER_FORMATS: &[(&[u8], &str)] = &[
    (b"%PDF-", "a PDF"),
    (b"\x89PNG", "an image"),
    (b"\xFF\xD8\xFF", "an image"),
    (b"GIF89a", "an image"),
    (b"\x1F\x8B", "a gzip archive"),
    (b"7z\xBC\xAF", "a 7z archive"),
    (b"Rar!\x1A", "a RAR archive"),
    (b"PAR1\x15", "a Parquet file"),
    (b"SQLite format 3\0", "a SQLite database"),
    (b"{\\rtf", "an RTF document"),
];

pub(crate) fn read(bytes: Vec<u8>, settings: &ReadSettings, limits: ReadLimits) -> Result<FileContents> {
    limits.admit(bytes.len() as u64)?;
    if let Some((_, what)) = OTHER_FORMATS.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(not_a_spreadsheet(what));
    }
    let mut budget = CellBudget::new(limits.cells);
    let is_archive = bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06");
    if !is_archive && !bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return delimited::read(bytes, settings, &mut budget);
    }
    // A damaged workbook can make the library that parses it panic.
    let (format, sheets) = catch_unwind(AssertUnwindSafe(|| {
        if !is_archive {
            return Ok((FileFormat::Xls, excel::read_xls(&bytes, limits, &mut budget)?));
        }
        let survey = archive::survey(&bytes, limits)?;
        let bytes = archive::repacked(&bytes)?;
        let sheets = match survey.format {
            FileFormat::Ods => ods::read(&bytes, &mut budget)?,
            FileFormat::Xlsb => excel::read_xlsb(&bytes, &mut budget)?,
            _ => excel::read_xlsx(&bytes, &survey, &mut budget)?,
        };
        Ok((survey.format, sheets))
    }))
    .unwrap_or_else(|_| Err(damaged("its structure is inconsistent")))?;
    Ok(FileContents { format, sheets, encoding: None, delimiter: None, warnings: Vec::new() })
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let mut attributes = tag.attributes();
    let found =
        attributes.with_checks(false).flatten().find(|found| found.key.local_name().as_ref() == name)?;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

fn not_a_spreadsheet(what: &str) -> Error {
    Error::new(ErrorCode::InvalidFile, format!("this is {what}, not a spreadsheet"))
        .with_hint("save the table as xlsx, xls, ods, csv or tsv")
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorCode::InvalidFile, format!("the workbook is damaged or cut short ({cause})"))
        .with_hint("copy or download it again, or open it in a spreadsheet program and save a new copy")
}

fn encrypted() -> Error {
    Error::new(ErrorCode::InvalidFile, "the workbook is encrypted")
        .with_hint("save a copy without a password")
}
