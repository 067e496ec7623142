//! The month that a header names, and the year that a sheet or a title does.

use chrono::Datelike;
use itertools::Itertools;
use quern_config::files::{DateOrder, FiscalYear};

use crate::layout::is_statistic;
use crate::scalar::{self, month_called};
use crate::words::{words, year_in};

/// Between the rows of a header of several.
const LEVELS: &str = " / ";
const SUMMING: [&str; 8] = ["total", "totals", "subtotal", "sum", "ytd", "qtd", "ltm", "ttm"];
const SPANS: [&str; 11] =
    ["q", "qtr", "quarter", "h", "half", "fy", "year", "yr", "full", "annual", "yearly"];

/// What is known of the year of a run of months.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Year {
    /// It is written with the month, as in `Jan 2024`.
    Own(i32),
    /// The same in two digits, which might be a day.
    Short(i32),
    /// `2024`
    Plain(i32),
    /// `FY24`
    Fiscal(i32),
    /// The year of the first month, as in `2024/25`.
    Season(i32),
    /// The same, as the settings give it.
    First(i32),
}

impl Year {
    /// The one year or season that a text names.
    pub(super) fn named_in(text: &str) -> Option<Self> {
        let (tokens, mut found) = (tokens(text), Vec::new());
        for (at, token) in tokens.iter().enumerate() {
            let is_fiscal = at > 0 && tokens[at - 1] == "fy";
            let year = year_in(token).or_else(|| short_year(token).filter(|_| is_fiscal));
            let follows = |first: i32| {
                year.or_else(|| short_year(token)).is_some_and(|it| (it - first).rem_euclid(100) == 1)
            };
            match (found.last_mut(), year) {
                (Some((end, last @ (Self::Plain(_) | Self::Fiscal(_)))), _)
                    if *end + 1 == at && follows(last.number()) =>
                {
                    *last = Self::Season(last.number());
                }
                (_, Some(year)) => {
                    found.push((at, if is_fiscal { Self::Fiscal(year) } else { Self::Plain(year) }))
                }
                _ => {}
            }
        }
        found.into_iter().map(|(_, year)| year).unique().exactly_one().ok()
    }

    /// The same for a title or a file's name, where a date more likely says when it was written.
    pub(super) fn in_title(text: &str) -> Option<Self> {
        let tokens = tokens(text);
        let is_dated = tokens.iter().filter(|token| is_number(token)).count() > 2
            || tokens
                .iter()
                .tuple_windows()
                .any(|(one, next)| month_called(one).is_some() && is_number(next));
        Self::named_in(text).filter(|_| !is_dated)
    }

    pub(super) fn number(self) -> i32 {
        let (Self::Own(year)
        | Self::Short(year)
        | Self::Plain(year)
        | Self::Fiscal(year)
        | Self::Season(year)
        | Self::First(year)) = self;
        year
    }

    /// The calendar year of each of some distinct months, in the order of their columns, if that is no guess.
    pub(super) fn of_each(self, months: &[Heading], fiscal: Option<FiscalYear>) -> Option<Vec<i32>> {
        let (first, last) = (months.first()?.month, months.last()?.month);
        let falls = months.iter().tuple_windows().filter(|(one, next)| next.month < one.month).count();
        let crosses_new_year = falls == 1 && last < first;
        let is_within_year = !crosses_new_year && (falls == 0 || falls + 1 == months.len());
        let are_named = months.iter().all(|it| !it.is_numbered);
        let start = match (self, fiscal) {
            (Self::Own(year) | Self::Short(year), _) => return Some(vec![year; months.len()]),
            (Self::First(year), _) if is_within_year || crosses_new_year => year,
            (Self::Plain(year), None) if is_within_year => year,
            (Self::Plain(year) | Self::Fiscal(year), _)
                if is_within_year && months.len() == 12 && are_named =>
            {
                year
            }
            (Self::Season(year), _) if crosses_new_year => year,
            (Self::Plain(year) | Self::Fiscal(year), Some(FiscalYear::Starts)) if crosses_new_year => year,
            (Self::Plain(year) | Self::Fiscal(year), Some(FiscalYear::Ends)) if crosses_new_year => year - 1,
            _ => return None,
        };
        Some(months.iter().map(|it| start + i32::from(crosses_new_year && it.month < first)).collect())
    }
}

