//! What reading a question twice tells: whether it stands alone, and what an earlier pick means today.

use quern_core::{Request, Result};
use quern_dataset::lessons::Pick;
use quern_plan::Plan;
use quern_planner::{Interpretation, Turn, has_pronoun, opens_as_follow_up};
use serde_json::{Value as Json, json};

use super::{Planner, Understood};

impl Planner<'_> {
    /// Whether the question's meaning rests on an earlier one. Where the planner cannot read it, its words decide.
    pub(crate) async fn is_follow_up(
        &self,
        question: &str,
        previous: Option<&Turn>,
        request: &Request,
    ) -> bool {
        if opens_as_follow_up(question, self.languages) {
            return true;
        }
        let points_back = has_pronoun(question, self.languages);
        if !points_back && previous.and_then(Turn::plan).is_none() {
            return false;
        }
        let Ok(Understood { view, reading, .. }) =
            self.understand(question, previous, &request.untraced()).await
        else {
            return points_back;
        };
        match (plans(&reading).next(), self.read(question, None, &view).await) {
            (Some(following), Ok(alone)) => plans(&alone).next() != Some(following),
            _ => points_back,
        }
    }

    /// The reading that was picked, with today's dates for words such as "last month". None when the question no
    /// longer has that reading.
    pub(crate) async fn picked_today(
        &self,
        question: &str,
        previous: Option<&Turn>,
        pick: &Pick,
        request: &Request,
    ) -> Result<Option<Plan>> {
        let question = pick.offer.reworded.as_deref().unwrap_or(question);
        let Understood { view, reading: today, .. } = self.understand(question, previous, request).await?;
        let then = self.read_on(vec![pick.offer.day], question, previous, &view).await?.remove(0);
        // Readings may differ in their dates alone, so the picked one is known by its place among those of its shape.
        let shape = without_values(pick.plan.clone());
        let is_alike = |plan: &&Plan| without_values(json!(plan)) == shape;
        let place = plans(&then).filter(is_alike).position(|plan| json!(plan) == pick.plan);
        Ok(place.and_then(|place| plans(&today).filter(is_alike).nth(place).cloned()))
    }
}

fn plans(reading: &Interpretation) -> impl Iterator<Item = &Plan> {
    reading.candidates().iter().map(|candidate| &candidate.plan)
}

fn without_values(part: Json) -> Json {
    match part {
        Json::Object(fields) => {
            let kept = fields.into_iter().filter(|(name, _)| name != "values");
            kept.map(|(name, field)| (name, without_values(field))).collect()
        }
        Json::Array(items) => items.into_iter().map(without_values).collect(),
        other => other,
    }
}
