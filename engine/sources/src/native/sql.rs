//! The guard for native SQL. The stores are opened read-only as well.

use std::ops::ControlFlow;

use quern_core::names::quote_identifier;
use quern_core::{Error, ErrorCode, Result};
use sqlparser::ast::{Expr, ObjectName, Query, Select, Statement, TableFactor, Visit, Visitor};
use sqlparser::dialect::{Dialect, GenericDialect};
use sqlparser::parser::Parser;
use sqlparser::tokenizer::{Location, Token, TokenWithSpan, Tokenizer, Whitespace};

use super::Author;

/// Each operator or keyword can deepen the syntax tree by one, and the tree is dropped recursively.
const MOST_OPERATORS: usize = 5_000;

const READING_WORDS: [&str; 5] = ["select", "with", "values", "table", "from"];
const WRITING_WORDS: [&str; 5] = ["insert", "update", "delete", "merge", "into"];

/// What the guard, and a declared tool's template, must know of one store's SQL.
pub struct SqlRules {
    pub syntax: &'static (dyn Dialect + Sync),
    /// Writes a name so that it can only be a name.
    pub quote: fn(&str) -> String,
    /// A name without quotes means its lower case.
    pub lowers_names: bool,
    /// What a caller may call besides the standard functions: names in lower case, and lines of `#` comments.
    pub(crate) functions: &'static str,
    /// The schema that may stand before a built-in function.
    pub(crate) function_schema: Option<&'static str>,
    /// The store itself judges what its real parser finds, so a statement that `syntax` cannot read may go to it.
    pub(crate) has_authorizer: bool,
    /// Further refusals, judged on the tokens of a statement less its spaces and comments.
    pub(crate) check_tokens: fn(&[&Token], Author) -> Result<()>,
    /// Further refusals, judged on each query and subquery.
    pub(crate) check_query: fn(&Query) -> Result<()>,
}

/// One reading statement, without its comments and its semicolon. Only [`SqlRules::guard`] makes one.
#[derive(Debug)]
pub(crate) struct GuardedSql {
    pieces: Vec<Piece>,
    /// Names after a dot that are no allowed function. A store may read `x.f` as `f(x)`.
    pub(crate) dotted_names: Vec<String>,
    /// The first part of each table name that has three.
    pub(crate) catalogs: Vec<String>,
    /// The last part of each table name, in lower case. None, if the statement could not be parsed.
    pub(crate) tables: Vec<String>,
}

#[derive(Debug)]
enum Piece {
    Text(String),
    /// `$n`.
    Parameter(usize),
}

impl GuardedSql {
    pub(crate) fn text(&self) -> String {
        self.with_parameters(|number| format!("${number}"))
    }

    /// The highest `n` of any `$n`.
    pub(crate) fn last_parameter(&self) -> Option<usize> {
        let number = |piece: &Piece| if let Piece::Parameter(number) = piece { Some(*number) } else { None };
        self.pieces.iter().filter_map(number).max()
    }

    pub(crate) fn with_parameters(&self, write: impl Fn(usize) -> String) -> String {
        let written = self.pieces.iter().map(|piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Parameter(number) => write(*number),
        });
        written.collect::<String>().trim().to_owned()
    }
}

impl SqlRules {
    pub(crate) const STANDARD: Self = Self {
        syntax: &GenericDialect {},
        quote: quote_identifier,
        lowers_names: false,
        functions: "",
        function_schema: None,
        has_authorizer: false,
        check_tokens: |_, _| Ok(()),
        check_query: |_| Ok(()),
    };

