//! Stocking the menu. A small model takes what it is offered, so it is offered only what the question calls for.

use quern_config::datasets::Definition;
use quern_core::DataType;
use quern_core::wording::as_text;
use quern_dataset::Dataset;
use quern_plan::{Aggregate, Defined, Expr, Filter, Metric, Op, Period, Plan};
use quern_planner::Signal;
use serde_json::{Value as Json, json};

use super::mentions::Mentions;
use super::menu::Menu;
use super::outline::{ShownColumn, ShownSchema};

const MOST_ROWS_ASKED_FOR: u64 = 1_000;
const AGGREGATES: [(&str, Aggregate, Signal); 5] = [
    ("avg", Aggregate::Avg, Signal::Average),
    ("sum", Aggregate::Sum, Signal::Sum),
    ("median", Aggregate::Median, Signal::Median),
    ("min", Aggregate::Min, Signal::Extreme),
    ("max", Aggregate::Max, Signal::Extreme),
];
pub(super) const COMPARISONS: [(&str, Op, Signal); 5] = [
    (">", Op::Gt, Signal::Over),
    ("<", Op::Lt, Signal::Under),
    (">=", Op::Ge, Signal::AtLeast),
    ("<=", Op::Le, Signal::AtMost),
    ("!=", Op::Ne, Signal::Negation),
];

struct Offers<'a> {
    menu: Menu,
    mentions: &'a Mentions,
    shows_values: bool,
}

pub(super) fn menu(dataset: &Dataset, outline: &ShownSchema, mentions: &Mentions) -> Menu {
    let tables = outline.tables.iter().map(|shown| (shown.label.clone(), shown.table.name.to_string()));
    let mut menu = Menu {
        tables: tables.collect(),
        limits: vec![0],
        offers_either: mentions.calls_for(Signal::Either),
        offers_whole_rows: !mentions.asks_for_one_count(),
        drops_repeats: mentions.calls_for(Signal::Distinct),
        ..Menu::default()
    };
    if mentions.calls_for(Signal::Extreme) {
        let counts = mentions
            .figures
            .iter()
            .filter_map(Json::as_u64)
            .filter(|count| (2..=MOST_ROWS_ASKED_FOR).contains(count));
        menu.limits.extend(std::iter::once(1).chain(counts));
    }
    let mut offers = Offers { menu, mentions, shows_values: dataset.settings().send_values };
    offers.add_count("count(*)".to_owned(), Expr::default().aggregated(Aggregate::Count));
    offers.add_definitions(dataset);
    for (label, table) in offers.menu.tables.clone().into_iter().filter(|_| outline.tables.len() > 1) {
        offers.add_count(format!("count({label})"), Expr::count(&table));
        if mentions.calls_for(Signal::Negation) {
            let has = Filter::has(table, Vec::new());
            offers.menu.conditions.add(format!("has no {label}"), "", has.negated());
        }
    }
    for (table, column) in outline.columns() {
        for label in outline.labels(table, column) {
            offers.add_column(&label, column);
        }
    }
    offers.menu
}

