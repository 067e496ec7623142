//! The pieces that a model may put in a plan, and the plan that its choice makes.
//!
//! A reply is a choice of labels. Nothing in it is parsed, so nothing in it can become SQL.

use indexmap::IndexMap;
use quern_core::{Error, Result};
use quern_plan::{Compare, Expr, Filter, Op, Order, Plan};
use serde::Deserialize;
use serde_json::{Value as Json, json};

const NO_TABLE: &str = "none";
const EVERY_COLUMN: &str = "*";
const MOST_SELECTED: usize = 5;
const MOST_CONDITIONS: usize = 4;

/// For each label, what it means on each table that it can be read on.
pub(super) struct Choices<T>(IndexMap<String, Vec<(String, T)>>);

#[derive(Default)]
pub(super) struct Menu {
    /// Each label with the table's full name.
    pub tables: IndexMap<String, String>,
    pub terms: Choices<Expr>,
    pub conditions: Choices<Filter>,
    pub orders: Choices<Expr>,
    pub limits: Vec<u64>,
    /// The question has an "or".
    pub offers_either: bool,
    pub offers_whole_rows: bool,
    /// The question asks for distinct values.
    pub drops_repeats: bool,
}

#[derive(Deserialize)]
struct Chosen {
    from: String,
    #[serde(default)]
    select: Vec<String>,
    #[serde(default, rename = "where")]
    conditions: Vec<String>,
    #[serde(default)]
    order_by: Vec<String>,
    limit: Option<u64>,
}

impl<T> Default for Choices<T> {
    fn default() -> Self {
        Self(IndexMap::new())
    }
}

impl<T: Clone + PartialEq> Choices<T> {
    pub(super) fn add(&mut self, label: String, table: &str, meaning: T) {
        let meanings = self.0.entry(label).or_default();
        if meanings.iter().all(|(_, known)| *known != meaning) {
            meanings.push((table.to_owned(), meaning));
        }
    }

    /// A label that fits several tables is read on the plan's own.
    fn read(&self, label: &str, from: &str) -> Result<&(String, T)> {
        let Some(meanings) = self.0.get(label) else {
            return Err(
                not_a_plan(format!("`{label}` is not one of the choices")).suggesting(label, self.0.keys())
            );
        };
        match (&meanings[..], meanings.iter().find(|(table, _)| table == from)) {
            ([meaning], _) | (_, Some(meaning)) => Ok(meaning),
            _ => Err(not_a_plan(format!("`{label}` fits several tables"))
                .with_hint("write the column with its table")),
        }
    }
}

impl Menu {
    /// A field with nothing to choose is left out, since a small model takes long over each token.
    pub(super) fn reply_schema(&self) -> Json {
        let list = |labels: Vec<String>, most: usize| {
            (!labels.is_empty()).then(
                || json!({"type": "array", "items": {"type": "string", "enum": labels}, "maxItems": most}),
            )
        };
        let tables: Vec<&str> = self.tables.keys().map(String::as_str).chain([NO_TABLE]).collect();
        let orders = self.orders.0.keys().flat_map(|label| [format!("{label} desc"), format!("{label} asc")]);
        let whole_rows = self.offers_whole_rows.then(|| EVERY_COLUMN.to_owned());
        let fields = [
            ("from", Some(json!({"type": "string", "enum": tables}))),
            ("select", list(self.terms.0.keys().cloned().chain(whole_rows).collect(), MOST_SELECTED)),
            ("where", list(self.conditions.0.keys().cloned().collect(), MOST_CONDITIONS)),
            ("order_by", list(orders.collect(), 1)),
            ("limit", (self.limits.len() > 1).then(|| json!({"type": "integer", "enum": self.limits}))),
        ];
        let properties: IndexMap<&str, Json> =
            fields.into_iter().filter_map(|(name, schema)| Some((name, schema?))).collect();
        let required: Vec<&str> = properties.keys().copied().collect();
        json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
    }

    /// The plan that a reply chose; none when it says that the tables cannot answer.
    pub(super) fn plan(&self, reply: &Json) -> Result<Option<Plan>> {
        let chosen = Chosen::deserialize(reply)
            .map_err(|cause| not_a_plan(format!("the reply is not a plan: {cause}")))?;
        let Some(from) = self.tables.get(&chosen.from) else {
            let unknown = not_a_plan(format!("`{}` is not one of the tables", chosen.from));
            return if chosen.from == NO_TABLE {
                Ok(None)
            } else {
                Err(unknown.suggesting(&chosen.from, self.tables.keys()))
            };
        };
        if !self.limits.contains(&chosen.limit.unwrap_or(0)) {
            return Err(not_a_plan("the plan has a limit that the question does not give"));
        }
        if chosen.select.is_empty() {
            return Err(not_a_plan("the plan selects nothing"));
        }
        let mut plan =
            Plan { from: from.clone(), limit: chosen.limit.filter(|limit| *limit > 0), ..Plan::default() };
        for label in chosen.select.iter().filter(|label| *label != EVERY_COLUMN) {
            let (_, term) = self.terms.read(label, from)?;
            plan.select.extend((!plan.select.contains(term)).then(|| term.clone()));
        }
        for label in &chosen.conditions {
            let (table, condition) = self.conditions.read(label, from)?.clone();
            let on_groups = condition.terms().iter().any(|term| term.is_measure());
            let condition = match condition {
                // "Without a cat" is no linked row with that value, and not some linked row with another.
                Filter::Compare(Compare { term, op: Op::Ne, values }) if !on_groups && table != *from => {
                    Filter::has(table, vec![Filter::compare(term, Op::Eq, values)]).negated()
                }
                condition => condition,
            };
            add_condition(if on_groups { &mut plan.having } else { &mut plan.filters }, condition);
        }
        if self.offers_either && plan.filters.len() == 2 && !plan.filters.iter().any(is_choice) {
            plan.filters = vec![Filter::any(plan.filters)];
        }
        for label in &chosen.order_by {
            let descending = label.strip_suffix(" desc");
            let (_, term) =
                self.orders.read(descending.or(label.strip_suffix(" asc")).unwrap_or(label), from)?;
            plan.order_by.push(Order { term: term.clone(), descending: descending.is_some() });
        }
        plan.distinct =
            self.drops_repeats && !plan.select.is_empty() && !plan.select.iter().any(Expr::is_measure);
        Ok(Some(plan))
    }
}

pub(super) fn is_choice(filter: &Filter) -> bool {
    matches!(filter, Filter::Any(_))
        || matches!(filter, Filter::Compare(Compare { values, .. }) if values.len() > 1)
}

/// No row equals two values at once, so two such conditions on one column offer a choice.
fn add_condition(conditions: &mut Vec<Filter>, new: Filter) {
    if conditions.contains(&new) {
        return;
    }
    if let Filter::Compare(Compare { term: same, op: Op::Eq, values: more }) = &new {
        for condition in conditions.iter_mut() {
            if let Filter::Compare(Compare { term, op: Op::Eq, values }) = condition
                && term == same
            {
                values.retain(|value| !more.contains(value));
                return values.extend(more.iter().cloned());
            }
        }
    }
    conditions.push(new);
}

pub(super) fn not_a_plan(message: impl Into<String>) -> Error {
    Error::invalid(message)
}
