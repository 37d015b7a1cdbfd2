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

use super::work::{Endpoint, Service};

pub fn routes() -> Router<Arc<Service>> {
    let to = |endpoint: Endpoint| {
        post(move |State(service): State<Arc<Service>>, request: Request| service.answer(request, endpoint))
    };
    Router::new()
        .route("/api/solve", to(solve::answer))
        .route("/api/read", to(read::answer))
        .route("/api/mend", to(mend::answer))
        .route("/api/search", to(search::answer))
        .route("/api/generate", to(generate::answer))
}
