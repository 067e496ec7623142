//! Extracts a length of time: `1m 58sec`, `2 hours and 5 minutes`, `1:02:03`, `PT1H30M`.
//!
//! A text with any number that it cannot place gives nothing, never a part of the whole. Months and
//! years have no fixed length, and give nothing too.

use quern_plugin::{Extractor, Value, ValueType};
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Duration {
    /// The unit of the result.
    unit: Unit,
    /// The unit of a text that is a number alone.
    bare: Option<Unit>,
    /// What `12:30` is. When absent, it gives nothing.
    clock: Option<Clock>,
}

#[derive(Clone, Copy, Default, PartialEq, PartialOrd, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Unit {
    Milliseconds,
    #[default]
    Seconds,
    Minutes,
    Hours,
    Days,
    Weeks,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Clock {
    MinutesSeconds,
    HoursMinutes,
}

impl Unit {
    fn named(word: &str) -> Option<Self> {
        Some(match word {
            "ms" | "msec" | "msecs" | "millis" | "millisecond" | "milliseconds" => Self::Milliseconds,
            "s" | "sec" | "secs" | "second" | "seconds" => Self::Seconds,
            "m" | "mn" | "min" | "mins" | "minute" | "minutes" => Self::Minutes,
            "h" | "hr" | "hrs" | "hour" | "hours" => Self::Hours,
            "d" | "day" | "days" => Self::Days,
            "w" | "wk" | "wks" | "week" | "weeks" => Self::Weeks,
            _ => return None,
        })
    }

    /// Sums are kept in whole nanoseconds, so that `0.1s 200ms` is exact.
    fn nanos(self) -> i128 {
        1_000_000 * [1, 1000, 60_000, 3_600_000, 86_400_000, 604_800_000][self as usize]
    }

    fn times(self, number: &str) -> Option<i128> {
        let (whole, fraction) = number.split_once(['.', ',']).unwrap_or((number, ""));
        // `1,500` could be either of two numbers.
        if number.len() > 20 || number.contains(',') && fraction.len() == 3 {
            return None;
        }
        let scaled = [whole, fraction].concat().parse::<i128>().ok()? * self.nanos();
        Some(scaled / 10_i128.pow(fraction.len() as u32))
    }
}

/// Each number with the word after it, and whether only spaces, commas and `and` come before it.
fn quantities(text: &str) -> impl Iterator<Item = (&str, &str, bool)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let first_digit = rest.find(|it: char| it.is_ascii_digit())?;
        let has_point =
            rest[..first_digit].strip_suffix('.').is_some_and(|it| it.is_empty() || it.ends_with(' '));
        let (gap, from_number) = rest.split_at(first_digit - usize::from(has_point));
        let run = from_number.split(|it: char| !it.is_ascii_digit() && !".,:".contains(it)).next()?;
        let number = run.trim_end_matches(['.', ',', ':']);
        let after = from_number[number.len()..].trim_start_matches([' ', '\u{A0}', '-']);
        let word = after.split(|it: char| !it.is_alphabetic()).next()?;
        rest = &after[word.len()..];
        Some((number, word, matches!(gap.trim_matches([' ', '\u{A0}', ',', '.', ':']), "" | "and" | "&")))
    })
}

impl Duration {
    fn on_a_clock(&self, clock: &str, follows_days: bool) -> Option<(Unit, i128)> {
        let parts: Vec<&str> = clock.split(':').collect();
        let units: &[Unit] = match (parts.len(), self.clock) {
            (3, _) => &[Unit::Hours, Unit::Minutes, Unit::Seconds],
            (2, _) if follows_days => &[Unit::Hours, Unit::Minutes],
            (2, Some(Clock::HoursMinutes)) => &[Unit::Hours, Unit::Minutes],
            (2, Some(Clock::MinutesSeconds)) => &[Unit::Minutes, Unit::Seconds],
            (2, None) if clock.contains('.') => &[Unit::Minutes, Unit::Seconds],
            _ => return None,
        };
        let is_under_sixty =
            |part: &&str| matches!(part.as_bytes(), [b'0'..=b'5', b'0'..=b'9'] | [b'0'..=b'5', _, b'.', ..]);
        let total = units.iter().zip(&parts).map(|(unit, part)| unit.times(part)).sum::<Option<i128>>()?;
        parts[1..].iter().all(is_under_sixty).then_some((units[0], total))
    }

    fn in_words(&self, text: &str) -> Option<i128> {
        if text.contains(['½', '¼', '¾']) || text.contains("half") || text.contains("quarter") {
            return None;
        }
        let (mut total, mut last) = (0, None::<Unit>);
        for (number, word, is_joined) in quantities(text) {
            let (unit, nanos) = match Unit::named(word) {
                _ if number.contains(':') && matches!(word, "am" | "pm") => return None,
                _ if number.contains(':') => self.on_a_clock(number, last.is_some())?,
                Some(unit) => (unit, unit.times(number)?),
                None if number == text => (self.bare?, self.bare?.times(number)?),
                None => return None,
            };
            if last.is_some_and(|last| unit >= last || !is_joined) {
                return None;
            }
            (total, last) = (total + nanos, Some(unit));
        }
        last.map(|_| total)
    }

    fn nanos(&self, text: &str) -> Option<i128> {
        let text = text.trim().to_lowercase();
        let unsigned = text.strip_prefix(['-', '−']).filter(|rest| !rest.starts_with(' '));
        let length = unsigned.unwrap_or(&text);
        let iso = length
            .strip_prefix('p')
            .filter(|rest| rest.trim_start_matches('t').starts_with(char::is_numeric));
        let nanos = match iso.map(|iso| iso.split_once('t').unwrap_or((iso, ""))) {
            Some((days, _)) if days.contains('m') => return None,
            Some((days, time)) => self.in_words(&format!("{days} {time}"))?,
            // In `-1 day, 23:00:00`, writers differ on whether the sign reaches the clock.
            None if unsigned.is_some() && length.contains('d') && length.contains(':') => return None,
            None => self.in_words(length)?,
        };
        Some(if unsigned.is_some() { -nanos } else { nanos })
    }
}

impl Extractor for Duration {
    fn result_type(&self) -> ValueType {
        ValueType::Double
    }

    fn extract(&self, text: &str) -> Option<Value> {
        Some(Value::Double(self.nanos(text)? as f64 / self.unit.nanos() as f64))
    }
}

quern_plugin::export_extractor!(Duration);
