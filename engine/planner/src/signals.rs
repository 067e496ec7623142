//! What a question's function words call for, read with no grammar. Another author's plan is held to it.

use std::collections::HashSet;

use quern_core::words::value_key;

use crate::Languages;
use crate::language::Cue;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signal {
    Count,
    /// A count that is the whole of what is asked.
    HowMany,
    /// A figure for each of several groups.
    Each,
    Sum,
    Average,
    Median,
    /// The highest or the lowest of something.
    Extreme,
    Order,
    Distinct,
    Negation,
    Over,
    Under,
    AtLeast,
    AtMost,
    Either,
    /// An intersection or a quotient.
    Compound,
    /// Any other function word, which keeps its parts from being read as signals.
    Other,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Signals {
    pub found: HashSet<Signal>,
    /// The numbers that are written as words.
    pub numbers: Vec<u32>,
}

fn signals_of(cue: Cue) -> &'static [Signal] {
    match cue {
        Cue::HowMany => &[Signal::Count, Signal::HowMany],
        Cue::Count => &[Signal::Count],
        Cue::Each | Cue::Per => &[Signal::Each],
        Cue::Sum => &[Signal::Sum],
        Cue::Average | Cue::OnAverage => &[Signal::Average],
        Cue::Median => &[Signal::Median],
        Cue::Most
        | Cue::Fewest
        | Cue::Highest
        | Cue::Lowest
        | Cue::Commonest
        | Cue::Rarest
        | Cue::Top
        | Cue::Bottom => &[Signal::Extreme],
        Cue::Order | Cue::Ascending | Cue::Descending | Cue::Alphabetical => &[Signal::Order],
        Cue::Distinct => &[Signal::Distinct],
        Cue::Or => &[Signal::Either],
        Cue::Not | Cue::Non | Cue::Without | Cue::Except | Cue::Unequal => &[Signal::Negation],
        Cue::More | Cue::Over | Cue::After => &[Signal::Over],
        Cue::Less | Cue::Under | Cue::Before => &[Signal::Under],
        Cue::AtLeast | Cue::Since | Cue::OrMore => &[Signal::AtLeast],
        Cue::AtMost | Cue::Until | Cue::OrLess => &[Signal::AtMost],
        Cue::Between => &[Signal::AtLeast, Signal::AtMost],
        Cue::Both | Cue::Percentage | Cue::Share | Cue::Ratio => &[Signal::Compound],
        _ => &[Signal::Other],
    }
}

/// Each word belongs to the longest phrase that starts there, so "at least" is no "least".
pub fn signals(question: &str, languages: &Languages) -> Signals {
    let mut phrases: Vec<(String, &[Signal])> = Vec::new();
    for file in languages.all().map(|language| &language.file) {
        for (cue, known) in file.cues.iter().chain(&file.postposed) {
            phrases.extend(known.iter().map(|phrase| (value_key(phrase), signals_of(*cue))));
        }
        for adjective in &file.adjectives {
            phrases.extend(adjective.most.iter().map(|word| (value_key(word), &[Signal::Extreme][..])));
            phrases.extend(
                adjective.more.iter().map(|word| (value_key(word), &[Signal::Over, Signal::Under][..])),
            );
        }
    }
    let (text, mut signals) = (value_key(question) + " ", Signals::default());
    let mut rest = text.as_str();
    while let Some((word, after)) = rest.split_once(' ') {
        let starts_here = |phrase: &str| {
            !phrase.is_empty() && rest.strip_prefix(phrase).is_some_and(|after| after.starts_with(' '))
        };
        let here: Vec<_> = phrases.iter().filter(|(phrase, _)| starts_here(phrase)).collect();
        let longest = here.iter().map(|(phrase, _)| phrase.len()).max();
        signals.found.extend(
            here.iter().filter(|(phrase, _)| Some(phrase.len()) == longest).flat_map(|(_, found)| *found),
        );
        if longest.is_none() {
            signals.numbers.extend(languages.numbers_in(word).into_iter().map(|(_, number)| number));
        }
        rest = longest.map_or(after, |length| &rest[length + 1..]);
    }
    let signs = [
        (">=", Signal::AtLeast),
        ("<=", Signal::AtMost),
        ("!=", Signal::Negation),
        (">", Signal::Over),
        ("<", Signal::Under),
    ];
    signals.found.extend(signs.iter().find(|(sign, _)| question.contains(sign)).map(|(_, signal)| *signal));
    signals.found.remove(&Signal::Other);
    signals
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_longer_phrase_hides_the_words_in_it() {
        let read = signals("How many have at least three, or no more than 9?", &Languages::builtin());
        assert_eq!(
            read,
            Signals {
                found: [Signal::Count, Signal::HowMany, Signal::AtLeast, Signal::Either, Signal::AtMost]
                    .into(),
                numbers: vec![3]
            }
        );
    }
}
