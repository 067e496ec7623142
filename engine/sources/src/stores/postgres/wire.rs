//! PostgreSQL's binary formats, decoded straight into Arrow.

use arrow::datatypes::IntervalMonthDayNano;

use crate::builder::Builder;
use crate::decimal::Digits;

/// PostgreSQL counts from 2000, and Arrow from 1970.
const EPOCH_DAYS: i32 = 10_957;
const EPOCH_MICROS: i64 = EPOCH_DAYS as i64 * 86_400_000_000;

/// The unread part of a message.
pub(super) struct Wire<'a>(pub(super) &'a [u8]);

impl<'a> Wire<'a> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (head, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*head)
    }

    pub(super) fn short(&mut self) -> Option<i16> {
        self.take().map(i16::from_be_bytes)
    }

    pub(super) fn int(&mut self) -> Option<i32> {
        self.take().map(i32::from_be_bytes)
    }

    fn long(&mut self) -> Option<i64> {
        self.take().map(i64::from_be_bytes)
    }

    /// Reads a value that starts with its length. `None` when it does not fit the builder.
    #[inline]
    pub(super) fn field(&mut self, builder: &mut Builder) -> Option<()> {
        let Ok(length) = usize::try_from(self.int()?) else {
            builder.push_null();
            return Some(());
        };
        push(builder, self.0.split_off(..length)?)
    }
}

/// `None` when the value does not fit.
#[inline]
pub(super) fn push(builder: &mut Builder, bytes: &[u8]) -> Option<()> {
    let mut wire = Wire(bytes);
    match builder {
        Builder::Boolean(values) => values.append_value(*bytes.first()? != 0),
        Builder::Integer(values) => values.append_value(match bytes.len() {
            2 => wire.short()?.into(),
            4 => wire.int()?.into(),
            _ => wire.long()?,
        }),
        Builder::Double(values) => values.append_value(f64::from_be_bytes(wire.take()?)),
        Builder::Decimal { units, scale } => units.append_value(numeric(wire, *scale)?),
        Builder::Text(values) => values.append_value(str::from_utf8(bytes).ok()?),
        // `jsonb` starts with the version of its format.
        Builder::Json(values) => {
            values.append_value(str::from_utf8(bytes.strip_prefix(&[1]).unwrap_or(bytes)).ok()?)
        }
        Builder::Uuid(values) => {
            values.append_value(uuid::Uuid::from_bytes(wire.take()?).hyphenated().encode_lower(&mut [0; 36]));
        }
        Builder::Bytes(values) => values.append_value(bytes),
        Builder::Date(values) => values.append_value(match wire.int()? {
            i32::MAX => i32::MAX,
            i32::MIN => -i32::MAX,
            days => days.checked_add(EPOCH_DAYS)?,
        }),
        Builder::Time(values) => values.append_value(wire.long()?),
        Builder::Timestamp(values) => values.append_value(match wire.long()? {
            i64::MAX => i64::MAX,
            i64::MIN => -i64::MAX,
            micros => micros.checked_add(EPOCH_MICROS)?,
        }),
        Builder::Interval(values) => {
            let (nanos, days, months) = (wire.long()?.checked_mul(1_000)?, wire.int()?, wire.int()?);
            values.append_value(IntervalMonthDayNano::new(months, days, nanos));
        }
        Builder::List { items, lengths, validity } => {
            lengths.push(array(wire, items)?);
            validity.append_non_null();
        }
        Builder::Struct { .. } => return None,
    }
    Some(())
}

/// Pushes the items and gives their number.
fn array(mut wire: Wire<'_>, items: &mut Builder) -> Option<usize> {
    let (dimensions, _has_nulls, _item_type) = (wire.int()?, wire.int()?, wire.int()?);
    if dimensions != 1 {
        return (dimensions == 0).then_some(0);
    }
    let (length, _first_index) = (usize::try_from(wire.int()?).ok()?, wire.int()?);
    (0..length).try_for_each(|_| wire.field(items))?;
    Some(length)
}

/// A `numeric`, whose digits are in base 10,000, in units of 10^-`scale`.
fn numeric(mut wire: Wire<'_>, scale: u8) -> Option<i128> {
    const NEGATIVE: i16 = 0x4000;
    let (count, weight, sign, _written_scale) = (wire.short()?, wire.short()?, wire.short()?, wire.short()?);
    let mut units: i128 = 0;
    for place in 0..count {
        let (mantissa, exponent) = (wire.short()?.into(), 4 * (i32::from(weight) - i32::from(place)));
        units = units.checked_add(Digits { mantissa, exponent }.at_scale(scale)?)?;
    }
    match sign {
        _ if units >= 10_i128.pow(38) => None,
        0 => Some(units),
        NEGATIVE => Some(-units),
        _ => None,
    }
}
