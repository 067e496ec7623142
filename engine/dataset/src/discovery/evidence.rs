//! Weighs one pair of columns. Any two counters overlap, so overlap alone never makes a link.

use itertools::Itertools;
use quern_core::Result;

use super::Candidate;
use super::columns::{SampledEnd, trailing_number};
use super::keys::{KeyMatcher, LONGEST_CHAIN, NormalForm, Overlap};
use crate::{Link, LinkOrigin};

/// With a clear name, a link may be dirty; with less, nearly every key must have a partner.
const LEAST_SHARE_WHEN_NAMED: f64 = 0.5;
const LEAST_SHARE: f64 = 0.9;
const LEAST_SAME_ROWS: usize = 50;
/// So many keys seldom end where the referred ones do by chance.
pub(crate) const MANY_KEYS: u64 = 20;
pub(crate) const CLEAR_NAME: f64 = 0.8;
/// Below this chance, a column's numbers stop too far short of the referred ones to be drawn from them.
pub(crate) const LEAST_RANGE_CHANCE: f64 = 0.05;

/// Why a pair is believed. The last four hold only where the rest of the schema leaves no better reading.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LinkBasis {
    NameWords,
    DistinctiveKeys,
    Hierarchy,
    SameRows,
    /// It holds the names of the other table's rows.
    Label,
    OtherWord,
    SameRange,
    /// The chance that keys drawn from the referred column would span no more than these do.
    FitsRange(f64),
}

pub(crate) struct Weighed {
    pub(crate) candidate: Candidate,
    pub(crate) basis: LinkBasis,
}

/// `to` is unique.
pub(crate) fn weigh(from: &SampledEnd, to: &SampledEnd, matcher: &KeyMatcher<'_>) -> Result<Option<Weighed>> {
    if from.place == to.place || from.name.is_measure {
        return Ok(None);
    }
    let name = name_evidence(from, to);
    let is_label = name == 0.0 && holds_labels_of(from, to);
    let name = if is_label { CLEAR_NAME } else { name };
    let could_go_unnamed = to.is_identity && (from.name.is_key || from.name.points_upward || from.is_text);
    // A table's own counter refers to nothing but the rows of a table that it extends.
    let is_row_number = from.is_own_number() && from.is_counter && !could_extend(from, to);
    if name == 0.0 && (!could_go_unnamed || is_row_number || !matcher.is_promising(&from.keys, &to.keys)) {
        return Ok(None);
    }
    // Labels such as `Room 7` would match any counter once they are normalised.
    let longest_chain = match (name > 0.0, to.is_identity || to.name.is_key) {
        (_, false) if from.name.is_key => 0,
        (true, _) => LONGEST_CHAIN,
        (false, _) => 1,
    };
    let least_share = if name >= CLEAR_NAME { LEAST_SHARE_WHEN_NAMED } else { LEAST_SHARE };
    let overlap = matcher.best(&from.keys, &to.keys, longest_chain)?;
    if overlap.share() < least_share {
        return Ok(None);
    }
    let referring = from.keys.all.form(&overlap.normalize, matcher.plugins)?;
    let referred = to.keys.all.form(&overlap.normalize, matcher.plugins)?;
    let pair = Pair { from, to, name, is_label, numbers: Numbers::of(&referring, &referred), overlap };
    let Some((basis, strength, reason)) = pair.basis() else { return Ok(None) };
    let (from, to, normalize) = (from.place.clone(), to.place.clone(), pair.overlap.normalize.clone());
    let link = Link { from, to, normalize, origin: LinkOrigin::Discovered };
    Ok(Some(Weighed { candidate: Candidate::new(link, strength, reason, pair.overlap), basis }))
}

fn could_extend(from: &SampledEnd, to: &SampledEnd) -> bool {
    let count = from.keys.all.len();
    // Shards such as `sales_2023` and `sales_2024` have the same words, and number their rows apart.
    let is_related = from.table_name.shares_a_word_with(&to.table_name) && from.table_name != to.table_name;
    from.is_identity && count >= LEAST_SAME_ROWS && count == to.keys.all.len() && is_related
}

