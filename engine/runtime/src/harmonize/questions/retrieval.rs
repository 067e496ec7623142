//! Ranked search over the corpus, by the same index that searches the knowledge base.

use futures::future::BoxFuture;
use itertools::Itertools;
use quern_catalog::knowledge::Index;
use quern_core::{Request, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::corpus::{self, ContextDocument, SourceType};
use super::view::{Subject, View};
use crate::harmonize::Harmonizer;
use crate::harmonize::uploads::{Paging, QueryMetadata, Upload};

const DEFAULT_HITS: usize = 5;
const DEFAULT_CONTEXT: usize = 8;
const SNIPPET_BYTES: usize = 280;
/// Older uploads are searched only when they are named.
const LATEST_UPLOADS: usize = 50;

#[derive(Default, Deserialize, JsonSchema)]
pub struct ContextRequest {
    pub(super) question: Option<String>,
    /// Keeps to one upload.
    pub(super) upload_session_id: Option<String>,
    /// A measure of the catalog.
    pub(super) variable: Option<String>,
    /// The view, the catalog and the knowledge base. The default is true.
    pub(super) include_schema_context: Option<bool>,
    /// The uploaded files. The default is true.
    pub(super) include_raw_context: Option<bool>,
    /// The default is 8 documents.
    pub(super) limit: Option<usize>,
    /// The default is the caller's first.
    pub(super) catalog: Option<String>,
}

#[derive(Default, Serialize, JsonSchema)]
pub struct Context {
    pub(super) summary: String,
    pub(super) context_documents: Vec<ContextDocument>,
    pub(super) sources: Vec<Source>,
    pub(super) explanation_sections: Vec<Section>,
    pub(super) query_metadata_snapshot: Option<QueryMetadata>,
}

#[derive(Clone, Serialize, JsonSchema)]
pub(super) struct Source {
    pub source_id: String,
    source_type: SourceType,
    title: String,
    snippet: String,
    metadata: Json,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Section {
    pub title: String,
    pub body: String,
    pub source_ids: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Search {
    #[schemars(length(min = 1))]
    pub(super) query: String,
    /// Keeps to one upload.
    pub(super) upload_session_id: Option<String>,
    /// The default is 5.
    pub(super) limit: Option<usize>,
    /// The default is the caller's first.
    pub(super) catalog: Option<String>,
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
    pub fn retrieval_context<'a>(
        &'a self,
        asked: ContextRequest,
        request: &'a Request,
    ) -> BoxFuture<'a, Result<Context>> {
        Box::pin(async move {
            let query = [&asked.question, &asked.variable].into_iter().flatten().join(" ");
            let view =
                self.view(Subject::new(&asked.catalog, &asked.upload_session_id), &query, request).await?;
            let (mut documents, query_metadata_snapshot) = self.corpus(&view, &asked, request).await?;
            let (total, limit) = (documents.len(), asked.limit.unwrap_or(DEFAULT_CONTEXT));
            let best: Vec<usize> =
                ranked(&view, &documents, &query, limit).into_iter().map(|(place, _)| place).collect();
            // With no words to rank by, or an upload named, the rest follow in their own order.
            let is_wanted = |place: &usize| {
                query.is_empty()
                    || (asked.upload_session_id.is_some() && documents[*place].upload_session_id.is_some())
            };
            let chosen = best.into_iter().chain((0..total).filter(is_wanted)).unique().take(limit);
            documents = chosen.map(|place| documents[place].clone()).collect();
            let section = |document: &ContextDocument| Section {
                title: document.title.clone(),
                body: document.text.clone(),
                source_ids: vec![document.document_id.clone()],
            };
            Ok(Context {
                summary: format!("{} of {total} documents were chosen.", documents.len()),
                sources: documents.iter().map(Source::from).collect(),
                explanation_sections: documents.iter().map(section).collect(),
                context_documents: documents,
                query_metadata_snapshot,
            })
        })
    }

    pub fn retrieval_search<'a>(
        &'a self,
        search: Search,
        request: &'a Request,
    ) -> BoxFuture<'a, Result<Hits>> {
        Box::pin(self.search_among(search, true, request))
    }

    /// An empty query lists the documents in their own order.
    pub(super) async fn search_among(
        &self,
        search: Search,
        with_uploads: bool,
        request: &Request,
    ) -> Result<Hits> {
        let Search { query, upload_session_id, limit, catalog } = search;
        let view = self.view(Subject::new(&catalog, &upload_session_id), &query, request).await?;
        let wanted = ContextRequest {
            upload_session_id,
            include_raw_context: Some(with_uploads),
            ..ContextRequest::default()
        };
        let (documents, limit) =
            (self.corpus(&view, &wanted, request).await?.0, limit.unwrap_or(DEFAULT_HITS));
        let found = match query.trim() {
            "" => (0..documents.len().min(limit)).map(|place| (place, 0.0)).collect(),
            words => ranked(&view, &documents, words, limit),
        };
        let hit = |(place, score): (usize, f64)| Hit {
            snippet: snippet(&documents[place].text),
            document: documents[place].clone(),
            score,
        };
        Ok(Hits { query, count: found.len(), items: found.into_iter().map(hit).collect() })
    }

    /// The documents, uploads first, and the query metadata that one of them was made from.
    async fn corpus(
        &self,
        view: &View,
        wanted: &ContextRequest,
        request: &Request,
    ) -> Result<(Vec<ContextDocument>, Option<QueryMetadata>)> {
        let mut documents = Vec::new();
        if wanted.include_raw_context != Some(false) {
            let uploads = uploads_to_search(view, wanted.upload_session_id.as_deref(), request).await?;
            documents.extend(uploads.iter().flat_map(|upload| corpus::of_upload(&json!(upload))));
        }
        if wanted.include_schema_context == Some(false) {
            return Ok((corpus::shown(documents, view), None));
        }
        let metadata = self.query_metadata(Some(&view.catalog_name), request).await?;
        documents.extend(corpus::about_the_schema(view));
        documents.push(corpus::of_query_metadata(&json!(metadata)));
        let knowledge = self.asker.documents(&request.caller).await;
        let of_this_dataset = knowledge.iter().filter(|it| {
            it.datasets.is_empty() || it.datasets.iter().any(|name| name == view.dataset.name())
        });
        documents.extend(of_this_dataset.flat_map(corpus::of_knowledge));
        Ok((corpus::shown(documents, view), Some(metadata)))
    }
}

