//! The real server on a free port, and ways to talk to it. The load benchmark shares this file.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use ureq::Agent;
use ureq::http::{HeaderMap, Response};

pub const BINARY: &str = env!("CARGO_BIN_EXE_mazecv");
pub const PHOTO: &[u8] = include_bytes!("../../test_images/photo.jpg");
pub const TEXT_MAZE: &[u8] = b"S.#\n#.#\n#.E\n";
/// Only so that a fault fails a test instead of hanging it.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Server {
    pub process: Child,
    pub address: SocketAddr,
    agent: Agent,
}

pub struct Answer {
    pub code: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Server {
    pub fn start(options: &[&str]) -> Self {
        let mut command = Command::new(BINARY);
        command.args(["serve", "--port", "0"]).args(options).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let address = line.strip_prefix("Listening on http://").unwrap().parse().unwrap();
        Self { process, address, agent: agent() }
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}{path}", self.address.port())
    }

    pub fn get(&self, path: &str) -> Answer {
        Answer::of(self.agent.get(self.url(path)).call()).unwrap()
    }

    pub fn post(&self, path: &str, body: &[u8]) -> Answer {
        Answer::of(self.agent.post(self.url(path)).send(body)).unwrap()
    }

    /// Begins a request to `/api/solve` with these lines as its headers.
    pub fn begin(&self, headers: &[&str]) -> TcpStream {
        let mut stream = self.connect();
        write!(stream, "POST /api/solve HTTP/1.1\r\n{}\r\n\r\n", headers.join("\r\n")).unwrap();
        stream
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(("127.0.0.1", self.address.port())).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Answer {
    pub fn of(response: Result<Response<ureq::Body>, ureq::Error>) -> Result<Self, ureq::Error> {
        let (head, mut body) = response?.into_parts();
        Ok(Self { code: head.status.as_u16(), headers: head.headers, body: body.read_to_vec()? })
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }

    #[track_caller]
    pub fn assert_refused(&self, code: u16, words: &str) {
        let message = self.json()["message"].to_string();
        assert!(self.code == code && message.contains(words), "{}: {message}", self.code);
    }
}

pub fn agent() -> Agent {
    Agent::config_builder().http_status_as_error(false).proxy(None).timeout_global(Some(PATIENCE)).build().into()
}

/// The status of the next answer, of which it reads the head and no more.
pub fn next_code(stream: &mut TcpStream) -> u16 {
    let (mut head, mut byte) = (String::new(), [0]);
    while !head.ends_with("\r\n\r\n") {
        stream.read_exact(&mut byte).unwrap();
        head.push(byte[0].into());
    }
    head.split(' ').nth(1).unwrap().parse().unwrap()
}

/// What the command prints.
pub fn command(arguments: &str, input: &[u8]) -> Vec<u8> {
    let mut command = Command::new(BINARY);
    command.args(arguments.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut process = command.spawn().unwrap();
    process.stdin.take().unwrap().write_all(input).unwrap();
    process.wait_with_output().unwrap().stdout
}
