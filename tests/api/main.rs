//! The HTTP API, against the real server.
#![cfg(feature = "serve")]

mod limits;
mod page;
mod safety;
mod server;
mod solve;
