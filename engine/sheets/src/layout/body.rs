//! Where a table ends.

use super::header::{self, is_years};
use super::profile::{Fit, Profile, class, has_values};
use super::resumed::{Above, RowRole};
use super::start::{SAMPLE, Start};
use crate::grid::{Line, Sheet};
use crate::words::words;

const NOTE_OPENINGS: &[&str] = &[
    "note",
    "notes",
    "nb",
    "source",
    "sources",
    "footnote",
    "footnotes",
    "legend",
    "key",
    "copyright",
    "generated",
    "exported",
    "printed",
    "prepared",
    "page",
    "quelle",
    "anmerkung",
    "hinweis",
    "fuente",
    "nota",
    "fonte",
    "forras",
    "megjegyzes",
];

/// The index of the first line that is not part of the table.
pub(super) fn end(sheet: &Sheet, lines: &[Line<'_>], start: &Start) -> usize {
    let (profile, header) = (&start.profile, &lines[start.header.clone()]);
    let is_typed = profile.has_values();
    let (mut data_end, mut limit, mut is_seen) = (start.body(), lines.len(), false);
    for at in start.body()..lines.len() {
        let (line, fit) = (lines[at], profile.fit(lines[at]));
        let is_repeat = !line.is_lone() && header.iter().any(|header| header::repeats(sheet, line, *header));
        // A lone cell may be a record with one value, and so may the row of a few words under it.
        let is_under_title = at > data_end
            && lines[at - 1].is_lone()
            && (is_repeat
                || fit.is_data() && fit.contrasting == 0
                || fit.cells >= profile.fullest && fit.contrasting > 1
                || fit.cells > profile.width()
                || gap(lines, at - 1) > 0
                || reads_as_notes(sheet, lines[at - 1]));
        let is_apart = is_seen && (gap(lines, at) > 0 || is_under_title);
        if is_repeat {
            if is_apart {
                limit = at;
                break;
            }
            continue;
        }
        if line.is_lone() {
            let is_value = fit.conforming == 1 && class(line.cells[0]).is_value();
            let is_label = line.cells[0].column == profile.left && profile.fullest > 2;
            data_end = if is_value && gap(lines, at) <= usize::from(!is_label) { at + 1 } else { data_end };
            continue;
        }
        if is_seen && starts_another(sheet, lines, at, start, fit, is_apart, data_end) {
            limit = at;
            break;
        }
        if fit.is_data()
            || !(is_typed || is_apart && reads_as_notes(sheet, line))
            || fit.foreign > 0 && fit.contrasting == 0 && !is_apart
        {
            (data_end, is_seen) = (at + 1, true);
        }
    }
    let follows_a_title =
        |next: &Line<'_>| lines[limit - 1].is_lone() && next.row == lines[limit - 1].row + 1;
    let has_next_title = limit == data_end + 1 && lines.get(limit).is_some_and(follows_a_title);
    let limit = limit - usize::from(has_next_title);
    let end = trailing_rows_end(sheet, &lines[..limit], start, data_end);
    let end = if limit == lines.len() { sparse_records_end(sheet, lines, start, end) } else { end };
    end.max(start.header.start + 1)
}

/// Below the last table, runs of rows that resemble its records are more of them. One word alone may be a footer.
fn sparse_records_end(sheet: &Sheet, lines: &[Line<'_>], start: &Start, mut end: usize) -> usize {
    let above = Above::new(sheet, &lines[start.header.clone()], &lines[start.body().min(end)..end]);
    let is_record = |line: &Line<'_>| above.resembles(*line) && !reads_as_notes(sheet, *line);
    for run in lines[end..].chunk_by(|line, next| next.row == line.row + 1) {
        if !run.iter().all(is_record)
            || matches!(run, [only] if only.is_lone())
            || above.role(run) == RowRole::Header
        {
            break;
        }
        end += run.len();
    }
    end
}

/// The rows of words after a gap that were kept as records, though nothing proves it.
pub(super) fn unproven_joins(
    sheet: &Sheet,
    header: &[Line<'_>],
    body: &[Line<'_>],
    profile: &Profile,
) -> Vec<u32> {
    let is_unproven = |at: &usize| {
        gap(body, *at) > usize::from(!profile.has_values() && !body[*at].is_lone())
            && !has_values(body[*at])
            && !profile.fit(body[*at]).is_data()
            && Above::new(sheet, header, &body[..*at]).role(&body[*at..]) != RowRole::Record
    };
    (1..body.len()).filter(is_unproven).map(|at| body[at].row).collect()
}

/// Blank rows above a line, beyond those that part every row of a double-spaced table.
fn gap(lines: &[Line<'_>], at: usize) -> usize {
    let blank_above =
        |at: usize| at.checked_sub(1).map_or(0, |above| (lines[at].row - lines[above].row - 1) as usize);
    let blank = blank_above(at);
    let mut around =
        (at.saturating_sub(2).max(1)..lines.len().min(at + 3)).filter(|near| *near != at).peekable();
    let is_spacing = blank > 0 && around.peek().is_some() && around.all(|near| blank_above(near) == blank);
    if is_spacing && !lines[at].is_lone() { 0 } else { blank }
}

fn starts_another(
    sheet: &Sheet,
    lines: &[Line<'_>],
    at: usize,
    start: &Start,
    fit: Fit,
    is_apart: bool,
    data_end: usize,
) -> bool {
    let (line, profile) = (lines[at], &start.profile);
    let is_far = line.row > lines[data_end - 1].row + 3;
    if !is_apart {
        let is_wider = fit.foreign > 0 && fit.cells > profile.fullest && (data_end - start.body() <= SAMPLE);
        if !is_wider && (fit.conforming > 0 || fit.contrasting == 0) {
            return false;
        }
        // With nothing to part them, a row of words among the numbers is likelier a remark than a header.
        let shares_a_name = lines[start.header.clone()].iter().any(|header| {
            line.own().any(|cell| {
                header.at(cell.column).is_some_and(|named| sheet.display(named) == sheet.display(cell))
            })
        });
        return Start::find(sheet, lines, at, false).is_some_and(|next| {
            let has_header =
                next.header.contains(&at) && (next.profile.has_values() || is_wider && profile.fullest <= 2);
            has_header
                && (shares_a_name || is_wider || start.header.is_empty() || !profile.admits(&next.profile))
        });
    }
    if fit.conforming > 0 && fit.contrasting + fit.foreign == 0 && !is_years(sheet, line, 2) {
        // The same columns again, under a title of their own, are a block that inherits the header.
        let opening = |line: Line<'_>| {
            let cell = line.own().next().filter(|_| line.is_lone())?;
            words(&sheet.display(cell)).into_iter().next()
        };
        let title = start.header.start.checked_sub(1).and_then(|above| opening(lines[above]));
        let is_titled_alike =
            title.is_some() && title == opening(lines[at - 1]) && !lines[start.body()].is_lone();
        return is_titled_alike
            || is_far && lines[at - 1].is_lone() && lines[data_end].row > lines[data_end - 1].row + 2;
    }
    let above = Above::new(sheet, &lines[start.header.clone()], &lines[start.body()..data_end]);
    let run = lines[at..lines.len().min(at + SAMPLE)].chunk_by(|line, next| next.row == line.row + 1).next();
    let reading = above.role(run.unwrap_or(&lines[at..]));
    let is_titled = lines[at - 1].is_lone() && gap(lines, at - 1) > 0;
    let is_record = match reading {
        RowRole::Record => !profile.has_values() || above.resembles(line),
        RowRole::Either => !is_titled && above.resembles(line),
        RowRole::Header => false,
    };
    if is_record && fit.contrasting + fit.foreign == 0 && !reads_as_notes(sheet, line) {
        return false;
    }
    let Some(next) = Start::find(sheet, lines, at, false) else { return true };
    if next.header.start > at && lines[at..next.header.start].iter().any(|line| profile.fit(*line).is_data())
    {
        return false;
    }
    match (next.profile.has_values(), next.header.is_empty()) {
        (true, true) => !profile.admits(&next.profile),
        (true, false) => true,
        (false, _) if profile.has_values() => !fit.is_data(),
        (false, _) => {
            let has_other_columns =
                fit.foreign > 0 && !has_values(line) || next.profile.fullest * 2 <= profile.fullest;
            has_other_columns
                || is_titled
                || gap(lines, at) > 1
                    && (reading == RowRole::Header || fit.foreign > 0 || fit.cells < profile.fullest)
        }
    }
}

/// Rows after the last one with values are records with gaps, up to the first that reads as a note.
fn trailing_rows_end(sheet: &Sheet, lines: &[Line<'_>], start: &Start, mut end: usize) -> usize {
    let profile = &start.profile;
    let touches = |at: usize| at < lines.len() && at > 0 && (gap(lines, at) == 0 || at == start.body());
    let is_full = |line: Line<'_>| {
        let fit = profile.fit(line);
        fit.cells >= 2
            && fit.cells * 3 >= profile.fullest * 2
            && fit.foreign == 0
            && !reads_as_notes(sheet, line)
    };
    while touches(end) && is_full(lines[end]) {
        end += 1;
    }
    let run_end = (end..).find(|at| !touches(*at)).unwrap_or(end);
    let sample = &lines[start.body().min(end)..end.min(start.body() + SAMPLE * 5)];
    let word_count = |cell| sheet.written(cell).map_or(0, |text| text.split_whitespace().count());
    let is_note = |at: usize| {
        let (line, fit) = (lines[at], profile.fit(lines[at]));
        let is_wordy = line.own().any(|cell| {
            let usual = sample.iter().filter_map(|line| line.at(cell.column)).map(word_count).max();
            word_count(cell) > usual.unwrap_or(0).max(2) + 1 || word_count(cell) >= 8 && line.is_lone()
        });
        let is_title = at + 1 == lines.len() && line.is_lone() && line.cells.len() > 1;
        let has_key = line.cells[0].column == profile.left
            && (sample.is_empty() || profile.class_at(profile.left) == Some(class(line.cells[0])));
        fit.contrasting + fit.foreign > 0 && !has_key || is_wordy || is_title || reads_as_notes(sheet, line)
    };
    // A lone word just above a note is likelier its start than a record.
    match (end..run_end).find(|at| is_note(*at)) {
        Some(note) => (end..note).rfind(|at| !lines[*at].is_lone()).map_or(end, |last| last + 1),
        None => run_end,
    }
}

pub(super) fn reads_as_notes(sheet: &Sheet, line: Line<'_>) -> bool {
    let Some(text) = line.own().next().and_then(|cell| sheet.written(cell)) else { return false };
    let opens_a_note = || words(text).first().is_some_and(|word| NOTE_OPENINGS.contains(&word.as_str()));
    let is_marked =
        text.starts_with(['*', '†', '‡', '©', '¹', '²', '³', '§', '_', '=']) || text.starts_with("# ");
    let is_numbered =
        text.len() <= 3 && text.ends_with(['.', ')']) && text.starts_with(char::is_alphanumeric);
    let is_short = line.own().nth(2).is_none();
    is_short
        && (is_marked
            || is_numbered
            || text.ends_with(':')
            || (line.is_lone() || text.contains(':')) && opens_a_note())
        || line.is_lone() && (line.cells.len() > 2 || text.contains(": "))
}
