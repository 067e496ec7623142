//! The documents that match a query, or that bear on a question, an upload or a variable.

use itertools::Itertools;
use quern_core::{Request, Result};
use quern_dataset::knowledge::Index;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::corpus::{ContextDocument, SourceType};
use crate::harmonizer::Harmonizer;
use crate::observations::{QueryMetadata, SafeView};

const DEFAULT_HITS: usize = 5;
const DEFAULT_CONTEXT: usize = 8;
const SNIPPET_BYTES: usize = 280;

#[derive(Deserialize, JsonSchema)]
pub struct ContextRequest {
    pub(crate) question: Option<String>,
    /// Keeps to one upload.
    pub(crate) upload_session_id: Option<String>,
    /// A measure of the catalog.
    pub(crate) variable: Option<String>,
    /// The view, the catalog and the knowledge base. The default is true.
    pub(crate) include_schema_context: Option<bool>,
    /// The uploaded files. The default is true.
    pub(crate) include_raw_context: Option<bool>,
    /// The default is 8 documents.
    pub(crate) limit: Option<usize>,
    /// The default is the caller's first.
    pub(crate) catalog: Option<String>,
}

#[derive(Default, Serialize, JsonSchema)]
pub struct Context {
    pub(crate) summary: String,
    pub(crate) context_documents: Vec<ContextDocument>,
    pub(crate) sources: Vec<CitedSource>,
    pub(crate) explanation_sections: Vec<Section>,
    pub(crate) query_metadata_snapshot: Option<QueryMetadata>,
}

#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct CitedSource {
    pub source_id: String,
    source_type: SourceType,
    title: String,
    snippet: String,
    metadata: Json,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Section {
    pub title: String,
    pub body: String,
    pub source_ids: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Search {
    #[schemars(length(min = 1))]
    pub(crate) query: String,
    /// Keeps to one upload.
    pub(crate) upload_session_id: Option<String>,
    /// The default is 5.
    pub(crate) limit: Option<usize>,
    /// The default is the caller's first.
    pub(crate) catalog: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Hits {
    query: String,
    count: usize,
    /// The best first.
    items: Vec<Hit>,
}

#[derive(Serialize, JsonSchema)]
struct Hit {
    #[serde(flatten)]
    document: ContextDocument,
    snippet: String,
    score: f64,
}

impl Harmonizer {
    pub async fn retrieval_context(&self, asked: ContextRequest, request: &Request) -> Result<Context> {
        let view = self.safe_view(asked.catalog.as_deref(), asked.upload_session_id.as_deref(), request);
        view.await?.corrected(&asked.query()).await?.context(&asked).await
    }

    pub async fn retrieval_search(&self, search: Search, request: &Request) -> Result<Hits> {
        let upload = search.upload_session_id.as_deref();
        let view = self.safe_view(search.catalog.as_deref(), upload, request).await?;
        let view = view.corrected(&search.query).await?;
        let documents = [view.upload_documents(upload).await?, view.schema_documents().await?.0].concat();
        Ok(view.hits(&documents, search.query, search.limit))
    }
}

impl ContextRequest {
    fn query(&self) -> String {
        [&self.question, &self.variable].into_iter().flatten().join(" ")
    }
}

impl SafeView<'_> {
    pub(crate) async fn context(&self, asked: &ContextRequest) -> Result<Context> {
        let (mut all, mut query_metadata_snapshot) = (Vec::new(), None);
        if asked.include_raw_context != Some(false) {
            all = self.upload_documents(asked.upload_session_id.as_deref()).await?;
        }
        if asked.include_schema_context != Some(false) {
            let (documents, metadata) = self.schema_documents().await?;
            all.extend(documents);
            query_metadata_snapshot = Some(metadata);
        }
        let (query, limit) = (asked.query(), asked.limit.unwrap_or(DEFAULT_CONTEXT));
        let best = self.ranked(&all, &query, limit).into_iter().map(|(place, _)| place);
        // With no words to rank by, or an upload named, the rest follow in their own order.
        let rest = all.iter().positions(|document| {
            query.is_empty() || (asked.upload_session_id.is_some() && document.upload_session_id.is_some())
        });
        let chosen = best.chain(rest).unique().take(limit).map(|place| all[place].clone()).collect_vec();
        Ok(Context {
            summary: format!("{} of {} documents were chosen.", chosen.len(), all.len()),
            sources: chosen.iter().map(CitedSource::from).collect(),
            explanation_sections: chosen.iter().map(|it| Section::citing(it, &it.title, &it.text)).collect(),
            context_documents: chosen,
            query_metadata_snapshot,
        })
    }

    /// An empty query lists the documents in their own order.
    pub(crate) fn hits(&self, documents: &[ContextDocument], query: String, limit: Option<usize>) -> Hits {
        let limit = limit.unwrap_or(DEFAULT_HITS);
        let found = match query.trim() {
            "" => (0..documents.len().min(limit)).map(|place| (place, 0.0)).collect(),
            words => self.ranked(documents, words, limit),
        };
        let hit = |(place, score): (usize, f64)| Hit {
            snippet: snippet(&documents[place].text),
            document: documents[place].clone(),
            score,
        };
        Hits { query, count: found.len(), items: found.into_iter().map(hit).collect() }
    }

    fn ranked(&self, documents: &[ContextDocument], query: &str, limit: usize) -> Vec<(usize, f64)> {
        let measures = self.catalog.measures.iter().map(|(name, it)| (name, &it.synonyms));
        let named = measures.chain(self.catalog.dimensions.iter().map(|(name, it)| (name, &it.synonyms)));
        let synonyms =
            named.map(|(name, others)| [name].into_iter().chain(others).cloned().collect()).collect_vec();
        let index = Index::new(documents.iter().map(|document| (&document.title, &document.text)));
        let found = index.search(query, &synonyms, limit, |_| true);
        found.into_iter().map(|it| (it.position, (it.score * 100.0).round() / 100.0)).collect()
    }
}

impl Section {
    pub(crate) fn citing(document: &ContextDocument, title: &str, body: &str) -> Self {
        Self {
            title: title.to_owned(),
            body: body.to_owned(),
            source_ids: vec![document.document_id.clone()],
        }
    }
}

impl From<&ContextDocument> for CitedSource {
    fn from(document: &ContextDocument) -> Self {
        Self {
            source_id: document.document_id.clone(),
            source_type: document.source_type,
            title: document.title.clone(),
            snippet: snippet(&document.text),
            metadata: document.metadata.clone(),
        }
    }
}

fn snippet(text: &str) -> String {
    let mut snippet = text.to_owned();
    quern_tools::shorten(&mut snippet, SNIPPET_BYTES);
    snippet
}
