//! Reads a time of day and its offset from UTC.

use chrono::NaiveTime;

use crate::cursor::Cursor;

#[derive(PartialEq)]
pub(crate) struct Time {
    /// `None` for a time that no clock shows, such as 25:70.
    pub of_day: Option<NaiveTime>,
    /// Seconds ahead of UTC, where the text says.
    pub offset: Option<i32>,
}

pub(crate) fn time_after_date(cursor: &mut Cursor) -> Option<Time> {
    cursor.gap(b",-.@_:(").word(&["t", "at"]);
    time(cursor.gap(b""))
}

/// `14:05`, `2:05:09.25 p.m.`, `2pm` and `14:05:09+02:00`.
pub(crate) fn time(cursor: &mut Cursor) -> Option<Time> {
    let hour = cursor.number(1..=2)?;
    let next_part = |cursor: &mut Cursor| cursor.mark(b":").and_then(|_| cursor.number(2..=2));
    // `10.30` is a time only before am or pm.
    let dotted = cursor.attempt(|cursor| cursor.mark(b".").and_then(|_| cursor.number(2..=2)));
    let minute = cursor.attempt(next_part);
    let second = cursor.attempt(next_part);
    let micros = second.and_then(|_| cursor.attempt(fraction));
    let hour = match cursor.attempt(is_afternoon) {
        Some(is_afternoon) if (1..=12).contains(&hour) => hour % 12 + if is_afternoon { 12 } else { 0 },
        Some(false) if hour > 12 => u32::MAX,
        Some(_) => hour,
        None => minute.map(|_| hour)?,
    };
    let minute = minute.or(dotted).unwrap_or(0);
    let of_day = NaiveTime::from_hms_micro_opt(hour, minute, second.unwrap_or(0), micros.unwrap_or(0));
    Some(Time { of_day, offset: offset(cursor, second.is_some()) })
}

/// The digits after a point, as microseconds.
pub(crate) fn micros(digits: &[u8]) -> u32 {
    digits.iter().chain(&[b'0'; 6]).take(6).fold(0, |micros, digit| micros * 10 + u32::from(digit - b'0'))
}

fn fraction(cursor: &mut Cursor) -> Option<u32> {
    cursor.mark(b".,")?;
    Some(cursor.run(u8::is_ascii_digit)).filter(|digits| !digits.is_empty()).map(micros)
}

fn is_afternoon(cursor: &mut Cursor) -> Option<bool> {
    let half = cursor.gap(b"").word(&["am", "pm"]).or_else(|| {
        let half = cursor.word(&["a", "p"])?;
        cursor.mark(b".")?;
        cursor.word(&["m"])?;
        cursor.mark(b".");
        Some(half)
    })?;
    Some(half == 1)
}

/// A zone's abbreviation is passed over, since many name several zones; the time stays as written.
fn offset(cursor: &mut Cursor, has_seconds: bool) -> Option<i32> {
    let is_utc = cursor.attempt(|cursor| cursor.gap(b"").word(&["z", "utc", "gmt"])).is_some();
    cursor.attempt(|cursor| {
        let name = cursor.gap(b"").run(u8::is_ascii_uppercase);
        matches!(name, [_, _, b'T'] | [_, _, _, b'T']).then_some(())
    });
    let signed = cursor.attempt(|cursor| {
        // `10:00-11:00` is a span of time, not an offset.
        let sign = cursor.gap(b"").mark(if has_seconds || is_utc { b"+-" } else { b"+" })?;
        let (hours, minutes) = match cursor.number(4..=4) {
            Some(packed) => (packed / 100, packed % 100),
            None => (cursor.number(1..=2)?, cursor.mark(b":").map_or(Some(0), |_| cursor.number(2..=2))?),
        };
        let seconds = (hours * 3600 + minutes * 60) as i32;
        let is_offset = hours <= 14 && minutes < 60 && !cursor.rest().starts_with(b":");
        is_offset.then_some(if sign == b'-' { -seconds } else { seconds })
    });
    signed.or(is_utc.then_some(0))
}
