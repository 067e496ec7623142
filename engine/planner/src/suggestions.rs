//! Questions that a dataset can answer, for someone who asks what to ask.

use itertools::Itertools;
use quern_core::wording::singular;

use crate::language::{Cue, Entry};
use crate::outline::Outline;
use crate::phrase::Term;
use crate::text::{TokenKind, words_of};
use crate::{Ground, Languages, understand};

const MOST_TABLES: usize = 4;

pub fn asks_for_help(question: &str, languages: &Languages) -> bool {
    let tokens = words_of(question).into_iter().filter(|token| token.kind != TokenKind::Mark).collect_vec();
    languages.all().any(|language| language.entries(&tokens).contains(&(tokens.len(), Entry::Cue(Cue::Help))))
}

/// Each is of another form, and is read with at least this probability.
pub fn suggestions(ground: Ground, least: f64, most: usize) -> Vec<String> {
    let outline = Outline::new(ground.schema, ground.languages, ground.weights);
    let metrics =
        ground.schema.metrics.iter().filter_map(|metric| Some((outline.metric(metric)?, &metric.name)));
    let of_metrics = metrics.map(|(term, name)| of_figure(&outline, &term, &name.replace('_', " ")));
    let tables = outline
        .tables()
        .filter(|table| ground.schema.tables[*table].rows > 0)
        .sorted_by_key(|table| std::cmp::Reverse(ground.schema.tables[*table].rows));
    let of_tables = tables.take(MOST_TABLES).map(|table| of_rows(&outline, table));
    let subjects = of_metrics.take(MOST_TABLES).chain(of_tables).collect_vec();
    // The subjects take turns, and each begins with another form.
    let longest = subjects.iter().map(Vec::len).max().unwrap_or(0);
    let in_turn = (0..longest).flat_map(|round| {
        subjects.iter().enumerate().filter_map(move |(at, own)| own.get((round + at * 2) % own.len().max(1)))
    });
    let is_sure = |question: &&String| {
        understand(question, None, ground).candidates().first().is_some_and(|it| it.trust >= least)
    };
    in_turn.unique().filter(is_sure).take(most).cloned().collect()
}

/// The tables with names that a table's rows belong to, nearest first.
fn owners(outline: &Outline, table: usize) -> impl Iterator<Item = String> {
    let is_owner = move |other: &usize| {
        *other != table && outline.relation(table, *other).is_to_one() && !outline.label(*other).is_empty()
    };
    let owners =
        outline.tables().filter(is_owner).sorted_by_key(move |other| outline.routes(table, *other)[0].len());
    owners.map(|owner| outline.rows_called(owner))
}

fn of_figure(outline: &Outline, metric: &Term, figure: &str) -> Vec<String> {
    let table = metric.table;
    let adds_up = metric.expression().is_some_and(|it| outline.schema.is_additive(it, table));
    let mut owners = owners(outline, table);
    let is_dated = outline.date_of(table).is_some();
    let questions = [
        is_dated.then(|| format!("Monthly {figure}")),
        owners.next().map(|owners| format!("Top 5 {owners} by {figure}")),
        is_dated.then(|| format!("Year over year growth in {figure}")),
        owners.next().filter(|_| adds_up).map(|owners| format!("Share of {figure} by {}", singular(&owners))),
        (is_dated && adds_up).then(|| format!("Running total of {figure} by quarter")),
        Some(format!("What is the {figure}?")),
    ];
    questions.into_iter().flatten().collect()
}

fn of_rows(outline: &Outline, table: usize) -> Vec<String> {
    let rows = outline.rows_called(table);
    let quantity = match outline.schema.tables[table].measures {
        Some(long) => outline.schema.tables[table].columns[long.name]
            .values
            .iter()
            .flat_map(|it| it.keys())
            .min()
            .map(str::to_owned),
        None => outline
            .schema
            .columns_of(table)
            .find(|id| outline.is_quantity(*id))
            .map(|id| outline.words(id).join(" ")),
    };
    let questions = [
        outline.own_date(table).map(|_| format!("How many {rows} were there each year?")),
        owners(outline, table)
            .next()
            .map(|owners| format!("Which {} has the most {rows}?", singular(&owners))),
        outline.category(table).map(|category| format!("How many {rows} are there for each {category}?")),
        quantity.map(|quantity| format!("What is the average {quantity} of {rows}?")),
        Some(format!("How many {rows} are there?")),
    ];
    questions.into_iter().flatten().collect()
}
