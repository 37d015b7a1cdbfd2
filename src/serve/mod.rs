//! The HTTP API and the page.

mod api;
mod connection;
mod guard;
mod page;
mod reply;
mod socket;
mod upload;
mod wording;
mod work;

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::StatusCode;
use axum::http::uri::Authority;
use axum::middleware::{from_fn_with_state, map_response};
use tokio::net::TcpListener;

use crate::Error;
use crate::pipeline::STACK_BYTES;
use reply::Failure;
use work::Service;

/// Where and how to serve.
pub struct Settings<'a> {
    pub host: &'a str,
    pub port: u16,
    /// How many requests are worked on at once.
    pub threads: usize,
    /// How long a client may take to send its headers, to send its body, or to take more of an answer.
    pub timeout: Duration,
    /// How long a request may wait and be worked on, once it has arrived.
    pub deadline: Duration,
    /// The names under which a proxy serves this server.
    pub allowed_hosts: &'a [Authority],
}

/// Serves until Ctrl-C. `ready` is told the address once requests are taken.
pub fn run(settings: &Settings, ready: impl FnOnce(SocketAddr)) -> Result<(), Error> {
    let cannot_start = |error| Error::new(format!("cannot start the server: {error}"));
    // This thread only moves bytes. Mazes are read on the blocking threads, whose queue is the server's queue.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(settings.threads)
        .thread_stack_size(STACK_BYTES)
        .build()
        .map_err(cannot_start)?;
    let served = runtime.block_on(async {
        let bound = TcpListener::bind((settings.host, settings.port)).await;
        let listener = bound.map_err(|error| cannot_listen(settings, &error))?;
        let address = listener.local_addr().map_err(cannot_start)?;
        let stop = stop_signal().map_err(cannot_start)?;
        ready(address);
        connection::accept_until(stop, listener, router(address, settings), settings.timeout).await;
        Ok(())
    });
    runtime.shutdown_background();
    served
}

fn router(address: SocketAddr, settings: &Settings) -> Router {
    let wrong_method = "this path does not take that method; POST to /api, and GET the page";
    let wrong_path = "nothing is here; the page is at / and the API at /api/solve";
    let names = guard::OwnNames { bound: address.ip(), allowed: settings.allowed_hosts.into() };
    api::routes()
        .with_state(Arc::new(Service::new(settings)))
        .merge(page::routes())
        .method_not_allowed_fallback(move || async move { Failure::new(StatusCode::METHOD_NOT_ALLOWED, wrong_method) })
        .fallback(move || async move { Failure::new(StatusCode::NOT_FOUND, wrong_path) })
        .layer(from_fn_with_state(Arc::new(names), guard::refuse_strangers))
        .layer(map_response(guard::restrict_browser))
}

fn cannot_listen(Settings { host, port, .. }: &Settings, error: &io::Error) -> Error {
    Error::new(match error.kind() {
        ErrorKind::AddrInUse => format!("port {port} is in use on {host}; stop what uses it, or give another --port"),
        _ => format!("cannot listen on {host}, port {port} ({error}); check --host and --port"),
    })
}

/// The signals are caught from this call on, not from the first poll.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = Option<()>>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            caught = interrupt.recv() => caught,
            caught = terminate.recv() => caught,
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = Option<()>>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await })
}
