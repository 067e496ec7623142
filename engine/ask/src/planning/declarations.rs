//! A dataset's tables and declarations, as a plan's schema has them.

use indexmap::IndexMap;
use itertools::Itertools;
use quern_config::calendar::CalendarSettings;
use quern_config::datasets::{self, Cumulative, OverTime, Span};
use quern_core::{Collation, DataType};
use quern_dataset::Table;
use quern_plan::{Calendar, Definition, KnownColumn, KnownTable, LongFormat, Period, Pick, Reach};
use quern_planner::Languages;

const DEEPEST_FIELD: usize = 3;

pub(super) fn calendar(declared: CalendarSettings) -> Calendar {
    Calendar {
        week_starts: declared.week_starts as u32,
        fiscal_year_starts: declared.fiscal_year_starts.map(|month| month as u32),
    }
}

pub(super) fn definitions(declared: &IndexMap<String, datasets::Definition>) -> Vec<Definition> {
    let period = |span| match span {
        Span::Day => Period::Day,
        Span::Week => Period::Week,
        Span::Month => Period::Month,
        Span::Quarter => Period::Quarter,
        Span::Year => Period::Year,
    };
    let each = declared.iter().map(|(name, known)| Definition {
        name: name.clone(),
        synonyms: known.synonyms.clone(),
        sql: known.sql.clone(),
        table: known.table.clone(),
        date: known.date.clone(),
        over_time: known.over_time.map(|pick| match pick {
            OverTime::First => Pick::First,
            OverTime::Last => Pick::Last,
            OverTime::Average => Pick::Average,
        }),
        cumulative: known.cumulative.map(|reach| match reach {
            Cumulative::All => Reach::All,
            Cumulative::Window(length, span) => Reach::Window(length.get().into(), period(span)),
            Cumulative::ToDate(span) => Reach::ToDate(period(span)),
        }),
    });
    each.collect()
}

/// A lineage column is there only when a plan names it.
pub(super) fn planned_table(table: &Table, named: &[&str], languages: &Languages) -> KnownTable {
    let is_named = |column: &str| named.iter().any(|name| name.rsplit('.').next() == Some(column));
    let shown =
        table.columns.iter().filter(|column| !column.is_lineage || is_named(&column.name)).collect_vec();
    let mut columns = Vec::new();
    for column in &shown {
        let stated = || languages.unit_in_header(&column.name).filter(|_| column.data_type.is_numeric());
        columns.push(KnownColumn {
            collation: column.collation.clone(),
            synonyms: column.synonyms.clone(),
            unit: column.unit.clone().or_else(stated),
            unit_column: shown.iter().position(|other| Some(&other.name) == column.unit_column.as_ref()),
            is_unique: table.is_unique(std::slice::from_ref(&column.name)),
            other_names: column.values.clone().into_iter().collect(),
            ..KnownColumn::new(&column.name, column.data_type.clone())
        });
    }
    for column in &shown {
        add_fields(std::slice::from_ref(&column.name), &column.data_type, &column.collation, &mut columns);
    }
    let mut planned = KnownTable::new(table.name.clone(), columns);
    planned.synonyms = table.synonyms.clone();
    planned.is_view = table.stored.is_view;
    planned.exclude_from_averages = table.exclude_from_averages.clone();
    let key = table.primary_key.iter().map(|name| planned.position(name));
    planned.key = key.collect::<Option<_>>().unwrap_or_default();
    planned.label = table.label.iter().filter_map(|name| planned.position(name)).collect();
    planned.date = table.date.as_ref().and_then(|name| planned.position(name));
    planned.measures = table.measures.as_ref().and_then(|long| {
        Some(LongFormat { name: planned.position(&long.name)?, value: planned.position(&long.value)? })
    });
    planned
}

fn add_fields(path: &[String], data_type: &DataType, collation: &Collation, columns: &mut Vec<KnownColumn>) {
    let DataType::Struct(fields) = data_type else { return };
    for (name, inner) in fields.iter().filter(|_| path.len() < DEEPEST_FIELD) {
        let path = [path, std::slice::from_ref(name)].concat();
        let collation = collation.of_field(name).clone();
        add_fields(&path, inner, &collation, columns);
        columns.push(KnownColumn { path, collation, ..KnownColumn::new(name, inner.clone()) });
    }
}
