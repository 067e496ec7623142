//! A first pass over a zipped workbook, which bounds its size before any parser sees it.

use std::io::{Cursor, Read};
use std::sync::LazyLock;

use memchr::memmem;
use quern_core::{Error, ErrorCode, Result};
use regex::bytes::Regex;
use zip::{ZipArchive, ZipWriter};

use super::{FileFormat, ReadLimits, damaged, encrypted, not_a_spreadsheet};

const CHUNK: usize = 256 * 1024;
/// Kept from one chunk to the next, so that no marker is missed at a boundary.
const OVERLAP: usize = 32;

/// The end of a formula whose result is absent, empty or 0.
static BARE_FORMULA: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?-u)[/:]f>\s*(</|<(\w+:)?v\s*(/>|>0?</))"));
static STALE_RESULTS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"fullCalcOnLoad="(1|true)"|calcOnSave="(0|false)""#));

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

pub(super) struct ArchiveFacts {
    pub format: FileFormat,
    /// Listing merged ranges means parsing each sheet twice, so it is done only when there are some.
    pub has_merges: bool,
    /// The same holds for formulas that may lack a result.
    pub has_bare_formulas: bool,
    /// The program that saved it did not calculate it, or asks the next one to.
    pub awaits_calculation: bool,
}

pub(super) fn survey(bytes: &[u8], limits: ReadLimits) -> Result<ArchiveFacts> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.decompressed_size().is_some_and(|size| size > u128::from(limits.unpacked_bytes)) {
        return Err(too_large(limits));
    }
    if archive.has_duplicate_names() || archive.has_overlapping_files().map_err(damaged)? {
        return Err(damaged("two of its parts have the same name or place"));
    }
    let names: Vec<String> = archive.file_names().flatten().map(|name| name.to_lowercase()).collect();
    let has = |ending: &str| names.iter().any(|name| name.ends_with(ending));
    let format = if has("workbook.bin") {
        FileFormat::Xlsb
    } else if has("workbook.xml") {
        FileFormat::Xlsx
    } else if has("content.xml") {
        FileFormat::Ods
    } else {
        let what = if has("word/document.xml") { "a Word document" } else { "a zip archive of other files" };
        return Err(not_a_spreadsheet(what));
    };
    let mut survey =
        ArchiveFacts { format, has_merges: false, has_bare_formulas: false, awaits_calculation: false };
    let mut left = limits.unpacked_bytes;
    let mut window = Vec::with_capacity(CHUNK + OVERLAP);
    for index in 0..archive.len() {
        if archive.by_index_raw(index).map_err(damaged)?.encrypted() {
            return Err(encrypted());
        }
        let mut part = archive.by_index(index).map_err(damaged)?;
        window.clear();
        // The sizes that an archive declares may be false, so the bytes are counted too.
        while let read @ 1.. = part.by_ref().take(CHUNK as u64).read_to_end(&mut window).map_err(damaged)? {
            left = left.checked_sub(read as u64).ok_or_else(|| too_large(limits))?;
            survey.has_merges |= memmem::find(&window, b"mergeCell ").is_some();
            survey.has_bare_formulas |= BARE_FORMULA.is_match(&window);
            survey.awaits_calculation |= STALE_RESULTS.is_match(&window);
            if format == FileFormat::Ods && memmem::find(&window, b"<manifest:encryption-data").is_some() {
                return Err(encrypted());
            }
            window.drain(..window.len().saturating_sub(OVERLAP));
        }
    }
    Ok(survey)
}

/// The archive as its directory describes it. Exporters write other times and flags before each part than in the
/// directory, which spreadsheet programs ignore and calamine refuses. Checksums still guard the content.
pub(super) fn repacked(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut copy = ZipWriter::new(Cursor::new(Vec::with_capacity(bytes.len())));
    for index in 0..archive.len() {
        copy.raw_copy_file(archive.by_index_raw(index).map_err(damaged)?).map_err(damaged)?;
    }
    Ok(copy.finish().map_err(damaged)?.into_inner())
}

fn too_large(limits: ReadLimits) -> Error {
    let message = format!("the workbook unpacks to more than {} bytes", limits.unpacked_bytes);
    Error::new(ErrorCode::LimitExceeded, message).with_hint("split the file, or raise `limits.unpacked_size`")
}
