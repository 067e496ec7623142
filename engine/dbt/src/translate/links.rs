//! Links, from `relationships` tests and from the entities that semantic models share.

use itertools::Itertools;
use quern_config::datasets::LinkSettings;
use quern_config::{DatasetSettings, OneOrMany};

use super::Added;
use crate::project::{Element, Exact, Link, Project, SemanticModel};
use crate::sql::{column_in, column_name};

pub(super) fn add(project: &Project, dataset: &mut DatasetSettings, added: &mut Added) {
    let shared = shared_entities(project, added);
    for link in project.relationships.iter().chain(&shared) {
        let [from, to] = [&link.from, &link.to].map(|(table, column)| column_name(table, column));
        let is_known = |known: &LinkSettings| {
            leads(known, &from, &link.to.0) || (leads(known, &to, &link.from.0) && has(&known.to, &from))
        };
        if from != to && !dataset.links.iter().any(is_known) {
            added.places.push(("links", dataset.links.len().to_string(), link.position.clone()));
            let [from, to] = [from, to].map(|column| OneOrMany(vec![column]));
            dataset.links.push(LinkSettings { from, to, normalize: OneOrMany::default() });
        }
    }
}

fn shared_entities(project: &Project, added: &mut Added) -> Vec<Link> {
    // Two tables with one key get one link, which starts at the one that metrics are more likely to start at.
    let models = project.models.iter().sorted_by_key(|model| model.time_dimension.is_none()).collect_vec();
    let mut links = Vec::new();
    for (from, to) in models.iter().cartesian_product(&models).filter(|(a, b)| a.about.name != b.about.name) {
        for entity in &from.entities {
            let Some(target) = to.entity(&entity.about.name).filter(|it| it.kind != "foreign") else {
                continue;
            };
            match end(from, entity).and_then(|from| Ok((from, end(to, target)?))) {
                Ok((from, to)) => links.push(Link { position: entity.about.position.clone(), from, to }),
                Err(why) => {
                    let what = format!(
                        "the link `{}` from `{}` to `{}`",
                        entity.about.name, from.about.name, to.about.name
                    );
                    added.leave_out(
                        &entity.about,
                        &what,
                        &why,
                        "give both models a column that holds the key",
                    );
                }
            }
        }
    }
    links
}

/// The table and column that an entity joins on.
pub(super) fn end(model: &SemanticModel, entity: &Element) -> Exact<(String, String)> {
    let name = format!("the entity `{}` of `{}`", entity.about.name, model.about.name);
    if entity.kind == "natural" {
        return Err(format!("{name} is `natural`, and joins within windows of time"));
    }
    Ok((model.table.clone(), column_in(&entity.expr).ok_or_else(|| format!("{name} is computed"))?))
}

/// Whether the link goes from this column to this table.
pub(super) fn leads(link: &LinkSettings, column: &str, table: &str) -> bool {
    has(&link.from, column) && is_same_table(table_of(&link.to), table)
}

/// The ways from one table to another in at most this many steps.
pub(super) fn count_routes(links: &[LinkSettings], from: &str, to: &str, steps: usize) -> usize {
    if is_same_table(from, to) || steps == 0 {
        return usize::from(is_same_table(from, to));
    }
    let onward = links.iter().filter(|link| is_same_table(table_of(&link.from), from));
    onward.map(|link| count_routes(links, table_of(&link.to), to, steps - 1)).sum()
}

fn has(columns: &[String], wanted: &str) -> bool {
    let Some((table, name)) = wanted.rsplit_once('.') else { return false };
    let mut named = columns.iter().filter_map(|column| column.rsplit_once('.'));
    named.any(|(its_table, its_name)| is_same_part(its_name, name) && is_same_table(its_table, table))
}

fn table_of(columns: &[String]) -> &str {
    columns.first().and_then(|column| column.rsplit_once('.')).map_or("", |(table, _)| table)
}

/// A name may leave out its schema.
pub(super) fn is_same_table(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|name| name.split('.').collect_vec());
    match (one.as_slice(), other.as_slice()) {
        ([a, b], [c, .., d]) | ([a, .., b], [c, d]) => is_same_part(a, c) && is_same_part(b, d),
        _ => one.len() == other.len() && one.iter().zip(&other).all(|(a, b)| is_same_part(a, b)),
    }
}

fn is_same_part(one: &str, other: &str) -> bool {
    one.trim_matches('"').eq_ignore_ascii_case(other.trim_matches('"'))
}
