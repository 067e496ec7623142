//! Leads from an answer to the spreadsheet cells that it rests on.

use std::collections::BTreeMap;

use itertools::Itertools;
use quern_core::{Evidence, Result, Value};

use crate::bind::BoundSql;
use crate::bind::input::{CELL_LOCATORS, ROW_NUMBER};
use crate::finish::Cut;
use crate::read::views::all_name;
use crate::split::{Read, Split};
use crate::syntax::functions::is_grouped;
use crate::syntax::{FromItem, Select, Tree, build};
use crate::workspace::is_own_fault;

const MOST_RANGES: usize = 200;
const MOST_ROWS_LISTED: usize = 5_000;

pub(crate) fn evidence(bound: &BoundSql, split: &Split, cut: Option<&Cut>) -> Result<Vec<Evidence>> {
    let mut found = BTreeMap::<_, (Vec<String>, u64)>::new();
    for read in &split.reads {
        for row in rows_used(read, bound, cut)? {
            let text =
                |at: usize| Some(&row[at]).filter(|value| **value != Value::Null).map(Value::to_string);
            let (cells, count) = found.entry((text(0).unwrap_or_default(), text(1), text(2))).or_default();
            if let Value::List(addresses) = &row[3] {
                cells.extend(addresses.iter().map(Value::to_string));
            }
            *count = (*count).max(text(4).and_then(|rows| rows.parse().ok()).unwrap_or(0));
        }
    }
    let evidence = found.into_iter().map(|((file, sheet, upload_id), (addresses, rows))| {
        let areas =
            addresses.iter().filter_map(|address| Area::parse(address)).sorted().dedup().collect_vec();
        let widths: u64 = areas.iter().map(Area::cells).sum();
        let unlisted = rows.saturating_sub(areas.len() as u64) * areas.last().map_or(0, Area::cells);
        let merged = areas.into_iter().coalesce(Area::stacked).take(MOST_RANGES);
        let cells = merged.map(|area| area.to_string()).collect();
        Evidence { file, sheet, upload_id, cells, cell_count: widths + unlisted }
    });
    Ok(evidence.collect())
}

/// For each sheet, the addresses of the rows that survive their `SELECT`, and how many there are.
fn rows_used(read: &Read, bound: &BoundSql, cut: Option<&Cut>) -> Result<Vec<Vec<Value>>> {
    let (workspace, table) = (&bound.workspace, &bound.facts.scans[read.scan]);
    let lineage = table.input.lineage_fields().map(|at| table.input.fields[at].name.as_str()).collect_vec();
    let parts = CELL_LOCATORS.map(|names| names.iter().copied().find(|name| lineage.contains(name)));
    if parts[0].is_none() {
        return Ok(Vec::new());
    }
    let item = |(at, name): (usize, Option<&str>)| {
        let value = name.map_or_else(build::null, |name| build::column(&[&table.alias, name]));
        build::aliased(build::cast(value, "VARCHAR"), &format!("quern_part_{at}"))
    };
    let mut items = parts.into_iter().enumerate().map(item).collect_vec();
    let may_be_a_span =
        table.input.field_named(ROW_NUMBER).is_some() && !bound.facts.selects[table.select].is_joined();
    items.extend(
        may_be_a_span.then(|| build::aliased(build::column(&[&table.alias, ROW_NUMBER]), "quern_row")),
    );
    let all = build::local_table(&all_name(read.scan), &table.alias, None, &[]);
    let where_clause = Some(build::and(read.conditions.clone()));
    let passing = Select { where_clause, ..build::select(vec![build::star("")], all) };
    let alone = build::select(items, build::subquery(passing, &table.alias, &[]));
    let summary = |rows: Select| {
        let rows = workspace.render(&rows.into())?;
        if may_be_a_span {
            let spans = workspace.rows(&format!(include_str!("evidence_span.sql"), rows = rows))?;
            if let Some(spans) = spans.into_iter().map(as_one_area).collect() {
                return Ok(spans);
            }
        }
        workspace.rows(&format!(include_str!("evidence.sql"), rows = rows, most = MOST_ROWS_LISTED))
    };
    match surviving(read, &alone, bound, cut).map(summary) {
        Some(Err(error)) if !is_own_fault(&error) => Err(error),
        Some(Ok(rows)) => Ok(rows),
        // A correlated subquery cannot run alone, so its table's own conditions must do.
        _ => summary(alone),
    }
}

