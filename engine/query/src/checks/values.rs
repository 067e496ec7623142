//! `unknown_value`: a filter's value that is not in its column, or that has a near twin there.

use std::borrow::Cow;

use arrow::array::{Array, StringArray};
use itertools::Itertools;
use quern_config::PluginUse;
use quern_core::names::quote_text;
use quern_core::{Check, CheckName, Collation, Outcome, Result, Value};
use quern_sources::Filter;

use super::{or_unmeasured, quoted};
use crate::bind::facts::ValueTest;
use crate::read::{Extent, Probe, Reading};
use crate::spelling::Spelling;
use crate::statement::Statement;
use crate::syntax::Syntax;

/// In a larger table twins are sought in a sample, so that a look-up by index stays quick.
const LARGEST_SEARCHED: u64 = 250_000;
const MOST_DISTINCT_VALUES: usize = 50_000;
/// Each is held against every value of the column. The rest of a long list is only tested for presence.
const MOST_COMPARED: usize = 10;
const MOST_SUGGESTIONS: usize = 3;
const LEAST_LIKENESS: f64 = 0.5;

fn probe(test: &ValueTest, extent: Extent, statement: &Statement) -> Probe {
    let input = &statement.facts.scans[test.origin.scan].input;
    Probe { scan: test.origin.scan, fields: input.fields_in(&test.formula.node), extent }
}

pub(super) fn wanted_probes(statement: &Statement) -> Vec<Probe> {
    let tests = statement.facts.value_tests.iter().filter(|test| !is_identifier(test, statement));
    tests.map(|test| probe(test, Extent::SampledOver(LARGEST_SEARCHED), statement)).collect()
}

/// The normalisers under which the tested column, as it is stored, may spell one key in several ways.
fn normalizers(test: &ValueTest, statement: &Statement) -> Option<Vec<PluginUse>> {
    let route = statement.keys.route_within(&statement.facts.column(&test.origin))?;
    route.chains().into_iter().next().filter(|_| test.formula.node.class() == "COLUMN_REF").cloned()
}

/// A key with digits in it has no other spellings worth reading a whole column for, unless a link says so.
fn is_identifier(test: &ValueTest, statement: &Statement) -> bool {
    if normalizers(test, statement).is_some() {
        return false;
    }
    let facts = &statement.facts;
    let is_key = facts.scans[test.origin.scan].input.is_unique_on(&[test.origin.field].into())
        || !statement.keys.neighbours(&facts.column(&test.origin)).is_empty();
    is_key && test.values.iter().all(|value| value.contains(|letter: char| letter.is_ascii_digit()))
}

pub(super) fn check(statement: &Statement, reading: &Reading) -> Result<Vec<Check>> {
    let mut checks = Vec::new();
    for test in
        statement.facts.value_tests.iter().filter(|it| !statement.facts.scans[it.origin.scan].needs_no_rows)
    {
        let search = Search { test, statement, reading };
        checks.extend(or_unmeasured(
            CheckName::UnknownValue,
            statement.facts.column(&test.origin),
            search.judge(),
        )?);
    }
    Ok(checks)
}

struct Search<'a> {
    test: &'a ValueTest,
    statement: &'a Statement,
    reading: &'a Reading<'a>,
}

