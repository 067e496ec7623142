//! A comparison of an expression with values, which are read as its kind and bound.

use itertools::Itertools;
use quern_core::wording::as_text;
use quern_core::{DataType, Value};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::{Bucket, Expr, Filter};
use crate::calendar::{self, Period};
use crate::error::{PlanError, Result, invalid};
use crate::tree::operator::{Operator, Writer};
use crate::tree::wording::Wording;
use crate::tree::wording::english::listed;
use crate::tree::wording::names::Number;
use crate::values::ValueKind;

/// A date is `2024-03-31`, or a whole period: `2024-03`, `2024-Q1`, `2024-H1`, `2024`, `FY2024`,
/// `FY2024-Q1`. A list equals each item that it holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Compare {
    pub term: Expr,
    pub op: Op,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<Json>,
}

/// `eq` and `ne` take one value or more, `between` two, the null tests none and the others one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Op {
    #[default]
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    Between,
    Contains,
    StartsWith,
    EndsWith,
    IsNull,
    NotNull,
}

impl Filter {
    pub fn compare(term: Expr, op: Op, values: impl IntoIterator<Item = Json>) -> Self {
        Compare { term, op, values: values.into_iter().collect() }.into()
    }
}

impl Operator for Compare {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        let (op, values, lookup) = (self.op, &self.values, writer.lookup());
        if op == Op::Ne {
            writer.tell_of_missing(&[&self.term]);
        }
        let is_by_order = op.symbol().is_some() || op == Op::Between;
        let term = match &self.term {
            // The values stand for whole periods, so the date itself is tested.
            Expr::Bucket(Bucket { of, period })
                if is_by_order
                    && period.length().is_some()
                    && *period != Period::Decade
                    && writer.extent().is_none()
                    && lookup.kind(of) == ValueKind::Date =>
            {
                of
            }
            term => term,
        };
        let stored = writer.stored(term)?;
        let stored_as = lookup.bare_column(term).map(|id| &lookup.schema.column(id).data_type);
        let (is_text, is_list) =
            (stored_as == Some(&DataType::Text), matches!(stored_as, Some(DataType::List(_))));
        let texts = values.iter().map(|value| Ok(Value::Text(as_text(value))));
        match (op, lookup.kind(term)) {
            (Op::IsNull | Op::NotNull, _) if is_list => {
                Ok(format!("coalesce(len({stored}), 0) {} 0", if op == Op::IsNull { "=" } else { ">" }))
            }
            (Op::IsNull | Op::NotNull, _) => op.sql(&stored, &[]),
            (Op::Eq | Op::Ne | Op::Contains, ValueKind::List) if !values.is_empty() => {
                let holds = values.iter().map(|value| match (writer.bind(Value::Text(as_text(value))), is_list) {
                    (item, true) => format!("list_contains(CAST({stored} AS VARCHAR[]), {item})"),
                    (part, false) if op == Op::Contains => format!("contains(lower({stored}), lower({part}))"),
                    (item, false) => {
                        format!("contains({stored}, '\"' || {item} || '\"') OR contains({stored}, '''' || {item} || '''')")
                    }
                });
                Ok(op.of_any(holds))
            }
            _ if !is_by_order && !is_text => test(writer, &format!("CAST({stored} AS VARCHAR)"), op, texts),
            _ if !is_by_order => test(writer, &stored, op, texts),
            (_, ValueKind::Date) => {
                let moment = writer.as_moment(term, stored);
                date_test(writer, &moment, op, values)
            }
            (Op::Eq | Op::Ne, ValueKind::Number) if is_text && values.iter().all(Json::is_string) => {
                test(writer, &stored, op, texts)
            }
            (_, ValueKind::Number) => {
                let left = writer.as_moment(term, stored);
                test(writer, &left, op, values.iter().map(number))
            }
            (_, ValueKind::Flag) => test(writer, &stored, op, values.iter().map(flag)),
            (_, ValueKind::Text) if !matches!(op, Op::Eq | Op::Ne) && values.iter().any(Json::is_number) => {
                test(writer, &format!("TRY_CAST({stored} AS DOUBLE)"), op, values.iter().map(number))
            }
            _ => test(writer, &stored, op, texts),
        }
    }

    fn words(&self, wording: Wording) -> String {
        self.said(wording, false)
    }

    fn operands(&self) -> Vec<&Expr> {
        vec![&self.term]
    }
}

