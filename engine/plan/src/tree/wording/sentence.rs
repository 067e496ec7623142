//! Says what a whole plan computes: a list of rows, a choice among groups, or totals.

use itertools::Itertools;

use super::english::{listed, opened, ordinal, values_of};
use super::names::Number;
use super::{Style, Wording};
use crate::routes::Leaning;
use crate::schema::Schema;
use crate::tree::operator::Lookup;
use crate::tree::operators::{Aggregate, Expr, Filter};
use crate::tree::{Order, Page, Plan};
use crate::values::ValueKind;

const MOST_DIMENSIONS_TOLD: usize = 3;

/// A noun phrase, such as "the average rating of reviews whose shop's city is Leeds".
pub fn restate(plan: &Plan, schema: &Schema) -> String {
    sentence(plan, schema, &Leaning::default(), Some("each"))
}

/// `each` is the word for the rows of a list; without it, their columns go unsaid. A plan inside another follows the links that the outer one chose.
pub(crate) fn sentence(plan: &Plan, schema: &Schema, outer: &Leaning, each: Option<&str>) -> String {
    let Ok(anchor) = schema.find_table(&plan.from) else { return format!("the {}", plan.from) };
    let mut leaning = outer.clone();
    leaning.links.extend(schema.links_via(&plan.via, anchor).unwrap_or_default());
    Wording::new(Lookup::new(schema, anchor), plan, &leaning).sentence(each)
}

/// A plan's conditions on rows.
struct Conditions {
    /// What follows the subject's noun.
    own: String,
    /// Those on the linked rows that are counted or shown, each after a comma.
    others: String,
}

impl<'a> Wording<'a> {
    fn sentence(self, each: Option<&str>) -> String {
        let plan = self.plan;
        let grains = plan.terms().chain(plan.tested()).flat_map(|term| self.grains(term)).collect_vec();
        let of_grain = self.about(grains.iter().copied().all_equal_value().unwrap_or(self.subject));
        let (measures, plain): (Vec<_>, Vec<_>) = self.shown().iter().partition(|term| term.is_measure());
        let is_totals = !measures.is_empty() && (plain.is_empty() || !plan.is_ranked());
        let mut text = match self.entity() {
            _ if grains.is_empty() => self.list(each),
            _ if is_totals => of_grain.totals(&measures, &grains),
            Some(entity) => {
                self.about(entity).chosen_rows(&plain, &grains, each) + &self.about(entity).figures(&measures)
            }
            None => of_grain.chosen_values(&plain, &grains) + &of_grain.figures(&measures),
        };
        if let (Some(limit), false) = (plan.limit, plan.is_ranked()) {
            text += &format!(", any {limit} of them");
        }
        let dimensions = plan.explained_by.iter().map(|columns| self.dimension(columns));
        let others = (plan.explained_by.len() > MOST_DIMENSIONS_TOLD).then(|| "others".to_owned());
        let dimensions = dimensions.take(MOST_DIMENSIONS_TOLD).chain(others);
        text += &opened(", broken down by ", &listed(dimensions, "and"));
        if let Some(Page { offset, rows }) = plan.page {
            text += &format!(", {rows} of them after the first {offset}");
        }
        if plan.keep_empty && !grains.is_empty() {
            text += &self.empty_groups(&grains);
        }
        let is_sifted =
            grains.iter().any(|table| self.lookup.schema.tables[*table].exclude_from_averages.is_some());
        let remarks = [
            (plan.distinct && !plan.group_by.is_empty() && !grains.is_empty(), ", without repeats"),
            (plan.average_all && is_sifted, ", with nothing left out of averages"),
        ];
        text.extend(remarks.into_iter().filter_map(|(holds, remark)| holds.then_some(remark)));
        match plan.overall {
            Some(Aggregate::Count) if self.counts_groups() && !is_totals && !grains.is_empty() => text,
            Some(overall) if overall.counts() => format!("the {} values in ({text})", overall.forms().2),
            Some(overall) if !is_totals => format!("the {} of ({text})", overall.forms().2),
            _ => text,
        }
    }

