//! One table written as many files, as Spark, Hive, Arrow and Dask do: `costs/year=2023/part-0.parquet`.

use std::path::Path;

use itertools::Itertools;
use percent_encoding::percent_decode_str;
use quern_core::Value;

use super::Format;

const NO_VALUE: &str = "__HIVE_DEFAULT_PARTITION__";

/// `part-00000-….json` in any format; `part-0.parquet` and `part.0.parquet` too, which nobody names by hand.
pub(crate) fn is_part(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let number = name.strip_prefix("part").and_then(|rest| rest.strip_prefix(['-', '.'])).unwrap_or_default();
    let digits = number.bytes().take_while(u8::is_ascii_digit).count();
    Format::of(file).is_some_and(|format| digits >= if format == Format::Parquet { 1 } else { 5 })
}

/// What the names of one job's parts share: all that follows their number.
pub(crate) fn job_of(file: &Path) -> Option<&str> {
    let name = file.file_name()?.to_str().filter(|_| is_part(file))?;
    Some(name["part-".len()..].trim_start_matches(|letter: char| letter.is_ascii_digit()))
}

pub(super) fn is_partition(folder: &Path) -> bool {
    key_and_value(folder).is_some()
}

/// The folder above the file's partitions.
pub(super) fn table_folder(file: &Path) -> &Path {
    file.ancestors().skip(1).find(|folder| !is_partition(folder)).unwrap_or(file)
}

/// The columns that a file's folders give its rows, outermost first.
pub(crate) fn partition_values(file: &Path) -> Vec<(String, Value)> {
    let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let typed = |text: String| match text.parse::<i64>() {
        Ok(number) if number.to_string() == text => Value::Integer(number),
        _ if text == NO_VALUE => Value::Null,
        _ => Value::Text(text),
    };
    let inmost_first = file.ancestors().skip(1).filter_map(key_and_value).unique_by(|(key, _)| *key);
    let mut values = inmost_first.map(|(key, value)| (decoded(key), typed(decoded(value)))).collect_vec();
    values.reverse();
    values
}

fn key_and_value(folder: &Path) -> Option<(&str, &str)> {
    folder
        .file_name()?
        .to_str()?
        .split_once('=')
        .filter(|(key, value)| !key.is_empty() && !value.contains('='))
}
