//! Finds the tables on a sheet, and tells their data from headers, titles, totals and notes.
//!
//! A sheet is cut into strips at blank columns, and each strip is read from the top: a table's
//! start, then its body, then whatever trails it.

mod body;
mod figures;
mod header;
mod outline;
mod profile;
mod resumed;
mod sections;
mod start;
mod statistics;
mod strips;
mod totals;

use itertools::Itertools;
use quern_config::files::PinnedTable;

pub(crate) use self::header::numbers_the_columns;
use self::profile::Profile;
use self::sections::Sections;
use self::start::Start;
pub(crate) use self::statistics::{is_statistic, names_a_summary};
use self::totals::Totals;
use crate::address::Area;
use crate::grid::{Line, Sheet};
use crate::words::collapsed;

const MOST_TITLES: usize = 6;
/// A run of label and value pairs longer than this is a table in its own right.
const LONGEST_PREAMBLE: usize = 12;

/// Rows count from 0.
#[derive(Clone, Debug)]
pub(crate) struct FoundBlock {
    /// From the header to the last total row.
    pub area: Area,
    pub header_rows: Vec<u32>,
    /// One for each column of `area`.
    pub headers: Vec<Option<String>>,
    pub is_header_inherited: bool,
    /// The first and last row below the header, short of any totals that stand apart.
    pub data_rows: Option<(u32, u32)>,
    pub totals: Totals,
    pub sections: Sections,
    pub repeated_header_rows: Vec<u32>,
    /// Rows after a gap that may start another table or a note, and were kept as data.
    pub unproven_joins: Vec<u32>,
    /// The lines above the header, the nearest last.
    pub titles: Vec<String>,
}

pub(crate) fn find_blocks(sheet: &Sheet) -> Vec<FoundBlock> {
    let everything = Area { top: 0, left: 0, bottom: u32::MAX, right: u16::MAX };
    let mut blocks: Vec<FoundBlock> =
        find_in(sheet, everything, 0).into_iter().flat_map(|block| split_repeats(sheet, block)).collect();
    if blocks.is_empty() {
        let lines: Vec<Line<'_>> = sheet.lines(everything).collect();
        blocks.extend(list(sheet, &lines));
    }
    // One row on its own, beside a real table, is a remark or a checksum.
    let is_tall = |block: &FoundBlock| block.area.top < block.area.bottom;
    let widths: ahash::AHashSet<usize> =
        blocks.iter().filter(|it| is_tall(it)).map(|it| it.area.width()).collect();
    if !widths.is_empty() {
        blocks.retain(|block| is_tall(block) || widths.contains(&block.area.width()));
    }
    blocks.sort_by_key(|block| (block.area.top, block.area.left));
    inherit_headers(&mut blocks);
    blocks
}

/// The rows of several cells that no block reaches.
pub(crate) fn rows_outside(sheet: &Sheet, blocks: &[Area]) -> Vec<u32> {
    let spans = blocks.iter().map(|area| (area.top, area.bottom + 1)).chain([(u32::MAX, u32::MAX)]);
    let (mut rows, mut top) = (Vec::new(), 0);
    for (start, end) in spans.sorted_unstable() {
        let between = Area { top, left: 0, bottom: u32::MAX, right: u16::MAX };
        let lines = sheet.lines(between).take_while(|line| line.row < start);
        rows.extend(lines.filter(|line| !line.is_lone()).map(|line| line.row));
        top = top.max(end);
    }
    rows
}

/// The rows below a block that do not say that they are notes, short of the titles of the next.
pub(crate) fn unmarked_footnotes(sheet: &Sheet, block: Area, next: Option<Area>) -> Vec<u32> {
    let bottom = next.map_or(u32::MAX, |next| next.top - 1);
    let below: Vec<Line<'_>> = sheet.lines(Area { top: block.bottom + 1, bottom, ..block }).collect();
    let mut runs: Vec<_> = below.chunk_by(|line, next| next.row == line.row + 1).collect();
    runs.pop_if(|last| next.is_some() && (last.len() == 1 || last[last.len() - 1].row == bottom));
    let unmarked =
        runs.into_iter().flat_map(|run| run.iter().take_while(|line| !body::reads_as_notes(sheet, **line)));
    unmarked.map(|line| line.row).collect()
}

fn find_in(sheet: &Sheet, area: Area, depth: usize) -> Vec<FoundBlock> {
    let lines: Vec<Line<'_>> = sheet.lines(area).collect();
    let strips = strips::cut(sheet, &lines, area);
    if strips.len() > 1 && depth < 4 {
        return strips.into_iter().flat_map(|strip| find_in(sheet, strip, depth + 1)).collect();
    }
    let blocks = stack(sheet, &lines);
    if blocks.len() < 2 || depth >= 3 {
        return blocks;
    }
    // A wide table can hide the blank column between two narrow ones above or below it.
    let (mut found, mut top) = (Vec::new(), area.top);
    for block in blocks {
        let band = Area { top, bottom: block.area.bottom, ..area };
        let inside = lines.partition_point(|line| line.row < block.area.top)
            ..lines.partition_point(|line| line.row <= band.bottom);
        top = band.bottom + 1;
        match strips::cut(sheet, &lines[inside], band).as_slice() {
            [_] => found.push(block),
            strips => found.extend(strips.iter().flat_map(|strip| find_in(sheet, *strip, depth + 2))),
        }
    }
    found
}

