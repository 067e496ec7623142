//! Headers of several rows, and the column names that they give.

use itertools::Itertools;

use super::profile::{Class, Profile, class};
use crate::address::Area;
use crate::grid::{Cell, Line, Sheet};
use crate::scalar::flag;
use crate::words::{collapsed, is_year};

const LONGEST_GROUP_NAME: usize = 100;

/// Whether these rows give every column with data a name of its own.
pub(super) fn is_complete(sheet: &Sheet, header: &[Line<'_>], profile: &Profile) -> bool {
    let mut seen = ahash::AHashSet::new();
    profile.columns().filter(|(_, class)| *class != Class::Neutral).all(|(column, _)| {
        let parts: Vec<_> =
            header.iter().filter_map(|line| line.at(column)).map(|cell| sheet.display(cell)).collect();
        !parts.is_empty() && seen.insert(parts)
    })
}

/// Whether the row between a header and the data holds units or sub-headings.
pub(super) fn continues(
    sheet: &Sheet,
    header: &[Line<'_>],
    line: Line<'_>,
    profile: &Profile,
    has_sections: bool,
) -> bool {
    let fit = profile.fit(line);
    let is_a_unit = |text: &str| text.starts_with(['(', '[']) && text.ends_with([')', ']']);
    let are_units =
        line.own().all(|cell| class(cell) == Class::Neutral || sheet.written(cell).is_some_and(is_a_unit));
    if are_units && fit.contrasting > 0 && header.last().is_some_and(|last| line.row == last.row + 1) {
        return true;
    }
    if header.last().is_some_and(|last| line.row > last.row + 1)
        || fit.contrasting == 0 && !is_years(sheet, line, 2)
    {
        return false;
    }
    let first = line.own().next().map_or(profile.left, |cell| cell.column);
    if line.is_lone() && first == profile.left {
        return !has_sections && !line.cells.iter().any(|cell| cell.has(flag::ACROSS));
    }
    let is_over_values =
        |cell: &Cell| profile.holds_values(cell.column) && (fit.contrasting == 0 || !class(*cell).is_value());
    let over_values = line.own().filter(is_over_values).filter_map(|cell| sheet.written(cell)).collect_vec();
    if (over_values.iter().all(|text| crate::scalar::quantity(text).is_some())
        || over_values.iter().any(|text| text.starts_with(['<', '>', '~'])))
        && is_complete(sheet, header, profile)
    {
        return false;
    }
    let is_labelled = line
        .own()
        .any(|cell| profile.class_at(cell.column) == Some(Class::Text) && class(cell) == Class::Text);
    let has_unit = over_values
        .iter()
        .any(|text| text.contains(['/', '%', '(', '[', '°']) && !text.eq_ignore_ascii_case("n/a"));
    let is_varied = fit.contrasting >= 2 && !over_values.iter().all_equal();
    !is_labelled || has_unit || is_varied || !is_complete(sheet, header, profile)
}

/// Whether the row just above a header names groups of its columns, as opposed to being a title or a note.
pub(super) fn is_group_row(sheet: &Sheet, line: Line<'_>, header: &[Line<'_>], profile: &Profile) -> bool {
    let columns: Vec<u16> = line.own().map(|cell| cell.column).collect();
    let texts = || line.own().filter_map(|cell| sheet.written(cell));
    let last_column = profile.left.saturating_add(profile.width() as u16 - 1);
    let Some(&first) = columns.first() else { return false };
    if line.row + 1 != header[0].row
        || columns.iter().any(|column| profile.class_at(*column).is_none())
        || texts().any(|text| text.len() > LONGEST_GROUP_NAME || text.ends_with(':'))
        || line.own().any(|cell| cell.has(flag::FINE))
    {
        return false;
    }
    if header[0].cells.iter().any(|cell| cell.has(flag::DOWN)) {
        return true;
    }
    let is_merged = line.cells.len() > columns.len();
    if line.is_lone() {
        let is_aside = texts().any(|text| {
            text.starts_with('(') || text.contains(':') || !is_merged && text.split_whitespace().count() > 4
        });
        return first > profile.left && first < last_column && profile.holds_values(first) && !is_aside;
    }
    let each_spans = columns.windows(2).all(|pair| pair[1] - pair[0] >= 2);
    let is_pair = columns == [profile.left, profile.left + 1];
    let is_over_values = first > profile.left && columns.iter().all(|column| profile.holds_values(*column));
    each_spans || is_over_values || !is_complete(sheet, header, profile) && (!is_pair || is_merged)
}

/// Whether the row under a header numbers its columns. A record may be `1, 2, 3` too, so without brackets the
/// rows below must be unlike it throughout: names first, and then fractions or large figures.
pub(super) fn is_numbering(sheet: &Sheet, line: Line<'_>, below: &[Line<'_>]) -> bool {
    let under = |cell: Cell| below.iter().filter_map(move |row| row.at(cell.column));
    let is_small = |cell: Cell| sheet.whole(cell).is_some_and(|number| number.abs() < 100);
    let is_bracketed = |cell: &Cell| sheet.whole(*cell).is_some_and(i64::is_negative);
    let is_over_large = |cell: &Cell| under(*cell).filter(|cell| is_small(*cell)).count() * 2 < below.len();
    numbers_the_columns(sheet, line)
        && below.len() >= 2
        && line.cells.iter().any(|cell| under(*cell).all(|cell| class(cell) == Class::Text))
        && (line.cells.iter().all(is_bracketed) || line.cells[1..].iter().all(is_over_large))
}

