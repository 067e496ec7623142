//! Cuts a question into tokens.

use quern_core::words::fold;
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Word,
    /// Digits, with any separators between them: a number, a date or a time.
    Digits,
    Quoted,
    Mark,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Token {
    pub kind: TokenKind,
    /// As typed, less any quotes.
    pub raw: String,
    pub folded: String,
    /// No space parts it from the token before.
    pub glued: bool,
    /// The hyphen or underscore that joins it to the token before, or the full stop between its initials.
    pub joiner: String,
    pub is_possessive: bool,
}

impl Token {
    pub(crate) fn is_capitalised(&self) -> bool {
        self.raw.chars().next().is_some_and(char::is_uppercase)
    }
}

/// What a header has in its last brackets: most often a unit.
pub(crate) fn bracketed(header: &str) -> Option<&str> {
    Some(header.rsplit_once(['(', '['])?.1.split_once([')', ']'])?.0.trim())
}

/// The tokens of a question. A hyphen or an underscore inside a word only joins its parts.
pub(crate) fn words_of(question: &str) -> Vec<Token> {
    let mut words: Vec<Token> = Vec::new();
    let mut tokens = tokenize(question).into_iter().peekable();
    while let Some(token) = tokens.next() {
        // The full stops of "U.S." end no sentence.
        let is_initial = |token: &Token| token.kind == TokenKind::Word && token.raw.chars().count() == 1;
        let last = words
            .last_mut()
            .filter(|last| token.raw == "." && token.glued && (is_initial(last) || last.joiner == "."));
        if let Some(last) = last {
            if let Some(next) = tokens.next_if(|next| next.glued && is_initial(next)) {
                last.raw += &next.raw;
                last.folded += &next.folded;
                last.joiner = token.raw;
                continue;
            } else if last.joiner == "." {
                continue;
            }
        }
        let joins = token.glued && token.kind == TokenKind::Mark && ["-", "_"].contains(&token.raw.as_str());
        let next = tokens.next_if(|next| joins && next.glued && next.kind != TokenKind::Mark);
        words.push(next.map_or(token.clone(), |next| Token { joiner: token.raw, ..next }));
    }
    words
}

pub(crate) fn tokenize(text: &str) -> Vec<Token> {
    let letters: Vec<char> = text.replace("``", "\"").replace("''", "\"").nfc().collect();
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(&first) = letters.get(at) {
        let before = at.checked_sub(1).map(|before| letters[before]);
        let after_word = before.is_some_and(char::is_alphanumeric);
        let (kind, end) = if first.is_whitespace() {
            at += 1;
            continue;
        } else if let Some(close) = closing_quote(&letters, at).filter(|_| !after_word) {
            (TokenKind::Quoted, close + 1)
        } else if is_apostrophe(first) && after_word {
            tokens.last_mut().into_iter().for_each(|owner: &mut Token| owner.is_possessive = true);
            at += if word_end(&letters, at + 1) == at + 2 && letters[at + 1] == 's' { 2 } else { 1 };
            continue;
        } else if first.is_ascii_digit() || starts_signed_number(&letters, at, after_word) {
            digits_end(&letters, at + 1)
        } else if first.is_alphanumeric() {
            (TokenKind::Word, word_end(&letters, at))
        } else {
            let is_pair =
                "<>!=".contains(first) && letters.get(at + 1).is_some_and(|next| "=>".contains(*next));
            (TokenKind::Mark, at + 1 + usize::from(is_pair))
        };
        let inside = if kind == TokenKind::Quoted { at + 1..end - 1 } else { at..end };
        let raw = letters[inside].iter().collect::<String>().trim().to_owned();
        let glued = before.is_some_and(|before| !before.is_whitespace());
        tokens.push(Token {
            kind,
            folded: fold(&raw).replace('’', "'"),
            raw,
            glued,
            joiner: String::new(),
            is_possessive: false,
        });
        at = end;
    }
    tokens
}

fn is_apostrophe(letter: char) -> bool {
    matches!(letter, '\'' | '’')
}

fn starts_signed_number(letters: &[char], at: usize, after_word: bool) -> bool {
    matches!(letters[at], '-' | '−' | '.')
        && !after_word
        && letters.get(at + 1).is_some_and(char::is_ascii_digit)
}

fn closing_quote(letters: &[char], at: usize) -> Option<usize> {
    let closers = match letters[at] {
        '"' | '“' | '„' | '”' => "\"”“",
        '\'' | '‘' | '’' => "'’",
        '`' => "`",
        '«' => "»",
        _ => return None,
    };
    (at + 1..letters.len()).find(|&end| {
        closers.contains(letters[end]) && !letters.get(end + 1).is_some_and(|next| next.is_alphanumeric())
    })
}

/// An apostrophe stays inside a word, as in `O'Brien` and `don't`, unless it is a possessive.
fn word_end(letters: &[char], mut at: usize) -> usize {
    let is_letter = |at: usize| letters.get(at).is_some_and(|letter| letter.is_alphanumeric());
    while let Some(&letter) = letters.get(at) {
        let joins =
            is_apostrophe(letter) && is_letter(at + 1) && (letters[at + 1] != 's' || is_letter(at + 2));
        if !letter.is_alphanumeric() && !joins {
            break;
        }
        at += 1;
    }
    at
}

fn digits_end(letters: &[char], mut at: usize) -> (TokenKind, usize) {
    let is_digit = |at: usize| letters.get(at).is_some_and(char::is_ascii_digit);
    while is_digit(at) || (is_digit(at + 1) && ".,-/:".contains(letters[at])) {
        at += 1;
    }
    (TokenKind::Digits, at)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn raw(text: &str) -> Vec<String> {
        tokenize(text).into_iter().map(|token| token.raw).collect()
    }

    #[test]
    fn quotes_possessives_and_numbers_are_told_apart() {
        assert_eq!(
            raw("Ann's pets' 'Kid's Books' >= -1,200.5"),
            ["Ann", "pets", "Kid's Books", ">=", "-1,200.5"]
        );
        assert_eq!(raw("don't, 2026-05-02."), ["don't", ",", "2026-05-02", "."]);
    }
}
