//! The endpoints, one to a file. Each takes a whole request on a worker thread.

mod generate;
mod mend;
mod opened;
mod parameters;
mod read;
mod search;
mod solve;

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::routing::post;

use super::wording::{for_api, for_page};
use super::work::{Endpoint, Service};
use crate::Wording;

pub fn routes() -> Router<Arc<Service>> {
    let to = |endpoint: Endpoint, wording: Wording| {
        post(move |State(service): State<Arc<Service>>, request: Request| service.answer(request, endpoint, wording))
    };
    Router::new()
        .route("/api/solve", to(solve::answer, for_api))
        .route("/api/read", to(read::answer, for_page))
        .route("/api/mend", to(mend::answer, for_page))
        .route("/api/search", to(search::answer, for_page))
        .route("/api/generate", to(generate::answer, for_page))
}
