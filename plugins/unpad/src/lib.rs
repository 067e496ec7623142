//! Drops the zeros that pad a key's first number: `A-007` is `A-7`, and `42.0` is `42`.
//!
//! Later numbers and digits after a point keep theirs, since `1.05` is not `1.5`.

use std::borrow::Cow;

use quern_plugin::Normalizer;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unpad {}

/// An integer that has been through a floating-point column.
fn without_zero_fraction(key: &str) -> &str {
    let Some((whole, fraction)) = key.split_once('.') else { return key };
    let digits = whole.strip_prefix('-').unwrap_or(whole);
    let is_integer = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let is_zero = !fraction.is_empty() && fraction.bytes().all(|byte| byte == b'0');
    if is_integer && is_zero { whole } else { key }
}

impl Normalizer for Unpad {
    fn normalize<'a>(&self, key: &'a str) -> Option<Cow<'a, str>> {
        let key = without_zero_fraction(key);
        let (before, number) = key.split_at(key.bytes().position(|byte| byte.is_ascii_digit()).unwrap_or(0));
        let padding =
            number.as_bytes().windows(2).take_while(|pair| matches!(pair, [b'0', b'0'..=b'9'])).count();
        Some(match before {
            _ if padding == 0 || before.ends_with('.') => key.into(),
            "" => number[padding..].into(),
            _ => [before, &number[padding..]].concat().into(),
        })
    }

    fn sql_form(&self, dialect: &str) -> Option<String> {
        let dialect = sql_regex::Dialect::named(dialect)?;
        let whole = dialect.replace(dialect.key(), "^(-?[0-9]+)[.]0+$", r"\1");
        Some(dialect.replace(&whole, "^((?:[^0-9]*[^0-9.])?)0+([0-9])", r"\1\2"))
    }
}

quern_plugin::export_normalizer!(Unpad);
