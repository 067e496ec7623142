//! Where the next table begins, and which of its first rows are its header.

use std::ops::Range;

use super::header::{self, is_years, wholes};
use super::profile::{Class, Profile, class, has_values};
use super::statistics::is_statistic;
use crate::grid::{Line, Sheet};
use crate::scalar::{CellShape, flag};
use crate::words::is_year;

/// Rows that show what a table's columns hold. Types are settled later, from all rows.
pub(super) const SAMPLE: usize = 40;
/// With more rows of text than this above the first value, they are data and not a header.
const DEEPEST_HEADER: usize = 7;

pub(super) struct Start {
    /// Indices of lines. When there is no header, the empty range at the first row of data.
    pub header: Range<usize>,
    pub profile: Profile,
}

impl Start {
    pub(super) fn body(&self) -> usize {
        self.header.end
    }

    /// `expects_header` is false inside a table, where a row must prove that it is not more data.
    pub(super) fn find(sheet: &Sheet, lines: &[Line<'_>], from: usize, expects_header: bool) -> Option<Self> {
        let first = (from..lines.len())
            .find(|at| !lines[*at].is_lone() && !is_remark(sheet, lines, *at) && !is_caption(lines, *at))?;
        let end = sample_end(sheet, lines, first);
        let profile = Profile::of(&lines[first..end]);
        let Some(first_data) =
            first_data(sheet, &lines[first..end], &profile, expects_header).map(|at| first + at)
        else {
            return Some(Self { header: text_header(sheet, lines, from, first..end), profile });
        };
        let Some(main) = main_header(sheet, lines, first..first_data) else {
            return Some(Self { header: first_data..first_data, profile });
        };
        let below = &lines[first_data..end];
        let has_sections = below.iter().any(|line| line.is_lone() && class(line.cells[0]) == Class::Text);
        let mut header = main..main + 1;
        while header.end < first_data
            && header::continues(sheet, &lines[header.clone()], lines[header.end], &profile, has_sections)
        {
            header.end += 1;
        }
        if let Some([line, below @ ..]) = lines[..end].get(header.end..) {
            header.end += usize::from(header::is_numbering(sheet, *line, below));
        }
        while header.start > from
            && header::is_group_row(sheet, lines[header.start - 1], &lines[header.clone()], &profile)
        {
            header.start -= 1;
        }
        Some(Self { header, profile })
    }
}

/// `Exported: | today`, or a comment, above the table proper.
fn is_remark(sheet: &Sheet, lines: &[Line<'_>], at: usize) -> bool {
    let texts = || lines[at].own().map(|cell| sheet.written(cell).unwrap_or_default());
    let is_narrower =
        || lines.get(at + 1).is_some_and(|next| next.own().count() != texts().count() || !has_values(*next));
    let is_labelled = texts().step_by(2).all(|text| text.len() > 1 && text.ends_with(':'))
        && !texts().nth(1).is_some_and(|text| text.ends_with(':'));
    let is_last_of_few = || lines.len() <= 2 * SAMPLE && lines.iter().all(|line| line.own().count() <= 2);
    is_labelled && !is_last_of_few()
        || texts().next().is_some_and(|text| text.starts_with("# ") || text.starts_with("//"))
            && is_narrower()
}

/// A few words that a blank row parts from a fuller header.
fn is_caption(lines: &[Line<'_>], at: usize) -> bool {
    let is_header = |next: &Line<'_>| {
        next.row > lines[at].row + 1 && !has_values(*next) && next.own().count() > lines[at].own().count() + 1
    };
    lines.get(at + 1).is_some_and(is_header) && !has_values(lines[at])
}

/// The sample stops at a blank row or a second header, once it has seen some data.
fn sample_end(sheet: &Sheet, lines: &[Line<'_>], first: usize) -> usize {
    let last = lines.len().min(first + SAMPLE);
    let (mut with_values, mut wide) = (0, 0);
    for at in first..last {
        let line = lines[at];
        let is_new_run = at > first && line.row > lines[at - 1].row + 1;
        if is_new_run {
            let next_wide = lines[at..last].iter().find(|line| !line.is_lone());
            let goes_on = next_wide.is_some_and(|next| match (with_values, has_values(*next)) {
                (0, true) => wide <= DEEPEST_HEADER && !is_years(sheet, *next, 2),
                (0, false) => {
                    wide == 1
                        && next.own().count() <= lines[first].own().count()
                        && !lines.get(at + 1).is_some_and(|after| has_values(*after))
                }
                (1..=3, true) => line.row <= lines[at - 1].row + 2 && !is_years(sheet, *next, 2),
                _ => false,
            });
            if !goes_on {
                return at;
            }
        }
        if line.is_lone() {
            continue;
        }
        if with_values >= 2
            && line.own().all(|cell| class(cell) == Class::Text)
            && line.own().count() >= lines[at - 1].own().count()
        {
            return at;
        }
        wide += 1;
        with_values += usize::from(has_values(line));
    }
    last
}

/// `None` for a table of text.
fn first_data(sheet: &Sheet, sample: &[Line<'_>], profile: &Profile, expects_header: bool) -> Option<usize> {
    let mut above: Option<Line<'_>> = None;
    let wide = sample.iter().enumerate().filter(|(_, line)| !line.is_lone());
    for (at, line) in wide.take(DEEPEST_HEADER + 1).take_while(|_| profile.has_values()) {
        let fit = profile.fit(*line);
        let has_header = above.is_some_and(|above| header::is_complete(sheet, &[above], profile));
        // A title of a few cells leaves the header still to come.
        let is_lenient =
            expects_header && above.is_none_or(|above| above.own().count() * 2 <= line.own().count());
        let is_name = |text: &str| !is_statistic(text) && crate::scalar::quantity(text).is_none();
        let over_values =
            line.own().filter(|cell| profile.holds_values(cell.column) && class(*cell) == Class::Text);
        let mut texts = over_values.filter_map(|cell| sheet.written(cell));
        // A row of units has dashes under the columns that have none.
        let is_units = fit.contrasting > 0 && !has_values(*line);
        let is_heading = !has_header && is_series(sheet, *line, &sample[at + 1..], is_lenient)
            || is_lenient && texts.any(is_name);
        if fit.is_data() && !is_heading && !is_units {
            return Some(at);
        }
        above = Some(*line);
    }
    None
}

/// Numbers that name columns: years, or rising whole numbers, over rows that are not like them.
fn is_series(sheet: &Sheet, line: Line<'_>, below: &[Line<'_>], is_lenient: bool) -> bool {
    let below: Vec<Line<'_>> =
        below.iter().copied().filter(|line| wholes(sheet, *line).next().is_some()).take(8).collect();
    let Some(values) = wholes(sheet, line).map(|(_, value)| value).collect::<Option<Vec<i64>>>() else {
        return false;
    };
    if below.is_empty() || values.is_empty() {
        return false;
    }
    let under =
        || wholes(sheet, line).flat_map(|(column, _)| below.iter().filter_map(move |line| line.at(column)));
    if is_years(sheet, line, if is_lenient { 1 } else { 2 }) {
        return under().filter(|cell| sheet.whole(*cell).is_some_and(is_year)).count() * 2 < under().count();
    }
    let is_even = |values: &[i64]| {
        values.len() >= 3
            && values.windows(3).all(|three| three[1].checked_sub(three[0]) == three[2].checked_sub(three[1]))
    };
    let is_rising = values.len() >= 2 && values.is_sorted_by(|a, b| a < b);
    let is_over_fractions =
        under().filter(|cell| cell.has(flag::FINE) && cell.shape != CellShape::Code).count() * 3
            >= under().count() * 2;
    let next: Vec<i64> = wholes(sheet, below[0]).filter_map(|(_, value)| value).collect();
    is_lenient && is_rising && (is_over_fractions || is_even(&values) && !is_even(&next))
}

/// Of the rows just above the data, the one that names the most columns; the first, in a tie.
fn main_header(sheet: &Sheet, lines: &[Line<'_>], above: Range<usize>) -> Option<usize> {
    let is_candidate = |at: &usize| !lines[*at].is_lone() && !is_remark(sheet, lines, *at);
    let last = above.clone().rev().find(is_candidate)?;
    let follows_blank = |at: &usize| lines[*at].row > lines[at - 1].row + 1;
    let run_start = (above.start + 1..=last).rfind(follows_blank).unwrap_or(above.start);
    let best =
        |range: Range<usize>| range.filter(is_candidate).rev().max_by_key(|at| lines[*at].own().count());
    let (near, any) = (best(run_start..last + 1)?, best(above)?);
    Some(if lines[any].own().count() > lines[near].own().count() { any } else { near })
}

/// With no values to tell by, the header is the first row that is about as full as the rest.
fn text_header(sheet: &Sheet, lines: &[Line<'_>], from: usize, sample: Range<usize>) -> Range<usize> {
    let profile = Profile::of(&lines[sample.clone()]);
    let is_full = |at: &usize| {
        lines[*at].cells.len() * 3 >= profile.fullest * 2
            && !lines[*at].is_lone()
            && !is_remark(sheet, lines, *at)
    };
    let end = usize::from(profile.left) + profile.width();
    let reaches_the_end =
        |at: &usize| lines[*at].cells.last().is_some_and(|cell| usize::from(cell.column) + 1 >= end);
    let first = sample.clone().find(is_full).unwrap_or(sample.start);
    // Two cells above a table of three columns are a remark when the next row reaches further.
    let mut candidates = sample.clone().filter(is_full).take(DEEPEST_HEADER);
    let main = candidates.find(|at| lines[first].cells.len() == 2 && reaches_the_end(at)).unwrap_or(first);
    let mut header = main..main + 1;
    let is_merged = lines[main].cells.iter().any(|cell| cell.has(flag::ACROSS));
    if header.end + 1 < sample.end && is_merged && lines[main + 1].row == lines[main].row + 1 {
        header.end += 1;
    }
    if main > from
        && !lines[main - 1].is_lone()
        && header::is_group_row(sheet, lines[main - 1], &lines[header.clone()], &profile)
    {
        header.start -= 1;
    }
    header
}
