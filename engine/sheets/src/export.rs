//! Rows as a file for a spreadsheet program, in which no text can become a formula.

use std::borrow::Cow;

use quern_core::names::defused;
use quern_core::{Error, ErrorCode, Result};
use rust_xlsxwriter::{Format, XlsxError};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value as Json;

use crate::FileFormat;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SheetFormat {
    Csv,
    Xlsx,
}

impl SheetFormat {
    /// Below the header, on the largest sheet that Excel opens.
    pub const MOST_ROWS: usize = 1_048_575;

    pub fn extension(self) -> &'static str {
        if self == Self::Csv { "csv" } else { "xlsx" }
    }

    pub fn mime_type(self) -> &'static str {
        if self == Self::Csv { FileFormat::Csv } else { FileFormat::Xlsx }.mime_type()
    }

    pub fn write(self, headers: &[String], rows: &[Vec<Json>]) -> Result<Vec<u8>> {
        match self {
            Self::Csv => write_csv(headers, rows).map_err(Error::internal),
            Self::Xlsx => write_xlsx(headers, rows).map_err(|cause| {
                Error::new(ErrorCode::LimitExceeded, format!("the rows do not fit an xlsx file: {cause}"))
                    .with_hint("export them as csv")
            }),
        }
    }
}

fn write_csv(headers: &[String], rows: &[Vec<Json>]) -> csv::Result<Vec<u8>> {
    // Without the byte order mark, Excel reads UTF-8 as the local code page.
    let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    let field = |text: &str| defused(text).unwrap_or_else(|| text.to_owned());
    writer.write_record(headers.iter().map(|header| field(header)))?;
    for row in rows {
        writer.write_record(row.iter().map(|value| field(&text_of(value))))?;
    }
    Ok(writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

fn write_xlsx(headers: &[String], rows: &[Vec<Json>]) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet().set_freeze_panes(1, 0)?;
    for (header, column) in headers.iter().zip(0..) {
        sheet.write_string_with_format(0, column, header, &Format::new().set_bold())?;
    }
    for (values, row) in rows.iter().zip(1..) {
        for (value, column) in values.iter().zip(0..) {
            match value.as_f64() {
                Some(number) => sheet.write_number(row, column, number)?,
                None => sheet.write_string(row, column, text_of(value))?,
            };
        }
    }
    workbook.save_to_buffer()
}

fn text_of(value: &Json) -> Cow<'_, str> {
    match value {
        Json::Null => "".into(),
        Json::String(text) => text.into(),
        Json::Array(items) => items.iter().map(text_of).collect::<Vec<_>>().join("; ").into(),
        other => other.to_string().into(),
    }
}
