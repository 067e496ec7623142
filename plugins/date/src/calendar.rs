//! Finds the dates in a text.

use std::ops::Range;

use chrono::NaiveDate;

use crate::Order;
use crate::clock::{self, Time};
use crate::cursor::Cursor;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const BETWEEN_PARTS: &[u8] = b",-./";

#[derive(PartialEq)]
pub(crate) struct Mention {
    pub day: Day,
    pub time: Option<Time>,
    pub has_short_year: bool,
}

#[derive(PartialEq)]
pub(crate) enum Day {
    /// `None` for a day that no calendar has, such as 30 February.
    Plain(Option<NaiveDate>),
    Numbers(Numbers),
}

/// Such as `03/04/2020`, whose order the text does not show.
#[derive(PartialEq)]
pub(crate) struct Numbers(u32, u32, Year);

#[derive(Clone, Copy, PartialEq)]
enum Year {
    Full(u32),
    Short(u32),
}

impl Year {
    fn date(self, month: u32, day: u32) -> Option<NaiveDate> {
        let year = match self {
            Self::Full(year) => year,
            Self::Short(year) if year < 69 => 2000 + year,
            Self::Short(year) => 1900 + year,
        };
        NaiveDate::from_ymd_opt(year as i32, month, day).filter(|_| year > 0)
    }
}

impl Numbers {
    pub(crate) fn read(&self, order: Order) -> Option<NaiveDate> {
        let Self(first, second, last) = *self;
        match (order, last) {
            (Order::DayFirst, year) => year.date(second, first),
            (Order::MonthFirst, year) => year.date(first, second),
            (Order::YearFirst, Year::Short(day)) => Year::Short(first).date(second, day),
            (Order::YearFirst, Year::Full(_)) => None,
        }
    }
}

impl Mention {
    fn of(year: Year, day: Day) -> Self {
        Self { day, time: None, has_short_year: matches!(year, Year::Short(_)) }
    }

    fn plain(year: Year, month: u32, day: u32) -> Self {
        Self::of(year, Day::Plain(year.date(month, day)))
    }
}

pub(crate) fn mentions(text: &str) -> impl Iterator<Item = (Range<usize>, Mention)> {
    let bytes = text.as_bytes();
    let mut next = 0;
    std::iter::from_fn(move || {
        let (start, end, found) =
            (next..bytes.len()).filter(|at| may_start(bytes, *at)).find_map(|start| {
                let mut cursor = Cursor::new(text, start);
                let found = cursor.attempt(time_then_date).or_else(|| date_then_time(&mut cursor))?;
                Some((start, cursor.at, found))
            })?;
        next = end;
        Some((start..end, found))
    })
}

/// At the start of a word or a number, but not part-way through `1.2.3.2020`.
fn may_start(bytes: &[u8], at: usize) -> bool {
    bytes[at].is_ascii_alphanumeric()
        && match bytes[..at] {
            [.., b'0'..=b'9', b'.' | b'/' | b':'] => !bytes[at].is_ascii_digit(),
            [.., before] => !before.is_ascii_alphanumeric(),
            [] => true,
        }
}

fn time_then_date(cursor: &mut Cursor) -> Option<Mention> {
    let time = clock::time(cursor)?;
    cursor.gap(b",-").word(&["on"]);
    cursor.gap(b"").word(&["the"]);
    let mention = date_then_time(cursor.gap(b""))?;
    mention.time.is_none().then_some(Mention { time: Some(time), ..mention })
}

fn date_then_time(cursor: &mut Cursor) -> Option<Mention> {
    let forms = [all_numbers, year_first, day_first, month_first];
    let mut mention = forms.into_iter().find_map(|form| cursor.attempt(form))?;
    if mention.time.is_none() {
        mention.time = cursor.attempt(clock::time_after_date);
    }
    Some(mention)
}