impl Compare {
    pub(super) fn said(&self, wording: Wording, is_denied: bool) -> String {
        let (op, is_denied) = match (self.op, is_denied) {
            (Op::Eq, true) => (Op::Ne, false),
            (Op::Ne, true) => (Op::Eq, false),
            (Op::IsNull, true) => (Op::NotNull, false),
            (Op::NotNull, true) => (Op::IsNull, false),
            other => other,
        };
        if let (Some(rows), false) = (self.so_many(op, wording), is_denied) {
            return format!("with {rows}");
        }
        let is_date = self.term.period().is_none() && wording.lookup.kind(&self.term) == ValueKind::Date;
        let is_part = matches!(op, Op::Contains | Op::StartsWith | Op::EndsWith);
        let texts = self.values.iter().map(|value| as_text(value).trim().to_owned()).unique().collect_vec();
        let values =
            texts.iter().map(|text| match calendar::in_words(text).filter(|_| is_date && !is_part) {
                Some(period) => period,
                None if is_part || needs_quotes(text) => format!("\"{text}\""),
                None => text.clone(),
            });
        let is_day = texts.iter().all(|text| text.len() >= "2024-03-31".len());
        let verb = op.words(is_date.then_some(if is_day { "on" } else { "in" }));
        let (verb, conjunction) = match op {
            Op::Ne if texts.len() > 1 => (verb.replacen("not", "neither", 1), "nor"),
            Op::Between => (verb, "and"),
            _ => (verb, "or"),
        };
        let verb = match verb.strip_prefix("is ") {
            _ if !is_denied => verb,
            Some(rest) => format!("is not {rest}"),
            None => format!("does not {}", verb.replacen("s with", " with", 1).trim_end_matches('s')),
        };
        format!("whose {} {verb} {}", wording.term(&self.term), listed(values, conjunction))
            .trim_end()
            .to_owned()
    }

    /// "more than 2 books"
    fn so_many(&self, op: Op, wording: Wording) -> Option<String> {
        let count = self.values.iter().exactly_one().ok()?.as_u64()?;
        let bound = match op {
            Op::Eq if count == 0 => {
                return Some(format!("no {}", wording.counted(&self.term, Number::Many)?));
            }
            Op::Eq => "exactly",
            Op::Lt => "fewer than",
            Op::Le => "at most",
            Op::Gt => "more than",
            Op::Ge => "at least",
            _ => return None,
        };
        Some(format!("{bound} {count} {}", wording.counted(&self.term, Number::of(count))?))
    }
}

/// Whether a value could be taken for a part of the sentence.
fn needs_quotes(text: &str) -> bool {
    const OWN_WORDS: [&str; 17] = [
        "above", "after", "and", "at", "before", "below", "between", "in", "is", "known", "missing", "nor",
        "not", "on", "or", "the", "with",
    ];
    text.is_empty()
        || text.contains([',', ';', '(', ')'])
        || text.split(' ').any(|word| OWN_WORDS.contains(&word))
}

fn number(value: &Json) -> Result<Value> {
    match as_text(value).trim().parse() {
        Ok(number) => Ok(Value::from_json(&Json::Number(number))),
        Err(_) => Err(invalid(format!("{value} is compared with a number, and is none"), "give a number")),
    }
}

fn flag(value: &Json) -> Result<Value> {
    match as_text(value).to_lowercase().as_str() {
        "true" | "1" => Ok(Value::Boolean(true)),
        "false" | "0" => Ok(Value::Boolean(false)),
        _ => Err(invalid(format!("{value} is neither true nor false"), "compare with true or false")),
    }
}

fn test(
    writer: &mut dyn Writer,
    left: &str,
    op: Op,
    values: impl Iterator<Item = Result<Value>>,
) -> Result<String> {
    let bound: Vec<_> = values.map_ok(|value| writer.bind(value)).try_collect()?;
    op.sql(left, &bound)
}

