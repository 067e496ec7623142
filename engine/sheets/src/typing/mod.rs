//! Settles each column's type, decimal mark and date order from all of its rows.

mod codes;
mod durations;
mod notation;
mod units;

use quern_config::files::{Clock, DateOrder, DecimalMark, SheetColumnSettings, SheetColumnType};
use rayon::prelude::*;

pub use self::units::Scale;
use crate::address::{Area, address};
use crate::grid::{Cell, Sheet};
use crate::scalar::{self, CellShape, SHAPE_COUNT, flag};
use crate::warning::{Warning, WarningCode, excerpt};
use crate::words::words;

/// From 1954 to 2064.
const SERIALS: std::ops::Range<i64> = 20_000..60_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnType {
    Text,
    Integer,
    Double,
    Boolean,
    Date,
    Timestamp,
    TimestampTz,
    Time,
    Duration,
}

impl ColumnType {
    pub(crate) fn is_numeric(self) -> bool {
        matches!(self, Self::Integer | Self::Double)
    }

    pub(crate) fn is_date(self) -> bool {
        matches!(self, Self::Date | Self::Timestamp | Self::TimestampTz)
    }
}

/// How many cells of each shape a column has.
#[derive(Clone, Debug, Default)]
pub struct Census {
    counts: [u32; SHAPE_COUNT],
    flags: u8,
    /// Moments with a time of day and no zone.
    unzoned: u32,
}

impl Census {
    /// One for each column of `area`, over the lines of these indices.
    pub(crate) fn take(sheet: &Sheet, lines: &[u32], area: Area) -> Vec<Self> {
        let count = |lines: &[u32]| {
            let mut columns = vec![Self::default(); area.width()];
            for cell in
                lines.iter().flat_map(|line| sheet.line(*line as usize).between(area.left, area.right).cells)
            {
                let census = &mut columns[usize::from(cell.column - area.left)];
                census.counts[cell.shape as usize] += 1;
                census.flags |= if cell.shape == CellShape::Missing { 0 } else { cell.flags };
                census.unzoned += u32::from(cell.flags & (flag::FINE | flag::ZONED) == flag::FINE);
            }
            columns
        };
        let add = |mut sums: Vec<Self>, more: Vec<Self>| {
            for (sum, more) in sums.iter_mut().zip(more) {
                sum.counts.iter_mut().zip(more.counts).for_each(|(sum, more)| *sum += more);
                sum.flags |= more.flags;
                sum.unzoned += more.unzoned;
            }
            sums
        };
        lines.par_chunks(65_536).map(count).reduce_with(add).unwrap_or_else(|| count(&[]))
    }

    pub(crate) fn of(&self, shape: CellShape) -> u32 {
        self.counts[shape as usize]
    }

    pub fn numbers(&self) -> u32 {
        CellShape::NUMBERS.iter().map(|shape| self.of(*shape)).sum()
    }

    pub fn dates(&self) -> u32 {
        CellShape::DATES.iter().map(|shape| self.of(*shape)).sum()
    }

    pub(crate) fn clocks(&self) -> u32 {
        self.of(CellShape::Time) + self.of(CellShape::Duration)
    }

    /// How many values a column of this kind can read.
    fn count_of(&self, kind: ColumnType) -> u32 {
        match kind {
            ColumnType::Text | ColumnType::Boolean => self.values(),
            ColumnType::Integer | ColumnType::Double => self.numbers(),
            ColumnType::Date | ColumnType::Timestamp | ColumnType::TimestampTz => self.dates(),
            ColumnType::Time => self.of(CellShape::Time),
            ColumnType::Duration => self.clocks(),
        }
    }

    pub(crate) fn cells(&self) -> u32 {
        self.counts.iter().sum()
    }

    pub fn values(&self) -> u32 {
        self.cells()
            - self.of(CellShape::Missing)
            - self.of(CellShape::Uncalculated)
            - self.of(CellShape::Error)
    }

    /// `NA` among words may be Namibia.
    pub(crate) fn keeps_missing_marks(&self, kind: ColumnType) -> bool {
        kind == ColumnType::Text && self.values() > (self.numbers() + self.dates()) * 2
    }

    pub(crate) fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }
}

