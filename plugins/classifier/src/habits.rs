//! Spots the habits of other dialects in a query that failed, and may not even parse.

/// What to look for once spaces are squeezed out, whose habit it is, and what DuckDB has.
const HABITS: &[(&str, &str, &str)] = &[
    ("`", "MySQL", "double quotes"),
    ("selecttop", "SQL Server", "LIMIT"),
    ("date_format(", "MySQL", "strftime(value, format)"),
    ("str_to_date(", "MySQL", "strptime(text, format)"),
    ("timestampdiff(", "MySQL", "date_sub(part, start, end)"),
    ("curdate(", "MySQL", "current_date"),
    ("rand(", "MySQL", "random()"),
    ("separator''", "MySQL", "string_agg(value, separator)"),
    ("assigned)", "MySQL", "BIGINT"),
    ("asunsigned)", "MySQL", "BIGINT"),
    ("regexp''", "MySQL", "regexp_matches(text, pattern)"),
    ("rlike''", "MySQL", "regexp_matches(text, pattern)"),
    ("div", "MySQL", "//"),
    ("withrollup", "MySQL", "GROUP BY ROLLUP (...)"),
    ("to_char(", "PostgreSQL", "strftime(value, format)"),
    ("to_date(", "PostgreSQL", "strptime(text, format)"),
    ("btrim(", "PostgreSQL", "trim"),
    ("from'')", "PostgreSQL", "regexp_extract(text, pattern)"),
    ("asjsonb)", "PostgreSQL", "JSON"),
    ("::jsonb", "PostgreSQL", "JSON"),
    ("julianday(", "SQLite", "date_diff(part, start, end)"),
    ("iif(", "SQLite", "CASE"),
    ("strftime(''", "SQLite", "strftime(value::TIMESTAMP, format)"),
    ("datetime(", "SQLite", "a cast to TIMESTAMP, and INTERVAL"),
    ("date('',", "SQLite", "current_date and INTERVAL"),
    ("date('')", "SQLite", "current_date, or a cast to DATE"),
    ("time(", "SQLite", "a cast to TIME"),
    ("char(", "SQLite", "chr"),
    ("limit-1", "SQLite", "OFFSET without LIMIT"),
    ("total(", "SQLite", "coalesce(sum(value), 0)"),
    ("getdate(", "SQL Server", "now()"),
    ("nvl(", "Oracle", "coalesce"),
];

/// DuckDB reads the `MONTH` of `timestampdiff(MONTH, a, b)` as a column, and may say so first.
pub(crate) fn takes_a_unit_for_a_column(sql: &str) -> bool {
    sql.split('\'').step_by(2).any(|code| code.to_lowercase().contains("timestampdiff("))
}

pub(crate) fn first_in(sql: &str) -> Option<String> {
    // Every second piece lies between quotes, and is data.
    let code = sql.split('\'').step_by(2).collect::<Vec<_>>().join("''").to_lowercase();
    if code
        .split("limit")
        .skip(1)
        .any(|rest| rest.trim_start_matches(|it: char| it.is_ascii_digit() || it == ' ').starts_with(','))
    {
        return Some(
            "`LIMIT offset, count` is MySQL's and SQLite's; DuckDB has LIMIT count OFFSET offset".to_owned(),
        );
    }
    let words: Vec<&str> =
        code.split_inclusive(|it: char| !it.is_alphanumeric() && it != '_').map(str::trim).collect();
    let (sign, dialect, instead) = HABITS.iter().find(|(sign, ..)| {
        *sign == "`" && code.contains('`') || (0..words.len()).any(|start| spells(&words[start..], sign))
    })?;
    let shown = if *sign == "`" { "a backtick" } else { sign.trim_end_matches(['(', ')', '\'', ',']) };
    Some(format!("the query has a habit of {dialect} ({shown}); DuckDB has {instead}"))
}

/// Whether the sign is made of whole words from the start of these.
fn spells(words: &[&str], sign: &str) -> bool {
    let mut rest = sign;
    for word in words {
        match rest.strip_prefix(word) {
            Some("") => return true,
            Some(shorter) => rest = shorter,
            None => {
                return word
                    .strip_prefix(rest)
                    .is_some_and(|mark| !mark.starts_with(|it: char| it.is_alphanumeric() || it == '_'));
            }
        }
    }
    false
}
