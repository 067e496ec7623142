//! `unknown_value`: a filter's value that is not in its column, or that has a near twin there.

use std::borrow::Cow;

use arrow::array::{Array, StringArray};
use itertools::Itertools;
use quern_config::PluginUse;
use quern_core::names::quote_text;
use quern_core::{Check, Collation, Outcome, Result, Value};
use quern_sources::{Comparison, Filter};

use super::case::{Case, Cases, Checker, Needs, Subject, cases, quoted};
use super::gauge::Gauge;
use crate::bind::facts::ValueTest;
use crate::read::views::all_name;
use crate::read::{Extent, Probe};
use crate::spelling::Spelling;

const UNKNOWN_VALUE: &str = "unknown_value";
pub(super) const CHECKER: Checker = Checker::OfData(&[UNKNOWN_VALUE], find);

/// In a larger table twins are sought in a sample, so that a look-up by index stays quick.
const SEARCHED: Extent = Extent::SampledOver(250_000);
const MOST_DISTINCT_VALUES: usize = 50_000;
/// Each is held against every value of the column. The rest of a long list is only tested for presence.
const MOST_COMPARED: usize = 10;
const MOST_SUGGESTIONS: usize = 3;
const LEAST_LIKENESS: f64 = 0.5;

struct Search<'a> {
    subject: Subject<'a>,
    test: &'a ValueTest,
}

struct Found {
    absent: Vec<String>,
    /// The first few.
    present: Vec<String>,
    /// Only where the statement runs locally.
    seeks_twins: bool,
    /// The values to seek them among, and whether those are all of the column's.
    stored: Vec<String>,
    is_complete: bool,
    /// The keys of `present` and of `stored`, where the column refers through a normaliser.
    keys: Option<[StringArray; 2]>,
}

fn find(subject: Subject<'_>) -> Cases<'_> {
    let facts = subject.facts;
    let tests = facts.value_tests.iter().filter(|test| !facts.scans[test.origin.scan].needs_no_rows);
    cases(tests.map(|test| Search { subject, test }))
}

impl Case for Search<'_> {
    type Measured = Found;

    fn title(&self) -> String {
        self.subject.facts.column(&self.test.origin).to_string()
    }

    fn needs(&self) -> Needs {
        Needs::Stores(Vec::from_iter((!self.is_identifier()).then(|| self.probe(SEARCHED))))
    }

    fn measure(&self, gauge: &dyn Gauge) -> Result<Found> {
        let mut absent = self.test.values.iter().unique().cloned().collect_vec();
        let seeks_twins = gauge.local().is_some();
        let (mut stored, mut is_complete) = (Vec::new(), false);
        if seeks_twins && !self.is_identifier() {
            (stored, is_complete) = self.stored_values(gauge)?;
            self.drop_found(&mut absent, &stored);
        }
        if !absent.is_empty() && !is_complete {
            absent = self.truly_absent(absent, gauge)?;
        }
        if seeks_twins && !absent.is_empty() && stored.is_empty() {
            stored = self.stored_values(gauge)?.0;
        }
        let present = self.test.values.iter().filter(|value| !absent.contains(value));
        let present = present.take(MOST_COMPARED).cloned().collect_vec();
        let plugins = self.subject.dataset.plugins();
        let keys =
            |chain: &[PluginUse], texts| plugins.normalize(chain, &StringArray::from_iter_values(texts));
        let keys = match self.normalizers() {
            Some(chain) => Some([keys(&chain, &present)?, keys(&chain, &stored)?]),
            None => None,
        };
        Ok(Found { absent, present, seeks_twins, stored, is_complete, keys })
    }

    fn judge(&self, Found { absent, present, seeks_twins, stored, is_complete, keys }: Found) -> Vec<Check> {
        let (test, facts, column) = (self.test, self.subject.facts, self.title());
        let stored = stored.iter().map(|text| Spelling::new(text)).collect_vec();
        let stored_in = facts.column(&test.origin);
        let of_column = facts.value_tests.iter().filter(|other| facts.column(&other.origin) == stored_in);
        let tested = of_column.flat_map(|other| &other.values).collect_vec();
        let finding = |outcome, detail: String, value: &str, nearest: Vec<String>| {
            let check = Check::new(UNKNOWN_VALUE, outcome, detail).with_fact("column", column.clone());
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
                _ if !seeks_twins => "check its spelling and letter case".to_owned(),
                (true, 0) => "the column holds no values".to_owned(),
                (true, _) => {
                    let some =
                        stored.iter().take(2 * MOST_SUGGESTIONS).map(|it| it.text.to_owned()).collect_vec();
                    format!("nothing like it is stored; the column holds values such as {}", quoted(&some))
                }
            };
            let detail = format!("{} is not a value of {column}", quoted(std::slice::from_ref(value)));
            checks.push(finding(Outcome::Fail, detail, value, nearest).with_hint(hint));
        }
        for (own, value) in present.iter().enumerate() {
            let spelling = Spelling::new(value);
            let is_twin = |(at, other): &(usize, &Spelling)| match &keys {
                Some([present, stored]) => {
                    present.is_valid(own) && stored.is_valid(*at) && present.value(own) == stored.value(*at)
                }
                None => spelling.is_twin_of(other),
            };
            let twins = stored.iter().enumerate().filter(is_twin).map(|(_, twin)| twin.text.to_owned());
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
            let is_sample = !is_complete && !stored.is_empty();
            let extent = if is_sample { "; other spellings were sought in a sample" } else { "" };
            let detail = format!("{column} holds {}{rest}{extent}", quoted(&shown));
            checks.push(Check::new(UNKNOWN_VALUE, Outcome::Pass, detail));
        }
        checks
    }
}

