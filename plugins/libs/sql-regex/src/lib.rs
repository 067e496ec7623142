//! Writes regular expressions in SQL, for the normalisers' SQL forms.

use std::ops::RangeInclusive;

/// SQLite has no regular expressions.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    DuckDb,
    Postgres,
    Trino,
}

impl Dialect {
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "duckdb" => Some(Self::DuckDb),
            "postgres" => Some(Self::Postgres),
            "trino" => Some(Self::Trino),
            _ => None,
        }
    }

    /// The key, compared by code point whatever its column's collation.
    pub fn key(self) -> &'static str {
        if self == Self::Postgres { r#"(key COLLATE "C")"# } else { "key" }
    }

    /// The inside of a character class.
    pub fn ranges(self, ranges: impl IntoIterator<Item = RangeInclusive<char>>) -> String {
        let escaped = |character: &char| match (self, u32::from(*character)) {
            (Self::Postgres, code) => format!(r"\U{code:08X}"),
            (_, code) => format!(r"\x{{{code:X}}}"),
        };
        ranges
            .into_iter()
            .map(|range| format!("{}-{}", escaped(range.start()), escaped(range.end())))
            .collect()
    }

    pub fn matches(self, text: &str, pattern: &str) -> String {
        let pattern = self.quoted(pattern);
        if self == Self::Trino {
            format!("regexp_like({text}, {pattern})")
        } else {
            format!("{text} ~ {pattern}")
        }
    }

    /// Replaces the match of a pattern that starts with `^`. Groups are written `\1`.
    pub fn replace(self, text: &str, pattern: &str, groups: &str) -> String {
        let groups = if self == Self::Trino { groups.replace('\\', "$") } else { groups.to_owned() };
        format!("regexp_replace({text}, {}, '{groups}')", self.quoted(pattern))
    }

    pub fn remove_all(self, text: &str, pattern: &str) -> String {
        let every = if self == Self::Trino { "" } else { ", 'g'" };
        format!("regexp_replace({text}, {}, ''{every})", self.quoted(pattern))
    }

    /// In each dialect, `.` then matches a line break too, and a last `$` only the very end.
    fn quoted(self, pattern: &str) -> String {
        match (self, pattern.strip_suffix('$')) {
            (Self::Postgres, _) => format!("'{pattern}'"),
            (Self::Trino, Some(open)) => format!(r"'(?s){open}\z'"),
            _ => format!("'(?s){pattern}'"),
        }
    }
}
