//! The types against the DuckDB that is linked.

use std::collections::HashSet;

use duckdb::Connection;
use itertools::Itertools;
use rand::prelude::*;
use serde_json::{Map, Value};

use super::json::{Unparsed, read, write};
use super::{Expr, FromItem, QueryNode, Tree};

const DEEPEST: usize = 100;
/// The keys whose text is a kind of something, and no name or value of the author's.
const KINDS: &str = "class type kind id aggregate_handling setop_type materialized limit_type null_order join_type \
    ref_type nearest_order_type with_ordinality show_type method syntax_type subquery_type comparison_type start end \
    exclude_clause";

fn apply(duckdb: &Connection, function: &str, text: &str) -> String {
    let mut statement = duckdb.prepare_cached(&format!("SELECT {function}($1::VARCHAR)::VARCHAR")).unwrap();
    statement.query_row([text], |row| row.get(0)).unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// The expressions, the tables and the queries of the corpus.
fn forms() -> [Vec<&'static str>; 3] {
    let sections = include_str!("corpus.sql").split("\n-- ").skip(1);
    sections.map(|section| section.lines().skip(1).collect()).collect_array().unwrap()
}

/// Fills each hole with a form of its kind: one drawn at random while `depth` lasts, and then the first.
fn filled(form: &str, depth: usize, forms: &[Vec<&str>; 3], random: &mut StdRng) -> String {
    let mut pieces = form.split('@');
    let mut sql = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let kind = "etq".find(&piece[..1]).unwrap();
        let drawn = if depth == 0 { forms[kind][0] } else { forms[kind].choose(random).unwrap() };
        let inner = filled(drawn, depth.saturating_sub(1), forms, random);
        sql += &if kind == 0 { format!("({inner})") } else { inner };
        sql += &piece[1..];
    }
    sql
}

/// A statement for each form.
fn statements(depth: usize, seed: u64) -> Vec<String> {
    let (forms, mut random) = (forms(), StdRng::seed_from_u64(seed));
    let starts = ["SELECT ", "FROM ", ""].into_iter().zip(&forms);
    let each = starts.flat_map(|(start, forms)| forms.iter().map(move |form| format!("{start}{form}")));
    each.map(|form| filled(&form, depth, &forms, &mut random)).collect()
}

