//! PostgreSQL's binary formats, decoded straight into Arrow.

use arrow::datatypes::IntervalMonthDayNano;
use bytes::Buf;

use crate::builder::Builder;
use crate::decimal::Digits;

/// PostgreSQL counts from 2000, and Arrow from 1970.
const EPOCH_DAYS: i32 = 10_957;
const EPOCH_MICROS: i64 = EPOCH_DAYS as i64 * 86_400_000_000;

/// Reads a value that starts with its length. `None` when it does not fit the builder.
#[inline]
pub(super) fn field(wire: &mut &[u8], builder: &mut Builder) -> Option<()> {
    let Ok(length) = usize::try_from(wire.try_get_i32().ok()?) else {
        builder.push_null();
        return Some(());
    };
    push(builder, wire.split_off(..length)?)
}

/// `None` when the value does not fit.
#[inline]
pub(super) fn push(builder: &mut Builder, bytes: &[u8]) -> Option<()> {
    let mut wire = bytes;
    match builder {
        Builder::Boolean(values) => values.append_value(*bytes.first()? != 0),
        Builder::Integer(values) => values.append_value(match bytes.len() {
            2 => wire.try_get_i16().ok()?.into(),
            4 => wire.try_get_i32().ok()?.into(),
            _ => wire.try_get_i64().ok()?,
        }),
        Builder::Double(values) => values.append_value(wire.try_get_f64().ok()?),
        Builder::Decimal { units, scale } => units.append_value(numeric(wire, *scale)?),
        Builder::Text(values) => values.append_value(str::from_utf8(bytes).ok()?),
        // `jsonb` starts with the version of its format.
        Builder::Json(values) => {
            values.append_value(str::from_utf8(bytes.strip_prefix(&[1]).unwrap_or(bytes)).ok()?)
        }
        Builder::Uuid(values) => {
            values.append_value(
                uuid::Uuid::from_bytes(*bytes.first_chunk()?).hyphenated().encode_lower(&mut [0; 36]),
            );
        }
        Builder::Bytes(values) => values.append_value(bytes),
        Builder::Date(values) => values.append_value(match wire.try_get_i32().ok()? {
            i32::MAX => i32::MAX,
            i32::MIN => -i32::MAX,
            days => days.checked_add(EPOCH_DAYS)?,
        }),
        Builder::Time(values) => values.append_value(wire.try_get_i64().ok()?),
        Builder::Timestamp(values) => values.append_value(match wire.try_get_i64().ok()? {
            i64::MAX => i64::MAX,
            i64::MIN => -i64::MAX,
            micros => micros.checked_add(EPOCH_MICROS)?,
        }),
        Builder::Interval(values) => {
            let nanos = wire.try_get_i64().ok()?.checked_mul(1_000)?;
            let (days, months) = (wire.try_get_i32().ok()?, wire.try_get_i32().ok()?);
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
fn array(mut wire: &[u8], items: &mut Builder) -> Option<usize> {
    let mut int = || wire.try_get_i32().ok();
    let (dimensions, _has_nulls, _item_type) = (int()?, int()?, int()?);
    if dimensions != 1 {
        return (dimensions == 0).then_some(0);
    }
    let (length, _first_index) = (usize::try_from(int()?).ok()?, int()?);
    (0..length).try_for_each(|_| field(&mut wire, items))?;
    Some(length)
}

/// A `numeric`, whose digits are in base 10,000, in units of 10^-`scale`.
fn numeric(mut wire: &[u8], scale: u8) -> Option<i128> {
    const NEGATIVE: i16 = 0x4000;
    let mut short = || wire.try_get_i16().ok();
    let (count, weight, sign, _written_scale) = (short()?, short()?, short()?, short()?);
    let mut units: i128 = 0;
    for place in 0..count {
        let (mantissa, exponent) = (short()?.into(), 4 * (i32::from(weight) - i32::from(place)));
        units = units.checked_add(Digits { mantissa, exponent }.at_scale(scale)?)?;
    }
    match sign {
        _ if units >= 10_i128.pow(38) => None,
        0 => Some(units),
        NEGATIVE => Some(-units),
        _ => None,
    }
}