async fn uploads_to_search(view: &View, named: Option<&str>, request: &Request) -> Result<Vec<Upload>> {
    let (snapshot, caller) = (&view.snapshot, &request.caller);
    if let Some(id) = named {
        return Ok(vec![snapshot.shown_upload(id, caller).await?]);
    }
    let all = snapshot.visible_uploads(&Paging { limit: usize::MAX, offset: 0 }, caller).await?.uploads;
    let mut uploads = Vec::new();
    for listed in all.iter().filter(|upload| upload.catalog == view.catalog_name).take(LATEST_UPLOADS) {
        uploads.push(snapshot.shown_upload(&listed.id, caller).await?);
    }
    Ok(uploads)
}

fn ranked(view: &View, documents: &[ContextDocument], query: &str, limit: usize) -> Vec<(usize, f64)> {
    let catalog = view.catalog();
    let measures = catalog.measures.iter().map(|(name, measure)| (name, &measure.synonyms));
    let named =
        measures.chain(catalog.dimensions.iter().map(|(name, dimension)| (name, &dimension.synonyms)));
    let synonyms =
        named.map(|(name, others)| [name].into_iter().chain(others).cloned().collect()).collect_vec();
    let index = Index::new(documents.iter().map(|document| (&document.title, &document.text)));
    let found = index.search(query, &synonyms, limit, |_| true);
    found.into_iter().map(|it| (it.position, (it.score * 100.0).round() / 100.0)).collect()
}

impl From<&ContextDocument> for Source {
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