/// Tables that touch side by side show as one whose whole header repeats.
fn split_repeats(sheet: &Sheet, block: FoundBlock) -> Vec<FoundBlock> {
    let (headers, area) = (&block.headers, block.area);
    let period =
        headers.iter().skip(1).position(|name| name.is_some() && *name == headers[0]).map_or(0, |at| at + 1);
    if period < 2
        || headers.len() % period != 0
        || block.data_rows.is_none()
        || headers[period..] != headers[..headers.len() - period]
    {
        return vec![block];
    }
    let part = |left: u16| {
        let lines: Vec<Line<'_>> =
            sheet.lines(Area { left, right: left + (period - 1) as u16, ..area }).collect();
        let (header, body) =
            lines.split_at(lines.partition_point(|line| block.header_rows.contains(&line.row)));
        let profile = Profile::of(&body[..body.len().min(start::SAMPLE)]);
        FoundBlock { titles: block.titles.clone(), ..assemble(sheet, &[], header, body, &profile, None) }
    };
    (area.left..=area.right).step_by(period).map(part).collect()
}

/// The tables of one strip, from top to bottom.
fn stack(sheet: &Sheet, lines: &[Line<'_>]) -> Vec<FoundBlock> {
    let (mut candidates, mut from) = (Vec::new(), 0);
    while let Some(start) = Start::find(sheet, lines, from, true) {
        let end = body::end(sheet, lines, &start);
        from = end;
        candidates.push((start, end));
    }
    let widest = candidates.iter().map(|(start, _)| start.profile.width()).max().unwrap_or(0);
    let first_with_header =
        candidates.iter().position(|(start, end)| !start.header.is_empty() && *end > start.body());
    let first_widest = candidates.iter().position(|(start, _)| start.profile.width() == widest).unwrap_or(0);
    let (mut blocks, mut from) = (Vec::new(), 0);
    for (index, (start, end)) in candidates.iter().enumerate() {
        let body = &lines[start.body()..*end];
        let is_narrow = start.profile.width() < widest
            && (start.profile.width() <= 2 || start.profile.width() * 2 < widest);
        let touches_next = candidates
            .get(index + 1)
            .is_some_and(|(next, _)| lines[next.header.start].row == lines[end - 1].row + 1);
        let is_form = body.len() <= 4 && start.profile.is_pairs()
            || body.len() == 1 && start.profile.width() == 2 && !start.profile.has_values();
        let is_prose = if body.is_empty() {
            first_with_header.is_some() || index > 0
        } else if body.len() > LONGEST_PREAMBLE {
            false
        } else if index + 1 < candidates.len() && is_form {
            true
        } else if start.header.is_empty() {
            is_narrow || first_with_header.is_some_and(|first| first > index)
        } else if index < first_widest {
            is_narrow && (touches_next || body.len() < 2 || !start.profile.has_values())
        } else {
            is_narrow
                && !start.profile.has_values()
                && (body.len() < 2 || body::reads_as_notes(sheet, lines[start.header.start]))
        };
        if !is_prose {
            let (above, header) = (&lines[from..start.header.start], &lines[start.header.clone()]);
            blocks.push(assemble(sheet, above, header, body, &start.profile, None));
            from = *end;
        }
    }
    blocks
}

/// A sheet on which no row has two cells is a list under its header.
fn list(sheet: &Sheet, lines: &[Line<'_>]) -> Option<FoundBlock> {
    let column = lines.get(lines.len() / 2)?.cells[0].column;
    let lines: Vec<Line<'_>> =
        lines.iter().map(|line| line.between(column, column)).filter(|line| !line.is_blank()).collect();
    let is_value = |line: &Line<'_>| profile::class(line.cells[0]).is_value();
    let has_mostly_values = lines.iter().filter(|line| is_value(line)).count() * 2 >= lines.len();
    let first_value = lines.iter().position(is_value).filter(|_| has_mostly_values);
    let is_title = |at: usize| match lines.get(at..at + 3) {
        Some([title, header, below]) => header.row > title.row + 1 && below.row == header.row + 1,
        _ => false,
    };
    let title = (0..2).rfind(|at| is_title(*at) && first_value.is_none_or(|first| first > at + 1));
    let top = title.map_or(0, |at| at + 1);
    let header = top..top + usize::from(first_value != Some(0));
    let is_sentence = |line: &Line<'_>| sheet.display(line.cells[0]).split_whitespace().count() > 6;
    if is_sentence(lines.get(top)?) {
        return None;
    }
    let body = &lines[header.end..];
    Some(assemble(sheet, &lines[..top], &lines[header], body, &Profile::of(body), None))
}

/// The block that YAML or a correction pins to a range.
pub(crate) fn pinned(sheet: &Sheet, area: Area, pin: &PinnedTable) -> FoundBlock {
    let from_one = |rows: &Vec<u32>| rows.iter().map(|row| row.saturating_sub(1)).sorted().dedup().collect();
    let header_rows = pin.header_rows.as_ref().map_or_else(|| vec![area.top], from_one);
    let header: Vec<Line<'_>> =
        header_rows.iter().map(|row| sheet.row(*row).between(area.left, area.right)).collect();
    let top = header_rows.last().map_or(area.top, |last| area.top.max(last + 1));
    let body: Vec<Line<'_>> = sheet.lines(Area { top, ..area }).collect();
    let first_row = header_rows.first().copied().unwrap_or(area.top);
    let near = sheet.lines(Area { top: first_row.saturating_sub(4), ..area });
    let above = near.take_while(|line| line.row < first_row).collect_vec();
    let profile = Profile::of(&body[..body.len().min(start::SAMPLE)]);
    assemble(sheet, &above, &header, &body, &profile, Some((area, pin)))
}

fn assemble(
    sheet: &Sheet,
    above: &[Line<'_>],
    header: &[Line<'_>],
    body: &[Line<'_>],
    profile: &Profile,
    pin: Option<(Area, &PinnedTable)>,
) -> FoundBlock {
    let all = || header.iter().chain(body);
    let area = Area {
        top: all().next().map_or_else(|| pin.as_ref().map_or(0, |pin| pin.0.top), |line| line.row),
        bottom: all().next_back().map_or_else(|| pin.as_ref().map_or(0, |pin| pin.0.top), |line| line.row),
        left: all().filter_map(|line| line.own().next()).map(|cell| cell.column).min().unwrap_or(0),
        right: all().filter_map(|line| line.own().next_back()).map(|cell| cell.column).max().unwrap_or(0),
    };
    let area = pin.map_or(area, |(pinned, _)| Area { left: pinned.left, right: pinned.right, ..area });
    let is_repeat = |line: &&Line<'_>| header.iter().any(|header| header::repeats(sheet, **line, *header));
    let repeated_header_rows: Vec<u32> = body.iter().filter(is_repeat).map(|line| line.row).collect();
    let pinned = pin.map(|(_, pin)| pin);
    let in_body = |rows: &Vec<u32>| {
        body.iter().map(|line| line.row).filter(|row| rows.contains(&(row + 1))).collect_vec()
    };
    let given_totals = pinned.and_then(|pin| pin.summary_rows.as_ref()).map(in_body);
    let totals = match &given_totals {
        Some(rows) => Totals { rows: rows.clone(), ..Totals::default() },
        None => totals::find(sheet, body, profile),
    };
    let sections = match pinned.and_then(|pin| pin.section_rows.as_ref()).map(in_body) {
        Some(rows) => Sections { rows, ..Sections::default() },
        None if given_totals.is_some() => Sections::default(),
        None => sections::find(sheet, body, profile, area, &totals.rows),
    };
    // Totals that follow a blank row stand below the data; those that touch it are inside its range.
    let trailing = body.iter().rev().take_while(|line| totals.rows.binary_search(&line.row).is_ok()).count();
    let apart = ((body.len() - trailing).max(1)..body.len()).find(|at| body[*at].row > body[at - 1].row + 1);
    let data = &body[..apart.unwrap_or(body.len())];
    let mut unproven_joins =
        if pinned.is_some() { Vec::new() } else { body::unproven_joins(sheet, header, body, profile) };
    unproven_joins
        .retain(|row| [&totals.rows, &sections.rows].iter().all(|rows| rows.binary_search(row).is_err()));
    let text_of = |line: &Line<'_>| collapsed(&line.own().map(|cell| sheet.display(cell)).join(" "));
    FoundBlock {
        area,
        header_rows: header.iter().map(|line| line.row).collect(),
        headers: header::names(sheet, header, area),
        is_header_inherited: false,
        data_rows: data.first().zip(data.last()).map(|(first, last)| (first.row, last.row)),
        totals,
        sections,
        repeated_header_rows,
        unproven_joins,
        titles: above[above.len().saturating_sub(MOST_TITLES)..].iter().map(text_of).collect(),
    }
}

/// A block with no header takes that of the nearest one above it, or else beside it, of the same width.
fn inherit_headers(blocks: &mut [FoundBlock]) {
    const MOST_LOOKED_BACK: usize = 64;
    for index in 0..blocks.len() {
        let (earlier, [block, ..]) = blocks.split_at_mut(index) else { continue };
        let donors = || {
            let recent = earlier.iter().rev().take(MOST_LOOKED_BACK);
            recent.filter(|donor| {
                donor.area.width() == block.area.width() && donor.headers.iter().any(Option::is_some)
            })
        };
        if block.header_rows.is_empty()
            && let Some(donor) =
                donors().find(|donor| donor.area.left == block.area.left).or_else(|| donors().next())
        {
            block.headers.clone_from(&donor.headers);
            block.is_header_inherited = true;
        }
    }
}
