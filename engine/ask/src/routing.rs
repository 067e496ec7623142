//! Choosing the dataset for a question.

use std::sync::Arc;

use futures::future::join_all;
use itertools::Itertools;
use quern_agent::schema_text::{DESCRIBED_WHOLE, vocabulary};
use quern_core::{Answer, ErrorCode, Mode, Result, StepKind};
use quern_dataset::Dataset;
use quern_dataset::knowledge::{Index, Knowledge, words};
use quern_dataset::lessons::Learned;
use serde_json::{Value as Json, json};

use crate::conversation::SessionState;
use crate::inquiry::{Asked, Concluded, Inquiry};
use crate::planning::{PlanHandling, Planned};
use crate::question::Question;

/// The planner reads values, so it is tried on the likeliest datasets only.
const PLANNED_AMONG: usize = 4;
/// A dataset whose best reading is far less likely than this does not fit, even with no rival.
const LEAST_FIT: f64 = 0.4;
/// The best dataset wins when it scores this many times the next.
const CLEAR_LEAD: f64 = 2.0;

pub(crate) enum Routed<'a> {
    To(Box<Inquiry<'a>>),
    Stopped(Box<Concluded>),
}

/// A dataset that the caller may see, with the corrections that serve them in it.
struct Offered<'a> {
    dataset: &'a Arc<Dataset>,
    learned: Result<Vec<Learned>>,
}

pub(crate) async fn route<'a>(asked: &'a Asked<'a>, question: &Question) -> Result<Routed<'a>> {
    let (service, caller) = (&asked.asker.service, &asked.request.caller);
    let (visible, last) = (service.dataset_names(caller), SessionState::last(&asked.turns, |_| true));
    let (mut text, mut name) = (question.question.trim(), question.dataset.as_deref());
    if name.is_none() && visible.len() > 1 {
        let settled = last.as_ref().and_then(|(at, previous)| match &previous.unrouted {
            Some(waiting) => Some((waiting.as_str(), previous.chosen(text)?)),
            None => previous
                .picked(text, &asked.asker.languages)
                .and(Some((text, asked.turns[*at].dataset.as_deref()?))),
        });
        let Some((waiting, chosen)) = settled.filter(|(_, name)| visible.contains(name)) else {
            return choose(asked, text, &visible).await;
        };
        (text, name) = (waiting, Some(chosen));
    }
    let dataset = service.served(name, caller).await?;
    let learned = service.learned(dataset.name(), caller).await;
    Ok(Routed::To(Box::new(Inquiry::open(asked, text, dataset, &asked.turns, &learned).await)))
}

