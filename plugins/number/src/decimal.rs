//! A numeral's exact value, given its decimal mark.

use serde::{Deserialize, Serialize};

use crate::scan::{GROUP_MARKS, Numeral};

const LARGEST_POWER: i32 = 400;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mark {
    Point,
    Comma,
}

#[derive(PartialEq)]
pub(crate) struct Decimal {
    is_negative: bool,
    digits: String,
    power_of_ten: i32,
}

impl Decimal {
    /// `None` when the numeral cannot be written with this mark.
    pub(crate) fn read(numeral: &Numeral, mark: Mark) -> Option<Self> {
        let (decimal_mark, group_mark) = match mark {
            Mark::Point => ('.', ','),
            Mark::Comma => (',', '.'),
        };
        let (whole, fraction) = numeral.digits.split_once(decimal_mark).unwrap_or((numeral.digits, ""));
        let is_grouped_twice = whole.contains(group_mark) && whole.contains(GROUP_MARKS);
        let groups: Vec<&str> = whole.split(|it| it == group_mark || GROUP_MARKS.contains(&it)).collect();
        if is_grouped_twice
            || !is_well_grouped(&groups)
            || !fraction.bytes().all(|byte| byte.is_ascii_digit())
        {
            return None;
        }
        let power_of_ten = numeral.power_of_ten - fraction.len() as i32;
        let digits = groups.concat() + fraction;
        (power_of_ten.abs() <= LARGEST_POWER).then_some(Self {
            is_negative: numeral.is_negative,
            digits,
            power_of_ten,
        })
    }

    /// Multiplies by moving the point, so that `1.1k` is 1100 exactly.
    pub(crate) fn to_plain(&self) -> String {
        let places = (-self.power_of_ten).max(0) as usize;
        let digits = self.digits.clone() + &"0".repeat(self.power_of_ten.max(0) as usize);
        let digits = digits.trim_start_matches('0');
        let sign = if self.is_negative && !digits.is_empty() { "-" } else { "" };
        let padded = "0".repeat((places + 1).saturating_sub(digits.len())) + digits;
        let (whole, fraction) = padded.split_at(padded.len() - places);
        [sign, whole, if places > 0 { "." } else { "" }, fraction].concat()
    }
}

/// In threes, or in India's twos before a last three.
fn is_well_grouped(groups: &[&str]) -> bool {
    let [first, middle @ .., last] = groups else { return true };
    let all_of = |length| middle.iter().all(|group| group.len() == length);
    (1..=3).contains(&first.len()) && !first.starts_with('0') && last.len() == 3 && (all_of(3) || all_of(2))
}
