//! Keeping other sites out: a page open in the user's browser can send requests to loopback too.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode, Uri};
use axum::middleware::Next;
use axum::response::Response;

use super::reply::Failure;

const POLICY: &str =
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// What this server answers to.
pub struct OwnNames {
    pub bound: IpAddr,
    /// A proxy's names. It may pass one on as the `Host` or put the server's address there, and keeps the `Origin`.
    pub allowed: Vec<Authority>,
}

pub async fn refuse_strangers(
    State(names): State<Arc<OwnNames>>,
    request: Request,
    next: Next,
) -> Result<Response, Failure> {
    let forbidden = |message| Err(Failure::new(StatusCode::FORBIDDEN, message));
    let host = request.headers().get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    // Another name for loopback is how a site passes for this server (DNS rebinding).
    let is_allowed = |host: &Authority| names.allowed.iter().any(|name| name.host().eq_ignore_ascii_case(host.host()));
    if names.bound.to_canonical().is_loopback()
        && !host.as_ref().is_some_and(|host| is_loopback(host) || is_allowed(host))
    {
        return forbidden(
            "the Host header does not name this machine; use localhost, name a proxy with --allow-host, or serve others with --host",
        );
    }
    let is_own = |origin: &HeaderValue| host.iter().chain(&names.allowed).any(|name| is_same_server(origin, name));
    if !request.headers().get_all(ORIGIN).iter().all(is_own) {
        return forbidden("the request comes from another site's page; use this server's page, or send no Origin");
    }
    Ok(next.run(request).await)
}

pub async fn restrict_browser(mut response: Response) -> Response {
    let headers = [(CONTENT_SECURITY_POLICY, POLICY), (X_CONTENT_TYPE_OPTIONS, "nosniff"), (CACHE_CONTROL, "no-store")];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// At any port, since a tunnel may change it.
fn is_loopback(authority: &Authority) -> bool {
    let host = authority.host().trim_matches(['[', ']']);
    host.eq_ignore_ascii_case("localhost") || host.parse().is_ok_and(|ip: IpAddr| ip.to_canonical().is_loopback())
}

fn is_same_server(origin: &HeaderValue, host: &Authority) -> bool {
    let origin = Uri::try_from(origin.as_bytes()).ok();
    origin.as_ref().and_then(Uri::authority).is_some_and(|origin| {
        origin == host || (is_loopback(origin) && is_loopback(host) && origin.port() == host.port())
    })
}
