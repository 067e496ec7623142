//! Which lessons bear on a question, and how they change it.

use std::sync::{Arc, LazyLock};

use regex::Regex;

use super::{Definition, Learned};
use crate::Dataset;
use crate::knowledge::{Index, words};

static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[\p{L}\p{M}\p{N}]+").expect("a fixed pattern"));

const MOST_RETRIEVED: usize = 3;
/// The share of a lesson's keywords that a question must have, to be about the same thing.
const LEAST_OVERLAP: f64 = 0.6;
/// Words whose presence changes nothing that a question asks.
const PADDING: [&str; 16] = [
    "a", "an", "the", "please", "what", "s", "is", "are", "show", "me", "tell", "give", "list", "our", "do",
    "does",
];

/// The lessons that bear on one question.
pub struct Recalled {
    /// Links, and definitions of words that the question uses.
    pub definitions: Vec<Learned>,
    /// Lessons from questions like it, the nearest first.
    pub similar: Vec<Learned>,
    /// Those whose SQL or reading a person gave or approved for these very words, the newest first.
    pub exact: Vec<Learned>,
}

impl Recalled {
    /// Of two definitions of one name, the one later in `learned` holds.
    pub fn new(question: &str, learned: &[Learned], synonyms: &[Vec<String>]) -> Self {
        let stems = words::stems(question);
        let mut definitions: Vec<Learned> = Vec::new();
        for entry in learned {
            let Some(definition) = &entry.lesson.definition else { continue };
            let name = definition.name().map(words::stems);
            if name.as_ref().is_none_or(|name| words::has_phrase(&stems, name)) {
                let name_of =
                    |earlier: &Learned| earlier.lesson.definition.as_ref()?.name().map(words::stems);
                definitions.retain(|earlier| name.is_none() || name_of(earlier) != name);
                definitions.push(entry.clone());
            }
        }
        let asked = [words::keywords(question), words::related_keywords(question, synonyms)].concat();
        let is_similar = |at: usize| {
            let lesson = &learned[at].lesson;
            let own = words::keywords(&lesson.question);
            let shared = own.iter().filter(|word| asked.contains(word)).count();
            lesson.definition.is_none() && shared > 0 && shared as f64 >= LEAST_OVERLAP * own.len() as f64
        };
        let index = Index::new(learned.iter().map(|entry| (&entry.lesson.question, &entry.lesson.approach)));
        let hits = index.search(question, synonyms, MOST_RETRIEVED, is_similar);
        let similar = hits.iter().map(|hit| learned[hit.position].clone()).collect();
        let exact = learned.iter().rev().filter(|entry| {
            (entry.from_user || entry.approved)
                && (entry.lesson.sql.is_some() || entry.lesson.pick.is_some())
                && essence(&entry.lesson.question) == essence(question)
        });
        Self { definitions, similar, exact: exact.cloned().collect() }
    }

    /// The dataset with the definitions declared in it.
    pub fn amend(&self, dataset: &Arc<Dataset>) -> Arc<Dataset> {
        let mut settings = dataset.settings().clone();
        for definition in self.definitions.iter().filter_map(|entry| entry.lesson.definition.as_ref()) {
            definition.declare(&mut settings);
        }
        if settings == *dataset.settings() { dataset.clone() } else { dataset.amended(settings) }
    }

    /// The question with each defined phrase, in any inflection, replaced by what it means.
    pub fn reworded(&self, question: &str) -> String {
        let mut question = question.to_owned();
        for entry in &self.definitions {
            let Some(Definition::Phrase { name, means }) = &entry.lesson.definition else { continue };
            let found: Vec<_> = WORD.find_iter(&question).map(|word| word.range()).collect();
            let (length, stems) = (WORD.find_iter(name).count().max(1), words::stems(name));
            let mut spans = found.windows(length).map(|run| run[0].start..run[length - 1].end);
            if let Some(span) = spans.find(|span| words::stems(&question[span.clone()]) == stems) {
                question.replace_range(span, means);
            }
        }
        question
    }
}

/// What a question asks, whatever its case, padding or final mark. Order, signs and symbols all count.
fn essence(question: &str) -> Vec<String> {
    let spaced = question.to_lowercase().replace(['\'', '’'], " ");
    let words = spaced.split_whitespace().map(|word| word.trim_end_matches(['?', '.', ',', '!']));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    // Inside a question, "a" may be a value, as in "grade A".
    let start = words.iter().position(|word| !PADDING.contains(word)).unwrap_or(0);
    let kept = words[start..].iter().filter(|word| !["the", "please"].contains(word));
    kept.map(|word| (*word).to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lessons::Lesson;

    fn learned(question: &str, sql: Option<&str>, definition: Option<Definition>) -> Learned {
        let lesson =
            Lesson { question: question.into(), sql: sql.map(Into::into), definition, ..Lesson::default() };
        Learned {
            id: "1".into(),
            author: "ann".into(),
            created_at: chrono::Utc::now(),
            approved: false,
            from_user: true,
            lesson,
        }
    }

    #[test]
    fn stored_sql_is_replayed_only_for_the_same_question() {
        let known = [learned("What is the fare from Leeds to York for 2 people?", Some("SELECT 1"), None)];
        let replays = |question| !Recalled::new(question, &known, &[]).exact.is_empty();
        assert!(replays("show me fare from leeds to york for 2 people"));
        assert!(!replays("What is the fare from York to Leeds for 2 people?"));
        assert!(!replays("What is the fare from Leeds to York for 3 people?"));
    }

    #[test]
    fn a_phrase_is_replaced_in_any_inflection_and_the_newest_meaning_holds() {
        let phrase = |means: &str| {
            learned("", None, Some(Definition::Phrase { name: "big spender".into(), means: means.into() }))
        };
        let known = [phrase("old"), phrase("customers with spend over 100")];
        let question = "Count the Big Spenders in York";
        assert_eq!(
            Recalled::new(question, &known, &[]).reworded(question),
            "Count the customers with spend over 100 in York"
        );
        assert!(Recalled::new("Count the big orders", &known, &[]).definitions.is_empty());
    }
}
