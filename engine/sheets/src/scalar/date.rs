//! Dates and times as people write them.

use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta};
use quern_config::files::DateOrder;
use quern_core::names::unaccented;

use super::{CellShape, flag};

/// English, German, French, Spanish, Italian, Dutch and Hungarian. Three letters or more name a month.
const MONTHS: [&[&str]; 12] = [
    &["january", "januar", "janvier", "enero", "gennaio", "januari", "január", "jänner"],
    &["february", "februar", "février", "febrero", "febbraio", "februari", "február"],
    &["march", "märz", "mrz", "mars", "marzo", "maart", "március"],
    &["april", "avril", "abril", "aprile", "április"],
    &["may", "mai", "mayo", "maggio", "mei", "május"],
    &["june", "juni", "juin", "junio", "giugno", "június"],
    &["july", "juli", "juillet", "julio", "luglio", "július"],
    &["august", "août", "agosto", "augustus", "augusztus"],
    &["september", "septembre", "septiembre", "settembre", "szeptember"],
    &["october", "oktober", "octobre", "octubre", "ottobre", "október"],
    &["november", "novembre", "noviembre"],
    &["december", "dezember", "décembre", "diciembre", "dicembre"],
];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const FILLERS: [&str; 6] = ["st", "nd", "rd", "th", "of", "de"];
/// Two-digit years below this are in the 2000s, as in POSIX.
const CENTURY_PIVOT: u32 = 69;

/// The readings of a date under each order, which are the same when its form settles the order.
struct DateCandidates {
    day_first: Option<NaiveDate>,
    month_first: Option<NaiveDate>,
    is_fixed: bool,
    time: NaiveTime,
    offset: Option<TimeDelta>,
}

pub(super) fn classify(text: &str) -> Option<(CellShape, u8)> {
    let readings = read(text)?;
    let shape = match (readings.day_first, readings.month_first) {
        (None, None) => return None,
        (day_first, month_first) if readings.is_fixed || day_first == month_first => CellShape::Date,
        (Some(_), Some(_)) => CellShape::EitherDate,
        (Some(_), None) => CellShape::DayFirst,
        (None, Some(_)) => CellShape::MonthFirst,
    };
    let flags = match readings.offset {
        Some(_) => flag::FINE | flag::ZONED,
        None if readings.time != NaiveTime::MIN => flag::FINE,
        None => 0,
    };
    Some((shape, flags))
}

/// The date and time as written, and its offset from UTC if it gives one.
pub(crate) fn moment(text: &str, order: DateOrder) -> Option<(NaiveDateTime, Option<TimeDelta>)> {
    let readings = read(text)?;
    let date = if order == DateOrder::DayFirst { readings.day_first } else { readings.month_first };
    Some((date?.and_time(readings.time), readings.offset))
}

/// Whether `text`, which was read as `moment`, gives only two digits of the year.
pub(crate) fn has_short_year(text: &str, moment: NaiveDateTime) -> bool {
    !text.contains(&moment.year().to_string())
}

/// `9:30`, `09:30:15.25` or `9:30 pm`.
pub(crate) fn time(text: &str) -> Option<NaiveTime> {
    let (clock, suffix) = text
        .split_at(text.find(|symbol: char| !matches!(symbol, '0'..='9' | ':' | '.')).unwrap_or(text.len()));
    let mut parts = clock.splitn(3, ':');
    let (hour, minute) = (parts.next()?, parts.next().filter(|minute| minute.len() == 2)?);
    let seconds = parts.next().unwrap_or("00");
    let (second, fraction) = seconds.split_once('.').unwrap_or((seconds, ""));
    let hour: u32 =
        hour.parse().ok().filter(|_| hour.len() <= 2 && second.len() == 2 && fraction.len() <= 9)?;
    let hour = match suffix.trim() {
        "" => hour,
        half if half.eq_ignore_ascii_case("am") && hour <= 12 => hour % 12,
        half if half.eq_ignore_ascii_case("pm") && hour <= 12 => hour % 12 + 12,
        _ => return None,
    };
    let nanos = if fraction.is_empty() {
        0
    } else {
        fraction.parse::<u32>().ok()? * 10_u32.pow(9 - fraction.len() as u32)
    };
    NaiveTime::from_hms_nano_opt(hour, minute.parse().ok()?, second.parse().ok()?, nanos)
}

fn read(text: &str) -> Option<DateCandidates> {
    if text.len() < 6 {
        return None;
    }
    let (date, time, offset) = match text.bytes().position(|byte| byte == b':') {
        None => (text, NaiveTime::MIN, None),
        Some(colon) => {
            let (date, clock) =
                text.split_at(text[..colon].trim_end_matches(|digit: char| digit.is_ascii_digit()).len());
            let (clock, offset) = split_offset(clock)?;
            (date.strip_suffix(['T', 't', ' '])?.trim_end_matches([' ', ',']), time(clock)?, offset)
        }
    };
    let (day_first, month_first, is_fixed) =
        numeric(date).or_else(|| worded(date).map(|date| (Some(date), Some(date), true)))?;
    Some(DateCandidates { day_first, month_first, is_fixed, time, offset })
}

