//! Searching the knowledge base.

use quern_core::Result;
use quern_dataset::knowledge::{Document, Hit};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{LookUp, Tool, Toolbox};

const MOST_SECTIONS: usize = 5;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SearchKnowledge {
    /// A term or a question.
    pub query: String,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct FoundSections {
    /// The best first.
    pub sections: Vec<Hit>,
}

impl Tool for SearchKnowledge {
    const NAME: &'static str = "search_knowledge";
    const DESCRIPTION: &'static str =
        "Searches the project's notes: what terms mean, how the data is dirty, and past corrections.";
}

impl LookUp for SearchKnowledge {
    type Output = FoundSections;

    async fn run(self, toolbox: &Toolbox<'_>) -> Result<FoundSections> {
        let (knowledge, dataset) = (toolbox.agent.knowledge(), toolbox.dataset);
        let (synonyms, hidden) = (dataset.synonyms(), dataset.hidden());
        let is_wanted = |document: &Document| document.is_about(dataset.name());
        Ok(FoundSections {
            sections: knowledge.search(&self.query, &synonyms, MOST_SECTIONS, &hidden, is_wanted),
        })
    }
}
