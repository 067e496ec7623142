//! The routes that keep the field-trial harmonizer's paths and fields.

mod observations;
mod questions;
mod uploads;

use axum::http::StatusCode;
use quern_core::{Error, ErrorCode};

use crate::reply::Failure;
use crate::route::Route;

const MOST_ON_A_PAGE: usize = 1000;

pub(super) fn routes() -> Vec<Route> {
    [uploads::routes(), observations::routes(), questions::routes()].into_iter().flatten().collect()
}

/// These routes answer 422, not 400, to a request that is well formed and wrong.
fn unprocessable(error: Error) -> Failure {
    match error.code {
        ErrorCode::InvalidRequest => Failure::new(StatusCode::UNPROCESSABLE_ENTITY, error),
        _ => error.into(),
    }
}
