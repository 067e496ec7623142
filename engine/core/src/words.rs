//! Names and text as words that can be compared.

use crate::names::unaccented;
use crate::wording::singular;

/// What a text is, which decides where one word ends inside a run of letters and digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextKind {
    /// A sentence: `Q1` is one word.
    Prose,
    /// The name of a table or column: `GNPOld2` is three words, and `Men's` is one.
    Identifier,
    /// A spreadsheet's header, which also holds units: `kWh`, `MPa` and `%` are each one word.
    Header,
}

/// Lower-case words without accents. `orderDate` and `order_date` are both two words.
pub fn split(text: &str, kind: TextKind) -> Vec<String> {
    let is_skipped = |letter: &char| kind == TextKind::Identifier && APOSTROPHES.contains(letter);
    let letters: Vec<char> = unaccented(text).filter(|letter| !is_skipped(letter)).collect();
    let (mut words, mut start) = (Vec::<String>::new(), 0);
    for (at, &letter) in letters.iter().enumerate() {
        if !letter.is_alphanumeric() {
            if letter == '%' && kind == TextKind::Header {
                words.push(letter.into());
            }
            start = at + 1;
        } else if let Some(word) =
            words.last_mut().filter(|_| continues(&letters[start..at], &letters[at..], kind))
        {
            word.extend(letter.to_lowercase());
        } else {
            words.push(letter.to_lowercase().collect());
            start = at;
        }
    }
    words
}

const APOSTROPHES: [char; 2] = ['\'', '’'];

/// Whether the first letter of `rest` belongs to `word`.
fn continues(word: &[char], rest: &[char], kind: TextKind) -> bool {
    let (Some(before), [here, after @ ..]) = (word.last(), rest) else { return false };
    let is_hump = here.is_uppercase() && before.is_lowercase();
    if kind == TextKind::Prose {
        return !is_hump;
    }
    let is_lower = |at: usize| after.get(at).is_some_and(|letter| letter.is_lowercase());
    // The `s` of `IDs` is a plural, and no word.
    let follows_capitals = here.is_uppercase() && is_lower(0) && (after[0] != 's' || is_lower(1));
    let is_unit_prefix = kind == TextKind::Header && word.len() == 1;
    here.is_numeric() == before.is_numeric() && (is_unit_prefix || !(is_hump || follows_capitals))
}

/// `sbCustID2` and `sb_cust_id_2` both give `sb`, `cust`, `id`, `2`.
pub fn split_identifier(name: &str) -> Vec<String> {
    split(name, TextKind::Identifier)
}

/// What an English noun's singular and plural have in common. It is for matching names, and may be no word;
/// [`singular`] is for showing them.
pub fn stem(noun: &str) -> String {
    // `cookie` and `bus` must meet the `cooky` and `buse` that the regular rules make of their plurals.
    const ENDINGS: [(&str, &str); 6] =
        [("people", "person"), ("children", "child"), ("ies", "y"), ("ie", "y"), ("use", "us"), ("is", "i")];
    if noun.len() < 3 {
        return noun.to_owned();
    }
    let noun = singular(noun);
    ENDINGS
        .iter()
        .find_map(|(ending, common)| Some(format!("{}{common}", noun.strip_suffix(ending)?)))
        .unwrap_or(noun)
}

/// Lower case with no accents.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    unaccented(text).flat_map(char::to_lowercase).collect()
}

/// The form under which a stored value and a phrase meet: folded words with single spaces.
pub fn value_key(text: &str) -> String {
    split(&fold(text).replace(APOSTROPHES, ""), TextKind::Prose).join(" ")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn identifiers_split_at_humps_and_digits() {
        assert_eq!(split_identifier("sbCustID2"), ["sb", "cust", "id", "2"]);
        assert_eq!(split_identifier("GNPOld"), ["gnp", "old"]);
        assert_eq!(split_identifier("Növény_IDs"), ["noveny", "ids"]);
        assert_eq!(split_identifier("pID of Men's"), ["p", "id", "of", "mens"]);
    }

    #[test]
    fn a_header_keeps_its_units_whole() {
        let words = split("PlantHeight2 pH (kWh/MPa, 5%)", TextKind::Header);
        assert_eq!(words, ["plant", "height", "2", "ph", "kwh", "mpa", "5", "%"]);
    }

    /// Knowledge files hold hashes of these words, by which a lesson is known again.
    #[test]
    fn prose_splits_only_at_punctuation_and_humps() {
        let words = split("What's Q1's orderDate in GNPOld, %?", TextKind::Prose);
        assert_eq!(words, ["what", "s", "q1", "s", "order", "date", "in", "gnpold"]);
    }

    #[test]
    fn a_singular_and_its_plural_have_one_stem() {
        for (one, many) in [
            ("category", "categories"),
            ("movie", "movies"),
            ("cookie", "cookies"),
            ("house", "houses"),
            ("status", "statuses"),
            ("address", "addresses"),
            ("taxi", "taxis"),
            ("salesperson", "salespeople"),
        ] {
            assert_eq!(stem(one), stem(many), "{one} and {many}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn splitting_loses_no_letter_and_makes_no_empty_word(text in "[a-cA-Cs0-2éŐß_' -]{0,12}") {
            let letters: String = fold(&text).chars().filter(|letter| letter.is_alphanumeric()).collect();
            for kind in [TextKind::Prose, TextKind::Identifier, TextKind::Header] {
                let words = split(&text, kind);
                prop_assert!(words.iter().all(|word| !word.is_empty()));
                prop_assert_eq!(&words.concat(), &letters);
            }
        }
    }
}
