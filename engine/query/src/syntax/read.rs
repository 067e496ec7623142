//! Reads a parse tree's JSON, which nests far deeper than `serde_json` allows.

use quern_core::{Error, Result};

use super::Node;

/// Source positions are a third of a tree's size, and mean nothing once it is rewritten.
const DROPPED_KEYS: &str = "query_location";

/// `json` is DuckDB's own output, so only its nesting is handled here, and each scalar by `serde_json`.
pub(crate) fn tree(json: &str) -> Result<Node> {
    let malformed = || Error::internal("DuckDB gave a malformed parse tree");
    let mut open: Vec<(Node, Option<String>)> = Vec::new();
    let mut at = 0;
    while let Some(byte) = json.as_bytes().get(at) {
        at += 1;
        let value = match byte {
            b'{' | b'[' => {
                let empty =
                    if *byte == b'{' { Node::Object(Default::default()) } else { Node::Array(Vec::new()) };
                open.push((empty, None));
                continue;
            }
            b',' | b':' | b' ' | b'\n' => continue,
            b'}' | b']' => open.pop().ok_or_else(malformed)?.0,
            _ => {
                let mut scalars = serde_json::Deserializer::from_str(&json[at - 1..]).into_iter::<Node>();
                let scalar = scalars.next().and_then(Result::ok).ok_or_else(malformed)?;
                at += scalars.byte_offset() - 1;
                scalar
            }
        };
        match (open.last_mut(), value) {
            (None, value) => return Ok(value),
            (Some((Node::Array(items), _)), value) => items.push(value),
            (Some((_, key @ None)), Node::String(name)) => *key = Some(name),
            (Some((object, key)), value) => {
                let key = key.take().ok_or_else(malformed)?;
                if !key.starts_with(DROPPED_KEYS) {
                    object[key] = value;
                }
            }
        }
    }
    Err(malformed())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn any_json() -> impl Strategy<Value = Node> {
        let scalar = prop_oneof![
            Just(Node::Null),
            any::<bool>().prop_map(Node::from),
            any::<i64>().prop_map(Node::from),
            "[\\\\\"{}\\[\\],: aé\n]{0,6}".prop_map(Node::from),
        ];
        scalar.prop_recursive(5, 40, 4, |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..4).prop_map(Node::from),
                prop::collection::vec(("[a-c\"]{0,2}", inner), 0..4).prop_map(Node::from_iter),
            ]
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_json_reads_back_as_it_was_written(json in any_json()) {
            prop_assert_eq!(tree(&json.to_string()).unwrap(), json);
        }
    }

    #[test]
    fn nesting_is_not_limited() {
        assert!(tree(&format!("{}{}", "[".repeat(500), "]".repeat(500))).is_ok());
    }
}