impl Offers<'_> {
    fn add_term(&mut self, label: String, table: &str, term: Expr, is_selectable: bool) {
        if self.mentions.calls_for(Signal::Extreme) || self.mentions.calls_for(Signal::Order) {
            self.menu.orders.add(label.clone(), table, term.clone());
        }
        if is_selectable {
            self.menu.terms.add(label, table, term);
        }
    }

    fn add_test(&mut self, label: String, table: &str, term: &Expr, op: Op, value: Json) {
        self.menu.conditions.add(label, table, Filter::compare(term.clone(), op, [value]));
    }

    fn add_comparisons(&mut self, label: &str, table: &str, term: &Expr, figures: &[Json]) {
        let called_for = COMPARISONS.iter().filter(|(.., signal)| self.mentions.calls_for(*signal));
        for (sign, op) in called_for.map(|(sign, op, _)| (*sign, *op)).chain([("=", Op::Eq)]) {
            for figure in figures {
                self.add_test(format!("{label} {sign} {}", as_text(figure)), table, term, op, figure.clone());
            }
        }
    }

    fn numbers(&self) -> Vec<Json> {
        self.mentions.figures.iter().filter(|figure| figure.is_number()).cloned().collect()
    }

    fn add_count(&mut self, label: String, term: Expr) {
        self.add_comparisons(&label, "", &term, &self.numbers());
        self.add_term(label, "", term, self.mentions.calls_for(Signal::Count));
    }

    /// Only those that the question names: any other would be taken for a word that nobody has defined.
    fn add_definitions(&mut self, dataset: &Dataset) {
        let mentions = self.mentions;
        let is_named = |(name, defined): &(&String, &Definition)| {
            std::iter::once(*name).chain(&defined.synonyms).any(|name| mentions.has_words_of(name))
        };
        for (name, _) in dataset.metrics().iter().filter(is_named) {
            let term = Expr::from(Metric(name.clone()));
            self.add_comparisons(name, "", &term, &self.numbers());
            self.add_term(name.clone(), "", term, true);
        }
        for (name, _) in dataset.terms().iter().filter(is_named) {
            self.menu.conditions.add(name.clone(), "", Filter::from(Defined(name.clone())));
            if self.mentions.calls_for(Signal::Negation) {
                self.menu.conditions.add(
                    format!("not {name}"),
                    "",
                    Filter::from(Defined(name.clone())).negated(),
                );
            }
        }
    }

    fn add_column(&mut self, label: &str, column: &ShownColumn) {
        let (mentions, table, term) =
            (self.mentions, &column.name.table.to_string(), Expr::of_column(column.name.to_string()));
        let is_named = column.names().any(|name| mentions.touches(name));
        let is_selectable = is_named || !mentions.asks_for_one_count();
        self.add_term(label.to_owned(), table, term.clone(), is_selectable);
        self.add_values(label, column, &term);
        if is_named && mentions.calls_for(Signal::Count) && mentions.calls_for(Signal::Distinct) {
            self.add_term(
                format!("count(distinct {label})"),
                table,
                term.clone().aggregated(Aggregate::CountDistinct),
                true,
            );
        }
        // Text may hold numbers too, which is worth offering only for a column that the question names.
        let holds_numbers = column.data_type.is_numeric() || (is_named && column.data_type == DataType::Text);
        for (word, aggregate, signal) in AGGREGATES {
            let fits = holds_numbers || (column.data_type.is_date_like() && signal == Signal::Extreme);
            let may_rank = aggregate == Aggregate::Sum && is_named && column.data_type.is_numeric();
            if fits && (mentions.calls_for(signal) || may_rank) {
                self.add_term(
                    format!("{word}({label})"),
                    table,
                    term.clone().aggregated(aggregate),
                    mentions.calls_for(signal),
                );
            }
        }
        if holds_numbers {
            self.add_comparisons(label, table, &term, &self.numbers());
        }
        if column.data_type.is_numeric() && mentions.calls_for(Signal::Average) {
            let average = Plan {
                from: table.clone(),
                select: vec![term.clone().aggregated(Aggregate::Avg)],
                ..Plan::default()
            };
            for (sign, op, _) in COMPARISONS[..2].iter().filter(|(.., signal)| mentions.calls_for(*signal)) {
                let versus = Filter::versus(term.clone(), *op, average.clone());
                self.menu.conditions.add(format!("{label} {sign} avg({label})"), table, versus);
            }
        }
        if column.data_type.is_date_like() {
            for (word, period) in [("year", Period::Year), ("month", Period::Month)] {
                self.add_term(
                    format!("{word}({label})"),
                    table,
                    term.clone().with_period(Some(period)),
                    is_selectable,
                );
            }
            let is_date = |figure: &&Json| {
                figure.is_string() || figure.as_u64().is_some_and(|year| (1000..3000).contains(&year))
            };
            let dates: Vec<Json> =
                mentions.figures.iter().filter(is_date).map(|figure| as_text(figure).into()).collect();
            self.add_comparisons(label, table, &term, &dates);
        }
    }

    fn add_values(&mut self, label: &str, column: &ShownColumn, term: &Expr) {
        let (mentions, table) = (self.mentions, &column.name.table.to_string());
        for found in mentions.values.iter().filter(|found| term.column() == Some(&found.column)) {
            let shown = if self.shows_values { &found.value } else { &found.words };
            let negated = mentions.calls_for(Signal::Negation).then_some(("!=", Op::Ne));
            for (sign, op) in std::iter::once(("=", Op::Eq)).chain(negated) {
                self.add_test(format!("{label} {sign} '{shown}'"), table, term, op, json!(found.value));
            }
        }
        for text in mentions.quotes.iter().filter(|_| column.data_type == DataType::Text) {
            self.add_test(format!("{label} contains '{text}'"), table, term, Op::Contains, json!(text));
        }
    }
}
