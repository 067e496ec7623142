//! Each line of `cases.txt` is a question, ` => `, and what it is read as.

use quern_plan::compile;
use quern_planner::{Candidate, Interpretation};

use crate::library::{read, schema};

#[test]
fn each_question_is_read_as_its_line_says() {
    let schema = schema();
    let restated = |candidates: Vec<Candidate>| {
        let each = candidates.iter().map(|it| compile(&it.plan, &schema).unwrap().restatement);
        each.collect::<Vec<_>>().join(" | ")
    };
    let mut differences = Vec::new();
    for (question, expected) in include_str!("cases.txt").lines().filter_map(|line| line.split_once(" =>")) {
        let found = match read(question, None, &schema) {
            Interpretation::Plans(candidates) => restated(candidates),
            Interpretation::Incomplete { choices, .. } => format!("ASKS {}", restated(choices)),
            Interpretation::NotUnderstood { words, .. } if words.is_empty() => "UNCLEAR".to_owned(),
            Interpretation::NotUnderstood { words, .. } => format!("UNKNOWN {}", words.join(", ")),
            Interpretation::Unlinked(_) => "UNLINKED".to_owned(),
            Interpretation::Refused(_) => "REFUSED".to_owned(),
        };
        if found != expected.trim() {
            differences.push(format!("{question} => {found}"));
        }
    }
    assert!(differences.is_empty(), "these are read otherwise:\n{}", differences.join("\n"));
}

#[test]
fn a_question_is_read_up_to_its_limit_of_words() {
    let asked =
        |words: usize| read(&format!("{}how many books", "please ".repeat(words - 3)), None, &schema());
    assert!(matches!(asked(120), Interpretation::Plans(_)));
    assert!(
        matches!(asked(4000), Interpretation::NotUnderstood { error, .. } if error.message.contains("120"))
    );
}
