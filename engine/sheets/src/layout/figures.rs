//! How the figures of rows are read and compared when one may be the sum of others.

use quern_config::files::DecimalMark;

pub(super) const MARKS: [DecimalMark; 2] = [DecimalMark::Point, DecimalMark::Comma];
pub(super) const MOST_PARTS: usize = 2000;

pub(super) fn is_same_figure(one: f64, other: f64) -> bool {
    (one - other).abs() <= one.abs() * 1e-12 + 1e-9
}
