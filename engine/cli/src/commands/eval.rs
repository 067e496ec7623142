//! `quern eval`.

use indicatif::{ProgressBar, ProgressStyle};
use quern_core::Result;
use quern_eval::{Event, Finished, Options, Verdict};

use crate::invocation::{Exit, Invocation};
use crate::terminal::printable;

const MOST_CASES_LISTED: usize = 20;

pub(crate) async fn run(options: Options, invocation: &Invocation) -> Result<Exit> {
    let options = Options { dataset: invocation.dataset.clone(), ..options };
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {elapsed} {wide_msg}");
    let bar = ProgressBar::new(0).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let notify = |event: Event| match event {
        Event::Loading(dump) => bar.suspend(|| eprintln!("loading {}", dump.display())),
        Event::Starting(trials) => bar.set_length(trials as u64),
        Event::Scored(trial) => {
            bar.set_message(printable(&trial.id));
            bar.inc(1);
        }
    };
    let finished =
        quern_eval::run(&invocation.project, &options, &invocation.request().cancel, &notify).await;
    bar.finish_and_clear();

    let finished = finished?;
    let report = &finished.report;
    invocation.print(report, || summary(&finished, options.strict, invocation));
    let has_regressed = report.comparison.iter().any(|comparison| !comparison.regressions.is_empty());
    let all_are =
        |verdict| !report.results.is_empty() && report.results.iter().all(|trial| trial.verdict == verdict);
    let has_failed =
        has_regressed || all_are(Verdict::Failed) || (options.strict && !all_are(Verdict::Right));
    Ok(if has_failed { Exit::Failed } else { Exit::Done })
}

fn summary(Finished { report, folder }: &Finished, is_strict: bool, invocation: &Invocation) -> String {
    let mut lines: Vec<String> = (report.results.iter())
        .filter_map(|trial| {
            let label = match trial.verdict {
                Verdict::Wrong => "wrong",
                Verdict::Failed => "failed",
                Verdict::Abstained if is_strict => "abstained",
                _ => return None,
            };
            Some(format!("{label}: {}\n  {}", trial.id, trial.detail.as_deref().unwrap_or_default()))
        })
        .collect();
    lines.dedup();
    if lines.len() > MOST_CASES_LISTED {
        let more = lines.drain(MOST_CASES_LISTED..).count();
        lines.push(format!("and {more} more"));
    }
    let regressions = report.comparison.iter().flat_map(|comparison| &comparison.regressions);
    lines.extend(
        regressions
            .map(|change| format!("regression: {}: was {}, now {}", change.id, change.before, change.after)),
    );
    lines.extend((!lines.is_empty()).then(String::new));
    lines.extend(report.headlines());
    lines.push(format!("report: {}", invocation.project.display(&folder.join("report.md"))));
    lines.join("\n")
}
