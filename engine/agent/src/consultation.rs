//! A question that is put to a model, with all that the model may be told about it.

use std::sync::Arc;

use quern_core::StepKind;
use quern_dataset::knowledge::{Hit, Layer};
use quern_dataset::lessons::Learned;
use quern_planner::Languages;

use crate::drafts::Draft;
use crate::look_ups::Toolbox;
use crate::model::Budget;
use crate::prompts::PastTurn;

pub struct Consultation<'a> {
    pub question: &'a str,
    pub toolbox: Toolbox<'a>,
    /// The session's earlier turns in this dataset, oldest first.
    pub history: Vec<PastTurn>,
    /// From questions like this one, the nearest first.
    pub lessons: &'a [Learned],
    /// The planner's readings, likeliest first.
    pub drafts: Vec<Draft>,
    pub languages: &'a Languages,
    pub budget: &'a Arc<Budget>,
}

impl Consultation<'_> {
    /// The sections of `kb/domain` and `kb/corrections` that bear on the question.
    pub(crate) fn retrieve(&self, with_pinned: bool) -> Vec<Hit> {
        let mut step = self.toolbox.request.tracer.step(StepKind::Retrieval, "searched the knowledge base");
        let hits = self.toolbox.agent.retrieve(self.question, Some(self.toolbox.dataset), |document| {
            matches!(document.layer, Layer::Domain | Layer::Corrections) && (with_pinned || !document.pinned)
        });
        step.set("sections", Vec::from_iter(hits.iter().map(|hit| format!("{}: {}", hit.path, hit.title))));
        hits
    }

    /// What a repair learned, or a reading that was picked, may quote cells.
    pub(crate) fn lessons_to_show(&self) -> impl Iterator<Item = &Learned> {
        self.lessons.iter().filter(|entry| self.toolbox.shows_values || entry.is_written_by_hand())
    }
}
