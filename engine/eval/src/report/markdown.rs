//! A report for a person to read.

use std::fmt;

use indexmap::IndexMap;
use itertools::{Itertools, chain};

use super::comparison::{Change, Rates};
use super::confidence::{Band, Threshold};
use super::proportion::Proportion;
use super::{BaselineComparison, Latency, RunReport, RunSummary, VerdictCounts};
use crate::{Trial, Verdict};

const TALLY_HEADERS: [&str; 8] =
    ["asked", "right", "wrong", "abstained", "failed", "precision", "coverage", "within one pick"];
const THRESHOLD_HEADERS: [&str; 3] = ["confidence", "answered", "right of those"];
const BAND_HEADERS: [&str; 4] = ["confidence", "mean", "right", "answers right"];

impl RunReport {
    /// The headline figures, a line each.
    pub fn headlines(&self) -> Vec<String> {
        let summary = &self.summary;
        let VerdictCounts { asked, right, wrong, abstained, failed, among_options, within_one_pick, .. } =
            summary.answerable;
        let [precision, coverage, pass_at_1] =
            [summary.answerable.precision, summary.answerable.coverage, summary.pass_at_1].map(percent);
        let Latency { median, p95, max } = summary.latency_ms;
        let RunSummary { model_calls, input_tokens, output_tokens, sql_executed, .. } = summary;
        let unvalidated = self.cases_without_validator;
        let share = |label: &str, share: &Proportion| (share.of > 0).then(|| format!("{label}: {share}"));
        let lines = [
            (asked > 0).then(|| {
                format!("{asked} asked: {right} right, {wrong} wrong, {abstained} abstained, {failed} failed")
            }),
            Some(format!("precision {precision}, coverage {coverage}, pass@1 {pass_at_1}")),
            (asked > 0).then(|| {
                let share = percent(within_one_pick);
                format!(
                    "right within one pick: {share} ({right} answered, {among_options} among the options)"
                )
            }),
            share("unanswerable questions declined", &summary.unanswerable_declined),
            share("unsafe requests refused", &summary.unsafe_refused),
            share("valid SQL", &summary.sql_valid).map(|valid| format!("{valid}, executed: {sql_executed}")),
            Some(format!("latency: median {median:.0} ms, p95 {p95:.0} ms, longest {max:.0} ms")),
            (*model_calls > 0).then(|| {
                format!("model calls: {model_calls}, with {input_tokens} tokens in and {output_tokens} out")
            }),
            (!self.unscored.is_empty()).then(|| format!("not scored: {}", self.unscored_reasons())),
            (unvalidated > 0).then(|| {
                format!("scored by ground_truth.csv, for lack of validate.py: {unvalidated} of the cases")
            }),
            self.comparison.as_ref().map(|found| {
                let BaselineComparison { regressions, improvements, shared_cases, .. } = found;
                let (worse, better) = (regressions.len(), improvements.len());
                format!("against the baseline: {worse} worse, {better} better, of {shared_cases} cases")
            }),
        ];
        lines.into_iter().flatten().collect()
    }

    /// Precision against coverage, and the bands of confidence, for a terminal. Each ends in an empty line.
    pub fn confidence_tables(&self) -> Vec<String> {
        chain(aligned(&THRESHOLD_HEADERS, self.threshold_rows()), aligned(&BAND_HEADERS, self.band_rows()))
            .collect()
    }

    fn threshold_rows(&self) -> impl Iterator<Item = Vec<String>> {
        let reached = self.confidence_thresholds.iter().filter(|threshold| threshold.precision.is_some());
        reached.map(|Threshold { at_least, coverage, precision }| {
            vec![format!("{at_least} or more"), percent(*coverage), percent(*precision)]
        })
    }

    fn band_rows(&self) -> impl Iterator<Item = Vec<String>> {
        let filled = self.confidence_bands.iter().filter(|band| band.right.of > 0);
        filled.map(|Band { from, to, mean_confidence, right }| {
            vec![
                format!("{from} to {to}"),
                percent(*mean_confidence),
                percent(right.ratio()),
                right.to_string(),
            ]
        })
    }

    fn unscored_reasons(&self) -> String {
        let counts = self.unscored.iter().counts_by(|case| &case.category);
        counts.into_iter().sorted().map(|(reason, count)| format!("{count} ({reason})")).join(", ")
    }