impl Search<'_> {
    fn probe(&self, extent: Extent) -> Probe {
        let scan = self.test.origin.scan;
        let fields = self.subject.facts.scans[scan].input.fields_in(&self.test.formula.node);
        Probe { scan, fields, extent }
    }

    fn is_of_bare_column(&self) -> bool {
        self.test.formula.node.column().is_some()
    }

    /// The normalisers under which the tested column, as it is stored, may spell one key in several ways.
    fn normalizers(&self) -> Option<Vec<PluginUse>> {
        let route = self.subject.keys.route_within(&self.subject.facts.column(&self.test.origin))?;
        route.chains().into_iter().next().filter(|_| self.is_of_bare_column()).cloned()
    }

    /// A key with digits in it has no other spellings worth reading a whole column for, unless a link says so.
    fn is_identifier(&self) -> bool {
        let (Subject { facts, keys, .. }, origin) = (self.subject, &self.test.origin);
        let is_key = facts.is_unique(origin) || !keys.neighbours(&facts.column(origin)).is_empty();
        let has_digit = |value: &String| value.contains(|letter: char| letter.is_ascii_digit());
        is_key && self.test.values.iter().all(has_digit) && self.normalizers().is_none()
    }

    /// The column's distinct values, and whether that is all of them.
    fn stored_values(&self, gauge: &dyn Gauge) -> Result<(Vec<String>, bool)> {
        let probed = gauge.probe(&self.probe(SEARCHED))?;
        let found = self.distinct_in(&probed.relation, None, gauge)?;
        let is_complete = !probed.is_sample && found.len() < MOST_DISTINCT_VALUES;
        Ok((found, is_complete))
    }

    fn distinct_in(
        &self,
        relation: &str,
        among: Option<&[String]>,
        gauge: &dyn Gauge,
    ) -> Result<Vec<String>> {
        let value = gauge.sql(Some(self.test.origin.scan), &self.test.formula.node)?;
        let (wanted, most) = match among {
            Some(values) => {
                (format!("IN ({})", values.iter().map(|it| quote_text(it)).join(", ")), values.len())
            }
            None => ("IS NOT NULL".to_owned(), MOST_DISTINCT_VALUES),
        };
        let rows = gauge
            .rows(&format!("SELECT DISTINCT {value} FROM {relation} WHERE {value} {wanted} LIMIT {most}"))?;
        Ok(rows.iter().flatten().map(Value::to_string).sorted().collect())
    }

    /// Looks among the rows that were read, and only then asks the store.
    fn truly_absent(&self, mut values: Vec<String>, gauge: &dyn Gauge) -> Result<Vec<String>> {
        let field = self.subject.facts.field(&self.test.origin);
        let read = self.subject.split.read_of(self.test.origin.scan);
        if let Some(read) = read.filter(|read| !read.is_streamed && gauge.local().is_some()) {
            let all = all_name(read.scan);
            if self.probe(Extent::Whole).fields.is_subset(&read.fields) {
                let found = self.distinct_in(&all, Some(&values), gauge)?;
                self.drop_found(&mut values, &found);
            } else if let [only] = values.as_slice() {
                let asks_for_it =
                    Filter::compare(&field.column.name, Comparison::Eq, Value::Text(only.clone()));
                let was_asked = read.native.iter().any(|native| native.filters.contains(&asks_for_it));
                if was_asked && gauge.row(&format!("SELECT count(*) FROM {all}"))?.count(0) > 0 {
                    values.clear();
                }
            }
        }
        if values.is_empty() {
            return Ok(values);
        }
        let is_stored_so = field.column.derivation.is_none() && self.is_of_bare_column();
        let stored = values.iter().flat_map(|value| field.stored_as(value)).map(Value::Text).collect();
        let filter = is_stored_so.then(|| Filter::In { column: field.column.name.clone(), values: stored });
        let probed = gauge.probe(&self.probe(Extent::Passing(filter.into_iter().collect())))?;
        let found = self.distinct_in(&probed.relation, Some(&values), gauge)?;
        self.drop_found(&mut values, &found);
        Ok(values)
    }

    fn drop_found(&self, values: &mut Vec<String>, found: &[String]) {
        let found: ahash::AHashSet<_> = found.iter().map(|text| self.folded(text)).collect();
        values.retain(|value| !found.contains(&self.folded(value)));
    }

    /// Equal for the texts that the test takes for equal.
    fn folded<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let collation = &self.subject.facts.field(&self.test.origin).column.collation;
        let is_caseless = *collation == Collation::Caseless && self.is_of_bare_column();
        if is_caseless { text.to_lowercase().into() } else { text.into() }
    }
}

/// The stored values most like this one, and how alike the first is.
fn nearest(value: &Spelling, stored: &[Spelling]) -> (Vec<String>, f64) {
    let scored =
        stored.iter().map(|other| (value.likeness(other), other.text)).filter(|it| it.0 >= LEAST_LIKENESS);
    let best =
        scored.k_smallest_by(MOST_SUGGESTIONS, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1))).collect_vec();
    let likeness = best.first().map_or(0.0, |(likeness, _)| *likeness);
    let close = best.into_iter().filter(|it| it.0 >= likeness - 0.15);
    (close.map(|(_, text)| text.to_owned()).collect(), likeness)
}
