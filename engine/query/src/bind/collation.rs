//! Makes text compare as what it stands for: an enum's label, a caseless key, or a number among strays.
//!
//! Such a column stays text, so it is shown, joined and grouped as it is stored. It is converted where it is
//! ordered, meets a value of its type, or is computed with.

use itertools::Itertools;
use quern_core::names::quote_text;
use quern_core::{Collation, DataType, Error, ErrorCode, Result, Value};

use super::Binder;
use super::expression::PICKING;
use super::facts::Cast;
use super::lineage::{Formula, Lineage};
use super::links::Purpose;
use crate::functions::numbers;
use crate::syntax::functions::{is_aggregate, is_text_test, takes_text};
use crate::syntax::{Expr, ExprKind, Operator, Role, build, literal, same_name};

/// They count their arguments or hand them on, and never look at what they stand for.
const CARRYING: [&str; 10] = [
    "count",
    "approx_count_distinct",
    "hash",
    "histogram",
    "list_value",
    "row",
    "struct_pack",
    "typeof",
    "unlist",
    "unnest",
];
/// They choose by the order of the argument in this place.
pub(super) const RANKING: [(&str, usize); 8] = [
    ("min", 0),
    ("max", 0),
    ("arg_min", 1),
    ("arg_max", 1),
    ("argmin", 1),
    ("argmax", 1),
    ("min_by", 1),
    ("max_by", 1),
];
/// They compute with the items of a list, or order them.
const OVER_ITEMS: [&str; 8] = [
    "array_sort",
    "list_avg",
    "list_max",
    "list_median",
    "list_min",
    "list_reverse_sort",
    "list_sort",
    "list_sum",
];

pub(super) type Operand<'a> = (&'a mut Expr, &'a mut Lineage);

/// Why several values have to be of one type.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meeting {
    Equality,
    Order,
    /// One of them is the result.
    Choice,
    /// The first is, unless it equals the second.
    Nulling,
    /// The least or the greatest of them is.
    Extreme,
}

impl From<Purpose> for Meeting {
    fn from(purpose: Purpose) -> Self {
        if purpose == Purpose::Order { Self::Order } else { Self::Equality }
    }
}