/// Rows with no gap between them are one area, however many they are.
fn as_one_area(mut sheet: Vec<Value>) -> Option<Vec<Value>> {
    let (Value::List(ends), Value::Boolean(true)) = (&sheet[3], &sheet[5]) else { return None };
    let (first, last) = (Area::parse(&ends.first()?.to_string())?, Area::parse(&ends.last()?.to_string())?);
    sheet[3] =
        Value::List(vec![Value::Text(Area { rows: [first.rows[0], last.rows[1]], ..first }.to_string())]);
    sheet[4] = Value::Integer(1);
    Some(sheet)
}

/// The table's `SELECT`, made to give the items of `alone` for each row that it keeps or aggregates.
fn surviving(read: &Read, alone: &Select, bound: &BoundSql, cut: Option<&Cut>) -> Option<Select> {
    let (tree, id) = (&bound.tree, Some(bound.facts.scans[read.scan].select));
    let is_outermost = tree.select().is_some_and(|select| select.id == id);
    let mut select = tree.nodes::<Select>().find(|select| select.id == id)?.clone();
    if bound.functions.is_called_by_caller(&select) {
        return None;
    }
    *select.find_mut(|item: &mut FromItem| item.scan() == Some(read.scan)).next()? = alone.from_table.clone();
    if is_grouped(&select) || select.modifiers.distinct().is_some() {
        let Select { cte_map, from_table, where_clause, .. } = select;
        select = Select { cte_map, from_table, where_clause, ..Select::default() };
    } else if let Some(cut) = cut.filter(|_| is_outermost) {
        cut.restore_limit(&mut select);
    }
    select.select_list.extend_from_slice(&alone.select_list);
    let mut whole = build::select(vec![build::star("")], build::subquery(select, "used", &[]));
    if !is_outermost {
        whole.cte_map = tree.clauses().0.clone();
    }
    Some(whole)
}

/// A rectangle of cells. They sort by columns first, so that those which stack are neighbours.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Area {
    columns: [String; 2],
    rows: [u64; 2],
}

impl Area {
    fn parse(address: &str) -> Option<Self> {
        let corner = |cell: &str| {
            let (column, row) = cell.split_at(cell.find(|letter: char| !letter.is_ascii_uppercase())?);
            Some((column.to_owned(), row.parse().ok()?))
        };
        let (first, last) = address.split_once(':').unwrap_or((address, address));
        let ((left, top), (right, bottom)) = (corner(first)?, corner(last)?);
        Some(Self { columns: [left, right], rows: [top, bottom] })
    }

    fn cells(&self) -> u64 {
        let number =
            |column: &String| column.bytes().fold(0, |sum, letter| sum * 26 + u64::from(letter - b'@'));
        (number(&self.columns[1]).abs_diff(number(&self.columns[0])) + 1)
            * (self.rows[1].abs_diff(self.rows[0]) + 1)
    }

    #[allow(clippy::result_large_err)]
    fn stacked(self, below: Self) -> Result<Self, (Self, Self)> {
        if self.columns == below.columns && self.rows[1] + 1 == below.rows[0] {
            return Ok(Self { rows: [self.rows[0], below.rows[1]], ..self });
        }
        Err((self, below))
    }
}

impl std::fmt::Display for Area {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}", self.columns[0], self.rows[0])?;
        if self.cells() > 1 { write!(f, ":{}{}", self.columns[1], self.rows[1]) } else { Ok(()) }
    }
}
