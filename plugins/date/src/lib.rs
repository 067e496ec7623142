//! Extracts a date or a timestamp as people write it, alone or inside prose.

mod calendar;
mod clock;
mod cursor;
mod digits;

use chrono::{NaiveDate, NaiveDateTime, NaiveTime, TimeDelta};
use prose::{Choice, Pick};
use quern_plugin::{Extractor, Settlement, Texts, Value, ValueType};
use serde::{Deserialize, Serialize};

use crate::calendar::{Day, Mention};
use crate::digits::EpochUnit;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Date {
    #[serde(rename = "as")]
    result: Output,
    /// How to read `03/04/05`. When absent, the column's other dates decide.
    order: Option<Order>,
    /// What a bare number counts. When absent, its length decides.
    epoch: Option<EpochUnit>,
    pick: Pick,
    preceded_by: Option<String>,
    followed_by: Option<String>,
    /// Written by `settle`.
    seen: Evidence,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Output {
    #[default]
    Timestamp,
    Date,
    /// A timestamp in UTC, and only from a text that says where it stands.
    Instant,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(clippy::enum_variant_names)]
enum Order {
    DayFirst,
    MonthFirst,
    YearFirst,
}

/// The first example of each.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Evidence {
    day_first: Option<String>,
    month_first: Option<String>,
    either: Option<String>,
    short_year: Option<String>,
}

impl Date {
    fn mention(&self, text: &str) -> Option<Mention> {
        let (preceded_by, followed_by) = (self.preceded_by.as_deref(), self.followed_by.as_deref());
        Choice { pick: self.pick, preceded_by, followed_by }.among(text, calendar::mentions(text))
    }

    fn resolve(&self, day: &Day) -> Option<NaiveDate> {
        let numbers = match day {
            Day::Plain(date) => return *date,
            Day::Numbers(numbers) => numbers,
        };
        if let Some(order) = self.order {
            return numbers.read(order);
        }
        match (numbers.read(Order::DayFirst), numbers.read(Order::MonthFirst)) {
            (Some(one), Some(other)) if one != other => {
                match (&self.seen.day_first, &self.seen.month_first) {
                    (Some(_), None) => Some(one),
                    (None, Some(_)) => Some(other),
                    _ => None,
                }
            }
            (one, other) => one.or(other),
        }
    }

    /// The time as written, and its offset from UTC in seconds if it has one.
    fn read(&self, text: &str) -> Option<(NaiveDateTime, Option<i32>)> {
        if digits::is_bare_number(text.trim()) {
            return digits::read(text.trim(), self.epoch);
        }
        let mention = self.mention(text)?;
        let date = self.resolve(&mention.day)?;
        let Some(time) = mention.time else { return Some((date.and_time(NaiveTime::MIN), None)) };
        Some((date.and_time(time.of_day?), time.offset))
    }

    fn assumption(&self) -> Option<String> {
        let Evidence { day_first, month_first, either, short_year } = &self.seen;
        let set_order = "set the option `order` to day-first or month-first";
        let order = either.as_ref().filter(|_| self.order.is_none()).map(|either| match (day_first, month_first) {
            (Some(proof), None) => format!("dates such as {either} were read day first, because of {proof}"),
            (None, Some(proof)) => format!("dates such as {either} were read month first, because of {proof}"),
            (Some(day), Some(month)) => {
                format!("dates such as {either} were left empty, because {day} and {month} differ in order; {set_order}")
            }
            (None, None) => format!("dates such as {either} were left empty, because none shows its order; {set_order}"),
        });
        let century = short_year
            .as_ref()
            .map(|date| format!("two-digit years, as in {date}, were read as 1969 to 2068"));
        order.into_iter().chain(century).reduce(|one, other| format!("{one}; {other}"))
    }
}

impl Extractor for Date {
    fn result_type(&self) -> ValueType {
        match self.result {
            Output::Timestamp | Output::Instant => ValueType::Timestamp,
            Output::Date => ValueType::Date,
        }
    }

    fn settle(&self, texts: &Texts) -> Option<Settlement> {
        let mut settled = self.clone();
        let seen = &mut settled.seen;
        for text in texts.iter() {
            for (place, mention) in calendar::mentions(text) {
                let note = |example: &mut Option<String>| {
                    example.get_or_insert_with(|| text[place.clone()].to_owned());
                };
                if mention.has_short_year {
                    note(&mut seen.short_year);
                }
                let Day::Numbers(numbers) = &mention.day else { continue };
                match (numbers.read(Order::DayFirst), numbers.read(Order::MonthFirst)) {
                    (Some(_), None) => note(&mut seen.day_first),
                    (None, Some(_)) => note(&mut seen.month_first),
                    (one, other) if one != other => note(&mut seen.either),
                    _ => {}
                }
            }
        }
        Some(Settlement::new(&settled, settled.assumption()))
    }

    fn extract(&self, text: &str) -> Option<Value> {
        let (written, offset) = self.read(text)?;
        Some(match self.result {
            Output::Date => Value::Date(written.date().to_epoch_days()),
            Output::Instant if offset.is_none() => return None,
            Output::Timestamp | Output::Instant => {
                let in_utc = written.checked_sub_signed(TimeDelta::seconds(offset.unwrap_or(0).into()))?;
                Value::Timestamp(in_utc.and_utc().timestamp_micros())
            }
        })
    }
}

quern_plugin::export_extractor!(Date);
