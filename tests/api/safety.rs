//! Who may ask, what they can reach, and how the server starts and stops.

use std::io::Write;
use std::net::{Ipv4Addr, TcpListener};
use std::process::Command;

use crate::server::{BINARY, PHOTO, Server, TEXT_MAZE, next_code};

fn code_with(server: &Server, headers: &[&str]) -> u16 {
    let mut stream = server.begin(&[headers, &[&format!("Content-Length: {}", TEXT_MAZE.len())]].concat());
    stream.write_all(TEXT_MAZE).unwrap();
    next_code(&mut stream)
}

#[test]
fn loopback_refuses_a_foreign_host_or_origin() {
    let server = Server::start(&[]);
    assert_eq!(server.address.ip(), Ipv4Addr::LOCALHOST);
    for own in ["localhost:8700", "LOCALHOST", "127.0.0.1:9000", "[::1]:8700"] {
        assert_eq!(code_with(&server, &[&format!("Host: {own}"), &format!("Origin: http://{own}")]), 200, "{own}");
    }
    for foreign in ["maze.example", "localhost.example", "127.0.0.1.example:8700", ""] {
        assert_eq!(code_with(&server, &[&format!("Host: {foreign}")]), 403, "{foreign}");
    }
    for foreign in ["http://maze.example:8700", "http://localhost:3000", "null"] {
        assert_eq!(code_with(&server, &["Host: localhost:8700", &format!("Origin: {foreign}")]), 403, "{foreign}");
    }
}

#[test]
fn a_proxy_that_is_named_is_let_in_and_no_other() {
    let server = Server::start(&["--allow-host", "maze.example"]);
    for (host, origin, code) in [
        ("maze.example", "https://maze.example", 200),
        ("127.0.0.1:8700", "https://maze.example", 200),
        ("localhost:8700", "http://localhost:8700", 200),
        ("maze.example", "https://other.example", 403),
        ("maze.example", "https://maze.example:3000", 403),
        ("other.example", "https://other.example", 403),
    ] {
        assert_eq!(
            code_with(&server, &[&format!("Host: {host}"), &format!("Origin: {origin}")]),
            code,
            "{host} {origin}"
        );
    }
}

#[test]
fn a_server_opened_to_the_network_takes_any_name_but_no_foreign_origin() {
    let server = Server::start(&["--host", "0.0.0.0"]);
    assert_eq!(code_with(&server, &["Host: laptop.example:8700", "Origin: http://laptop.example:8700"]), 200);
    assert_eq!(code_with(&server, &["Host: laptop.example:8700", "Origin: http://maze.example"]), 403);
}

#[test]
fn no_request_makes_the_server_read_a_file_or_an_address() {
    let (server, folder) = (Server::start(&[]), tempfile::tempdir().unwrap());
    let (file, listener) = (folder.path().join("photo.jpg"), TcpListener::bind("127.0.0.1:0").unwrap());
    std::fs::write(&file, PHOTO).unwrap();
    for place in [file.display().to_string(), format!("http://{}/photo.jpg", listener.local_addr().unwrap())] {
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="800" height="600"><image href="{place}" width="800" height="600"/></svg>"#
        );
        assert_eq!(server.post("/api/solve", svg.as_bytes()).code, 422);
        assert_eq!(server.post("/api/solve", place.as_bytes()).code, 422);
    }
    assert_eq!(server.get("/Cargo.toml").code, 404);
    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err());
}

#[test]
fn a_port_in_use_is_one_clear_line() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let ran = Command::new(BINARY).args(["serve", "--port", &port]).output().unwrap();
    let line = format!("mazecv: port {port} is in use on 127.0.0.1; stop what uses it, or give another --port\n");
    assert_eq!((ran.status.code(), String::from_utf8(ran.stderr).unwrap()), (Some(3), line));
}

#[cfg(unix)]
#[test]
fn ctrl_c_lets_a_request_finish_and_exits_with_0() {
    use std::io::Read;

    let mut server = Server::start(&[]);
    let mut idle = server.connect();
    let length = format!("Content-Length: {}", TEXT_MAZE.len());
    let mut stream = server.begin(&["Host: localhost", &length, "Expect: 100-continue"]);
    assert_eq!(next_code(&mut stream), 100);
    let interrupt = format!("kill -INT {}", server.process.id());
    assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    assert_eq!(idle.read(&mut [0]).unwrap(), 0);
    stream.write_all(TEXT_MAZE).unwrap();
    assert_eq!(next_code(&mut stream), 200);
    assert_eq!(server.process.wait().unwrap().code(), Some(0));
}
