//! The committed components are current, and pass their own cases.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use arrow::array::{Array, Float64Array, StringArray};
use quern_config::{PluginUse, Project, Settings};
use quern_host::{Plugins, authoring};
use sha2::{Digest, Sha256};

use crate::project::{Folder, repository, state_dir};

/// The files that `scripts/build-plugins` records.
fn hash_files(root: &Path, folder: &str, hashes: &mut BTreeMap<String, String>) {
    for entry in fs::read_dir(root.join(folder)).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let path = format!("{folder}/{name}");
        let is_component = name.ends_with(".wasm") && folder != "plugins";
        if name.starts_with('.') || ["plugins/target", "plugins/templates"].contains(&path.as_str()) {
        } else if root.join(&path).is_dir() {
            hash_files(root, &path, hashes);
        } else if is_component
            || name.ends_with(".wit")
            || name.ends_with(".rs")
            || name.starts_with("Cargo.")
        {
            hashes.insert(path.clone(), hex::encode(Sha256::digest(fs::read(root.join(&path)).unwrap())));
        }
    }
}

#[test]
fn the_components_were_built_from_the_sources_as_they_are() {
    let mut present = BTreeMap::new();
    ["wit", "plugins"].iter().for_each(|folder| hash_files(&repository(), folder, &mut present));
    let record = fs::read_to_string(repository().join("plugins/builtin/SOURCES.sha256")).unwrap();
    let recorded: BTreeMap<&str, &str> =
        record.lines().filter_map(|line| line.split_once("  ")).map(|(hash, file)| (file, hash)).collect();
    let files = present.keys().map(String::as_str).chain(recorded.keys().copied());
    let changed: Vec<&str> =
        files.filter(|file| present.get(*file).map(String::as_str) != recorded.get(file).copied()).collect();
    assert!(changed.is_empty(), "run scripts/build-plugins, since these have changed: {changed:?}");
}

#[test]
fn each_builtin_passes_its_cases() {
    let mut settings = Settings::default();
    settings.project = Project::new(repository()).with_state_dir(state_dir());
    let mut misses = Vec::new();
    for builtin in Plugins::builtin().list() {
        let cases = settings.project.plugins_dir().join(&builtin.name).join("tests.yaml");
        let report = authoring::test(&settings, &builtin.name, &cases, &|_, _, _| unreachable!()).unwrap();
        misses.extend(
            report
                .failed
                .iter()
                .map(|miss| format!("{}: expected {}, got {}", miss.position, miss.expected, miss.got)),
        );
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn each_builtin_exports_the_kind_that_it_is_listed_as() {
    let folder = Folder::with("misfit", "misfit", "");
    let builtins = Plugins::builtin().list();
    for builtin in &builtins {
        let file = format!("{}.wasm", builtin.name);
        folder.write(
            &format!("plugins/{file}"),
            fs::read(repository().join("plugins/builtin").join(&file)).unwrap(),
        );
    }
    let dropped_in = folder.load();
    builtins.iter().for_each(|builtin| assert_eq!(dropped_in.kinds_of(&builtin.name), builtin.kinds));
}

#[test]
fn nulls_and_order_survive_many_batches_and_a_slice() {
    let long = "x".repeat(600_000);
    let key = |row: usize| match row % 7 {
        _ if row == 9000 => Some(format!(" {long} ")),
        0 => None,
        1 => Some(" ".to_owned()),
        _ => Some(format!(" shop_{row} ")),
    };
    let keys: StringArray = (0..20_000).map(key).collect();
    let chain = ["trim", "strip-prefix"].map(PluginUse::named);
    let canonical = Plugins::builtin().normalize(&chain, &keys.slice(3, 19_990)).unwrap();
    let expected = (3..19_993)
        .map(|row| if row == 9000 { Some(long.clone()) } else { (row % 7 > 1).then(|| row.to_string()) });
    assert!(canonical == expected.collect::<StringArray>());
}

#[test]
fn the_last_batch_of_a_column_can_decide_its_dates() {
    let texts: StringArray = (0..20_000)
        .map(|row| (row != 1).then_some(if row == 19_999 { "25/04/2020" } else { "03/04/2020" }))
        .collect();
    let plugins = Plugins::builtin();
    let settled = plugins.settle(&PluginUse::named("date"), &texts).unwrap();
    let (_, dates) = plugins.extract(&settled.using, &texts).unwrap();
    assert_eq!(arrow::util::display::array_value_to_string(&dates, 0).unwrap(), "2020-04-03T00:00:00");
    assert_eq!((dates.null_count(), dates.is_null(1)), (1, true));
}

#[test]
fn units_of_different_dimensions_are_refused_even_with_no_values() {
    let plugins = Plugins::builtin();
    assert!(plugins.convert(&Float64Array::new_null(0), "kg", "m").is_err());
    let grams = plugins.convert(&Float64Array::from(vec![None, Some(2.0)]), "kg", "g").unwrap();
    assert_eq!(grams, Float64Array::from(vec![None, Some(2000.0)]));
}