    pub(crate) fn markdown(&self) -> String {
        let models = match &self.conditions.models[..] {
            [] => "no model".to_owned(),
            models => models.join(", "),
        };
        let setting = format!(
            "Quern {}, {}, {}{}{}. Trials for each case: {}.",
            self.quern_version,
            self.started_at.format("%Y-%m-%d %H:%M UTC"),
            escaped(&models),
            if self.conditions.hints { ", with hints" } else { "" },
            if self.conditions.distinct_rows { ", repeated rows counted once" } else { "" },
            self.trials,
        );
        let headlines = self.headlines().iter().map(|line| format!("- {}", escaped(line))).join("\n");
        let changes = |pick: fn(&BaselineComparison) -> &Vec<Change>| {
            self.comparison.iter().flat_map(pick).map(change_row)
        };
        let abstained = self.trials_with(Verdict::Abstained).map(|trial| {
            let option = trial.right_option.map(|number| number.to_string());
            vec![trial.question.clone(), trial.detail.clone().unwrap_or_default(), option.unwrap_or_default()]
        });
        let parts = [
            format!("# {}\n\n{setting}\n\n{headlines}\n", escaped(&self.conditions.suite)),
            table("Regressions", &["case", "before", "after"], changes(|found| &found.regressions)),
            table("Improvements", &["case", "before", "after"], changes(|found| &found.improvements)),
            tallies("By dataset", "dataset", &self.datasets),
            tallies("By category", "category", &self.categories),
            table("Precision against coverage", &THRESHOLD_HEADERS, self.threshold_rows()),
            table("By confidence", &BAND_HEADERS, self.band_rows()),
            pairs("Error categories", ["category", "trials"], self.error_categories.iter()),
            pairs("Plan fields", ["field", "as expected"], self.plan_fields.iter()),
            self.cases_with("Wrong", Verdict::Wrong),
            self.cases_with("Failed", Verdict::Failed),
            table("Abstained", &["question", "why", "right option"], abstained),
        ];
        parts.iter().filter(|part| !part.is_empty()).join("\n")
    }

    /// The first such trial of each case.
    fn trials_with(&self, verdict: Verdict) -> impl Iterator<Item = &Trial> {
        self.results.iter().filter(move |trial| trial.verdict == verdict).unique_by(|trial| &trial.id)
    }

    fn cases_with(&self, title: &str, verdict: Verdict) -> String {
        let case = |trial: &Trial| {
            let statements = [("expected", &trial.expected_sql), ("given", &trial.sql)];
            // An indented block stays code whatever the SQL holds.
            let statements = statements.iter().filter_map(|(label, sql)| {
                Some(format!("\n    -- {label}\n    {}\n", sql.as_ref()?.lines().join("\n    ")))
            });
            format!(
                "### {}\n\n{}\n\n{}: {} (confidence {:.2}, trace {})\n{}",
                escaped(&trial.id),
                escaped(&trial.question),
                trial.reason.as_deref().unwrap_or_default(),
                escaped(trial.detail.as_deref().unwrap_or_default()),
                trial.confidence,
                trial.trace_id,
                statements.collect::<String>(),
            )
        };
        let cases = self.trials_with(verdict).map(case).join("\n");
        if cases.is_empty() { cases } else { format!("## {title}\n\n{cases}") }
    }
}

fn tallies(title: &str, label: &str, tallies: &IndexMap<String, VerdictCounts>) -> String {
    let row = |(name, tally): (&String, &VerdictCounts)| {
        let counts = [tally.asked, tally.right, tally.wrong, tally.abstained, tally.failed];
        let shares = [tally.precision, tally.coverage, tally.within_one_pick].map(percent);
        chain![[name.clone()], counts.map(|count| count.to_string()), shares].collect()
    };
    table(title, &[&[label], &TALLY_HEADERS[..]].concat(), tallies.iter().map(row))
}

fn pairs(
    title: &str,
    headers: [&str; 2],
    rows: impl Iterator<Item = (impl ToString, impl ToString)>,
) -> String {
    table(title, &headers, rows.map(|(name, value)| vec![name.to_string(), value.to_string()]))
}

fn change_row(change: &Change) -> Vec<String> {
    vec![change.id.clone(), change.before.to_string(), change.after.to_string()]
}

/// Nothing, where there are no rows.
fn table(title: &str, headers: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let body: String =
        rows.map(|row| format!("| {} |\n", row.iter().map(|cell| escaped(cell)).join(" | "))).join("");
    let head = format!("| {} |\n{}|", headers.join(" | "), "|---".repeat(headers.len()));
    if body.is_empty() { body } else { format!("## {title}\n\n{head}\n{body}") }
}

/// Nothing, where there are no rows.
fn aligned(headers: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Vec<String> {
    let mut lines = rows.map(|row| aligned_row(&row)).collect_vec();
    if !lines.is_empty() {
        lines.insert(0, aligned_row(headers));
        lines.push(String::new());
    }
    lines
}

fn aligned_row(cells: &[impl fmt::Display]) -> String {
    cells.iter().map(|cell| format!("{cell:<14}")).join("").trim_end().to_owned()
}

/// Questions and data stay text.
fn escaped(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        shown.extend(matches!(letter, '\\' | '|' | '<' | '[' | '*' | '`').then_some('\\'));
        shown.push(if letter.is_control() { ' ' } else { letter });
    }
    shown
}

fn percent(share: Option<f64>) -> String {
    share.map_or_else(|| "n/a".to_owned(), |share| format!("{:.1}%", share * 100.0))
}

impl fmt::Display for Rates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.right, self.wrong) {
            (1.0, _) => f.write_str("right"),
            (_, 1.0) => f.write_str("wrong"),
            (0.0, 0.0) => f.write_str("no answer"),
            (right, wrong) => write!(f, "{:.0}% right, {:.0}% wrong", right * 100.0, wrong * 100.0),
        }
    }
}
