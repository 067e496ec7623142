//! Rewrites files made for MCP Toolbox, and for the agents that borrow its format, into Quern's form.
//!
//! What Quern lacks or cannot enforce is taken out with a warning, so that the rest still loads.

use quern_core::Scope;

use super::{PLUGIN_TOOL, SQL_TOOL, source_tool};
use crate::yaml::{Content, Entry, Node};
use crate::{Findings, Problem, SourceFormat};

const FLAT_KINDS: &[(&str, &str)] = &[
    ("source", "sources"),
    ("tool", "tools"),
    ("toolset", "toolsets"),
    ("group", "groups"),
    ("authService", "authServices"),
    ("embeddingModel", "embeddingModels"),
    ("prompt", "prompts"),
    ("resource", "resources"),
    ("resourceTemplate", "resourceTemplates"),
];

const UNUSED_SECTIONS: &[&str] =
    &["authServices", "embeddingModels", "prompts", "resources", "resourceTemplates"];

/// Toolbox's other stores, besides the many with a hyphen. Any other unknown kind is a slip.
const OTHER_STORES: &str = "arcadedb bigquery bigtable cassandra clickhouse cockroachdb couchbase dataplex dataproc \
    dgraph elasticsearch falkordb firebird firestore http looker mariadb mindsdb mssql mysql neo4j oceanbase oracle \
    redis scylladb singlestore snowflake spanner tidb valkey yugabytedb";

/// Quern is always read-only, reads both forms of Extended JSON, and chooses how to prepare statements.
const NEEDLESS_KEYS: &[&str] = &["read_only", "readOnly", "canonical", "sqlCommenter", "queryExecMode"];

const PARAMETER_LISTS: &[&str] =
    &["parameters", "templateParameters", "filterParams", "projectParams", "sortParams", "pipelineParams"];

/// Rewrites one document, before documents are merged.
pub(crate) fn adapt_document(document: &mut Node, findings: &mut Findings) {
    if document.get("kind").is_some() {
        *document = unflatten(document.clone()).unwrap_or_else(|problem| {
            findings.errors.push(problem);
            Node::map(document.position.clone())
        });
    }
    for section in UNUSED_SECTIONS {
        for entry in document.remove(section).iter().flat_map(Node::entries) {
            let message = format!("`{}` is skipped: Quern does not use `{section}` in this file", entry.key);
            findings.warnings.push(Problem::new(entry.position.clone(), message));
        }
    }
    if let Some(groups) = document.remove("groups") {
        let mut toolsets = document.remove("toolsets").unwrap_or_else(|| Node::map(groups.position.clone()));
        groups.entries().iter().for_each(|group| toolsets.push(group.clone()));
        document.set("toolsets", toolsets);
    }
    for toolset in section(document, "toolsets") {
        if matches!(toolset.value.content, Content::Map(_)) {
            toolset.value =
                toolset.value.remove("tools").unwrap_or_else(|| Node::null(toolset.position.clone()));
        }
    }
    for name in ["sources", "tools"] {
        for entry in section(document, name) {
            rename(&mut entry.value, "type", "kind");
            rename(&mut entry.value, "db_path", "database");
            NEEDLESS_KEYS.iter().for_each(|key| drop(entry.value.remove(key)));
        }
    }
}

/// Takes out what cannot run, where a source and the tools that use it can be seen together.
pub(crate) fn adapt_merged(root: &mut Node, formats: &[SourceFormat], findings: &mut Findings) {
    let lost_sources = skip(root, "source", findings, |source| why_source_is_skipped(source, formats));
    let lost_tools = skip(root, "tool", findings, |tool| why_tool_is_skipped(tool, formats, &lost_sources));
    for toolset in section(root, "toolsets") {
        if let Content::List(names) = &mut toolset.value.content {
            names.retain(|name| !lost_tools.iter().any(|lost| Some(lost.as_str()) == name.text()));
        }
    }
}

fn unflatten(mut object: Node) -> Result<Node, Problem> {
    let position = object.position.clone();
    let kind = object.remove("kind");
    let kind = kind.as_ref().and_then(Node::text).unwrap_or_default();
    let Some((_, section)) = FLAT_KINDS.iter().find(|(known, _)| *known == kind) else {
        let problem = Problem::new(position, "this document's `kind` is not one that can stand at the top");
        return Err(problem.suggesting(kind, FLAT_KINDS.iter().map(|(known, _)| known)));
    };
    // Toolbox's default group is the one without a name.
    let name = object.remove("name").and_then(|name| name.text().map(str::to_owned));
    let Some(key) = name.or_else(|| (kind == "group").then(String::new)) else {
        return Err(Problem::new(position, format!("this {kind} needs `name`")).with_hint("add `name: ...`"));
    };
    let mut entries = Node::map(position.clone());
    entries.push(Entry { key, position: position.clone(), value: object });
    let mut document = Node::map(position);
    document.set(section, entries);
    Ok(document)
}