impl Binder<'_> {
    /// As [`Binder::operation`], after giving each operand the form in which `expression` must see it.
    pub(super) fn collated_operation(
        &mut self,
        expression: &mut Expr,
        operands: &mut Vec<Lineage>,
    ) -> Result<Lineage> {
        if !operands.iter().any(Lineage::is_collated) {
            return self.operation(expression, operands);
        }
        let name = expression.function();
        let digits = match (&expression.arguments()[..], operands.last()) {
            ([_], Some(only)) if matches!(only.collation, Collation::Digits(_)) && !only.is_list() => {
                Some(only.clone())
            }
            _ => None,
        };
        let is_exact_sum = name == "sum" && is_aggregate(expression) && !expression.is_distinct();
        match digits {
            Some(digits) if is_exact_sum => return self.exact_sum(expression, operands, &digits),
            Some(digits) if name == "min" || name == "max" => {
                let copy = self.copy_of(expression.arguments()[0]);
                expression
                    .redirect(&format!("arg_{name}"), |arguments| arguments.push(build::argument(copy)));
                operands.push(digits);
            }
            _ => {}
        }
        self.collate_operands(expression, operands)?;
        self.operation(expression, operands)
    }

    fn collate_operands(&mut self, expression: &mut Expr, operands: &mut [Lineage]) -> Result<()> {
        let name = expression.function();
        let (name, is_cast) = (name.as_str(), matches!(expression.kind, ExprKind::Cast { .. }));
        let is_text = takes_text(name) || self.functions.is_callers(name) || is_cast;
        let (casts_to_value, is_lenient) = (is_cast && !casts_to_text(expression), expression.is_lenient());
        // A cast to a type with no room for a stray would stop at the first, and one to a date would miss the zone.
        let parses_first =
            |held: &DataType| casts_to_value && (!is_lenient || *held == DataType::TimestampTz);
        let keeps_case = is_text_test(name)
            || ["strpos", "instr", "position"].contains(&name)
            || (!is_text && (is_aggregate(expression) || expression.is_window()));
        let meeting = match (&expression.kind, name) {
            (ExprKind::Between { .. }, _) => Some(Meeting::Order),
            (ExprKind::Case { .. } | ExprKind::Operator { operator: Operator::Coalesce, .. }, _)
            | (_, "if" | "ifnull") => Some(Meeting::Choice),
            (_, "nullif") => Some(Meeting::Nulling),
            (_, "greatest" | "least") => Some(Meeting::Extreme),
            _ => None,
        };
        let hands_on = name.is_empty() || CARRYING.contains(&name) || PICKING.contains(&name);
        let (mut together, mut place) = (Vec::new(), 0);
        for ((role, node), lineage) in expression.operands_by_role().into_iter().zip(operands) {
            let (mut operand, at) = ((node, lineage), place);
            place += usize::from(matches!(role, Role::Argument | Role::Branch));
            let is_condition = (role == Role::Branch && at % 2 == 0) || (name == "if" && at == 0);
            match (role, &operand.1.collation) {
                _ if meeting.is_some() && !is_condition => together.push(operand),
                (Role::Partition, _) => {}
                (Role::Order, _) => self.read_in_order(&mut operand)?,
                _ if RANKING.contains(&(name, at)) => self.read_in_order(&mut operand)?,
                (_, Collation::Parsed(held)) if parses_first(held) => self.read_as_value(&mut operand)?,
                (_, Collation::Caseless) if !keeps_case && (is_text || !hands_on) => {
                    self.read_as_bytes(&mut operand)
                }
                _ if is_text || hands_on || (operand.1.is_list() && !OVER_ITEMS.contains(&name)) => {}
                // An average is a double in any case, and a double has a NaN.
                (_, Collation::Digits(_)) if name == "avg" => {
                    self.parse_as(&mut operand, &DataType::Double)?
                }
                _ => self.read_as_value(&mut operand)?,
            }
        }
        meeting.map_or(Ok(()), |meeting| self.align(together, meeting).map(drop))
    }

    /// Brings values that are compared, or chosen from, to one type. Says whether any had to be rewritten.
    pub(super) fn align(&mut self, mut operands: Vec<Operand>, meeting: Meeting) -> Result<bool> {
        let Some(leader) = operands.iter().find(|it| it.1.is_collated()).map(|it| it.1.clone()) else {
            return Ok(false);
        };
        if operands
            .iter()
            .any(|other| other.1.is_list() || !self.normalizing_routes(&leader, other.1).is_empty())
        {
            return Ok(false);
        }
        let is_ordering = matches!(meeting, Meeting::Order | Meeting::Extreme);
        let others = || operands.iter().filter(|other| other.1.collation != leader.collation);
        let form = match &leader.collation {
            // As in PostgreSQL, where only a constant takes on the type.
            Collation::Caseless if others().any(|other| other.0.literal().is_none()) => {
                operands.iter_mut().for_each(|operand| self.read_as_bytes(operand));
                return Ok(true);
            }
            Collation::Declared(labels)
                if is_ordering && others().all(|other| other.0.literal().is_some()) =>
            {
                let mut texts = others().filter_map(|other| literal::text(other.0));
                if let Some(unknown) = texts.find(|text| !labels.iter().any(|label| label == text)) {
                    return Err(self.not_a_label(unknown, &leader));
                }
                for operand in &mut operands {
                    operand.1.collation = leader.collation.clone();
                }
                Self::read_as_value
            }
            Collation::Caseless | Collation::Declared(_) => return Ok(false),
            _ if others().any(is_words) => return Ok(false),
            Collation::Digits(_) if matches!(meeting, Meeting::Equality | Meeting::Order) => {
                Self::read_as_order_key
            }
            // The choice stays text, so that it keeps its digits and its NaN.
            Collation::Digits(_) if meeting == Meeting::Choice => {
                for other in operands.iter_mut().filter(|other| !other.1.is_collated()) {
                    let is_whole = matches!(literal::value(other.0), Some(Value::Integer(_)));
                    reshape(other, &|value| build::cast(value, "VARCHAR"));
                    other.1.collation =
                        if is_whole { leader.collation.clone() } else { Collation::Digits(DataType::Double) };
                    other.1.data_type = Some(DataType::Text);
                }
                return Ok(true);
            }
            // `code = '007'` asks for that very text.
            collation if is_ordering || others().any(|other| is_typed(other, collation)) => {
                Self::read_as_value
            }
            _ => return Ok(false),
        };
        operands.iter_mut().try_for_each(|operand| form(self, operand)).map(|()| true)
    }

    fn not_a_label(&self, text: &str, column: &Lineage) -> Error {
        let title =
            column.sources().next().map_or("the enum".to_owned(), |it| self.facts.column(it).to_string());
        Error::new(
            ErrorCode::QueryFailed,
            format!("'{text}' is no value of {title}, so it has no place in its order"),
        )
        .with_hint("compare with one of its values, or use raw(column) to compare the letters")
    }

    pub(super) fn read_as_bytes(&self, operand: &mut Operand) {
        if std::mem::take(&mut operand.1.collation) == Collation::Caseless && !operand.1.is_list() {
            // A collation outlasts every cast, but not this.
            reshape(operand, &|text| build::call("decode", vec![build::call("encode", vec![text])]));
        }
    }

    pub(super) fn read_in_order(&mut self, operand: &mut Operand) -> Result<()> {
        match operand.1.collation {
            Collation::Digits(_) if !operand.1.is_list() => self.read_as_order_key(operand),
            _ => self.read_as_value(operand),
        }
    }

    fn read_as_value(&mut self, operand: &mut Operand) -> Result<()> {
        let collation = match &operand.1.collation {
            Collation::Digits(_) if self.job.computes_in_doubles => Collation::Digits(DataType::Double),
            other => other.clone(),
        };
        if let Collation::Declared(labels) = &collation {
            let labels = labels.iter().map(|label| quote_text(label)).join(", ");
            reshape(operand, &self.cast_to("CAST", &format!("ENUM({labels})"), operand.1)?);
        } else if collation == Collation::Digits(DataType::Double) {
            for column in operand.1.sources().map(|it| self.facts.column(it)).collect_vec() {
                self.facts.assume(format!(
                    "arithmetic on {column} keeps 15 digits, as no exact type holds all its numbers"
                ));
            }
        }
        collation.value_type().map_or(Ok(()), |held| self.parse_as(operand, held))
    }

    fn parse_as(&mut self, operand: &mut Operand, held: &DataType) -> Result<()> {
        let before = operand.1.clone();
        let item = if before.is_list() { before.items() } else { before.clone() };
        let parser = |value: &Lineage| {
            let cast = self.cast_to("TRY_CAST", &held.to_string(), value)?;
            // DuckDB would read `0x10`, `0b10` and `1_000` as numbers.
            let is_strict =
                held.is_numeric() && !value.is_list() && matches!(value.collation, Collation::Parsed(_));
            let spoilt =
                |text| build::call("translate", vec![text, build::text("_xXbB"), build::text("?????")]);
            Ok::<_, Error>(move |text| cast(if is_strict { spoilt(text) } else { text }))
        };
        let (of_item, of_whole) = (parser(&item)?, parser(&before)?);
        self.count_losses(&item, &of_item, held);
        reshape(operand, &of_whole);
        (operand.1.collation, operand.1.data_type) =
            (Collation::Bytes, (!before.is_list()).then(|| held.clone()));
        Ok(())
    }

    fn read_as_order_key(&mut self, operand: &mut Operand) -> Result<()> {
        self.functions.exact_numbers(self.workspace)?;
        self.count_losses(operand.1, &order_key, &DataType::Double);
        reshape(operand, &order_key);
        (operand.1.collation, operand.1.data_type) = (Collation::Bytes, None);
        Ok(())
    }

    fn exact_sum(&mut self, sum: &mut Expr, operands: &[Lineage], digits: &Lineage) -> Result<Lineage> {
        self.functions.exact_numbers(self.workspace)?;
        self.count_losses(digits, &order_key, &DataType::Double);
        let lineage = self.operation(sum, operands)?;
        sum.redirect("list", |_| {});
        sum.wrap(|terms| build::call(numbers::SUM, vec![terms]));
        Ok(Lineage { collation: digits.collation.clone(), ..lineage })
    }

    fn cast_to(&self, cast: &str, type_name: &str, value: &Lineage) -> Result<impl Fn(Expr) -> Expr + use<>> {
        let brackets = if value.is_list() { "[]" } else { "" };
        let template = self.workspace.expression(&format!("{cast}(NULL AS {type_name}{brackets})"))?;
        Ok(move |value| template.over([value]))
    }

    /// Has `failed_casts` count the strays, in the columns themselves where the value has no formula.
    fn count_losses(&mut self, value: &Lineage, convert: &dyn Fn(Expr) -> Expr, held: &DataType) {
        for origin in value.sources().filter(|_| value.is_collated() && !self.place.is_tested_for_null) {
            let column = &self.facts.field(origin).column;
            if origin.path.iter().fold(&column.collation, |it, name| it.of_field(name)).value_type().is_none()
            {
                continue;
            }
            let formula = value.formula.clone().unwrap_or_else(|| self.facts.formula_of(origin));
            let what = if held.is_numeric() { "numbers".to_owned() } else { held.to_string() };
            let text = format!("reading {} as {what}", self.facts.column(origin));
            let (input, output) = ((*formula.node).clone(), convert((*formula.node).clone()));
            let is_narrowing = matches!(value.collation, Collation::Digits(_)) && *held != DataType::Double;
            if !self.facts.casts.iter().any(|known| known.origin == *origin && known.output == output) {
                self.facts.casts.push(Cast { origin: origin.clone(), input, output, text, is_narrowing });
            }
        }
    }
}

