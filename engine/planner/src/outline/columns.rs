//! What a column holds: a key, a date, a quantity, a count or a flag.

use std::rc::Rc;

use itertools::Itertools;
use quern_core::DataType;
use quern_core::words::value_key;
use quern_plan::{ColumnId, Definition, Expr, Filter, Op, ValueKind};
use serde_json::Value as Json;

use super::Outline;
use crate::language::Part;
use crate::phrase::{Base, Term, YEARS};

impl Outline<'_> {
    pub(crate) fn kind(&self, id: ColumnId) -> ValueKind {
        self.schema.column(id).kind()
    }

    pub(crate) fn is_key(&self, id: ColumnId) -> bool {
        self.has_part(id, Part::Key)
            || self.schema.referred(id).is_some()
            || self.schema.key(id.table) == [id]
    }

    /// A key, or a number that names, as `locker_number` does and `number_of_lockers` does not. Numbering starts above zero.
    pub(crate) fn is_identifier(&self, id: ColumnId) -> bool {
        let is_serial = |word: &String| self.languages.is_part(word, Part::Serial);
        let counts = |word: &String| {
            self.languages.is_part(word, Part::Count) && !is_serial(word) || self.is_plural(word)
        };
        let has_zero = self.schema.column(id).range.is_some_and(|(least, _)| least == 0.0);
        self.is_key(id)
            || !has_zero
                && self
                    .words(id)
                    .split_last()
                    .is_some_and(|(last, before)| is_serial(last) && !before.iter().any(counts))
    }

    pub(crate) fn is_year(&self, id: ColumnId) -> bool {
        let column = self.schema.column(id);
        let are_years = |(least, greatest): (f64, f64)| {
            [least, greatest].iter().all(|it| it.fract() == 0.0 && YEARS.contains(&(*it as u64)))
        };
        let is_participle = || self.words(id).iter().any(|word| self.languages.is_derived(word));
        column.kind() == ValueKind::Number
            && match column.range {
                Some(range) if are_years(range) => {
                    self.has_part(id, Part::Year) || self.has_part(id, Part::Date) || is_participle()
                }
                Some((_, greatest)) if greatest < YEARS.start as f64 => false,
                _ => self.has_part(id, Part::Year),
            }
    }

    pub(crate) fn is_temporal(&self, id: ColumnId) -> bool {
        self.kind(id) == ValueKind::Date || self.is_year(id)
    }

    pub(crate) fn is_ordered(&self, id: ColumnId) -> bool {
        matches!(self.kind(id), ValueKind::Number | ValueKind::Date)
    }

    /// Whether it makes sense to add up or average.
    pub(crate) fn is_quantity(&self, id: ColumnId) -> bool {
        self.kind(id) == ValueKind::Number
            && !self.is_identifier(id)
            && !self.is_year(id)
            && self.truth(id).is_none()
    }

    fn is_plural(&self, word: &str) -> bool {
        !word.ends_with("ss") && self.languages.singulars(word).len() > 1
    }

    /// Whether it holds a count already, as `num_pages` and `seats` do.
    pub(crate) fn is_tally(&self, id: ColumnId) -> bool {
        self.is_quantity(id)
            && (self.words(id).iter().any(|word| self.is_plural(word))
                || self.has_part(id, Part::Count)
                || self.has_part(id, Part::Amount))
    }

    /// For a column of yes and no, the stored values that mean yes.
    pub(crate) fn truth(&self, id: ColumnId) -> Option<Vec<Json>> {
        let column = self.schema.column(id);
        match column.kind() {
            ValueKind::Flag => Some(vec![true.into()]),
            ValueKind::Number => {
                let is_named_so = self.has_part(id, Part::Flag)
                    && column.range.is_none_or(|(least, most)| least >= 0.0 && most <= 1.0);
                let is_filled_so = column.range == Some((0.0, 1.0))
                    && column.data_type == DataType::Integer
                    && !self.is_key(id);
                (is_named_so || is_filled_so && !self.words(id).iter().any(|word| self.is_plural(word)))
                    .then(|| vec![1.into()])
            }
            ValueKind::Text if column.distinct_count() <= 4 => {
                let spelt = |part| {
                    self.languages.parts(part).flat_map(|word| column.spellings(word)).unique().collect_vec()
                };
                let (yes, no) = (spelt(Part::Affirmative), spelt(Part::Negative));
                let is_flag = !yes.is_empty() && yes.len() + no.len() == column.distinct_count();
                is_flag.then(|| yes.into_iter().map(|value| value.as_str().into()).collect())
            }
            _ => None,
        }
    }

    pub(crate) fn has_unit(&self, term: &Term) -> bool {
        term.column()
            .is_some_and(|id| self.schema.column(id).unit.is_some() || self.unit_in_name(id).is_some())
    }

    /// As `kg` is in `weight_kg`.
    fn unit_in_name(&self, id: ColumnId) -> Option<&str> {
        self.words(id).iter().rev().find_map(|word| self.languages.unit_called(word))
    }

    /// None, where it cannot be had in that unit.
    pub(crate) fn in_unit(&self, term: &Term, unit: &Rc<str>) -> Option<Term> {
        let id = term.column().filter(|id| !term.is_count() && self.kind(*id) == ValueKind::Number)?;
        match &self.schema.column(id).unit {
            Some(own) => {
                self.schema.convert(own, unit).map(|_| Term { unit: Some(unit.clone()), ..term.clone() })
            }
            None => (self.unit_in_name(id) == Some(unit)).then(|| term.clone()),
        }
    }

    /// An amount in the unit that a column's name has, where that is all that is known of its unit.
    pub(crate) fn in_unit_of_name(&self, term: &Term, amount: f64, unit: &str) -> Option<f64> {
        let id = term.column().filter(|id| !term.is_count() && self.schema.column(*id).unit.is_none())?;
        // The `min` of `min_age` is no minute.
        let own = self.languages.unit_called(self.words(id).last()?).filter(|own| *own != unit)?;
        let (factor, offset) = self.schema.convert(unit, own)?;
        Some(((amount * factor + offset) * 1e6).round() / 1e6)
    }

    /// Whether some stored value has this text in it.
    pub(crate) fn holds_part(&self, id: ColumnId, text: &str) -> bool {
        let part = value_key(text);
        self.schema.column(id).values.iter().flat_map(|values| values.keys()).any(|key| key.contains(&part))
    }

    /// The one amount of money or the like that a table's rows have.
    pub(crate) fn main_quantity(&self, table: usize) -> Option<ColumnId> {
        let is_flow = |id: &ColumnId| self.is_quantity(*id) && self.has_part(*id, Part::Flow);
        self.schema.columns_of(table).filter(is_flow).exactly_one().ok()
    }

    /// What could be averaged, in the tables that are spoken of first.
    pub(crate) fn measures(&self) -> impl Iterator<Item = Term> {
        let of_column = |id: ColumnId| match self.schema.tables[id.table].measures {
            Some(long) if long.name == id.column => {
                let names = self.schema.column(id).values.iter().flat_map(|values| values.all()).sorted();
                let is_named =
                    |name: &String| Rc::new(Filter::compare(self.expr(id), Op::Eq, [name.as_str().into()]));
                names.map(|name| Term::new(id.table, Base::Measured(long.value, is_named(name)))).collect()
            }
            Some(_) => Vec::new(),
            None => Vec::from_iter(self.is_quantity(id).then(|| Term::of(id))),
        };
        self.usable_columns().sorted_by_key(|id| !self.is_mentioned(id.table)).flat_map(of_column)
    }

    /// The rows that a term is about, or the one column that it reads.
    pub(crate) fn home_of(&self, definition: &Definition) -> Option<Term> {
        let columns = definition.columns(self.schema)?;
        if let [only] = columns[..] {
            return Some(Term::of(only));
        }
        let tables = columns.iter().map(|id| id.table).collect_vec();
        self.schema.grain(&tables).or(tables.first().copied()).or(self.all_tables().next()).map(Term::rows)
    }

    /// As a price, a rating or a duration is: its average says more than its total.
    pub(crate) fn is_level(&self, term: &Term) -> bool {
        term.column().is_some_and(|id| self.has_part(id, Part::Level) || self.has_part(id, Part::Percent))
            || matches!(term.expression(), Some(Expr::Elapsed(_) | Expr::Quotient(_)))
    }

    /// Whether a quantity is one that adds up.
    pub(crate) fn kind_of_quantity(&self, term: &Term) -> &'static str {
        match term.column() {
            _ if self.is_level(term) => "a level is taken as",
            Some(id) if self.is_tally(id) || self.has_part(id, Part::Flow) => "an amount is taken as",
            _ if self.label(term.table).is_empty() && self.date_of(term.table).is_some() => {
                "a quantity of events is taken as"
            }
            _ => "another quantity is taken as",
        }
    }

    /// How well a term parts rows into groups.
    pub(crate) fn kind_of_group(&self, term: &Term) -> &'static str {
        match term.plain() {
            _ if term.period.is_some() => "a period",
            None if term.is_measure() => "a figure",
            None => "rows",
            Some(id) if self.is_temporal(id) => "a date",
            Some(id) if self.is_quantity(id) => "a quantity",
            Some(id) if self.identifies(id) => "a name or key",
            Some(id) if self.schema.referred(id).is_some() => "a reference",
            Some(id) if self.is_all_different(id) => "a text that never repeats",
            Some(_) => "a category",
        }
    }
}
