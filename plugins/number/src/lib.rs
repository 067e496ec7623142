//! Extracts a number from prose: `2,534 stars`, `1.2k`, `−$3.5 million`, `12.500,00`.

mod decimal;
mod scan;

use prose::{Choice, Pick};
use quern_plugin::{Extractor, Settlement, Texts, Value, ValueType};
use serde::{Deserialize, Serialize};

use crate::decimal::{Decimal, Mark};
use crate::scan::Numeral;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Number {
    #[serde(rename = "as")]
    result: Output,
    /// When absent, the column's other numbers decide what `1,250` is.
    decimal: Option<Mark>,
    /// Leaves `k`, `M` and `million` unread, for a column where `300K` is a temperature.
    no_multipliers: bool,
    pick: Pick,
    preceded_by: Option<String>,
    followed_by: Option<String>,
    /// Written by `settle`.
    seen: Evidence,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Output {
    #[default]
    Double,
    Integer,
    /// Plain decimal digits, exactly.
    Text,
}

/// The first example of each.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Evidence {
    point: Option<String>,
    comma: Option<String>,
    either: Option<String>,
}

impl Number {
    fn numeral<'a>(&self, text: &'a str) -> Option<Numeral<'a>> {
        let (preceded_by, followed_by) = (self.preceded_by.as_deref(), self.followed_by.as_deref());
        Choice { pick: self.pick, preceded_by, followed_by }
            .among(text, scan::numerals(text, !self.no_multipliers))
    }

    fn value(&self, numeral: &Numeral) -> Option<Decimal> {
        if let Some(mark) = self.decimal {
            return Decimal::read(numeral, mark);
        }
        match (Decimal::read(numeral, Mark::Point), Decimal::read(numeral, Mark::Comma)) {
            (Some(by_point), Some(by_comma)) if by_point != by_comma => {
                match (&self.seen.point, &self.seen.comma) {
                    (_, None) => Some(by_point),
                    (None, Some(_)) => Some(by_comma),
                    (Some(_), Some(_)) => None,
                }
            }
            (by_point, by_comma) => by_point.or(by_comma),
        }
    }

    fn assumption(&self) -> Option<String> {
        let either = self.seen.either.as_ref().filter(|_| self.decimal.is_none())?;
        let set_mark = "the option `decimal` sets it to point or comma";
        match (&self.seen.point, &self.seen.comma) {
            (Some(_), None) => None,
            (None, None) => Some(format!(
                "numbers such as {either} were read with a point as the decimal mark; {set_mark}"
            )),
            (None, Some(proof)) => Some(format!(
                "numbers such as {either} were read with a comma as the decimal mark, because of {proof}"
            )),
            (Some(point), Some(comma)) => Some(format!(
                "numbers such as {either} were left empty, because {point} and {comma} differ in their decimal mark; {set_mark}"
            )),
        }
    }
}

impl Extractor for Number {
    fn result_type(&self) -> ValueType {
        match self.result {
            Output::Double => ValueType::Double,
            Output::Integer => ValueType::Integer,
            Output::Text => ValueType::Text,
        }
    }

    fn settle(&self, texts: &Texts) -> Option<Settlement> {
        let mut settled = self.clone();
        for numeral in texts.iter().filter_map(|text| self.numeral(text)) {
            let example = match (Decimal::read(&numeral, Mark::Point), Decimal::read(&numeral, Mark::Comma)) {
                (Some(_), None) => &mut settled.seen.point,
                (None, Some(_)) => &mut settled.seen.comma,
                (by_point, by_comma) if by_point != by_comma => &mut settled.seen.either,
                _ => continue,
            };
            example.get_or_insert_with(|| numeral.digits.to_owned());
        }
        Some(Settlement::new(&settled, settled.assumption()))
    }

    fn extract(&self, text: &str) -> Option<Value> {
        let plain = self.value(&self.numeral(text)?)?.to_plain();
        Some(match self.result {
            Output::Double => Value::Double(plain.parse().ok().filter(|it: &f64| it.is_finite())?),
            Output::Integer => Value::Integer(whole_part_if_all(&plain)?.parse().ok()?),
            Output::Text => Value::Text(plain),
        })
    }
}

/// `12.00` is an integer; `12.5` is not rounded to one.
fn whole_part_if_all(plain: &str) -> Option<&str> {
    let (whole, fraction) = plain.split_once('.').unwrap_or((plain, ""));
    fraction.bytes().all(|digit| digit == b'0').then_some(whole)
}

quern_plugin::export_extractor!(Number);
