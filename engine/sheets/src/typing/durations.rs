//! Tells lengths of time from times of day, and hours and minutes from minutes and seconds.

use quern_config::files::Clock;

use super::{Subject, Typing};
use crate::grid::Cell;
use crate::scalar::Shape;
use crate::warning::WarningCode;
use crate::words::words;

const DURATION_WORDS: &[&str] =
    &["duration", "elapsed", "spent", "worked", "runtime", "dauer", "duree", "idotartam"];
const HOUR_WORDS: &[&str] = &["h", "hh", "hr", "hrs", "hours"];
const MINUTE_WORDS: &[&str] = &["ss", "sec", "seconds", "min", "mins", "minutes"];

impl Subject<'_> {
    /// Whether one of the values that are written like a clock, or the header, shows a length of time.
    pub(super) fn holds_durations(&self) -> bool {
        let is_read = |cell: Cell| self.sheet.duration(cell, Clock::HoursMinutes).is_some();
        (self.census.of(Shape::Duration) > 0 || self.is_named_with(DURATION_WORDS))
            && self.cells().all(|(_, cell)| cell.shape != Shape::Time || is_read(cell))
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
            self.block(
                typing,
                WarningCode::AmbiguousDuration,
                &format!("{example} may be hours and minutes, or minutes and seconds"),
                "set the column's `clock` to `hours_minutes` or `minutes_seconds`, or its `type` to `text`",
            );
        }
    }

    fn is_named_with(&self, names: &[&str]) -> bool {
        words(self.name).iter().any(|word| names.contains(&word.as_str()))
    }
}