/// `shop_name`, and `name` or `shop_name` in `shops`.
fn holds_labels_of(from: &SampledEnd, to: &SampledEnd) -> bool {
    let names_the_table = from.name.labelled().is_some_and(|it| it.mentions(&to.table_name) >= CLEAR_NAME);
    from.is_text
        && names_the_table
        && to.is_own_label()
        && !from.is_own_label()
        && from.place.table != to.place.table
}

/// From 0 to 1: how clearly the names say that `from` refers to `to`.
fn name_evidence(from: &SampledEnd, to: &SampledEnd) -> f64 {
    if from.place.table == to.place.table {
        // `orders.order_no` describes its own row; `orders.parent_order_id` refers to another.
        let mention = from.names_own_table();
        let names_a_role = from.name.is_key && mention > CLEAR_NAME && mention < 1.0;
        return if names_a_role && to.is_identity && !from.is_unique { mention } else { 0.0 };
    }
    let to_is_named_for_its_table = to.names_own_table() >= 0.5;
    let by_table = from.name.mentions(&to.table_name);
    let by_name = from.name.mentions(&to.name);
    let by_column = match (to_is_named_for_its_table, to.is_identity) {
        (true, _) => 0.9 * by_name,
        (false, _) if from.is_unique && from.is_own_label() => 0.0,
        // `state_name` in `state`
        (false, true) if by_name > CLEAR_NAME && to.name.shares_a_word_with(&to.table_name) => CLEAR_NAME,
        // Every sheet's one row of totals has the same label.
        (false, true) if from.is_unique && to.keys.all.len() == 1 => 0.0,
        (false, true) if by_name > CLEAR_NAME || from.name.ends_like(&to.name, &to.table_name) => 0.6,
        (false, _) => 0.0,
    };
    let by_prefix = from.prefix.as_ref().map_or(0.0, |prefix| 0.8 * prefix.mentions(&to.table_name));
    let best = by_table.max(by_column).max(by_prefix);
    if best < 0.5 || (from.is_own_number() && from.names_own_table() >= by_table) {
        return 0.0;
    }
    // A table's other unique columns are referred to less often, and a measure only by chance.
    match (to.is_identity, to.name.is_key || (to.is_text && from.is_text)) {
        (true, _) => best,
        (false, true) => best * 0.9,
        (false, false) => 0.0,
    }
}

/// How whole-number keys lie among the referred ones.
struct Numbers {
    /// Whether most matched keys have a neighbour in the referred column, so that any near number would match.
    is_counter: bool,
    range_chance: f64,
}

impl Numbers {
    fn of(referring: &NormalForm, referred: &NormalForm) -> Option<Self> {
        let matched = referring.iter().filter(|key| referred.contains(key));
        let matched: Vec<i64> = matched.map(trailing_number).sorted().collect::<Option<_>>()?;
        // A few lettered keys among the referred ones leave their counter a counter.
        let all: Vec<i64> = referred.iter().filter_map(trailing_number).sorted().collect();
        let has = |number: i64| all.binary_search(&number).is_ok();
        let in_runs =
            matched.iter().filter(|it| has(it.saturating_add(1)) || has(it.saturating_sub(1))).count();
        let reached = all.partition_point(|number| Some(number) <= matched.last());
        let range_chance = (reached as f64 / all.len() as f64).powi(matched.len().min(1000) as i32);
        Some(Self { is_counter: in_runs * 2 >= matched.len(), range_chance })
    }
}

struct Pair<'a> {
    from: &'a SampledEnd,
    to: &'a SampledEnd,
    name: f64,
    is_label: bool,
    overlap: Overlap,
    numbers: Option<Numbers>,
}

