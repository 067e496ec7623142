//! What a file's name says about its content.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use flate2::read::MultiGzDecoder;
use itertools::Itertools;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Format {
    Spreadsheet,
    Json,
    Parquet,
}

const ENDINGS: [(Format, &[&str]); 3] = [
    (Format::Spreadsheet, &["csv", "tsv", "tab", "txt", "xlsx", "xlsm", "xlsb", "xls", "ods"]),
    (Format::Json, &["json", "jsonl", "ndjson"]),
    (Format::Parquet, &["parquet", "parq", "pq"]),
];

impl Format {
    /// `None` for a file that Quern does not read.
    pub(crate) fn of(file: &Path) -> Option<Self> {
        let ending = ending(file);
        let (format, _) = ENDINGS.iter().find(|(_, endings)| endings.contains(&ending.as_str()))?;
        // Parquet is read from its end, which a gzip stream does not allow.
        (*format != Self::Parquet || !is_gzipped(file)).then_some(*format)
    }

    /// The endings that are read, for a message.
    pub(crate) fn endings() -> String {
        ENDINGS.iter().flat_map(|(_, endings)| *endings).join(", ")
    }
}

pub(crate) fn is_gzipped(file: &Path) -> bool {
    file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz"))
}

/// The file's name without `.gz`.
pub(crate) fn unpacked_name(file: &Path) -> &Path {
    Path::new(if is_gzipped(file) { file.file_stem() } else { file.file_name() }.unwrap_or_default())
}

/// In lower case, and without `.gz`.
pub(super) fn ending(file: &Path) -> String {
    unpacked_name(file).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The file's name without its ending and `.gz`.
pub(crate) fn stem(file: &Path) -> String {
    unpacked_name(file).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) fn unpacked(file: &Path) -> std::io::Result<Box<dyn Read>> {
    let opened = File::open(file)?;
    Ok(if is_gzipped(file) { Box::new(MultiGzDecoder::new(opened)) } else { Box::new(opened) })
}

/// Whether a file or a sheet of this name describes data, and holds none.
pub(crate) fn is_about_data(name: &str) -> bool {
    const NAMES: &str = "readme readmefirst note notes about cover coversheet info information instructions \
        help legend key metadata contents tableofcontents dictionary datadictionary codebook glossary \
        definitions license licence changelog";
    let letters: String = name.to_lowercase().chars().filter(|letter| letter.is_alphabetic()).collect();
    NAMES.split(' ').contains(letters.as_str())
}
