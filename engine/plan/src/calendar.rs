//! A day or a longer period, as a plan writes it.

use chrono::{Datelike, Days, Months, NaiveDate};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::Period::{
    Day, DayOfWeek, Decade, FiscalQuarter, FiscalYear, Month, MonthOfYear, Quarter, Week, Year,
};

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
    FiscalYear,
    FiscalQuarter,
}

/// Where a dataset's weeks and fiscal years begin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Calendar {
    /// In days after Monday.
    pub week_starts: u32,
    /// 1 for January.
    pub fiscal_year_starts: Option<u32>,
}

impl Period {
    /// How many months or days it lasts. None, for one that recurs.
    pub fn length(self) -> Option<(u32, Self)> {
        Some(match self {
            Decade => (120, Month),
            Year | FiscalYear => (12, Month),
            Quarter | FiscalQuarter => (3, Month),
            Month => (1, Month),
            Week => (7, Day),
            Day => (1, Day),
            MonthOfYear | DayOfWeek => return None,
        })
    }

    /// Roughly, to tell the longer of two.
    pub fn days(self) -> Option<u32> {
        self.length().map(|(count, unit)| if unit == Day { count } else { count * 30 })
    }

    pub(crate) fn interval(self, times: u32) -> Option<String> {
        let (length, unit) = self.length()?;
        Some(format!("INTERVAL {} {}", length.checked_mul(times)?, unit.noun().to_uppercase()))
    }

    pub(crate) fn noun(self) -> &'static str {
        match self {
            Decade => "decade",
            Year => "year",
            Quarter => "quarter",
            Month | MonthOfYear => "month",
            Week => "week",
            Day => "day",
            DayOfWeek => "weekday (Monday is 1)",
            FiscalYear => "fiscal year",
            FiscalQuarter => "fiscal quarter",
        }
    }
}

/// The first day of `2024`, `2024-H1`, `2024-Q1`, `2024-03` or `2024-03-31`, and the first day after it.
pub fn bounds(period: &str) -> Option<(NaiveDate, NaiveDate)> {
    let parts: Vec<&str> = period.split('-').collect();
    let year = parts.first().filter(|year| year.len() == 4)?.parse().ok()?;
    let months_from = |month: u32, length: u32| {
        let first = NaiveDate::from_ymd_opt(year, month, 1)?;
        Some((first, first.checked_add_months(Months::new(length))?))
    };
    match parts[1..] {
        [] => months_from(1, 12),
        ["H1"] => months_from(1, 6),
        ["H2"] => months_from(7, 6),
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

/// What kind of period a plan has written. None, for a half.
pub fn period_of(written: &str) -> Option<Period> {
    let is_fiscal = written.starts_with("FY");
    Some(match written.split('-').collect::<Vec<_>>()[..] {
        [_] => {
            if is_fiscal {
                FiscalYear
            } else {
                Year
            }
        }
        [_, part] if part.starts_with('Q') => {
            if is_fiscal {
                FiscalQuarter
            } else {
                Quarter
            }
        }
        [_, part] => (!part.starts_with('H')).then_some(Month)?,
        _ => Day,
    })
}

/// "March 2024" or "Q1 2024". A year and a day read well as they are.
pub(crate) fn in_words(period: &str) -> Option<String> {
    let ((first, _), (year, part)) = (bounds(period)?, period.split_once('-')?);
    match part.starts_with(['Q', 'H']) {
        true => Some(format!("{part} {year}")),
        false => (!part.contains('-')).then(|| first.format("%B %Y").to_string()),
    }
}

/// The day that lies some periods before another.
pub fn step_back(day: NaiveDate, period: Period, times: u32) -> Option<NaiveDate> {
    let (length, unit) = period.length()?;
    let steps = times.checked_mul(length)?;
    if unit == Day {
        day.checked_sub_days(Days::new(steps.into()))
    } else {
        day.checked_sub_months(Months::new(steps))
    }
}

impl Calendar {
    /// As [`bounds`], and also of `FY2024` or `FY2024-Q1`. A fiscal year goes by the year in which it ends.
    pub fn bounds(self, period: &str) -> Option<(NaiveDate, NaiveDate)> {
        let Some(fiscal) = period.strip_prefix("FY") else { return bounds(period) };
        let ((first, after), early) = (bounds(fiscal)?, (13 - self.fiscal_year_starts?) % 12);
        step_back(first, Month, early).zip(step_back(after, Month, early))
    }

    /// The first and the last day of the period around `day`.
    pub fn days_around(self, day: NaiveDate, period: Period) -> Option<(NaiveDate, NaiveDate)> {
        let (length, unit) = period.length()?;
        if unit == Day {
            let into = (day.weekday().num_days_from_monday() + 7 - self.week_starts) % length;
            let first = step_back(day, Day, into)?;
            return Some((first, first.checked_add_days(Days::new((length - 1).into()))?));
        }
        let opening = if matches!(period, FiscalYear | FiscalQuarter) { self.fiscal_year_starts? } else { 1 };
        let months = (u32::try_from(day.year()).ok()? * 12 + day.month()).checked_sub(opening)?;
        let first = step_back(day.with_day(1)?, Month, months % length)?;
        Some((first, first.checked_add_months(Months::new(length))?.pred_opt()?))
    }

    /// The first and the last of the periods that a plan can write and that make up the one around `day`.
    pub fn around(self, day: NaiveDate, period: Period) -> Option<(String, String)> {
        let written = |day: NaiveDate| match period {
            Decade | Year => day.year().to_string(),
            Quarter => format!("{}-Q{}", day.year(), day.month0() / 3 + 1),
            Week | Day => day.to_string(),
            _ => format!("{}-{:02}", day.year(), day.month()),
        };
        self.days_around(day, period).map(|(first, last)| (written(first), written(last)))
    }
}
