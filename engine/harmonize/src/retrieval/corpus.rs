//! What retrieval searches: the view, the catalog, the knowledge base and the uploads, as titled texts.

use itertools::Itertools;
use quern_core::Result;
use quern_core::wording::as_text;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::mapping::{BlockPreview, ColumnMapping};
use crate::observations::{QueryMetadata, SafeView};
use crate::uploads::Upload;

/// Older uploads are searched only when they are named.
const LATEST_UPLOADS: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SourceType {
    RawArtifact,
    SheetManifest,
    ParseWarning,
    PreviewBlock,
    SchemaDoc,
    CanonicalCatalog,
    UnitDoc,
    ValidationDoc,
    QueryMetadata,
    /// A section of a document under `kb/`.
    Knowledge,
    QueryResult,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(crate) struct ContextDocument {
    pub document_id: String,
    pub source_type: SourceType,
    pub title: String,
    pub text: String,
    pub metadata: Json,
    pub upload_session_id: Option<String>,
}

impl SourceType {
    pub(crate) fn document(self, key: &str, title: &str, text: &str) -> ContextDocument {
        ContextDocument {
            document_id: format!("{}:{key}", as_text(&json!(self))),
            source_type: self,
            title: title.to_owned(),
            text: text.to_owned(),
            metadata: json!({}),
            upload_session_id: None,
        }
    }
}

impl ContextDocument {
    pub(crate) fn about(self, metadata: Json) -> Self {
        Self { metadata, ..self }
    }
}

impl SafeView<'_> {
    /// Those of the named upload, or else of the catalog's latest.
    pub(super) async fn upload_documents(&self, named: Option<&str>) -> Result<Vec<ContextDocument>> {
        let ids = match named {
            Some(id) => vec![id.to_owned()],
            None => {
                let all = self.harmonizer.service.state_db.uploads().await?.into_iter();
                let own = all.filter(|it| it.catalog == self.catalog_name);
                own.take(LATEST_UPLOADS).map(|it| it.id).collect()
            }
        };
        // Warnings and blocks quote cells and headers, which may be those of a hidden column.
        let may_quote = !self.table.stored.columns.iter().any(|column| self.hides(&column.name));
        let mut documents = Vec::new();
        for id in ids {
            let upload = self.harmonizer.shown_upload(&id, &self.request.caller).await?;
            documents.extend(of_upload(&upload, may_quote));
        }
        Ok(documents)
    }

    /// Those of the view, the catalog and the knowledge base, and the metadata that one of them was made from.
    pub(crate) async fn schema_documents(&self) -> Result<(Vec<ContextDocument>, QueryMetadata)> {
        let metadata = self.query_metadata().await?;
        let mut documents =
            [self.of_view().to_vec(), self.of_catalog(), vec![of_metadata(&metadata)]].concat();
        let mut knowledge = self.harmonizer.asker.documents(&self.request.caller).await;
        knowledge.retain(|it| {
            it.datasets.is_empty() || it.datasets.iter().any(|name| name == self.dataset.name())
        });
        for document in knowledge {
            documents.extend(document.sections.iter().zip(1..).map(|(section, number)| {
                SourceType::Knowledge
                    .document(&format!("{}#{number}", document.path), &section.title, &section.text)
                    .about(json!({ "path": document.path }))
            }));
        }
        Ok((documents, metadata))
    }

    fn hides(&self, column: &str) -> bool {
        self.table.column(column).is_none()
    }

    fn of_view(&self) -> [ContextDocument; 2] {
        let mut columns = self.table.columns.iter().map(|it| {
            format!("- {} ({}) {}", it.name, it.data_type, it.description.as_deref().unwrap_or_default())
        });
        let columns = format!("One row for each measured value.\n{}", columns.join("\n"));
        let view =
            SourceType::SchemaDoc.document("view", &format!("The columns of {}", self.name()), &columns);
        let rules = include_str!("quality.md").trim();
        [
            view.about(json!({ "relation": self.name() })),
            SourceType::ValidationDoc.document("rules", "Validation statuses and quality flags", rules),
        ]
    }

    fn of_catalog(&self) -> Vec<ContextDocument> {
        let mut documents = Vec::new();
        let entry = |kind: &str, name: &str, text: &str| {
            let key = format!("{}:{name}", kind.to_lowercase());
            SourceType::CanonicalCatalog.document(&key, &format!("{kind}: {name}"), text)
        };
        for (name, measure) in &self.catalog.measures {
            let bounds = [("lowest", measure.min), ("highest", measure.max)]
                .into_iter()
                .filter_map(|(end, bound)| Some(format!(" Its {end} plausible value is {}.", bound?)))
                .join("");
            let (unit, about) = (&measure.unit, described(&measure.description, &measure.synonyms));
            let metadata = json!({ "variable": name, "normalized_unit": unit });
            let text = format!("The measure {name} is in {unit}.{bounds}{about}");
            documents.push(entry("Measure", name, &text).about(metadata.clone()));
            let units = [unit].into_iter().chain(&measure.units).unique().join(", ");
            let text = format!(
                "Values of {name} are converted to the unit {unit}. The units that headers are searched for: {units}."
            );
            documents
                .push(SourceType::UnitDoc.document(name, &format!("Units of {name}"), &text).about(metadata));
        }
        for (name, dimension) in self.catalog.dimensions.iter().filter(|(name, _)| !self.hides(name)) {
            let about = described(&dimension.description, &dimension.synonyms);
            let text = format!("Observations can be filtered and grouped by {name}.{about}");
            documents.push(entry("Dimension", name, &text).about(json!({ "dimension": name })));
        }
        documents
    }
}

