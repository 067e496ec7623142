//! Scores an answer's text as DataAgentBench does: with the query's own `validate.py` where there is one,
//! and otherwise by looking for each value of its `ground_truth.csv`.

use std::path::Path;
use std::process::Stdio;
use std::sync::LazyLock;
use std::time::Duration;

use itertools::Itertools;
use quern_core::wording::as_text;
use quern_core::{Answer, Error, ErrorCode, Result, Status};
use regex::Regex;
use tokio::io::AsyncWriteExt;

use crate::files;

const VALIDATOR_TIME: Duration = Duration::from_secs(60);

static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:\B-)?(?:[0-9]{1,3}(?:,[0-9]{3})+\b|[0-9]+)(?:\.[0-9]+)?").expect("a fixed pattern")
});

/// What is submitted: the answer's words, then the rows that they do not hold.
pub(crate) fn submitted_text(answer: &Answer) -> String {
    if answer.status != Status::Answered {
        // A refusal's words could hold the right value by chance.
        return String::new();
    }
    let untold =
        answer.rows.iter().filter(|row| !row.iter().all(|value| answer.answer.contains(&as_text(value))));
    [answer.answer.clone()].into_iter().chain(untold.map(|row| row.iter().map(as_text).join(", "))).join("\n")
}

pub(crate) fn has_validator(query: &Path) -> bool {
    query.join("validate.py").is_file()
}

/// Why `text` is wrong, if it is.
pub(super) async fn fault(query: &Path, text: &str) -> Result<Option<String>> {
    match has_validator(query) {
        true => run_validator(&query.join("validate.py"), text).await,
        false => missing_value(&files::read_text(&query.join("ground_truth.csv"))?, text)
            .map_err(|error| error.within(query.display())),
    }
}

async fn run_validator(script: &Path, text: &str) -> Result<Option<String>> {
    let failed = |cause: String| {
        Error::new(ErrorCode::InvalidFile, format!("{} could not be run: {cause}", script.display()))
            .with_hint(
                "it needs `python3` on the PATH, with the modules that it imports; then go on with --resume",
            )
    };
    let mut python = tokio::process::Command::new("python3");
    python
        .args(["-B", "-c", include_str!("run_validator.py")])
        .arg(script)
        .current_dir(script.parent().unwrap_or(script));
    python.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
    let exchange = async {
        let mut child = python.spawn()?;
        if let Some(mut input) = child.stdin.take() {
            input.write_all(text.as_bytes()).await?;
        }
        child.wait_with_output().await
    };
    let output = tokio::time::timeout(VALIDATOR_TIME, exchange)
        .await
        .map_err(|_| failed(format!("it took over {VALIDATOR_TIME:?}")))?;
    let output = output.map_err(|cause| failed(cause.to_string()))?;
    let stderr_tail =
        || String::from_utf8_lossy(&output.stderr).lines().last().unwrap_or("it gave no verdict").to_owned();
    let (passed, reason): (bool, String) =
        serde_json::from_slice(&output.stdout).map_err(|_| failed(stderr_tail()))?;
    Ok((!passed).then_some(reason))
}

fn missing_value(truth: &str, text: &str) -> Result<Option<String>> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(truth.as_bytes());
    let unreadable = |cause| files::unreadable(Path::new("ground_truth.csv"), cause);
    let records: Vec<csv::StringRecord> = reader.records().try_collect().map_err(unreadable)?;
    let rows = records.iter().skip(has_header(&records).into());
    let values: Vec<&str> = rows.flatten().filter(|value| !value.is_empty()).collect();
    if values.is_empty() {
        return Err(Error::new(ErrorCode::InvalidFile, "ground_truth.csv holds no value"));
    }
    Ok(values.iter().find(|value| !mentions(text, value)).map(|value| format!("the answer lacks `{value}`")))
}

/// A first line of column names is told by numbers below it, or by looking like no other line.
fn has_header(records: &[csv::StringRecord]) -> bool {
    let [first, second, ..] = records else { return false };
    let is_number = |value: &str| value.parse::<f64>().is_ok();
    let is_names = |record: &csv::StringRecord| {
        record.iter().all(|value| {
            value.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_')
                && !is_number(value)
        })
    };
    (!first.iter().any(is_number) && second.iter().any(is_number))
        || (is_names(first) && !records[1..].iter().any(is_names))
}

/// Text must stand as whole words, in any case. A number must agree to two decimals.
fn mentions(text: &str, value: &str) -> bool {
    if let Some(wanted) = value.parse::<f64>().ok().filter(|number| number.is_finite()) {
        let mut numbers =
            NUMBER.find_iter(text).filter_map(|found| found.as_str().replace(',', "").parse::<f64>().ok());
        return numbers.any(|number| (number * 100.0).round() == (wanted * 100.0).round());
    }
    let (text, value) = (text.to_lowercase(), value.to_lowercase());
    text.match_indices(&value).any(|(at, _)| {
        let after = &text[at + value.len()..];
        let after = if value.len() > 3 { after.strip_prefix('s').unwrap_or(after) } else { after };
        !text[..at].ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_of_the_truth_must_be_in_the_text() {
        let cases = [
            ("OR,4.126", "It is OR, with 4.13.", true),
            ("OR,4.126", "It is Florida, with 4.13.", false),
            ("OR,4.126", "It is OR, with 4.1.", false),
            ("1990", "The 1990s.", true),
            ("1250", "There are 1,250 of them.", true),
            ("35", "There are 135.", false),
            ("name,total\nOak,3\n", "oak has 3", true),
            ("title\nOak\n\"Elm, Tall\"\n", "Elm, Tall; Oak", true),
            ("Oak\nElm\n", "Elm", false),
            ("oak\nelm\n", "elm", false),
        ];
        for (truth, text, is_right) in cases {
            assert_eq!(missing_value(truth, text).unwrap().is_none(), is_right, "{truth} in {text}");
        }
        assert!(missing_value("\n", "anything").is_err());
    }
}
