//! What a blank under a label means: "as above", as in an outline, or "none", as for an untreated plot.

use std::ops::Range;

use ahash::AHashMap;
use itertools::Itertools;

use crate::address::address;
use crate::grid::Sheet;
use crate::table::{Blanks, TypedColumn, TypedTable};
use crate::typing::ColumnType;
use crate::warning::{Warning, WarningCode};
use crate::words::is_year;

const MOST_INNER_COLUMNS: usize = 4;

impl TypedTable {
    /// Fills the blanks of an outline, and names the others that may mean "as above".
    pub(crate) fn settle_blanks(&mut self, sheet: &Sheet, totals: &[u32]) {
        let mut is_past_figures = false;
        for at in 0..self.columns.len() {
            let column = &self.columns[at];
            let blanks = self.lines.len().saturating_sub(column.census.cells() as usize);
            let is_label = !column.is_section
                && (at == 0 && column.typing.value_kind() != ColumnType::Double
                    || self.holds_labels(sheet, column));
            is_past_figures |= !is_label;
            if !is_label
                || blanks == 0
                || column.settings.fill_down.is_some()
                || self.cell(sheet, 0, column).is_none()
            {
                continue;
            }
            let groups = self.groups(sheet, column);
            let runs = groups.iter().filter(|group| group.len() > 1).count();
            let is_in_runs =
                runs >= 2 && runs * 4 >= groups.len() * 3 || blanks >= 2 && blanks >= groups.len();
            let is_outline =
                runs >= 2 && runs * 2 >= groups.len() && self.is_outline(sheet, at, &groups, totals);
            let column = &mut self.columns[at];
            let name = &column.name;
            let setting = format!("`columns: {{ {name:?}: {{ fill_down: true }} }}` under `read`");
            if is_outline {
                column.blanks = Blanks::Outline;
                column.fill_down(sheet, &self.lines);
            } else if is_in_runs && at == 0 {
                column.blanks = Blanks::Runs;
                let step = format!("set {setting} for the value above, or `fill_down: false` for none");
                let cause = format!("column `{name}`: {}", column.doubt_about_blanks(sheet, &self.lines));
                column.typing.warnings.push(Warning::blocking(WarningCode::BlanksUnderLabels, &cause, &step));
            } else {
                column.blanks = if is_in_runs { Blanks::Runs } else { Blanks::Gaps };
                if is_in_runs && !is_past_figures || at == 0 && !column.typing.kind.is_numeric() {
                    let message = format!(
                        "column `{name}`: its blank cells ({blanks}) are null, so a filter or a group misses their rows; if they mean the value above, set {setting}"
                    );
                    column.typing.warnings.push(Warning::new(WarningCode::BlanksUnderLabels, message));
                }
            }
        }
    }

    fn holds_labels(&self, sheet: &Sheet, column: &TypedColumn) -> bool {
        let cells = (0..self.lines.len()).filter_map(|row| self.cell(sheet, row, column));
        match column.typing.value_kind() {
            ColumnType::Integer => {
                cells.map(|cell| sheet.whole(cell)).all(|value| value.is_some_and(is_year))
            }
            kind => kind == ColumnType::Text || kind.is_date(),
        }
    }

    /// Each label's row with the blank ones under it.
    fn groups(&self, sheet: &Sheet, column: &TypedColumn) -> Vec<Range<usize>> {
        let starts = (0..self.lines.len()).filter(|row| self.cell(sheet, *row, column).is_some());
        starts.chain([self.lines.len()]).tuple_windows().map(|(start, end)| start..end).collect()
    }

