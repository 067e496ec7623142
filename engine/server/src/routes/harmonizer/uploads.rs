//! `/uploads…`: from a file to its observations.

use axum::response::Response;
use quern_config::files::ReadSettings;
use quern_core::Scope;
use quern_harmonize::mapping::Edits;
use quern_harmonize::uploads::{
    Committed, NewUpload, OnOverlap, Paging, StagedCell, Upload, UploadList, Validation,
};
use quern_sheets::{Grid, Window};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{MOST_ON_A_PAGE, unprocessable};
use crate::call::Call;
use crate::reply::{self, Reply};
use crate::route::Route;

const ANY_FILE: &str = "application/octet-stream";

pub(super) fn routes() -> Vec<Route> {
    let scope = Scope::Upload;
    vec![
        Route::post("/uploads", scope, "Upload a spreadsheet and preview it")
            .query::<Arrival>()
            .file("file")
            .json(add),
        Route::get("/uploads", scope, "List the uploads, the newest first").query::<Paging>().json(list),
        Route::get("/uploads/{id}", scope, "An upload with its status and preview").json(show),
        Route::delete("/uploads/{id}", scope, "Delete an upload with its file and observations").json(delete),
        Route::get("/uploads/{id}/preview", scope, "An upload's blocks and their mapping").json(show),
        Route::get("/uploads/{id}/cells", scope, "A window on one of an upload's sheets")
            .query::<Window>()
            .json(cells),
        Route::post("/uploads/{id}/edits", scope, "Correct an upload's blocks and mapping")
            .body::<Edits>()
            .json(edit),
        Route::post("/uploads/{id}/mapping", scope, "Save the mapping for files of the same shape")
            .body::<Naming>()
            .json(save_mapping),
        Route::post("/uploads/{id}/validate", scope, "What a commit would store").json(validate),
        Route::post("/uploads/{id}/commit", scope, "Store an upload's observations")
            .query::<Decision>()
            .body::<Decision>()
            .json(commit),
        Route::post("/uploads/{id}/withdraw", scope, "Take an upload's observations out").json(withdraw),
        Route::get("/uploads/{id}/staging", scope, "The committed cells as they were written")
            .query::<Paging>()
            .json(staging),
        Route::get("/uploads/{id}/original", scope, "Download the file as it was uploaded")
            .raw(&[ANY_FILE], original),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Arrival {
    /// When absent, the catalog that knows the most of the file's columns.
    catalog: Option<String>,
    /// For a text file that cannot be read without it.
    encoding: Option<String>,
    delimiter: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Naming {
    name: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Decision {
    /// Needed when earlier uploads hold some of the same observations.
    on_overlap: Option<OnOverlap>,
}

#[derive(Serialize, JsonSchema)]
struct DeletedUpload {
    id: String,
    status: &'static str,
}

#[derive(Serialize, JsonSchema)]
struct StagedCells {
    count: usize,
    items: Vec<StagedCell>,
}

fn paging(call: &Call) -> Reply<Paging> {
    let paging: Paging = call.query()?;
    call.within("limit", paging.limit, 1..=MOST_ON_A_PAGE)?;
    Ok(paging)
}

async fn add(mut call: Call) -> Reply<Upload> {
    let Arrival { catalog, encoding, delimiter } = call.query()?;
    let (file_name, bytes) = call.file("file").await?;
    let read = ReadSettings { encoding, delimiter, ..ReadSettings::default() };
    let file = NewUpload { file_name, bytes: bytes.into(), catalog, read };
    call.harmonizer.add_upload(file, &call.request).await.map_err(unprocessable)
}

async fn list(call: Call) -> Reply<UploadList> {
    Ok(call.harmonizer.uploads(&paging(&call)?, &call.request).await?)
}

async fn show(call: Call) -> Reply<Upload> {
    Ok(call.harmonizer.upload(call.path("id"), &call.request).await?)
}

async fn delete(call: Call) -> Reply<DeletedUpload> {
    call.harmonizer.delete_upload(call.path("id"), &call.request).await?;
    Ok(DeletedUpload { id: call.path("id").to_owned(), status: "deleted" })
}

async fn cells(call: Call) -> Reply<Grid> {
    let window: Window = call.query()?;
    call.harmonizer.upload_cells(call.path("id"), &window, &call.request).await.map_err(unprocessable)
}

async fn edit(mut call: Call) -> Reply<Upload> {
    let edits: Edits = call.body().await?;
    call.harmonizer.edit_upload(call.path("id"), edits, &call.request).await.map_err(unprocessable)
}

async fn save_mapping(mut call: Call) -> Reply<Upload> {
    let Naming { name } = call.body().await?;
    call.harmonizer.save_mapping(call.path("id"), &name, &call.request).await.map_err(unprocessable)
}

async fn validate(call: Call) -> Reply<Validation> {
    call.harmonizer.validate_upload(call.path("id"), &call.request).await.map_err(unprocessable)
}

async fn commit(mut call: Call) -> Reply<Committed> {
    let (in_query, in_body): (Decision, Decision) = (call.query()?, call.body().await?);
    let on_overlap = in_body.on_overlap.or(in_query.on_overlap);
    call.harmonizer.commit_upload(call.path("id"), on_overlap, &call.request).await.map_err(unprocessable)
}

async fn withdraw(call: Call) -> Reply<Upload> {
    call.harmonizer.withdraw_upload(call.path("id"), &call.request).await?;
    show(call).await
}

async fn staging(call: Call) -> Reply<StagedCells> {
    let items = call.harmonizer.staged_cells(call.path("id"), &paging(&call)?, &call.request).await?;
    Ok(StagedCells { count: items.len(), items })
}

async fn original(call: Call) -> Reply<Response> {
    let (name, bytes) = call.harmonizer.original(call.path("id"), &call.request).await?;
    Ok(reply::download(&name, ANY_FILE, bytes))
}
