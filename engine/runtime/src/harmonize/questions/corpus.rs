//! What retrieval searches: the view, the catalog, the knowledge base and the uploads, as titled texts.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::view::View;
use quern_tools::text_of;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum SourceType {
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
pub(super) struct ContextDocument {
    pub document_id: String,
    pub source_type: SourceType,
    pub title: String,
    pub text: String,
    pub metadata: Json,
    pub upload_session_id: Option<String>,
}

impl ContextDocument {
    pub(super) fn new(
        source_type: SourceType,
        key: &str,
        title: impl Into<String>,
        text: impl Into<String>,
        metadata: Json,
    ) -> Self {
        let document_id = format!("{}:{key}", text_of(&json!(source_type)));
        Self {
            document_id,
            source_type,
            title: title.into(),
            text: text.into(),
            metadata,
            upload_session_id: None,
        }
    }
}

/// Where a column of the view is hidden, so is what names it, and what quotes the uploads' cells and headers.
pub(super) fn shown(mut documents: Vec<ContextDocument>, view: &View) -> Vec<ContextDocument> {
    let stored = view.table.stored.columns.iter();
    let hidden = stored.filter(|column| view.table.column(&column.name).is_none()).collect_vec();
    documents.retain(|document| match document.source_type {
        SourceType::ParseWarning | SourceType::PreviewBlock => hidden.is_empty(),
        SourceType::CanonicalCatalog => {
            hidden.iter().all(|column| document.metadata["dimension"] != *column.name)
        }
        _ => true,
    });
    documents
}

pub(super) fn about_the_schema(view: &View) -> Vec<ContextDocument> {
    let catalog = view.catalog();
    let column = |column: &quern_catalog::Column| {
        format!(
            "- {} ({}) {}",
            column.name,
            column.data_type,
            column.description.as_deref().unwrap_or_default()
        )
    };
    let columns =
        format!("One row for each measured value.\n{}", view.table.columns.iter().map(column).join("\n"));
    let mut documents = vec![
        ContextDocument::new(
            SourceType::SchemaDoc,
            "view",
            format!("The columns of {}", view.name()),
            columns,
            json!({ "relation": view.name() }),
        ),
        ContextDocument::new(
            SourceType::ValidationDoc,
            "rules",
            "Validation statuses and quality flags",
            include_str!("texts/quality.md").trim(),
            json!({}),
        ),
    ];
    for (name, measure) in &catalog.measures {
        let bounds = [("lowest", measure.min), ("highest", measure.max)];
        let bounds = bounds
            .into_iter()
            .filter_map(|(end, bound)| Some(format!(" Its {end} plausible value is {}.", bound?)))
            .join("");
        let text = format!(
            "The measure {name} is in {}.{bounds}{}",
            measure.unit,
            about(&measure.description, &measure.synonyms)
        );
        let metadata = json!({ "variable": name, "normalized_unit": measure.unit });
        documents.push(ContextDocument::new(
            SourceType::CanonicalCatalog,
            &format!("measure:{name}"),
            format!("Measure: {name}"),
            text,
            metadata.clone(),
        ));
        let units = [&measure.unit].into_iter().chain(&measure.units).unique().join(", ");
        let text = format!(
            "Values of {name} are converted to the unit {}. The units that headers are searched for: {units}.",
            measure.unit
        );
        documents.push(ContextDocument::new(
            SourceType::UnitDoc,
            name,
            format!("Units of {name}"),
            text,
            metadata,
        ));
    }
    for (name, dimension) in &catalog.dimensions {
        let text = format!(
            "Observations can be filtered and grouped by {name}.{}",
            about(&dimension.description, &dimension.synonyms)
        );
        let key = format!("dimension:{name}");
        documents.push(ContextDocument::new(
            SourceType::CanonicalCatalog,
            &key,
            format!("Dimension: {name}"),
            text,
            json!({ "dimension": name }),
        ));
    }
    documents
}

fn about(description: &Option<String>, synonyms: &[String]) -> String {
    let names = (!synonyms.is_empty()).then(|| format!("It is also called {}.", synonyms.join(", ")));
    description.iter().chain(&names).map(|sentence| format!(" {sentence}")).join("")
}

pub(super) fn of_knowledge(
    document: &quern_ask::learning::Document,
) -> impl Iterator<Item = ContextDocument> {
    document.sections.iter().enumerate().map(|(place, section)| {
        let key = format!("{}#{}", document.path, place + 1);
        ContextDocument::new(
            SourceType::Knowledge,
            &key,
            &section.title,
            &section.text,
            json!({ "path": document.path }),
        )
    })
}

pub(super) fn of_query_metadata(metadata: &Json) -> ContextDocument {
    let lists = metadata.as_object().into_iter().flatten().filter(|(_, values)| values.is_array());
    let text =
        lists.map(|(name, values)| format!("{}: {}", name.replace('_', " "), listed(values))).join("\n");
    ContextDocument::new(
        SourceType::QueryMetadata,
        "current",
        "Filters, groupings and the values now stored",
        text,
        json!({}),
    )
}

/// `upload` is the reply of the preview route.
pub(super) fn of_upload(upload: &Json) -> Vec<ContextDocument> {
    let (id, preview, artifact) = (text_of(&upload["id"]), &upload["preview"], &upload["raw_artifact"]);
    let file = text_of(&preview["file_name"]);
    let mut documents = Vec::new();
    let mut add = |kind, key: &str, title: String, text: String, metadata: Json| {
        let document =
            ContextDocument::new(kind, format!("{id}:{key}").trim_end_matches(':'), title, text, metadata);
        documents.push(ContextDocument { upload_session_id: Some(id.clone()), ..document });
    };
    let text = format!(
        "The file {file}, of {} bytes, was uploaded at {} and holds {} tables.",
        artifact["file_size_bytes"],
        text_of(&artifact["uploaded_at"]),
        preview["block_count"]
    );
    add(
        SourceType::RawArtifact,
        "",
        format!("Uploaded file {file}"),
        text,
        json!({ "file_hash_sha256": artifact["file_hash_sha256"] }),
    );
    for sheet in items(&artifact["sheet_manifest"]) {
        let name = text_of(&sheet["sheet_name"]);
        let text = format!(
            "The sheet {name} has {} rows and {} tables.",
            sheet["row_count"], sheet["detected_block_count"]
        );
        add(
            SourceType::SheetManifest,
            &sheet["sheet_index"].to_string(),
            format!("Sheet {name} of {file}"),
            text,
            sheet.clone(),
        );
    }
    for (place, warning) in items(&artifact["parse_warning_summary"]).enumerate() {
        add(
            SourceType::ParseWarning,
            &(place + 1).to_string(),
            format!("Warning on reading {file}"),
            text_of(warning),
            json!({}),
        );
    }
    for block in items(&preview["blocks"]) {
        let [block_id, sheet, range] = ["block_id", "sheet", "range"].map(|field| text_of(&block[field]));
        let mapping = |column: &Json| {
            let fields = ["semantic_role", "canonical_measure", "canonical_dimension", "unit"];
            format!(
                "{} ({})",
                text_of(&column["column"]),
                fields.iter().filter_map(|field| column[field].as_str()).join(", ")
            )
        };
        let text = format!(
            "The table at {range} has the columns {}.",
            items(&block["type_suggestions"]).map(mapping).join("; ")
        );
        let metadata = json!({ "block_id": block_id, "sheet": sheet, "range": range });
        add(
            SourceType::PreviewBlock,
            &block_id,
            format!("Table {range} on sheet {sheet} of {file}"),
            text,
            metadata,
        );
    }
    documents
}

fn items(list: &Json) -> impl Iterator<Item = &Json> {
    list.as_array().into_iter().flatten()
}

fn listed(list: &Json) -> String {
    items(list).map(text_of).join(", ")
}
