//! Suggests each column's role from its header, its values and its table's title.

mod measures;

use indexmap::IndexMap;
use itertools::Itertools;
use quern_sheets::{Blanks, Block, BlockColumn, ColumnType, Workbook, words, year_in};

use super::{BlockMapping, ColumnMapping, FillBasis, Mapping, Role};
use crate::catalogs::{Vocabulary, is_identifier, position};

impl Mapping {
    /// Suggests a role for every column, and keeps what a person set for those that are still there.
    #[must_use]
    pub fn suggested(&self, workbook: &Workbook, vocabulary: &Vocabulary<'_>) -> Self {
        let block_mapping = |block: Block<'_>| {
            let mut fresh = Suggester::new(workbook, block, vocabulary).block();
            let Some(earlier) = self.block(&fresh.block_id) else { return fresh };
            for edited in earlier.columns.iter().filter(|column| column.is_edited) {
                let Some(at) = fresh.columns.iter().position(|column| column.column == edited.column) else {
                    continue;
                };
                let rivals = fresh.columns.iter_mut().filter(|column| {
                    !column.is_edited && column.canonical_dimension == edited.canonical_dimension
                });
                rivals.for_each(|rival| rival.canonical_dimension = None);
                fresh.columns[at] = edited.clone();
            }
            BlockMapping {
                skip: earlier.skip,
                year: earlier.year,
                dimensions: earlier.dimensions.clone(),
                ..fresh
            }
        };
        Self {
            read: self.read.clone(),
            year_override: self.year_override,
            blocks: workbook.blocks().map(|block| block_mapping(block).with_fills(block)).collect(),
        }
    }
}

impl BlockMapping {
    /// Fills what the layout proves, and asks about labels that head runs of blanks. A person's word stands.
    fn with_fills(mut self, block: Block<'_>) -> Self {
        for (at, (mapping, column)) in self.columns.iter_mut().zip(block.columns()).enumerate() {
            let is_label = matches!(mapping.semantic_role, Role::Dimension | Role::Date);
            let is_key =
                at == 0 || mapping.semantic_role == Role::Date || mapping.canonical_dimension.is_some();
            (mapping.fill_down, mapping.fill_basis) = match (column.settings.fill_down, column.blanks) {
                _ if mapping.fill_basis == FillBasis::Edit => continue,
                (Some(given), _) => (given, FillBasis::Reading),
                (None, Blanks::Runs) if is_label && is_key => (false, FillBasis::Undecided),
                (None, blanks) => (is_label && blanks == Blanks::Outline, FillBasis::Reading),
            };
        }
        self
    }
}

struct Suggester<'a> {
    block: Block<'a>,
    vocabulary: &'a Vocabulary<'a>,
    /// The titles from the nearest up, then the sheet's name and the file's.
    surroundings: Vec<&'a str>,
    title_count: usize,
}

impl<'a> Suggester<'a> {
    fn new(workbook: &'a Workbook, block: Block<'a>, vocabulary: &'a Vocabulary<'a>) -> Self {
        let mut surroundings: Vec<&str> = block.titles().chain(block.inherited_titles()).collect();
        let title_count = surroundings.len();
        surroundings.extend(block.sheet_name().into_iter().chain([workbook.stem()]));
        Self { block, vocabulary, surroundings, title_count }
    }

    fn block(&self) -> BlockMapping {
        let mut columns = self.block.columns().map(|column| self.by_itself(column)).collect_vec();
        self.keep_one_date(&mut columns);
        self.name_dimensions(&mut columns);
        if !self.read_as_long(&mut columns) {
            self.name_measures(&mut columns);
            measures::label_wide_rows(&mut columns);
        }
        columns.iter_mut().for_each(|column| column.fill_basis = FillBasis::Reading);
        let is_free = |dimension: &str| {
            !columns.iter().any(|column| {
                column.canonical_dimension.as_deref() == Some(dimension)
                    || column.dimensions.contains_key(dimension)
            })
        };
        let inferred_dimensions =
            self.surrounding_values().into_iter().filter(|(dimension, _)| is_free(dimension)).collect();
        BlockMapping {
            block_id: self.block.id(),
            inferred_year: self.year(),
            inferred_dimensions,
            columns,
            ..BlockMapping::default()
        }
    }

