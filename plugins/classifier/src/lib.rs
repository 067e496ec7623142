//! Says why a query failed and what to try next: by the project's own rules, and then by the
//! failure's code, its message and the schema.

mod habits;
mod names;
mod rules;

use quern_plugin::Classifier;
use quern_plugin::classifier::{Diagnosis, Failure, FailureClass as Class, Recovery};
use serde::Deserialize;

use crate::rules::Rule;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Failures {
    rules: Vec<Rule>,
}

/// The failure's own hint knows the data, so it comes before any general advice.
fn diagnosis(failure: &Failure, class: Class, action: Recovery, advice: &str) -> Diagnosis {
    let hint = failure.hint.as_ref().map_or_else(|| advice.to_owned(), |own| format!("{own}; {advice}"));
    Diagnosis { class, action, hint }
}

fn by_code(code: &str) -> Option<(Class, Recovery, &'static str)> {
    use Class::{
        ContractViolation as Contract, Environment, JoinKeyMismatch, MissingDomainKnowledge as Domain,
    };
    use Recovery::{LookUpValues, NormalizeKeys, Retry, ReviseQuery, SearchKnowledge, Stop};
    Some(match code {
        "join_match" => (
            JoinKeyMismatch,
            NormalizeKeys,
            "join along a declared link, or normalise the keys of both sides",
        ),
        "key_collision" => {
            (JoinKeyMismatch, NormalizeKeys, "use a normaliser that keeps different keys apart")
        }
        "fan_out" => (Contract, ReviseQuery, "aggregate the many side in a subquery before joining it"),
        "result_shape" => (Contract, ReviseQuery, "return exactly the columns and rows that were asked for"),
        "unit_mismatch" => (Contract, ReviseQuery, "convert the values to one unit before combining them"),
        "truncation" => (Contract, ReviseQuery, "aggregate or filter in SQL, so that the whole result fits"),
        "grounded" => (Contract, ReviseQuery, "state only numbers that a query returned"),
        "not_read_only" => (Contract, Stop, "only one statement that reads may run"),
        "unknown_value" => (Domain, LookUpValues, "filter on a value as the column spells it"),
        "failed_casts" => {
            (Domain, LookUpValues, "look at how the values are written, and extract them instead of casting")
        }
        "not_understood" => {
            (Domain, SearchKnowledge, "look for the term's definition, and ask if there is none")
        }
        "ambiguous_name" => (Class::WrongColumn, ReviseQuery, "write the name with its table or source"),
        "source_unavailable" | "busy" | "rate_limited" => (Environment, Retry, "the query is not at fault"),
        "timeout" | "limit_exceeded" => {
            (Environment, ReviseQuery, "filter and aggregate earlier, and join on keys")
        }
        "forbidden" | "unauthorized" | "cancelled" | "budget_exceeded" | "plugin_failed"
        | "invalid_config" | "state_unavailable" | "model_failed" | "internal" => {
            (Environment, Stop, "no change to the query will help")
        }
        _ => return None,
    })
}

/// The messages are those of DuckDB, PostgreSQL and SQLite.
fn by_message(failure: &Failure) -> Option<Diagnosis> {
    let message = failure.message.to_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| message.contains(phrase));
    let is_absent = says(&["does not exist", "not found", "no such", "does not have"]);
    let revise = |class, advice| Some(diagnosis(failure, class, Recovery::ReviseQuery, advice));
    let foreign = || {
        let habit = habits::first_in(&failure.sql)?;
        Some(diagnosis(failure, Class::Dialect, Recovery::RewriteDialect, &habit))
    };

    if failure.code == "unknown_table" {
        Some(names::wrong_table(failure))
    } else if habits::takes_a_unit_for_a_column(&failure.sql) {
        foreign()
    } else if failure.code == "unknown_column" || is_absent && says(&["column"]) && !says(&["function"]) {
        Some(names::wrong_column(failure))
    } else if says(&["function"]) && (is_absent || says(&["no function matches", "could not choose"])) {
        let advice = "use DuckDB's functions, and cast arguments to the types they take";
        foreign().or_else(|| Some(diagnosis(failure, Class::Dialect, Recovery::RewriteDialect, advice)))
    } else if is_absent && says(&["table", "relation"]) {
        Some(names::wrong_table(failure))
    } else if says(&["ambiguous"]) {
        revise(Class::WrongColumn, "write the column with its table")
    } else if says(&["group by clause", "must appear in", "cannot contain aggregate", "cannot be nested"]) {
        revise(Class::Syntax, "group by every column that is not aggregated, and filter aggregates in HAVING")
    } else if says(&["more than one row"]) {
        revise(
            Class::ContractViolation,
            "a subquery used as a value must give one row; use IN, or aggregate it",
        )
    } else if says(&[
        "could not convert",
        "conversion error",
        "invalid input syntax",
        "could not parse",
        "cannot compare",
    ]) {
        let advice = "look at how the column's values are written, and compare or extract them in that form";
        foreign().or_else(|| {
            Some(diagnosis(failure, Class::MissingDomainKnowledge, Recovery::LookUpValues, advice))
        })
    } else if failure.code == "syntax_error" || says(&["syntax error", "parser error"]) {
        foreign().or_else(|| revise(Class::Syntax, "write one SELECT in DuckDB's dialect"))
    } else {
        foreign()
    }
}

impl Classifier for Failures {
    fn classify(&self, failure: &Failure) -> Option<Diagnosis> {
        (self.rules.iter().find_map(|rule| rule.apply(failure)))
            .or_else(|| {
                by_code(&failure.code)
                    .map(|(class, action, advice)| diagnosis(failure, class, action, advice))
            })
            .or_else(|| by_message(failure))
    }
}

quern_plugin::export_classifier!(Failures);
