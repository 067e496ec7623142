//! Which earlier uploads hold some of a file's observations, and what a commit does about them.

use itertools::Itertools;
use quern_core::{Error, ErrorCode, Result};
use quern_state::uploads::{Removal, SharedRows};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Fewer equal cells than this, in files of different names, may be chance.
const FEWEST_COPIED_CELLS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum OnOverlap {
    /// Withdraws an earlier copy of the file, and from other uploads the observations that overlap.
    Replace,
    KeepBoth,
}

/// An earlier upload that holds some of the same observations.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Overlap {
    pub upload_id: String,
    pub file_name: String,
    /// How many of its observations the new file has too.
    pub observations: usize,
    /// It seems to be an earlier version of the same file, so `replace` withdraws all of it.
    pub is_earlier_copy: bool,
    #[serde(skip)]
    positions: Vec<i64>,
}

/// `file_name` is that of the new file.
pub(super) fn overlaps(file_name: &str, shared: Vec<SharedRows>) -> Vec<Overlap> {
    let judged = |SharedRows { upload_id, file_name: earlier_name, positions, in_place, total }| {
        let has_same_name = earlier_name == file_name;
        // Values that repeat, such as scores, agree in half of their cells by chance.
        let is_copied =
            in_place >= FEWEST_COPIED_CELLS && in_place * 10 >= total * if has_same_name { 5 } else { 9 };
        let is_earlier_copy = is_copied || has_same_name && positions.len() * 2 >= total;
        let observations = if is_copied { in_place.max(positions.len()) } else { positions.len() };
        Overlap { upload_id, file_name: earlier_name, observations, is_earlier_copy, positions }
    };
    shared.into_iter().map(judged).filter(|overlap| overlap.observations > 0).collect()
}

/// Fails with `conflict` on an overlap that the caller has said nothing about.
pub(super) fn removals(
    file_name: &str,
    found: &[Overlap],
    decision: Option<OnOverlap>,
) -> Result<Vec<Removal>> {
    let removal = |overlap: &Overlap| Removal {
        upload_id: overlap.upload_id.clone(),
        positions: (!overlap.is_earlier_copy).then(|| overlap.positions.clone()),
    };
    match decision {
        None if !found.is_empty() => Err(undecided(file_name, found)),
        Some(OnOverlap::Replace) => Ok(found.iter().map(removal).collect()),
        _ => Ok(Vec::new()),
    }
}

fn undecided(file_name: &str, found: &[Overlap]) -> Error {
    let mut described = found.iter().take(5).map(|overlap| {
        let Overlap { upload_id, file_name, observations, .. } = overlap;
        let copy = if overlap.is_earlier_copy { ", which seems to be an earlier copy of it" } else { "" };
        format!("{observations} in {file_name} (upload {upload_id}){copy}")
    });
    let message =
        format!("{file_name}: some of its observations are stored already: {}", described.join("; "));
    Error::new(ErrorCode::Conflict, message)
        .with_hint("say whether to replace them or keep both: `on_overlap` is `replace` or `keep_both`; in the terminal, --replace or --keep-both")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An earlier `a.csv` of ten observations, beside a new file of this name.
    fn found(file_name: &str, same_observations: i64, in_place: usize) -> Vec<Overlap> {
        let (upload_id, positions) = ("a".to_owned(), (0..same_observations).collect());
        overlaps(
            file_name,
            vec![SharedRows { upload_id, file_name: "a.csv".to_owned(), positions, in_place, total: 10 }],
        )
    }

    #[test]
    fn an_overlap_needs_a_decision_and_replacing_takes_only_what_overlaps() {
        let decided = |decision| removals("b.csv", &found("b.csv", 3, 0), decision);
        assert_eq!(decided(None).unwrap_err().code, ErrorCode::Conflict);
        assert_eq!(decided(Some(OnOverlap::KeepBoth)), Ok(Vec::new()));
        assert_eq!(decided(Some(OnOverlap::Replace)).unwrap()[0].positions, Some(vec![0, 1, 2]));
        assert_eq!(removals("b.csv", &found("b.csv", 0, 8), None), Ok(Vec::new()));
    }

    #[test]
    fn a_corrected_copy_replaces_the_whole_file_even_when_its_keys_were_corrected() {
        for (name, same_observations, in_place) in [("a (fixed).csv", 0, 9), ("a.csv", 0, 5), ("a.csv", 5, 0)]
        {
            let found = found(name, same_observations, in_place);
            assert!(found[0].is_earlier_copy);
            assert_eq!(removals(name, &found, Some(OnOverlap::Replace)).unwrap()[0].positions, None);
        }
    }
}