/// What the rest of a file says, for a column that does not settle the matter itself.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Conventions {
    pub decimal: Option<DecimalMark>,
    pub date_order: Option<DateOrder>,
    pub delimiter: Option<u8>,
}

impl Conventions {
    pub(crate) fn of<'a>(columns: impl Iterator<Item = &'a Census> + Clone, delimiter: Option<u8>) -> Self {
        let any = |shape: CellShape, kind: fn(&Census) -> u32| {
            columns.clone().any(|census| census.of(shape) > 0 && kind(census) * 2 > census.values())
        };
        let [point, comma] =
            [CellShape::PointNumber, CellShape::CommaNumber].map(|it| any(it, Census::numbers));
        let [day, month] = [CellShape::DayFirst, CellShape::MonthFirst].map(|it| any(it, Census::dates));
        Self {
            decimal: only(point, DecimalMark::Point, comma, DecimalMark::Comma),
            date_order: only(day, DateOrder::DayFirst, month, DateOrder::MonthFirst),
            delimiter,
        }
    }
}

/// `Order date` and `Date sown` do, and `Sales to date` does not.
fn names_a_date(header: &str) -> bool {
    let words = words(header);
    let is_date = |word: &String| word == "date" || word == "datum";
    words == ["day"] || words.iter().any(is_date) && !words.iter().any(|word| word == "to")
}

fn only<T>(has_first: bool, first: T, has_second: bool, second: T) -> Option<T> {
    (has_first != has_second).then_some(if has_first { first } else { second })
}

#[derive(Clone, Debug)]
pub struct Typing {
    pub kind: ColumnType,
    /// For a column that is text because of its strays, what the other values are.
    pub prevalent: Option<ColumnType>,
    pub decimal: DecimalMark,
    pub date_order: DateOrder,
    pub first_year: Option<u16>,
    pub clock: Clock,
    /// Numbers may carry a unit, as in `33g`.
    pub strips_units: bool,
    pub scale: Option<Scale>,
    /// Its whole numbers may be Excel's day numbers.
    pub has_serials: bool,
    /// `1.10` is not `1.1` here.
    pub has_dotted_codes: bool,
    pub has_mixed_units: bool,
    /// Only its bare numbers are read, as those with a unit or a percent sign do not compare.
    pub has_rival_scales: bool,
    /// Every number names its own unit.
    pub has_units_throughout: bool,
    pub warnings: Vec<Warning>,
}

impl Typing {
    /// The kind of its values, strays aside.
    pub(crate) fn value_kind(&self) -> ColumnType {
        self.prevalent.unwrap_or(self.kind)
    }
}

impl Default for Typing {
    fn default() -> Self {
        Self {
            kind: ColumnType::Text,
            prevalent: None,
            decimal: DecimalMark::Point,
            date_order: DateOrder::DayFirst,
            first_year: None,
            clock: Clock::HoursMinutes,
            strips_units: false,
            scale: None,
            has_serials: false,
            has_dotted_codes: false,
            has_mixed_units: false,
            has_rival_scales: false,
            has_units_throughout: false,
            warnings: Vec::new(),
        }
    }
}

/// One column of a table, to be typed.
pub(crate) struct UntypedColumn<'a> {
    pub sheet: &'a Sheet,
    pub lines: &'a [u32],
    pub column: u16,
    pub name: &'a str,
    pub census: &'a Census,
}

