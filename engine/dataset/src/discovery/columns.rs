//! The columns of a sampled table that could be one end of a link.

use itertools::Itertools;
use quern_core::DataType;

use super::keys::{KeyColumn, Keys, key_text};
use super::lists::keys_in;
use super::naming::NameWords;
use crate::profile::sample::{Sample, SampledColumn};
use crate::{LinkEnd, Table};

/// What was read of one table.
pub(crate) struct SampledTable {
    pub(crate) table: std::sync::Arc<Table>,
    pub(crate) sample: Sample,
    /// For a table larger than its sample, many more rows of the columns that may be referred to.
    pub(crate) more_keys: Option<Sample>,
}

pub(crate) struct SampledEnd {
    pub(crate) place: LinkEnd,
    pub(crate) name: NameWords,
    pub(crate) table_name: NameWords,
    /// What all its keys begin with, as `shopid` in `shopid_7`.
    pub(crate) prefix: Option<NameWords>,
    pub(crate) keys: KeyColumn,
    /// The keys of each sampled row.
    pub(crate) rows: Vec<Box<[String]>>,
    pub(crate) is_list: bool,
    pub(crate) is_text: bool,
    pub(crate) is_unique: bool,
    /// Whether its keys are numbers that fill at least half of their range.
    pub(crate) is_counter: bool,
    /// The one column by which its table's rows are known.
    pub(crate) is_identity: bool,
}

impl SampledEnd {
    pub(crate) fn names_own_table(&self) -> f64 {
        self.name.mentions(&self.table_name)
    }

    /// `name` or `shop_name`, in `shops`.
    pub(crate) fn is_own_label(&self) -> bool {
        let labelled = self.name.labelled();
        self.is_text && labelled.is_some_and(|it| it.is_generic() || it.mentions(&self.table_name) == 1.0)
    }

    /// A column such as `orders.id` numbers its own rows, and so is unlikely to refer to anything.
    pub(crate) fn is_own_number(&self) -> bool {
        self.is_unique && (self.name.is_generic() || self.names_own_table() >= 0.5)
    }
}

impl SampledTable {
    pub(crate) fn ends(&self) -> Vec<SampledEnd> {
        let usable = self.sample.columns.iter().filter(|column| column.may_hold_keys());
        let mut ends: Vec<SampledEnd> =
            usable.map(|column| self.end(column)).filter(|end| end.keys.all.len() > 0).collect();
        let first_column = self.table.columns.iter().map(|column| &column.name).find(|name| *name != "_id");
        let rank = |end: &SampledEnd| {
            let column = &end.place.columns[0];
            // MongoDB gives every document an `_id`, which another key of the collection outranks.
            let is_automatic = column == "_id";
            [
                (self.table.primary_key == end.place.columns && !is_automatic) as u8,
                (end.name.is_key && end.is_own_number() && !is_automatic) as u8,
                is_automatic as u8,
                (Some(column) == first_column) as u8,
            ]
        };
        let unique = ends.iter().enumerate().rev().filter(|(_, end)| end.is_unique && rank(end) != [0; 4]);
        if let Some((at, _)) = unique.max_by_key(|(_, end)| rank(end)) {
            ends[at].is_identity = true;
        }
        ends
    }

    fn end(&self, column: &SampledColumn) -> SampledEnd {
        let rows = column.cells.iter().map(|cell| keys_in(cell).collect()).collect();
        let larger = self.more_keys.as_ref().and_then(|more| Some((more, more.column(&column.name)?)));
        let (read, cells) =
            larger.map_or((&self.sample, &column.cells), |(more, column)| (more, &column.cells));
        let keys = Keys::new(cells.iter().flat_map(keys_in), read.share_of(&self.table));
        let columns = vec![column.name.clone()];
        let mut name = NameWords::of_column(&column.name);
        name.is_key |= self.table.primary_key.contains(&column.name);
        SampledEnd {
            is_unique: !column.is_list() && (keys.len() == cells.len() || self.table.is_unique(&columns)),
            place: LinkEnd { table: self.table.name.clone(), columns },
            name,
            table_name: NameWords::of_table(&self.table.name.table),
            prefix: shared_prefix(&keys),
            is_counter: is_counter(&keys),
            keys: keys.into(),
            rows,
            is_list: column.is_list(),
            is_text: matches!(column.key_type(), DataType::Text | DataType::Uuid),
            is_identity: false,
        }
    }

    /// The sampled tuples of several columns, if the table has them all.
    pub(crate) fn tuples(&self, names: &[String]) -> Option<(LinkEnd, Keys)> {
        let end = LinkEnd::of(&self.table, names)?;
        let all_in = |sample: &'_ Sample| end.columns.iter().all(|name| sample.column(name).is_some());
        let read = self.more_keys.as_ref().filter(|more| all_in(more)).unwrap_or(&self.sample);
        let columns = end.columns.iter().map(|name| read.column(name)).collect::<Option<Vec<_>>>()?;
        let tuple = |row: usize| {
            let parts =
                columns.iter().map(|column| key_text(column.cells.get(row)?)).collect::<Option<Vec<_>>>()?;
            Some(format!("{parts:?}"))
        };
        let keys = Keys::new((0..read.rows as usize).filter_map(tuple), read.share_of(&self.table));
        Some((end, keys))
    }
}

pub(crate) fn trailing_number(key: &str) -> Option<i64> {
    key.trim_start_matches(|letter: char| !letter.is_ascii_digit()).parse().ok()
}

fn is_counter(keys: &Keys) -> bool {
    let numbers = keys.raw().map(trailing_number).collect::<Option<Vec<_>>>().unwrap_or_default();
    let range = numbers.iter().minmax().into_option();
    range.is_some_and(|(least, greatest)| {
        greatest.abs_diff(*least) / 2 < (numbers.len() as f64 / keys.share_read) as u64
    })
}

fn shared_prefix(keys: &Keys) -> Option<NameWords> {
    let prefixes = keys.raw().map(|key| {
        let prefix = key.trim().trim_end_matches(|letter: char| letter.is_ascii_digit());
        (prefix.len() < key.trim().len()).then_some(prefix)
    });
    let prefix = { prefixes }.all_equal_value().ok()??;
    Some(NameWords::of_column(prefix)).filter(|name| !name.is_generic())
}
