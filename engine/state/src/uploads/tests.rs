use std::ops::Range;

use super::*;
use crate::scratch::both_stores;

async fn added(store: &StateDb, id: &str, file_name: &str, sha256: &str) -> StoredUpload {
    let upload = StoredUpload {
        id: id.to_owned(),
        created_at: Utc::now(),
        caller: "local".to_owned(),
        catalog: "trials".to_owned(),
        status: UploadStatus::PreviewReady,
        file_name: file_name.to_owned(),
        mime_type: "text/csv".to_owned(),
        size_bytes: 3,
        sha256: sha256.to_owned(),
        sheet_count: 1,
        shape: "shape".to_owned(),
        observation_count: 0,
    };
    let review = Review {
        parser_version: "1".to_owned(),
        previewed_at: Utc::now(),
        mapping: "{}".to_owned(),
        preview: "{}".to_owned(),
    };
    let id = store.add_upload(&upload, review, vec![0, 255, 7]).await.unwrap();
    store.upload(&id).await.unwrap().0
}

/// One observation for each identity. `cells` tells one file's cells from another's.
async fn commit(
    store: &StateDb,
    upload: &StoredUpload,
    identities: Range<i64>,
    cells: i64,
    make_room: fn(Vec<SharedRows>) -> Result<Vec<Removal>>,
) -> Result<()> {
    let prints: Vec<Fingerprints> = identities
        .zip(0..)
        .map(|(identity, at)| Fingerprints { identity, placement: cells * 100_000 + at })
        .collect();
    let rows = prints.iter().map(|prints| {
        Ok((
            StagedCell::default(),
            StoredObservation {
                identity_hash: Some(prints.identity),
                placement_hash: Some(prints.placement),
                ..StoredObservation::default()
            },
        ))
    });
    store.commit_upload(upload, &prints, rows, make_room).await
}

fn refuse(shared: Vec<SharedRows>) -> Result<Vec<Removal>> {
    match shared.iter().all(|rows| rows.positions.is_empty()) {
        true => Ok(Vec::new()),
        false => Err(Error::new(ErrorCode::Conflict, "they overlap")),
    }
}

fn replace(shared: Vec<SharedRows>) -> Result<Vec<Removal>> {
    Ok(shared
        .into_iter()
        .map(|it| Removal { upload_id: it.upload_id, positions: Some(it.positions) })
        .collect())
}

async fn state(store: &StateDb, id: &str) -> (UploadStatus, usize) {
    let (upload, rows) =
        (store.upload(id).await.unwrap().0, store.observations(id, 0, 100_000).await.unwrap().0);
    assert_eq!(upload.observation_count, rows.len() as u64);
    (upload.status, rows.len())
}

#[tokio::test]
async fn the_same_bytes_are_one_upload_and_a_second_commit_replaces_the_first() {
    for scratch in both_stores() {
        let store = &scratch.store;
        let upload = added(store, "a", "a.csv", "1").await;
        assert_eq!(added(store, "b", "renamed.csv", "1").await, upload);
        assert_eq!(store.upload_bytes("a").await.unwrap(), [0, 255, 7]);
        commit(store, &upload, 0..10, 1, refuse).await.unwrap();
        let revision = store.observation_revision("trials").await.unwrap();
        commit(store, &upload, 0..4, 1, refuse).await.unwrap();
        assert_eq!(state(store, "a").await, (UploadStatus::Committed, 4));
        assert_ne!(store.observation_revision("trials").await.unwrap(), revision);

        store.withdraw_upload(&upload).await.unwrap();
        assert_eq!(state(store, "a").await, (UploadStatus::Withdrawn, 0));
        store.delete_upload(&upload).await.unwrap();
        assert_eq!(store.upload_bytes("a").await.unwrap_err().code, ErrorCode::NotFound);
        assert_eq!(commit(store, &upload, 0..4, 1, refuse).await.unwrap_err().code, ErrorCode::NotFound);
    }
}

#[tokio::test]
async fn an_overlap_needs_a_decision_and_replacing_takes_only_what_overlaps() {
    for scratch in both_stores() {
        let store = &scratch.store;
        let (first, second) = (added(store, "a", "a.csv", "1").await, added(store, "b", "b.csv", "2").await);
        commit(store, &first, 0..10, 1, refuse).await.unwrap();
        assert_eq!(commit(store, &second, 7..20, 2, refuse).await.unwrap_err().code, ErrorCode::Conflict);
        assert_eq!(state(store, "b").await, (UploadStatus::PreviewReady, 0));
        commit(store, &second, 7..20, 2, |_| Ok(Vec::new())).await.unwrap();
        assert_eq!(state(store, "a").await, (UploadStatus::Committed, 10));
        commit(store, &second, 7..20, 2, replace).await.unwrap();
        assert_eq!([state(store, "a").await.1, state(store, "b").await.1], [7, 13]);
    }
}

#[tokio::test]
async fn a_corrected_copy_replaces_the_whole_file_even_when_its_keys_were_corrected() {
    for scratch in both_stores() {
        let store = &scratch.store;
        commit(store, &added(store, "a", "a.csv", "1").await, 0..10, 1, refuse).await.unwrap();
        let copy = added(store, "b", "a (fixed).csv", "2").await;
        let replace_whole = |shared: Vec<SharedRows>| {
            assert_eq!((shared[0].positions.len(), shared[0].in_place, shared[0].total), (0, 9, 10));
            Ok(vec![Removal { upload_id: shared[0].upload_id.clone(), positions: None }])
        };
        commit(store, &copy, 50..59, 1, replace_whole).await.unwrap();
        assert_eq!(state(store, "a").await, (UploadStatus::Replaced, 0));
    }
}

#[tokio::test]
async fn a_commit_that_fails_half_way_leaves_the_earlier_rows() {
    for scratch in both_stores() {
        let store = &scratch.store;
        let upload = added(store, "a", "a.csv", "1").await;
        commit(store, &upload, 0..3, 1, refuse).await.unwrap();
        let rows = (0..9000)
            .map(|at| if at < 8500 { Ok(Default::default()) } else { Err(Error::internal("stopped")) });
        store.commit_upload(&upload, &[], rows, refuse).await.unwrap_err();
        assert_eq!(state(store, "a").await, (UploadStatus::Committed, 3));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn of_two_overlapping_commits_at_once_only_one_goes_through() {
    for scratch in both_stores() {
        let (store, replica) = (&scratch.store, &scratch.reopened());
        let (first, second) =
            (added(store, "a", "a.csv", "1").await, added(replica, "b", "b.csv", "2").await);
        let outcomes = tokio::join!(
            commit(store, &first, 0..500, 1, refuse),
            commit(replica, &second, 0..500, 2, refuse)
        );
        assert_ne!(outcomes.0.is_ok(), outcomes.1.is_ok());
    }
}