/// The header of a month's column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Heading {
    pub month: u32,
    pub year: Option<Year>,
    /// A number may count from the start of a fiscal year.
    pub is_numbered: bool,
}

impl Heading {
    /// `names` are further names for the months, from January.
    pub(super) fn read(header: &str, order: DateOrder, names: &[String]) -> Option<Self> {
        if tokens(header).iter().any(|token| SUMMING.contains(&token.as_str())) {
            return None;
        }
        let found = header.split(LEVELS).filter_map(|level| Self::of_level(level, order, names));
        let found = found.exactly_one().ok()?;
        Some(Self { year: found.year.or_else(|| Year::named_in(header)), ..found })
    }

    fn of_level(text: &str, order: DateOrder, names: &[String]) -> Option<Self> {
        let named = |month, year| Some(Self { month, year, is_numbered: false });
        if let Some((moment, _)) = scalar::moment(text, order) {
            return named(moment.month(), Some(Year::Own(moment.year())));
        }
        let declared =
            |word: &str| (1..=12).zip(names).find(|(_, name)| name.to_lowercase() == word).map(|it| it.0);
        if let Some(month) = declared(&text.to_lowercase()) {
            return named(month, None);
        }
        let tokens = tokens(text);
        let (numbers, words): (Vec<&str>, Vec<&str>) =
            tokens.iter().map(String::as_str).partition(|it| is_number(it));
        let months =
            words.iter().filter_map(|word| declared(word).or_else(|| month_called(word))).collect_vec();
        let ordinal =
            |digits: &str| digits.parse().ok().filter(|month| digits.len() <= 2 && (1..=12).contains(month));
        match (&months[..], &numbers[..]) {
            ([month], [year]) if !words.contains(&"fy") => {
                named(*month, year_in(year).map(Year::Own).or_else(|| short_year(year).map(Year::Short)))
            }
            ([month], _) => named(*month, None),
            _ if words.iter().any(|word| !["m", "month"].contains(word)) => None,
            (_, [both]) if both.len() == 6 => {
                named(ordinal(&both[4..])?, Some(Year::Own(year_in(&both[..4])?)))
            }
            (_, [month]) => Some(Self { month: ordinal(month)?, year: None, is_numbered: true }),
            (_, [one, other]) => {
                let (year, month) = if one.len() == 4 { (one, other) } else { (other, one) };
                named(ordinal(month)?, Some(Year::Own(year_in(year)?)))
            }
            _ => None,
        }
    }
}

/// Whether a header names a figure over several months: `Total`, `Average`, `Q1`, `2024`, `Jan-Mar`.
pub(super) fn spans_months(header: &str) -> bool {
    let is_span = |level: &str| {
        let tokens = tokens(level);
        let is_of_time =
            |it: &String| SPANS.contains(&it.as_str()) || is_number(it) || month_called(it).is_some();
        !tokens.is_empty() && tokens.iter().all(is_of_time)
    };
    header.split(LEVELS).any(is_statistic)
        || words(header).iter().any(|word| SUMMING.contains(&word.as_str()))
        || header.split(LEVELS).last().is_some_and(is_span)
}

/// The runs of letters and of digits, in lower case.
fn tokens(text: &str) -> Vec<String> {
    let runs = text.chars().chunk_by(|letter| (letter.is_alphabetic(), letter.is_ascii_digit()));
    let runs = runs.into_iter().filter(|((is_letter, is_digit), _)| *is_letter || *is_digit);
    runs.map(|(_, run)| run.flat_map(char::to_lowercase).collect()).collect()
}

fn is_number(token: &str) -> bool {
    token.starts_with(|first: char| first.is_ascii_digit())
}

fn short_year(token: &str) -> Option<i32> {
    scalar::full_year(token.parse().ok().filter(|_| token.len() == 2)?, 2)
}
