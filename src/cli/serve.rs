//! `mazecv serve`: the HTTP API and the page.

use std::net::SocketAddr;
use std::thread::available_parallelism;
use std::time::Duration;

use axum::http::uri::Authority;
use clap::{Args, value_parser};

use super::console::Console;
use super::{Exit, Stop};
use crate::serve::{self, Settings};

#[derive(Args)]
#[command(after_help = "Examples:\n  mazecv serve\n  curl --data-binary @photo.jpg 127.0.0.1:8700/api/solve")]
pub struct ServeArgs {
    /// The address to listen on; 0.0.0.0 lets in a phone, and anyone else, on the same network
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: String,
    /// The port; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 8700)]
    port: u16,
    /// Requests to work on at once [default: all cores]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// How long a client may take to send a request
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = value_parser!(u16).range(1..))]
    timeout: u16,
    /// How long a request may wait and be worked on
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = value_parser!(u16).range(1..))]
    deadline: u16,
    /// A name that a proxy in front of the server goes by, with its port unless that is 80 or 443. May repeat
    #[arg(long, value_name = "NAME[:PORT]")]
    allow_host: Vec<Authority>,
}

pub fn run(args: &ServeArgs, console: &mut Console) -> Result<Exit, Stop> {
    let threads = args.jobs.map_or_else(|| available_parallelism().map_or(1, usize::from), usize::from);
    let [timeout, deadline] = [args.timeout, args.deadline].map(|seconds| Duration::from_secs(seconds.into()));
    let settings =
        Settings { host: &args.host, port: args.port, threads, timeout, deadline, allowed_hosts: &args.allow_host };
    serve::run(&settings, |address| announce(address, console))?;
    Ok(Exit::Success)
}

fn announce(address: SocketAddr, console: &mut Console) {
    console.print(format!("Listening on http://{address}\n").as_bytes());
    if !address.ip().is_loopback() {
        console.remark("Anyone who can reach this machine can use the server: it has no passwords.\n");
    }
    console.remark("Ctrl-C stops it.\n");
}