/// Each object at or below `json`, with its JSON pointer.
fn objects<'a>(json: &'a Value, pointer: &str) -> Vec<(String, &'a Map<String, Value>)> {
    let below = |(key, child): (String, &'a Value)| objects(child, &format!("{pointer}/{key}"));
    match json {
        Value::Array(items) => (0..).map(|at: usize| at.to_string()).zip(items).flat_map(below).collect(),
        Value::Object(fields) => {
            let inner = fields.keys().cloned().zip(fields.values()).flat_map(below);
            inner.chain([(pointer.to_owned(), fields)]).collect()
        }
        _ => Vec::new(),
    }
}

fn without_locations(json: &str) -> Value {
    fn strip(json: &mut Value) {
        match json {
            Value::Array(items) => items.iter_mut().for_each(strip),
            Value::Object(fields) => {
                fields.retain(|key, _| !key.starts_with("query_location"));
                fields.values_mut().for_each(strip);
            }
            _ => {}
        }
    }
    let mut json = serde_json::from_str(json).unwrap();
    strip(&mut json);
    json
}

fn assert_round_trip(duckdb: &Connection, sql: &str, json: &str) {
    let mut tree = read(json, DEEPEST).unwrap_or_else(|why| panic!("{sql}: {why:?}")).remove(0);
    let (given, written) = (without_locations(json), write(&tree).unwrap());
    let node = "/statements/0/node";
    assert_eq!(without_locations(&written).pointer(node), given.pointer(node), "{sql}");
    let [before, after] = [json, &written].map(|json| apply(duckdb, "json_deserialize_sql", json));
    assert_eq!(before, after);

    let count = |key: &str| objects(&given, "").iter().filter(|(_, it)| it.contains_key(key)).count();
    let (expressions, queries) = (tree.nodes::<Expr>().count(), tree.nodes::<QueryNode>().count());
    let selects = count("select_list");
    assert_eq!((expressions, queries), (count("class"), count("cte_map")), "{sql}");
    assert_eq!(tree.nodes::<FromItem>().count(), count("sample") - selects, "{sql}");
    tree.visit_mut(|node: &mut Expr| {
        let seen = node.operands().into_iter().map(std::ptr::from_ref).collect_vec();
        assert_eq!(
            seen,
            node.operands_mut().into_iter().map(|it| std::ptr::from_ref(it)).collect_vec(),
            "{sql}"
        );
        let arguments = node.arguments().into_iter().map(std::ptr::from_ref).collect_vec();
        assert!(seen.ends_with(&arguments), "{sql}");
    });
}

#[test]
fn every_form_comes_back_whole_and_is_walked_whole() {
    let duckdb = Connection::open_in_memory().unwrap();
    for sql in statements(0, 0) {
        assert_round_trip(&duckdb, &sql, &apply(&duckdb, "json_serialize_sql", &sql));
    }
}

#[test]
fn forms_nested_at_random_come_back_whole() {
    let duckdb = Connection::open_in_memory().unwrap();
    let (all, mut parsed) = ([statements(1, 1), statements(2, 2)].concat(), 0);
    for sql in &all {
        let json = apply(&duckdb, "json_serialize_sql", sql);
        // Not every form may stand everywhere, such as a window inside a window.
        if !matches!(read(&json, DEEPEST), Err(Unparsed::Rejected { .. })) {
            assert_round_trip(&duckdb, sql, &json);
            parsed += 1;
        }
    }
    assert!(parsed * 10 > all.len() * 8, "{parsed} of {}", all.len());
}

#[test]
fn a_key_or_kind_that_is_renamed_dropped_or_added_is_an_error() {
    let (duckdb, mut tried) = (Connection::open_in_memory().unwrap(), HashSet::new());
    for sql in statements(0, 0) {
        let json = without_locations(&apply(&duckdb, "json_serialize_sql", &sql));
        for (pointer, object) in objects(&json, "") {
            let kinds = KINDS.split(' ').filter(|key| object.get(*key).is_some_and(Value::is_string));
            let kinds = kinds.collect_vec();
            if !tried.insert((object.keys().join(" "), kinds.iter().map(|key| &object[*key]).join(" "))) {
                continue;
            }
            let assert_refused = |change: &dyn Fn(&mut Map<String, Value>) -> Option<Value>| {
                let mut changed = json.clone();
                change(changed.pointer_mut(&pointer).and_then(Value::as_object_mut).unwrap());
                let outcome = read(&changed.to_string(), DEEPEST);
                let changed = changed.pointer(&pointer).unwrap();
                assert!(matches!(outcome, Err(Unparsed::Unknown(_))), "{sql}: {changed} gave {outcome:?}");
            };
            assert_refused(&|it| it.insert("added".to_owned(), Value::Null));
            for key in object.keys() {
                assert_refused(&|it| it.remove(key));
                assert_refused(&|it| it.remove(key).and_then(|value| it.insert(format!("{key}_2"), value)));
            }
            for key in kinds {
                let renamed = format!("NEW_{}", object[key].as_str().unwrap());
                assert_refused(&|it| it.insert(key.to_owned(), renamed.clone().into()));
            }
        }
    }
    assert!(tried.len() > 100, "{}", tried.len());
}

#[test]
fn the_error_names_what_is_unknown() {
    let json = apply(&Connection::open_in_memory().unwrap(), "json_serialize_sql", "FROM f(1) WHERE a");
    for (old, new) in [("where_clause", "filter"), ("TABLE_FUNCTION", "SCAN"), ("VALUE_CONSTANT", "LITERAL")]
    {
        let outcome = read(&json.replace(old, new), DEEPEST);
        assert!(matches!(&outcome, Err(Unparsed::Unknown(what)) if what.contains(new)), "{outcome:?}");
    }
}

#[test]
fn a_statement_that_writes_has_no_tree() {
    let duckdb = Connection::open_in_memory().unwrap();
    for statement in ["INSERT INTO t VALUES (1)", "UPDATE t SET a = 1", "DELETE FROM t"] {
        let sql = format!("WITH w AS ({statement} RETURNING *) FROM w");
        let outcome = read(&apply(&duckdb, "json_serialize_sql", &sql), DEEPEST);
        assert!(matches!(outcome, Err(Unparsed::Writes(verb)) if statement.starts_with(verb)), "{outcome:?}");
    }
}

/// DuckDB limits the depth of expressions, but not that of joins and set operations.
#[test]
fn nodes_nest_as_deeply_as_allowed_and_no_further() {
    let duckdb = Connection::open_in_memory().unwrap();
    for (start, step) in [("FROM t", ", t"), ("SELECT 1", " + 1"), ("SELECT 1", " EXCEPT SELECT 1")] {
        let json = apply(&duckdb, "json_serialize_sql", &format!("{start}{}", step.repeat(70)));
        assert!(read(&json, 72).is_ok(), "{step}");
        assert!(matches!(read(&json, 71), Err(Unparsed::TooDeep)), "{step}");
    }
}
