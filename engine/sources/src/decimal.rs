//! Decimal numbers as digits, so that none passes through a float.

use quern_core::DataType;

const MOST_DIGITS: u32 = 38;

/// `mantissa` × 10^`exponent`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Digits {
    pub(crate) mantissa: i128,
    pub(crate) exponent: i32,
}

impl Digits {
    /// Reads `-12.50` or `1.2E+3`. `None` for anything else, and beyond 38 digits.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (number, exponent) = match text.split_once(['e', 'E']) {
            Some((number, exponent)) => (number, i32::from(exponent.parse::<i16>().ok()?)),
            None => (text, 0),
        };
        let unsigned = number.strip_prefix(['-', '+']).unwrap_or(number);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        if whole.is_empty() && fraction.is_empty() {
            return None;
        }
        let mut mantissa: i128 = 0;
        for digit in whole.chars().chain(fraction.chars()) {
            mantissa = mantissa.checked_mul(10)?.checked_add(i128::from(digit.to_digit(10)?))?;
        }
        let mantissa = if number.starts_with('-') { -mantissa } else { mantissa };
        Some(Self { mantissa, exponent: exponent.checked_sub(i32::try_from(fraction.len()).ok()?)? })
    }

    /// The number of places after the point, trailing zeros included.
    pub(crate) fn written_scale(self) -> u32 {
        self.exponent.min(0).unsigned_abs()
    }

    pub(crate) fn whole_digits(self) -> u32 {
        let digits = self.mantissa.unsigned_abs().checked_ilog10();
        digits.map_or(0, |log| (log + 1).saturating_add_signed(self.exponent))
    }

    /// The value in units of 10^-`scale`, if no digit is lost and 38 digits hold it.
    pub(crate) fn at_scale(self, scale: u8) -> Option<i128> {
        if self.mantissa == 0 {
            return Some(0);
        }
        let shift = self.exponent + i32::from(scale);
        let factor = 10_i128.checked_pow(shift.unsigned_abs())?;
        let units = if shift >= 0 {
            self.mantissa.checked_mul(factor)?
        } else {
            (self.mantissa % factor == 0).then(|| self.mantissa / factor)?
        };
        (units.unsigned_abs() < 10_u128.pow(MOST_DIGITS)).then_some(units)
    }
}

impl From<i64> for Digits {
    fn from(integer: i64) -> Self {
        Self { mantissa: integer.into(), exponent: 0 }
    }
}

/// The decimal type for numbers of this size, or text when none holds them.
pub(crate) fn decimal_type(whole_digits: u32, scale: u32) -> DataType {
    match u8::try_from(scale) {
        Ok(places) if whole_digits.saturating_add(scale) <= MOST_DIGITS => {
            DataType::Decimal { precision: 38, scale: places }
        }
        _ => DataType::Text,
    }
}

#[cfg(test)]
mod tests {
    use arrow::datatypes::{Decimal128Type, DecimalType};
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn digits_survive_being_written_and_read() {
        let mut random = rand::rngs::StdRng::seed_from_u64(1);
        for _ in 0..2_000 {
            let units = random.random::<i128>() % 10_i128.pow(random.random_range(1..=38));
            let scale: u8 = random.random_range(0..=38);
            let text = Decimal128Type::format_decimal(units, 38, scale.cast_signed());
            assert_eq!(Digits::parse(&text).unwrap().at_scale(scale), Some(units));
        }
    }

    #[test]
    fn a_digit_that_would_be_lost_is_refused() {
        assert_eq!(Digits::parse("1.250").unwrap().at_scale(2), Some(125));
        assert_eq!(Digits::parse("1.255").unwrap().at_scale(2), None);
        assert_eq!(Digits::parse("1.2E+3").unwrap().at_scale(0), Some(1200));
        assert_eq!(Digits::parse("1E+38").unwrap().at_scale(0), None);
        assert_eq!(Digits::parse("NaN"), None);
        assert_eq!(Digits::parse("1); --"), None);
    }
}
