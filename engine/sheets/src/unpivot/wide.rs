//! What each column of a table with a column for each month is, and which month that is.

use chrono::{Datelike, NaiveDate};
use itertools::Itertools;
use quern_config::files::{DateOrder, Unpivot};
use quern_core::{Error, Result};

use super::calendar::{Heading, Year, spans_months};
use super::is_among;
use crate::address::address;
use crate::block::Block;
use crate::table::TypedTable;
use crate::words::words;

const YEAR_HEADERS: [&str; 7] = ["year", "fy", "fiscal year", "jahr", "annee", "ano", "jaar"];

/// Columns go by their place among the block's.
pub(super) struct Wide<'a> {
    pub block: Block<'a>,
    pub settings: &'a Unpivot,
    pub months: Vec<(usize, Heading)>,
    /// They are repeated for each month.
    pub labels: Vec<usize>,
    /// They sum up months, and are left out.
    pub totals: Vec<usize>,
    /// The label that gives each row's year.
    year_column: Option<usize>,
}

impl<'a> Wide<'a> {
    /// Finds the months. The other columns are left for [`Self::sort_columns`].
    pub(super) fn new(block: Block<'a>, settings: &'a Unpivot) -> Self {
        let mut wide = Self {
            block,
            settings,
            months: Vec::new(),
            labels: Vec::new(),
            totals: Vec::new(),
            year_column: None,
        };
        let read = |order| {
            let is_listed = |at| wide.is_listed(at, &settings.keep) || wide.is_listed(at, &settings.skip);
            let month = |at| Some((at, Heading::read(wide.header(at), order, &settings.months)?));
            (0..block.columns().count()).filter(|at| !is_listed(*at)).filter_map(month).collect_vec()
        };
        // `01/02/2024` is read in the order that makes the columns different months.
        let distinct =
            |months: &Vec<(usize, Heading)>| months.iter().unique_by(|(_, it)| (it.month, it.year)).count();
        let months = [DateOrder::DayFirst, DateOrder::MonthFirst].map(read).into_iter().max_by_key(distinct);
        wide.months = months.unwrap_or_default();
        wide
    }

    pub(super) fn sort_columns(&mut self) -> Result<()> {
        let places = self.months.iter().map(|(at, _)| *at).collect_vec();
        for (at, column) in self.block.columns().enumerate().filter(|(at, _)| !places.contains(at)) {
            let has_numbers = column.typing.value_kind().is_numeric();
            let is_after_a_month = places.first().is_some_and(|first| *first < at);
            let is_among_months = is_after_a_month && places.last().is_some_and(|last| at < *last);
            if self.is_listed(at, &self.settings.skip) {
                continue;
            } else if !is_after_a_month && YEAR_HEADERS.contains(&words(self.header(at)).join(" ").as_str()) {
                self.year_column = Some(at);
            } else if self.is_listed(at, &self.settings.keep) {
            } else if (has_numbers || is_after_a_month) && spans_months(self.header(at)) {
                self.totals.push(at);
                continue;
            } else if has_numbers || is_among_months {
                return Err(Error::invalid(format!("{} is neither a month nor a total", self.cited(at))).with_hint(
                    "list it under `keep` to repeat it for each month, or under `skip`; `months` takes other names for months",
                ));
            }
            self.labels.push(at);
        }
        Ok(())
    }

