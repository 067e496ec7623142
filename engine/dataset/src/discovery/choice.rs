//! Chooses, for each column, among the columns that it might refer to.

use std::collections::HashSet;

use quern_core::{Result, TableRef};
use quern_host::Plugins;

use super::columns::{SampledEnd, SampledTable};
use super::evidence::{CLEAR_NAME, LEAST_RANGE_CHANCE, LinkBasis, MANY_KEYS, Weighed, weigh};
use super::keys::{KeyMatcher, overlap};
use super::naming::NameWords;
use super::{Candidate, DiscoveredLink, Discovery};
use crate::{Link, LinkOrigin};

/// A candidate must lead its nearest rival by this much.
const LEAST_LEAD: f64 = 0.02;
const MOST_RIVALS: usize = 4;

/// `known` are the declared links and foreign keys; their referring columns are not searched.
pub(crate) fn discover(
    samples: &[SampledTable],
    known: &[Link],
    skipped: Vec<String>,
    plugins: &Plugins,
    go_on: &dyn Fn() -> bool,
) -> Result<Discovery> {
    let composite = composite_links(samples, known, plugins)?;
    let known =
        &known.iter().chain(composite.iter().map(|found| &found.best.link)).cloned().collect::<Vec<_>>();
    let matcher = KeyMatcher::new(plugins);
    let ends: Vec<SampledEnd> = samples.iter().flat_map(SampledTable::ends).collect();
    let referable: Vec<&SampledEnd> = ends.iter().filter(|end| end.is_unique).collect();
    let mut found = Discovery { skipped, ..Discovery::default() };
    let table_names: Vec<_> = samples.iter().map(|it| NameWords::of_table(&it.table.name.table)).collect();
    let (mut weak, mut labels) = (Vec::new(), Vec::new());
    for from in ends.iter().filter(|end| !known.iter().any(|link| link.from == end.place)) {
        if !go_on() {
            let note =
                format!("{} and the columns after it were not searched in the time allowed", from.place);
            found.skipped.push(note);
            break;
        }
        let mut weighed = Vec::new();
        for to in &referable {
            weighed.extend(weigh(from, to, &matcher)?);
        }
        weighed.retain(|it| !known.iter().any(|link| link.has_same_ends(&it.candidate.link)));
        keep_to_whole_keys(from, &mut weighed, known);
        // A column that is named for one table is no key to another for merely fitting it.
        if table_names.iter().any(|table| from.name.mentions(table) >= CLEAR_NAME) {
            let is_named =
                |table: &TableRef| from.name.mentions(&NameWords::of_table(&table.table)) >= CLEAR_NAME;
            weighed.retain(|it| !needs_the_whole_schema(it) || is_named(&it.candidate.link.to.table));
        }
        weighed.sort_by(|a, b| b.candidate.score.total_cmp(&a.candidate.score));
        if weighed.iter().all(needs_the_whole_schema) {
            weak.push(weighed);
        } else if weighed[0].basis == LinkBasis::Label {
            labels.push(weighed.into_iter().map(|it| it.candidate).collect());
        } else {
            weighed.retain(|it| !matches!(it.basis, LinkBasis::FitsRange(_)));
            weighed.sort_by_key(needs_the_whole_schema);
            found.decide(weighed.into_iter().map(|it| it.candidate).collect());
        }
    }
    found.prefer_origins(known);
    // With tables unread or unsearched, nothing can be argued from the lack of a better link.
    if found.skipped.is_empty() {
        found.decide_weak(weak, known);
        found.decide_labels(labels, known);
    }
    found.links.extend(composite);
    Ok(found)
}

/// A part of a known composite key may also refer elsewhere, as a tenant's id does, but only by its name.
fn keep_to_whole_keys(from: &SampledEnd, weighed: &mut Vec<Weighed>, known: &[Link]) {
    let is_part = |link: &&Link| {
        link.from.table == from.place.table && link.from.columns.contains(&from.place.columns[0])
    };
    for whole in known.iter().filter(is_part) {
        let repeats_it = weighed.iter().any(|it| it.candidate.link.to.table == whole.to.table);
        weighed.retain(|it| it.basis == LinkBasis::NameWords && !repeats_it);
    }
}

fn needs_the_whole_schema(weighed: &Weighed) -> bool {
    matches!(weighed.basis, LinkBasis::OtherWord | LinkBasis::SameRange | LinkBasis::FitsRange(_))
}

