//! Tells lengths of time from times of day, and hours and minutes from minutes and seconds.

use quern_config::files::Clock;

use super::{Typing, UntypedColumn};
use crate::grid::Cell;
use crate::scalar::CellShape;
use crate::warning::WarningCode;
use crate::words::words;

const DURATION_WORDS: &[&str] =
    &["duration", "elapsed", "spent", "worked", "runtime", "length", "pace", "dauer", "duree", "idotartam"];
const MOMENT_WORDS: &[&str] =
    &["start", "end", "from", "to", "at", "when", "arrival", "departure", "clock", "uhrzeit"];
const HOUR_WORDS: &[&str] = &["h", "hh", "hr", "hrs", "hours"];
const MINUTE_WORDS: &[&str] = &["ss", "sec", "seconds", "min", "mins", "minutes"];

impl UntypedColumn<'_> {
    /// Whether one of the values that are written like a clock, or the header, shows a length of time.
    pub(super) fn holds_durations(&self) -> bool {
        let is_read = |cell: Cell| self.sheet.duration(cell, Clock::HoursMinutes).is_some();
        let has_no_hours = self.is_named_with(&["ss", "mins", "minutes"]) && !self.is_named_with(HOUR_WORDS);
        (self.census.of(CellShape::Duration) > 0 || self.is_named_with(DURATION_WORDS) || has_no_hours)
            && self.cells().all(|(_, cell)| cell.shape != CellShape::Time || is_read(cell))
    }

    pub(super) fn settle_clock(&self, typing: &mut Typing, setting: Option<Clock>) {
        let named = [(HOUR_WORDS, Clock::HoursMinutes), (MINUTE_WORDS, Clock::MinutesSeconds)]
            .into_iter()
            .find_map(|(names, clock)| self.is_named_with(names).then_some(clock));
        let reads_two_ways = |cell: Cell| {
            self.sheet.duration(cell, Clock::HoursMinutes) != self.sheet.duration(cell, Clock::MinutesSeconds)
        };
        if let Some(clock) = setting.or(named) {
            typing.clock = clock;
        } else if let Some(example) = self.example_where(reads_two_ways) {
            let cause = format!("{example} may be hours and minutes, or minutes and seconds");
            let step =
                "set the column's `clock` to `hours_minutes` or `minutes_seconds`, or its `type` to `text`";
            self.block(typing, WarningCode::AmbiguousDuration, &cause, step);
        }
    }

    /// `3:45` is a time of day only by default, unless the header, an `am` or a logger's `03:45` shows it.
    pub(super) fn doubt_time_of_day(&self, typing: &mut Typing) {
        let times = || self.texts(CellShape::Time);
        let is_shown = self.is_named_with(MOMENT_WORDS)
            || times().next().is_none()
            || times().any(|text| text.ends_with(char::is_alphabetic))
            || self.is_named_with(&["time"]) && times().all(|text| text.find(':') == Some(2));
        if !is_shown {
            let message = format!(
                "{} was read as a time of day; if it is a length of time, set the column's `type` to `duration`",
                self.example(|shape| shape == CellShape::Time)
            );
            self.warn(typing, WarningCode::AmbiguousDuration, &message);
        }
    }

    fn is_named_with(&self, names: &[&str]) -> bool {
        words(self.name).iter().any(|word| names.contains(&word.as_str()))
    }
}