async fn choose<'a>(asked: &'a Asked<'a>, question: &str, visible: &[&str]) -> Result<Routed<'a>> {
    let (service, request) = (&asked.asker.service, asked.request);
    let learned = join_all(visible.iter().map(|name| service.learned(name, &request.caller))).await;
    let offer = |(name, learned): (&&str, _)| Offered { dataset: &service.datasets[*name], learned };
    let offered = visible.iter().zip(learned).map(offer).collect_vec();
    let last = asked.turns.last().and_then(|turn| turn.dataset.as_deref());
    let current = visible.iter().position(|name| Some(*name) == last);
    let mut step = request.tracer.step(StepKind::Retrieval, "chose the dataset");
    let scores = scores(question, &offered, service.agent.knowledge()).await;
    step.set("scores", scores.iter().map(|(at, score)| (visible[*at], json!(score))).collect::<Json>());

    let (mut fitting, mut read) = (Vec::new(), Vec::new());
    for (at, _) in scores.iter().copied().take(PLANNED_AMONG) {
        let Offered { dataset, learned } = &offered[at];
        // Only the last turn's dataset may claim a question as a follow-up.
        let turns = if current == Some(at) { &asked.turns[..] } else { &[] };
        let mut inquiry = Inquiry::open(asked, question, dataset, turns, learned).await;
        let Ok(understood) = inquiry.understand().await else { continue };
        let planner = asked.asker.planner(&inquiry.dataset, PlanHandling::UNRUN);
        let Ok(planned) = planner.settle(&understood, &request.untraced()).await else { continue };
        match planned.answer.error.as_ref().map(|error| error.code) {
            Some(ErrorCode::NotReadOnly) => return Ok(Routed::Stopped(Box::new(planned.into()))),
            _ if !inquiry.recalled.exact.is_empty() => fitting.push((at, 1.0)),
            Some(_) => {}
            None => fitting.extend(planned.readings.first().map(|best| (at, best.probability))),
        }
        if current == Some(at) || asked.turns.iter().all(|turn| turn.dataset.as_deref() != Some(visible[at]))
        {
            inquiry.understood = Some(understood);
            read.push((at, inquiry));
        }
    }

    let likeliest = fitting.iter().map(|(_, probability)| *probability).fold(LEAST_FIT, f64::max);
    let fitting =
        fitting.into_iter().filter(|(_, it)| it * CLEAR_LEAD > likeliest).map(|(at, _)| at).collect_vec();
    let (chosen, reason) = match (&fitting[..], current, leader(&scores)) {
        (several, Some(current), _) if several.contains(&current) => (current, "as the one before was"),
        ([only], ..) => (*only, "which accounts for its words best"),
        ([], Some(current), leader) if leader.is_none_or(|leader| leader == current) => {
            (current, "as the one before was")
        }
        ([], _, Some(leader)) => (leader, "whose names fit it best"),
        ([], ..) => {
            let ranked = scores.iter().map(|(at, _)| &**offered[*at].dataset).collect_vec();
            let by_model = match asked.mode {
                Mode::Deterministic => None,
                _ => service.agent.choose_dataset(question, &ranked, &asked.budget, request).await,
            };
            match by_model.transpose()?.and_then(|chosen| visible.iter().position(|name| *name == chosen)) {
                Some(chosen) => (chosen, "which the model chose"),
                None => return Ok(which_of(question, ranked.iter().map(|dataset| dataset.name()))),
            }
        }
        (several, ..) => return Ok(which_of(question, several.iter().map(|at| visible[*at]))),
    };
    let Offered { dataset, learned } = &offered[chosen];
    dataset.require_served().await?;
    let mut inquiry = match read.into_iter().find(|(at, _)| *at == chosen) {
        Some((_, inquiry)) => inquiry,
        None => Inquiry::open(asked, question, dataset, &asked.turns, learned).await,
    };
    inquiry
        .assumptions
        .insert(0, format!("the question was put to the dataset `{}`, {reason}", dataset.name()));
    Ok(Routed::To(Box::new(inquiry)))
}

fn leader(scores: &[(usize, f64)]) -> Option<usize> {
    let ((at, best), rest) = scores.split_first()?;
    (*best > 0.0 && rest.first().is_none_or(|(_, next)| *best >= CLEAR_LEAD * next)).then_some(*at)
}

/// Every dataset's position with how well its words fit the question, the best first.
async fn scores(question: &str, offered: &[Offered<'_>], knowledge: &Knowledge) -> Vec<(usize, f64)> {
    let mut texts = Vec::new();
    for Offered { dataset, learned } in offered {
        let names = dataset.tables().await.tables;
        let mut body: Vec<String> = dataset.settings().description.iter().cloned().collect();
        if names.len() <= DESCRIBED_WHOLE {
            body.extend(dataset.describe(&names).await.tables.iter().map(|table| vocabulary(table)));
        }
        body.extend(dataset.synonyms().concat());
        body.extend(dataset.metrics().keys().chain(dataset.terms().keys()).cloned());
        let lessons = learned.iter().flatten().map(|entry| &entry.lesson);
        body.extend(lessons.map(|lesson| format!("{} {}", lesson.question, lesson.approach)));
        let own = knowledge.documents().iter().filter(|document| {
            !document.draft && document.datasets.iter().any(|name| name == dataset.name())
        });
        body.extend(own.map(|document| document.text.clone()));
        // Each word counts once, so that a large schema does not win by its size.
        let once = |text: &str| words::split(text).into_iter().unique().join(" ");
        let title = names.iter().map(|name| &*name.table).chain([dataset.name()]).join(" ");
        texts.push((once(&title), once(&body.join(" "))));
    }
    let count = texts.len();
    let hits = Index::new(texts).search(question, &[], count, |_| true);
    let found = hits.iter().filter(|hit| hit.pass < 3).map(|hit| (hit.position, hit.score));
    found.chain((0..count).map(|at| (at, 0.0))).unique_by(|(at, _)| *at).collect()
}

fn which_of<'a>(question: &str, names: impl Iterator<Item = &'a str>) -> Routed<'static> {
    let options: Vec<String> = names.map(str::to_owned).collect();
    let answer = Answer::clarification("Which dataset is this question about?", options.clone());
    let state = SessionState { options, unrouted: Some(question.to_owned()), ..SessionState::default() };
    Routed::Stopped(Box::new(Concluded { state, ..Planned::from(answer).into() }))
}
