//! `join_match` and `key_collision`: how well the keys of a join find their partners, filters aside.

mod key_kinds;
mod overlap;

use itertools::Itertools;
use quern_core::wording::counted;
use quern_core::{Check, Outcome, Result};
use quern_dataset::{Link, LinkOrigin};

use self::overlap::{Overlap, Pairing};
use super::case::{Case, Cases, Checker, Needs, Subject, cases, quoted};
use super::gauge::Gauge;
use crate::bind::facts::KeyMatch;
use crate::bind::findings::JOIN_MATCH;
use crate::workspace::is_own_fault;

const KEY_COLLISION: &str = "key_collision";
pub(super) const CHECKER: Checker = Checker::OfData(&[JOIN_MATCH, KEY_COLLISION], find);

enum Partners<'a> {
    /// The columns hold different kinds of key, whatever their values.
    Mismatched(Check),
    Enforced,
    /// From the side that turned out to refer.
    Counted {
        pairing: Pairing<'a>,
        overlap: Overlap,
        is_local: bool,
    },
}

fn link_of(pair: &KeyMatch) -> Option<&Link> {
    pair.route.as_ref()?.links.iter().exactly_one().ok()
}

/// Each is one comparison, or the several of a composite link.
fn find(subject: Subject<'_>) -> Cases<'_> {
    let facts = subject.facts;
    let mut pairings: Vec<Pairing> = Vec::new();
    let is_read =
        |pair: &&KeyMatch| pair.sides.iter().all(|side| !facts.scans[side.origin.scan].needs_no_rows);
    // Beside the link that joins two tables, a further equality between them is a filter.
    let scans = |pair: &KeyMatch| pair.sides.iter().map(|side| side.origin.scan).sorted().collect_vec();
    let is_linked = |pair: &KeyMatch| {
        facts.matches.iter().any(|other| other.route.is_some() && scans(other) == scans(pair))
    };
    for pair in facts.matches.iter().filter(is_read).filter(|pair| pair.route.is_some() || !is_linked(pair)) {
        let is_unique = |side: usize| facts.is_unique(&pair.sides[side].origin);
        let first_refers =
            pair.route.as_ref().and_then(|route| route.first_refers).unwrap_or(is_unique(1) || !is_unique(0));
        let (from, to) = (&pair.sides[usize::from(!first_refers)], &pair.sides[usize::from(first_refers)]);
        let is_same_join = |known: &&mut Pairing| {
            link_of(pair).is_some_and(|link| link.from.columns.len() > 1 && link_of(known.pair) == Some(link))
                && (known.from[0].origin.scan, known.to[0].origin.scan) == (from.origin.scan, to.origin.scan)
        };
        match pairings.iter_mut().find(is_same_join) {
            Some(known) => {
                known.from.push(from);
                known.to.push(to);
            }
            None => pairings.push(Pairing { subject, pair, from: vec![from], to: vec![to] }),
        }
    }
    cases(pairings.into_iter().unique_by(Pairing::identity))
}

/// The join is on the whole of a foreign key that its store vouches for, so there is nothing to measure.
fn is_enforced(pairing: &Pairing) -> bool {
    let Some(link) = link_of(pairing.pair).filter(|link| link.origin == LinkOrigin::ForeignKey) else {
        return false;
    };
    let input = &pairing.subject.facts.scans[pairing.from[0].origin.scan].input;
    let mut enforced = input.table.stored.foreign_keys.iter().filter(|key| key.is_enforced);
    input.source.is_some()
        && enforced.any(|key| key.columns == link.from.columns && key.target == link.to.table)
        && pairing.from.iter().map(|side| side.origin.field).unique().count() == link.from.columns.len()
        && pairing.is_of_stored_columns()
}

impl<'a> Case for Pairing<'a> {
    type Measured = Partners<'a>;

    fn title(&self) -> String {
        format!("the join of {}", self.titles().join(" to "))
    }

    fn needs(&self) -> Needs {
        Needs::Stores(if is_enforced(self) { Vec::new() } else { self.certain_probes() })
    }

    fn measure(&self, gauge: &dyn Gauge) -> Result<Partners<'a>> {
        // A store vouches for a key only within a snapshot.
        let is_local = gauge.local().is_some();
        if is_local && is_enforced(self) {
            return Ok(Partners::Enforced);
        }
        match (oriented_overlap(self, gauge), key_kinds::mismatch(self.pair, self.subject)) {
            (Err(error), _) if !is_own_fault(&error) => Err(error),
            (_, Some(mismatch)) => Ok(Partners::Mismatched(mismatch)),
            (counted, None) => {
                counted.map(|(pairing, overlap)| Partners::Counted { pairing, overlap, is_local })
            }
        }
    }

    fn judge(&self, partners: Partners) -> Vec<Check> {
        match partners {
            Partners::Mismatched(mismatch) => vec![mismatch],
            Partners::Enforced => {
                let detail = format!("a foreign key ties {}", self.titles().join(" to "));
                vec![Check::new(JOIN_MATCH, Outcome::Pass, detail)]
            }
            Partners::Counted { pairing, overlap, is_local } => join_match(&pairing, &overlap, is_local)
                .into_iter()
                .chain(key_collision(&pairing, &overlap))
                .collect(),
        }
    }
}

