//! What each column of a table holds, and how well a row fits that.

use crate::grid::{Cell, Line};
use crate::scalar::CellShape;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Class {
    Text,
    Number,
    Date,
    Boolean,
    /// A missing mark or an error, which can stand in any column.
    Neutral,
}

impl Class {
    pub(super) fn is_value(self) -> bool {
        matches!(self, Self::Number | Self::Date | Self::Boolean)
    }
}

pub(super) fn class(cell: Cell) -> Class {
    match cell.shape {
        CellShape::Text => Class::Text,
        CellShape::Boolean => Class::Boolean,
        CellShape::Missing | CellShape::Error => Class::Neutral,
        shape if shape.is_date() || shape.is_clock() => Class::Date,
        _ => Class::Number,
    }
}

pub(super) fn has_values(line: Line<'_>) -> bool {
    line.own().any(|cell| class(cell).is_value())
}

/// Counts of a row's own cells.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fit {
    pub cells: usize,
    /// Values of their column's kind, and missing marks among values.
    pub conforming: usize,
    /// Anything else in a column of values.
    pub contrasting: usize,
    /// Values in a column of text, and anything outside the table.
    pub foreign: usize,
}

impl Fit {
    pub(super) fn is_data(self) -> bool {
        self.conforming > 0 && self.conforming >= self.contrasting
    }
}

#[derive(Clone, Debug)]
pub(super) struct Profile {
    pub left: u16,
    /// From `left`. `Neutral` where the sample had nothing to go by.
    columns: Vec<Class>,
    /// The most cells in a row.
    pub fullest: usize,
}

impl Profile {
    /// Judges by the rows from the first that has a value, since those above it are likely headers.
    pub(super) fn of(sample: &[Line<'_>]) -> Self {
        let wide: Vec<Line<'_>> = sample.iter().copied().filter(|line| !line.is_lone()).collect();
        let sample = if wide.is_empty() { sample } else { &wide };
        let columns = || sample.iter().flat_map(|line| line.own()).map(|cell| cell.column);
        let (left, right) = (columns().min().unwrap_or(0), columns().max().unwrap_or(0));
        let mut counts = vec![[0_usize; 5]; usize::from(right - left) + 1];
        let from = sample.iter().position(|line| has_values(*line)).unwrap_or(0);
        // The first row with values may be a header of years, so it counts only when it is alone.
        let rows = from + usize::from(sample.iter().skip(from + 1).any(|line| has_values(*line)));
        for (index, line) in sample.iter().enumerate().skip(from) {
            for cell in line.own() {
                counts[usize::from(cell.column - left)][class(cell) as usize] +=
                    if index >= rows { 8 } else { 1 };
            }
        }
        let majority = |counts: &[usize; 5]| {
            let known: usize = counts[..4].iter().sum();
            let values = [Class::Number, Class::Date, Class::Boolean];
            let found = values.into_iter().find(|class| counts[*class as usize] * 5 >= known * 3);
            if known == 0 { Class::Neutral } else { found.unwrap_or(Class::Text) }
        };
        let fullest = sample.iter().map(|line| line.own().count()).max().unwrap_or(0);
        Self { left, columns: counts.iter().map(majority).collect(), fullest }
    }

    pub(super) fn width(&self) -> usize {
        self.columns.len()
    }

    pub(super) fn class_at(&self, column: u16) -> Option<Class> {
        self.columns.get(usize::from(column.checked_sub(self.left)?)).copied()
    }

    pub(super) fn holds_values(&self, column: u16) -> bool {
        self.class_at(column).is_some_and(Class::is_value)
    }

    pub(super) fn has_values(&self) -> bool {
        self.columns.iter().any(|class| class.is_value())
    }

    /// Labels and values two by two, with blank columns between, as at the head of a form.
    pub(super) fn is_pairs(&self) -> bool {
        let mut runs = self.columns.split(|class| *class == Class::Neutral).filter(|run| !run.is_empty());
        runs.clone().count() > 1 && runs.all(|run| run.len() == 2 && run[0] == Class::Text)
    }

    pub(super) fn columns(&self) -> impl Iterator<Item = (u16, Class)> + '_ {
        (self.left..=u16::MAX).zip(self.columns.iter().copied())
    }

    /// Whether rows with the other profile could belong to this table.
    pub(super) fn admits(&self, other: &Self) -> bool {
        let known = || other.columns().filter(|(_, class)| *class != Class::Neutral);
        let agreeing = known().filter(|(column, class)| {
            self.class_at(*column).is_some_and(|mine| mine == *class || mine == Class::Neutral)
        });
        agreeing.count() * 3 >= known().count() * 2
    }

    pub(super) fn fit(&self, line: Line<'_>) -> Fit {
        let mut fit = Fit::default();
        for cell in line.own() {
            fit.cells += 1;
            match (self.class_at(cell.column), class(cell)) {
                (None, _) => fit.foreign += 1,
                (Some(Class::Text), found) => fit.foreign += usize::from(found.is_value()),
                (Some(Class::Neutral), found) => fit.conforming += usize::from(found != Class::Text),
                (Some(expected), found) if found == expected || found == Class::Neutral => {
                    fit.conforming += 1
                }
                _ => fit.contrasting += 1,
            }
        }
        fit
    }
}
