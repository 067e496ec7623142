//! The project's knowledge base: Markdown under `kb/`, and ranked search over it.

mod document;
mod index;
#[cfg(test)]
mod tests;
pub mod words;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use quern_config::{Position, Problem, Problems, Project, yaml};
use schemars::JsonSchema;
use serde::Serialize;

pub use document::{Document, DocumentTest, Layer, Section};
pub use index::{Index, Ranked};

use crate::Hidden;

/// Deeper than anyone files documents, and it ends a loop of symbolic links.
const DEEPEST_FOLDER: usize = 8;

/// Cheap to clone.
#[derive(Clone, Default)]
pub struct Knowledge {
    documents: Arc<Vec<Document>>,
    /// Over every section, in order. Built on first use, since most requests never search.
    index: Arc<OnceLock<Index>>,
}

/// A section that a search found.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Hit {
    /// From the project folder, such as `kb/domain/billing.md`.
    pub path: String,
    pub layer: Layer,
    pub title: String,
    pub text: String,
    pub score: f64,
    /// 1 when the query's own words found it, 2 for their synonyms and near spellings, and 3 for the
    /// words of the best earlier hit.
    pub pass: u8,
}

impl Knowledge {
    pub fn load(project: &Project) -> Result<Self, Problems> {
        let (mut documents, mut problems, mut files) = (Vec::new(), Vec::new(), Vec::new());
        if let Err(error) = markdown_files(&project.kb_dir(), 0, &mut files) {
            problems
                .push(Problem::new(Position::of_file("kb"), format!("this folder cannot be read: {error}")));
        }
        files.sort();
        for file in files {
            let path = project.display(&file).replace('\\', "/");
            let text = yaml::read_text(&file, &path).map_err(Problems::from);
            match text.and_then(|text| Document::parse(&path, &text)) {
                Ok(document) => documents.push(document),
                Err(found) => problems.extend(found.0),
            }
        }
        if problems.is_empty() { Ok(Self::of(documents)) } else { Err(problems.into()) }
    }

    pub fn of(documents: Vec<Document>) -> Self {
        Self { documents: Arc::new(documents), index: Arc::default() }
    }

    /// Drafts included.
    pub fn documents(&self) -> &[Document] {
        &self.documents
    }

    /// The best sections of the documents that `admits` lets through; never a draft's, nor one that
    /// names what is hidden. Each group of `synonyms` lists names for one thing.
    pub fn search(
        &self,
        query: &str,
        synonyms: &[Vec<String>],
        limit: usize,
        hidden: &[Hidden],
        admits: impl Fn(&Document) -> bool,
    ) -> Vec<Hit> {
        let sections: Vec<(&Document, &Section)> = self
            .documents
            .iter()
            .flat_map(|document| document.sections.iter().map(move |section| (document, section)))
            .collect();
        let index = self
            .index
            .get_or_init(|| Index::new(sections.iter().map(|(_, section)| (&section.title, &section.text))));
        let found = index.search(query, synonyms, limit, |at| {
            let (document, section) = sections[at];
            !document.draft && admits(document) && !document.names_any(section, hidden)
        });
        let hit = |ranked: Ranked| {
            let (document, section) = sections[ranked.position];
            Hit {
                path: document.path.clone(),
                layer: document.layer,
                title: section.title.clone(),
                text: section.text.clone(),
                score: (ranked.score * 100.0).round() / 100.0,
                pass: ranked.pass,
            }
        };
        found.into_iter().map(hit).collect()
    }
}

fn markdown_files(folder: &Path, depth: usize, files: &mut Vec<PathBuf>) -> std::io::Result<()> {
    if !folder.is_dir() || depth > DEEPEST_FOLDER {
        return Ok(());
    }
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        // Editors keep their locks and backups in hidden files.
        if path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.')) {
            continue;
        }
        if path.is_file() && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("md")) {
            files.push(path);
        } else {
            markdown_files(&path, depth + 1, files)?;
        }
    }
    Ok(())
}
