//! From text to a tree, and back.

use std::any::TypeId;
use std::convert::Infallible;
use std::ops::ControlFlow;

use sqlparser::ast::{Expr, Ident, Query, UnaryOperator, Value, ValueWithSpan, VisitMut, VisitorMut};
use sqlparser::dialect::{
    Dialect, DuckDbDialect, GenericDialect, MySqlDialect, PostgreSqlDialect, SQLiteDialect,
};
use sqlparser::parser::{Parser, ParserError};
use sqlparser::tokenizer::{Token, Tokenizer};

use crate::{Pass, Source, template};

/// Well inside what the sandbox's stack allows, since a tree is walked by recursion.
const MOST_TOKENS: usize = 20_000;

/// Cuts text into tokens as DuckDB does, and takes backticks for quotes too.
#[derive(Debug)]
struct DuckDbWithBackticks;

impl Dialect for DuckDbWithBackticks {
    fn dialect(&self) -> TypeId {
        TypeId::of::<DuckDbDialect>()
    }

    fn is_delimited_identifier_start(&self, character: char) -> bool {
        matches!(character, '"' | '`')
    }

    fn is_identifier_start(&self, character: char) -> bool {
        DuckDbDialect.is_identifier_start(character)
    }

    fn is_identifier_part(&self, character: char) -> bool {
        DuckDbDialect.is_identifier_part(character)
    }

    fn supports_numeric_literal_underscores(&self) -> bool {
        true
    }

    fn supports_nested_comments(&self) -> bool {
        true
    }

    fn supports_string_escape_constant(&self) -> bool {
        true
    }
}

pub(crate) fn parse(sql: &str, pass: &mut Pass) -> Result<Box<Query>, ParserError> {
    let (lexicon, grammars): (&dyn Dialect, &[&dyn Dialect]) = match pass.source {
        Source::Postgres => (&PostgreSqlDialect {}, &[&PostgreSqlDialect {}]),
        Source::Sqlite => (&SQLiteDialect {}, &[&SQLiteDialect {}]),
        Source::MySql => (&MySqlDialect {}, &[&MySqlDialect {}]),
        Source::Any => {
            (&DuckDbWithBackticks, &[&DuckDbDialect, &GenericDialect, &MySqlDialect {}, &SQLiteDialect {}])
        }
    };
    let mut tokens = Tokenizer::new(lexicon, sql).tokenize()?;
    tokens.retain(|token| !matches!(token, Token::Whitespace(_)));
    if tokens.len() > MOST_TOKENS {
        return Err(ParserError::ParserError(format!("it has more than {MOST_TOKENS} tokens")));
    }
    // The parser gives it the wrong precedence, and DuckDB would take it for a power.
    if pass.source == Source::MySql && tokens.contains(&Token::Caret) {
        return Err(ParserError::ParserError("the operator ^ is not supported".to_owned()));
    }
    respell(&mut tokens, pass);
    let mut readings = grammars.iter().map(|grammar| {
        let mut parser = Parser::new(*grammar).with_tokens(tokens.clone());
        let query = parser.parse_query()?;
        while parser.consume_token(&Token::SemiColon) {}
        parser.expect_token(&Token::EOF).map(|_| query)
    });
    let first = readings.next().expect("each source has a grammar");
    first.or_else(|cause| readings.find_map(Result::ok).ok_or(cause))
}

fn respell(tokens: &mut [Token], pass: &mut Pass) {
    let mut parameters = 0;
    for token in tokens {
        match token {
            Token::Word(word) if matches!(word.quote_style, Some('`' | '[')) => {
                word.quote_style = Some('"');
                pass.note("names were put in double quotes");
            }
            Token::DoubleQuotedString(text) => {
                *token = Token::SingleQuotedString(std::mem::take(text));
                pass.note("text was put in single quotes");
            }
            Token::SingleQuotedString(text)
                if pass.source == Source::MySql && text.contains(needs_escape) =>
            {
                pass.note("backslash escapes in text were resolved");
            }
            // MySQL's `||` is OR, and binds as loosely.
            Token::StringConcat if pass.source == Source::MySql => {
                *token = Token::make_keyword("OR");
                pass.note("|| became OR");
            }
            // A rewrite may move or repeat a parameter, which only a numbered one survives.
            Token::Placeholder(mark) if mark == "?" => {
                parameters += 1;
                *mark = format!("${parameters}");
            }
            _ => {}
        }
    }
}

fn needs_escape(character: char) -> bool {
    character.is_control() || matches!(character, '\\' | '\'' | '"')
}

pub(crate) fn print(mut query: Box<Query>) -> String {
    let ControlFlow::Continue(()) = query.visit(&mut Exact);
    query.to_string()
}

/// The library prints a doubled quote, a quote after a backslash and `- -1` as something else.
struct Exact;

impl VisitorMut for Exact {
    type Break = Infallible;

    fn post_visit_value(&mut self, literal: &mut ValueWithSpan) -> ControlFlow<Infallible> {
        if let Value::SingleQuotedString(text) = &literal.value {
            literal.value = Value::Placeholder(format!("'{}'", text.replace('\'', "''")));
        }
        ControlFlow::Continue(())
    }

    fn post_visit_ident(&mut self, name: &mut Ident) -> ControlFlow<Infallible> {
        if name.quote_style.take().is_some() {
            name.value = format!("\"{}\"", name.value.replace('"', "\"\""));
        }
        ControlFlow::Continue(())
    }

    fn post_visit_expr(&mut self, expr: &mut Expr) -> ControlFlow<Infallible> {
        if let Expr::UnaryOp { op: UnaryOperator::Minus, expr: operand } = expr
            && matches!(**operand, Expr::UnaryOp { .. })
        {
            **operand = template::enclosed((**operand).clone());
        }
        ControlFlow::Continue(())
    }
}
