//! Dotted names, as settings and SQL write them.

use quern_core::TableRef;

/// Splits at dots. A part in double quotes may hold dots of its own.
pub fn split_name(name: &str) -> Vec<String> {
    let mut parts = Vec::new();
    let mut part = String::new();
    let mut quoted = false;
    let mut letters = name.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '"' if quoted && letters.next_if_eq(&'"').is_some() => part.push('"'),
            '"' if quoted || part.is_empty() => quoted = !quoted,
            '.' if !quoted => parts.push(std::mem::take(&mut part)),
            _ => part.push(letter),
        }
    }
    parts.push(part);
    parts
}

/// The inverse of [`split_name`].
pub fn join_name<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let written = |part: &str| {
        if part.contains(['.', '"']) { quern_core::names::quote_identifier(part) } else { part.to_owned() }
    };
    parts.into_iter().map(written).collect::<Vec<_>>().join(".")
}

pub(crate) fn same_but_for_case(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

/// The items of exactly this name, or else those that differ in letter case alone.
pub(crate) fn called<'a, T>(wanted: &str, items: Vec<&'a T>, name: impl Fn(&T) -> &str) -> Vec<&'a T> {
    let (exact, others): (Vec<_>, Vec<_>) = items.into_iter().partition(|item| name(item) == wanted);
    if exact.is_empty() {
        others.into_iter().filter(|item| same_but_for_case(name(item), wanted)).collect()
    } else {
        exact
    }
}

/// The tables of one source that a name without its source may mean.
pub(crate) fn tables_called<'a>(
    tables: &'a [TableRef],
    schema: Option<&str>,
    table: &str,
) -> Vec<&'a TableRef> {
    let alike = || tables.iter().filter(|known| same_but_for_case(&known.table, table));
    let in_default_schema = || alike().filter(|known| known.schema.is_none()).collect::<Vec<_>>();
    let candidates = match schema {
        None => {
            Some(in_default_schema()).filter(|found| !found.is_empty()).unwrap_or_else(|| alike().collect())
        }
        Some(schema) => {
            let named = alike().filter(|known| known.schema.is_some()).collect();
            let found = called(schema, named, |known| known.schema.as_deref().unwrap_or_default());
            if found.is_empty() && is_default_schema(schema) { in_default_schema() } else { found }
        }
    };
    called(table, candidates, |known| &known.table)
}

pub(crate) fn is_default_schema(name: &str) -> bool {
    name.eq_ignore_ascii_case("public") || name.eq_ignore_ascii_case("main")
}

/// What follows the table in a full name, if the name starts with `table`. `listing` is that of its source.
pub(crate) fn after_table<'a>(
    parts: &'a [String],
    table: &TableRef,
    listing: &[TableRef],
) -> Option<&'a [String]> {
    let (source, rest) = parts.split_first()?;
    if !same_but_for_case(source, &table.source) {
        return None;
    }
    let means = |schema, name: &str| {
        same_but_for_case(name, &table.table) && tables_called(listing, schema, name).contains(&table)
    };
    match rest {
        [schema, name, after @ ..] if means(Some(schema.as_str()), name) => Some(after),
        [name, after @ ..] if means(None, name) => Some(after),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_parts_survive_joining_and_splitting(parts in prop::collection::vec("[a.\" é]{1,5}", 1..4)) {
            prop_assert_eq!(split_name(&join_name(parts.iter().map(String::as_str))), parts);
        }
    }
}
