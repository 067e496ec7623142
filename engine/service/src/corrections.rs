//! The stored corrections that serve a caller.

use std::sync::Arc;

use quern_core::{Caller, Result};
use quern_dataset::Dataset;
use quern_dataset::lessons::{Learned, Lesson, Recalled};
use quern_state::corrections::{CorrectionOrigin, CorrectionStatus, StoredCorrection};

use crate::Service;

pub type Correction = StoredCorrection<Lesson>;

impl Service {
    /// The dataset with the caller's corrections that bear on a question declared in it.
    pub async fn corrected_dataset(
        &self,
        name: Option<&str>,
        question: &str,
        caller: &Caller,
    ) -> Result<Arc<Dataset>> {
        let dataset = self.served(name, caller).await?;
        Ok(Recalled::new(question, &self.learned(dataset.name(), caller).await?, &[]).amend(dataset))
    }

    pub async fn learned(&self, dataset: &str, caller: &Caller) -> Result<Vec<Learned>> {
        let learned = |stored: Correction| Learned {
            id: stored.id,
            author: stored.caller,
            created_at: stored.created_at,
            approved: stored.status == CorrectionStatus::Approved,
            from_user: stored.origin == CorrectionOrigin::User,
            lesson: stored.lesson,
        };
        let serving: Vec<Correction> =
            self.briefly(self.state_db.corrections_serving(&caller.name, dataset)).await?;
        let serving = self.briefly(self.unless_withheld(serving, caller)).await?;
        Ok(serving.into_iter().map(learned).collect())
    }
}
