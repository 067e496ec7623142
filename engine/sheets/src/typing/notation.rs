//! How a column writes its numbers and dates. What neither the file nor a setting decides gives no value.

use chrono::{Datelike, Utc};
use quern_config::files::{DateOrder, DecimalMark};

use super::{Conventions, Typing, UntypedColumn, only};
use crate::grid::Cell;
use crate::scalar::{self, CellShape, flag};
use crate::warning::WarningCode;

/// A short year that lies further ahead than this may as well be a century earlier.
const MOST_YEARS_AHEAD: i32 = 10;
/// Among this many whole numbers, fractions would not all have three places.
const FEWEST_TELLING_WHOLES: usize = 8;

impl UntypedColumn<'_> {
    /// False when the column has numbers of both kinds.
    pub(super) fn settle_decimal(
        &self,
        typing: &mut Typing,
        setting: Option<DecimalMark>,
        file: Conventions,
    ) -> bool {
        let count = |shape| self.census.of(shape);
        let (points, commas) = (count(CellShape::PointNumber), count(CellShape::CommaNumber));
        let own = only(points > 0, DecimalMark::Point, commas > 0, DecimalMark::Comma);
        typing.decimal = setting.or(own).or(file.decimal).unwrap_or(DecimalMark::Point);
        if points + commas > 0 {
            return own == Some(typing.decimal);
        }
        let is_comma = count(CellShape::EitherComma) > count(CellShape::EitherPoint);
        let has_either = count(CellShape::EitherComma) + count(CellShape::EitherPoint) > 0;
        if !has_either || setting.or(file.decimal).is_some() || !is_comma && file.delimiter == Some(b',') {
            return true;
        }
        let is_continental = file.delimiter == Some(b';');
        let is_grouping = match (is_comma, self.shows_grouping()) {
            (false, None | Some(false)) if !is_continental => return true,
            (false, Some(true)) if !is_continental => None,
            (true, Some(false)) if !is_continental => None,
            (true, None) if file.delimiter == Some(b',') => Some(true),
            (_, shown) => shown,
        };
        let is_point = is_comma == is_grouping.unwrap_or(is_comma != is_continental);
        typing.decimal = if is_point { DecimalMark::Point } else { DecimalMark::Comma };
        let example = self.example(|shape| matches!(shape, CellShape::EitherComma | CellShape::EitherPoint));
        if let Some(is_grouping) = is_grouping {
            let other = if is_point { "comma" } else { "point" };
            let reading = if is_grouping { "thousands" } else { "a decimal fraction" };
            let message =
                format!("{example} was read as {reading}; if that is wrong, set `decimal: {other}`");
            self.warn(typing, WarningCode::AmbiguousNumber, &message);
        } else {
            let cause = format!(
                "{example} may be thousands or a decimal fraction, and nothing in the file says which"
            );
            let step = "set `decimal: point` or `decimal: comma`";
            self.block(typing, WarningCode::AmbiguousNumber, &cause, step);
        }
        true
    }

    /// Whether the numbers beside `1,250` show that its mark groups thousands, or that it does not.
    fn shows_grouping(&self) -> Option<bool> {
        let eithers = || self.texts(CellShape::EitherComma).chain(self.texts(CellShape::EitherPoint));
        if self.texts(CellShape::EitherComma).any(|text| text.contains(['$', '£'])) {
            return Some(true);
        }
        let (mut wholes, mut hundreds, mut has_written) = (0, 0, false);
        for (_, cell) in self.cells() {
            let Some(size @ 1..) = self.sheet.whole(cell).map(i64::unsigned_abs) else { continue };
            if size >= 1000 && cell.has(flag::WRITTEN) {
                return Some(false);
            }
            wholes += 1;
            hundreds += usize::from(size >= 100);
            has_written |= cell.has(flag::WRITTEN);
        }
        // What keeps the last zero of a fraction would not write 7 without any.
        let has_padding = has_written && eithers().any(|text| text.ends_with('0'));
        (has_padding || hundreds * 2 > wholes || hundreds > 0 && wholes >= FEWEST_TELLING_WHOLES)
            .then_some(true)
    }

    /// False when the column has dates in both orders.
    pub(super) fn settle_date_order(
        &self,
        typing: &mut Typing,
        setting: Option<DateOrder>,
        file: Conventions,
    ) -> bool {
        let (days, months) = (self.census.of(CellShape::DayFirst), self.census.of(CellShape::MonthFirst));
        let own = only(days > 0, DateOrder::DayFirst, months > 0, DateOrder::MonthFirst);
        let commoner = if months > days { DateOrder::MonthFirst } else { DateOrder::DayFirst };
        typing.date_order = setting.or(own).or(file.date_order).unwrap_or(commoner);
        if days + months > 0 {
            return own == Some(typing.date_order);
        }
        // No one writes the month first with dots, or beside a decimal comma.
        let is_settled = self.census.of(CellShape::EitherDate) == 0
            || setting.or(file.date_order).is_some()
            || file.decimal == Some(DecimalMark::Comma);
        if is_settled
            || self.texts(CellShape::EitherDate).all(|text| text.chars().take(3).any(|symbol| symbol == '.'))
        {
            return true;
        }
        let dates = |order| {
            let texts = self.texts(CellShape::EitherDate).chain(self.texts(CellShape::Date));
            texts.filter_map(move |text| Some(scalar::moment(text, order)?.0.date()))
        };
        let is_monthly = |order: &DateOrder| {
            let years = || dates(*order).map(|date| date.year());
            dates(*order).all(|date| date.day() == 1)
                && years().count() > 3
                && years().min() < years().max()
                && dates(*order).any(|date| date.month() == 12)
        };
        let example = self.example(|shape| shape == CellShape::EitherDate);
        if let Some(order) = [DateOrder::DayFirst, DateOrder::MonthFirst].into_iter().find(is_monthly) {
            typing.date_order = order;
            let other = if order == DateOrder::DayFirst { "month_first" } else { "day_first" };
            let message = format!(
                "{example} was read as the first of a month, like the rest; if that is wrong, set `date_order: {other}`"
            );
            self.warn(typing, WarningCode::AmbiguousDate, &message);
        } else {
            let cause =
                format!("{example} may have the day or the month first, and nothing in the file says which");
            let step = "set `date_order: day_first` or `date_order: month_first`";
            self.block(typing, WarningCode::AmbiguousDate, &cause, step);
        }
        true
    }

    pub(super) fn doubt_century(&self, typing: &mut Typing) {
        let short_year = |cell: Cell| {
            let text = self.sheet.written(cell)?;
            let (moment, _) = scalar::moment(text, typing.date_order)?;
            scalar::has_short_year(text, moment).then(|| moment.year())
        };
        // Spares a long column of full years a second reading.
        let first = self.cells().find(|(_, cell)| cell.shape.is_date());
        if first.and_then(|(_, cell)| short_year(cell)).is_none() {
            return;
        }
        let latest = Utc::now().year() + MOST_YEARS_AHEAD;
        if let Some(example) = self.example_where(|cell| short_year(cell).is_some_and(|year| year > latest)) {
            let cause = format!("{example} may be in the 1900s or the 2000s");
            let step = "set the column's `first_year` to the earliest year that it can hold";
            self.block(typing, WarningCode::AmbiguousDate, &cause, step);
        }
    }
}
