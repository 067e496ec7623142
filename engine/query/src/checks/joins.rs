//! `join_match` and `key_collision`: how well the keys of a join find their partners, filters aside.

use itertools::Itertools;
use quern_catalog::{Link, LinkOrigin};
use quern_core::wording::counted;
use quern_core::{Check, CheckName, ColumnRef, Outcome, Result};

use super::overlap::{Overlap, Pairing};
use super::{is_own_fault, key_kinds, or_unmeasured, quoted};
use crate::bind::facts::KeyMatch;
use crate::read::{Probe, Reading};
use crate::statement::Statement;

/// One comparison, or the several of a composite link.
pub(super) struct Measured<'a> {
    pairing: Pairing<'a>,
    overlap: Result<Overlap>,
}

fn link_of(pair: &KeyMatch) -> Option<&Link> {
    pair.route.as_ref()?.links.iter().exactly_one().ok()
}

fn pairings(statement: &Statement) -> Vec<Pairing<'_>> {
    let facts = &statement.facts;
    let mut pairings: Vec<Pairing> = Vec::new();
    let is_read =
        |pair: &&KeyMatch| pair.sides.iter().all(|side| !facts.scans[side.origin.scan].needs_no_rows);
    // Beside the link that joins two tables, a further equality between them is a filter.
    let scans = |pair: &KeyMatch| pair.sides.iter().map(|side| side.origin.scan).sorted().collect_vec();
    let is_linked = |pair: &KeyMatch| {
        facts.matches.iter().any(|other| other.route.is_some() && scans(other) == scans(pair))
    };
    for pair in facts.matches.iter().filter(is_read).filter(|pair| pair.route.is_some() || !is_linked(pair)) {
        let is_unique = |side: usize| {
            facts.scans[pair.sides[side].origin.scan]
                .input
                .is_unique_on(&[pair.sides[side].origin.field].into())
        };
        let first_refers =
            pair.route.as_ref().and_then(|route| route.first_refers).unwrap_or(is_unique(1) || !is_unique(0));
        let (from, to) = (&pair.sides[usize::from(!first_refers)], &pair.sides[usize::from(first_refers)]);
        let is_same_join = |known: &&mut Pairing| {
            link_of(pair).is_some_and(|link| link.from.columns.len() > 1 && link_of(known.pair) == Some(link))
                && (known.from[0].origin.scan, known.to[0].origin.scan) == (from.origin.scan, to.origin.scan)
        };
        match pairings.iter_mut().find(is_same_join) {
            Some(known) => (known.from.push(from), known.to.push(to)).0,
            None => pairings.push(Pairing { pair, from: vec![from], to: vec![to] }),
        }
    }
    pairings.into_iter().unique_by(|pairing| pairing.identity(facts)).collect()
}

/// The join is on the whole of a foreign key that its store vouches for, so there is nothing to measure.
fn is_enforced(pairing: &Pairing, statement: &Statement) -> bool {
    let Some(link) = link_of(pairing.pair).filter(|link| link.origin == LinkOrigin::ForeignKey) else {
        return false;
    };
    let input = &statement.facts.scans[pairing.from[0].origin.scan].input;
    let mut enforced = input.table.stored.foreign_keys.iter().filter(|key| key.is_enforced);
    input.source.is_some()
        && enforced.any(|key| key.columns == link.from.columns && key.target == link.to.table)
        && pairing.from.iter().map(|side| side.origin.field).unique().count() == link.from.columns.len()
        && pairing.is_of_stored_columns()
}

pub(super) fn wanted_probes(statement: &Statement) -> Vec<Probe> {
    let measured = pairings(statement).into_iter().filter(|pairing| !is_enforced(pairing, statement));
    measured.flat_map(|pairing| pairing.certain_probes(&statement.facts)).collect()
}

pub(super) fn measure<'a>(statement: &'a Statement, reading: &Reading) -> Result<Vec<Measured<'a>>> {
    let mut measured = Vec::new();
    for mut pairing in pairings(statement) {
        let mut overlap = if is_enforced(&pairing, statement) {
            Ok(Overlap::default())
        } else {
            pairing.overlap(statement, reading)
        };
        // With no link to say which side refers, it is the one whose keys repeat, or else match better.
        if let Some(one_way) =
            overlap.as_ref().ok().filter(|it| link_of(pairing.pair).is_none() && it.matched < it.keys)
        {
            let reversed = pairing.reversed();
            let other_way = reversed.overlap(statement, reading)?;
            let rank = |overlap: &Overlap| (overlap.is_referred_unique, overlap.share());
            if rank(&other_way) > rank(one_way) {
                (pairing, overlap) = (reversed, Ok(other_way));
            }
        }
        match overlap {
            Err(error) if !is_own_fault(&error) => return Err(error),
            overlap => measured.push(Measured { pairing, overlap }),
        }
    }
    Ok(measured)
}