/// `(1) (2) (3)`, by which printed tables number their columns.
pub(crate) fn numbers_the_columns(sheet: &Sheet, line: Line<'_>) -> bool {
    let is_place = |(cell, place): (&Cell, i64)| {
        sheet.whole(*cell).is_some_and(|number| number == place || number == -place)
    };
    line.cells.len() >= 3 && line.cells.iter().zip(1..).all(is_place)
}

/// The header again, as at a page break.
pub(super) fn repeats(sheet: &Sheet, line: Line<'_>, header: Line<'_>) -> bool {
    line.cells.len() == header.cells.len()
        && !line.cells.is_empty()
        && line.cells.iter().zip(header.cells).all(|(cell, named)| {
            cell.column == named.column
                && cell.shape == named.shape
                && sheet.display(*cell).eq_ignore_ascii_case(&sheet.display(*named))
        })
}

/// Each column's header rows, joined with ` / `.
pub(super) fn names(sheet: &Sheet, header: &[Line<'_>], area: Area) -> Vec<Option<String>> {
    let header = match header {
        [first, .., last] if first.own().count() == last.cells.len() && numbers_the_columns(sheet, *last) => {
            &header[..header.len() - 1]
        }
        all => all,
    };
    let mut parts: Vec<Vec<String>> = vec![Vec::new(); area.width()];
    // Where a group starts in a row above, no name spreads into it from the left.
    let mut starts_group = vec![false; area.width()];
    for (level, line) in header.iter().enumerate() {
        let is_merged = line.cells.iter().any(|cell| cell.has(flag::ACROSS));
        let mut spreading: Option<String> = None;
        for (index, column) in (area.left..=area.right).enumerate() {
            let has_name_below = header[level + 1..].iter().any(|lower| lower.at(column).is_some());
            let name = match line.at(column) {
                Some(cell) => Some(collapsed(&sheet.display(cell)))
                    .filter(|name| level == 0 || !matches!(name.as_str(), "-" | "–" | "—")),
                None => spreading.take().filter(|_| has_name_below && !starts_group[index]),
            };
            starts_group[index] |= line.at(column).is_some_and(|cell| cell.is_own());
            spreading = name.clone().filter(|_| !is_merged);
            parts[index].extend(name);
        }
    }
    let joined = parts.iter().map(|parts| parts.iter().dedup().join(" / "));
    joined.map(|name| Some(name).filter(|name| !name.is_empty())).collect()
}

pub(super) fn wholes<'a>(sheet: &'a Sheet, line: Line<'a>) -> impl Iterator<Item = (u16, Option<i64>)> + 'a {
    line.own().filter(|cell| class(*cell) == Class::Number).map(|cell| (cell.column, sheet.whole(cell)))
}

pub(super) fn is_years(sheet: &Sheet, line: Line<'_>, at_least: usize) -> bool {
    wholes(sheet, line).all(|(_, value)| value.is_some_and(is_year))
        && wholes(sheet, line).count() >= at_least
}
