//! What the words of a question tell before it is parsed.

use std::cmp::Reverse;

use itertools::Itertools;
use quern_core::TableRef;
use quern_core::wording::as_text;
use quern_core::words::{split_identifier, value_key};
use quern_plan::Schema;
use serde::Serialize;

use crate::linking::{Lattice, Source};
use crate::outline::Outline;
use crate::phrase::Phrase;
use crate::reading::likeliest_first;
use crate::text::TokenKind;
use crate::{Languages, Weights};

const MOST_WORDS: usize = 200;
const LONGEST_PHRASE: usize = 5;
const MOST_PHRASES: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FoundValue {
    /// As `source.table.column`.
    pub column: String,
    /// As stored.
    pub value: String,
    /// As the question has it.
    pub words: String,
}

fn start_of(question: &str) -> String {
    question.split_whitespace().take(MOST_WORDS).join(" ")
}

/// The stored values that a question names, less those inside a longer one.
pub fn values_in(question: &str, schema: &Schema, languages: &Languages) -> Vec<FoundValue> {
    let (question, weights) = (start_of(question), Weights::unfitted());
    let outline = Outline::new(schema, languages, &weights);
    let Some(language) = likeliest_first(&question, languages).into_iter().next() else { return Vec::new() };
    let lattice = Lattice::new(&question, &outline, language);
    let values = lattice.senses.iter().filter(|sense| sense.source == Source::Value).filter_map(|sense| {
        let Phrase::Clause(clause) = &sense.phrase else { return None };
        let id = sense.term()?.column().filter(|id| !outline.is_role(id.table))?;
        let said = clause.conditions[0].allowed()?.iter().map(as_text);
        let stored = said.filter(|value| schema.column(id).spellings(&value_key(value)).contains(value));
        Some((sense.tokens.clone(), id, stored.collect_vec()))
    });
    let values = values.collect_vec();
    let longest = values.iter().filter(|(own, ..)| {
        !values
            .iter()
            .any(|(other, ..)| other.len() > own.len() && other.start <= own.start && own.end <= other.end)
    });
    let each = longest.flat_map(|(tokens, id, stored)| stored.iter().map(move |value| (tokens, *id, value)));
    let each = each.unique_by(|(_, id, value)| (*id, *value));
    each.map(|(tokens, id, value)| FoundValue {
        column: schema.column_name(id),
        value: value.clone(),
        words: lattice.text(tokens.clone()),
    })
    .collect()
}

/// The stretches of a question that could be stored values, in lower case.
pub fn phrases(question: &str, languages: &Languages) -> Vec<String> {
    let (question, schema, weights) = (start_of(question), Schema::default(), Weights::unfitted());
    let outline = Outline::new(&schema, languages, &weights);
    let Some(language) = likeliest_first(&question, languages).into_iter().next() else { return Vec::new() };
    let lattice = Lattice::new(&question, &outline, language);
    let is_content = |at: usize| {
        lattice.tokens[at].kind != TokenKind::Mark && !language.is_function_word(&lattice.tokens[at].folded)
    };
    let all = (1..=LONGEST_PHRASE)
        .flat_map(|length| (length..=lattice.tokens.len()).map(move |end| end - length..end));
    let wanted = all.filter(|tokens| {
        tokens.clone().any(is_content) && lattice.tokens[tokens.end - 1].kind != TokenKind::Mark
    });
    wanted.map(|tokens| lattice.text(tokens).to_lowercase()).unique().take(MOST_PHRASES).collect()
}

/// The tables whose names share the most with a text.
pub fn nearest_tables(
    text: &str,
    tables: Vec<TableRef>,
    languages: &Languages,
    most: usize,
) -> Vec<TableRef> {
    let said = split_identifier(text)
        .iter()
        .flat_map(|word| languages.singulars(word))
        .collect::<std::collections::HashSet<_>>();
    let share = |table: &TableRef| {
        let words = split_identifier(&table.table);
        let shared = words
            .iter()
            .filter(|word| languages.singulars(word).iter().any(|form| said.contains(form)))
            .count();
        (shared * 100 / words.len().max(1), shared)
    };
    let scored = tables.into_iter().map(|table| (share(&table), table)).filter(|((share, _), _)| *share > 0);
    scored.sorted_by_key(|(share, _)| Reverse(*share)).take(most).map(|(_, table)| table).collect()
}
