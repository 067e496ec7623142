//! A day or a longer period, as a plan writes it.

use chrono::{Datelike, Days, Months, NaiveDate};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::Period::{Day, DayOfWeek, Decade, Month, MonthOfYear, Quarter, Week, Year};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Period {
    Decade,
    Year,
    Quarter,
    Month,
    Week,
    Day,
    // 1 for January, whatever the year.
    MonthOfYear,
    // 1 for Monday.
    DayOfWeek,
}

/// The first day of `2024`, `2024-Q1`, `2024-03` or `2024-03-31`, and the first day after it.
pub fn bounds(period: &str) -> Option<(NaiveDate, NaiveDate)> {
    let parts: Vec<&str> = period.split('-').collect();
    let year = parts.first().filter(|year| year.len() == 4)?.parse().ok()?;
    let months_from = |month: u32, length: u32| {
        let first = NaiveDate::from_ymd_opt(year, month, 1)?;
        Some((first, first.checked_add_months(Months::new(length))?))
    };
    match parts[1..] {
        [] => months_from(1, 12),
        [part] => match part.strip_prefix('Q') {
            Some(quarter) => months_from(u32::from(quarter.parse::<u8>().ok()?.checked_sub(1)?) * 3 + 1, 3),
            None => months_from(part.parse().ok()?, 1),
        },
        [month, day] => {
            let day = NaiveDate::from_ymd_opt(year, month.parse().ok()?, day.parse().ok()?)?;
            Some((day, day.succ_opt()?))
        }
        _ => None,
    }
}

/// "March 2024" or "Q1 2024". A year and a day read well as they are.
pub(crate) fn in_words(period: &str) -> Option<String> {
    let ((first, _), (year, part)) = (bounds(period)?, period.split_once('-')?);
    match part.starts_with('Q') {
        true => Some(format!("{part} {year}")),
        false => (!part.contains('-')).then(|| first.format("%B %Y").to_string()),
    }
}

/// The day that lies some periods before another.
pub fn step_back(day: NaiveDate, period: Period, times: u32) -> Option<NaiveDate> {
    let months = |each: u32| day.checked_sub_months(Months::new(times.checked_mul(each)?));
    match period {
        Decade => months(120),
        Year => months(12),
        Quarter => months(3),
        Month => months(1),
        Week => day.checked_sub_days(Days::new(u64::from(times) * 7)),
        Day => day.checked_sub_days(Days::new(times.into())),
        MonthOfYear | DayOfWeek => None,
    }
}

/// The first and the last of the periods that a plan can write and that make up the one around `day`.
pub fn around(day: NaiveDate, period: Period) -> Option<(String, String)> {
    let whole = match period {
        Decade => return Some(((day.year() / 10 * 10).to_string(), (day.year() / 10 * 10 + 9).to_string())),
        Week => {
            let week = day.week(chrono::Weekday::Mon);
            return Some((week.checked_first_day()?.to_string(), week.checked_last_day()?.to_string()));
        }
        Year => day.year().to_string(),
        Quarter => format!("{}-Q{}", day.year(), day.month0() / 3 + 1),
        Month => format!("{}-{:02}", day.year(), day.month()),
        Day => day.to_string(),
        MonthOfYear | DayOfWeek => return None,
    };
    Some((whole.clone(), whole))
}
