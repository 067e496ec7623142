//! Reads a unit as people write it: `kg/ha`, `kg per hectare`, `kg ha⁻¹`, `sq ft`, `L/100km`.

use std::collections::BTreeMap;

use crate::table::UNITS;
use crate::unit::{Fraction, Unit};

const LONGEST_UNIT: usize = 100;
const MOST_WORDS_IN_A_NAME: usize = 3;

#[derive(Default)]
pub(crate) struct Vocabulary {
    pub defined: BTreeMap<String, Unit>,
}

impl Vocabulary {
    /// Everything after a `/` or a `per` divides.
    pub(crate) fn unit(&self, text: &str) -> Option<Unit> {
        if text.len() > LONGEST_UNIT {
            return None;
        }
        self.named(text.trim()).or_else(|| {
            let plain: String = text.chars().map(in_plain_characters).collect();
            let plain = plain.replace(" per ", "/");
            let mut parts = plain.split('/');
            let first = self.product(parts.next()?)?;
            parts.try_fold(first, |unit, part| unit.times(self.product(part)?.to_the(-1)?))
        })
    }

    fn product(&self, text: &str) -> Option<Unit> {
        let all: Vec<&str> = text.split_whitespace().collect();
        let (mut words, mut product) = (&all[..], None::<Unit>);
        while let [first, rest @ ..] = words {
            let (power, named) = match first.to_lowercase().trim_end_matches('.') {
                "square" | "sq" => (2, rest),
                "cubic" | "cu" => (3, rest),
                _ => (1, words),
            };
            let mut lengths = (1..=named.len().min(MOST_WORDS_IN_A_NAME)).rev();
            let (length, unit) =
                lengths.find_map(|length| Some((length, self.factor(&named[..length].join(" "))?)))?;
            let unit = unit.to_the(power)?;
            product = Some(product.map_or(Some(unit), |product| product.times(unit))?);
            words = &named[length..];
        }
        product
    }

    /// A count, a name and a power, as in `100m2`; the name alone, or the count alone.
    fn factor(&self, text: &str) -> Option<Unit> {
        let name_and_power = text.trim_start_matches(|it: char| it.is_ascii_digit() || it == '.');
        let count = &text[..text.len() - name_and_power.len()];
        if name_and_power.is_empty() {
            return amount(count);
        }
        let name = name_and_power.trim_end_matches(|it: char| it.is_ascii_digit() || it == '-' || it == '^');
        let power = match name_and_power[name.len()..].trim_start_matches('^') {
            "" => 1,
            power => power.parse().ok().filter(|power| (-6..=6).contains(power))?,
        };
        let unit = self.named(name.trim_end_matches('.'))?.to_the(power)?;
        if count.is_empty() { Some(unit) } else { unit.times(amount(count)?) }
    }

    /// Letter case decides first, since `Mg` is not `mg`. Failing that, `KG` and `Ha` are read too.
    fn named(&self, written: &str) -> Option<Unit> {
        let name = written.replace(' ', "_");
        let singular = name.strip_suffix(['s', 'S']).filter(|singular| singular.len() > 1);
        let exact = |name: &str| find(|spelling| spelling == name);
        let loose = |name: &str| {
            let could_be_mega = name.len() == 2 && name.starts_with('M') && !name.ends_with('M');
            find(|spelling| spelling.eq_ignore_ascii_case(name)).filter(|_| !could_be_mega)
        };
        let defined = |name: &str| self.defined.get(name).copied();
        (defined(written).or_else(|| defined(singular?)).or_else(|| exact(&name)).or_else(|| loose(&name)))
            .or_else(|| singular.and_then(|name| exact(name).or_else(|| loose(name))))
    }
}

fn find(is_wanted: impl Fn(&str) -> bool) -> Option<Unit> {
    UNITS.iter().find(|(spellings, _)| spellings.split(' ').any(&is_wanted)).map(|(_, unit)| *unit)
}

fn amount(number: &str) -> Option<Unit> {
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits = [whole, fraction].concat().parse().ok().filter(|digits| *digits > 0)?;
    Some(Unit { size: Fraction(digits, 10_u128.checked_pow(fraction.len() as u32)?), ..Unit::ONE })
}

fn in_plain_characters(character: char) -> char {
    match character {
        '¹' => '1',
        '²' => '2',
        '³' => '3',
        '⁻' | '−' => '-',
        '·' | '⋅' | '*' | '×' | '(' | ')' => ' ',
        other => other,
    }
}