fn casts_to_text(cast: &Expr) -> bool {
    let texts = ["varchar", "text", "string", "char", "bpchar", "json"];
    cast.cast_type().is_some_and(|target| texts.iter().any(|name| same_name(name, &target.type_name)))
}

fn order_key(value: Expr) -> Expr {
    build::call(numbers::ORDER, vec![build::cast(value, "VARCHAR")])
}

fn reshape((node, lineage): &mut Operand, around: &dyn Fn(Expr) -> Expr) {
    node.wrap(around);
    lineage.formula = lineage.formula.take().map(|it| Formula::new(it.scan, around((*it.node).clone())));
    (lineage.is_mixed, lineage.column) = (true, None);
}

/// Text that stands for nothing else. Whatever meets it is meant as text too.
fn is_words((node, lineage): &Operand) -> bool {
    match literal::text(node) {
        Some(text) => !text.starts_with(|first: char| first.is_ascii_digit()) && text.parse::<f64>().is_err(),
        None if lineage.collation.value_type().is_some() => false,
        None => {
            let gives_text = takes_text(&node.function()) || casts_to_text(node);
            gives_text || lineage.data_type == Some(DataType::Text)
        }
    }
}

/// Whether it can only be compared with what the texts of `collation` stand for.
fn is_typed((node, lineage): &Operand, collation: &Collation) -> bool {
    match literal::value(node) {
        Some(Value::Text(_)) => !collation.value_type().is_some_and(DataType::is_numeric),
        _ => !literal::is_null(node) && !lineage.is_collated(),
    }
}
