//! Keys inside lists: the items themselves, or a field of each.

use quern_core::DataType;
use serde_json::Value as Json;

use super::keys::key_text;
use crate::profile::sample::{Sample, SampledColumn, can_hold_keys};

/// A list's items, or the one value of any other cell.
fn items(cell: &Json) -> &[Json] {
    cell.as_array().map_or(std::slice::from_ref(cell), Vec::as_slice)
}

pub(super) fn keys_in(cell: &Json) -> impl Iterator<Item = String> {
    items(cell).iter().filter_map(key_text)
}

impl SampledColumn {
    pub(super) fn is_list(&self) -> bool {
        matches!(self.data_type, DataType::List(_))
    }

    pub(super) fn key_type(&self) -> &DataType {
        if let DataType::List(item) = &self.data_type { item } else { &self.data_type }
    }

    pub(super) fn may_hold_keys(&self) -> bool {
        can_hold_keys(self.key_type(), &[])
            && self.cells.iter().all(|cell| can_hold_keys(self.key_type(), items(cell)))
    }

    /// For a list of documents, a list for each of their fields, named as `items.product_id` is.
    fn listed_fields(&self) -> Vec<Self> {
        let (true, DataType::Struct(fields)) = (self.is_list(), self.key_type()) else { return Vec::new() };
        let listed = |(field, data_type): &(String, DataType)| {
            let of_each = |cell| items(cell).iter().map(|item| item[field].clone()).collect::<Json>();
            Self {
                name: format!("{}.{field}", self.name),
                data_type: DataType::List(Box::new(data_type.clone())),
                cells: self.cells.iter().map(of_each).collect(),
            }
        };
        let mut all = Vec::new();
        for column in fields.iter().map(listed) {
            all.extend(column.listed_fields());
            all.push(column);
        }
        all
    }
}

impl Sample {
    pub(super) fn with_listed_fields(mut self) -> Self {
        let fields: Vec<_> = self.columns.iter().flat_map(SampledColumn::listed_fields).collect();
        self.columns.extend(fields);
        self
    }
}
