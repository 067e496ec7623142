//! Questions to start from, made out of a dataset's own names.

use quern_core::wording::plural;
use quern_core::{DataType, Mode, Request, Result, Scope};
use quern_dataset::{Column, ColumnProfile, Link, Table, TableProfile};

use crate::Asker;
use crate::Question;

const MOST_TABLES: usize = 6;
const MOST_EXAMPLES: usize = 6;
/// More groups than this make a poor first answer.
const MOST_GROUPS: u64 = 25;

impl Asker {
    /// Only questions that the planner understands with no model are offered.
    pub async fn example_questions(&self, dataset: Option<&str>, request: &Request) -> Result<Vec<String>> {
        request.caller.require(Scope::Query)?;
        let request = &request.untraced();
        let dataset = self.service.served(dataset, &request.caller).await?;
        let mut names = dataset.tables().await.tables;
        names.truncate(MOST_TABLES);
        let tables = dataset.describe(&names).await.tables;
        let links = dataset.links_among(&tables)?;
        let mut by_table = Vec::new();
        for (turn, table) in tables.iter().enumerate() {
            // A table that cannot be read just now gives no example.
            if let Ok(profile) = dataset.profile(table, request).await
                && profile.sampled_rows > 0
            {
                by_table.push(candidates(table, &profile, &links, turn).into_iter());
            }
        }

        let mut examples = Vec::new();
        while by_table.iter().any(|left| left.len() > 0) {
            for text in by_table.iter_mut().filter_map(Iterator::next).collect::<Vec<_>>() {
                let dataset = Some(dataset.name().to_owned());
                let question = Question { dataset, mode: Mode::Deterministic, ..Question::new(&text) };
                if self.plan(&question, request).await.is_ok_and(|planned| planned.plan.is_some())
                    && !examples.contains(&text)
                {
                    examples.push(text);
                }
                if examples.len() == MOST_EXAMPLES {
                    return Ok(examples);
                }
            }
        }
        Ok(examples)
    }
}

/// `turn` varies the kind of question that comes first, from table to table.
fn candidates(table: &Table, profile: &TableProfile, links: &[Link], turn: usize) -> Vec<String> {
    let is_key = |column: &Column| {
        let this = table.name.column(&column.name);
        let mut ends = links.iter().flat_map(|link| link.from.column_refs().chain(link.to.column_refs()));
        table.primary_key.contains(&column.name)
            || ends.any(|end| end == this)
            || column.name.to_lowercase().ends_with("id")
    };
    let first = |fits: &dyn Fn(&Column, Option<&ColumnProfile>) -> bool| {
        let mut columns = table.columns.iter().filter(|column| !column.is_lineage && !is_key(column));
        columns.find(|column| fits(column, profile.column(&column.name))).map(|column| spoken(&column.name))
    };
    let named_measure = table.measures.as_ref().and_then(|measures| {
        let (declared, stored) = (table.column(&measures.name)?, profile.column(&measures.name)?);
        let mut names = stored.frequent.iter().filter_map(|found| found.value.as_str());
        names.find(|name| declared.values.is_empty() || declared.values.contains_key(*name)).map(spoken)
    });
    let measure = named_measure.or_else(|| {
        first(&|column, found| column.data_type.is_numeric() && found.is_some_and(|found| found.distinct > 2))
    });
    let group = first(&|column, found| {
        let repeats =
            |found: &ColumnProfile| (2..=MOST_GROUPS.min(profile.sampled_rows / 2)).contains(&found.distinct);
        column.data_type == DataType::Text
            && !column.name.eq_ignore_ascii_case("name")
            && found.is_none_or(repeats)
    });
    let has_dates = first(&|column, _| column.data_type.is_date_like()).is_some();

    let rows = as_plural(&table.synonyms.first().map_or_else(|| spoken(&table.name.table), String::clone));
    let both = measure.as_ref().zip(group.as_ref());
    let mut questions: Vec<String> = [
        group.as_ref().map(|group| format!("How many {rows} are there in each {group}?")),
        both.map(|(measure, group)| format!("Which {group} has the highest average {measure}?")),
        has_dates.then(|| format!("How many {rows} are there per year?")),
        both.map(|(measure, group)| format!("What is the average {measure} by {group}?")),
        measure.map(|measure| format!("What is the average {measure} of {rows}?")),
    ]
    .into_iter()
    .flatten()
    .collect();
    let start = turn % questions.len().max(1);
    questions.rotate_left(start);
    questions.push(format!("How many {rows} are there?"));
    questions
}

fn spoken(name: &str) -> String {
    name.replace('_', " ")
}

/// A table's name may be in the plural already.
fn as_plural(noun: &str) -> String {
    if noun.ends_with('s') && !noun.ends_with("ss") { noun.to_owned() } else { plural(noun) }
}