    /// As it is written: a column's name is made distinct.
    pub(super) fn header(&self, at: usize) -> &'a str {
        let (typed, column) = (self.block.typed, &self.block.typed.data.columns[at]);
        let header = typed.layout.headers[usize::from(column.index - typed.layout.area.left)].as_deref();
        header.filter(|_| !column.is_section).unwrap_or_default()
    }

    /// A header with its address, for a message.
    pub(super) fn cited(&self, at: usize) -> String {
        let (layout, column) = (&self.block.typed.layout, self.block.column(at));
        let row = layout.header_rows.last().copied().unwrap_or(layout.area.top);
        format!("`{}` in {}", column.name, address(row, column.index))
    }

    fn is_listed(&self, at: usize, patterns: &[String]) -> bool {
        is_among(&self.block.column(at).name, patterns)
    }

    /// The year of the months whose headers give none, and where it was found.
    pub(super) fn year(&self) -> Option<(Year, &'static str)> {
        let declared = self.settings.year.map(|year| (Year::First(year.into()), "`year`"));
        let titles = self.block.titles().chain(self.block.inherited_titles()).filter_map(Year::in_title);
        declared
            .or_else(|| Some((Year::named_in(self.block.sheet_name()?)?, "the sheet's name")))
            .or_else(|| Some((titles.unique().exactly_one().ok()?, "the title")))
            .or_else(|| Some((Year::in_title(self.block.workbook.stem())?, "the file's name")))
    }

    pub(super) fn source_of_years(&self) -> &'static str {
        match self.year() {
            _ if self.months.iter().all(|(_, it)| it.year.is_some()) => "the headers",
            Some((_, source)) if self.year_column.is_none() => source,
            _ => "the column of years",
        }
    }

    /// For each row of the block's data or totals, the first day of each month.
    pub(super) fn dates(&self, table: &TypedTable) -> Vec<Result<Vec<NaiveDate>>> {
        let Some(at) = self.year_column else {
            return vec![self.dates_in(self.year().map(|(year, _)| year)); table.lines.len()];
        };
        let (sheet, column) = (self.block.sheet(), &table.columns[at]);
        let of_row = |row| {
            let year = table.cell(sheet, row, column).and_then(|cell| Year::named_in(&sheet.display(cell)));
            let no_year = || {
                Error::invalid(format!(
                    "{} holds no year",
                    address(table.row_number(sheet, row), column.index)
                ))
                .with_hint("write one there, or set `fill_down` for the column")
            };
            self.dates_in(Some(year.ok_or_else(no_year)?))
        };
        (0..table.lines.len()).map(of_row).collect()
    }

    fn dates_in(&self, year: Option<Year>) -> Result<Vec<NaiveDate>> {
        self.require_distinct(self.months.iter().map(|(_, it)| (it.month, it.year)).collect())?;
        let mut dates = Vec::new();
        for run in self.months.chunk_by(|(_, one), (_, next)| one.year == next.year) {
            let (first, last) = (self.cited(run[0].0), self.cited(run[run.len() - 1].0));
            let year = run[0].1.year.or(year).ok_or_else(|| {
                Error::invalid(format!(
                    "{first} has no year, and neither the sheet's name nor its title gives one"
                ))
                .with_hint("set `year`, or list the sheets that belong under `from`")
            })?;
            let headings = run.iter().map(|(_, heading)| *heading).collect_vec();
            let years = year.of_each(&headings, self.settings.fiscal_year).ok_or_else(|| {
                Error::invalid(format!("the months from {first} to {last} may not all be in {}", year.number())).with_hint(
                    "for months that run past December, set `fiscal_year` to `starts` or `ends`; or set `year`, or put the year in each header",
                )
            })?;
            dates.extend(
                years
                    .into_iter()
                    .zip(headings)
                    .filter_map(|(year, it)| NaiveDate::from_ymd_opt(year, it.month, 1)),
            );
        }
        self.require_distinct(dates.clone())?;
        self.require_years_and_not_days(&dates, year).map(|()| dates)
    }

    fn require_distinct<T: PartialEq>(&self, keys: Vec<T>) -> Result<()> {
        let twins = (0..keys.len()).tuple_combinations().find(|(one, other)| keys[*one] == keys[*other]);
        let Some((one, other)) = twins else { return Ok(()) };
        let [one, other] = [one, other].map(|at| self.cited(self.months[at].0));
        Err(Error::invalid(format!("{one} and {other} are the same month"))
            .with_hint("list the columns that do not belong under `skip`, by name or as `*Actual*`"))
    }

    /// `Jan 31` beside `Feb 28` is no month of 2031.
    fn require_years_and_not_days(&self, dates: &[NaiveDate], around: Option<Year>) -> Result<()> {
        let is_far = |date: &NaiveDate, year: i32| date.year().abs_diff(year) > 1;
        for (place, ((at, heading), date)) in self.months.iter().zip(dates).enumerate() {
            let before = place.checked_sub(1).map(|place| dates[place].year());
            if matches!(heading.year, Some(Year::Short(_)))
                && before.or(around.map(Year::number)).is_some_and(|year| is_far(date, year))
            {
                return Err(Error::invalid(format!(
                    "the number of {} may be a year or a day",
                    self.cited(*at)
                ))
                .with_hint("write the year in four digits, or list the twelve headers under `months`"));
            }
        }
        Ok(())
    }

    /// The first row whose total is the sum neither of all the months nor of some just before it.
    pub(super) fn row_that_misses(&self, total: usize) -> Option<usize> {
        let before = self.months.partition_point(|(at, _)| *at < total);
        let misses = |months: &[(usize, Heading)]| {
            (0..self.block.row_count()).find(|row| {
                let sum: f64 = months.iter().filter_map(|(at, _)| self.block.column(*at).number(*row)).sum();
                // Each month may have been rounded to cents.
                self.block
                    .column(total)
                    .number(*row)
                    .is_some_and(|own| (own - sum).abs() > 0.005 * months.len() as f64)
            })
        };
        let runs = (0..before).map(|start| &self.months[start..before]).chain([&self.months[..]]);
        runs.map(misses).collect::<Option<Vec<_>>>()?.into_iter().max()
    }
}
