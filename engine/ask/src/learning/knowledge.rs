//! Reading, searching and testing the knowledge base.

use std::time::Instant;

use itertools::Itertools;
use quern_core::{Answer, Caller, Request, Result, Scope, Status};
use quern_dataset::knowledge::{Document, DocumentTest, Hit};
use quern_dataset::lessons::Recalled;
use schemars::JsonSchema;
use serde::Serialize;

use super::Correction;
use crate::Asker;

/// A test's document must be among this many of the best.
const TESTED_RANKS: usize = 3;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Retrieved {
    /// The best first.
    pub sections: Vec<Hit>,
    /// The stored corrections that would be used.
    pub corrections: Vec<Correction>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct KnowledgeTest {
    pub path: String,
    pub question: String,
    /// The document's place among those retrieved, from 1.
    pub rank: Option<usize>,
    /// What the model said, if one was asked.
    pub answer: Option<String>,
    /// Null when the test passed.
    pub failure: Option<String>,
}

fn is_visible(document: &Document, caller: &Caller) -> bool {
    !document.draft
        && (document.datasets.is_empty() || document.datasets.iter().any(|name| caller.may_see(name)))
}

impl Asker {
    /// The documents about the caller's datasets or about all, without the drafts and what those datasets hide.
    pub async fn documents(&self, caller: &Caller) -> Vec<Document> {
        let service = &self.service;
        let mut datasets = Vec::new();
        for name in service.dataset_names(caller) {
            datasets
                .push((name, service.served(Some(name), caller).await.ok().map(|dataset| dataset.hidden())));
        }
        let shown = |document: &Document| {
            let mut hidden = Vec::new();
            for (_, parts) in datasets.iter().filter(|(name, _)| document.is_about(name)) {
                hidden.extend_from_slice(parts.as_ref()?);
            }
            document.without(&hidden)
        };
        let documents = service.agent.knowledge().documents().iter();
        documents.filter(|document| is_visible(document, caller)).filter_map(shown).collect()
    }

    /// What a question retrieves in one dataset, or with none named, in any of the caller's.
    pub async fn search_knowledge(
        &self,
        question: &str,
        dataset: Option<&str>,
        request: &Request,
    ) -> Result<Retrieved> {
        let (service, caller) = (&self.service, &request.caller);
        let mut corrections = self.corrections(dataset, request).await?;
        let names = dataset.map_or_else(|| service.dataset_names(caller), |name| vec![name]);
        let mut used = Vec::new();
        for name in names {
            let learned = service.learned(name, caller).await?;
            let Recalled { definitions, similar, exact } =
                Recalled::new(question, &learned, &service.datasets[name].synonyms());
            used.extend(definitions.into_iter().chain(similar).chain(exact).map(|entry| entry.id));
        }
        corrections.retain(|correction| used.contains(&correction.id));
        let dataset = service.dataset(dataset, caller).ok().map(|dataset| &**dataset);
        Ok(Retrieved {
            sections: service.agent.retrieve(question, dataset, |document| is_visible(document, caller)),
            corrections,
        })
    }

    /// Runs every document's tests. With `use_model` and a model, each is also answered from its document.
    pub async fn test_knowledge(&self, use_model: bool, request: &Request) -> Result<Vec<KnowledgeTest>> {
        request.caller.require(Scope::Admin)?;
        let (use_model, mut results) = (use_model && self.service.agent.can_recall(), Vec::new());
        for document in self.documents(&request.caller).await {
            for test in &document.tests {
                results.push(self.run_test(&document, test, use_model, request).await?);
            }
        }
        Ok(results)
    }

    async fn run_test(
        &self,
        document: &Document,
        test: &DocumentTest,
        use_model: bool,
        request: &Request,
    ) -> Result<KnowledgeTest> {
        let dataset = self.service.dataset(document.datasets.first().map(String::as_str), &request.caller);
        let dataset = dataset.map(|dataset| &**dataset);
        let hits = self.service.agent.retrieve(&test.question, dataset.as_ref().ok().copied(), |_| true);
        let mut paths = hits.iter().map(|hit| &hit.path).unique();
        let rank = paths.position(|path| *path == document.path).map(|at| at + 1);
        let lacking = |text: &str| {
            let missing =
                test.expect.iter().filter(|words| !text.to_lowercase().contains(&words.to_lowercase()));
            Some(missing.map(|words| format!("\"{words}\"")).join(", ")).filter(|missing| !missing.is_empty())
        };
        let mut failure = match (dataset, rank) {
            (Err(error), _) if !document.datasets.is_empty() => Some(error.message),
            (_, None) => Some("the document is not retrieved".to_owned()),
            (_, Some(rank)) if rank > TESTED_RANKS => {
                Some(format!("the document is not among the first {TESTED_RANKS}"))
            }
            _ => lacking(&document.text).map(|missing| format!("the document lacks {missing}")),
        };
        let mut answer = None;
        if use_model && failure.is_none() && !test.expect.is_empty() {
            let own = Request { cancel: request.cancel.clone(), ..Request::new(request.caller.clone()) };
            let started = Instant::now();
            let said = self.service.agent.recall(&document.text, &test.question, &own).await;
            let record = said.clone().map_or_else(Answer::from, |words| Answer::new(Status::Answered, words));
            self.service.finish(record, started, &own);
            let said = said?;
            failure = lacking(&said).map(|missing| format!("the model's answer lacks {missing}"));
            answer = Some(said);
        }
        let (path, question) = (document.path.clone(), test.question.clone());
        Ok(KnowledgeTest { path, question, rank, answer, failure })
    }
}
