//! What a row of words is after blank rows, where no number or date tells a record from a header or a note.

use super::start::SAMPLE;
use crate::grid::{Cell, Line, Sheet};
use crate::words::words;

const COLUMN_NAMES: &[&str] = &[
    "name",
    "id",
    "code",
    "description",
    "meaning",
    "definition",
    "category",
    "type",
    "status",
    "variable",
    "abbreviation",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RowRole {
    Record,
    Header,
    Either,
}

/// The header and the first records of the table that may go on.
pub(super) struct Above<'a> {
    sheet: &'a Sheet,
    header: Option<Line<'a>>,
    records: &'a [Line<'a>],
}

/// How a text is written, whatever it says.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Spelling {
    is_capitalised: bool,
    /// It has a digit or an `@`, as few names of columns do.
    is_coded: bool,
}

impl<'a> Above<'a> {
    pub(super) fn new(sheet: &'a Sheet, header: &[Line<'a>], records: &'a [Line<'a>]) -> Self {
        Self { sheet, header: header.last().copied(), records: &records[..records.len().min(SAMPLE)] }
    }

    /// Of the first of these lines.
    pub(super) fn role(&self, lines: &[Line<'_>]) -> RowRole {
        let (sheet, line, below) = (self.sheet, lines[0], &lines[1..lines.len().min(SAMPLE)]);
        let name_over = |cell: Cell| self.header.and_then(|header| header.at(cell.column));
        let is_same = |one, other| sheet.display(one).eq_ignore_ascii_case(&sheet.display(other));
        let recurs = |cell: Cell| self.column(cell).any(|other| is_same(cell, other));
        let is_name = |cell: Cell| {
            self.header.is_some_and(|header| header.own().any(|name| is_same(cell, name)))
                || matches!(&words(&sheet.display(cell))[..], [word] if COLUMN_NAMES.contains(&word.as_str()))
        };
        let is_coded_alike = |cell: Cell| {
            self.form(cell).is_coded
                && name_over(cell).is_some_and(|name| !self.form(name).is_coded)
                && self.column(cell).any(|other| self.form(other).is_coded)
        };
        let heads_its_column = |cell: Cell| {
            let mut under = below.iter().filter_map(|line| line.at(cell.column)).peekable();
            name_over(cell).is_some_and(|name| self.form(name) == self.form(cell))
                && under.peek().is_some()
                && under.all(|other| self.form(other) != self.form(cell))
        };
        let stands_out = below.first().is_some_and(|next| sheet.prominence(line) > sheet.prominence(*next));
        match () {
            () if stands_out || line.own().any(|cell| is_name(cell) && !recurs(cell)) => RowRole::Header,
            () if line.own().any(|cell| recurs(cell) || is_coded_alike(cell)) => RowRole::Record,
            () if line.own().any(heads_its_column) => RowRole::Header,
            () => RowRole::Either,
        }
    }

    /// Whether it starts where the records do, and each cell is written like one of its column and no wordier.
    pub(super) fn resembles(&self, line: Line<'_>) -> bool {
        let length = |cell| words(&self.sheet.display(cell)).len();
        let is_like = |cell: Cell, other: Cell| {
            cell.shape == other.shape && self.form(cell) == self.form(other) && length(cell) <= length(other)
        };
        self.records.iter().any(|record| record.cells[0].column == line.cells[0].column)
            && line.own().all(|cell| self.column(cell).any(|other| is_like(cell, other)))
    }

    fn column(&self, of: Cell) -> impl Iterator<Item = Cell> {
        self.records.iter().filter_map(move |line| line.at(of.column))
    }

    fn form(&self, cell: Cell) -> Spelling {
        let text = self.sheet.display(cell);
        Spelling {
            is_capitalised: text.starts_with(char::is_uppercase),
            is_coded: text.contains(|symbol: char| symbol.is_ascii_digit() || symbol == '@'),
        }
    }
}
