//! The example that each rule carries.

use itertools::Itertools;

use super::library::{read, schema};
use crate::chart::Chart;
use crate::linking::Lattice;
use crate::outline::Outline;
use crate::{Feature, Languages, Weights, grammar};

#[test]
fn each_rule_builds_a_phrase_of_its_example_which_has_a_reading() {
    let (schema, languages, weights) = (schema(), Languages::builtin(), Weights::builtin());
    let idle = grammar::rules().filter(|rule| {
        let outline = Outline::new(&schema, &languages, &weights);
        let lattice =
            Lattice::new(rule.example, &outline, languages.all().next().unwrap(), Default::default());
        !Chart::new(&lattice, &outline).has(Feature("rule", rule.name))
            || read(rule.example, None, &schema).candidates().is_empty()
    });
    let idle = idle.map(|rule| format!("{}: {}", rule.name, rule.example)).collect_vec();
    assert!(idle.is_empty(), "{idle:#?}");
}

#[test]
fn no_two_rules_share_their_features() {
    assert_eq!(grammar::rules().map(|rule| rule.name).duplicates().collect_vec(), [""; 0]);
}
