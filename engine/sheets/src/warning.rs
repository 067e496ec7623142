//! What a reader guessed or set aside.

use quern_core::Error;
use quern_core::wording::clipped;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum WarningCode {
    GuessedEncoding,
    UnevenRows,
    UncalculatedFormulas,
    HiddenSheet,
    NoTable,
    NoHeader,
    InheritedHeader,
    RowsSetApart,
    PossibleTotal,
    ContinuedElsewhere,
    AmbiguousNumber,
    AmbiguousDate,
    MixedTypes,
    ErrorCells,
    FilledDown,
    Percentages,
    Mapping,
    UnitsLeftOff,
    MissingMarks,
    BlanksUnderLabels,
    AmbiguousDuration,
    PossibleSection,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Warning {
    pub code: WarningCode,
    /// The place, what was done there, and the setting that changes it.
    pub message: String,
    /// What a person must do before the values are queried or imported. The message ends with it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub required_step: Option<String>,
    /// The message without that step. Only a warning that was just raised can refuse, so it is not stored.
    #[serde(skip)]
    cause: Option<String>,
}

impl Warning {
    pub fn new(code: WarningCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), required_step: None, cause: None }
    }

    /// A doubt that any guess could turn into a wrong figure.
    pub fn blocking(code: WarningCode, cause: &str, step: &str) -> Self {
        let message = format!("{cause}; {step}");
        Self { code, message, required_step: Some(step.to_owned()), cause: Some(cause.to_owned()) }
    }

    /// Puts a place, such as a block, before the message.
    #[must_use]
    pub fn within(self, place: &str) -> Self {
        let placed = |text| format!("{place}: {text}");
        Self { message: placed(self.message), cause: self.cause.map(placed), ..self }
    }

    pub fn refusal(&self) -> Option<Error> {
        let (cause, step) = self.cause.as_ref().zip(self.required_step.as_ref())?;
        Some(Error::invalid(cause).with_hint(step))
    }
}

/// `row 4` or `rows 4, 9, 12 and 30 more`, from rows counted from 0.
pub(crate) fn rows_in_words(rows: &[u32]) -> String {
    const SHOWN: usize = 6;
    let shown: Vec<String> = rows.iter().take(SHOWN).map(|row| (row + 1).to_string()).collect();
    match rows.len() {
        1 => format!("row {}", shown[0]),
        ..=SHOWN => format!("rows {}", shown.join(", ")),
        all => format!("rows {} and {} more", shown.join(", "), all - SHOWN),
    }
}

/// The start of a text, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    clipped(text, 60)
}