    /// A measure's words, with those for what the plan makes of it over the groups.
    pub(crate) fn overall(self, measure: &str) -> String {
        self.plan.overall.map(|overall| overall.forms().2).into_iter().chain([measure]).join(" ")
    }

    /// What the values of a dimension are: "product", "customer country".
    pub(crate) fn dimension(self, columns: &[Expr]) -> String {
        match (columns, self.lookup.bare_column(&columns[0])) {
            ([_, _, ..], Some(id)) => self.lookup.schema.noun(id.table, Number::One),
            _ => self.in_style(Style::Key).term(&columns[0]),
        }
    }

    /// Which groups are there with nothing to measure.
    fn empty_groups(self, grains: &[usize]) -> String {
        let (schema, tables) = (self.lookup.schema, self.homes(self.keys()));
        // The keys call such a table by a role, which its rows with none do not have.
        let is_called_by_role = |table: &&usize| {
            let mut last_hops = grains.iter().filter_map(|grain| self.about(*grain).path(**table).pop());
            last_hops.any(|hop| {
                schema.links[hop.link].to == schema.base(hop.to) && schema.part(hop.link).is_some()
            })
        };
        let named = tables.iter().find(is_called_by_role).map(|table| schema.noun(*table, Number::Many));
        let text = format!(", including {} with none", named.as_deref().unwrap_or("those"));
        match tables.contains(&self.subject) || (grains.contains(&self.subject) && self.role().is_none()) {
            true => text,
            false => format!("{text} that {} lead to", self.rows(self.subject, Number::Many)),
        }
    }

    fn counts_groups(self) -> bool {
        self.plan.overall == Some(Aggregate::Count) && self.plan.limit.is_none()
    }

