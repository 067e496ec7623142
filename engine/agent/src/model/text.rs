//! Reading what models write, and measuring what they are sent.

use serde_json::Value as Json;

const REASONING_TAGS: [&str; 3] = ["think", "thinking", "reasoning"];

/// An estimate that errs high, since no one tokeniser serves every provider.
pub(crate) fn tokens(text: &str) -> usize {
    text.len().div_ceil(3)
}

/// The reply without the reasoning that some models put before it.
pub(crate) fn without_reasoning(reply: &str) -> &str {
    let mut rest = reply.trim();
    loop {
        let before = rest.len();
        for tag in REASONING_TAGS {
            let (open, close) = (format!("<{tag}>"), format!("</{tag}>"));
            if rest.starts_with(&open) {
                rest = rest.split_once(&close).map_or("", |(_, after)| after).trim();
            } else if let Some((thought, after)) = rest.split_once(&close) {
                // Some chat templates open the tag themselves, so that only its end is in the reply.
                if !thought.contains(&open) && (thought.ends_with('\n') || after.starts_with('\n')) {
                    rest = after.trim();
                }
            }
        }
        if rest.len() == before {
            return rest;
        }
    }
}

/// The JSON object in a reply, which may be fenced or have prose round it.
pub(crate) fn json_object(reply: &str) -> Option<Json> {
    // Only the first brace is tried: a later one may open a mere part of a broken object.
    let body = fenced(reply).unwrap_or(reply);
    let start = body.find('{')?;
    serde_json::Deserializer::from_str(&body[start..]).into_iter::<Json>().next()?.ok()
}

/// The statement in a reply that is SQL, bare or fenced. Writes count, so that the guard refuses them.
pub(crate) fn sql_statement(reply: &str) -> Option<&str> {
    let is_fenced = fenced(reply).is_some();
    let body = fenced(reply).unwrap_or(reply).trim();
    let first_word: String = without_comments(body)
        .trim_start_matches(|c: char| c == '(' || c.is_whitespace())
        .chars()
        .take_while(char::is_ascii_alphabetic)
        .collect();
    const OPENERS: [&str; 11] =
        ["select", "with", "from", "pivot", "insert", "update", "delete", "drop", "create", "alter", "copy"];
    // Prose can open with "With" or "From" too, but it is capitalised like a sentence.
    let like_prose = first_word != first_word.to_uppercase() && first_word != first_word.to_lowercase();
    (OPENERS.contains(&first_word.to_lowercase().as_str()) && (is_fenced || !like_prose)).then_some(body)
}

fn without_comments(mut sql: &str) -> &str {
    loop {
        sql = sql.trim_start();
        sql = match (sql.strip_prefix("--"), sql.strip_prefix("/*")) {
            (Some(rest), _) => rest.split_once('\n').map_or("", |(_, after)| after),
            (_, Some(rest)) => rest.split_once("*/").map_or("", |(_, after)| after),
            _ => return sql,
        };
    }
}

fn fenced(reply: &str) -> Option<&str> {
    if reply.trim_start().starts_with('{') {
        return None;
    }
    let (_, opened) = reply.split_once("```")?;
    let (inside, _) = opened.split_once("```")?;
    let untagged = ["sql", "json", "duckdb"].iter().find_map(|tag| {
        inside.get(..tag.len()).filter(|start| start.eq_ignore_ascii_case(tag)).map(|_| &inside[tag.len()..])
    });
    Some(untagged.unwrap_or(inside))
}

/// Marks text as data. The text cannot close the mark itself.
pub(crate) fn as_data(text: &str) -> String {
    let lowered = text.to_ascii_lowercase();
    let mut marked = String::from("<data>\n");
    for (at, character) in text.char_indices() {
        let opens_mark =
            character == '<' && lowered[at + 1..].trim_start_matches([' ', '/']).starts_with("data");
        marked.push(if opens_mark { '‹' } else { character });
    }
    marked + "\n</data>"
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::json;

    use super::*;

    #[test]
    fn reasoning_is_left_out_however_it_is_opened() {
        assert_eq!(without_reasoning("<think>SELECT 2</think>\nSELECT 1"), "SELECT 1");
        assert_eq!(without_reasoning("maybe SELECT 2\n</think>\nSELECT 1"), "SELECT 1");
        assert_eq!(without_reasoning("<think>never closed SELECT 2"), "");
        assert_eq!(without_reasoning("SELECT '</think>'"), "SELECT '</think>'");
    }

    #[test]
    fn a_statement_is_kept_whole() {
        let sql = "WITH a AS (SELECT 1) SELECT * FROM a";
        assert_eq!(sql_statement(sql), Some(sql));
        assert_eq!(sql_statement(&format!("Here it is:\n```sql\n{sql}\n```\nDone.")), Some(sql));
        assert_eq!(sql_statement("-- why\nselect 1"), Some("-- why\nselect 1"));
        assert_eq!(sql_statement("With these tables I cannot say."), None);
    }

    #[test]
    fn a_broken_object_is_not_read_in_part() {
        assert_eq!(json_object("Sure: {\"a\": 1} there"), Some(json!({"a": 1})));
        assert_eq!(json_object("{\"a\": {\"b\": 1}, \"c\""), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn no_reply_breaks_a_reader_or_escapes_its_mark(
            reply in "(</?data>|</DATA >|</?think>|```|sql|--|/\\*|\\{|\\}|\n|é|select|.){0,24}"
        ) {
            let _ = (json_object(&reply), sql_statement(without_reasoning(&reply)));
            prop_assert_eq!(as_data(&reply).to_lowercase().matches("</data").count(), 1);
        }
    }
}
