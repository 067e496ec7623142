//! The `grounded` check: every number in a model's words must trace to a result.

use std::sync::LazyLock;

use itertools::Itertools;
use quern_core::{Check, Outcome};
use quern_planner::Languages;
use regex::Regex;
use serde_json::Value as Json;

pub(crate) const GROUNDED: &str = "grounded";

/// The name of every check that an answer can have.
pub fn check_names() -> impl Iterator<Item = &'static str> {
    quern_query::check_names().chain([GROUNDED])
}

static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    let digits = r"(?:[0-9]{1,3}(?:,[0-9]{3})+\b|[0-9]+)(?:\.[0-9]+)?|\B\.[0-9]+";
    let scale = r"\s?%|\s(?:percent|thousand|million|billion)\b|[kMB]\b";
    Regex::new(&format!(r"(?<sign>\B[-−])?(?<digits>{digits})(?<scale>{scale})?")).expect("a fixed pattern")
});
static LIST_MARK: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^\s*[0-9]{1,3}[.)][ \t]+(\S)").expect("a fixed pattern"));

/// A number as it was written.
struct Written<'a> {
    text: &'a str,
    value: f64,
    /// Without separators, for integers too long for a float.
    digits: String,
    decimals: i32,
    scale: f64,
}

fn numbers_in(text: &str) -> impl Iterator<Item = Written<'_>> {
    NUMBER.captures_iter(text).filter_map(|found| {
        let digits = found["digits"].replace(',', "");
        let size: f64 = digits.parse().ok()?;
        let scale = match found.name("scale").map(|scale| scale.as_str().trim()) {
            Some("%" | "percent") => 0.01,
            Some("thousand" | "k") => 1e3,
            Some("million" | "M") => 1e6,
            Some("billion" | "B") => 1e9,
            _ => 1.0,
        };
        Some(Written {
            text: found.get(0)?.as_str(),
            value: if found.name("sign").is_some() { -size } else { size },
            decimals: digits.split_once('.').map_or(0, |(_, fraction)| fraction.len().min(300) as i32),
            digits,
            scale,
        })
    })
}

/// The numbers that a text may use.
pub(crate) struct Grounds {
    languages: Languages,
    /// Measures, which the text may round.
    values: Vec<f64>,
    /// Digits inside names, dates and the question, which it must quote.
    quoted: std::collections::HashSet<String>,
}

impl Grounds {
    pub(crate) fn new(languages: &Languages) -> Self {
        Self { languages: languages.clone(), values: Vec::new(), quoted: Default::default() }
    }

    pub(crate) fn add_text(&mut self, text: &str) {
        let in_words = self.languages.numbers_in(text);
        self.quoted.extend(in_words.iter().map(|(_, number)| plain(&number.to_string())));
        for number in numbers_in(text) {
            self.quoted.extend(number.text.split(',').map(plain));
            self.quoted.insert(plain(&number.digits));
        }
    }

    pub(crate) fn add_cell(&mut self, cell: &Json) {
        match cell {
            Json::Number(number) => self.values.extend(number.as_f64()),
            Json::String(text) => {
                let decimal = text.parse::<f64>().ok();
                self.values.extend(decimal);
                if decimal.is_none_or(|decimal| decimal.abs() >= 1e15) {
                    self.add_text(text);
                }
            }
            Json::Array(items) => items.iter().for_each(|item| self.add_cell(item)),
            Json::Object(fields) => fields.values().for_each(|field| self.add_cell(field)),
            Json::Null | Json::Bool(_) => {}
        }
    }

    pub(crate) fn check(&self, text: &str) -> Check {
        let text = LIST_MARK.replace_all(text, "$1");
        let in_words = self.languages.numbers_in(&text);
        // "One" is as often a pronoun or an article.
        let in_words = in_words.iter().filter(|(_, number)| *number != 1).map(|(text, number)| Written {
            text,
            value: f64::from(*number),
            digits: number.to_string(),
            decimals: 0,
            scale: 1.0,
        });
        let loose: Vec<&str> = numbers_in(&text)
            .chain(in_words)
            .filter(|number| !self.supports(number))
            .map(|number| number.text)
            .unique()
            .collect();
        if loose.is_empty() {
            return Check::new(
                GROUNDED,
                Outcome::Pass,
                "every number in the text is in a result or the question",
            );
        }
        Check::new(GROUNDED, Outcome::Fail, format!("no result holds {}", loose.join(", ")))
            .with_hint("compute each number with SQL and write it in digits, or leave it out of the text")
            .with_fact("numbers", loose)
    }

    fn supports(&self, number: &Written) -> bool {
        if self.quoted.contains(&plain(&number.digits)) {
            return true;
        }
        let half_step = 0.5 * 10f64.powi(-number.decimals) * (1.0 + 1e-9);
        let rounds_to_it =
            |value: f64| (value - number.value).abs() <= half_step + value.abs() * f64::EPSILON;
        let is_exact_enough = number.decimals > 0 || number.value.abs() < 1e15;
        // A percentage may be stored as such or as a fraction, but "3 million" is never 3.
        is_exact_enough
            && self.values.iter().any(|&value| {
                rounds_to_it(value / number.scale) || (number.scale < 1.0 && rounds_to_it(value))
            })
    }
}

/// `05` and `5`, or `4.50` and `4.5`, are one number.
fn plain(digits: &str) -> String {
    let digits =
        if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.') } else { digits };
    digits.trim_start_matches('0').to_owned()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::json;

    use super::*;

    fn passes(text: &str, cells: Json) -> bool {
        let mut grounds = Grounds::new(&Languages::builtin());
        grounds.add_cell(&cells);
        grounds.check(text).outcome == Outcome::Pass
    }

    #[test]
    fn a_number_may_be_rounded_scaled_or_quoted() {
        assert!(passes("3.55 on average, over 1,250 reviews.", json!([3.547008, 1250])));
        assert!(passes("12.5% of 1.2 million", json!([0.125, "1234567.89"])));
        assert!(passes("1. Route 66, on 5 March 2019\n2. -4", json!(["Route 66", "2019-03-05", -4])));
    }

    #[test]
    fn a_number_that_is_merely_close_fails() {
        assert!(!passes("3.54", json!([3.547008])));
        assert!(!passes("3 million", json!([3])));
        assert!(!passes("a gain of 4", json!([-4])));
        assert!(!passes("42.", json!([41])));
        assert!(!passes("9007199254740992", json!(["9007199254740993"])));
    }

    #[test]
    fn a_number_in_words_is_held_to_the_cells_too() {
        assert!(passes("Seven shops; the best one is Four Seasons.", json!([7, "Four Seasons"])));
        assert!(!passes("Seven shops.", json!([4])));
        assert!(!passes("Hét bolt van.", json!([4])));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_rounding_of_a_cell_passes_and_its_neighbour_fails(value in -1e9..1e9_f64, decimals in 0..5_usize) {
            let (rounded, neighbour) = (format!("It is {value:.decimals$}."), format!("It is {:.decimals$}.", value + 2.0));
            prop_assert!(passes(&rounded, json!([value])));
            prop_assert!(!passes(&neighbour, json!([value])));
        }
    }
}