/// `2020-04-07`, `2020. 04. 07.` and `07/04/2020`.
fn all_numbers(cursor: &mut Cursor) -> Option<Mention> {
    let leading_year = cursor.number(4..=4);
    let first = leading_year.or_else(|| cursor.number(1..=2))?;
    let mark = cursor.mark(b"-/.")?;
    let is_spaced = mark == b'.' && cursor.mark(b" ").is_some();
    let second = cursor.number(1..=2)?;
    cursor.mark(&[mark])?;
    if is_spaced {
        cursor.mark(b" ")?;
    }
    let mention = match leading_year {
        Some(year) => Mention::plain(Year::Full(year), second, cursor.number(1..=2)?),
        None => {
            let year = year(cursor)?;
            Mention::of(year, Day::Numbers(Numbers(first, second, year)))
        }
    };
    let goes_on = matches!(cursor.rest(), [next, b'0'..=b'9', ..] if *next == mark);
    (!goes_on || clock::time_after_date(&mut { *cursor }).is_some()).then_some(mention)
}

/// `2020, April 7th` and `2020, 7 April`, unless another year follows and this one was just a number.
fn year_first(cursor: &mut Cursor) -> Option<Mention> {
    let year = Year::Full(cursor.number(4..=4)?);
    cursor.gap(BETWEEN_PARTS).word(&["on"]);
    cursor.gap(b"").word(&["the"]);
    let (month, day) = cursor.gap(b"").attempt(month_and_day).or_else(|| day_and_month(cursor))?;
    let has_own_year = { *cursor }.gap(BETWEEN_PARTS).number(4..=4).is_some();
    (!has_own_year).then(|| Mention::plain(year, month, day))
}

/// `5th of March, 2019` and `05-Mar-19`.
fn day_first(cursor: &mut Cursor) -> Option<Mention> {
    let (month, day) = day_and_month(cursor)?;
    Some(Mention::plain(closing_year(cursor)?, month, day))
}

/// `March 5, 2019` and `Mar 05 10:11:12 UTC 2019`.
fn month_first(cursor: &mut Cursor) -> Option<Mention> {
    let (month, day) = month_and_day(cursor)?;
    let time = cursor.attempt(clock::time_after_date);
    Some(Mention { time, ..Mention::plain(closing_year(cursor)?, month, day) })
}

fn day_and_month(cursor: &mut Cursor) -> Option<(u32, u32)> {
    let day = day(cursor)?;
    cursor.gap(BETWEEN_PARTS).word(&["day"]);
    cursor.gap(b"").word(&["of"]);
    Some((month(cursor.gap(b""))?, day))
}

fn month_and_day(cursor: &mut Cursor) -> Option<(u32, u32)> {
    let month = month(cursor)?;
    cursor.gap(BETWEEN_PARTS).word(&["the"]);
    Some((month, day(cursor.gap(b""))?))
}

fn day(cursor: &mut Cursor) -> Option<u32> {
    let day = cursor.number(1..=2)?;
    cursor.word(&["st", "nd", "rd", "th"]);
    (!matches!(cursor.rest(), [b':', b'0'..=b'9', ..])).then_some(day)
}

fn month(cursor: &mut Cursor) -> Option<u32> {
    let word = cursor.run(u8::is_ascii_alphabetic);
    let is_spelt =
        |name: &&str| name.as_bytes().get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
    let month = MONTHS.iter().position(is_spelt)?;
    let is_usual = word.len() == 3 || word.len() == MONTHS[month].len() || word.eq_ignore_ascii_case(b"sept");
    is_usual.then_some(month as u32 + 1)
}

/// After a space, two digits are a year only at the text's end: not in `March 5, 20 people came`.
fn closing_year(cursor: &mut Cursor) -> Option<Year> {
    let is_joined = matches!(cursor.rest(), [b'-' | b'/', ..]);
    cursor.gap(BETWEEN_PARTS).word(&["of", "in"]);
    let is_marked = cursor.gap(b"").mark(b"'").is_some();
    let year = year(cursor)?;
    let ends_text = cursor.rest().is_empty() || clock::time_after_date(&mut { *cursor }).is_some();
    (matches!(year, Year::Full(_)) || is_joined || is_marked || ends_text).then_some(year)
}

fn year(cursor: &mut Cursor) -> Option<Year> {
    cursor.number(4..=4).map(Year::Full).or_else(|| cursor.number(2..=2).map(Year::Short))
}
