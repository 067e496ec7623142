//! Each line of `cases.txt` is a question, ` => `, and its likeliest reading. ` // ` parts the turns of a conversation.

use quern_plan::{Schema, restate};

use super::library::{read, schema};
use crate::{Interpretation, Turn};

/// Before any plan is run, so that rivals which would agree still count against each other.
const SURE: f64 = 0.88;

fn after(turns: &str, schema: &Schema) -> Interpretation {
    let mut turns = turns.split(" // ");
    let first = read(turns.next().unwrap(), None, schema);
    turns.fold(first, |before, turn| {
        read(turn, Some(&Turn::of_plan(before.candidates()[0].plan.clone())), schema)
    })
}

#[test]
fn each_question_is_read_as_its_line_says() {
    let schema = schema();
    let mut differences = Vec::new();
    for (question, expected) in include_str!("cases.txt").lines().filter_map(|line| line.split_once(" => ")) {
        let reading = after(question, &schema);
        let best = reading.candidates().first();
        let found = match (best, reading.refusal()) {
            (_, None) => "REFUSED".to_owned(),
            _ if expected == "UNSURE" && best.is_none_or(|best| best.trust < SURE) => continue,
            (Some(best), _) => restate(&best.plan, &schema),
            (_, Some(refusal)) if refusal.is_for_want_of_a_link => "UNLINKED".to_owned(),
            (_, Some(refusal)) => format!("UNKNOWN {}", refusal.words.join(", ")),
        };
        if found != expected {
            differences.push(format!(
                "{question} => {found} ({:.2})\n    and not {expected}",
                best.map_or(0.0, |it| it.trust)
            ));
        }
    }
    assert!(differences.is_empty(), "these are read otherwise:\n{}", differences.join("\n"));
}

#[test]
fn a_question_is_read_up_to_its_limit_of_words() {
    let asked =
        |words: usize| read(&format!("{}how many books", "please ".repeat(words - 3)), None, &schema());
    assert!(!asked(120).candidates().is_empty());
    assert!(asked(4000).refusal().unwrap().error.message.contains("120"));
}

#[test]
fn the_question_that_a_refusal_proposes_is_understood() {
    let schema = schema();
    for table in ["books", "members", "delivery runs", "holidays", "things"] {
        let hint = read(&format!("How many dusty {table} are there?"), None, &schema)
            .refusal()
            .unwrap()
            .error
            .hint
            .clone();
        let proposed = hint.unwrap().split('"').nth(1).unwrap().to_owned();
        assert!(read(&proposed, None, &schema).candidates()[0].trust > 0.7, "{proposed}");
    }
}
