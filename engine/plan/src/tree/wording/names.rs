//! The words for tables, roles, links and columns. Where two would get the same, each keeps more of its name.

use quern_core::words::split_identifier;

use super::english::{is_countable, is_fragment, plural, singular};
use crate::routes::Hop;
use crate::schema::{ColumnId, Schema};

/// They say what kind of table it is, and nothing of its rows.
const TABLE_PREFIXES: [&str; 5] = ["dim ", "fct ", "lkp ", "ref ", "tbl "];
const KEY_ENDINGS: [&str; 8] = [" code", " fk", " id", " key", " no", " num", " number", " ref"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Number {
    One,
    Many,
}

impl Number {
    pub(crate) fn of(count: u64) -> Self {
        if count == 1 { Self::One } else { Self::Many }
    }

    fn inflect(self, noun: String) -> String {
        if self == Self::One { noun } else { plural(&noun) }
    }
}

impl Schema {
    /// What a row of a table is called: "invoice", "seller", "seller's country".
    pub(crate) fn noun(&self, table: usize, number: Number) -> String {
        let (known, noun) = (&self.tables[table], self.own_noun(table));
        let mut namesakes = (0..self.tables.len()).filter(|&other| {
            let is_nested = self.tables[other].role.is_some_and(|it| self.is_role(it.column.table));
            other != table && !is_nested && self.own_noun(other) == noun
        });
        number.inflect(match known.role.map(|role| role.column.table) {
            Some(giver) if self.is_role(giver) || namesakes.next().is_some() => {
                format!("{}'s {noun}", self.noun(giver, Number::One))
            }
            Some(_) => noun,
            None => match namesakes.find(|other| !self.is_role(*other)).map(|other| &self.tables[other].name)
            {
                None => noun,
                Some(other) if other.source != known.name.source => {
                    format!("{} {noun}", spaced(&known.name.source))
                }
                Some(_) => format!("{} record", known.name),
            },
        })
    }

    /// What a hop leads to, as seen from where it starts: "author", "seller", "deal as seller".
    pub(super) fn hop_noun(&self, hop: Hop, number: Number) -> String {
        let is_forward = self.links[hop.link].from == hop.from;
        match self.part(hop.link) {
            _ if is_forward && self.is_role(hop.to) => number.inflect(self.own_noun(hop.to)),
            Some(part) if is_forward => number.inflect(part),
            Some(part) if !self.is_role(hop.from) => format!("{} as {part}", self.noun(hop.to, number)),
            _ => self.noun(hop.to, number),
        }
    }

    /// The part that a link gives its table, where the table's name does not say which link is meant.
    pub(super) fn part(&self, link: usize) -> Option<String> {
        let link = &self.links[self.base_link(link)];
        let column = ColumnId { table: link.from, column: self.telling_column(link)? };
        self.needs_role(link).then(|| self.role_noun(column, link.to))
    }

    fn is_role(&self, table: usize) -> bool {
        self.tables[table].role.is_some()
    }

    fn own_noun(&self, table: usize) -> String {
        let known = &self.tables[table];
        if let Some(role) = known.role {
            let part = self.links.iter().position(|link| link.to == table).and_then(|link| self.part(link));
            return part.unwrap_or_else(|| self.own_noun(role.of));
        }
        // A name with a number in it is for machines.
        let synonym = known.synonyms.first().filter(|_| known.name.table.contains(char::is_numeric));
        let name = spaced(synonym.unwrap_or(&known.name.table));
        match TABLE_PREFIXES.iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(&name) {
            name if name.ends_with("staff") => format!("{name} member"),
            name if is_fragment(name) => format!("\"{name}\" record"),
            name if is_countable(name) => singular(name),
            name => format!("{name} record"),
        }
    }

    fn role_noun(&self, referring: ColumnId, base: usize) -> String {
        let name = spaced(&self.column(referring).name());
        let stem = KEY_ENDINGS.iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(&name);
        let is_shared = self.others(referring).any(|other| {
            let theirs = spaced(&self.column(other).name());
            let rest = theirs.strip_prefix(stem);
            rest.is_some_and(|rest| rest.is_empty() || KEY_ENDINGS.contains(&rest))
                && self.referred(other).is_some()
        });
        match is_countable(stem) && !is_shared {
            true => singular(stem),
            false => format!("\"{}\" {}", if is_shared { &name } else { stem }, self.own_noun(base)),
        }
    }

    /// Without its unit, which is told with the figure.
    pub(super) fn column_words(&self, id: ColumnId) -> String {
        let column = self.column(id);
        let name = spaced(&column.name());
        if self.others(id).any(|other| self.is_spelt(other, &name)) {
            return column.name();
        }
        let bare = column.unit.as_ref().and_then(|unit| name.strip_suffix(&format!(" {}", spaced(unit))));
        let is_shared =
            |bare: &&str| self.others(id).any(|other| spaced(&self.column(other).name()).starts_with(bare));
        bare.filter(|bare| !is_shared(bare)).unwrap_or(&name).to_owned()
    }

    /// What a column's words add to its table's: "name" for `shop_name`, and nothing for `shop`.
    pub(super) fn attribute(&self, id: ColumnId, words: &str) -> String {
        let rest = match words.strip_prefix(&self.own_noun(self.base(id.table))) {
            Some("") => Some(""),
            rest => rest.and_then(|rest| rest.strip_prefix(' ')),
        };
        rest.filter(|rest| !self.has_column_called(id.table, rest)).unwrap_or(words).to_owned()
    }

    pub(crate) fn has_column_called(&self, table: usize, words: &str) -> bool {
        self.columns_of(table).any(|id| self.is_spelt(id, words))
    }

    fn is_spelt(&self, id: ColumnId, words: &str) -> bool {
        self.column(id).path.iter().flat_map(|part| letters(part)).eq(letters(words))
    }

    fn others(&self, id: ColumnId) -> impl Iterator<Item = ColumnId> {
        self.columns_of(id.table).filter(move |other| *other != id)
    }
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
}

pub(super) fn spaced(name: &str) -> String {
    let words = split_identifier(name);
    if words.is_empty() { name.to_owned() } else { words.join(" ") }
}
