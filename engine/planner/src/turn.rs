//! What one question of a session leaves for the next.

use itertools::Itertools;
use quern_core::words::{split_identifier, value_key};
use quern_plan::{Plan, Schema, restate};
use serde::{Deserialize, Serialize};

use crate::Languages;
use crate::language::{Cue, Entry};
use crate::linking::words_of;
use crate::outline::is_same;

/// A turn that was stored under another version is not built on. An operator that is added needs no new one.
const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    version: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    plan: Option<Plan>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    choices: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Choice {
    option: String,
    plan: Plan,
}

impl Turn {
    pub fn of_plan(plan: Plan) -> Self {
        Self { version: VERSION, plan: Some(plan), choices: Vec::new() }
    }

    /// Each option restates its plan, with full column names where two would read alike.
    pub fn of_choices(plans: &[Plan], schema: &Schema) -> Self {
        let sentences = plans.iter().map(|plan| (plan, restate(plan, schema))).collect_vec();
        let choices = sentences.iter().map(|&(plan, ref sentence)| {
            let twins = sentences.iter().filter(|(other, text)| text == sentence && *other != plan);
            let theirs: Vec<_> = twins.flat_map(|(twin, _)| twin.names()).collect();
            let own = plan.names().into_iter().find(|name| !theirs.is_empty() && !theirs.contains(name));
            let option = own.map_or_else(|| sentence.clone(), |name| format!("{sentence}, from {name}"));
            Choice { option, plan: plan.clone() }
        });
        Self { version: VERSION, plan: None, choices: choices.collect() }
    }

    pub fn plan(&self) -> Option<&Plan> {
        self.plan.as_ref().filter(|_| self.version == VERSION)
    }

    pub fn options(&self) -> Vec<String> {
        self.choices().iter().map(|choice| choice.option.clone()).collect()
    }

    /// The plan that a reply picks: by an option's text, its number, or words that one option alone has.
    pub(crate) fn chosen(&self, reply: &str, languages: &Languages) -> Option<&Plan> {
        let (choices, key) = (self.choices(), value_key(reply));
        if let Some(choice) = choices.iter().find(|choice| value_key(&choice.option) == key) {
            return Some(&choice.plan);
        }
        let tokens = words_of(reply);
        let entries = |at: usize| {
            let found = languages.all().flat_map(|language| language.entries(&tokens[at..=at]));
            found.map(|(_, entry)| entry).collect_vec()
        };
        let is_idle = |entry: &Entry| {
            matches!(
                entry,
                Entry::Cue(Cue::Filler | Cue::Stop | Cue::Comma | Cue::By | Cue::Of | Cue::A)
                    | Entry::Number(1)
            )
        };
        let telling = (0..tokens.len()).filter(|at| !entries(*at).iter().any(is_idle)).collect_vec();
        if let [at] = telling[..] {
            let ordinal = entries(at).into_iter().find_map(|entry| {
                if let Entry::Ordinal(place) = entry { Some(place as usize) } else { None }
            });
            let place = ordinal.or_else(|| tokens[at].raw.parse().ok());
            if let Some(place) = place.filter(|place| (1..=choices.len()).contains(place)) {
                return Some(&choices[place - 1].plan);
            }
        }
        let says_all = |choice: &&Choice| {
            let words = split_identifier(&choice.option);
            telling.iter().all(|at| words.iter().any(|word| is_same(word, &tokens[*at].folded, languages)))
        };
        let only = choices.iter().filter(says_all).exactly_one().ok();
        only.filter(|_| !telling.is_empty()).map(|choice| &choice.plan)
    }

    fn choices(&self) -> &[Choice] {
        if self.version == VERSION { &self.choices } else { &[] }
    }
}
