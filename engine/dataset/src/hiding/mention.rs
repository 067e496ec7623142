//! Whether free text, such as a note or a stored statement, names what is hidden.

use quern_core::TableRef;

use super::Hidden;
use crate::path::is_default_schema;

impl Hidden {
    /// A column whose name is an everyday word, such as `name`, counts only where its table is named too.
    pub fn is_named_in(&self, text: &str) -> bool {
        let text = text.to_lowercase().replace(TableRef::TOTALS_SUFFIX, "").replace('"', "");
        let table = self.table.table.to_lowercase().replace(TableRef::TOTALS_SUFFIX, "");
        let Some(column) = self.path.first().map(|column| column.to_lowercase()) else {
            let is_own = |owner: &str| {
                is_default_schema(owner) || self.table.parts().any(|it| it.to_lowercase() == owner)
            };
            return qualifiers(&text, &table).any(|owner| owner.is_none_or(is_own));
        };
        let is_everyday_word = column.chars().all(char::is_alphabetic);
        let is_table_named = has_word(&text, &table);
        let is_own = |owner: Option<&str>| is_table_named || (owner.is_none() && !is_everyday_word);
        qualifiers(&text, &column).any(is_own)
    }
}

/// Whether `word` stands in `text` with no letter, digit or underscore beside it.
pub fn has_word(text: &str, word: &str) -> bool {
    qualifiers(text, word).next().is_some()
}

/// For each place where `word` stands alone, the name before its dot, if there is one.
fn qualifiers<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = Option<&'a str>> {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    text.match_indices(word).filter_map(move |(at, _)| {
        let (before, after) = (&text[..at], &text[at + word.len()..]);
        let owner = before.strip_suffix('.').and_then(|rest| rest.rsplit(|it| !is_in_word(it)).next());
        (!before.ends_with(is_in_word) && !after.starts_with(is_in_word))
            .then_some(owner.filter(|it| !it.is_empty()))
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn hidden(table: &str, column: Option<&str>) -> Hidden {
        let path = column.into_iter().map(str::to_owned).collect();
        Hidden { entry: String::new(), table: TableRef::new("hr", table), path, is_extracted_from: false }
    }

    #[test]
    fn a_namesake_in_another_table_or_source_is_no_mention() {
        for (table, column, text, is_named) in [
            ("staff", Some("name"), "SELECT s.\"Name\" FROM staff s", true),
            ("staff", Some("name"), "SELECT name FROM shop", false),
            ("staff", Some("name"), "SELECT first_name FROM staff", false),
            ("staff", Some("pay"), "SELECT pay FROM staff__summary", true),
            ("staff", Some("tax_id"), "A `tax_id` has nine digits.", true),
            ("staff", Some("tax_id"), "sales.shop.tax_id", false),
            ("log", None, "FROM hr.log", true),
            ("log", None, "FROM log", true),
            ("log", None, "FROM web.log, catalog", false),
        ] {
            assert_eq!(hidden(table, column).is_named_in(text), is_named, "{text}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_full_name_is_found_in_any_text(
            table in "[a-cÉ][a-c _É]{0,4}[a-c]", column in "[a-cÉ][a-c _1É]{0,4}", around in "[a-c .\"É]{0,8}",
        ) {
            let text = format!("{around}(\"hr\".\"{table}\".\"{column}\"){around}");
            prop_assert!(hidden(&table, Some(&column)).is_named_in(&text.to_uppercase()));
            prop_assert!(hidden(&table, None).is_named_in(&text));
        }
    }
}
