//! Cuts names and stored values into comparable words.

use quern_core::names::unaccented;
use unicode_normalization::UnicodeNormalization;

/// Lower case with no accents.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    unaccented(text).flat_map(char::to_lowercase).collect()
}

/// The form under which a stored value and a phrase meet: folded words with single spaces.
pub fn value_key(text: &str) -> String {
    let folded = fold(text).replace(['\'', '’'], "");
    let words: Vec<_> =
        folded.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join(" ")
}

/// `sbCustID2` and `sb_cust_id_2` both give `sb`, `cust`, `id`, `2`.
pub fn split_identifier(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.nfc().collect();
    let mut spaced = String::new();
    for (index, &here) in letters.iter().enumerate() {
        if let Some(before) = index.checked_sub(1).map(|before| letters[before]) {
            let rest = &letters[index + 1..];
            let is_plural_ending =
                rest.first() == Some(&'s') && rest.get(1).is_none_or(|c| !c.is_lowercase());
            let word_follows = rest.first().is_some_and(|next| next.is_lowercase()) && !is_plural_ending;
            let hump = here.is_uppercase() && (before.is_lowercase() || word_follows);
            if hump || here.is_numeric() != before.is_numeric() {
                spaced.push(' ');
            }
        }
        spaced.push(here);
    }
    value_key(&spaced).split(' ').filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn identifiers_split_at_humps_and_digits() {
        assert_eq!(split_identifier("sbCustID2"), ["sb", "cust", "id", "2"]);
        assert_eq!(split_identifier("GNPOld"), ["gnp", "old"]);
        assert_eq!(split_identifier("Növény_IDs"), ["noveny", "ids"]);
    }
}
