//! Tells the blank column between two tables from a spacer inside one.

use super::profile::{Class, class};
use super::start::SAMPLE;
use crate::address::Area;
use crate::grid::{Line, Sheet};

/// The area cut at each blank column that parts two tables. Margins go to the strip on their right.
pub(super) fn cut(sheet: &Sheet, lines: &[Line<'_>], area: Area) -> Vec<Area> {
    let mut is_used: Vec<bool> = Vec::new();
    for cell in lines.iter().filter(|line| !line.is_lone()).flat_map(|line| line.own()) {
        let column = usize::from(cell.column);
        if column >= is_used.len() {
            is_used.resize(column + 1, false);
        }
        is_used[column] = true;
    }
    let (mut runs, mut column) = (Vec::new(), 0);
    for run in is_used.chunk_by(|a, b| a == b) {
        if run[0] {
            runs.push((column as u16, (column + run.len() - 1) as u16));
        }
        column += run.len();
    }
    let [first, rest @ ..] = runs.as_slice() else { return vec![area] };
    let (mut strips, mut left, mut joined) = (Vec::new(), area.left, *first);
    for run in rest {
        if are_one_table(sheet, &Side::of(lines, joined), &Side::of(lines, *run)) {
            joined.1 = run.1;
        } else {
            strips.push(Area { left, right: joined.1, ..area });
            (left, joined) = (joined.1 + 1, *run);
        }
    }
    strips.push(Area { left, ..area });
    strips
}

/// The rows on one side of a blank column, without titles and notes.
struct Side<'a> {
    columns: (u16, u16),
    lines: Vec<Line<'a>>,
}

impl<'a> Side<'a> {
    fn of(lines: &[Line<'a>], columns: (u16, u16)) -> Self {
        let parts =
            lines.iter().filter(|line| !line.is_lone()).map(|line| line.between(columns.0, columns.1));
        let mut lines: Vec<Line<'a>> = parts.filter(|line| !line.is_blank()).collect();
        if columns.0 < columns.1 && lines.iter().any(|line| !line.is_lone()) {
            lines.truncate(lines.iter().rposition(|line| !line.is_lone()).map_or(0, |last| last + 1));
        }
        Self { columns, lines }
    }

    fn is_one_column(&self) -> bool {
        self.columns.0 == self.columns.1
    }

    fn header(&self) -> Option<Line<'a>> {
        self.lines.iter().take(SAMPLE).copied().find(|line| !line.is_lone()).or(self.lines.first().copied())
    }

    fn mostly(&self, column: u16, test: impl Fn(Class) -> bool) -> bool {
        let below = self.lines.iter().skip(self.lines.len().min(8) / 4 + 1).take(SAMPLE);
        let classes = below.filter_map(|line| line.at(column)).map(class);
        let known = classes.filter(|class| *class != Class::Neutral);
        known.clone().filter(|class| test(*class)).count() * 2 > known.count()
    }

    /// Labels first and then numbers, as a table of its own has.
    fn stands_alone(&self) -> bool {
        let has_numbers = |column| self.mostly(column, |class| class == Class::Number);
        self.mostly(self.columns.0, |class| matches!(class, Class::Text | Class::Date))
            && (self.columns.0..=self.columns.1).skip(1).any(has_numbers)
    }

    fn has_row(&self, row: u32) -> bool {
        self.lines.binary_search_by_key(&row, |line| line.row).is_ok()
    }
}

fn are_one_table(sheet: &Sheet, left: &Side<'_>, right: &Side<'_>) -> bool {
    let (Some(left_header), Some(right_header)) = (left.header(), right.header()) else { return false };
    let (left_last, right_last) =
        (left.lines[left.lines.len() - 1].row, right.lines[right.lines.len() - 1].row);
    let beside =
        right.lines.iter().filter(|line| left.has_row(line.row) || line.row < left.lines[0].row).count();
    if beside * 10 < right.lines.len() * 9 {
        return false;
    }
    if right.is_one_column() {
        // A named column belongs to the table, and scattered remarks do not.
        let top = sheet.display(right_header.cells[0]);
        let is_named = left.has_row(right_header.row)
            && right_header.row <= left_header.row + 1
            && top.split_whitespace().count() <= 3
            && !top.contains(':');
        let is_filled = right.lines.len() * 2 > left.lines.len();
        let is_prose = right.mostly(right.columns.0, |class| class == Class::Text) && !is_named;
        return is_named && right.has_row(left_header.row) && right.lines.len() > 1 || is_filled && !is_prose;
    }
    if left.is_one_column() {
        return left.lines.len() * 2 > right.lines.len();
    }
    let first_name = |line: Line<'_>| sheet.display(line.cells[0]).to_lowercase();
    let has_own_title =
        |side: &Side<'_>| side.lines[0].is_lone() && side.lines[0].cells[0].column == side.columns.0;
    let is_aligned = left_last == right_last
        && left.has_row(right_header.row)
        && right_header.row.abs_diff(left_header.row) <= 2;
    let has_labels = right.mostly(right.columns.0, |class| class != Class::Number);
    let is_ragged_spacer =
        !has_labels && left.has_row(right_header.row) && right.lines.len() * 5 >= left.lines.len() * 4;
    let is_own_table = first_name(left_header) == first_name(right_header)
        || right.stands_alone() && left.stands_alone()
        || has_own_title(left) && has_own_title(right) && has_labels;
    (is_aligned || is_ragged_spacer) && !is_own_table
}
