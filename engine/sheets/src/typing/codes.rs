//! Codes that look like decimal numbers: version `1.10` is not version `1.1`.

use super::UntypedColumn;
use crate::grid::Cell;
use crate::scalar::CellShape;
use crate::words::words;

/// The last word of a header over codes.
const CODE_WORDS: &[&str] = &[
    "version",
    "ver",
    "release",
    "revision",
    "rev",
    "build",
    "code",
    "id",
    "no",
    "nr",
    "ref",
    "section",
    "clause",
    "chapter",
    "paragraph",
];
const SAMPLED_CELLS: usize = 1000;

impl UntypedColumn<'_> {
    /// An example, if the header names codes or the values count on from `1.9` to `1.10`.
    pub(super) fn dotted_code(&self) -> Option<String> {
        if self.census.of(CellShape::PointNumber) == 0 {
            return None;
        }
        let parts = |cell: Cell| self.sheet.written(cell)?.split_once('.');
        // `NO` and `ID` may also be a gas and a diameter, so the fractions must differ in length too.
        let lengths = || self.cells().filter_map(|(_, cell)| Some(parts(cell)?.1.len()));
        let is_named = words(self.name).last().is_some_and(|word| CODE_WORDS.contains(&word.as_str()));
        if is_named && lengths().min() < lengths().max() {
            return self.example_where(|cell| {
                parts(cell).is_some_and(|(_, minor)| {
                    minor.len() > 1 && minor.ends_with('0') && !minor.starts_with('0')
                })
            });
        }
        let sample: Vec<(u32, Cell)> = self.cells().take(SAMPLED_CELLS).collect();
        let counts_on = |run: &&[(u32, Cell)]| {
            let major = parts(run[0].1).map_or("", |(major, _)| major);
            run.iter().zip(["8", "9", "10"]).all(|((_, cell), minor)| parts(*cell) == Some((major, minor)))
        };
        sample.windows(3).find(counts_on).map(|run| self.quoted(run[2].0, run[2].1))
    }
}