fn split_offset(clock: &str) -> Option<(&str, Option<TimeDelta>)> {
    if let Some(bare) = ["Z", "z", "UTC", "GMT"].iter().find_map(|zone| clock.strip_suffix(zone)) {
        return Some((bare.trim_end(), Some(TimeDelta::zero())));
    }
    let Some(sign) = clock.find(['+', '-']) else { return Some((clock, None)) };
    let digits = clock[sign + 1..].replace(':', "");
    let value = i64::from(digits.parse::<u16>().ok()?);
    let minutes = match digits.len() {
        2 => value * 60,
        4 => value / 100 * 60 + value % 100,
        _ => return None,
    };
    let minutes = if clock[sign..].starts_with('-') { -minutes } else { minutes };
    Some((clock[..sign].trim_end(), Some(TimeDelta::minutes(minutes))))
}

fn numeric(text: &str) -> Option<(Option<NaiveDate>, Option<NaiveDate>, bool)> {
    let separator = text.bytes().find(|byte| !byte.is_ascii_digit()).filter(|byte| b"-/.".contains(byte))?;
    let (mut parts, mut at) = ([(0_u32, 0_usize); 3], 0);
    for byte in text.strip_suffix('.').unwrap_or(text).bytes() {
        match byte {
            b'0'..=b'9' if parts[at].1 < 4 => {
                parts[at] = (parts[at].0 * 10 + u32::from(byte - b'0'), parts[at].1 + 1)
            }
            b' ' if parts[at].1 == 0 => {}
            _ if byte == separator && at < 2 => at += 1,
            _ => return None,
        }
    }
    match parts {
        [(year, 4), (month, 1..=2), (day, 1..=2)] => {
            let date = NaiveDate::from_ymd_opt(year.cast_signed(), month, day).filter(|_| year >= 1000);
            Some((date, date, true))
        }
        // `1.2.10` is a version or a section, so a short year needs slashes or padded parts.
        [(first, a @ 1..=2), (second, b @ 1..=2), (year, digits @ (2 | 4))]
            if digits == 4 || separator == b'/' || a + b == 4 =>
        {
            let year = full_year(year, digits)?;
            let date = |month, day| NaiveDate::from_ymd_opt(year, month, day);
            Some((date(second, first), date(first, second), false))
        }
        _ => None,
    }
}

/// `11 May 1875`, `May 11th, 1875`, `11-May-75`, `Tue, 11 May 1875`.
fn worded(text: &str) -> Option<NaiveDate> {
    // Most text with a digit is a name such as `site 12`, and looking for a month in it is slow.
    let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    if (0..text.len()).filter(|at| is_digit(*at) && !is_digit(at + 1)).count() != 2 {
        return None;
    }
    let (mut numbers, mut count, mut month) = ([(0_u32, 0_usize); 2], 0, None);
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let is_digit = first.is_ascii_digit();
        let is_alike = |symbol: char| if is_digit { symbol.is_ascii_digit() } else { symbol.is_alphabetic() };
        let (token, after) = rest.split_at(rest.find(|symbol| !is_alike(symbol)).unwrap_or(rest.len()));
        if is_digit {
            *numbers.get_mut(count)? = (token.parse().ok()?, token.len());
            count += 1;
        } else if token.len() < 2 {
            return None;
        } else if !FILLERS.iter().any(|filler| filler.eq_ignore_ascii_case(token)) {
            match month_named(token) {
                Some(found) if month.is_none() => month = Some(found),
                None if WEEKDAYS.iter().any(|day| abbreviates(token, day)) => {}
                _ => return None,
            }
        }
        rest = after.trim_start_matches([' ', ',', '.', '-', '/']);
    }
    match numbers {
        [(year, digits @ 4), (day, 1..=2)] | [(day, 1..=2), (year, digits @ (2 | 4))] => {
            NaiveDate::from_ymd_opt(full_year(year, digits)?, month?, day)
        }
        _ => None,
    }
}

fn month_named(word: &str) -> Option<u32> {
    let word = if word.is_ascii() { word } else { &word.to_lowercase() };
    let index = MONTHS.iter().position(|names| names.iter().any(|name| abbreviates(word, name)))?;
    Some(index as u32 + 1)
}

/// The month that a word in lower case names, with or without its accents.
pub(crate) fn month_called(word: &str) -> Option<u32> {
    let plain = |text: &str| unaccented(text).collect::<String>();
    let word = plain(word);
    let is_it = |names: &[&str]| names.iter().any(|name| abbreviates(&word, &plain(name)));
    (1..).zip(MONTHS).find(|(_, names)| is_it(names)).map(|(month, _)| month)
}

fn abbreviates(word: &str, name: &str) -> bool {
    word.len() >= 3
        && name.as_bytes().get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
}

pub(crate) fn full_year(year: u32, digits: usize) -> Option<i32> {
    match digits {
        2 if year < CENTURY_PIVOT => Some(2000 + year),
        2 => Some(1900 + year),
        _ => (year >= 1000).then_some(year),
    }
    .map(u32::cast_signed)
}
