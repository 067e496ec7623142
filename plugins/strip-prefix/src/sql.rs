//! The same rules in SQL, for the dialects that can state them exactly.

use sql_regex::Dialect;

use crate::label::ALPHABETS;

pub(crate) fn any_label(dialect: Dialect) -> String {
    let (key, alphabets) = (dialect.key(), dialect.ranges(ALPHABETS));
    let letter = format!("[A-Za-z{alphabets}]");
    let word = format!("{letter}[0-9A-Za-z{alphabets}]*");
    let separator = "(?:[_:#/ ]+|-)";
    let uuid = "[0-9A-Fa-f]{8}(?:-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}";
    let rules = [
        format!("^({uuid})$"),
        format!("^{letter}.*({uuid})$"),
        format!("^{word}{separator}(?:{letter}+{separator})*(-?[0-9].*)$"),
        format!("^{word}[_:#/-](.+)$"),
        format!("^{letter}+([0-9]+)$"),
    ];
    let cases = rules.map(|rule| {
        format!("WHEN {} THEN {}", dialect.matches(key, &rule), dialect.replace(key, &rule, r"\1"))
    });
    // The commonest shape comes first, and is cut without the cost of a group.
    let is_common = dialect.matches(key, "^[A-Za-z]+_[0-9]+$");
    format!("CASE WHEN {is_common} THEN substr(key, strpos({key}, '_') + 1) {} ELSE key END", cases.join(" "))
}

pub(crate) fn listed(prefixes: &[String], dialect: Dialect) -> Option<String> {
    if prefixes.iter().any(|prefix| prefix.contains(['\'', '\\', '\0'])) {
        return None;
    }
    let case = |prefix: &String| {
        format!(
            "WHEN starts_with({}, '{prefix}') THEN substr(key, {})",
            dialect.key(),
            prefix.chars().count() + 1
        )
    };
    Some(format!("CASE {} ELSE key END", prefixes.iter().map(case).collect::<Vec<_>>().join(" ")))
}
