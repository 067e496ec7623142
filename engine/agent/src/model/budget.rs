//! What one question has spent on models, and what it may still spend.

use parking_lot::Mutex;
use quern_config::models::BudgetSettings;
use quern_core::{Error, ErrorCode, Result};

use super::Usage;

#[derive(Debug)]
pub struct Budget {
    limits: BudgetSettings,
    spent: Mutex<Spent>,
}

#[derive(Debug, Default)]
struct Spent {
    calls: u32,
    tokens: u64,
    row_values: usize,
}

impl Budget {
    pub(crate) fn new(limits: BudgetSettings) -> Self {
        Self { limits, spent: Mutex::default() }
    }

    pub(crate) fn calls_left(&self) -> u32 {
        self.limits.calls.saturating_sub(self.spent.lock().calls)
    }

    pub(super) fn take_call(&self) -> Result<()> {
        let mut spent = self.spent.lock();
        if spent.calls >= self.limits.calls {
            return Err(exceeded(
                format!("no answer was reached in {} model calls", self.limits.calls),
                "calls",
            ));
        }
        spent.calls += 1;
        Ok(())
    }

    pub(super) fn admit_prompt(&self, tokens: usize) -> Result<()> {
        let spent = self.spent.lock().tokens;
        if spent.saturating_add(tokens as u64) > self.limits.tokens {
            let message = format!(
                "the next model call would pass the budget of {} tokens ({spent} are spent)",
                self.limits.tokens
            );
            return Err(exceeded(message, "tokens"));
        }
        Ok(())
    }

    pub(super) fn record(&self, usage: Usage) {
        let mut spent = self.spent.lock();
        spent.tokens = spent.tokens.saturating_add(usage.input).saturating_add(usage.output);
    }

    pub(crate) fn take_row_values(&self, count: usize) -> Result<()> {
        let mut spent = self.spent.lock();
        if spent.row_values + count > self.limits.row_values {
            let message =
                format!("the model would have to read more than {} distinct values", self.limits.row_values);
            return Err(exceeded(message, "row_values"));
        }
        spent.row_values += count;
        Ok(())
    }
}

fn exceeded(message: String, setting: &str) -> Error {
    Error::new(ErrorCode::BudgetExceeded, message)
        .with_hint(format!("narrow the question, or raise `models.budget.{setting}`"))
}
