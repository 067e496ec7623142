//! Finds what a wrong table or column name was meant to be.

use quern_plugin::classifier::{Diagnosis, Failure, FailureClass, Recovery};

use crate::diagnosis;

const LEAST_LIKENESS: f64 = 0.6;
const MOST_NAMED: usize = 3;

/// The last part of the last name that the message's first line puts in quotes.
fn name_in(message: &str) -> Option<&str> {
    let line = message.lines().next()?;
    let quoted = line.split(['"', '`']).skip(1).step_by(2);
    let name = if line.contains("column named") { quoted.last() } else { { quoted }.next() };
    let unquoted = || line.rsplit_once("with name ").or(line.rsplit_once(": "))?.1.split([' ', '!']).next();
    name.or_else(unquoted)?.rsplit('.').next()
}

fn nearest(wrong: &str, known: impl Iterator<Item = String>) -> Option<String> {
    let wrong = wrong.to_lowercase();
    let likeness = |name: &str| {
        strsim::normalized_damerau_levenshtein(
            &wrong,
            &name.rsplit('.').next().unwrap_or(name).to_lowercase(),
        )
    };
    let (mut best, mut names) = (LEAST_LIKENESS, Vec::new());
    for name in known {
        let score = likeness(&name);
        if score > best {
            (best, names) = (score, vec![name]);
        } else if score == best && names.len() < MOST_NAMED {
            names.push(name);
        }
    }
    (!names.is_empty()).then(|| format!("the nearest in the schema: {}", names.join(", ")))
}

pub(crate) fn wrong_table(failure: &Failure) -> Diagnosis {
    let tables = failure.tables.iter().map(|table| table.name.clone());
    let advice = name_in(&failure.message).and_then(|wrong| nearest(wrong, tables));
    let advice = advice.as_deref().unwrap_or("use a table of the schema, written as source.table");
    diagnosis(failure, FailureClass::WrongTable, Recovery::InspectSchema, advice)
}

pub(crate) fn wrong_column(failure: &Failure) -> Diagnosis {
    let wrong = name_in(&failure.message);
    let columns = (failure.tables.iter())
        .flat_map(|table| table.columns.iter().map(|column| format!("{}.{column}", table.name)));
    if let Some(advice) = wrong.and_then(|wrong| nearest(wrong, columns)) {
        return diagnosis(failure, FailureClass::WrongColumn, Recovery::InspectSchema, &advice);
    }
    if let Some(text) = wrong.filter(|wrong| is_compared_in_double_quotes(&failure.sql, wrong)) {
        let hint = format!("double quotes make a name; write the text as '{text}'");
        return Diagnosis { class: FailureClass::Dialect, action: Recovery::ReviseQuery, hint };
    }
    let advice = "use a column of the schema; the fact may also lie inside a text column";
    diagnosis(failure, FailureClass::WrongColumn, Recovery::InspectSchema, advice)
}

/// MySQL and SQLite take `city = "Leeds"` for a comparison with text.
fn is_compared_in_double_quotes(sql: &str, name: &str) -> bool {
    sql.match_indices(&format!("\"{name}\"")).any(|(at, _)| {
        let before = sql[..at].trim_end_matches([' ', '(']).to_lowercase();
        ["=", "<>", " like", " in"].iter().any(|operator| before.ends_with(operator))
    })
}