/// A value stands for its whole period, so that "until March" includes the evening of the 31st.
fn date_test(writer: &mut dyn Writer, left: &str, op: Op, values: &[Json]) -> Result<String> {
    let moments: Option<Vec<_>> =
        values.iter().map(|value| as_text(value).replace(' ', "T").parse().ok()).collect();
    if let Some(moments) = moments {
        return test(writer, left, op, moments.into_iter().map(Value::Timestamp).map(Ok));
    }
    let calendar = writer.lookup().schema.calendar;
    let period = |value: &Json| {
        calendar.bounds(&as_text(value)).ok_or_else(|| {
            invalid(format!("{value} is not a date"), "write 2024-03-31, 2024-03, 2024-Q1 or 2024")
        })
    };
    let periods: Vec<_> = values.iter().map(period).try_collect()?;
    let mut day = |day| writer.bind(Value::Date(day));
    let mut within = |(first, after)| format!("{left} >= {} AND {left} < {}", day(first), day(after));
    match (op, &periods[..]) {
        (Op::Eq | Op::Ne, [_, ..]) => Ok(op.of_any(periods.iter().copied().map(within))),
        (Op::Between, &[(first, _), (_, after)]) => Ok(format!("({})", within((first, after)))),
        (Op::Lt | Op::Ge, &[(first, _)]) => op.sql(left, &[day(first)]),
        (Op::Le, &[(_, after)]) => Op::Lt.sql(left, &[day(after)]),
        (Op::Gt, &[(_, after)]) => Op::Ge.sql(left, &[day(after)]),
        _ => Err(op.wrong_count()),
    }
}

impl Op {
    pub(super) fn symbol(self) -> Option<&'static str> {
        Some(match self {
            Self::Eq => "=",
            Self::Ne => "<>",
            Self::Lt => "<",
            Self::Le => "<=",
            Self::Gt => ">",
            Self::Ge => ">=",
            _ => return None,
        })
    }

    pub(super) fn sql(self, left: &str, right: &[String]) -> Result<String> {
        let text_test = |name: &str| {
            self.of_any(right.iter().map(|part| format!("{name}(lower({left}), lower({part}))")))
        };
        Ok(match (self, right, self.symbol()) {
            (_, [value], Some(symbol)) => format!("{left} {symbol} {value}"),
            (Self::Eq, [_, ..], _) => format!("{left} IN ({})", right.join(", ")),
            (Self::Ne, [_, ..], _) => format!("{left} NOT IN ({})", right.join(", ")),
            (Self::Between, [low, high], _) => format!("{left} BETWEEN {low} AND {high}"),
            (Self::Contains, [_, ..], _) => text_test("contains"),
            (Self::StartsWith, [_, ..], _) => text_test("starts_with"),
            (Self::EndsWith, [_, ..], _) => text_test("ends_with"),
            (Self::IsNull, [], _) => format!("{left} IS NULL"),
            (Self::NotNull, [], _) => format!("{left} IS NOT NULL"),
            _ => return Err(self.wrong_count()),
        })
    }

    /// That one of the tests holds, or for `ne` that none does.
    fn of_any(self, mut tests: impl Iterator<Item = String>) -> String {
        format!("{}({})", if self == Self::Ne { "NOT " } else { "" }, tests.join(" OR "))
    }

    /// A date is "on" a day, and "in" a longer period.
    pub(super) fn words(self, of_date: Option<&str>) -> String {
        let words = match (self, of_date) {
            (Self::Eq, Some(on)) => return format!("is {on}"),
            (Self::Ne, Some(on)) => return format!("is not {on}"),
            (Self::Le, Some(on)) => return format!("is {on} or before"),
            (Self::Ge, Some(on)) => return format!("is {on} or after"),
            (Self::Lt, Some(_)) => "is before",
            (Self::Gt, Some(_)) => "is after",
            (Self::Eq, None) => "is",
            (Self::Ne, None) => "is not",
            (Self::Lt, None) => "is below",
            (Self::Le, None) => "is at most",
            (Self::Gt, None) => "is above",
            (Self::Ge, None) => "is at least",
            (Self::Between, _) => "is between",
            (Self::Contains, _) => "contains",
            (Self::StartsWith, _) => "starts with",
            (Self::EndsWith, _) => "ends with",
            (Self::IsNull, _) => "is missing",
            (Self::NotNull, _) => "is known",
        };
        words.to_owned()
    }

    /// Between two terms, of which the first is given.
    pub(super) fn relation(self, term: &Expr, wording: Wording) -> String {
        let is_ordered = !matches!(self, Self::Eq | Self::Ne);
        self.words((is_ordered && wording.lookup.kind(term) == ValueKind::Date).then_some("on"))
    }

    fn wrong_count(self) -> PlanError {
        invalid(
            format!("the comparison {} has the wrong number of values", serde_json::json!(self)),
            "`between` takes two values, `is_null` and `not_null` none, `eq` and `ne` one or more, and the rest one",
        )
    }
}
