//! Fills a statement's template parameters. A caller's text becomes a quoted name, and never syntax.

use quern_config::tools::{Escape, Parameter};
use quern_core::names::quote_text;
use quern_core::wording::as_text;
use quern_core::{Error, Result};
use quern_sources::SqlRules;
use serde_json::Value as Json;
use sqlparser::tokenizer::{Token, Tokenizer};

use crate::parameters::{Arguments, Parameters, Rule};
use crate::placeholders::{Piece, mark, pieces};

/// Where in the statement a placeholder stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    Alone,
    /// Between the statement's own quotes.
    Within(char),
    /// Part of a longer word, or in a comment or a rare kind of string.
    Elsewhere,
}

enum Part {
    Text(String),
    Slot { name: String, place: Place },
}

pub(crate) struct SqlTemplate {
    parts: Vec<Part>,
    rules: &'static SqlRules,
}

impl SqlTemplate {
    pub(crate) fn parse(statement: &str, declared: &[Parameter], rules: &'static SqlRules) -> Result<Self> {
        let marked = mark(statement, declared)?;
        let places = places(&marked.text, marked.names.len(), rules)?;
        let part = |piece| match piece {
            Piece::Text(text) => Part::Text(text.to_owned()),
            Piece::Marker(number) => Part::Slot { name: marked.names[number].clone(), place: places[number] },
        };
        Ok(Self { parts: pieces(&marked.text).into_iter().map(part).collect(), rules })
    }

    /// Whether a caller can name a table or a column that the file's author did not.
    pub(crate) fn takes_free_names(&self, parameters: &Parameters) -> bool {
        self.parts.iter().any(|part| match part {
            Part::Slot { name, place } if *place != Place::Within('\'') => parameters
                .get(name)
                .is_some_and(|rule| rule.takes_free_text() && rule.escape() != Some(Escape::SingleQuotes)),
            _ => false,
        })
    }

    /// The statement with a name in each slot, for judging whether it writes.
    pub(crate) fn specimen(&self) -> String {
        self.parts.iter().map(|part| if let Part::Text(text) = part { text.as_str() } else { "x" }).collect()
    }

    pub(crate) fn fill(&self, parameters: &Parameters, arguments: &Arguments) -> Result<String> {
        let mut sql = String::new();
        for part in &self.parts {
            match part {
                Part::Text(text) => sql.push_str(text),
                Part::Slot { name, place } => {
                    let (Some(rule), Some(value)) = (parameters.get(name), arguments.get(name)) else {
                        continue;
                    };
                    let spelt = self.spell(value, rule, *place, rule.vouches_for(value));
                    sql.push_str(&spelt.map_err(|error| error.within(format!("`{name}`")))?);
                }
            }
        }
        Ok(sql)
    }

    fn spell(&self, value: &Json, rule: &Rule, place: Place, is_vouched: bool) -> Result<String> {
        let text = match (value, place) {
            (Json::Null, Place::Alone) => return Ok("NULL".to_owned()),
            (Json::Null | Json::Object(_), _) => {
                return Err(Error::invalid("this value cannot stand in a statement"));
            }
            (Json::Array(items), _) => {
                let each = items
                    .iter()
                    .map(|item| self.spell(item, rule, place, is_vouched || rule.vouches_for(item)));
                return Ok(each.collect::<Result<Vec<_>>>()?.join(", "));
            }
            // The spaces keep a minus sign from making a comment with the one before it.
            (Json::Number(_) | Json::Bool(_), Place::Alone) => return Ok(format!(" {value} ")),
            _ => as_text(value),
        };
        // A backslash escapes the quote after it under some server settings.
        if !is_vouched && text.contains(['\\', '\0']) {
            return Err(Error::invalid("a template parameter cannot hold a backslash or a NUL character"));
        }
        match (place, rule.escape()) {
            (Place::Within(quote), _) => Ok(text.replace(quote, &format!("{quote}{quote}"))),
            (Place::Alone, Some(Escape::SingleQuotes)) => Ok(quote_text(&text)),
            (Place::Alone, Some(_)) => Ok((self.rules.quote)(&text)),
            _ if is_vouched => Ok(text),
            (Place::Alone, None) => self.dotted_name(&text),
            (Place::Elsewhere, _) if is_plain_word(&text) => Ok(text),
            (Place::Elsewhere, _) => Err(Error::invalid("only letters, digits and `_` can stand here")),
        }
    }

    /// Quotes each part so that it means what it would have meant as written.
    fn dotted_name(&self, text: &str) -> Result<String> {
        let quote_part = |part: &str| match part.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(exact) if !exact.is_empty() && !exact.contains('"') => Ok((self.rules.quote)(exact)),
            None if is_plain_word(part) && self.rules.lowers_names => {
                Ok((self.rules.quote)(&part.to_ascii_lowercase()))
            }
            None if is_plain_word(part) => Ok((self.rules.quote)(part)),
            _ => Err(Error::invalid("this value is not the name of a table or a column")
                .with_hint("send a name such as orders, sales.orders or \"Order Lines\"")),
        };
        Ok(text.split('.').map(quote_part).collect::<Result<Vec<_>>>()?.join("."))
    }
}

fn is_plain_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}

fn places(marked: &str, count: usize, rules: &SqlRules) -> Result<Vec<Place>> {
    let mut places = vec![Place::Elsewhere; count];
    if count == 0 {
        return Ok(places);
    }
    let tokens = Tokenizer::new(rules.syntax, marked).tokenize();
    for token in tokens.map_err(|cause| Error::invalid(format!("its statement cannot be read: {cause}")))? {
        let (text, place) = match &token {
            Token::SingleQuotedString(text) => (text, Place::Within('\'')),
            Token::Word(word) => match word.quote_style {
                Some(quote @ ('"' | '`')) => (&word.value, Place::Within(quote)),
                None if pieces(&word.value).len() == 1 => (&word.value, Place::Alone),
                _ => continue,
            },
            _ => continue,
        };
        for piece in pieces(text) {
            if let Piece::Marker(number) = piece {
                places[number] = place;
            }
        }
    }
    Ok(places)
}
