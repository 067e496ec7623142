//! The example that each rule carries.

use itertools::Itertools;

use super::library::{read, schema};
use crate::chart::Chart;
use crate::follow_up::recall;
use crate::linking::Lattice;
use crate::outline::Outline;
use crate::{Feature, Languages, Turn, Weights, grammar};

#[test]
fn each_rule_builds_a_phrase_of_its_example_which_has_a_reading() {
    let (schema, languages, weights) = (schema(), Languages::builtin(), Weights::builtin());
    let idle = grammar::rules().filter(|rule| {
        let (before, example) = rule.example.split_once(" // ").unwrap_or(("", rule.example));
        let turn = read(before, None, &schema).candidates().first().map(|it| Turn::of_plan(it.plan.clone()));
        let mut outline = Outline::new(&schema, &languages, &weights);
        outline.earlier = turn.as_ref().and_then(|turn| recall(&outline, turn.plan()?));
        let lattice = Lattice::new(example, &outline, languages.all().next().unwrap());
        !Chart::new(&lattice, &outline).has(Feature("rule", rule.name))
            || read(example, turn.as_ref(), &schema).candidates().is_empty()
    });
    let idle = idle.map(|rule| format!("{}: {}", rule.name, rule.example)).collect_vec();
    assert!(idle.is_empty(), "{idle:#?}");
}

#[test]
fn no_two_rules_share_their_features() {
    assert_eq!(grammar::rules().map(|rule| rule.name).duplicates().collect_vec(), [""; 0]);
}