    pub(crate) fn guard(&self, sql: &str, author: Author) -> Result<GuardedSql> {
        let tokens = tokenize(self, sql)?;
        let code: Vec<&Token> =
            tokens.iter().map(|token| &token.token).filter(|token| is_code(token)).collect();
        let statements: Vec<&[&Token]> = code
            .split(|token| **token == Token::SemiColon)
            .filter(|statement| !statement.is_empty())
            .collect();
        let code = match statements[..] {
            [only] => only,
            [] => return Err(Error::new(ErrorCode::SyntaxError, "the query is empty")),
            _ => return Err(refusal("a native query is one statement, and this holds several")),
        };
        check_words(self, code, author)?;

        let statement = tokens.iter().filter(|token| token.token != Token::SemiColon).cloned().collect();
        let mut relations = Vec::new();
        match Parser::new(self.syntax).with_tokens_with_locations(statement).parse_statements() {
            Ok(parsed) => relations = inspect(&parsed, self, author)?,
            // A project's own SQL is trusted not to misuse functions, so the store may have the last word on syntax.
            Err(_) if self.has_authorizer || author == Author::Project => {
                if let Some(word) = code
                    .iter()
                    .filter_map(|token| keyword(token))
                    .find(|word| WRITING_WORDS.contains(&&**word))
                {
                    return Err(refusal(format!("`{}` writes", word.to_uppercase())));
                }
            }
            Err(error) => return Err(syntax_error(error)),
        }

        let after_dots =
            code.windows(2).filter(|pair| *pair[0] == Token::Period).filter_map(|pair| name(pair[1]));
        let dotted_names = after_dots.filter(|name| author == Author::Caller && !self.allows(name)).collect();
        let catalogs =
            relations.iter().filter(|parts| parts.len() > 2).map(|parts| parts[0].clone()).collect();
        let tables = relations.into_iter().filter_map(|mut parts| parts.pop()).collect();
        Ok(GuardedSql { pieces: pieces(sql, &tokens), dotted_names, catalogs, tables })
    }

    /// Checks SQL that a plugin supplied, which must be one expression over allowed functions.
    pub(crate) fn guard_expression(&self, expression: &str) -> Result<()> {
        let tokens = tokenize(self, expression)?;
        let code: Vec<&Token> =
            tokens.iter().map(|token| &token.token).filter(|token| is_code(token)).collect();
        let is_foreign = |token: &TokenWithSpan| {
            is_comment(&token.token)
                || matches!(token.token, Token::Period | Token::Placeholder(_))
                || keyword(&token.token).is_some_and(|word| word == "select" || word == "table")
        };
        if tokens.iter().any(is_foreign) {
            return Err(refusal(
                "a plugin's SQL form may hold no comment, parameter, subquery or dotted name",
            ));
        }
        check_tokens(self, &code, Author::Caller)?;
        let mut parser = Parser::new(self.syntax).with_tokens_with_locations(tokens);
        let parsed = parser.parse_expr().map_err(syntax_error)?;
        parser.expect_token(&Token::EOF).map_err(syntax_error)?;
        inspect(&parsed, self, Author::Caller).map(drop)
    }

    /// Whether a caller or a model may call the function of this lower-case name.
    pub(crate) fn allows(&self, function: &str) -> bool {
        let lines = include_str!("functions.txt").lines().chain(self.functions.lines());
        lines
            .filter(|line| !line.starts_with('#'))
            .flat_map(str::split_whitespace)
            .any(|name| name == function)
    }
}

pub(crate) fn function_refusal(function: &str) -> Error {
    Error::new(
        ErrorCode::NotReadOnly,
        format!("`{function}` is not among the functions that a native query may call"),
    )
    .with_hint("use built-in functions without side effects; a tool declared in tools.yaml may call others")
}

pub(crate) fn refusal(message: impl Into<String>) -> Error {
    Error::new(ErrorCode::NotReadOnly, message).with_hint("Quern only reads: send one SELECT statement")
}

pub(crate) fn syntax_error(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorCode::SyntaxError, cause.to_string())
}

fn tokenize(rules: &SqlRules, sql: &str) -> Result<Vec<TokenWithSpan>> {
    if sql.contains('\0') {
        return Err(syntax_error("the query holds a NUL character"));
    }
    Tokenizer::new(rules.syntax, sql).tokenize_with_location().map_err(syntax_error)
}

fn is_code(token: &Token) -> bool {
    !matches!(token, Token::Whitespace(_))
}

fn is_comment(token: &Token) -> bool {
    matches!(token, Token::Whitespace(Whitespace::SingleLineComment { .. } | Whitespace::MultiLineComment(_)))
}

pub(crate) fn name(token: &Token) -> Option<String> {
    match token {
        Token::Word(word) => Some(word.value.to_lowercase()),
        _ => None,
    }
}

pub(crate) fn keyword(token: &Token) -> Option<String> {
    name(token).filter(|_| matches!(token, Token::Word(word) if word.quote_style.is_none()))
}

fn check_words(rules: &SqlRules, code: &[&Token], author: Author) -> Result<()> {
    let first = code.iter().find(|token| ***token != Token::LParen);
    match first.and_then(|token| keyword(token)) {
        Some(word) if READING_WORDS.contains(&word.as_str()) => check_tokens(rules, code, author),
        Some(word) => Err(refusal(format!("a native query cannot start with `{}`", word.to_uppercase()))),
        None => Err(syntax_error("a native query starts with SELECT or WITH")),
    }
}

