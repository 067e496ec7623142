//! Fits the planner's weights: every reading of every case is run, and its rows are compared with the right ones.

mod held_out;

use std::cell::Cell;
use std::collections::HashMap;
use std::path::PathBuf;

use futures::{StreamExt, TryStreamExt};
use itertools::Itertools;
use quern_ask::PlanHandling;
use quern_config::Project;
use quern_core::{Error, ErrorCode, Request, Result};
use quern_plan::Plan;
use quern_planner::{Example, JudgedReading, Weights};
use quern_runtime::Quern;
use tokio_util::sync::CancellationToken;

pub use self::held_out::FitReport;
use crate::files;
use crate::run::check_dataset;
use crate::suite::{Behaviour, Case, ExpectedResult, Suite};
use crate::testbed::{Servers, Testbed};

#[derive(Clone, Debug, Default)]
pub struct FitOptions {
    pub suites: Vec<PathBuf>,
    /// The weights in use then only guide the search for readings.
    pub is_afresh: bool,
    pub credits: Vec<String>,
    pub jobs: usize,
    pub servers: Servers,
}

struct Labelled {
    suite: String,
    dataset: Option<String>,
    has_answer: bool,
    /// None, where there is no reading, or the turn before it has no right one.
    example: Option<Example>,
}

/// By dataset and the questions so far. None stands for a turn with no right reading.
type RightPlans<'a> = HashMap<(&'a Option<String>, Vec<&'a String>), Option<Plan>>;

/// `advance` is told how many of a suite's cases are done, and how many there are.
pub async fn fit(
    project: &Project,
    options: &FitOptions,
    cancel: &CancellationToken,
    advance: &dyn Fn(usize, usize),
) -> Result<FitReport> {
    let start = if options.is_afresh { Weights::unfitted() } else { Weights::load(project)? };
    let suites: Vec<_> = options.suites.iter().map(|name| Suite::read(name, project, false)).try_collect()?;
    let names = suites.iter().map(|suite| suite.name.clone()).collect_vec();
    let mut labelled = Vec::new();
    for suite in suites {
        let testbed = Testbed::open(suite, project, &options.servers, &|_| ()).await?;
        let found = cancel.run_until_cancelled(label_all(&testbed, options.jobs, advance)).await;
        testbed.close().await?;
        labelled.extend(found.ok_or_else(|| {
            Error::new(ErrorCode::Cancelled, "the fit was stopped, and nothing was written")
        })??);
    }
    if !labelled.iter().flat_map(|it| &it.example).flat_map(|it| &it.readings).any(|it| it.is_right) {
        return Err(Error::invalid(
            "no reading of any case gives its expected rows, so there is nothing to fit on",
        )
        .with_hint("give cases an `sql` or `rows`, and see with `quern eval` why they are not answered"));
    }
    let credits = if options.credits.is_empty() { names } else { options.credits.clone() };
    let weights = quern_planner::fit(labelled.iter().flat_map(|it| &it.example), &start).crediting(credits);
    let path = project.kb_dir().join(Weights::FILE);
    files::write(&path, weights.to_yaml())?;
    Ok(FitReport::new(&labelled, &start, project.display(&path)))
}

/// First turns come first, since a follow-up is read after the right plan of the turn before it.
async fn label_all(testbed: &Testbed, jobs: usize, advance: &dyn Fn(usize, usize)) -> Result<Vec<Labelled>> {
    let is_telling = |case: &Case| {
        let has_rows = matches!(case.expected.result, Some(ExpectedResult::Rows(_) | ExpectedResult::Sql(_)));
        case.unscored.is_none()
            && !case.needs_model
            && (has_rows || case.expected.behaviour != Behaviour::Answer)
    };
    let cases = testbed
        .cases()
        .filter(|(_, case)| is_telling(case))
        .sorted_by_key(|(_, case)| case.after.len())
        .collect_vec();
    let (mut labelled, mut plans, done) = (Vec::new(), RightPlans::new(), Cell::new(0));
    for turn in cases.chunk_by(|one, next| one.1.after.len() == next.1.after.len()) {
        let each = futures::stream::iter(turn).map(|(quern, case)| label(testbed, quern, case, &plans));
        let counted = each.buffered(jobs).inspect(|_| advance(done.replace(done.get() + 1), cases.len()));
        let found: Vec<_> = counted.try_collect().await?;
        for ((_, case), (example, right)) in turn.iter().zip(found) {
            plans.insert((&case.dataset, case.after.iter().chain([&case.question]).collect()), right);
            let has_answer = case.expected.behaviour == Behaviour::Answer;
            labelled.push(Labelled {
                suite: testbed.suite.name.clone(),
                dataset: case.dataset.clone(),
                has_answer,
                example,
            });
        }
    }
    Ok(labelled)
}

/// With the likeliest of the right plans.
async fn label(
    testbed: &Testbed,
    quern: &Quern,
    case: &Case,
    plans: &RightPlans<'_>,
) -> Result<(Option<Example>, Option<Plan>)> {
    check_dataset(quern, case)?;
    let (asker, request) = (quern.asker(), Request::local());
    let dataset = asker.service.served(case.dataset.as_deref(), &request.caller).await;
    let planner = asker.planner(
        dataset.map_err(|error| error.within(format!("case `{}`", case.id)))?,
        PlanHandling::default(),
    );
    let mut previous = None;
    for (at, earlier) in case.after.iter().enumerate() {
        previous = match plans.get(&(&case.dataset, case.after[..=at].iter().collect())) {
            Some(known) => known.clone(),
            None => planner
                .try_readings(earlier, previous, &request)
                .await?
                .0
                .into_iter()
                .next()
                .map(|it| it.plan),
        };
    }
    if previous.is_none() && !case.after.is_empty() {
        return Ok((None, None));
    }
    let judge = testbed
        .judge_of(case, true)
        .await
        .map_err(|error| error.within(format!("the gold of case `{}`", case.id)))?;
    let (tried, none) = planner.try_readings(&case.question, previous, &request).await?;
    let (dataset, mut readings, mut right) = (case.dataset.clone().unwrap_or_default(), Vec::new(), None);
    for it in tried {
        let is_right = match &it.answer {
            Some(answer) => judge.has_right_rows(answer).await?,
            None => false,
        };
        right = right.or(is_right.then_some(it.plan));
        readings.push(JudgedReading { features: it.features, result: it.result, is_right });
    }
    Ok(((!readings.is_empty()).then_some(Example { dataset, none, readings }), right))
}