impl Pair<'_> {
    fn basis(&self) -> Option<(LinkBasis, f64, &'static str)> {
        let Self { from, to, name, overlap, .. } = self;
        // A sample of a large counter has gaps, so its neighbours alone would not give it away.
        let is_sampled_counter = to.is_counter && overlap.referred_share_read < 1.0;
        let is_counter =
            self.numbers.as_ref().is_some_and(|numbers| numbers.is_counter || is_sampled_counter);
        let range_chance = self.numbers.as_ref().map_or(1.0, |numbers| numbers.range_chance);
        let is_same_table = from.place.table == to.place.table;
        let coverage = overlap.matched as f64 / overlap.referred_keys as f64;

        if self.is_label {
            return Some((LinkBasis::Label, 0.7 + 0.3 * name, "it holds the names of that table's rows"));
        }
        // A list of small numbers, such as `ratings`, is as likely to hold values.
        let is_clearly_named = (*name == 1.0 && !from.is_list) || (from.name.is_key && *name >= 0.6);
        if *name > 0.0 && (is_clearly_named || !is_counter || range_chance >= LEAST_RANGE_CHANCE) {
            return Some((LinkBasis::NameWords, 0.7 + 0.3 * name, "the names agree"));
        }
        if !to.is_identity || overlap.share() < LEAST_SHARE {
            return None;
        }
        if is_same_table && from.name.points_upward && self.forms_a_hierarchy() {
            return Some((LinkBasis::Hierarchy, 0.75, "the rows form a hierarchy"));
        }
        if self.has_distinctive_keys(is_counter) {
            return Some((LinkBasis::DistinctiveKeys, 0.8, "such keys do not match by chance"));
        }
        if is_same_table || !from.name.is_key {
            return None;
        }
        let spans_the_range = range_chance >= LEAST_RANGE_CHANCE;
        let is_another_word = from.name.is_another_word_for(&to.table_name) && !from.is_own_number();
        if is_another_word && spans_the_range && overlap.matched >= 5 {
            return Some((
                LinkBasis::OtherWord,
                0.75,
                "the names mean the same, and the keys span the range",
            ));
        }
        let all_match = overlap.matched == overlap.keys;
        if from.is_unique {
            let is_extension = all_match && could_extend(from, to) && self.runs_the_likelier_way();
            let reason = "two tables of related names have exactly the same keys";
            return is_extension.then_some((LinkBasis::SameRows, 0.6, reason));
        }
        if coverage >= 0.8 && spans_the_range && overlap.matched >= MANY_KEYS {
            let reason = "the keys span the same range, and no other column names the table";
            return Some((LinkBasis::SameRange, 0.7, reason));
        }
        let fits = overlap.matched >= 3 && all_match && range_chance >= LEAST_RANGE_CHANCE / 10.0;
        let reason = "the keys fit the only table that has no other link";
        // Positions within a list fit nearly anything.
        (fits && !from.is_list).then_some((LinkBasis::FitsRange(range_chance), 0.55, reason))
    }

    fn has_distinctive_keys(&self, is_counter: bool) -> bool {
        let Self { from, to, overlap, .. } = self;
        let is_same_table = from.place.table == to.place.table;
        if from.is_own_number() || (from.is_unique && is_same_table) {
            return !is_counter
                && !is_same_table
                && from.is_identity
                && overlap.matched >= 10
                && overlap.matched == overlap.keys
                && self.runs_the_likelier_way();
        }
        // `shopid_7` on both sides is a counter that says what it counts.
        let says_what_it_counts = overlap.normalize.is_empty() && from.prefix.is_some();
        let least = match (from.name.is_key, self.numbers.is_none() || says_what_it_counts) {
            (true, _) => 3,
            (false, true) if to.name.is_key => 5,
            (false, _) => return false,
        };
        (!is_counter || says_what_it_counts) && overlap.matched >= least
    }

    /// Between two unique columns: from the fewer keys, or else from the barer name.
    fn runs_the_likelier_way(&self) -> bool {
        let rank = |end: &'_ SampledEnd| {
            (end.keys.all.len(), end.name.subject.len(), std::cmp::Reverse(end.place.clone()))
        };
        rank(self.from) < rank(self.to)
    }

    /// Some row has nothing above it, and none is its own superior.
    fn forms_a_hierarchy(&self) -> bool {
        let is_same = |(above, own): (&String, &String)| {
            above == own || trailing_number(above).is_some_and(|number| trailing_number(own) == Some(number))
        };
        let mut rows = self.from.rows.iter().zip(&self.to.rows);
        self.from.rows.iter().any(|above| above.is_empty())
            && !rows.any(|(above, own)| above.iter().cartesian_product(own.iter()).any(is_same))
    }
}
