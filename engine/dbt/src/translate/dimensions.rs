//! What semantic models add to their tables: descriptions, other names, dates and terms.

use itertools::Itertools;
use quern_config::DatasetSettings;
use quern_config::datasets::Definition;
use quern_config::dbt::{Note, TableNotes};

use super::Added;
use super::words::{is_same_name, synonyms};
use crate::project::{About, Element, Project, SemanticModel};
use crate::sql::{Dialect, column_in, day_column_in, is_condition};

pub(super) fn add(project: &Project, dialect: Dialect, dataset: &mut DatasetSettings, added: &mut Added) {
    dataset.notes.clone_from(&project.notes);
    for model in &project.models {
        let empty = || TableNotes { about: blank(&model.about), date: None, columns: Default::default() };
        let notes = dataset.notes.entry(model.table.clone()).or_insert_with(empty);
        describe(&mut notes.about, model.table.rsplit('.').next().unwrap_or_default(), &model.about);
        let alike = project.models.iter().filter(|other| other.table == model.table);
        let dates = alike.filter_map(|it| it.dimension(it.time_dimension.as_ref()?));
        notes.date = dates.map(|date| day_column_in(&date.expr)).all_equal_value().ok().flatten();

        for entity in model.entities.iter().filter(|entity| entity.about.description.is_some()) {
            let Some(column) = column_in(&entity.expr) else { continue };
            // An entity's name means the row that it identifies, so it is no synonym of the key.
            let note = notes.columns.entry(column).or_insert_with(|| blank(&entity.about));
            note.description = note.description.take().or_else(|| entity.about.description.clone());
        }
        let mut computed = Vec::new();
        for dimension in &model.dimensions {
            let read = if dimension.kind == "time" { day_column_in } else { column_in };
            match read(&dimension.expr) {
                Some(column) => {
                    let note = notes.columns.entry(column.clone()).or_insert_with(|| blank(&dimension.about));
                    describe(note, &column, &dimension.about);
                }
                None => computed.push(dimension),
            }
        }
        for dimension in computed {
            let sharing = project.models.iter().filter_map(|it| it.dimension(&dimension.about.name));
            let name = match sharing.count() {
                1 => dimension.about.name.clone(),
                _ => format!("{} {}", model.about.name, dimension.about.name),
            };
            if !dataset.terms.keys().any(|own| is_same_name(own, &name)) {
                add_term(name, model, dimension, dialect, dataset, added);
            }
        }
    }
}

fn blank(about: &About) -> Note {
    Note { position: about.position.clone(), description: None, synonyms: Vec::new() }
}

fn describe(note: &mut Note, name: &str, about: &About) {
    note.description = note.description.take().or_else(|| about.description.clone());
    note.synonyms = synonyms(name, note.synonyms.iter().chain([&about.name]).chain(&about.label));
}

fn add_term(
    name: String,
    model: &SemanticModel,
    Element { about, expr, .. }: &Element,
    dialect: Dialect,
    dataset: &mut DatasetSettings,
    added: &mut Added,
) {
    let sql = dialect.on_table(expr, &model.table).and_then(|sql| match is_condition(expr) {
        true => Ok(sql),
        false => Err("it is computed, so only a metric's filter can use it".to_owned()),
    });
    match sql {
        Ok(sql) => {
            let term = Definition {
                table: Some(model.table.clone()),
                description: about.description.clone(),
                synonyms: synonyms(&name, &about.label),
                ..Definition::of_sql(sql)
            };
            added.places.push(("terms", name.clone(), about.position.clone()));
            dataset.terms.insert(name, term);
        }
        Err(why) => {
            let what = format!("the dimension `{}` of `{}`", about.name, model.about.name);
            added.leave_out(about, &what, &why, "make it a column of the model");
        }
    }
}