    fn by_itself(&self, column: BlockColumn<'_>) -> ColumnMapping {
        let (census, catalog) = (&column.census, self.vocabulary.catalog);
        let is_mostly = |count: u32| count > 0 && count * 2 >= census.values();
        let header = words(&column.name);
        let is_named = |names: &[String]| names.iter().any(|name| position(&header, &words(name)).is_some());
        let is_a_year = |text: &String| {
            text.len() <= 9 && words(text).first().is_some_and(|word| year_in(word).is_some())
        };
        let has_years = || column.sample().filter(is_a_year).count() * 10 > column.sample().count() * 9;
        let is_measure = || self.vocabulary.measure_in(&column.name).is_some();
        let holds_years = || census.values() > 0 && is_named(&catalog.year_synonyms) && has_years();
        let may_hold_dates = || census.dates() > 0 || census.values() == 0 || has_years();
        let has_amounts = || census.numbers() > 0 || column.has_quantities();
        let is_code = is_identifier(&column.name) || column.typing.has_dotted_codes;
        let semantic_role = match () {
            () if column.is_section && has_years() => Role::Date,
            () if column.is_section => Role::Dimension,
            () if column.typing.has_serials => Role::Date,
            () if column.typing.kind == ColumnType::Duration => Role::Measure,
            () if is_mostly(census.dates()) || holds_years() => Role::Date,
            () if self.vocabulary.dimension_named(&column.name).is_some() => Role::Dimension,
            () if is_named(&catalog.date_synonyms) && may_hold_dates() => Role::Date,
            () if census.values() == 0 && (is_measure() || column.has_uncalculated_formulas()) => {
                Role::Measure
            }
            () if census.values() == 0 => Role::Ignore,
            () if is_code && !is_measure() => Role::Dimension,
            () if is_mostly(census.numbers()) || is_measure() && has_amounts() => Role::Measure,
            () if column.is_annotation() => Role::Ignore,
            () => Role::Dimension,
        };
        ColumnMapping { column: column.name.clone(), semantic_role, ..ColumnMapping::default() }
    }

    /// Of several columns of dates, one dates the observation and the others describe it.
    fn keep_one_date(&self, columns: &mut [ColumnMapping]) {
        let has_dates = |at: &usize| self.block.column(*at).census.dates() > 0;
        let dated = columns.iter().positions(|column| column.semantic_role == Role::Date);
        let dated = dated.filter(has_dates).collect_vec();
        let rank = |at: &usize| {
            let header = words(&columns[*at].column);
            let names = self.vocabulary.catalog.date_synonyms.iter().map(|name| words(name));
            let said = names.filter(|name| position(&header, name).is_some());
            said.map(|name| header.len() - name.len()).min().unwrap_or(usize::MAX)
        };
        let Some(chosen) = dated.iter().copied().min_by_key(rank).filter(|_| dated.len() > 1) else { return };
        for at in dated.into_iter().filter(|at| *at != chosen) {
            columns[at].semantic_role = Role::Dimension;
        }
        columns[chosen].doubt =
            Some("of several columns of dates, this one dates the observations".to_owned());
    }

    /// By an exact header first, then by values, then by a header that holds other words too.
    fn name_dimensions(&self, columns: &mut [ColumnMapping]) {
        let vocabulary = self.vocabulary;
        let by_header = |column: BlockColumn<'_>| match column.is_section {
            true => column.sample().next().and_then(|label| Some(vocabulary.labelled(&label)?.0)),
            false => vocabulary.dimension_named(&column.name),
        };
        let by_values = |column: BlockColumn<'_>| {
            let votes = column.sample().map(|text| vocabulary.dimension_with(&text)).counts();
            let all: usize = votes.values().sum();
            votes.into_iter().find_map(|(dimension, count)| dimension.filter(|_| count * 2 > all))
        };
        let by_last_word = |column: BlockColumn<'_>| {
            let is_text = column.typing.kind == ColumnType::Text && !column.is_section;
            words(&column.name).last().filter(|_| is_text).and_then(|last| vocabulary.dimension_named(last))
        };
        for way in [&by_header as &dyn Fn(BlockColumn<'_>) -> Option<&'a str>, &by_values, &by_last_word] {
            for (at, column) in self.block.columns().enumerate() {
                let is_open =
                    columns[at].semantic_role == Role::Dimension && columns[at].canonical_dimension.is_none();
                if let Some(found) = is_open.then(|| way(column)).flatten()
                    && !columns.iter().any(|other| other.canonical_dimension.as_deref() == Some(found))
                {
                    columns[at].canonical_dimension = Some(found.to_owned());
                }
            }
        }
    }

    /// The year of the nearest title or name that gives any, if it gives just one.
    fn year(&self) -> Option<i32> {
        let years = |text: &&str| words(text).iter().filter_map(|word| year_in(word)).collect::<Vec<_>>();
        let found = self.surroundings.iter().map(years).find(|found| !found.is_empty())?;
        found.iter().all(|year| *year == found[0]).then_some(found[0])
    }

    /// `Site: North` in a title, or a sheet or title that is a known value.
    fn surrounding_values(&self) -> IndexMap<String, String> {
        let mut found = IndexMap::new();
        let own = self.block.titles().chain(self.block.sheet_name());
        for text in own.flat_map(|text| text.split([',', ';', '|'])).map(str::trim) {
            let known = || Some((self.vocabulary.dimension_with(text)?, text));
            if let Some((dimension, value)) = self.vocabulary.labelled(text).or_else(known) {
                found.entry(dimension.to_owned()).or_insert_with(|| value.to_owned());
            }
        }
        found
    }
}
