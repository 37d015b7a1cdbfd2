//! Taking connections, and closing them so that the client gets its answer.

use std::pin::pin;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::socket::Socket;

/// Half of the usual limit on open files. Further clients wait in the system's queue.
const MAX_CONNECTIONS: usize = 512;
/// What a connection may buffer, and so the limit on a request's headers.
const BUFFER_BYTES: usize = 128 << 10;
/// After Ctrl-C, requests in progress have this long to finish.
const GRACE: Duration = Duration::from_secs(3);
/// Accepting fails while the process is out of files, which takes a moment to pass.
const ACCEPT_PAUSE: Duration = Duration::from_millis(50);

pub async fn accept_until(stop: impl Future, listener: TcpListener, router: Router, patience: Duration) {
    let (stopping, mut connections, mut stop) = (watch::Sender::new(()), JoinSet::new(), pin!(stop));
    loop {
        tokio::select! {
            _ = &mut stop => break,
            Some(_) = connections.join_next() => {}
            accepted = listener.accept(), if connections.len() < MAX_CONNECTIONS => match accepted {
                Ok((stream, _)) => {
                    connections.spawn(converse(stream, router.clone(), patience, stopping.subscribe()));
                }
                Err(_) => sleep(ACCEPT_PAUSE).await,
            },
        }
    }
    drop((listener, stopping));
    let _ = timeout(GRACE, async { while connections.join_next().await.is_some() {} }).await;
}

/// `stopping` closes when the server stops. A connection's errors concern only its client, and are dropped.
async fn converse(stream: TcpStream, router: Router, patience: Duration, mut stopping: watch::Receiver<()>) {
    let mut socket = Socket::new(stream, patience);
    let ended_well = {
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(patience).max_buf_size(BUFFER_BYTES);
        // Else hyper would copy each answer, and the copy would escape the count of bytes in transit.
        http.writev(true);
        let mut connection = pin!(http.serve_connection(TokioIo::new(&mut socket), TowerToHyperService::new(router)));
        tokio::select! {
            ended = connection.as_mut() => ended.is_ok(),
            _ = stopping.changed() => {
                connection.as_mut().graceful_shutdown();
                let _ = connection.await;
                return;
            }
        }
    };
    // Closing on a client that is still sending resets the connection, and it would never see why it was refused.
    if ended_well {
        tokio::select! {
            _ = timeout(patience, socket.discard_input()) => {}
            _ = stopping.changed() => {}
        }
    }
}