    fn shown(self) -> &'a [Expr] {
        if self.plan.select.is_empty() { &self.plan.group_by } else { &self.plan.select }
    }

    /// "the title and price of each book whose genre is poetry"
    fn list(self, each: Option<&str>) -> String {
        let (plan, anchor) = (self.plan, self.lookup.anchor);
        let tables = self.homes(plan.terms().chain(&plan.group_by).chain(&plan.limit_per));
        let on_the_way = tables.iter().flat_map(|table| self.joins(*table)).map(|hop| hop.to);
        let reaches_all =
            |from: &usize| self.about(*from).has_one_of_each(&[&tables[..], &[anchor]].concat());
        let finest = self.about([anchor].into_iter().chain(on_the_way).find(reaches_all).unwrap_or(anchor));
        let (shown, conditions) = (self.shown().iter().collect_vec(), finest.of_rows(&tables, Some(anchor)));
        if !plan.distinct && !plan.is_aggregated() {
            return finest.rows_with(&shown, conditions, each);
        }
        let rows = finest.rows(finest.subject, Number::Many);
        let values = match finest.in_style(Style::Key).terms(&shown)[..] {
            [] => rows,
            ref words => format!("{} of {rows}", kinds(words, Number::Many)),
        };
        let hidden = plan.group_by.iter().any(|key| !shown.contains(&key));
        let keys = if hidden { listed(finest.key_words(), "and") } else { String::new() };
        let (own, keys) = (opened(" ", &conditions.own), opened(", for each ", &keys));
        let having = opened(", keeping those ", &finest.having());
        format!("the distinct {values}{own}{}{keys}{having}{}", conditions.others, finest.kept())
    }

    /// "the name of each author with more than 2 books"
    fn chosen_rows(self, plain: &[&Expr], grains: &[usize], each: Option<&str>) -> String {
        let Conditions { own, others } = self.of_rows(grains, self.role());
        let own = [own, self.having()].into_iter().filter(|text| !text.is_empty()).join(" and ");
        if self.counts_groups() {
            return format!(
                "the number of {}{}{others}",
                self.rows(self.subject, Number::Many),
                opened(" ", &own)
            );
        }
        self.rows_with(plain, Conditions { own, others }, each)
    }

    fn rows_with(
        self,
        shown: &[&Expr],
        Conditions { own, others }: Conditions,
        each: Option<&str>,
    ) -> String {
        let (one, many) = (self.rows(self.subject, Number::One), self.rows(self.subject, Number::Many));
        let (shown, each) = each.map_or((&[][..], ""), |each| (shown, each));
        let attributes = self.attributes(shown);
        let of = if shown.is_empty() { String::new() } else { format!("{attributes} of ") };
        let among = opened(&format!(", among {many} "), &own);
        let (own, order) = (opened(" ", &own), self.order());
        match self.plan.places() {
            Some(1) => format!("{of}the {one} {}{among}{others}", self.rank()),
            Some(limit) if shown.is_empty() => format!("the {limit} {many} {}{among}{others}", self.rank()),
            Some(limit) => format!("{of}{each} of the {limit} {many} {}{among}{others}", self.rank()),
            None if shown.is_empty() => format!("the {many}{own}{others}{order}"),
            None => format!("{of}{each} {one}{own}{others}{order}"),
        }
    }

    /// "the title and price", "the title and the author's name", "the name of the author"
    fn attributes(self, shown: &[&Expr]) -> String {
        let tables = self.homes(shown.iter().copied());
        let is_plain =
            shown.iter().all(|term| self.lookup.bare_column(term).is_some() && term.filters().is_empty());
        match tables[..] {
            [only] if is_plain => {
                let owner = opened(" of the ", &self.chain(&self.path(only)));
                format!("the {}{owner}", listed(self.about(only).terms(shown), "and"))
            }
            _ => self.definite(shown),
        }
    }

    /// "the 3 genres with the most loans"
    fn chosen_values(self, plain: &[&Expr], grains: &[usize]) -> String {
        let (plan, keys, having) = (self.plan, self.key_words(), self.having());
        let opening = match self.keys().iter().all(|key| plain.contains(key)) {
            _ if self.counts_groups() => "the number of".to_owned(),
            true => "the".to_owned(),
            false => format!("{} of the", self.definite(plain)),
        };
        let counted = self.counting_only(grains);
        let among = opened(", among those ", &having);
        match plan.places() {
            Some(1) => format!("{opening} {} {}{among}{counted}", kinds(&keys, Number::One), self.rank()),
            Some(limit) => {
                format!("{opening} {limit} {} {}{among}{counted}", kinds(&keys, Number::Many), self.rank())
            }
            None => format!(
                "{opening} {}{}{counted}{}",
                kinds(&keys, Number::Many),
                opened(" ", &having),
                self.order()
            ),
        }
    }

    /// The measures that are shown beside the groups that were chosen.
    fn figures(self, measures: &[&Expr]) -> String {
        match (measures, self.plan.order_by.first()) {
            ([only], Some(first)) if **only == first.term => ", and that figure".to_owned(),
            _ => opened(", with ", &self.definite(measures)),
        }
    }

    /// "the average price of books whose genre is poetry, for each author"
    fn totals(self, measures: &[&Expr], grains: &[usize]) -> String {
        let of_subject = |term: &&Expr| match term {
            Expr::AggregateCall(call) if self.grain(term) == self.subject => Some(call.clone()),
            _ => None,
        };
        let calls: Option<Vec<_>> = measures.iter().map(of_subject).collect();
        let Conditions { own, others } = self.of_rows(&self.joined(grains), self.role());
        let (measured, after) = match calls.as_deref().and_then(<[_]>::split_last) {
            // They share their noun, and its conditions follow it.
            Some((last, rest))
                if rest.is_empty() || rest.iter().chain([last]).all(|it| !it.function.counts()) =>
            {
                let words =
                    rest.iter().map(|call| call.without_rows(self)).chain([self.term(measures[rest.len()])]);
                (listed(words, "and") + &opened(" ", &own), others)
            }
            _ => (self.definite(measures).replacen("the ", "", 1), self.counting_only(grains)),
        };
        let is_summary = self.plan.overall.is_some_and(|overall| !overall.counts());
        let measured = if is_summary { self.overall(&measured) } else { measured };
        let is_long = (!own.is_empty() && after.is_empty()) || !measures.iter().all(|term| is_short(term));
        let (keys, having) = (listed(self.key_words(), "and"), self.having());
        let groups = match keys.is_empty() {
            true => opened(", if that is a total ", &having),
            false => {
                let (comma, each) =
                    (if is_long { "," } else { "" }, if is_summary { "per" } else { "for each" });
                format!("{comma} {each} {keys}{}", opened(" ", &having))
            }
        };
        format!("the {measured}{groups}{after}{}", self.kept())
    }

    fn counting_only(self, grains: &[usize]) -> String {
        let Conditions { own, others } = self.of_rows(&self.joined(grains), self.role());
        // A period that reaches several fact tables is no one table's.
        let is_of_all =
            self.plan.filters.iter().flat_map(Filter::terms).any(|term| matches!(term, Expr::OwnDate(_)));
        let rows = if is_of_all { "rows".to_owned() } else { self.rows(self.subject, Number::Many) };
        match own.is_empty()
            && self.role() == Some(self.subject)
            && !self.joined(grains).contains(&self.subject)
        {
            true => format!(", counting only those of {rows}{others}"),
            false => opened(&format!(", counting only {rows} "), &own) + &others,
        }
    }

    /// A filter on the way to a `joined` table picks among its rows, and does not merely ask that there be one.
    fn of_rows(self, joined: &[usize], required: Option<usize>) -> Conditions {
        let joined = joined
            .iter()
            .flat_map(|table| self.path(*table))
            .filter(|hop| self.is_to_many(*hop))
            .collect_vec();
        let owner = |filter: &Filter| {
            let home = self.lookup.schema.grain(&filter.operator().tables(self.lookup).ok()?)?;
            self.path(home).iter().rfind(|hop| joined.contains(hop)).map(|hop| hop.to)
        };
        let told = self
            .plan
            .filters
            .iter()
            .flat_map(Filter::conjuncts)
            .filter(|filter| self.measure_named(filter).is_none());
        let of = |table| told.clone().filter(|filter| owner(filter) == table).collect_vec();
        let others = told.clone().filter_map(owner).unique().map(|table| {
            let conditions = self.about(table).conditions(&of(Some(table)), None);
            format!(", counting only {} {conditions}", self.rows(table, Number::Many))
        });
        Conditions { own: self.conditions(&of(None), required), others: others.collect() }
    }

    fn having(self) -> String {
        self.conditions(&self.plan.having.iter().collect_vec(), None)
    }

    /// A plan from a role covers only the rows that have it.
    fn role(self) -> Option<usize> {
        self.lookup.schema.tables[self.lookup.anchor].role.map(|_| self.lookup.anchor)
    }

    fn joined(self, grains: &[usize]) -> Vec<usize> {
        [grains, &self.homes(self.keys())].concat()
    }

    fn homes<'t>(self, terms: impl IntoIterator<Item = &'t Expr>) -> Vec<usize> {
        terms.into_iter().filter_map(|term| self.lookup.home(term).ok()).unique().collect()
    }

    fn has_one_of_each(self, tables: &[usize]) -> bool {
        !tables.iter().flat_map(|table| self.joins(*table)).any(|hop| self.is_to_many(hop))
    }

    /// What tells the groups apart, besides the terms that they are ranked within.
    fn keys(self) -> Vec<&'a Expr> {
        let all = self.plan.group_by.iter().chain(self.plan.terms());
        all.filter(|term| !term.is_measure() && !self.plan.limit_per.contains(term)).unique().collect()
    }

    /// The table that has a row for each group.
    fn entity(self) -> Option<usize> {
        let tables = self.homes(self.keys());
        self.lookup
            .entities(self.keys())
            .into_iter()
            .find(|table| self.about(*table).has_one_of_each(&tables))
    }

    /// A table whose key is among the keys is named, with the columns that it is shown by.
    fn key_words(self) -> Vec<String> {
        let (keys, style) = (self.keys(), self.in_style(Style::Key));
        let entities = self.lookup.entities(keys.iter().copied());
        let entity =
            |key: &Expr| self.lookup.bare_column(key).map(|id| id.table).filter(|it| entities.contains(it));
        let words = keys.iter().map(|key| {
            let Some(table) = entity(key) else { return style.term(key) };
            let shown = self.shown().iter().filter(|term| entity(term) == Some(table)).collect_vec();
            let (noun, by) = (self.rows(table, Number::One), listed(self.about(table).terms(&shown), "and"));
            if by.is_empty() || by == noun { noun } else { format!("{noun} (by {by})") }
        });
        words.unique().collect()
    }

    fn terms(self, terms: &[&Expr]) -> Vec<String> {
        terms.iter().map(|term| self.term(term)).collect()
    }

    fn definite(self, terms: &[&Expr]) -> String {
        listed(self.terms(terms).into_iter().map(|words| format!("the {words}")), "and")
    }

    /// The ranking or the order, where the sentence has no noun for it to follow.
    fn kept(self) -> String {
        match self.plan.places() {
            Some(1) => format!(", keeping the one {}", self.rank()),
            Some(limit) => format!(", keeping the {limit} {}", self.rank()),
            None => self.order(),
        }
    }

    fn rank(self) -> String {
        let ends = self.plan.order_by.iter().map(|order| self.end(order)).join(" and then the ");
        let within = self.in_style(Style::Key).terms(&self.plan.limit_per.iter().collect_vec());
        let place = self.plan.limit.filter(|_| self.plan.at_place).map(|place| ordinal(place) + " ");
        format!("with the {}{ends}{}", place.unwrap_or_default(), opened(" in each ", &listed(within, "and")))
    }

    fn order(self) -> String {
        let each = self.plan.order_by.iter().map(|order| match self.lookup.kind(&order.term) {
            ValueKind::Text => {
                format!(
                    "by {} from {}",
                    self.term(&order.term),
                    if order.descending { "Z to A" } else { "A to Z" }
                )
            }
            _ => format!("{} first", self.end(order)),
        });
        opened(", ", &each.unique().join(", then "))
    }

    fn end(self, Order { term, descending }: &Order) -> String {
        let rows = self.counted(term, Number::Many);
        let (low, high) = match self.lookup.kind(term) {
            _ if rows.is_some() => ("fewest", "most"),
            // Its own words say so.
            ValueKind::Date
                if term.aggregate() == Some(if *descending { Aggregate::Max } else { Aggregate::Min }) =>
            {
                return self.term(term);
            }
            ValueKind::Date => ("earliest", "latest"),
            ValueKind::Text => ("alphabetically first", "alphabetically last"),
            _ => ("lowest", "highest"),
        };
        format!("{} {}", if *descending { high } else { low }, rows.unwrap_or_else(|| self.term(term)))
    }
}

/// Whether "is" and a figure can follow the plan's sentence, which a clause or "each" would garble.
pub(crate) fn takes_verb(plan: &Plan) -> bool {
    let is_one = plan.limit == Some(1) || plan.overall.is_some() || plan.select.iter().all(Expr::is_measure);
    is_one
        && plan.filters.is_empty()
        && plan.having.is_empty()
        && !plan.keep_empty
        && plan.terms().all(is_short)
}

fn is_short(term: &Expr) -> bool {
    let operands = term.operator().operands();
    term.filters().is_empty() && operands.len() < 2 && operands.into_iter().all(is_short)
}

/// "genre", "genres", "combinations of genre and year"
fn kinds(keys: &[String], number: Number) -> String {
    match (keys, number) {
        ([], Number::One) => "group".to_owned(),
        ([], Number::Many) => "groups".to_owned(),
        ([only], Number::One) => only.clone(),
        ([only], Number::Many) => values_of(only),
        (_, Number::One) => format!("combination of {}", listed(keys.to_vec(), "and")),
        (_, Number::Many) => format!("combinations of {}", listed(keys.to_vec(), "and")),
    }
}