    /// In an outline each group lies within one value of the columns on its left, a label is not written twice
    /// running, and a subtotal closes each group or the labels on its right start over in each. Neither
    /// proves anything where a column that is written on every row tells the groups apart.
    fn is_outline(&self, sheet: &Sheet, at: usize, groups: &[Range<usize>], totals: &[u32]) -> bool {
        let has_subtotal =
            |group: &Range<usize>| totals.binary_search(&(self.row_number(sheet, group.end - 1) + 1)).is_ok();
        let text = |row, column| self.cell(sheet, row, column).map(|cell| sheet.display(cell));
        let agree = |one, other, columns: Range<usize>| {
            self.columns[columns].iter().all(|column| text(one, column) == text(other, column))
        };
        let is_steady = |columns: Range<usize>| {
            groups.iter().all(|group| group.clone().all(|row| agree(group.start, row, columns.clone())))
        };
        let names_groups = |other: &usize| {
            let column = &self.columns[*other];
            column.census.cells() as usize == self.lines.len()
                && (*other < at || self.holds_labels(sheet, column) && is_steady(*other..*other + 1))
        };
        // For each group, a hash of what such columns, among the first `width`, call it.
        let other_names = |width: usize| -> Vec<u64> {
            let (hasher, columns) =
                (ahash::RandomState::new(), (0..width).filter(names_groups).collect::<Vec<_>>());
            let name = |row| columns.iter().map(|at| text(row, &self.columns[*at])).collect::<Vec<_>>();
            groups.iter().map(|group| hasher.hash_one(name(group.start))).collect()
        };
        let start_over = |keys: Vec<u64>| {
            let names = other_names(self.columns.len());
            let under_blanks = || {
                let named = groups.iter().zip(&names);
                named.flat_map(|(group, name)| {
                    keys[group.start + 1..group.end].iter().map(|key| (*name, *key))
                })
            };
            let mut uses: AHashMap<(u64, u64), usize> = AHashMap::new();
            under_blanks().for_each(|key| *uses.entry(key).or_default() += 1);
            under_blanks().filter(|key| uses[key] > 1).count() * 2 > under_blanks().count()
        };
        is_steady(0..at)
            && groups.windows(2).all(|pair| !agree(pair[0].start, pair[1].start, 0..at + 1))
            && (groups.iter().all(has_subtotal) && other_names(at).windows(2).any(|pair| pair[0] == pair[1])
                || self.inner_keys(sheet, at, groups).is_some_and(start_over))
    }

    /// For each row, a hash of the fewest columns right of `at` that tell the rows of every group apart.
    fn inner_keys(&self, sheet: &Sheet, at: usize, groups: &[Range<usize>]) -> Option<Vec<u64>> {
        let (hasher, mut keys) = (ahash::RandomState::new(), vec![0_u64; self.lines.len()]);
        let inner = self.columns.get(at + 1..self.columns.len() - 1)?;
        for column in inner.iter().take(MOST_INNER_COLUMNS) {
            // Whole numbers label rows only where they count up, as replicates do.
            let counts_up = |group: &Range<usize>| {
                let number = |row| self.cell(sheet, row, column).and_then(|cell| sheet.whole(cell));
                (group.start + 1..group.end)
                    .all(|row| keys[row] != keys[row - 1] || number(row - 1) < number(row))
            };
            let is_counter = column.typing.kind == ColumnType::Integer && groups.iter().all(counts_up);
            if !is_counter && !self.holds_labels(sheet, column) {
                return None;
            }
            let mut last = None;
            for (row, key) in keys.iter_mut().enumerate() {
                last = self.cell(sheet, row, column).or(last);
                *key = hasher.hash_one((*key, last.map(|cell| sheet.display(cell))));
            }
            if groups.iter().all(|group| keys[group.clone()].iter().all_unique()) {
                return Some(keys);
            }
        }
        None
    }
}

impl TypedColumn {
    pub(crate) fn doubt_about_blanks(&self, sheet: &Sheet, lines: &[u32]) -> String {
        let lines = lines.iter().map(|line| sheet.line(*line as usize));
        let mut blanks = lines.filter(|line| line.at(self.index).is_none());
        let first = blanks.next().map(|line| address(line.row, self.index)).unwrap_or_default();
        format!("its {} blank cells, such as {first}, may mean the value above or none", blanks.count() + 1)
    }
}
