//! What one question of a session leaves for the next.

use std::ops::Range;

use itertools::Itertools;
use quern_core::words::{split_identifier, value_key};
use quern_plan::Plan;
use serde::{Deserialize, Serialize};

use crate::Languages;
use crate::language::{Cue, Entry};
use crate::outline::is_same;
use crate::text::words_of;

/// A turn that was stored under another version is not built on. An operator that is added needs no new one.
const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    version: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    plan: Option<Plan>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    choices: Vec<Choice>,
    /// A question with no answer has been asked since, which a follow-up may well mean.
    #[serde(skip)]
    pub is_interrupted: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Choice {
    option: String,
    plan: Plan,
}

impl Turn {
    pub fn of_plan(plan: Plan) -> Self {
        Self { version: VERSION, plan: Some(plan), choices: Vec::new(), is_interrupted: false }
    }

    /// Each option's words, with its plan.
    pub fn of_choices(choices: impl IntoIterator<Item = (String, Plan)>) -> Self {
        let choices = choices.into_iter().map(|(option, plan)| Choice { option, plan });
        Self { version: VERSION, plan: None, choices: choices.collect(), is_interrupted: false }
    }

    pub fn plan(&self) -> Option<&Plan> {
        self.plan.as_ref().filter(|_| self.version == VERSION)
    }

    pub fn options(&self) -> Vec<String> {
        self.choices().iter().map(|choice| choice.option.clone()).collect()
    }

    /// The option that a reply picks, with its plan: by its text, its number, or words that tell it from the others.
    pub fn chosen(&self, reply: &str, languages: &Languages) -> Option<(&str, &Plan)> {
        self.choice(reply, languages).map(|choice| (choice.option.as_str(), &choice.plan))
    }

    fn choice(&self, reply: &str, languages: &Languages) -> Option<&Choice> {
        let (choices, key) = (self.choices(), value_key(reply));
        let verbatim = choices.iter().find(|choice| choice.option == reply);
        let by_text = verbatim.or_else(|| choices.iter().find(|choice| value_key(&choice.option) == key));
        if by_text.is_some() || choices.is_empty() {
            return by_text;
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
                return Some(&choices[place - 1]);
            }
        }
        let says_all = |choice: &&Choice| {
            let words = split_identifier(&choice.option);
            telling.iter().all(|at| words.iter().any(|word| is_same(word, &tokens[*at].folded, languages)))
        };
        let only = choices.iter().filter(says_all).exactly_one().ok();
        // A new question may well use only the words of a lone option.
        only.filter(|_| !telling.is_empty() && choices.len() > 1)
    }

    fn choices(&self) -> &[Choice] {
        if self.version == VERSION { &self.choices } else { &[] }
    }
}

/// Whether a question starts as one that goes on from another does: "and in York?", "what about 2024?".
pub fn opens_as_follow_up(question: &str, languages: &Languages) -> bool {
    has_cue_at(question, 0..1, languages, |cue| matches!(cue, Cue::And | Cue::Again | Cue::Only | Cue::But))
}

/// Whether a question has a word such as "those", which may stand for something in an earlier one.
pub fn has_pronoun(question: &str, languages: &Languages) -> bool {
    has_cue_at(question, 0..usize::MAX, languages, |cue| matches!(cue, Cue::Those | Cue::They | Cue::Their))
}

fn has_cue_at(
    question: &str,
    places: Range<usize>,
    languages: &Languages,
    is_wanted: fn(Cue) -> bool,
) -> bool {
    let tokens = words_of(question);
    places.take_while(|at| *at < tokens.len()).any(|at| {
        let mut entries = languages.all().flat_map(|language| language.entries(&tokens[at..]));
        entries.any(|(_, entry)| matches!(entry, Entry::Cue(cue) if is_wanted(cue)))
    })
}
