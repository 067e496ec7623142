//! Splits a PostgreSQL script into statements, as `psql` does.

/// Takes a script line by line, so that a dump of any size is read in little memory.
#[derive(Default)]
pub(crate) struct StatementSplitter {
    statement: String,
    inside: Inside,
}

#[derive(Default, PartialEq)]
enum Inside {
    #[default]
    Code,
    Quotes {
        quote: char,
        has_escapes: bool,
    },
    /// With its whole delimiter, such as `$body$`.
    Dollars(String),
    /// With its depth.
    Comment(usize),
}

impl StatementSplitter {
    pub(crate) fn is_between_statements(&self) -> bool {
        self.inside == Inside::Code && self.statement.trim().is_empty()
    }

    /// The statements that end in `line`, without comments or the final `;`.
    pub(crate) fn feed(&mut self, line: &str) -> Vec<String> {
        let (mut ended, mut rest) = (Vec::new(), line);
        while let Some(first) = rest.chars().next() {
            if self.inside == Inside::Code && first == ';' {
                ended.extend(self.finish());
                rest = &rest[1..];
            } else {
                rest = &rest[self.take(first, rest)..];
            }
        }
        ended
    }

    /// The last statement, where it has no `;`.
    pub(crate) fn finish(&mut self) -> Option<String> {
        Some(std::mem::take(&mut self.statement).trim().to_owned()).filter(|statement| !statement.is_empty())
    }

    /// Takes one token's worth from the start of `rest`, and says how many bytes that was.
    fn take(&mut self, first: char, rest: &str) -> usize {
        let mut length = first.len_utf8();
        match &mut self.inside {
            Inside::Comment(depth) if rest.starts_with("/*") => {
                *depth += 1;
                return 2;
            }
            Inside::Comment(depth) if rest.starts_with("*/") => {
                self.inside = if *depth == 1 { Inside::Code } else { Inside::Comment(*depth - 1) };
                return 2;
            }
            Inside::Comment(_) => return length,
            Inside::Code if rest.starts_with("--") => return rest.find('\n').unwrap_or(rest.len()),
            Inside::Code if rest.starts_with("/*") => {
                self.inside = Inside::Comment(1);
                self.statement.push(' ');
                return 2;
            }
            Inside::Code if first == '\'' || first == '"' => {
                let before_prefix = self.statement.strip_suffix(['e', 'E']).filter(|_| first == '\'');
                let has_escapes = before_prefix.is_some_and(|before| !before.ends_with(is_in_word));
                self.inside = Inside::Quotes { quote: first, has_escapes };
            }
            Inside::Code if first == '$' && !self.statement.ends_with(is_in_word) => {
                let tag = rest[1..].split_once('$').map(|(tag, _)| tag);
                if let Some(tag) = tag.filter(|tag| {
                    tag.chars().all(is_in_word) && !tag.starts_with(|c: char| c.is_ascii_digit())
                }) {
                    length = tag.len() + 2;
                    self.inside = Inside::Dollars(rest[..length].to_owned());
                }
            }
            Inside::Quotes { quote, has_escapes }
                if (first == '\\' && *has_escapes) || (first == *quote && rest[1..].starts_with(*quote)) =>
            {
                length += rest[1..].chars().next().map_or(0, char::len_utf8);
            }
            Inside::Quotes { quote, .. } if first == *quote => self.inside = Inside::Code,
            Inside::Dollars(delimiter) if rest.starts_with(delimiter.as_str()) => {
                length = delimiter.len();
                self.inside = Inside::Code;
            }
            _ => {}
        }
        self.statement.push_str(&rest[..length]);
        length
    }
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

pub(crate) fn statements(script: &str) -> Vec<String> {
    let mut splitter = StatementSplitter::default();
    let mut all = splitter.feed(script);
    all.extend(splitter.finish());
    all
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn only_a_bare_semicolon_ends_a_statement() {
        let script = "-- it's; a note\nSELECT 'a;''b', \"c;\" /* x; /* y; */ z; */;\nDO $f$ a; $$ b; $f$; SELECT E'\\';', 'x\\'; SELECT $1, a$b$";
        let expected =
            ["SELECT 'a;''b', \"c;\"", "DO $f$ a; $$ b; $f$", "SELECT E'\\';', 'x\\'", "SELECT $1, a$b$"];
        assert_eq!(statements(script), expected);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn quoted_text_comes_through_whole(texts in prop::collection::vec("[;'\"$\\\\/*\n é-]{0,12}", 0..5)) {
            let written: Vec<String> = texts.iter().map(|text| format!("SELECT '{}'", text.replace('\'', "''"))).collect();
            let mut splitter = StatementSplitter::default();
            let mut read: Vec<String> = written.join(";\n").split_inclusive('\n').flat_map(|line| splitter.feed(line)).collect();
            read.extend(splitter.finish());
            prop_assert_eq!(read, written);
        }

        #[test]
        fn any_text_is_split_without_growing(script in "[;'\"$\\\\/*\n éEa1-]{0,40}") {
            prop_assert!(statements(&script).concat().len() <= script.len());
        }
    }
}
