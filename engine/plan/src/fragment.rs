//! The SQL of a dataset's metrics and terms, cut at its column names so that it can be put in any query.

use itertools::Itertools;
use quern_core::{Error, ErrorCode, Result};
use sqlparser::dialect::DuckDbDialect;
use sqlparser::keywords::Keyword;
use sqlparser::tokenizer::{Token, Tokenizer, Whitespace};

use crate::schema::{ColumnId, Definition, Schema};

const AGGREGATES: [&str; 28] = [
    "any_value",
    "approx_count_distinct",
    "arg_max",
    "arg_min",
    "avg",
    "bool_and",
    "bool_or",
    "corr",
    "count",
    "count_if",
    "geomean",
    "list",
    "max",
    "max_by",
    "mean",
    "median",
    "min",
    "min_by",
    "mode",
    "product",
    "quantile_cont",
    "quantile_disc",
    "stddev",
    "stddev_pop",
    "stddev_samp",
    "string_agg",
    "sum",
    "variance",
];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Piece {
    Sql(String),
    Column(ColumnId),
    /// One call of an aggregate. Each is computed at its own grain.
    Aggregate(Fragment),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Fragment(pub Vec<Piece>);

impl Fragment {
    pub(crate) fn parse(sql: &str, schema: &Schema, near: Option<usize>) -> Result<Self> {
        let tokens =
            Tokenizer::new(&DuckDbDialect, sql).with_unescape(false).tokenize().map_err(|error| {
                Error::new(ErrorCode::InvalidConfig, format!("`{sql}` cannot be read as SQL: {error}"))
            })?;
        Self::of_tokens(&tokens, schema, near, false).map_err(|error| error.within(format!("in `{sql}`")))
    }

    fn of_tokens(mut tokens: &[Token], schema: &Schema, near: Option<usize>, in_call: bool) -> Result<Self> {
        let mut pieces = Vec::new();
        while let Some(first) = tokens.first() {
            let name = dotted_name(tokens);
            let after_name = skip_space(&tokens[(name.len() * 2).saturating_sub(1)..]);
            let is_call = after_name.first() == Some(&Token::LParen);
            let length = if *first == Token::LParen && starts_query(&tokens[1..]) {
                // A subquery names its own tables.
                let length = bracket_length(tokens);
                pieces.push(Piece::Sql(text(&tokens[..length])));
                length
            } else if !in_call && is_call && AGGREGATES.contains(&name.join(".").to_lowercase().as_str()) {
                let length = call_length(tokens);
                pieces.push(Piece::Aggregate(Self::of_tokens(&tokens[..length], schema, near, true)?));
                length
            } else {
                let length = (name.len() * 2).saturating_sub(1).max(1);
                let column =
                    (!name.is_empty() && !is_call).then(|| schema.find_column(&name.join("."), near));
                pieces.push(match column {
                    Some(Ok(column)) if name.len() > 1 || !starts_literal(after_name) => {
                        // What is declared for a table holds for its roles.
                        let own = near.filter(|near| schema.base(*near) == column.table);
                        Piece::Column(ColumnId { table: own.unwrap_or(column.table), ..column })
                    }
                    Some(Err(error)) if name.len() > 1 => return Err(error),
                    _ => Piece::Sql(text(&tokens[..length])),
                });
                length
            };
            tokens = &tokens[length..];
        }
        Ok(Self(pieces))
    }

    pub(crate) fn columns(&self) -> Vec<ColumnId> {
        let of_piece = |piece: &Piece| match piece {
            Piece::Sql(_) => Vec::new(),
            Piece::Column(column) => vec![*column],
            Piece::Aggregate(call) => call.columns(),
        };
        self.0.iter().flat_map(of_piece).collect()
    }

    pub(crate) fn render(&self, column_sql: &dyn Fn(ColumnId) -> String) -> String {
        let of_piece = |piece: &Piece| match piece {
            Piece::Sql(sql) => sql.clone(),
            Piece::Column(column) => column_sql(*column),
            Piece::Aggregate(call) => call.render(column_sql),
        };
        self.0.iter().map(of_piece).collect()
    }

    pub(crate) fn tables(&self) -> Vec<usize> {
        self.columns().iter().map(|column| column.table).unique().collect()
    }
}

impl Definition {
    /// None, if its SQL cannot be read.
    pub fn columns(&self, schema: &Schema) -> Option<Vec<ColumnId>> {
        Some(Fragment::parse(&self.sql, schema, None).ok()?.columns())
    }
}

impl Schema {
    pub(crate) fn definition(&self, among: &[Definition], what: &str, name: &str) -> Result<Fragment> {
        let known =
            among.iter().find(|known| known.name.to_lowercase() == name.to_lowercase()).ok_or_else(|| {
                Error::invalid(format!("the dataset defines no {what} `{name}`"))
                    .suggesting(name, among.iter().map(|known| &known.name))
            })?;
        Fragment::parse(&known.sql, self, None)
    }
}

fn dotted_name(tokens: &[Token]) -> Vec<String> {
    let mut parts = Vec::new();
    for pair in tokens.chunks(2) {
        let Token::Word(word) = &pair[0] else { break };
        parts.push(word.value.replace("\"\"", "\""));
        if pair.get(1) != Some(&Token::Period) {
            break;
        }
    }
    parts
}

fn skip_space(tokens: &[Token]) -> &[Token] {
    &tokens[tokens.iter().take_while(|token| matches!(token, Token::Whitespace(_))).count()..]
}

fn starts_with_keyword(tokens: &[Token], keywords: &[Keyword]) -> bool {
    matches!(skip_space(tokens).first(), Some(Token::Word(word)) if keywords.contains(&word.keyword))
}

fn starts_query(tokens: &[Token]) -> bool {
    starts_with_keyword(tokens, &[Keyword::SELECT, Keyword::WITH, Keyword::FROM])
}

/// `date '2024-01-01'` names no column `date`.
fn starts_literal(tokens: &[Token]) -> bool {
    matches!(tokens.first(), Some(Token::SingleQuotedString(_)))
}

/// How many tokens it takes to close the first bracket.
fn bracket_length(tokens: &[Token]) -> usize {
    let mut depth = 0;
    let closes = |token: &Token| {
        depth += i32::from(*token == Token::LParen) - i32::from(*token == Token::RParen);
        *token == Token::RParen && depth == 0
    };
    tokens.iter().position(closes).map_or(tokens.len(), |last| last + 1)
}

fn call_length(tokens: &[Token]) -> usize {
    let call = bracket_length(tokens);
    let is_filtered = starts_with_keyword(&tokens[call..], &[Keyword::FILTER]);
    call + if is_filtered { bracket_length(&tokens[call..]) } else { 0 }
}

fn text(tokens: &[Token]) -> String {
    let of_token = |token: &Token| match token {
        Token::Whitespace(Whitespace::SingleLineComment { .. } | Whitespace::Newline) => " ".to_owned(),
        other => other.to_string(),
    };
    tokens.iter().map(of_token).collect()
}
