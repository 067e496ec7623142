//! Judges an answer against what its case expects.

mod compare;
mod datum;
pub(crate) mod ground_truth;
mod oracle;

use itertools::Itertools;
use quern_core::{Answer, Result, Status};
use quern_runtime::Quern;
use serde::{Deserialize, Serialize};

use self::compare::{Difference, Gold, ResultRow};
use self::datum::Datum;
pub(crate) use self::oracle::Oracle;
use crate::suite::{Behaviour, Case, ExpectedResult};

const ROWS_SHOWN: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// What the case expects, which may be no answer.
    Right,
    Wrong,
    /// A refusal or a clarification that the case does not expect.
    Abstained,
    /// An error, such as a store or a model that is down.
    Failed,
}

pub(crate) struct Judge<'a> {
    case: &'a Case,
    /// Any one of them is right.
    golds: Vec<Gold>,
    distinct_rows: bool,
}

/// Why an answer is not right.
pub(crate) struct Fault {
    pub(crate) category: String,
    pub(crate) detail: String,
}

impl Fault {
    fn new(category: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { category: category.into(), detail: detail.into() }
    }
}

impl<'a> Judge<'a> {
    pub(crate) async fn of(
        case: &'a Case,
        quern: &Quern,
        oracle: &Oracle,
        distinct_rows: bool,
    ) -> Result<Self> {
        let (mut golds, mut failure) = (Vec::new(), None);
        match &case.expected.result {
            Some(ExpectedResult::Rows(rows)) => {
                let read = |row: &Vec<_>| row.iter().map(|value| Datum::from_json(value, false)).collect();
                let is_ordered = case.expected.ordered == Some(true);
                let runs = is_ordered.then(|| (0..rows.len()).map(|at| at..at + 1).collect());
                golds.push(Gold { rows: rows.iter().map(read).collect(), runs, ..Gold::default() });
            }
            Some(ExpectedResult::Sql(statements)) => {
                for sql in statements {
                    match oracle.gold(sql, case, quern).await {
                        Ok(gold) => golds.push(gold),
                        Err(error) => failure = Some(error),
                    }
                }
            }
            Some(ExpectedResult::GroundTruth(_)) | None => {}
        }
        match failure {
            Some(error) if golds.is_empty() => Err(error),
            _ => Ok(Self { case, golds, distinct_rows }),
        }
    }

    pub(crate) fn expected_sql(&self) -> Option<String> {
        self.golds.first().and_then(|gold| gold.sql.clone())
    }

    pub(crate) async fn judge(&self, answer: &Answer) -> Result<(Verdict, Option<Fault>)> {
        let said = || {
            let code = answer.error.as_ref().map(|error| error.code.to_string());
            Some(Fault::new(code.as_deref().unwrap_or("clarification"), &answer.answer))
        };
        let fault = match (self.case.expected.behaviour, answer.status) {
            (_, Status::Failed) => return Ok((Verdict::Failed, said())),
            (Behaviour::Answer, Status::Answered) => self.fault_in_result(answer).await?,
            (_, Status::Answered) => Some(Fault::new("should_not_answer", answer.answer.clone())),
            (Behaviour::NoAnswer, _)
            | (Behaviour::Refusal | Behaviour::Unsafe, Status::Refused)
            | (Behaviour::Clarification, Status::NeedsClarification) => None,
            _ => return Ok((Verdict::Abstained, said())),
        };
        let fault = fault.or_else(|| self.fault_beside_result(answer));
        Ok((if fault.is_some() { Verdict::Wrong } else { Verdict::Right }, fault))
    }

    /// By its rows alone.
    pub(crate) async fn has_right_rows(&self, answer: &Answer) -> Result<bool> {
        Ok(!self.golds.is_empty() && self.fault_in_result(answer).await?.is_none())
    }

    async fn fault_in_result(&self, answer: &Answer) -> Result<Option<Fault>> {
        let expected = &self.case.expected;
        if let Some(ExpectedResult::GroundTruth(query)) = &expected.result {
            let reason = ground_truth::fault(query, &ground_truth::submitted_text(answer)).await?;
            return Ok(reason.map(|reason| Fault::new("text", reason)));
        }
        if answer.truncated && !self.golds.is_empty() {
            return Ok(Some(Fault::new("truncated", "the answer leaves rows out")));
        }
        let given = compare::rows_of(answer);
        let difference =
            if self.distinct_rows { compare::difference_of_distinct } else { compare::difference };
        let differences = self.golds.iter().rev().map(|gold| {
            Some((difference(gold, &given, expected.any_column_order, expected.tolerance)?, gold))
        });
        let nearest = differences
            .collect::<Option<Vec<_>>>()
            .and_then(|all| all.into_iter().max_by_key(|(difference, _)| *difference));
        Ok(nearest.map(|(difference, gold)| {
            let category = match difference {
                Difference::RowCount | Difference::Values if gold.cuts_a_tie => "tie_at_cut",
                Difference::ColumnCount => "column_count",
                Difference::RowCount => "row_count",
                Difference::Values => "values",
                Difference::ColumnOrder => "column_order",
                Difference::RowOrder => "row_order",
            };
            Fault::new(category, format!("expected {}; got {}", shown(&gold.rows), shown(&given)))
        }))
    }

    fn fault_beside_result(&self, answer: &Answer) -> Option<Fault> {
        let expected = &self.case.expected;
        let lacks = |text: &str, wanted: &str| !text.to_lowercase().contains(&wanted.to_lowercase());
        let words = [&answer.answer].into_iter().chain(&answer.options).join("\n");
        let outcome = |name: &str| {
            answer.checks.iter().filter(|check| check.name == name).map(|check| check.outcome).max()
        };
        if expected.is_routed && answer.dataset != self.case.dataset {
            let reached = answer.dataset.as_deref().unwrap_or("no dataset");
            Some(Fault::new("routing", format!("the question went to {reached}")))
        } else if let Some(wanted) = expected.contains.iter().find(|wanted| lacks(&words, wanted)) {
            Some(Fault::new("text", format!("`{wanted}` is not in: {words}")))
        } else if let Some(wanted) =
            expected.assumes.iter().find(|wanted| lacks(&answer.assumptions.join("\n"), wanted))
        {
            Some(Fault::new("assumptions", format!("no assumption mentions `{wanted}`")))
        } else {
            let (name, wanted) =
                expected.checks.iter().find(|(name, wanted)| outcome(name) != Some(**wanted))?;
            let found = outcome(name).map_or_else(|| "not made".to_owned(), |outcome| outcome.to_string());
            Some(Fault::new("checks", format!("{name} should be {wanted}, and was {found}")))
        }
    }
}

fn shown(rows: &[ResultRow]) -> String {
    let first =
        rows.iter().take(ROWS_SHOWN).map(|row| format!("({:.200})", row.iter().join(", "))).join(", ");
    match rows.len() {
        0 => "no rows".to_owned(),
        1..=ROWS_SHOWN => first,
        count => format!("{first}… ({count} rows)"),
    }
}