impl UntypedColumn<'_> {
    fn cells(&self) -> impl Iterator<Item = (u32, Cell)> {
        let lines = self.lines.iter().map(|line| self.sheet.line(*line as usize));
        lines.filter_map(|line| Some((line.row, line.at(self.column)?)))
    }

    fn example(&self, test: impl Fn(CellShape) -> bool) -> String {
        self.example_where(|cell| test(cell.shape)).unwrap_or_default()
    }

    fn example_where(&self, test: impl Fn(Cell) -> bool) -> Option<String> {
        self.cells().find(|(_, cell)| test(*cell)).map(|(row, cell)| self.quoted(row, cell))
    }

    fn quoted(&self, row: u32, cell: Cell) -> String {
        format!("`{}` in {}", excerpt(&self.sheet.display_with_unit(row, cell)), address(row, self.column))
    }

    fn texts(&self, shape: CellShape) -> impl Iterator<Item = &str> {
        self.cells()
            .filter(move |(_, cell)| cell.shape == shape)
            .filter_map(|(_, cell)| self.sheet.written(cell))
    }

    fn warn(&self, typing: &mut Typing, code: WarningCode, message: &str) {
        typing.warnings.push(Warning::new(code, format!("column `{}`: {message}", self.name)));
    }

    fn block(&self, typing: &mut Typing, code: WarningCode, cause: &str, step: &str) {
        typing.warnings.push(Warning::blocking(code, &format!("column `{}`: {cause}", self.name), step));
    }

    pub(crate) fn settle(&self, settings: &SheetColumnSettings, file: Conventions) -> Typing {
        let mut typing = self.settle_values(settings, file);
        if let formulas @ 1.. = self.census.of(CellShape::Uncalculated) {
            let first = self.cells().find(|(_, cell)| cell.shape == CellShape::Uncalculated);
            let first = first.map(|(row, _)| address(row, self.column)).unwrap_or_default();
            let cause = match formulas {
                1 => format!("the formula in {first} was"),
                _ => format!("{formulas} formulas, the first in {first}, were"),
            };
            self.block(
                &mut typing,
                WarningCode::UncalculatedFormulas,
                &format!("{cause} saved without being calculated"),
                "open the workbook in a spreadsheet program, recalculate it (Ctrl+Alt+F9 in Excel, Ctrl+Shift+F9 in LibreOffice) and save it",
            );
        }
        typing
    }

    fn settle_values(&self, settings: &SheetColumnSettings, file: Conventions) -> Typing {
        let census = self.census;
        let strips_units = settings.column_type == Some(SheetColumnType::Numeric);
        let mut typing = Typing { strips_units, first_year: settings.first_year, ..Typing::default() };
        if settings.column_type == Some(SheetColumnType::Text) {
            return typing;
        }
        let is_forced = |to| settings.column_type == Some(to);
        let values = census.values();
        let has_one_mark = self.settle_decimal(&mut typing, settings.decimal, file);
        let has_one_order = self.settle_date_order(&mut typing, settings.date_order, file);
        let has_named_units = census.of(CellShape::Text) > 0
            && census.numbers() + census.of(CellShape::Text) == values
            && self.repeats_one_unit();
        typing.strips_units |= has_named_units;
        let is_prevalent = |count: u32| count * 2 >= values && census.of(CellShape::Code) == 0;
        let are_numbers = (is_prevalent(census.numbers()) || has_named_units) && has_one_mark;
        typing.kind = match () {
            () if is_forced(SheetColumnType::Numeric) => self.number_kind(&typing),
            () if is_forced(SheetColumnType::Date) => self.date_kind(),
            () if is_forced(SheetColumnType::Duration) || settings.clock.is_some() => ColumnType::Duration,
            () if values == 0 && census.of(CellShape::Uncalculated) > 0 => ColumnType::Double,
            () if values == 0 => ColumnType::Text,
            () if are_numbers => self.number_kind(&typing),
            () if is_prevalent(census.dates())
                && has_one_order
                && (census.unzoned == 0 || !census.has(flag::ZONED)) =>
            {
                self.date_kind()
            }
            () if census.of(CellShape::Boolean) == values => ColumnType::Boolean,
            () if is_prevalent(census.clocks()) && self.holds_durations() => ColumnType::Duration,
            () if is_prevalent(census.of(CellShape::Time)) => ColumnType::Time,
            () => ColumnType::Text,
        };
        let kind = typing.kind;
        typing.warnings.retain(|warning| match warning.code {
            WarningCode::AmbiguousDate => kind.is_date(),
            _ => kind.is_numeric(),
        });
        if kind == ColumnType::Duration {
            self.settle_clock(&mut typing, settings.clock);
        } else if kind == ColumnType::Time {
            self.doubt_time_of_day(&mut typing);
        } else if kind.is_date() && settings.first_year.is_none() {
            self.doubt_century(&mut typing);
        }
        let is_serial = |cell: Cell| {
            !cell.shape.is_value() || self.sheet.whole(cell).is_some_and(|day| SERIALS.contains(&day))
        };
        let is_dated =
            settings.column_type.map_or_else(|| names_a_date(self.name), |to| to == SheetColumnType::Date);
        typing.has_serials = is_dated && values > 0 && self.cells().all(|(_, cell)| is_serial(cell));
        if typing.has_serials {
            typing.kind = ColumnType::Date;
            let example = self.example(CellShape::is_number);
            let message = format!(
                "{example} was read as a day counted from 1900, as Excel does; `type: numeric` keeps the number"
            );
            self.warn(&mut typing, WarningCode::AmbiguousDate, &message);
            return typing;
        }
        let is_forced = settings.column_type.is_some() || settings.clock.is_some();
        let objection = match typing.kind {
            ColumnType::Text => self.mixed_quantities(),
            kind => kind.is_numeric().then(|| self.objection_to_numbers(&mut typing, is_forced)).flatten(),
        };
        match objection {
            Some(cause) => {
                // As plain text, `500 g` would rank above `2 kg`. As strays, both are counted and neither ranks.
                typing.has_rival_scales = !typing.has_dotted_codes;
                typing.prevalent = typing.has_rival_scales.then_some(ColumnType::Double);
                typing.kind = ColumnType::Text;
                typing.warnings.retain(|warning| typing.has_rival_scales && warning.required_step.is_some());
                let message = format!(
                    "it is kept as text, because {cause}; set its `type: numeric` to read the numbers as they stand"
                );
                self.warn(&mut typing, WarningCode::MixedTypes, &message);
            }
            None => self.explain(&mut typing, has_one_mark && has_one_order, is_forced),
        }
        if !is_forced && !has_named_units && census.count_of(typing.kind) < values {
            typing.prevalent = Some(std::mem::replace(&mut typing.kind, ColumnType::Text));
        }
        self.explain_nulls(&mut typing);
        typing
    }

    /// Why the column's numbers must not be summed. One that is declared numeric gets notes instead.
    fn objection_to_numbers(&self, typing: &mut Typing, is_forced: bool) -> Option<String> {
        let is_percent = self.census.has(flag::PERCENT);
        typing.scale =
            (!is_forced).then(|| if is_percent { Scale::Stated("%".to_owned()) } else { Scale::Bare });
        let mixed = self.mixed_units(typing, is_forced).or_else(|| self.mixed_percentages(typing, is_forced));
        if mixed.is_some() || is_forced {
            return mixed;
        }
        let code = self.dotted_code()?;
        typing.has_dotted_codes = true;
        Some(format!("{code} looks like a code, which as a number would lose its last zero"))
    }

    fn number_kind(&self, typing: &Typing) -> ColumnType {
        let census = self.census;
        let grouped = if typing.decimal == DecimalMark::Point {
            CellShape::EitherComma
        } else {
            CellShape::EitherPoint
        };
        let has_fraction = |(amount, _): (&str, &str)| scalar::classify(amount).1 & flag::FINE != 0;
        let is_fine = |cell: Cell| match cell.shape {
            CellShape::Text => self.sheet.written(cell).and_then(scalar::quantity).is_some_and(has_fraction),
            shape => {
                shape.is_number() && (cell.has(flag::FINE) && shape != grouped || cell.has(flag::PERCENT))
            }
        };
        let needs_a_look = census.has(flag::FINE | flag::PERCENT) || typing.strips_units;
        if needs_a_look && self.cells().any(|(_, cell)| is_fine(cell)) {
            ColumnType::Double
        } else {
            ColumnType::Integer
        }
    }

    fn date_kind(&self) -> ColumnType {
        let has_clock = self.census.has(flag::FINE)
            && self.cells().any(|(_, cell)| cell.shape.is_date() && cell.has(flag::FINE));
        match (self.census.has(flag::ZONED), has_clock) {
            (true, _) => ColumnType::TimestampTz,
            (false, true) => ColumnType::Timestamp,
            (false, false) => ColumnType::Date,
        }
    }

    /// Whether each text is a number with the same unit, which the header names or a space sets off.
    fn repeats_one_unit(&self) -> bool {
        let header = format!(" {} ", words(self.name).join(" "));
        let mut units = self.texts(CellShape::Text).map(|text| scalar::quantity(text).map(|(_, unit)| unit));
        let Some(Some(first)) = units.next() else { return false };
        units.all(|unit| unit == Some(first))
            && (header.ends_with(&format!(" {} ", words(first).join(" ")))
                || self.census.numbers() == 0
                    && self.texts(CellShape::Text).all(|text| units::set_off(text).is_some()))
    }

    fn explain(&self, typing: &mut Typing, is_consistent: bool, is_forced: bool) {
        let (census, values) = (self.census, self.census.values());
        let (numbers, dates) = (census.numbers(), census.dates());
        let is_mostly = |count: u32| count > 0 && count * 2 >= values;
        let are_durations = typing.kind == ColumnType::Duration
            || typing.kind == ColumnType::Text && census.of(CellShape::Duration) > numbers + dates;
        let (count, noun, setting, is_kind): (u32, _, _, fn(CellShape) -> bool) = if are_durations {
            (census.clocks(), "durations", "duration", CellShape::is_clock)
        } else if typing.kind == ColumnType::Time {
            (census.of(CellShape::Time), "times", "duration", |shape| shape == CellShape::Time)
        } else if typing.kind.is_date() || dates > numbers && !typing.kind.is_numeric() {
            (dates, "dates", "date", CellShape::is_date)
        } else {
            (numbers, "numbers", "numeric", CellShape::is_number)
        };
        let strips_units = typing.strips_units;
        let is_odd = |cell: Cell| {
            let has_unit = || self.sheet.written(cell).and_then(scalar::quantity).is_some();
            let is_read = is_kind(cell.shape) || strips_units && cell.shape == CellShape::Text && has_unit();
            !is_read && cell.shape.is_value()
        };
        let uneven = format!("its {noun} are not all written one way, or not the way that the settings name");
        if typing.kind == ColumnType::Text && is_mostly(count) && census.of(CellShape::Code) == 0 {
            let differs_in_zones = is_consistent && census.has(flag::ZONED);
            let cause = if differs_in_zones { "only some of its values have a time zone" } else { &uneven };
            self.warn(typing, WarningCode::MixedTypes, &format!("it is kept as text, because {cause}; set its `type: {setting}` to read the rest as {noun}"));
        } else if !matches!(typing.kind, ColumnType::Text | ColumnType::Boolean)
            && count < values
            && let Some(odd) = self.example_where(is_odd)
        {
            let message = if is_forced {
                format!("cells that cannot be read as {noun} have no value, such as {odd}")
            } else {
                let strays = values - count;
                format!(
                    "{strays} of {values} values are not {noun}, such as {odd}, and count as null among them"
                )
            };
            self.warn(typing, WarningCode::MixedTypes, &message);
        } else if is_forced && !is_consistent {
            self.warn(typing, WarningCode::MixedTypes, &uneven);
        }
        if typing.kind.is_numeric() && census.has(flag::PERCENT) {
            self.warn(typing, WarningCode::Percentages, "percentages are fractions: 12% is 0.12");
        }
    }

    fn explain_nulls(&self, typing: &mut Typing) {
        let census = self.census;
        let is_among_numbers = census.numbers() > 0 && !census.keeps_missing_marks(typing.kind);
        if is_among_numbers && census.of(CellShape::Missing) > 0 {
            let mut marks = self.cells().filter(|(_, cell)| {
                cell.shape == CellShape::Missing
                    && !cell.has(flag::DECLARED_MISSING)
                    && self.sheet.written(*cell).is_some_and(scalar::may_hide_a_value)
            });
            if let Some((row, cell)) = marks.next() {
                let (count, example) = (marks.count() + 1, self.quoted(row, cell));
                let message = format!(
                    "marks that may stand for zero, a trace or a withheld figure are null, so averages leave them out: {count}, such as {example}; list them under `missing` if they mean no value"
                );
                self.warn(typing, WarningCode::MissingMarks, &message);
            }
        }
        if let errors @ 1.. = census.of(CellShape::Error) {
            let example = self.example(|shape| shape == CellShape::Error);
            let message =
                format!("spreadsheet errors are null, and listed in `_errors`: {errors}, such as {example}");
            self.warn(typing, WarningCode::ErrorCells, &message);
        }
    }
}