pub(super) fn judge(measured: Vec<Measured>, statement: &Statement) -> Result<Vec<Check>> {
    let mut checks = Vec::new();
    for Measured { pairing, overlap } in measured {
        let [from, to] = pairing.titles(&statement.facts);
        let pair = pairing.pair;
        if let Some(mismatch) = pair.route.is_none().then(|| key_kinds::mismatch(pair, statement)).flatten() {
            checks.push(mismatch);
        } else if is_enforced(&pairing, statement) {
            checks.push(Check::new(
                CheckName::JoinMatch,
                Outcome::Pass,
                format!("a foreign key ties {from} to {to}"),
            ));
        } else {
            let judged = overlap.map(|overlap| {
                join_match(&pairing, &overlap, statement)
                    .into_iter()
                    .chain(key_collision(&pairing, &overlap, &to))
                    .collect()
            });
            checks.extend(or_unmeasured(
                CheckName::JoinMatch,
                format_args!("the join of {from} to {to}"),
                judged,
            )?);
        }
    }
    Ok(checks)
}

fn join_match(pairing: &Pairing, overlap: &Overlap, statement: &Statement) -> Option<Check> {
    let [from, to] = pairing.titles(&statement.facts);
    let keys = format!(
        "{} of {}",
        overlap.matched,
        counted(overlap.keys, if overlap.is_sample { "sampled key" } else { "key" })
    );
    let detail = format!("{keys} in {from} have a partner in {to}");
    if overlap.matched == overlap.keys {
        return Some(Check::new(CheckName::JoinMatch, Outcome::Pass, detail));
    }
    let least = statement.job.engine.thresholds.min_join_match;
    let is_poor = overlap.share() < least;
    let remedy = is_poor.then(|| better_normalizer(pairing, overlap, statement)).flatten();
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
        (true, false) if pair.route.is_none() && pair.joins => {
            if overlap.matched == 0 {
                Outcome::Fail
            } else {
                Outcome::Warn
            }
        }
        (true, false) if pair.route.is_none() && overlap.matched == 0 => Outcome::Warn,
        (_, false) => return None,
    };
    let hint = match &remedy {
        Some((normalizers, share)) => format!(
            "{} would match {:.0}% of them: declare the link {{ from: {from}, to: {to}, normalize: [{}] }}{}",
            normalizers.join(", then "),
            share * 100.0,
            normalizers.join(", "),
            if link_of(pair).is_some() && pair.sides[0].call.is_none() {
                ", and compare the columns as they are"
            } else {
                ""
            },
        ),
        None if is_poor => {
            "check that these are the right columns; `quern profile` proposes links".to_owned()
        }
        None => "an inner join leaves those rows out; use a LEFT JOIN to keep them".to_owned(),
    };
    let check = Check::new(
        CheckName::JoinMatch,
        outcome,
        format!("{detail}; none for {}", quoted(&overlap.unmatched)),
    )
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
fn better_normalizer(
    pairing: &Pairing,
    overlap: &Overlap,
    statement: &Statement,
) -> Option<(Vec<String>, f64)> {
    let job = &statement.job;
    let [from, to]: [ColumnRef; 2] =
        [&pairing.from, &pairing.to].map(|sides| statement.facts.column(&sides[0].origin));
    let best = job.wait(job.dataset.measure_join(&from, &to, &job.request.untraced())).ok()?.best;
    let is_better = !best.normalize.is_empty()
        && best.share() >= job.engine.thresholds.min_join_match.max(overlap.share());
    is_better.then(|| (best.normalizer_names().into_iter().map(str::to_owned).collect(), best.share()))
}

fn key_collision(pairing: &Pairing, overlap: &Overlap, to: &str) -> Option<Check> {
    let normalizer = link_of(pairing.pair).and(pairing.to[0].call.as_ref())?.chain.title();
    if overlap.collisions == 0 {
        let detail =
            format!("{normalizer} keeps the {} of {to} apart", counted(overlap.referred_keys, "key"));
        return Some(Check::new(CheckName::KeyCollision, Outcome::Pass, detail));
    }
    let detail = format!(
        "{normalizer} merges distinct keys of {to} in {}, such as {}",
        counted(overlap.collisions, "case"),
        quoted(&overlap.colliding)
    );
    let check = Check::new(CheckName::KeyCollision, Outcome::Fail, detail)
        .with_hint("give the link a normaliser that keeps them apart, such as key-pattern")
        .with_fact("column", to)
        .with_fact("normalizer", normalizer)
        .with_fact("examples", overlap.colliding.clone());
    Some(check)
}
