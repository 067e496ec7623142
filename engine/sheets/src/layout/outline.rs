//! Parent rows among their parts, as countries among their towns. No word marks them, only their sums.

use quern_config::files::DecimalMark;

use super::figures::{MARKS, MOST_PARTS, is_same_figure};
use super::profile::{Class, Profile};
use crate::grid::{Line, Sheet};

const MOST_COLUMNS: usize = 6;
const MOST_CHILDREN: usize = 200;

pub(super) struct Outline {
    /// Indices into the body, in order.
    pub parents: Vec<usize>,
    /// Too much agrees for it to be chance.
    pub is_proven: bool,
}

/// `rows` are the indices of the rows to look at, and `totals` those of the rows that are named as totals.
pub(super) fn find(
    sheet: &Sheet,
    body: &[Line<'_>],
    profile: &Profile,
    rows: &[usize],
    totals: &[usize],
) -> Option<Outline> {
    if !(4..=MOST_PARTS).contains(&rows.len()) || profile.columns().all(|(_, class)| class != Class::Text) {
        return None;
    }
    let in_column = |column: u16, mark: DecimalMark| {
        let figure = |at: &usize| Some((*at, sheet.number(body[*at].at(column)?, mark)?));
        let stated: Vec<f64> = totals.iter().filter_map(figure).map(|(_, value)| value).collect();
        let downwards: Vec<(usize, f64)> = rows.iter().filter_map(figure).collect();
        let upwards: Vec<(usize, f64)> = downwards.iter().rev().copied().collect();
        let ways = [(&upwards, 2), (&downwards, 2), (&upwards, 1), (&downwards, 1)];
        let found = ways.into_iter().filter_map(|(figures, fewest)| nest(figures, fewest, &stated));
        found.min_by_key(|outline| !outline.is_proven)
    };
    let numeric = profile.columns().filter(|(_, class)| *class == Class::Number);
    let columns: Vec<u16> = numeric.map(|(column, _)| column).take(MOST_COLUMNS).collect();
    let under_either_mark = |column: &u16| MARKS.into_iter().find_map(|mark| in_column(*column, mark));
    let found: Vec<Outline> = columns.iter().filter_map(under_either_mark).collect();
    let judged = found.iter().filter_map(|outline| {
        let agreeing = found.iter().filter(|other| other.parents == outline.parents).count();
        // Rates and means do not add up, but one column among many may do so by chance.
        let is_proven = agreeing > 1 || outline.is_proven && columns.len() <= 2;
        (is_proven || outline.is_proven || columns.len() <= 3)
            .then(|| Outline { parents: outline.parents.clone(), is_proven })
    });
    judged.min_by_key(|outline| !outline.is_proven)
}

/// Takes each figure as the parent of the nearest ones before it, on one level, that sum to it.
fn nest(figures: &[(usize, f64)], fewest_children: usize, stated_totals: &[f64]) -> Option<Outline> {
    // The figures without a parent so far, each with the number of levels under it.
    let mut roots: Vec<(f64, usize)> = Vec::new();
    let (mut parents, mut sums) = (Vec::new(), ahash::AHashSet::new());
    for (at, value) in figures.iter().copied() {
        let level = roots.last().map_or(0, |root| root.1);
        let siblings = roots.iter().rev().take(MOST_CHILDREN).take_while(|root| root.1 == level);
        let (mut sum, mut parts) = (0.0, 0);
        let least = if level == 0 { fewest_children } else { 2 };
        let children = (1..).zip(siblings).find_map(|(count, (part, _))| {
            sum += part;
            parts += usize::from(*part != 0.0);
            (value > 0.0 && parts >= least && is_same_figure(sum, value)).then_some(count)
        });
        if let Some(children) = children {
            roots.truncate(roots.len() - children);
            parents.push(at);
            sums.extend((parts > 1).then_some(value.to_bits()));
        }
        roots.push((value, children.map_or(0, |_| level + 1)));
    }
    parents.sort_unstable();
    // Levels such as 70, 140, 210 add up each time that they repeat, which is one coincidence.
    let sums = sums.len();
    let whole: f64 = roots.iter().map(|root| root.0).sum();
    let childless = roots.iter().filter(|root| root.1 == 0).count();
    let is_stated = sums > 0 && stated_totals.iter().any(|total| is_same_figure(*total, whole));
    let is_likely = sums >= 2 && childless * 4 <= figures.len() && childless < sums;
    let is_whole = is_stated && childless == 0;
    let is_proven = is_whole || is_likely && (is_stated || sums >= 3 && childless == 0);
    let is_noted = is_likely || is_stated && childless <= figures.len() / 2;
    (is_proven || is_noted).then_some(Outline { parents, is_proven })
}