fn check_tokens(rules: &SqlRules, code: &[&Token], author: Author) -> Result<()> {
    let is_data =
        |token: &Token| matches!(token, Token::Comma | Token::Number(..) | Token::SingleQuotedString(_));
    if code.iter().filter(|token| !is_data(token)).count() > MOST_OPERATORS {
        let message = format!("a native query may hold {MOST_OPERATORS} words and operators at most");
        return Err(Error::new(ErrorCode::LimitExceeded, message));
    }
    (rules.check_tokens)(code, author)
}

/// Cuts the text at its tokens, so that what runs is what was written, less anything taken for a comment.
fn pieces(sql: &str, tokens: &[TokenWithSpan]) -> Vec<Piece> {
    let mut letters = sql.chars().peekable();
    let mut at = Location::new(1, 1);
    let mut pieces = Vec::new();
    for token in tokens {
        let mut text = String::new();
        while let Some(letter) = letters.next_if(|_| at < token.span.end) {
            at = if letter == '\n' {
                Location::new(at.line + 1, 1)
            } else {
                Location::new(at.line, at.column + 1)
            };
            text.push(letter);
        }
        let number = text.strip_prefix('$').and_then(|digits| digits.parse().ok());
        pieces.push(match (&token.token, number) {
            (Token::Placeholder(_), Some(number)) => Piece::Parameter(number),
            (other, _) if is_comment(other) || *other == Token::SemiColon => Piece::Text(" ".to_owned()),
            _ => Piece::Text(text),
        });
    }
    pieces
}

/// Gives the parts of each table name, in lower case.
fn inspect(tree: &impl Visit, rules: &SqlRules, author: Author) -> Result<Vec<Vec<String>>> {
    let mut inspector = Inspector { rules, author, relations: Vec::new() };
    tree.visit(&mut inspector).break_value().map_or(Ok(inspector.relations), Err)
}

struct Inspector<'a> {
    rules: &'a SqlRules,
    author: Author,
    relations: Vec<Vec<String>>,
}

impl Inspector<'_> {
    fn call(&self, function: &ObjectName) -> ControlFlow<Error> {
        let parts = function.0.iter().map(|part| part.as_ident().map(|ident| ident.value.to_lowercase()));
        let allowed = match parts.collect::<Option<Vec<_>>>().as_deref() {
            Some([name]) => self.rules.allows(name),
            Some([schema, name]) => self.rules.function_schema == Some(schema) && self.rules.allows(name),
            _ => false,
        };
        if allowed || self.author == Author::Project {
            return ControlFlow::Continue(());
        }
        ControlFlow::Break(function_refusal(&function.to_string()))
    }
}

impl Visitor for Inspector<'_> {
    type Break = Error;

    fn pre_visit_statement(&mut self, statement: &Statement) -> ControlFlow<Error> {
        match statement {
            Statement::Query(_) => ControlFlow::Continue(()),
            _ => ControlFlow::Break(refusal("this statement writes")),
        }
    }

    fn pre_visit_query(&mut self, query: &Query) -> ControlFlow<Error> {
        if let Err(error) = (self.rules.check_query)(query) {
            return ControlFlow::Break(error);
        }
        if query.locks.is_empty() {
            return ControlFlow::Continue(());
        }
        ControlFlow::Break(refusal("a native query may not lock rows"))
    }

    fn pre_visit_select(&mut self, select: &Select) -> ControlFlow<Error> {
        match select.into {
            None => ControlFlow::Continue(()),
            Some(_) => ControlFlow::Break(refusal("`SELECT … INTO` creates a table")),
        }
    }

    fn pre_visit_relation(&mut self, name: &ObjectName) -> ControlFlow<Error> {
        let parts = name.0.iter().filter_map(|part| part.as_ident());
        self.relations.push(parts.map(|part| part.value.to_lowercase()).collect());
        ControlFlow::Continue(())
    }

    fn pre_visit_table_factor(&mut self, table: &TableFactor) -> ControlFlow<Error> {
        match table {
            TableFactor::Table { name, args: Some(_), .. } | TableFactor::Function { name, .. } => {
                self.call(name)
            }
            _ => ControlFlow::Continue(()),
        }
    }

    fn pre_visit_expr(&mut self, expr: &Expr) -> ControlFlow<Error> {
        match expr {
            Expr::Function(function) => self.call(&function.name),
            _ => ControlFlow::Continue(()),
        }
    }
}