fn section<'a>(root: &'a mut Node, name: &str) -> &'a mut [Entry] {
    root.get_mut(name).map_or(&mut [], Node::entries_mut)
}

fn rename(node: &mut Node, from: &str, to: &str) {
    if node.get(to).is_none()
        && let Some(entry) = node.entries_mut().iter_mut().find(|entry| entry.key == from)
    {
        entry.key = to.to_owned();
    }
}

/// Removes each source or tool for which there is a reason, and returns their names.
fn skip(
    root: &mut Node,
    what: &str,
    findings: &mut Findings,
    why: impl Fn(&mut Node) -> Option<String>,
) -> Vec<String> {
    let mut skipped = Vec::new();
    if let Some(Node { content: Content::Map(entries), .. }) = root.get_mut(&format!("{what}s")) {
        entries.retain_mut(|entry| {
            let Some(reason) = why(&mut entry.value) else { return true };
            let message = format!("the {what} `{}` is skipped: {reason}", entry.key);
            findings.warnings.push(Problem::new(entry.position.clone(), message));
            skipped.push(entry.key.clone());
            false
        });
    }
    skipped
}

fn why_source_is_skipped(source: &Node, formats: &[SourceFormat]) -> Option<String> {
    let kind = source.get("kind")?.text()?;
    if let Some(format) = formats.iter().find(|format| format.kind == kind) {
        return (format.why_skipped)(source).map(str::to_owned);
    }
    let is_other_store = kind.contains('-') || OTHER_STORES.split_whitespace().any(|known| known == kind);
    is_other_store.then(|| format!("Quern has no source of the kind `{kind}`"))
}

/// Also brings the tool's parameters and access rules into Quern's form.
fn why_tool_is_skipped(tool: &mut Node, formats: &[SourceFormat], lost_sources: &[String]) -> Option<String> {
    let kind = tool.get("kind")?.text()?;
    if kind.split('-').any(|word| ["insert", "update", "delete"].contains(&word)) {
        return Some("it writes, and Quern only reads".to_owned());
    }
    if ![SQL_TOOL, PLUGIN_TOOL].contains(&kind) && source_tool(kind, formats).is_none() {
        return Some(format!("Quern has no tool of the kind `{kind}`"));
    }
    let source = tool.get("source").and_then(Node::text);
    if let Some(source) = lost_sources.iter().find(|lost| Some(lost.as_str()) == source) {
        return Some(format!("its source `{source}` is skipped"));
    }
    if take_rule(tool, "authRequired") {
        return Some("Quern cannot enforce its `authRequired`".to_owned());
    }
    let scopes = tool.get("scopesRequired").map_or(&[][..], Node::items);
    if scopes.iter().any(|scope| serde_json::from_value::<Scope>(scope.to_json()).is_err()) {
        return Some("Quern cannot enforce scopes other than query, upload and admin".to_owned());
    }
    let mut lists =
        tool.entries_mut().iter_mut().filter(|entry| PARAMETER_LISTS.contains(&entry.key.as_str()));
    lists.find_map(|list| {
        list_parameters(&mut list.value);
        let Content::List(parameters) = &mut list.value.content else { return None };
        parameters.iter_mut().find_map(why_parameter_is_unusable)
    })
}

fn why_parameter_is_unusable(parameter: &mut Node) -> Option<String> {
    let rule = ["authServices", "authSources", "secure", "embeddedBy", "valueFromParam"]
        .into_iter()
        .find(|rule| take_rule(parameter, rule));
    match rule {
        Some(rule) => Some(format!("Quern cannot honour `{rule}` on its parameter")),
        None => why_parameter_is_unusable(parameter.get_mut("items")?),
    }
}

/// Removes a key, and says whether it asked for anything.
fn take_rule(node: &mut Node, key: &str) -> bool {
    node.remove(key)
        .map(|rule| rule.to_json())
        .is_some_and(|rule| !(rule.is_null() || rule == false || rule.as_array().is_some_and(Vec::is_empty)))
}

/// One agent writes parameters as a map from name to the rest.
fn list_parameters(parameters: &mut Node) {
    let Content::Map(entries) = &parameters.content else { return };
    let named = |entry: &Entry| {
        let mut parameter = entry.value.clone();
        parameter.set("name", Node::string(entry.position.clone(), &entry.key));
        parameter
    };
    parameters.content = Content::List(entries.iter().map(named).collect());
}
