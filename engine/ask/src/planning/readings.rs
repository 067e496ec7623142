//! The scored readings of a question, and whether to answer, to ask back or to refuse.

use itertools::Itertools;
use quern_core::{Answer, Error, ErrorCode, Request, Result, StepKind, Value};
use quern_plan::{Plan, Schema, compile};
use quern_planner::{Candidate, Feature, Turn};
use serde_json::{Value as Json, json};

use super::Planned;

pub const MOST_OPTIONS: usize = 3;
/// A reading that is less likely than this is not worth a person's look.
pub(super) const LEAST_OFFERED: f64 = 0.03;
/// Below this, it is more use to be told of a word than to be offered the question without it.
const LEAST_OFFERED_WITHOUT_A_WORD: f64 = 0.15;

const UNDECLARED: &str = "the dataset declares no such figure, so these are only candidates: declare the right one \
    under `metrics`, or give the word to one that `quern profile --write` adds, under its `synonyms`";

#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub plan: Plan,
    /// The plan in plain words, as an option gives it.
    pub sentence: String,
    pub sql: String,
    pub params: Vec<Value>,
    /// That its rows are the ones asked for, with the shares of the readings that gave the same rows.
    pub probability: f64,
    assumptions: Vec<String>,
    /// Those that its score is the sum of, less its result's.
    features: Vec<Feature>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Decision {
    /// By the first reading.
    Answer,
    AskBack,
    Refuse,
}

pub fn is_worth_offering(probability: f64, features: &[Feature]) -> bool {
    let drops_a_word = features.iter().any(|feature| feature.drops_a_word());
    probability >= if drops_a_word { LEAST_OFFERED_WITHOUT_A_WORD } else { LEAST_OFFERED }
}

/// By the probability and the features of the first reading.
pub(super) fn decide(likeliest: f64, features: &[Feature], answer_from: f64) -> Decision {
    if likeliest >= answer_from {
        Decision::Answer
    } else if is_worth_offering(likeliest, features) {
        Decision::AskBack
    } else {
        Decision::Refuse
    }
}

impl Reading {
    /// `scored` is likeliest first, and each trust is a probability. Where two would read alike, a name tells them
    /// apart, or else the less likely one is left out.
    pub(super) fn list<'a>(
        scored: impl Iterator<Item = &'a Candidate>,
        schema: &Schema,
    ) -> Result<Vec<Self>> {
        let read = |candidate: &Candidate| -> Result<Self> {
            let compiled = compile(&candidate.plan, schema)?;
            Ok(Self {
                plan: candidate.plan.clone(),
                sentence: compiled.restatement,
                sql: compiled.asked_sql,
                params: compiled.params,
                // A sum of shares must not miss a threshold by a rounding error.
                probability: (candidate.trust * 1e4).round() / 1e4,
                assumptions: candidate.assumptions.clone(),
                features: candidate.features(None),
            })
        };
        let readings: Vec<Self> = scored.map(read).try_collect()?;
        let told_apart =
            readings.iter().map(|reading| Self { sentence: reading.told_from(&readings), ..reading.clone() });
        Ok(told_apart.unique_by(|reading| reading.sentence.to_lowercase()).collect())
    }

    fn told_from(&self, all: &[Self]) -> String {
        let twins = all.iter().filter(|other| other.sentence == self.sentence && other.plan != self.plan);
        let theirs = twins.flat_map(|twin| twin.plan.names()).collect_vec();
        let own = self.plan.names().into_iter().find(|name| !theirs.is_empty() && !theirs.contains(name));
        own.map_or_else(|| self.sentence.clone(), |name| format!("{}, from {name}", self.sentence))
    }

    pub(crate) fn candidate(&self) -> Candidate {
        let mut candidate = Candidate::new(self.plan.clone(), self.probability);
        candidate.assumptions.clone_from(&self.assumptions);
        candidate
    }
}

impl Planned {
    /// A question back in the place of this outcome. The reading at `favoured` is offered whatever its rank.
    pub(crate) fn asking_back(self, favoured: Option<usize>) -> Self {
        let question = (self.answer.options.len() > 1).then_some(self.answer.answer.as_str());
        Self::offering(self.readings, self.omissions, question, favoured)
    }

    /// `question` is asked where there are several options.
    pub(super) fn offering(
        readings: Vec<Reading>,
        omissions: Vec<String>,
        question: Option<&str>,
        favoured: Option<usize>,
    ) -> Self {
        let likely =
            readings.iter().positions(|reading| is_worth_offering(reading.probability, &reading.features));
        let places = favoured.into_iter().chain(likely).unique().take(MOST_OPTIONS).sorted();
        let offered = places.filter_map(|place| readings.get(place));
        let turn = Turn::of_choices(offered.map(|reading| (reading.sentence.clone(), reading.plan.clone())));
        let question = match &turn.options()[..] {
            [] => return Self { readings, ..Answer::from(unlikely()).into() },
            [only] => format!("Did you mean {only}? If so, reply 1."),
            _ => question.unwrap_or("That can be read in several ways. Which do you mean?").to_owned(),
        };
        let is_undeclared =
            readings.first().is_some_and(|first| first.features.contains(&Feature::UNDECLARED));
        let assumptions =
            omissions.iter().cloned().chain(is_undeclared.then(|| UNDECLARED.to_owned())).collect();
        let answer = Answer { assumptions, ..Answer::clarification(question, turn.options()) };
        Self { readings, omissions, turn: Some(turn), ..answer.into() }
    }

    pub(crate) fn trace_readings(&self, request: &Request) {
        let Some(first) = self.readings.first() else { return };
        let each = self.readings.iter().map(|Reading { plan, sentence, sql, params, probability, features, .. }| {
            let features = features.iter().map(|Feature(group, name)| format!("{group}: {name}")).collect_vec();
            let params: Json = params.iter().map(Value::to_json).collect();
            json!({"sentence": sentence, "probability": probability, "plan": plan, "sql": sql, "params": params,
                "features": features})
        });
        let summary = format!("the likeliest reading has a probability of {:.2}", first.probability);
        request.tracer.step(StepKind::Readings, summary).set("readings", each.collect::<Json>());
    }
}

fn unlikely() -> Error {
    Error::new(ErrorCode::NotUnderstood, "no reading of the question is likely enough to offer")
        .with_hint("ask one thing at a time, in the data's own names and values")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_threshold_itself_is_answered_and_a_long_shot_is_not_offered() {
        let decisions = [0.85, 0.84, LEAST_OFFERED, 0.01].map(|likeliest| decide(likeliest, &[], 0.85));
        assert_eq!(decide(0.1, &[Feature("doubt", "a value that the plan lacks")], 0.85), Decision::Refuse);
        assert_eq!(decisions, [Decision::Answer, Decision::AskBack, Decision::AskBack, Decision::Refuse]);
    }

    #[test]
    fn three_are_offered_in_order_with_room_made_for_a_favoured_one() {
        let offered = |probabilities: &[f64], favoured| {
            let readings = probabilities.iter().zip('a'..).map(|(probability, name)| Reading {
                plan: Plan::default(),
                sentence: name.to_string(),
                sql: String::new(),
                params: Vec::new(),
                probability: *probability,
                assumptions: Vec::new(),
                features: Vec::new(),
            });
            Planned::offering(readings.collect(), Vec::new(), None, favoured).answer.options.concat()
        };
        assert_eq!(offered(&[0.4, 0.3, 0.2, 0.1], None), "abc");
        assert_eq!(offered(&[0.4, 0.3, 0.2, 0.1], Some(3)), "abd");
        assert_eq!(offered(&[0.8, 0.01], None), "a");
    }
}
