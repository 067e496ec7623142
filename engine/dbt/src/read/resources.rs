//! Gathers the models, tests, semantic models and metrics of a project's documents.

use indexmap::map::Entry;
use quern_config::dbt::{Note, TableNotes};
use quern_config::yaml::Node;

use super::fields::{Fields, about};
use super::relations::Relations;
use super::{metrics, semantic};
use crate::jinja::Reference;
use crate::project::{Aggregated, Exact, Formula, Input, Link, Metric, Project, SemanticModel, left_out};
use crate::sql::column_in;

pub(super) const MODEL_SECTIONS: [&str; 3] = ["models", "seeds", "snapshots"];
pub(super) const SECTIONS: [&str; 7] =
    ["models", "seeds", "snapshots", "sources", "semantic_models", "metrics", "saved_queries"];

pub(super) fn read(documents: &[Node], relations: &Relations) -> Project {
    let mut project = Project::default();
    let all = |section| documents.iter().flat_map(move |it| it.list(section)).filter(|it| it.is_enabled());
    for model in MODEL_SECTIONS.into_iter().flat_map(all) {
        let name = model.owned("name").unwrap_or_default();
        let table = relations.of(Reference::Model { name, version: model.owned("version") });
        project.add_table(model, &table, relations);
        if model.is_set("semantic_model") || model.at("semantic_model").is_some_and(is_enabled_map) {
            let name = model.word("semantic_model.name").or(model.word("name"));
            project.add_model(model, table.map(|table| semantic::within_model(model, table)));
            for metric in model.list("metrics").iter().filter(|metric| metric.is_enabled()) {
                project.add_metric(metrics::read(metric, name));
            }
        }
    }
    for source in all("sources") {
        for table in source.list("tables").iter().filter(|table| table.is_enabled()) {
            let [source, name] = [source, table].map(|it| it.owned("name").unwrap_or_default());
            project.add_table(table, &relations.of(Reference::Source { source, table: name }), relations);
        }
    }
    for metric in all("metrics") {
        project.add_metric(metrics::read(metric, None));
    }
    for model in all("semantic_models") {
        let table = match model.word("node_relation.alias") {
            Some(alias) if model.at("model").is_none() => {
                relations.table(model.word("node_relation.schema_name"), alias)
            }
            _ => model.required("model").and_then(|call| relations.of_call(call)),
        };
        project.add_model(model, table.map(|table| semantic::apart(model, table)));
        for about in model.list("measures").iter().filter(|it| it.is_set("create_metric")).map(about) {
            let measure = Input { name: about.name.clone(), ..Input::default() };
            let formula = Ok(Formula::Simple(Aggregated { measure, ..Aggregated::default() }));
            project.metrics.entry(about.name.clone()).or_insert(Metric {
                about,
                filters: Vec::new(),
                formula,
            });
        }
    }
    for query in all("saved_queries").map(about) {
        let what = format!("the saved query `{}`", query.name);
        project.left_out.push(left_out(&query.position, &what, "its metrics can be asked for by name"));
    }
    project
}

fn is_enabled_map(node: &Node) -> bool {
    node.text().is_none() && node.is_enabled()
}

impl Project {
    fn add_model(&mut self, node: &Node, model: Exact<SemanticModel>) {
        match model {
            Ok(model) => self.models.push(model),
            Err(why) => {
                let what = format!("the semantic model `{}`", about(node).name);
                self.left_out.push(left_out(&node.position, &what, &why));
            }
        }
    }

    fn add_metric(&mut self, metric: Metric) {
        match self.metrics.entry(metric.about.name.clone()) {
            Entry::Vacant(entry) => drop(entry.insert(metric)),
            Entry::Occupied(mut first) => {
                first.get_mut().formula = Err(format!("it is defined again at {}", metric.about.position));
            }
        }
    }

    fn add_table(&mut self, node: &Node, table: &Exact<String>, relations: &Relations) {
        let name = about(node).name;
        let note = |node: &Node| Note {
            position: node.position.clone(),
            description: node.owned("description"),
            synonyms: Vec::new(),
        };
        let columns = node.list("columns").iter().filter(|column| column.word("description").is_some());
        let columns = columns.map(|column| (unquoted(&about(column).name), note(column))).collect();
        let notes = TableNotes { about: note(node), date: None, columns };
        match table {
            _ if notes.about.description.is_none() && notes.columns.is_empty() => {}
            Ok(table) => drop(self.notes.entry(table.clone()).or_insert(notes)),
            Err(why) => {
                self.left_out.push(left_out(&node.position, &format!("what is said of `{name}`"), why))
            }
        }

        for (owner, column) in
            node.list("columns").iter().map(|it| (it, it.word("name"))).chain([(node, None)])
        {
            for test in [owner.list("tests"), owner.list("data_tests")].into_iter().flatten() {
                let named = Some(test).filter(|test| test.word("test_name") == Some("relationships"));
                let Some(test) = test.at("relationships").or(named).filter(|test| test.is_enabled()) else {
                    continue;
                };
                let column = column.or(argument(test, "column_name").ok()).unwrap_or_default();
                match relationship(test, table, column, relations) {
                    Ok(link) => self.relationships.push(link),
                    Err(why) => {
                        let what = format!("the `relationships` test of `{name}.{column}`");
                        self.left_out.push(left_out(&test.position, &what, &why));
                    }
                }
            }
        }
    }
}

fn unquoted(name: &str) -> String {
    name.trim_matches('"').to_owned()
}

fn argument<'a>(test: &'a Node, key: &str) -> Exact<&'a str> {
    test.at("arguments").unwrap_or(test).required(key).or_else(|_| test.required(key))
}

fn relationship(test: &Node, table: &Exact<String>, column: &str, relations: &Relations) -> Exact<Link> {
    if let Some(rows) = test.word("config.where").or(test.word("where")) {
        return Err(format!("it holds only where `{rows}`"));
    }
    let plain = |sql: &str| column_in(sql).ok_or_else(|| format!("`{sql}` is not a column"));
    let from = (table.clone()?, plain(column)?);
    let to = (relations.of_call(argument(test, "to")?)?, plain(argument(test, "field")?)?);
    Ok(Link { position: test.position.clone(), from, to })
}