fn described(description: &Option<String>, synonyms: &[String]) -> String {
    let names = (!synonyms.is_empty()).then(|| format!("It is also called {}.", synonyms.join(", ")));
    description.iter().chain(&names).map(|sentence| format!(" {sentence}")).join("")
}

fn of_metadata(metadata: &QueryMetadata) -> ContextDocument {
    let fields = json!(metadata);
    let mut lists = fields.as_object().into_iter().flatten().filter_map(|(name, values)| {
        Some(format!("{}: {}", name.replace('_', " "), values.as_array()?.iter().map(as_text).join(", ")))
    });
    let title = "Filters, groupings and the values now stored";
    SourceType::QueryMetadata.document("current", title, &lists.join("\n"))
}

fn of_upload(
    Upload { id, preview, raw_artifact: artifact, .. }: &Upload,
    may_quote: bool,
) -> Vec<ContextDocument> {
    let (file, uploaded_at) = (&preview.file.file_name, as_text(&json!(artifact.uploaded_at)));
    let text = format!(
        "The file {file}, of {} bytes, was uploaded at {uploaded_at} and holds {} tables.",
        artifact.file_size_bytes, preview.block_count
    );
    let whole = SourceType::RawArtifact.document(id, &format!("Uploaded file {file}"), &text);
    let mut documents = vec![whole.about(json!({ "file_hash_sha256": artifact.file_hash_sha256 }))];
    for sheet in &preview.sheets {
        let (key, name) = (format!("{id}:{}", sheet.sheet_index), as_text(&json!(sheet.sheet_name)));
        let text = format!(
            "The sheet {name} has {} rows and {} tables.",
            sheet.row_count, sheet.detected_block_count
        );
        let document = SourceType::SheetManifest.document(&key, &format!("Sheet {name} of {file}"), &text);
        documents.push(document.about(json!(sheet)));
    }
    if may_quote {
        let title = format!("Warning on reading {file}");
        for (warning, number) in artifact.parse_warning_summary.iter().zip(1..) {
            documents.push(SourceType::ParseWarning.document(&format!("{id}:{number}"), &title, warning));
        }
        documents.extend(preview.blocks.iter().map(|block| of_block(id, file, block)));
    }
    documents.into_iter().map(|it| ContextDocument { upload_session_id: Some(id.clone()), ..it }).collect()
}

fn of_block(upload: &str, file: &str, block: &BlockPreview) -> ContextDocument {
    let (id, range, sheet) =
        (&block.layout.block_id, &block.layout.range, as_text(&json!(block.layout.sheet)));
    let mapped = |it: &ColumnMapping| {
        let role = Some(as_text(&json!(it.semantic_role)));
        let facts = [&role, &it.canonical_measure, &it.canonical_dimension, &it.unit];
        format!("{} ({})", it.column, facts.into_iter().flatten().join(", "))
    };
    let columns = block.type_suggestions.iter().map(|column| mapped(&column.mapping)).join("; ");
    let title = format!("Table {range} on sheet {sheet} of {file}");
    let text = format!("The table at {range} has the columns {columns}.");
    let document = SourceType::PreviewBlock.document(&format!("{upload}:{id}"), &title, &text);
    document.about(json!({ "block_id": id, "sheet": sheet, "range": range }))
}
