//! Settings that people write in more than one way: `2 GiB`, `60s`, one name or a list.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;
use std::time::Duration;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, de};

/// A century, which keeps every deadline within what a clock can hold.
const LONGEST: Duration = Duration::from_secs(3_200_000_000);

/// Schema formats that tell the YAML reader to try these parsers where it knows the line.
pub(crate) const SIZE_FORMAT: &str = "byte-size";
pub(crate) const TIME_FORMAT: &str = "time-span";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ByteSize(pub u64);

impl ByteSize {
    pub const fn kib(count: u64) -> Self {
        Self(count << 10)
    }

    pub const fn mib(count: u64) -> Self {
        Self(count << 20)
    }

    pub fn bytes(self) -> usize {
        usize::try_from(self.0).unwrap_or(usize::MAX)
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        // Pasted text may have a no-break space before its unit.
        let bytesize::ByteSize(bytes) = text.replace(char::is_whitespace, " ").parse().ok()?;
        (bytes > 0).then_some(Self(bytes))
    }
}

impl fmt::Display for ByteSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whole = |(_, shift): &(&str, u32)| self.0 > 0 && self.0.trailing_zeros() >= *shift;
        let (unit, shift) =
            [("GiB", 30), ("MiB", 20), ("KiB", 10)].into_iter().find(whole).unwrap_or(("bytes", 0));
        write!(f, "{} {unit}", self.0 >> shift)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TimeSpan(pub Duration);

impl TimeSpan {
    pub const fn seconds(count: u64) -> Self {
        Self(Duration::from_secs(count))
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        // `humantime` wants a digit before a point and a unit after the number, and takes `M` for months.
        let unit = if text.contains(char::is_alphabetic) { "" } else { "s" };
        let span = humantime::parse_duration(&format!("0{}{unit}", text.trim().to_lowercase())).ok()?;
        (!span.is_zero() && span <= LONGEST).then_some(Self(span))
    }
}

impl fmt::Display for TimeSpan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} s", self.0.as_secs_f64())
    }
}

fn written_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Ok(match serde_json::Value::deserialize(deserializer)? {
        serde_json::Value::String(text) => text,
        other => other.to_string(),
    })
}

impl<'de> Deserialize<'de> for ByteSize {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&written_text(deserializer)?)
            .ok_or_else(|| de::Error::custom("expected a size such as 256 MiB"))
    }
}

impl<'de> Deserialize<'de> for TimeSpan {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&written_text(deserializer)?)
            .ok_or_else(|| de::Error::custom("expected a time such as 30s"))
    }
}

impl JsonSchema for ByteSize {
    fn schema_name() -> Cow<'static, str> {
        "ByteSize".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "number"], "format": SIZE_FORMAT, "examples": ["256 MiB"] })
    }
}

impl JsonSchema for TimeSpan {
    fn schema_name() -> Cow<'static, str> {
        "TimeSpan".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "number"], "format": TIME_FORMAT, "examples": ["30s", "10min"] })
    }
}

/// A list, which may be written as its only item.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(transparent)]
pub struct OneOrMany<T>(pub Vec<T>);

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
enum Written<T> {
    Many(Vec<T>),
    One(T),
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for OneOrMany<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(match Written::deserialize(deserializer)? {
            Written::Many(items) => items,
            Written::One(item) => vec![item],
        }))
    }
}

impl<T: JsonSchema> JsonSchema for OneOrMany<T> {
    fn schema_name() -> Cow<'static, str> {
        format!("OneOrMany_{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Written::<T>::json_schema(generator)
    }
}

impl<T> Default for OneOrMany<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Deref for OneOrMany<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_or_a_time_is_positive_and_may_have_a_unit_in_any_case() {
        let sizes = ["10", "3 b", "1.5kB", "2\u{a0}MB", "8 kib", "1 GiB"]
            .map(|text| ByteSize::parse(text).unwrap().0);
        assert_eq!(sizes, [10, 3, 1500, 2_000_000, 8192, 1 << 30]);
        let times = ["3", "0.25", ".5s", "500\u{a0}ms", "10M", "1.5min", "2H", "7d"];
        let seconds = times.map(|text| TimeSpan::parse(text).unwrap().0.as_secs_f64());
        assert_eq!(seconds, [3.0, 0.25, 0.5, 0.5, 600.0, 90.0, 7200.0, 604_800.0]);
        for text in ["", "0", "-1", "-1s", "soon", "s", "MiB", "NaN", "1 parsec", "99999999d"] {
            assert_eq!((ByteSize::parse(text), TimeSpan::parse(text)), (None, None), "{text}");
        }
    }
}
