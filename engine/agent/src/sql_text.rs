//! Finding and replacing names and literals in SQL by its tokens, so that nothing else is touched.

use std::collections::HashSet;
use std::ops::Range;

use sqlparser::dialect::DuckDbDialect;
use sqlparser::keywords::Keyword;
use sqlparser::tokenizer::{Location, Token, Tokenizer};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    /// The parts of a dotted name, or one word.
    Name(Vec<String>),
    Text(String),
}

/// None when the SQL cannot be read at all.
fn tokens(sql: &str) -> Vec<(Token, Range<usize>)> {
    let tokens = Tokenizer::new(&DuckDbDialect {}, sql).tokenize_with_location().unwrap_or_default();
    let mut characters = sql.chars();
    let (mut at, mut offset) = (Location::new(1, 1), 0);
    let mut advance_to = |location: Location| {
        while at < location
            && let Some(character) = characters.next()
        {
            offset += character.len_utf8();
            at = if character == '\n' {
                Location::new(at.line + 1, 1)
            } else {
                Location::new(at.line, at.column + 1)
            };
        }
        offset
    };
    tokens
        .into_iter()
        .map(|token| (token.token, advance_to(token.span.start)..advance_to(token.span.end)))
        .collect()
}

/// The names and string literals with their places.
pub(crate) fn pieces(sql: &str) -> Vec<(Piece, Range<usize>)> {
    let mut pieces: Vec<(Piece, Range<usize>)> = Vec::new();
    for (token, place) in tokens(sql) {
        match (token, pieces.last_mut()) {
            (Token::Word(word), Some((Piece::Name(parts), so_far)))
                if &sql[so_far.end..place.start] == "." =>
            {
                parts.push(word.value);
                so_far.end = place.end;
            }
            (Token::Word(word), _) => pieces.push((Piece::Name(vec![word.value]), place)),
            (Token::SingleQuotedString(text), _) => pieces.push((Piece::Text(text), place)),
            _ => {}
        }
    }
    pieces
}

pub fn dotted_names(sql: &str) -> Vec<Vec<String>> {
    pieces(sql)
        .into_iter()
        .filter_map(|(piece, _)| if let Piece::Name(parts) = piece { Some(parts) } else { None })
        .collect()
}

/// Every word and part of a name, in lower case.
pub fn names(sql: &str) -> HashSet<String> {
    dotted_names(sql).into_iter().flatten().map(|part| part.to_lowercase()).collect()
}

/// The SQL with each piece for which `replacement` gives a text replaced by that text.
pub(crate) fn replace(sql: &str, replacement: impl Fn(&Piece) -> Option<String>) -> String {
    let mut replaced = sql.to_owned();
    for (piece, place) in pieces(sql).into_iter().rev() {
        if let Some(text) = replacement(&piece) {
            replaced.replace_range(place, &text);
        }
    }
    replaced
}

/// The SQL with `$1`, `$2` and so on replaced by these literals.
pub(crate) fn with_literals(sql: &str, literals: &[String]) -> String {
    let literal = |name: &str| literals.get(name.strip_prefix('$')?.parse::<usize>().ok()?.checked_sub(1)?);
    let mut written = sql.to_owned();
    for (token, place) in tokens(sql).into_iter().rev() {
        if let Token::Placeholder(name) = token
            && let Some(literal) = literal(&name)
        {
            written.replace_range(place, literal);
        }
    }
    written
}

/// The statement without the semicolon and comments after it, so that it can stand inside another.
pub(crate) fn bare(sql: &str) -> &str {
    let is_filler = |token: &Token| matches!(token, Token::Whitespace(_) | Token::SemiColon);
    tokens(sql)
        .into_iter()
        .rev()
        .find(|(token, _)| !is_filler(token))
        .map_or(sql, |(_, place)| &sql[..place.end])
        .trim()
}

/// The statement with these named statements as its first common table expressions.
pub(crate) fn with_tables(sql: &str, tables: &[(&str, &str)]) -> String {
    if tables.is_empty() {
        return sql.to_owned();
    }
    let named: Vec<String> =
        tables.iter().map(|(name, sql)| format!("{name} AS (\n{}\n)", bare(sql))).collect();
    let is = |token: &Token, keyword: Keyword| matches!(token, Token::Word(word) if word.keyword == keyword);
    let mut opening = tokens(sql).into_iter().filter(|(token, _)| !matches!(token, Token::Whitespace(_)));
    let end = match (opening.next(), opening.next()) {
        (Some((with, _)), Some((recursive, place)))
            if is(&with, Keyword::WITH) && is(&recursive, Keyword::RECURSIVE) =>
        {
            place.end
        }
        (Some((with, place)), _) if is(&with, Keyword::WITH) => place.end,
        _ => return format!("WITH {}\n{sql}", named.join(",\n")),
    };
    format!("{} {},{}", &sql[..end], named.join(",\n"), &sql[end..])
}

/// A name as a person would write it: quoted only where it has to be.
pub(crate) fn identifier(name: &str) -> String {
    const RESERVED: [&str; 16] = [
        "all", "case", "check", "column", "default", "desc", "end", "from", "group", "limit", "order",
        "select", "table", "to", "when", "where",
    ];
    let is_plain = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !RESERVED.contains(&name.to_lowercase().as_str());
    if is_plain { name.to_owned() } else { quern_core::names::quote_identifier(name) }
}

pub(crate) fn dotted<S: AsRef<str>>(parts: impl IntoIterator<Item = S>) -> String {
    parts.into_iter().map(|part| identifier(part.as_ref())).collect::<Vec<_>>().join(".")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use quern_core::names::quote_text;

    use super::*;

    #[test]
    fn earlier_statements_join_the_list_of_common_tables() {
        let earlier = [("r", "SELECT ';' ; -- done")];
        assert_eq!(with_tables("FROM r", &earlier), "WITH r AS (\nSELECT ';'\n)\nFROM r");
        assert_eq!(
            with_tables("with recursive t AS (FROM r) FROM t", &earlier),
            "with recursive r AS (\nSELECT ';'\n), t AS (FROM r) FROM t"
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_name_is_replaced_and_its_twin_in_a_literal_or_comment_is_not(filler in "(é|\n|\r\n|'|\"|a\\.b| |😀){0,12}") {
            let around = |name: &str| format!("SELECT {} /* a.b */,\n{name} FROM t", quote_text(&filler));
            let wrong = Piece::Name(vec!["a".into(), "b".into()]);
            prop_assert_eq!(replace(&around("a.\"b\""), |piece| (*piece == wrong).then(|| "c".into())), around("c"));
        }
    }
}
