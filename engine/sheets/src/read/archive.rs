//! A first pass over a zipped workbook, which bounds its size before any parser sees it.

use std::io::{Cursor, Read};

use memchr::memmem;
use quern_core::{Error, ErrorCode, Result};
use zip::ZipArchive;

use super::{FileFormat, ReadLimits, damaged, encrypted, not_a_spreadsheet};
use crate::warning::{Warning, WarningCode};

const CHUNK: usize = 256 * 1024;
/// Kept from one chunk to the next, so that no marker is missed at a boundary.
const OVERLAP: usize = 32;
const FORMULAS_WITHOUT_RESULT: [&[u8]; 4] = [b"</f><v/>", b"</f><v />", b"</f><v></v>", b"</f></c>"];

pub(super) struct Survey {
    pub format: FileFormat,
    /// Listing merged ranges means parsing each sheet twice, so it is done only when there are some.
    pub has_merges: bool,
    pub warnings: Vec<Warning>,
}

pub(super) fn survey(bytes: &[u8], limits: ReadLimits) -> Result<Survey> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.decompressed_size().is_some_and(|size| size > u128::from(limits.unpacked_bytes)) {
        return Err(too_large(limits));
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
        return Err(not_a_spreadsheet(if has("word/document.xml") {
            "a Word document"
        } else {
            "a zip archive of other files"
        }));
    };
    let (mut has_merges, mut lacks_results, mut left) = (false, false, limits.unpacked_bytes);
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
            has_merges = has_merges || memmem::find(&window, b"mergeCell ").is_some();
            lacks_results = lacks_results || has_formula_without_result(&window);
            if format == FileFormat::Ods && memmem::find(&window, b"<manifest:encryption-data").is_some() {
                return Err(encrypted());
            }
            window.drain(..window.len().saturating_sub(OVERLAP));
        }
    }
    let message = "some formulas have no saved result and are read as blank; \
                   open the workbook in a spreadsheet program and save it again";
    let warnings = lacks_results.then(|| Warning::new(WarningCode::UncalculatedFormulas, message));
    Ok(Survey { format, has_merges, warnings: warnings.into_iter().collect() })
}

/// A formula whose result is the empty text is typed `str`, and has been calculated.
fn has_formula_without_result(xml: &[u8]) -> bool {
    memmem::find_iter(xml, b"</f>").any(|at| {
        FORMULAS_WITHOUT_RESULT.iter().any(|ending| xml[at..].starts_with(ending))
            && memmem::rfind(&xml[..at], b"<c ")
                .is_some_and(|cell| memmem::find(&xml[cell..at], b"t=\"str\"").is_none())
    })
}

fn too_large(limits: ReadLimits) -> Error {
    Error::new(
        ErrorCode::LimitExceeded,
        format!("the workbook unpacks to more than {} bytes", limits.unpacked_bytes),
    )
    .with_hint("split the file, or raise `limits.unpacked_size`")
}
