//! Tells when two columns hold different kinds of key, however many of their values happen to agree.

use quern_core::{Check, ColumnRef, Outcome};

use crate::bind::facts::{KeyMatch, KeySide};
use crate::bind::findings::JOIN_MATCH;
use crate::checks::case::Subject;

pub(super) fn mismatch(pair: &KeyMatch, subject: Subject) -> Option<Check> {
    let Subject { facts, keys, dataset, .. } = subject;
    let is_plain = |side: &KeySide| side.formula.node.column().is_some();
    let [first, second] = pair.sides.each_ref().map(|side| facts.column(&side.origin));

    if pair.route.is_some() || !pair.sides.iter().all(is_plain) || share_a_name(&first, &second) {
        return None;
    }
    let target = |column: &ColumnRef| keys.target_of(column, dataset);
    let is_own_key = |side: &KeySide| facts.is_unique(&side.origin);
    let is_referred_to = |column: &ColumnRef| keys.is_referred_to(column, dataset);
    let kind = |side: &KeySide, column: &ColumnRef| match target(column) {
        Some(target) => Some(format!("{column} refers to {target}")),
        None => (is_own_key(side) || is_referred_to(column))
            .then(|| format!("{column} identifies a row of {}", column.table)),
    };
    let kinds = [kind(&pair.sides[0], &first), kind(&pair.sides[1], &second)];
    let link = keys.between(&first.table, &second.table);
    let [first_refers, second_refers] = [&first, &second].map(|column| target(column).is_some());
    let refers = first_refers || second_refers;
    let why = match &kinds {
        // Two tables' own keys may be one key, unless the tables are known to join otherwise.
        [Some(one), Some(other)]
            if refers || link.is_some() || (is_referred_to(&first) && is_referred_to(&second)) =>
        {
            format!("{one}, and {other}")
        }
        [Some(one), None] | [None, Some(one)] if link.is_some() && refers => one.clone(),
        _ => return None,
    };
    let hint = match link {
        Some(link) => format!("join these tables on {} = {}", link.from, link.to),
        None => "join along the dataset's links, or declare this one under `links` if it is real".to_owned(),
    };
    let (from, to) = if second_refers && !first_refers { (&second, &first) } else { (&first, &second) };
    let check =
        Check::new(JOIN_MATCH, Outcome::Fail, format!("{from} and {to} are not the same kind of key: {why}"));
    Some(check.with_hint(hint).with_fact("from", from.to_string()).with_fact("to", to.to_string()))
}

/// Either both have one telling name, or one is named after the other's table, as `shop_id` and `shop.id`.
fn share_a_name(a: &ColumnRef, b: &ColumnRef) -> bool {
    let letters = |name: &str| name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    let in_full = |column: &ColumnRef| match letters(&column.column) {
        name if ["id", "key", "code", "no"].contains(&name.as_str()) => {
            letters(&column.table.table).trim_end_matches('s').to_owned() + &name
        }
        name => name,
    };
    in_full(a) == in_full(b)
}
