//! When two texts are spellings of one thing.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// In a shorter word, one changed letter is as likely another word as a slip.
const SHORTEST_WORD_WITH_A_SLIP: usize = 8;
const LONGEST_COMPARED: usize = 200;

/// A stored value's words, without case or accents. Unlike a name's, they keep signs: `C#` is not `C`.
pub(crate) fn value_words(text: &str) -> Vec<String> {
    let is_accent = |letter: &char| is_combining_mark(*letter) && *letter < '\u{370}';
    let plain = text.nfkd().filter(|letter| !is_accent(letter) && !"'’".contains(*letter));
    let plain: String = plain.flat_map(char::to_lowercase).collect();
    let parts = plain.split(|letter: char| letter.is_whitespace() || ".,;:_/()\"".contains(letter));
    let mut words = Vec::new();
    for part in parts.filter(|part| !part.is_empty() && *part != "-") {
        // A dash at either end means something, as in `A-` and `-5`.
        if part.starts_with('-') || part.ends_with('-') {
            words.push(part.to_owned());
        } else {
            words.extend(part.split('-').filter(|word| !word.is_empty()).map(str::to_owned));
        }
    }
    words
}

/// `corp` for `corporation`, or `st` for `saint`.
pub(crate) fn is_abbreviation(short: &str, long: &str) -> bool {
    let is_its_start = short.len() >= 2 && short.len() + 3 <= long.len() && long.starts_with(short);
    is_its_start || is_contraction(short, long)
}

/// The first letter, then consonants in their order up to the last letter.
fn is_contraction(short: &str, long: &str) -> bool {
    let mut letters = long.chars();
    short.len() >= 2
        && short.len() + 2 <= long.len()
        && short.chars().next() == long.chars().next()
        && short.chars().last() == long.chars().last()
        && short.chars().skip(1).all(|letter| letter.is_alphabetic() && !"aeiou".contains(letter))
        && short.chars().all(|letter| letters.contains(&letter))
}

/// A filter's value, ready to be held against each value of a column.
pub(crate) struct Spelling<'a> {
    pub(crate) text: &'a str,
    words: Vec<String>,
}

impl<'a> Spelling<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, words: value_words(text) }
    }

    /// Whether a reader would take the two for one value.
    pub(crate) fn is_twin_of(&self, other: &Spelling) -> bool {
        if self.text == other.text || self.words.is_empty() {
            return false;
        } else if self.words.len() != other.words.len() {
            let has_digits = self.text.contains(|letter: char| letter.is_ascii_digit());
            return !has_digits && self.letters().eq(other.letters());
        }
        match self.words.iter().zip(&other.words).filter(|(a, b)| a != b).at_most_one() {
            Ok(None) => true,
            Ok(Some((a, b))) if !format!("{a}{b}").chars().all(char::is_alphabetic) => false,
            Ok(Some((a, b))) => {
                let is_long = (SHORTEST_WORD_WITH_A_SLIP..LONGEST_COMPARED)
                    .contains(&a.chars().count().max(b.chars().count()));
                self.shortens(a, b) || other.shortens(b, a) || (is_long && strsim::osa_distance(a, b) == 1)
            }
            Err(_) => false,
        }
    }

    /// A twin, or one letter away. `invalid` is no slip for `valid`, nor `Zone 3` for `Zone 2`.
    pub(crate) fn is_slip_for(&self, other: &Spelling) -> bool {
        let (a, b) = (self.words.join(" "), other.words.join(" "));
        let digits = |text: &str| text.chars().filter(char::is_ascii_digit).collect::<String>();
        let is_telling = (3..=LONGEST_COMPARED).contains(&a.len().max(b.len()));
        self.is_twin_of(other)
            || (is_telling && digits(&a) == digits(&b) && strsim::osa_distance(&a, &b) <= 1)
    }

    fn letters(&self) -> impl Iterator<Item = char> {
        self.words.iter().flat_map(|word| word.chars())
    }

    /// The start of a word stands for the word only where a full stop says so: `Port` is not `Portland`.
    fn shortens(&self, own: &str, other: &str) -> bool {
        let has_stop = || self.text.to_lowercase().contains(&format!("{own}."));
        self.words.len() > 1 && (is_contraction(own, other) || (other.starts_with(own) && has_stop()))
    }

    /// From 0 to 1, for choosing the values to suggest.
    pub(crate) fn likeness(&self, other: &Spelling) -> f64 {
        if self.is_twin_of(other) {
            return 1.0;
        } else if self.text.len().max(other.text.len()) > LONGEST_COMPARED {
            return 0.0;
        }
        let (a, b) = (self.words.join(" "), other.words.join(" "));
        let contains = |whole: &str, part: &str| part.len() >= 3 && whole.contains(part);
        let alike = 1.0
            - strsim::osa_distance(&a, &b) as f64 / a.chars().count().max(b.chars().count()).max(1) as f64;
        if contains(&a, &b) || contains(&b, &a) { 0.6 + 0.3 * alike } else { alike }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn are_twins(a: &str, b: &str) -> bool {
        let (a, b) = (Spelling::new(a), Spelling::new(b));
        assert_eq!(a.is_twin_of(&b), b.is_twin_of(&a));
        a.is_twin_of(&b)
    }

    #[test]
    fn twins_differ_in_case_accents_spacing_abbreviation_or_one_slip() {
        for (a, b) in [
            ("St. Louis", "Saint Louis"),
            ("Ft Worth", "Fort Worth"),
            ("N. Wales", "North Wales"),
            ("leeds ", "Leeds"),
            ("São Paulo", "Sao Paulo"),
            ("King-of-Prussia", "King of Prussia"),
            ("La Salle", "LaSalle"),
            ("Philadelphia", "Philadephia"),
        ] {
            assert!(are_twins(a, b), "{a} / {b}");
        }
    }

    #[test]
    fn neighbours_in_a_series_are_no_twins() {
        for (a, b) in [
            ("Season 1", "Season 2"),
            ("Part I", "Part II"),
            ("A+", "A-"),
            ("A", "A-"),
            ("C", "C#"),
            ("1.5", "15"),
            ("Austria", "Australia"),
            ("Iran", "Iraq"),
            ("New Port", "New Portland"),
            ("Rock", "Rock And Roll"),
        ] {
            assert!(!are_twins(a, b), "{a} / {b}");
        }
    }
}
