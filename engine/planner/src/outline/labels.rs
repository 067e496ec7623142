//! The columns by which a table's rows are known.

use quern_core::wording::{plural, singular};
use quern_plan::{ColumnId, ValueKind};

use super::Outline;
use crate::language::Part;
use crate::phrase::Term;

impl Outline<'_> {
    pub(crate) fn rows_called(&self, table: usize) -> String {
        plural(&singular(&self.table_words(table).join(" ")))
    }

    /// The name of a text column that its rows may be counted by.
    pub(crate) fn category(&self, table: usize) -> Option<String> {
        let is_category =
            |id: &_| self.kind(*id) == ValueKind::Text && self.kind_of_group(&Term::of(*id)) == "a category";
        self.schema.columns_of(table).find(is_category).map(|id| self.words(id).join(" "))
    }

    /// The columns by which people know a table's rows. There may be none.
    pub(crate) fn label(&self, table: usize) -> &[ColumnId] {
        &self.labels[table]
    }

    pub(crate) fn is_label(&self, id: ColumnId) -> bool {
        self.label(id.table).contains(&id)
    }

    /// Whether it is a label that repeats its table's name, as `brand` does in `brands`.
    pub(crate) fn is_namesake(&self, id: ColumnId) -> bool {
        self.label(id.table) == [id] && self.words(id).iter().all(|word| self.is_table_word(id.table, word))
    }

    /// The columns that tell a table's rows apart, as far as anything does.
    pub(crate) fn identity(&self, table: usize) -> Vec<ColumnId> {
        let key = self.schema.key(table);
        if !key.is_empty() {
            return key;
        }
        let named_so = self.schema.columns_of(table).find(|id| self.is_only(*id, Part::Key));
        let is_telling =
            |id: &ColumnId| self.schema.columns_of(table).next() == Some(*id) && self.is_all_different(*id);
        let first = self.schema.columns_of(table).next().filter(is_telling);
        named_so.or(first).map_or_else(|| self.label(table).to_vec(), |id| vec![id])
    }

    pub(crate) fn identifies(&self, id: ColumnId) -> bool {
        self.is_label(id) || self.schema.is_unique(id) || self.identity(id.table) == [id]
    }

    /// Whether "book 12" may mean it.
    pub(crate) fn is_own_number(&self, id: ColumnId) -> bool {
        self.identity(id.table) == [id] || self.is_only(id, Part::Count) && self.is_identifier(id)
    }

    /// Whether no text of it was seen twice.
    pub(crate) fn is_all_different(&self, id: ColumnId) -> bool {
        let rows = self.schema.tables[id.table].rows;
        rows > 1 && self.schema.column(id).distinct_count() as u64 == rows
    }

    pub(crate) fn is_never_repeated(&self, id: ColumnId) -> bool {
        self.schema.is_unique(id) || self.is_all_different(id) && self.is_label(id)
    }

    pub(crate) fn is_of_people(&self, table: usize) -> bool {
        self.label(table).len() > 1
            || self.table_words(self.schema.base(table)).last().is_some_and(|word| {
                self.languages.singulars(word).iter().any(|it| self.languages.is_part(it, Part::Party))
            })
            || self.schema.columns_of(table).any(|id| self.has_part(id, Part::Personal))
    }

    pub(super) fn find_label(&self, table: usize) -> Vec<ColumnId> {
        let declared = &self.schema.tables[table].label;
        if !declared.is_empty() {
            return declared.iter().map(|&column| ColumnId { table, column }).collect();
        }
        if self.schema.tables[table].measures.is_some() {
            return Vec::new();
        }
        // A part of a longer key repeats from row to row.
        let key = &self.schema.tables[table].key;
        let is_own = |id: &ColumnId| {
            !(key.len() > 1 && key.contains(&id.column)) && self.schema.referred(*id).is_none()
        };
        let texts: Vec<_> = self
            .schema
            .columns_of(table)
            .filter(|id| self.kind(*id) == ValueKind::Text)
            .filter(is_own)
            .collect();
        let find = |fits: &dyn Fn(ColumnId) -> bool| texts.iter().copied().find(|id| fits(*id));
        let called = |part| find(&|id| self.is_only(id, part));
        let mut named =
            self.languages.parts(Part::Label).map(|word| find(&|id| self.words(id) == [word.clone()]));
        let name = named.next().flatten().or_else(|| called(Part::FullName));
        if let (None, Some(given), Some(family)) = (name, called(Part::GivenName), called(Part::FamilyName)) {
            return vec![given, family];
        }
        // As `dept` is in `dept_code` and `dept_name`.
        let is_in_key = |word: &String| matches!(key[..], [column] if self.words(ColumnId { table, column }).contains(word));
        let says_only = |id: ColumnId, part| {
            let is_idle = |word: &String| {
                [part, Part::Minor].iter().any(|part| self.languages.is_part(word, *part))
                    || self.is_table_word(table, word)
                    || is_in_key(word)
            };
            self.has_part(id, part) && self.words(id).iter().all(is_idle)
        };
        let is_lookup = self.schema.tables[table].columns.len() <= 3;
        let label = name
            .or_else(|| named.flatten().next())
            .or_else(|| find(&|id| self.words(id).iter().all(|word| self.is_table_word(table, word))))
            .or_else(|| find(&|id| says_only(id, Part::Label)))
            .or_else(|| find(&|id| self.has_part(id, Part::Label) && self.is_all_different(id)))
            .or_else(|| find(&|id| is_lookup && !self.is_key(id) && self.is_all_different(id)))
            // Where the key is a bare number, a code that comes right after it is what people quote.
            .or_else(|| find(&|id| id.column <= 1 && !key.contains(&id.column) && self.is_all_different(id)))
            .or_else(|| {
                let second =
                    self.schema.columns_of(table).nth(1).filter(|id| is_own(id) && !key.contains(&id.column));
                second.filter(|id| self.is_only(*id, Part::Serial))
            });
        Vec::from_iter(label)
    }
}
