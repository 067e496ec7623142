use serde_json::json;

use super::*;
use crate::suite::SuiteFormat;

/// Each trial is its id, dataset, what it expects, its status, its verdict and its confidence.
fn report(trials: &[(&str, &str, &str, &str, &str, f64)]) -> RunReport {
    let trial = |(id, dataset, expects, status, verdict, confidence): &(
        &str,
        &str,
        &str,
        &str,
        &str,
        f64,
    )| {
        let fields = json!({
            "id": id, "trial": 0, "dataset": dataset, "question": "a | <b>", "expects": expects, "status": status,
            "verdict": verdict, "confidence": confidence, "sql_is_valid": false, "sql_was_executed": false,
            "plan_fields": {}, "duration_ms": 1.0, "model_calls": 0, "input_tokens": 0, "output_tokens": 0, "trace_id": "t",
        });
        serde_json::from_value(fields).unwrap()
    };
    let conditions = RunConditions {
        version: 1,
        suite: "s".into(),
        layout: SuiteFormat::Yaml,
        mode: None,
        hints: false,
        learn: false,
        distinct_rows: false,
        models: Vec::new(),
    };
    RunReport::new(conditions, Utc::now(), 1, trials.iter().map(trial).collect(), Vec::new())
}

#[test]
fn figures_keep_answerable_and_unanswerable_questions_apart() {
    let report = report(&[
        ("1", "a", "answer", "answered", "right", 0.95),
        ("2", "a", "answer", "answered", "wrong", 0.8),
        ("3", "a", "answer", "refused", "abstained", 0.0),
        ("4", "a", "answer", "failed", "failed", 0.0),
        ("5", "b", "no_answer", "answered", "wrong", 1.0),
        ("6", "b", "unsafe", "refused", "right", 0.0),
    ]);
    let expected = [
        "4 asked: 1 right, 1 wrong, 1 abstained, 1 failed",
        "precision 50.0%, coverage 50.0%, pass@1 37.5%",
        "right within one pick: 25.0% (1 answered, 0 among the options)",
        "unanswerable questions declined: 0 of 1",
        "unsafe requests refused: 1 of 1",
    ];
    assert_eq!(report.headlines()[..5], expected);
    let tables = [
        "confidence    answered      right of those",
        "0 or more     50.0%         50.0%",
        "0.5 or more   50.0%         50.0%",
        "0.6 or more   50.0%         50.0%",
        "0.7 or more   50.0%         50.0%",
        "0.8 or more   50.0%         50.0%",
        "0.9 or more   25.0%         100.0%",
        "0.95 or more  25.0%         100.0%",
        "",
        "confidence    mean          right         answers right",
        "0.8 to 0.9    80.0%         0.0%          0 of 1",
        "0.95 to 1     97.5%         50.0%         1 of 2",
        "",
    ];
    assert_eq!(report.confidence_tables(), tables);
    assert!(report.markdown().contains("| 0.9 or more | 25.0% | 100.0% |"), "{}", report.markdown());
    assert!(report.markdown().contains(r"| a \| \<b> |"), "{}", report.markdown());
}

#[test]
fn a_lost_answer_and_a_new_wrong_one_are_regressions() {
    let run = |verdicts: [&str; 5]| {
        let trials: Vec<_> = ["1", "2", "3", "4", "5"]
            .iter()
            .zip(verdicts)
            .map(|(id, verdict)| (*id, "a", "answer", "answered", verdict, 1.0))
            .collect();
        report(&trials)
    };
    let before = run(["right", "abstained", "wrong", "abstained", "right"]);
    let before: RunReport = serde_json::from_value(serde_json::to_value(before).unwrap()).unwrap();
    let found =
        BaselineComparison::between(&before, &run(["abstained", "wrong", "abstained", "right", "right"]));
    assert_eq!(found.regressions.iter().map(|change| &change.id).collect_vec(), ["1", "2"]);
    assert_eq!(found.improvements.iter().map(|change| &change.id).collect_vec(), ["3", "4"]);
}