/// With no link to say which side refers, it is the one whose keys repeat, or else match better.
fn oriented_overlap<'a>(pairing: &Pairing<'a>, gauge: &dyn Gauge) -> Result<(Pairing<'a>, Overlap)> {
    let one_way = pairing.overlap(gauge)?;
    if link_of(pairing.pair).is_none() && one_way.matched < one_way.keys {
        let other_way = pairing.reversed().overlap(gauge)?;
        let rank = |overlap: &Overlap| (overlap.is_referred_unique, overlap.share());
        if rank(&other_way) > rank(&one_way) {
            return Ok((pairing.reversed(), other_way));
        }
    }
    Ok((pairing.clone(), one_way))
}

/// Other normalisers are tried only where the keys come to Quern anyway.
fn join_match(pairing: &Pairing, overlap: &Overlap, is_local: bool) -> Option<Check> {
    let [from, to] = pairing.titles();
    let keys = counted(overlap.keys, if overlap.is_sample { "sampled key" } else { "key" });
    let detail = format!("{} of {keys} in {from} have a partner in {to}", overlap.matched);
    if overlap.matched == overlap.keys {
        return Some(Check::new(JOIN_MATCH, Outcome::Pass, detail));
    }
    let is_poor = overlap.share() < pairing.subject.thresholds.min_join_match;
    let remedy = (is_poor && is_local).then(|| better_normalizer(pairing, overlap)).flatten();
    let pair = pairing.pair;
    // Two columns that both refer to a third, or that are no keys at all, need not share most values.
    let must_match =
        link_of(pair).is_some() || (pair.route.is_none() && pair.joins && overlap.is_referred_unique);
    let differ_in_type = pair.sides.iter().any(|side| side.is_read_as_integer);
    let outcome = match (is_poor, must_match) {
        _ if differ_in_type && overlap.matched == 0 => Outcome::Fail,
        (true, _) if remedy.is_some() => Outcome::Fail,
        (true, true) => Outcome::Fail,
        (false, true) => Outcome::Warn,
        (true, false) if pair.route.is_none() && pair.joins && overlap.matched == 0 => Outcome::Fail,
        (true, false) if pair.route.is_none() && (pair.joins || overlap.matched == 0) => Outcome::Warn,
        (_, false) => return None,
    };
    let is_reshaped = link_of(pair).is_some() && pair.sides[0].call.is_none();
    let hint = match &remedy {
        Some((normalizers, share)) => format!(
            "{} would match {:.0}% of them: declare the link {{ from: {from}, to: {to}, normalize: [{}] }}{}",
            normalizers.join(", then "),
            share * 100.0,
            normalizers.join(", "),
            if is_reshaped { ", and compare the columns as they are" } else { "" },
        ),
        None if is_poor => {
            "check that these are the right columns; `quern profile` proposes links".to_owned()
        }
        None => "an inner join leaves those rows out; use a LEFT JOIN to keep them".to_owned(),
    };
    let check = Check::new(JOIN_MATCH, outcome, format!("{detail}; none for {}", quoted(&overlap.unmatched)))
        .with_hint(hint)
        .with_fact("from", from)
        .with_fact("to", to)
        .with_fact("keys", overlap.keys)
        .with_fact("matched", overlap.matched)
        .with_fact("unmatched", overlap.unmatched.clone());
    Some(match remedy {
        Some((normalizers, _)) => {
            check.with_fact("normalizer", normalizers[0].clone()).with_fact("normalize", normalizers)
        }
        None => check,
    })
}

/// The installed normalisers under which most keys would match, and the share that would.
fn better_normalizer(pairing: &Pairing, overlap: &Overlap) -> Option<(Vec<String>, f64)> {
    let subject = pairing.subject;
    let [from, to] = [&pairing.from, &pairing.to].map(|sides| subject.facts.column(&sides[0].origin));
    let best = subject.try_normalizers(&from, &to).ok()?.best;
    let is_better =
        !best.normalize.is_empty() && best.share() >= subject.thresholds.min_join_match.max(overlap.share());
    is_better.then(|| (best.normalizer_names().into_iter().map(str::to_owned).collect(), best.share()))
}

fn key_collision(pairing: &Pairing, overlap: &Overlap) -> Option<Check> {
    let [_, to] = pairing.titles();
    let normalizer = link_of(pairing.pair).and(pairing.to[0].call.as_ref())?.chain.title();
    if overlap.collisions == 0 {
        let detail =
            format!("{normalizer} keeps the {} of {to} apart", counted(overlap.referred_keys, "key"));
        return Some(Check::new(KEY_COLLISION, Outcome::Pass, detail));
    }
    let detail = format!(
        "{normalizer} merges distinct keys of {to} in {}, such as {}",
        counted(overlap.collisions, "case"),
        quoted(&overlap.colliding)
    );
    let check = Check::new(KEY_COLLISION, Outcome::Fail, detail)
        .with_hint("give the link a normaliser that keeps them apart, such as key-pattern")
        .with_fact("column", to)
        .with_fact("normalizer", normalizer)
        .with_fact("examples", overlap.colliding.clone());
    Some(check)
}