impl Discovery {
    /// `ranked` has the best first.
    fn decide(&mut self, mut ranked: Vec<Candidate>) {
        ranked.truncate(MOST_RIVALS + 1);
        match ranked.as_slice() {
            [] => {}
            [best, second, ..] if best.score - second.score < LEAST_LEAD => self.undecided.push(ranked),
            [best, ..] if self.links.iter().any(|taken| taken.best.link.has_same_ends(&best.link)) => {}
            _ => self.links.push(DiscoveredLink { best: ranked.remove(0), rivals: ranked }),
        }
    }

    /// Of two candidates, one that itself refers to the other only repeats its keys.
    fn prefer_origins(&mut self, known: &[Link]) {
        for mut ranked in std::mem::take(&mut self.undecided) {
            let links = || known.iter().chain(self.links.iter().map(|found| &found.best.link));
            let targets: Vec<_> = ranked.iter().map(|candidate| candidate.link.to.clone()).collect();
            ranked.retain(|it| !links().any(|link| link.from == it.link.to && targets.contains(&link.to)));
            self.decide(ranked);
        }
    }

    /// A schema that names its other references to a table would have named these too.
    fn decide_weak(&mut self, weak: Vec<Vec<Weighed>>, known: &[Link]) {
        let links = known.iter().chain(self.links.iter().map(|found| &found.best.link));
        let between_tables: Vec<_> = links.filter(|link| link.from.table != link.to.table).cloned().collect();
        let referred: HashSet<&TableRef> = between_tables.iter().map(|link| &link.to.table).collect();
        let referring: HashSet<&TableRef> = between_tables.iter().map(|link| &link.from.table).collect();
        for mut weighed in weak {
            weighed.retain(|it| {
                let table = &it.candidate.link.to.table;
                match it.basis {
                    LinkBasis::OtherWord => true,
                    LinkBasis::SameRange => !referred.contains(table),
                    _ => !referred.contains(table) && !referring.contains(table),
                }
            });
            let is_doubtful = match weighed.as_slice() {
                // A handful of small numbers fits nearly anything, unless the schema is otherwise well linked.
                [Weighed { basis: LinkBasis::FitsRange(chance), candidate }] => {
                    *chance < LEAST_RANGE_CHANCE
                        || (between_tables.len() < 3 && candidate.overlap.matched < MANY_KEYS)
                }
                _ => false,
            };
            let ranked = weighed.into_iter().map(|it| it.candidate).collect();
            if is_doubtful { self.undecided.push(ranked) } else { self.decide(ranked) }
        }
    }

    /// Where keys already lead to a table, the names of its rows are only a copy.
    fn decide_labels(&mut self, labels: Vec<Vec<Candidate>>, known: &[Link]) {
        let by_keys: Vec<_> =
            known.iter().chain(self.links.iter().map(|it| &it.best.link)).cloned().collect();
        for ranked in labels {
            if !leads_to(&by_keys, &ranked[0].link.from.table, &ranked[0].link.to.table) {
                self.decide(ranked);
            }
        }
    }
}

fn leads_to(links: &[Link], from: &TableRef, to: &TableRef) -> bool {
    let (mut reached, mut ahead) = (HashSet::new(), vec![from]);
    while let Some(table) = ahead.pop() {
        let next = links.iter().filter(|link| link.from.table == *table).map(|link| &link.to.table);
        ahead.extend(next.filter(|next| reached.insert(*next)));
    }
    reached.contains(to)
}

/// A composite key is found where another table repeats its column names and its tuples.
fn composite_links(
    samples: &[SampledTable],
    known: &[Link],
    plugins: &Plugins,
) -> Result<Vec<DiscoveredLink>> {
    let mut links: Vec<DiscoveredLink> = Vec::new();
    for referred in samples.iter().filter(|sampled| sampled.table.primary_key.len() > 1) {
        let key = &referred.table.primary_key;
        let Some((to, to_keys)) = referred.tuples(key) else { continue };
        for sampled in samples.iter().filter(|sampled| sampled.table.name != referred.table.name) {
            let Some((from, from_keys)) = sampled.tuples(key) else { continue };
            // A view of the table, or another table with the same key, numbers rows of its own.
            if from_keys.len() as u64 == sampled.sample.rows {
                continue;
            }
            let measured = overlap(&from_keys, &to_keys, &[], plugins)?;
            let link = Link { from, to: to.clone(), normalize: Vec::new(), origin: LinkOrigin::Discovered };
            let is_new = !known.iter().any(|other| other.has_same_ends(&link));
            if is_new && measured.share() >= 0.95 && !sampled.table.is_unique(&link.from.columns) {
                let best =
                    Candidate::new(link, 0.9, "the names and tuples of a composite key agree", measured);
                links.push(DiscoveredLink { best, rivals: Vec::new() });
            }
        }
    }
    Ok(links)
}
