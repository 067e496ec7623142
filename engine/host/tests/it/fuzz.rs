//! Seeded random input for the built-ins' parsers: none may trap, and what they write they read back.

use arrow::array::{AsArray, Float64Array, StringArray};
use arrow::datatypes::{Date32Type, Float64Type};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use quern_config::PluginUse;
use quern_host::{Dialect, Failure, Kind, Plugins};
use serde_json::{Value as Json, json};

const TEXT_PIECES: &str = "0|1|07|12|31|999|2020|99999999999999999999|.|,|:|-|−|+|/|_|#| |\u{A0}|\n|\0|'|\"|\\|\\u|d83d|(|)|[|]|{|}|\
    é|ß|İ|字|😀|\u{301}|@|$|€|%|e|k|M|m|h|s|P|T|Z|am|pm|th|March|of|hundred|million|days|True|None|set|Ltd|the|Jr|Dr|&|per|sq|kg|°C|^|²";
const SQL_PIECES: &str = "1|x|`a`|\"b\"|'%Y'|'YYYY\"'|'é%'|'now'|'+1 month'|'('|?|NULL|-|/|,|(|)|(|)| DIV | IS | LIKE | REGEXP | XOR |\
    max(|date(|strftime(|to_char(|to_date(|date_format(|timestampdiff(month,|substring_index(|group_concat(|total(|iif(|\
    substring(| FROM | LIMIT | ORDER BY |::jsonb|--|;";

fn samples<T>(count: usize, strategy: impl Strategy<Value = T>) -> Vec<T> {
    let mut runner = TestRunner::deterministic();
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

fn jumbles(count: usize, pieces: &'static str, most: usize) -> Vec<String> {
    let piece = proptest::sample::select(pieces.split('|').collect::<Vec<_>>());
    samples(count, proptest::collection::vec(piece, 0..most).prop_map(|pieces| pieces.concat()))
}

fn using(plugin: &str, options: Json) -> PluginUse {
    serde_json::from_value(json!({ "plugin": plugin, "options": options })).unwrap()
}

/// Halves a failing batch down to the text at fault.
fn assert_survives(texts: &[String], call: &dyn Fn(&StringArray) -> quern_core::Result<()>) {
    if let Err(error) = call(&StringArray::from_iter_values(texts)) {
        assert!(texts.len() > 1, "{:.200}: {error}", texts[0]);
        texts.chunks(texts.len().div_ceil(2)).for_each(|half| assert_survives(half, call));
        panic!("{error}");
    }
}

#[test]
fn no_text_traps_a_normaliser_or_an_extractor() {
    let (plugins, mut texts) = (Plugins::builtin(), jumbles(30_000, TEXT_PIECES, 10));
    texts.extend(["[", "1 ", "1,", "1 hundred ", "a_", "1:", " ", "'\\"].map(|piece| piece.repeat(30_000)));
    texts.push(format!("1{}", " hundred".repeat(30_000)));
    let options =
        |name: &str| if name.ends_with("pattern") { json!({ "pattern": r"(\d+)|é" }) } else { json!({}) };
    for name in plugins.names_of(Kind::Normalizer) {
        assert_survives(&texts, &|keys| plugins.normalize(&[using(&name, options(&name))], keys).map(drop));
    }
    for name in plugins.names_of(Kind::Extractor) {
        let extractor = using(&name, options(&name));
        assert_survives(&texts, &|texts| {
            plugins.extract(&plugins.settle(&extractor, texts)?.using, texts).map(drop)
        });
    }
}

#[test]
fn no_text_traps_the_converter_or_the_classifier() {
    let plugins = Plugins::builtin();
    for text in jumbles(1500, TEXT_PIECES, 6) {
        if plugins.dimension(&text).unwrap().is_some() {
            assert_eq!(plugins.convert(&Float64Array::from(vec![2.0]), &text, &text).unwrap().value(0), 2.0);
        }
        let failure = Failure {
            code: "unknown_column".to_owned(),
            sql: text.clone(),
            message: text,
            ..Failure::default()
        };
        assert!(plugins.classify(&failure).unwrap().is_some());
    }
}

#[test]
fn no_sql_traps_the_rewriter_or_gains_a_comment() {
    let (plugins, mut rewritten) = (Plugins::builtin(), 0);
    let mut queries = jumbles(2500, SQL_PIECES, 6);
    queries.extend([
        format!("`a`{}", " + 1".repeat(900)),
        "(".repeat(5000),
        format!("`a`{}", " + 1".repeat(200_000)),
    ]);
    for (jumble, from) in
        queries.iter().zip([Dialect::Any, Dialect::Sqlite, Dialect::MySql, Dialect::Postgres].iter().cycle())
    {
        let unclosed = jumble.matches('(').count().saturating_sub(jumble.matches(')').count());
        let sql = format!("SELECT {jumble}{}", ")".repeat(unclosed));
        match plugins.rewrite(&sql, *from, Dialect::DuckDb) {
            Ok(Some(result)) => {
                assert!(
                    !result.sql.contains("--") && !result.sql.contains(';'),
                    "{sql} became {}",
                    result.sql
                );
                rewritten += 1;
            }
            Ok(None) => {}
            Err(error) => assert!(error.message.contains("this is not one"), "{:.200}: {error}", sql),
        }
    }
    assert!(rewritten > 20, "only {rewritten} were rewritten");
}

#[test]
fn a_date_is_read_back_from_each_way_of_writing_it() {
    let days = samples(500, -20_000..40_000_i32);
    for format in ["%F", "%-d %B %Y", "on %b %-d, %Y.", "%Y, %B %-d", "%d/%m/%Y", "%m/%d/%Y", "%A %d-%b-%Y"] {
        let written =
            days.iter().map(|day| Date32Type::to_naive_date_opt(*day).unwrap().format(format).to_string());
        let (plugins, texts) = (Plugins::builtin(), StringArray::from_iter_values(written));
        let settled = plugins.settle(&using("date", json!({ "as": "date" })), &texts).unwrap();
        let (_, read) = plugins.extract(&settled.using, &texts).unwrap();
        assert!(read.as_primitive::<Date32Type>().iter().eq(days.iter().copied().map(Some)), "{format}");
    }
}

#[test]
fn numbers_and_json_are_read_back() {
    let plugins = Plugins::builtin();
    let numbers = samples(500, -1e12..1e12_f64);
    let texts = StringArray::from_iter_values(numbers.iter().map(|number| format!("about {number} in all")));
    let (_, read) = plugins.extract(&using("number", json!({})), &texts).unwrap();
    assert!(read.as_primitive::<Float64Type>().iter().eq(numbers.iter().copied().map(Some)));

    let document = |(text, number): (&String, &f64)| json!({ text: [number, text, null, { "": true }] });
    let documents: Vec<Json> = jumbles(500, TEXT_PIECES, 6).iter().zip(&numbers).map(document).collect();
    let texts = StringArray::from_iter_values(documents.iter().map(Json::to_string));
    let (_, read) = plugins.extract(&using("literal", json!({})), &texts).unwrap();
    let read =
        read.as_string::<i32>().iter().map(|text| serde_json::from_str::<Json>(text.unwrap()).unwrap());
    assert!(read.eq(documents));
}
