//! Total rows. A name alone is weak evidence, since `Total` is also a company, so the figures must agree too.

use quern_config::files::{Clock, DecimalMark};
use rayon::prelude::*;

use super::figures::{MARKS, MOST_PARTS, is_same_figure};
use super::outline;
use super::profile::{Class, Profile, class};
use super::statistics::{self, Label, Statistic};
use crate::grid::{Cell, Line, Sheet};
use crate::scalar::{CellShape, flag};
use crate::words::{is_year, words};

#[derive(Clone, Debug, Default)]
pub(crate) struct Totals {
    pub rows: Vec<u32>,
    /// Named like a total but too small for one, and kept as data.
    pub namesakes: Vec<u32>,
    /// Named like a total and large enough for one, though they do not add up.
    pub doubtful: Vec<u32>,
    /// Equal to the sum of other rows, perhaps by chance, and kept as data.
    pub unproven: Vec<u32>,
    /// Set apart for their name and place, though they do not add up.
    pub mismatched: Vec<u32>,
}

pub(super) fn find(sheet: &Sheet, body: &[Line<'_>], profile: &Profile) -> Totals {
    let mut totals = Totals::default();
    if !profile.has_values() || body.len() < 2 {
        return totals;
    }
    let is_candidate = |line: &Line<'_>| labels(sheet, *line).any(statistics::may_be_label);
    let named: Vec<(usize, Label)> = body
        .par_iter()
        .with_min_len(8192)
        .enumerate()
        .filter(|(_, line)| is_candidate(line))
        .filter_map(|(at, line)| {
            Some((at, label_of(sheet, *line).filter(|label| label.statistic != Statistic::Other)?))
        })
        .collect();
    let mut is_total = vec![false; body.len()];
    let (unnamed, is_proven) = unnamed_sums(sheet, body, profile, &named);
    if is_proven {
        unnamed.into_iter().for_each(|at| is_total[at] = true);
    } else {
        totals.unproven = unnamed.into_iter().map(|at| body[at].row).collect();
    }
    let (mut group, mut all, mut summed) = (Sums::default(), Sums::default(), 0);
    // Where most rows have such names, they are what the table is about.
    let is_subject = named.len() * 2 > body.len();
    let may_close =
        |line: &&Line<'_>| label_of(sheet, **line).is_some() || has_text_for_a_value(**line, profile);
    let closing = body.iter().rev().take(12).take_while(may_close).count();
    for (at, label) in named {
        for between in summed..at {
            if body[between].is_lone() && class(body[between].cells[0]) == Class::Text {
                group = Sums::default();
            } else if !is_total[between] {
                group.add(sheet, body[between]);
                all.add(sheet, body[between]);
            }
        }
        summed = at;
        let line = body[at];
        if !line.own().any(|cell| cell.shape == CellShape::Code || is_figure(cell)) {
            is_total[at] |= !is_subject && line.own().any(|cell| cell.shape == CellShape::Uncalculated);
            if label.statistic == Statistic::Derived && at > 0 && !is_subject {
                mark_percentages_below(body, at, &mut is_total);
            }
            continue;
        }
        let adds_up =
            group.explain(sheet, line, label.statistic) || all.explain(sheet, line, label.statistic);
        let is_closing = at >= body.len() - closing && at > 0;
        let is_apart = at > 0 && line.row > body[at - 1].row + 1;
        let is_thinner = at > 0 && text_count(line) < text_count(body[at - 1]);
        is_total[at] = adds_up && (label.is_bare || group.rows > 1 || all.rows > 1 && group.rows == 0)
            || has_text_for_a_value(line, profile)
            || !is_subject && label.statistic == Statistic::Derived
            || !is_subject
                && is_closing
                && (is_apart
                    || is_thinner
                    || is_total[at - 1]
                    || label.is_bare && all.could_give(sheet, line, label.statistic))
            || at == 0
                && label.statistic == Statistic::Total
                && Sums::of(sheet, &body[1..]).explain(sheet, line, Statistic::Total);
        if is_total[at] {
            let is_explained = adds_up
                || at == 0
                || [&group, &all].iter().any(|sums| sums.explain(sheet, line, Statistic::Mean));
            if label.statistic == Statistic::Total && !is_explained {
                totals.mismatched.push(line.row);
            }
            group = Sums::default();
            mark_followers(sheet, body, profile, at, &mut is_total);
        } else if label.statistic == Statistic::Total && !is_subject && !is_called_all(sheet, line) {
            let is_large = group.rows > 1 && group.agree(sheet, line, |value, column| value > column.largest);
            if is_large { &mut totals.doubtful } else { &mut totals.namesakes }.push(line.row);
        }
    }
    let last = body.len() - 1;
    let has_no_label = text_count(body[last]) == 0 && body[last].own().count() < body[last - 1].own().count();
    if !is_total[last]
        && last >= 3
        && has_no_label
        && (body[last].own().all(|cell| cell.shape == CellShape::Uncalculated)
            || Sums::of(sheet, &body[..last]).explain(sheet, body[last], Statistic::Total))
    {
        is_total[last] = true;
    }
    // A country above or below its regions has no telling name, so every one of its figures must agree.
    if !is_total.contains(&true) && (5..=MOST_PARTS).contains(&body.len()) {
        is_total[0] = Sums::of(sheet, &body[1..]).give_exactly(sheet, body[0]);
        is_total[last] = Sums::of(sheet, &body[..last]).give_exactly(sheet, body[last]);
    }
    totals.rows =
        body.iter().zip(is_total).filter(|(_, is_total)| *is_total).map(|(line, _)| line.row).collect();
    totals.unproven.retain(|row| totals.rows.binary_search(row).is_err());
    totals
}

fn is_figure(cell: Cell) -> bool {
    cell.shape.is_number() || cell.shape.is_clock()
}

/// A number, or a duration in seconds.
fn figure(sheet: &Sheet, cell: Cell, mark: DecimalMark) -> Option<f64> {
    sheet.number(cell, mark).or_else(|| Some(sheet.duration(cell, Clock::HoursMinutes)?.as_seconds_f64()))
}

/// Rows that no word marks but that sum up others, and whether that is beyond chance.
fn unnamed_sums(
    sheet: &Sheet,
    body: &[Line<'_>],
    profile: &Profile,
    named: &[(usize, Label)],
) -> (Vec<usize>, bool) {
    let is_named = |at: usize| named.binary_search_by_key(&at, |(at, _)| *at).is_ok();
    let has_figures = |at: &usize| body[*at].own().any(|cell| class(cell) == Class::Number);
    let rows = || (0..body.len()).filter(|at| !is_named(*at)).filter(has_figures);
    let label_columns =
        profile.columns().filter(|(column, class)| *class == Class::Text || *column == profile.left);
    let gaps = label_columns.take(4).filter_map(|(column, _)| unlabelled_sums(sheet, body, rows(), column));
    gaps.min_by_key(|(_, is_proven)| !is_proven)
        .or_else(|| {
            let rows: Vec<usize> = rows().take(MOST_PARTS + 1).collect();
            let totals = named.iter().filter(|(_, label)| label.statistic == Statistic::Total);
            let totals: Vec<usize> = totals.map(|(at, _)| *at).collect();
            // A table that names its subtotals has no others.
            if totals.iter().any(|at| rows.first() < Some(at) && Some(at) < rows.last()) {
                return None;
            }
            outline::find(sheet, body, profile, &rows, &totals).map(|found| (found.parents, found.is_proven))
        })
        .unwrap_or_default()
}

/// Rows with no label in this column that sum up the rows since the last such row, or all above them.
fn unlabelled_sums(
    sheet: &Sheet,
    body: &[Line<'_>],
    rows: impl Iterator<Item = usize>,
    column: u16,
) -> Option<(Vec<usize>, bool)> {
    const MOST_MISSES: usize = 8;
    // Spares a long table with no early gap the cost of summing it.
    body.iter().take(MOST_PARTS).find(|line| line.at(column).is_none())?;
    let (mut group, mut since_grand, mut all) = (Sums::default(), Sums::default(), Sums::default());
    let (mut found, mut of_several, mut misses, mut has_record) = (Vec::new(), 0, 0, false);
    for at in rows {
        let line = body[at];
        if line.at(column).is_some() {
            [&mut group, &mut since_grand, &mut all].into_iter().for_each(|sums| sums.add(sheet, line));
            if group.rows > MOST_PARTS {
                break;
            }
            continue;
        }
        let gives = |sums: &&Sums| {
            sums.agree(sheet, line, |value, column| value != 0.0 && is_same_figure(value, column.sum))
        };
        match [&group, &since_grand, &all].into_iter().find(gives) {
            Some(sums) => {
                of_several += usize::from(sums.rows > 1);
                has_record |= reads_as_a_record(sheet, line, &body[at.saturating_sub(sums.rows)..at], sums);
                found.push(at);
            }
            None => misses += 1,
        }
        if group.rows == 0 {
            since_grand = Sums::default();
        }
        group = Sums::default();
        if misses > found.len() + MOST_MISSES {
            return None;
        }
    }
    let is_proven = of_several > usize::from(has_record) + 1 && misses == 0;
    (is_proven || of_several > 0 && found.len() >= misses && !has_record).then_some((found, is_proven))
}

/// Whether a row that may sum up `above` has a name or a number of its own, or as many figures that are no sums as that are.
fn reads_as_a_record(sheet: &Sheet, line: Line<'_>, above: &[Line<'_>], sums: &Sums) -> bool {
    let is_new = |cell: Cell| {
        let mut earlier = above.iter().filter_map(|line| line.at(cell.column));
        earlier.all(|earlier| sheet.display(earlier) != sheet.display(cell))
    };
    let (agreeing, figures) = sums.agreement(sheet, line, |value, column| is_same_figure(value, column.sum));
    let is_numbered = above.first().is_some_and(|first| line.cells[0].column <= first.cells[0].column)
        && sheet.whole(line.cells[0]).is_some_and(|number| !is_year(number));
    is_numbered
        || agreeing * 2 <= figures
        || line.own().filter(|cell| cell.shape == CellShape::Text).any(is_new)
}

/// Rows of nothing but percentages under a heading such as `Percent change`, in a table of amounts.
fn mark_percentages_below(body: &[Line<'_>], heading: usize, is_total: &mut [bool]) {
    let has_only_percentages = |line: Line<'_>| {
        let mut numbers = line.own().filter(|cell| cell.shape.is_number()).peekable();
        numbers.peek().is_some() && numbers.all(|cell| cell.has(flag::PERCENT))
    };
    if has_only_percentages(body[heading - 1]) {
        return;
    }
    for at in (heading + 1..body.len()).take_while(|at| !body[*at].is_lone()).take(12) {
        is_total[at] |= has_only_percentages(body[at]);
    }
}

/// `SD` or `Max` next to a total.
fn mark_followers(sheet: &Sheet, body: &[Line<'_>], profile: &Profile, at: usize, is_total: &mut [bool]) {
    let is_statistic =
        |line: Line<'_>| label_of(sheet, line).is_some_and(|label| label.statistic == Statistic::Other);
    let below = (at + 1..body.len()).take_while(|next| {
        is_statistic(body[*next]) || has_text_for_a_value(body[*next], profile) && !body[*next].is_lone()
    });
    let below: Vec<usize> = below.take(12).collect();
    let ends_a_run = below.last().is_some_and(|last| {
        body.get(last + 1)
            .is_none_or(|next| next.row > body[*last].row + 1 || label_of(sheet, *next).is_some())
    });
    below.into_iter().filter(|_| ends_a_run).for_each(|next| is_total[next] = true);
    let above = (1..at).rev().take(12).take_while(|above| is_statistic(body[*above])).last();
    if let Some(first) = above.filter(|first| {
        body[*first].row > body[first - 1].row + 1 || text_count(body[*first]) < text_count(body[first - 1])
    }) {
        is_total[first..at].fill(true);
    }
}

fn labels<'a>(sheet: &'a Sheet, line: Line<'a>) -> impl Iterator<Item = &'a str> {
    let texts = line.cells.iter().filter(|cell| cell.shape == CellShape::Text);
    texts.take(3).filter_map(|cell| sheet.written(*cell))
}

fn label_of(sheet: &Sheet, line: Line<'_>) -> Option<Label> {
    let found = labels(sheet, line).filter_map(statistics::label);
    found.min_by_key(|label| label.statistic != Statistic::Derived)
}

/// `All` starts too many names to be worth a warning.
fn is_called_all(sheet: &Sheet, line: Line<'_>) -> bool {
    labels(sheet, line).any(|text| words(text).iter().any(|word| word == "all"))
}

fn text_count(line: Line<'_>) -> usize {
    line.cells.iter().filter(|cell| cell.shape == CellShape::Text).count()
}

/// A word in the first column, where the other rows have a year or an id.
fn has_text_for_a_value(line: Line<'_>, profile: &Profile) -> bool {
    line.cells[0].shape == CellShape::Text
        && line.cells[0].column == profile.left
        && profile.holds_values(profile.left)
}

#[derive(Clone, Copy, Default)]
struct ColumnSum {
    sum: f64,
    count: f64,
    largest: f64,
    smallest: f64,
}

/// Running sums of each column, under either decimal mark, which is not yet settled.
#[derive(Default)]
struct Sums {
    columns: ahash::AHashMap<u16, [ColumnSum; 2]>,
    rows: usize,
}

impl Sums {
    fn of(sheet: &Sheet, lines: &[Line<'_>]) -> Self {
        let mut sums = Self::default();
        lines.iter().for_each(|line| sums.add(sheet, *line));
        sums
    }

    fn add(&mut self, sheet: &Sheet, line: Line<'_>) {
        self.rows += 1;
        for cell in line.own().filter(|cell| is_figure(*cell)) {
            for (column, mark) in self.columns.entry(cell.column).or_default().iter_mut().zip(MARKS) {
                let Some(value) = figure(sheet, cell, mark) else { continue };
                let is_first = column.count == 0.0;
                column.largest = if is_first { value } else { column.largest.max(value) };
                column.smallest = if is_first { value } else { column.smallest.min(value) };
                column.sum += value;
                column.count += 1.0;
            }
        }
    }

    /// Whether half of the row's numbers pass the test, leaving out years.
    fn agree(&self, sheet: &Sheet, line: Line<'_>, test: impl Fn(f64, ColumnSum) -> bool) -> bool {
        let (agreeing, figures) = self.agreement(sheet, line, test);
        figures > 0 && agreeing * 2 >= figures
    }

    /// How many pass, and how many there are.
    fn agreement(
        &self,
        sheet: &Sheet,
        line: Line<'_>,
        test: impl Fn(f64, ColumnSum) -> bool,
    ) -> (usize, usize) {
        let passes = |cell: &Cell| {
            let columns = self.columns.get(&cell.column).into_iter().flatten().zip(MARKS);
            columns
                .filter(|(column, _)| column.count > 0.0)
                .any(|(column, mark)| figure(sheet, *cell, mark).is_some_and(|value| test(value, *column)))
        };
        let holds_years =
            |[column, _]: &[ColumnSum; 2]| is_year(column.smallest as i64) && is_year(column.largest as i64);
        let is_a_year = |cell: &Cell| {
            self.columns.get(&cell.column).is_some_and(holds_years) && sheet.whole(*cell).is_some_and(is_year)
        };
        let numbers: Vec<Cell> = line.own().filter(|cell| is_figure(*cell) && !is_a_year(cell)).collect();
        (numbers.iter().filter(|cell| passes(cell)).count(), numbers.len())
    }

    fn explain(&self, sheet: &Sheet, line: Line<'_>, statistic: Statistic) -> bool {
        self.agree(sheet, line, |value, column| {
            let expected = if statistic == Statistic::Total { column.sum } else { column.sum / column.count };
            (value - expected).abs() <= expected.abs() * 0.005
        })
    }

    /// Whether the row has two figures or more, too large to agree by chance, and each is its column's sum.
    fn give_exactly(&self, sheet: &Sheet, line: Line<'_>) -> bool {
        let is_sum = |cell: Cell| {
            let mut columns = self.columns.get(&cell.column).into_iter().flatten().zip(MARKS);
            columns.any(|(column, mark)| {
                let is_close =
                    |value: f64| value >= 50.0 && (value - column.sum).abs() < 1e-6 && value > column.largest;
                sheet.number(cell, mark).is_some_and(is_close)
            })
        };
        let mut numbers = line.own().filter(|cell| cell.shape.is_number());
        numbers.clone().count() >= 2 && numbers.all(is_sum)
    }

    /// Whether the row lies where such a figure must, even if it is out of date.
    fn could_give(&self, sheet: &Sheet, line: Line<'_>, statistic: Statistic) -> bool {
        statistic != Statistic::Total
            || self.agree(sheet, line, |value, column| value.abs() > column.largest.abs())
            || self.explain(sheet, line, Statistic::Mean)
    }
}
