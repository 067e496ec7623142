//! The SQL of a dataset's metrics and terms, cut at its column names so that it can be put in any query.

use itertools::Itertools;
use quern_core::names::AGGREGATES;
use quern_core::{Error, ErrorCode, Result};
use sqlparser::dialect::DuckDbDialect;
use sqlparser::keywords::Keyword;
use sqlparser::tokenizer::{Token, Tokenizer, Whitespace};

use crate::schema::{ColumnId, Definition, Schema};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Piece {
    Sql(String),
    Column(ColumnId),
    /// One call of an aggregate. Each is computed at its own grain.
    Aggregate(Fragment),
    /// Another metric, by its place in [`Schema::metrics`].
    Metric(usize),
}

/// What bare names mean in a piece of SQL.
#[derive(Clone, Copy)]
struct Names<'a> {
    schema: &'a Schema,
    near: Option<usize>,
    in_call: bool,
    in_metric: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Fragment(pub Vec<Piece>);

impl Fragment {
    pub(crate) fn parse(sql: &str, schema: &Schema, near: Option<usize>) -> Result<Self> {
        Self::of_text(sql, Names { schema, near, in_call: false, in_metric: false })
    }

    fn of_text(sql: &str, names: Names) -> Result<Self> {
        let tokens =
            Tokenizer::new(&DuckDbDialect, sql).with_unescape(false).tokenize().map_err(|error| {
                Error::new(ErrorCode::InvalidConfig, format!("`{sql}` cannot be read as SQL: {error}"))
            })?;
        Self::of_tokens(&tokens, names).map_err(|error| error.within(format!("in `{sql}`")))
    }

    fn of_tokens(mut tokens: &[Token], names: Names) -> Result<Self> {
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
            } else if *first == Token::Div
                && let Some(length) = divisor_length(&tokens[1..])
            {
                // DuckDB would give an infinity.
                pieces.push(Piece::Sql("/ nullif(".to_owned()));
                pieces.extend(Self::of_tokens(skip_space(&tokens[1..=length]), names)?.0);
                pieces.push(Piece::Sql(", 0)".to_owned()));
                1 + length
            } else if !names.in_call && is_call && AGGREGATES.contains(name.join(".").to_lowercase().as_str())
            {
                let length = call_length(tokens);
                let call = Self::of_tokens(&tokens[..length], Names { in_call: true, ..names })?;
                pieces.push(Piece::Aggregate(call));
                length
            } else {
                let length = (name.len() * 2).saturating_sub(1).max(1);
                let is_name = !name.is_empty() && !is_call && (name.len() > 1 || !starts_literal(after_name));
                let named = if is_name { names.meaning(&name)? } else { None };
                pieces.push(named.unwrap_or_else(|| Piece::Sql(text(&tokens[..length]))));
                length
            };
            tokens = &tokens[length..];
        }
        Ok(Self(pieces))
    }

    /// The name of the function that an aggregate calls, in lower case.
    pub(crate) fn function(&self) -> String {
        if let Some(Piece::Sql(name)) = self.0.first() { name.to_lowercase() } else { String::new() }
    }

    /// Whether an aggregate of some rows is the sum of those of its parts.
    pub(crate) fn is_additive(&self) -> bool {
        let is_distinct =
            |piece: &Piece| matches!(piece, Piece::Sql(it) if it.eq_ignore_ascii_case("distinct"));
        ["sum", "count", "count_if"].contains(&self.function().as_str()) && !self.0.iter().any(is_distinct)
    }

    pub(crate) fn columns(&self) -> Vec<ColumnId> {
        let of_piece = |piece: &Piece| match piece {
            Piece::Sql(_) | Piece::Metric(_) => Vec::new(),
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
            Piece::Metric(_) => String::new(),
        };
        self.0.iter().map(of_piece).collect()
    }

    pub(crate) fn tables(&self) -> Vec<usize> {
        self.columns().iter().map(|column| column.table).unique().collect()
    }
}

impl Names<'_> {
    /// None, for a keyword or the like.
    fn meaning(self, name: &[String]) -> Result<Option<Piece>> {
        let Self { schema, near, .. } = self;
        let is_called = |known: &Definition| [known.name.to_lowercase()] == [name.join(".").to_lowercase()];
        if let Some(place) =
            schema.metrics.iter().position(is_called).filter(|_| self.in_metric && !self.in_call)
        {
            return Ok(Some(Piece::Metric(place)));
        }
        match schema.find_column(&name.join("."), near) {
            Ok(column) => {
                // What is declared for a table holds for its roles.
                let own = near.filter(|near| schema.base(*near) == column.table);
                Ok(Some(Piece::Column(ColumnId { table: own.unwrap_or(column.table), ..column })))
            }
            Err(error) if name.len() > 1 => Err(error),
            Err(_) => Ok(None),
        }
    }
}

impl Definition {
    pub(crate) fn own_table(&self, schema: &Schema) -> Result<Option<usize>> {
        self.table.as_ref().map(|table| schema.find_table(table)).transpose()
    }

    pub(crate) fn fragment(&self, schema: &Schema) -> Result<Fragment> {
        let in_metric = schema.metrics.iter().any(|metric| std::ptr::eq(metric, self));
        Fragment::of_text(
            &self.sql,
            Names { schema, near: self.own_table(schema)?, in_call: false, in_metric },
        )
    }

    /// Those that its own SQL names. None, if that cannot be read.
    pub fn columns(&self, schema: &Schema) -> Option<Vec<ColumnId>> {
        Some(self.fragment(schema).ok()?.columns())
    }

    pub(crate) fn find<'a>(among: &'a [Self], what: &str, name: &str) -> Result<&'a Self> {
        among.iter().find(|known| known.name.to_lowercase() == name.to_lowercase()).ok_or_else(|| {
            Error::invalid(format!("the dataset defines no {what} `{name}`"))
                .suggesting(name, among.iter().map(|known| &known.name))
        })
    }
}

/// The tokens of a name, a call or a bracket, with the space before it. A number is never zero by accident.
fn divisor_length(spaced: &[Token]) -> Option<usize> {
    let tokens = skip_space(spaced);
    let name = (dotted_name(tokens).len() * 2).saturating_sub(1);
    let length = match skip_space(&tokens[name..]).first() {
        _ if starts_with_keyword(tokens, &[Keyword::CASE, Keyword::INTERVAL, Keyword::NULLIF]) => {
            return None;
        }
        Some(Token::LParen) => call_length(tokens),
        Some(Token::LBracket) => return None,
        _ => Some(name).filter(|name| *name > 0)?,
    };
    Some(spaced.len() - tokens.len() + length)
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
