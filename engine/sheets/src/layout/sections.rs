//! Rows that hold one label for the rows below. A record with one value looks the same, so this needs evidence.

use ahash::{AHashMap, AHashSet};

use super::profile::{Class, Profile, class};
use crate::address::Area;
use crate::grid::{Line, Sheet};
use crate::scalar::flag;

const MOST_LEVELS: usize = 4;

#[derive(Clone, Debug, Default)]
pub(crate) struct Sections {
    pub rows: Vec<u32>,
    /// Placed like labels of sections, and kept as data.
    pub unproven: Vec<u32>,
}

pub(super) fn find(
    sheet: &Sheet,
    body: &[Line<'_>],
    profile: &Profile,
    area: Area,
    totals: &[u32],
) -> Sections {
    let is_label = |at: &usize| {
        let line = body[*at];
        let is_left = |column| {
            column == area.left
                || column == area.left + 1 && area.width() > 4 && !profile.holds_values(column)
        };
        line.is_lone()
            && !line.cells[0].has(flag::DOWN)
            && is_left(line.cells[0].column)
            && at + 1 < body.len()
    };
    let labels: Vec<usize> = (0..body.len()).filter(|_| area.width() > 1).filter(is_label).collect();
    if labels.is_empty() {
        return Sections::default();
    }
    let is_total = |line: &Line<'_>| totals.binary_search(&line.row).is_ok();
    let records = || body.iter().filter(|line| !line.is_lone() && !is_total(line));
    let leading = records().flat_map(|line| line.cells.iter().take(2));
    let usual: AHashSet<(u16, Class)> = leading.map(|cell| (cell.column, class(*cell))).collect();
    let stands_out = |at: &usize| {
        let (line, cell) = (body[*at], body[*at].cells[0]);
        let differs = class(cell) != Class::Neutral
            && !usual.is_empty()
            && !usual.contains(&(cell.column, class(cell)));
        let next_record = body[at + 1..].iter().take(MOST_LEVELS).find(|line| !line.is_lone());
        let is_prominent = class(cell) == Class::Text
            && next_record.is_some_and(|next| sheet.prominence(line) > sheet.prominence(*next));
        line.cells.len() > 1
            || differs
            || is_prominent
            || sheet.written(cell).is_some_and(|text| text.ends_with(':'))
    };
    let follows_blank = |at: &usize| *at == 0 || body[*at].row > body[at - 1].row + 1;
    let is_spaced = (0..body.len()).filter(follows_blank).count() * 4 > body.len() * 3;
    let opens_a_part = |at: &usize| *at == 0 || !is_spaced && follows_blank(at) || is_total(&body[at - 1]);
    let is_in_capitals = |line: &Line<'_>| {
        sheet.written(line.cells[0]).is_some_and(|text| text.len() > 3 && !text.contains(char::is_lowercase))
    };
    let is_few = labels.len() * 2 <= body.len();
    let could_be_outline =
        labels.len() >= 2 && is_few && labels.iter().all(|at| class(body[*at].cells[0]) == Class::Text);
    let is_outline = could_be_outline
        && (labels.iter().all(opens_a_part)
            || labels[0] == 0
                && (labels.iter().all(|at| is_in_capitals(&body[*at])) && !records().any(is_in_capitals)
                    || rows_start_over(sheet, body, &labels)));
    let has_marked_one = is_few && labels.iter().any(|at| stands_out(at) && follows_blank(at));
    let (proven, others): (Vec<usize>, Vec<usize>) =
        labels.iter().partition(|at| is_outline || stands_out(at) || has_marked_one && opens_a_part(at));
    let is_suspect = has_marked_one || could_be_outline && labels[0] == 0;
    Sections {
        rows: proven.iter().map(|at| body[*at].row).collect(),
        unproven: others.iter().filter(|_| is_suspect).map(|at| body[*at].row).collect(),
    }
}

/// Whether most rows' names come back under another label, and the labels are not among those names.
fn rows_start_over(sheet: &Sheet, body: &[Line<'_>], labels: &[usize]) -> bool {
    let name = |line: &Line<'_>| sheet.display(line.cells[0]);
    let mut uses = AHashMap::new();
    for (label, end) in labels.iter().zip(labels.iter().skip(1).chain([&body.len()])) {
        let names: AHashSet<_> = body[label + 1..*end].iter().map(name).collect();
        names.into_iter().for_each(|name| *uses.entry(name).or_insert(0) += 1);
    }
    labels.iter().all(|at| !uses.contains_key(&name(&body[*at])))
        && uses.values().filter(|uses| **uses > 1).sum::<usize>() * 2 > uses.values().sum()
}
