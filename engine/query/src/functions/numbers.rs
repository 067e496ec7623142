//! Orders and adds up numbers that no SQL type holds, with every digit.

use std::sync::Arc;

use arrow::array::{AsArray, StringArray};
use bigdecimal::num_bigint::Sign;
use bigdecimal::{BigDecimal, Zero};
use quern_core::{DataType, Value};

use super::keys::{key_function, text_list};
use crate::ScalarFunction;

pub(crate) const ORDER: &str = "quern_number_order";
pub(crate) const SUM: &str = "quern_number_sum";

/// More places than any store has on either side of the point.
const MOST_PLACES: i64 = 200_000;

enum Number {
    Finite(BigDecimal),
    /// NaN or an infinity.
    Special(f64),
}

impl Number {
    fn parse(text: &str) -> Option<Self> {
        let (text, nearest) = (text.trim(), text.trim().parse::<f64>().ok()?);
        if !text.contains(|letter: char| letter.is_ascii_digit()) {
            return Some(Self::Special(nearest));
        }
        let number: BigDecimal = text.parse().ok()?;
        (number.fractional_digit_count().abs() < MOST_PLACES && text.len() < MOST_PLACES as usize)
            .then_some(Self::Finite(number))
    }

    /// A text whose bytes order as the number does, with NaN last as in SQL.
    fn order_key(&self) -> String {
        let number = match self {
            Self::Special(special) if special.is_nan() => return "5".to_owned(),
            Self::Special(special) => return if *special < 0.0 { "0" } else { "4" }.to_owned(),
            Self::Finite(number) if number.is_zero() => return "2".to_owned(),
            Self::Finite(number) => number,
        };
        let (mantissa, scale) = number.normalized().into_bigint_and_exponent();
        let digits = mantissa.magnitude().to_string();
        let size = format!("{:07}{digits}", digits.len() as i64 - scale + 2 * MOST_PLACES);
        if mantissa.sign() == Sign::Plus {
            return format!("3{size}");
        }
        let reversed: String = size.bytes().map(|digit| char::from(b'9' - digit + b'0')).collect();
        format!("1{reversed}~")
    }
}

pub(super) fn order_function() -> ScalarFunction {
    key_function(ORDER, |texts| Ok(texts.iter().map(|it| Some(Number::parse(it?)?.order_key())).collect()))
}

pub(super) fn sum_function() -> ScalarFunction {
    ScalarFunction::new(SUM, vec![vec![text_list()]], DataType::Text, |arguments| {
        let lists = arguments[0].as_list::<i32>().iter();
        Ok(Arc::new(lists.map(|it| sum(it?.as_string::<i32>().iter().flatten())).collect::<StringArray>()))
    })
}

fn sum<'a>(texts: impl Iterator<Item = &'a str>) -> Option<String> {
    let total = texts.filter_map(Number::parse).reduce(|total, term| match (total, term) {
        (Number::Finite(a), Number::Finite(b)) => Number::Finite(a + b),
        (Number::Special(a), Number::Special(b)) => Number::Special(a + b),
        (special @ Number::Special(_), _) | (_, special) => special,
    });
    Some(match total? {
        Number::Finite(total) => total.to_plain_string(),
        Number::Special(special) => Value::Double(special).to_string(),
    })
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;

    fn key(text: &str) -> Option<String> {
        Some(Number::parse(text)?.order_key())
    }

    #[test]
    fn keys_order_as_their_numbers_do() {
        let mut random = StdRng::seed_from_u64(3);
        let mut any = || {
            let digits: String =
                (0..random.random_range(1..50)).map(|_| ['0', '1', '9'][random.random_range(0..3)]).collect();
            format!("{}{digits}e{}", ["", "-"][random.random_range(0..2)], random.random_range(-45..3))
        };
        for _ in 0..5_000 {
            let (a, b) = (any(), any());
            let exact = a.parse::<BigDecimal>().unwrap().cmp(&b.parse().unwrap());
            assert_eq!(key(&a).cmp(&key(&b)), exact, "{a} and {b}");
        }
        let rising = ["-Infinity", "-1e400", "-1.25", "-1.2", "0", "1.2", "1.25", "1e400", "Infinity", "NaN"];
        assert!(rising.map(|text| key(text).unwrap()).is_sorted_by(|a, b| a < b));
        assert_eq!(key("1.50"), key(" 15e-1"));
        assert_eq!([key("n/a"), key(""), key("1e999999999")], [None, None, None]);
    }

    #[test]
    fn a_sum_keeps_every_digit() {
        let of = |texts: &[&str]| sum(texts.iter().copied());
        assert_eq!(of(&["1e40", "0.1", "n/a", "0.20"]).unwrap(), format!("1{}.30", "0".repeat(40)));
        assert_eq!(of(&["1", "Infinity"]).unwrap(), "Infinity");
        assert_eq!(of(&["-Infinity", "1", "Infinity"]).unwrap(), "NaN");
        assert_eq!(of(&["n/a"]), None);
    }
}
