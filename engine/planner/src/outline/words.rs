//! The words of a schema's names, less the prefixes that tell none apart.

use std::collections::HashSet;

use itertools::Itertools;
use quern_core::words::split_identifier;
use quern_plan::Schema;

use crate::Languages;
use crate::language::Part;

pub(super) struct Words {
    /// A role has those of its referring column.
    pub tables: Vec<Vec<String>>,
    /// By base table, and without the words that only repeat its name.
    pub columns: Vec<Vec<Vec<String>>>,
}

impl Words {
    pub(super) fn new(schema: &Schema, languages: &Languages) -> Self {
        let bases = schema.tables.iter().filter(|table| table.role.is_none()).collect_vec();
        let tables =
            without_shared_letters(bases.iter().map(|it| split_identifier(&it.name.table)).collect());
        let columns = bases.iter().map(|table| {
            without_shared_letters(
                table.columns.iter().map(|column| split_identifier(&column.name())).collect(),
            )
        });
        let columns = columns.collect_vec();
        let used = tables.iter().chain(columns.iter().flatten()).flatten().map(String::as_str);
        let suffixes =
            [Part::Label, Part::Key, Part::Date].into_iter().flat_map(|part| languages.parts(part));
        let known: HashSet<&str> = used.chain(suffixes.map(String::as_str)).collect();
        let parted = |words: &Vec<String>| words.iter().flat_map(|word| part(word, &known)).collect_vec();
        let mut tables = without_shared_start(tables.iter().map(parted).collect(), 2);
        for words in &mut tables {
            let prefix = words.iter().take_while(|word| languages.is_part(word, Part::Minor)).count();
            words.drain(..prefix.min(words.len().saturating_sub(1)));
        }
        let columns = columns.iter().zip(&tables).map(|(columns, table)| {
            let columns = without_shared_start(columns.iter().map(parted).collect(), 4);
            columns.into_iter().map(|words| without_table(words, table, languages)).collect_vec()
        });
        let columns = columns.collect_vec();
        for role in schema.tables.iter().filter_map(|table| table.role) {
            let own = without_key(&columns[schema.base(role.column.table)][role.column.column], languages);
            let written = || without_key(&split_identifier(&schema.column(role.column).name()), languages);
            let mut names = [own, written(), tables[role.of].clone()].into_iter();
            tables.push(names.find(|words| !words.is_empty()).unwrap_or_default());
        }
        Self { tables, columns }
    }
}

/// `seller_id` refers to a seller.
pub(super) fn without_key(words: &[String], languages: &Languages) -> Vec<String> {
    let is_key = |word: &&String| [Part::Key, Part::Count].iter().any(|part| languages.is_part(word, *part));
    words.iter().filter(|word| !is_key(word)).cloned().collect()
}

/// Parts a word such as `shopreview` where the schema uses both halves elsewhere.
fn part(word: &str, known: &HashSet<&str>) -> Vec<String> {
    let halves = (3..word.len().saturating_sub(1)).filter_map(|at| word.split_at_checked(at));
    let found = { halves }.find(|(first, second)| known.contains(first) && known.contains(second));
    found.map_or_else(|| vec![word.to_owned()], |(first, second)| vec![first.to_owned(), second.to_owned()])
}

/// A prefix that every name carries tells none apart.
fn without_shared_start(mut names: Vec<Vec<String>>, fewest: usize) -> Vec<Vec<String>> {
    while names.len() >= fewest && names.iter().all(|name| name.len() > 1 && name[0] == names[0][0]) {
        names.iter_mut().for_each(|name| drop(name.remove(0)));
    }
    names
}

/// The same for names that a store has folded to one case, as it does `tbShop` and `tbSale`.
fn without_shared_letters(mut names: Vec<Vec<String>>) -> Vec<Vec<String>> {
    let is_shared = |start: &&str| {
        names.iter().all(|name| {
            name.first().and_then(|word| word.strip_prefix(start)).is_some_and(|rest| rest.len() > 1)
        })
    };
    let first = names.first().and_then(|name| name.first()).filter(|_| names.len() >= 4);
    let starts = first.into_iter().flat_map(|word| (2..word.len()).rev().filter_map(|end| word.get(..end)));
    let Some(length) = { starts }.find(is_shared).map(str::len) else { return names };
    let is_whole_word =
        |name: &Vec<String>| name.len() > 1 && name[0].chars().all(char::is_alphabetic) && name[1].len() > 1;
    if !names.iter().any(is_whole_word) {
        names.iter_mut().for_each(|name| name[0].replace_range(..length, ""));
    }
    names
}

fn without_table(words: Vec<String>, table: &[String], languages: &Languages) -> Vec<String> {
    let initials: String = table.iter().filter_map(|word| word.chars().next()).collect();
    let repeats = |word: &&String| {
        (table.len() > 1 && **word == initials)
            || table.iter().any(|own| {
                is_same(word, own, languages) || (word.len() > 2 && own.starts_with(word.as_str()))
            })
    };
    let repeated = words.iter().take_while(repeats).count();
    if repeated < words.len() { words[repeated..].to_vec() } else { words }
}

pub(crate) fn is_same(one: &str, other: &str, languages: &Languages) -> bool {
    let forms = languages.singulars(other);
    languages.singulars(one).iter().any(|form| forms.contains(form))
}
