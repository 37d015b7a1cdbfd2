//! What the API answers. Every failure is a report with the status `error`, so that a client parses one shape.

use axum::body::Bytes;
use axum::http::header::{CONNECTION, CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use super::wording::for_api;
use crate::pipeline::{Answer, Report};
use crate::{Error, Format, Status, Wording};

/// Carries the report's `status`, which a picture cannot.
const STATUS_HEADER: &str = "mazecv-status";

pub struct Reply {
    pub code: StatusCode,
    pub status: Status,
    pub format: Format,
    pub body: Bytes,
}

impl Reply {
    pub fn report(code: StatusCode, answer: &Answer, wording: Wording) -> Self {
        let body = Report::of(answer, None, wording).to_line().into();
        Self { code, status: answer.status(), format: Format::Json, body }
    }

    pub fn json(status: Status, value: &impl Serialize) -> Self {
        let body = serde_json::to_vec(value).expect("every key of an answer is a string").into();
        Self { code: StatusCode::OK, status, format: Format::Json, body }
    }
}

impl IntoResponse for Reply {
    fn into_response(self) -> Response {
        let headers = [(CONTENT_TYPE.as_str(), media_type(self.format)), (STATUS_HEADER, self.status.name())];
        let mut response = (self.code, headers, self.body).into_response();
        if self.code == StatusCode::SERVICE_UNAVAILABLE {
            response.headers_mut().insert(RETRY_AFTER, HeaderValue::from(1));
        }
        // A refused request's body may be left unread, which ends the connection, so the client must not reuse it.
        if !matches!(self.code, StatusCode::OK | StatusCode::UNPROCESSABLE_ENTITY) {
            response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
        }
        response
    }
}

pub fn media_type(format: Format) -> &'static str {
    match format {
        Format::Png => "image/png",
        Format::Jpeg => "image/jpeg",
        Format::Svg => "image/svg+xml",
        Format::Gif => "image/gif",
        Format::Pdf => "application/pdf",
        Format::Json => "application/json",
        Format::Maz => "application/octet-stream",
        Format::Csv | Format::Waypoints => "text/csv; charset=utf-8",
        Format::Text | Format::Micromouse | Format::Num => "text/plain; charset=utf-8",
    }
}

pub struct Failure(StatusCode, Error);

impl Failure {
    pub fn new(code: StatusCode, message: impl Into<String>) -> Self {
        Self(code, Error::new(message))
    }

    /// The parameters are wrong, or do not fit the maze.
    pub fn bad_request(error: Error) -> Self {
        Self(StatusCode::BAD_REQUEST, error)
    }

    /// The body gave no maze.
    pub fn unprocessable(error: Error) -> Self {
        Self(StatusCode::UNPROCESSABLE_ENTITY, error)
    }

    pub fn too_large(what: &str) -> Self {
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, format!("{what}; scale it down, or use the mazecv command"))
    }

    pub fn worded(self, wording: Wording) -> Self {
        Self(self.0, self.1.worded(wording))
    }

    pub fn busy() -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "the server is busy; try again in a moment")
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        Reply::report(self.0, &Answer::failed(self.1), for_api).into_response()
    }
}