impl Search<'_> {
    fn judge(&self) -> Result<Vec<Check>> {
        let (test, facts) = (self.test, &self.statement.facts);
        let column = facts.column(&test.origin).to_string();
        let mut absent = test.values.iter().unique().cloned().collect_vec();
        let (mut stored, mut is_complete) = (Vec::new(), false);
        if !is_identifier(test, self.statement) {
            (stored, is_complete) = self.stored_values(Extent::SampledOver(LARGEST_SEARCHED), None)?;
            self.drop_found(&mut absent, &stored);
        }
        if !absent.is_empty() && !is_complete {
            absent = self.truly_absent(absent)?;
        }
        if !absent.is_empty() && stored.is_empty() {
            stored = self.stored_values(Extent::SampledOver(LARGEST_SEARCHED), None)?.0;
        }
        let keys = self.keys_of(&stored)?;
        let stored = stored.iter().map(|text| Spelling::new(text)).collect_vec();
        let of_column = facts
            .value_tests
            .iter()
            .filter(|other| facts.column(&other.origin) == facts.column(&test.origin));
        let tested = of_column.flat_map(|other| &other.values).collect_vec();
        let finding = |outcome, detail: String, value: &str, nearest: Vec<String>| {
            let check =
                Check::new(CheckName::UnknownValue, outcome, detail).with_fact("column", column.clone());
            check.with_fact("value", value).with_fact("nearest", nearest)
        };

        let mut checks = Vec::new();
        for value in absent.iter().take(MOST_COMPARED) {
            let (nearest, likeness) = nearest(&Spelling::new(value), &stored);
            // An author who lists several spellings of a value, to be safe, has found it.
            let has_found_twin = likeness == 1.0 && nearest.iter().any(|twin| tested.contains(&twin));
            // Excluding or counting a value that happens to be absent is sound, unless it is misspelt.
            let is_declared = facts.field(&test.origin).column.values.contains_key(value);
            let is_misspelt = !is_declared
                && nearest.iter().any(|near| Spelling::new(value).is_slip_for(&Spelling::new(near)));
            if has_found_twin || !(test.selects_rows || is_misspelt) {
                continue;
            }
            let hint = match (nearest.is_empty(), stored.len()) {
                (false, _) => format!("the nearest stored values are {}", quoted(&nearest)),
                (true, 0) => "the column holds no values".to_owned(),
                (true, _) => {
                    let some =
                        stored.iter().take(2 * MOST_SUGGESTIONS).map(|it| it.text().to_owned()).collect_vec();
                    format!("nothing like it is stored; the column holds values such as {}", quoted(&some))
                }
            };
            let detail = format!("{} is not a value of {column}", quoted(std::slice::from_ref(value)));
            checks.push(finding(Outcome::Fail, detail, value, nearest).with_hint(hint));
        }
        for value in test.values.iter().filter(|value| !absent.contains(value)).take(MOST_COMPARED) {
            let spelling = Spelling::new(value);
            let own_key = self.keys_of(std::slice::from_ref(value))?;
            let is_twin = |(at, other): &(usize, &Spelling)| match &keys {
                Some(keys) => {
                    keys.is_valid(*at)
                        && own_key
                            .as_ref()
                            .is_some_and(|key| key.is_valid(0) && key.value(0) == keys.value(*at))
                }
                None => spelling.is_twin_of(other),
            };
            let twins = stored.iter().enumerate().filter(is_twin).map(|(_, twin)| twin.text().to_owned());
            let is_tested =
                |twin: &String| tested.iter().any(|value| self.folded(value) == self.folded(twin));
            let twins = twins.filter(|twin| !is_tested(twin)).take(2 * MOST_SUGGESTIONS).collect_vec();
            if !twins.is_empty() {
                let detail = format!(
                    "{column} holds '{value}' and also {}, which the filter treats as another value",
                    quoted(&twins)
                );
                let hint = "if they are one thing, list both in the filter, or merge them under the column's `values`";
                checks.push(finding(Outcome::Warn, detail, value, twins).with_hint(hint));
            }
        }
        if checks.is_empty() && absent.is_empty() {
            let shown = test.values.iter().take(MOST_SUGGESTIONS).cloned().collect_vec();
            let rest = if test.values.len() > shown.len() { " and the rest of the list" } else { "" };
            let extent = if is_complete || stored.is_empty() {
                ""
            } else {
                "; other spellings were sought in a sample"
            };
            checks.push(Check::new(
                CheckName::UnknownValue,
                Outcome::Pass,
                format!("{column} holds {}{rest}{extent}", quoted(&shown)),
            ));
        }
        Ok(checks)
    }

    /// The column's distinct values, or those of them `among` a list, and whether that is all of them.
    fn stored_values(&self, extent: Extent, among: Option<&[String]>) -> Result<(Vec<String>, bool)> {
        let values =
            self.reading.values(&probe(self.test, extent, self.statement), &self.statement.workspace)?;
        let found = self.distinct_in(&values.relation, among)?;
        let is_complete = !values.is_sample && found.len() < MOST_DISTINCT_VALUES;
        Ok((found, is_complete))
    }

    fn distinct_in(&self, relation: &str, among: Option<&[String]>) -> Result<Vec<String>> {
        let workspace = &self.statement.workspace;
        let value = workspace.render_expression(&self.test.formula.node)?;
        let (wanted, most) = match among {
            Some(values) => {
                (format!("IN ({})", values.iter().map(|it| quote_text(it)).join(", ")), values.len())
            }
            None => ("IS NOT NULL".to_owned(), MOST_DISTINCT_VALUES),
        };
        let rows = workspace
            .rows(&format!("SELECT DISTINCT {value} FROM {relation} WHERE {value} {wanted} LIMIT {most}"))?;
        Ok(rows.iter().flatten().map(Value::to_string).sorted().collect())
    }

    /// Looks among the rows that were read, and only then asks the store.
    fn truly_absent(&self, mut values: Vec<String>) -> Result<Vec<String>> {
        let (test, facts) = (self.test, &self.statement.facts);
        let fields = probe(test, Extent::Whole, self.statement).fields;
        let field = facts.field(&test.origin);
        if let Some(read) = self.statement.plan.read_of(test.origin.scan).filter(|read| !read.is_streamed) {
            let all = crate::read::views::all_name(read.scan);
            if fields.is_subset(&read.fields) {
                let found = self.distinct_in(&all, Some(&values))?;
                self.drop_found(&mut values, &found);
            } else if let [only] = values.as_slice() {
                let asks_for_it = Filter::compare(
                    &field.column.name,
                    quern_sources::Comparison::Eq,
                    Value::Text(only.clone()),
                );
                let was_asked = read.native.iter().any(|native| native.filters.contains(&asks_for_it));
                if was_asked
                    && self.statement.workspace.row(&format!("SELECT count(*) FROM {all}"))?.count(0) > 0
                {
                    values.clear();
                }
            }
        }
        if values.is_empty() {
            return Ok(values);
        }
        let is_stored_so = field.column.derivation.is_none() && test.formula.node.class() == "COLUMN_REF";
        let stored = values.iter().flat_map(|value| field.stored_as(value)).map(Value::Text).collect();
        let filter = is_stored_so.then(|| Filter::In { column: field.column.name.clone(), values: stored });
        let found = self.stored_values(Extent::Passing(filter.into_iter().collect()), Some(&values))?.0;
        self.drop_found(&mut values, &found);
        Ok(values)
    }

    fn keys_of(&self, texts: &[String]) -> Result<Option<StringArray>> {
        let normalize = |chain: Vec<PluginUse>| {
            self.statement.job.dataset.plugins().normalize(&chain, &StringArray::from_iter_values(texts))
        };
        normalizers(self.test, self.statement).map(normalize).transpose()
    }

    fn drop_found(&self, values: &mut Vec<String>, found: &[String]) {
        let found: ahash::AHashSet<_> = found.iter().map(|text| self.folded(text)).collect();
        values.retain(|value| !found.contains(&self.folded(value)));
    }

    /// Equal for the texts that the test takes for equal.
    fn folded<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let is_caseless = self.statement.facts.field(&self.test.origin).column.collation
            == Collation::Caseless
            && self.test.formula.node.class() == "COLUMN_REF";
        if is_caseless { text.to_lowercase().into() } else { text.into() }
    }
}

/// The stored values most like this one, and how alike the first is.
fn nearest(value: &Spelling, stored: &[Spelling]) -> (Vec<String>, f64) {
    let scored =
        stored.iter().map(|other| (value.likeness(other), other.text())).filter(|it| it.0 >= LEAST_LIKENESS);
    let best =
        scored.k_smallest_by(MOST_SUGGESTIONS, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1))).collect_vec();
    let likeness = best.first().map_or(0.0, |(likeness, _)| *likeness);
    (
        best.into_iter().filter(|it| it.0 >= likeness - 0.15).map(|(_, text)| text.to_owned()).collect(),
        likeness,
    )
}
