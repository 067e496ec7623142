//! Fixing a table's or a column's name, when only one real name can have been meant.

use std::sync::Arc;

use itertools::Itertools;
use quern_core::words::{split_identifier, stem};
use quern_dataset::{Dataset, Table};
use quern_host::FailureClass;

use super::{Fix, Setback};
use crate::look_ups::Toolbox;
use crate::schema_text::{fields, nearest_tables};
use crate::sql_text::{self, Piece, dotted};

const MOST_TABLES: usize = 30;
/// In a shorter name, one letter is too likely to make another word.
const SHORTEST_MISSPELT: usize = 6;

/// The dataset's tables whose names stand anywhere in the statement.
pub(crate) async fn tables_in(dataset: &Dataset, sql: &str) -> Vec<Arc<Table>> {
    let (named, mut tables) = (sql_text::names(sql), dataset.tables().await.tables);
    tables.retain(|table| named.contains(&table.table.to_lowercase()));
    tables.truncate(MOST_TABLES);
    dataset.describe(&tables).await.tables
}

pub(super) async fn fix(toolbox: &Toolbox<'_>, setback: &mut Setback) -> Option<Fix> {
    let unknown = setback.error.unknown_name.clone()?;
    let written = sql_text::dotted_names(&setback.sql);
    if setback.diagnosis.class == FailureClass::WrongTable {
        let wrong = written.iter().find(|parts| parts.join(".").eq_ignore_ascii_case(&unknown))?;
        return table(toolbox.dataset, setback, wrong).await;
    }
    let name = unknown.rsplit('.').next()?;
    written.iter().filter_map(|parts| parts.last()).find(|last| last.eq_ignore_ascii_case(name))?;
    column(&tables_in(toolbox.dataset, &setback.sql).await, setback, name)
}

async fn table(dataset: &Dataset, setback: &mut Setback, wrong: &[String]) -> Option<Fix> {
    let (tables, name) = (dataset.tables().await.tables, wrong.last()?);
    let Some(right) = only_match(name, tables.iter().map(|table| (table, vec![table.table.clone()]))) else {
        let nearest = nearest_tables(dataset, name, 5, false).await;
        let names = nearest.iter().map(|table| dotted(table.name.parts())).join(", ");
        setback.findings.extend((!nearest.is_empty()).then(|| format!("Tables with a like name: {names}")));
        return None;
    };
    let (right, bare) = (dotted(right.parts()), right.table.clone());
    let is = |part: &String, other: &String| part.eq_ignore_ascii_case(other);
    let sql = sql_text::replace(&setback.sql, |piece| match piece {
        Piece::Name(parts)
            if parts.len() >= wrong.len() && parts.iter().zip(wrong).all(|(a, b)| is(a, b)) =>
        {
            Some(
                std::iter::once(right.clone())
                    .chain(parts[wrong.len()..].iter().map(|part| dotted([part])))
                    .join("."),
            )
        }
        Piece::Name(parts) if parts.len() == 2 && is(&parts[0], name) => Some(dotted([&bare, &parts[1]])),
        _ => None,
    });
    (sql != setback.sql).then(|| Fix {
        sql: Some(sql),
        ..Fix::new(setback, format!("the table `{}` was read as {right}", wrong.join(".")))
    })
}

fn column(tables: &[Arc<Table>], setback: &mut Setback, wrong: &str) -> Option<Fix> {
    let columns = tables.iter().flat_map(|table| &table.columns);
    let mut known: Vec<(String, Vec<String>)> = Vec::new();
    for column in columns {
        known.push((column.name.clone(), [std::slice::from_ref(&column.name), &column.synonyms].concat()));
        known.extend(
            fields(column)
                .into_iter()
                .filter_map(|(path, _)| Some((path.get(1..)?.last()?.clone(), vec![path.last()?.clone()]))),
        );
    }
    // A name that some table has was put on the wrong table, and only its author knows which was meant.
    let Some(right) = only_match(wrong, known.into_iter()).filter(|right| !right.eq_ignore_ascii_case(wrong))
    else {
        let listed = |table: &Arc<Table>| {
            format!(
                "{} has {}",
                table.name,
                table.columns.iter().take(60).map(|column| dotted([&column.name])).join(", ")
            )
        };
        setback.findings.extend(tables.iter().take(5).map(listed));
        return None;
    };
    let sql = sql_text::replace(&setback.sql, |piece| match piece {
        Piece::Name(parts) if parts.last()?.eq_ignore_ascii_case(wrong) => {
            Some(dotted(parts[..parts.len() - 1].iter().chain([&right])))
        }
        _ => None,
    });
    Some(Fix { sql: Some(sql), ..Fix::new(setback, format!("the column `{wrong}` was read as `{right}`")) })
}

/// The one thing that `wrong` names but for case, separators and a plural, or else but for one slip.
fn only_match<T: Clone + PartialEq>(wrong: &str, known: impl Iterator<Item = (T, Vec<String>)>) -> Option<T> {
    let (wrong, known) = (folded(wrong), known.collect::<Vec<_>>());
    let digits = |name: &str| name.chars().filter(char::is_ascii_digit).collect::<String>();
    let is_slip = |name: &str| {
        // Names that differ in their first or last letter, such as `part_a` and `part_b`, are usually siblings.
        let same_ends = wrong.chars().next() == name.chars().next()
            && (wrong.chars().last() == name.chars().last() || wrong.len() != name.len());
        wrong.len().max(name.len()) >= SHORTEST_MISSPELT
            && same_ends
            && digits(&wrong) == digits(name)
            && strsim::osa_distance(&wrong, name) == 1
    };
    let matching = |fits: &dyn Fn(&str) -> bool| {
        known
            .iter()
            .filter(|(_, names)| names.iter().any(|name| fits(&folded(name))))
            .map(|(thing, _)| thing)
            .collect::<Vec<_>>()
    };
    let exact = matching(&|name| name == wrong);
    let found = if exact.is_empty() { matching(&is_slip) } else { exact };
    found.first().filter(|first| found.iter().all(|other| other == *first)).map(|thing| (*thing).clone())
}

fn folded(name: &str) -> String {
    stem(&split_identifier(name).concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_fixed_only_when_one_real_name_can_be_meant() {
        let meant = |wrong: &str, known: &[&'static str]| {
            only_match(wrong, known.iter().map(|name| (*name, vec![(*name).to_owned()])))
        };
        assert_eq!(meant("UnitPrice", &["unit_price", "price"]), Some("unit_price"));
        assert_eq!(meant("categories", &["category"]), Some("category"));
        assert_eq!(meant("quantiy", &["quantity"]), Some("quantity"));
        assert_eq!(meant("prize", &["price"]), None);
        assert_eq!(meant("sales_2023", &["sales_2024"]), None);
        assert_eq!(meant("series_a", &["series_b"]), None);
        assert_eq!(meant("userid", &["user_id", "userId"]), None);
    }
}
