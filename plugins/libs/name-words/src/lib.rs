//! Splits a name into plain lower-case words, for the `person-name` and `company-name` normalisers.

use unicode_normalization::UnicodeNormalization;

/// Accents and apostrophes are dropped. Any other mark parts two words, unless it is in `kept`.
pub fn words(name: &str, kept: &[char]) -> Vec<String> {
    let mut plain = String::with_capacity(name.len());
    for character in name.nfkd().flat_map(char::to_lowercase) {
        match character {
            '\u{300}'..='\u{36F}' | '\'' | '’' | 'ʼ' | '`' | '\u{AD}' | '\u{200B}' => {}
            'ß' => plain.push_str("ss"),
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'þ' => plain.push_str("th"),
            'ø' => plain.push('o'),
            'ł' => plain.push('l'),
            'đ' | 'ð' => plain.push('d'),
            'ı' => plain.push('i'),
            'ς' => plain.push('σ'),
            _ if is_part_of_a_word(character) || kept.contains(&character) => plain.push(character),
            _ => plain.push(' '),
        }
    }
    plain.split_whitespace().map(|word| word.nfc().collect()).collect()
}

fn is_part_of_a_word(character: char) -> bool {
    character.is_alphanumeric() || unicode_normalization::char::is_combining_mark(character)
}
