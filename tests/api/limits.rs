//! Each limit has its status, and the server carries on after it.

use std::io::{Read, Write};

use crate::server::{PHOTO, Server, TEXT_MAZE, next_code};

const HOST: &str = "Host: localhost";
const MIB: usize = 1 << 20;

#[test]
fn a_body_past_the_limit_is_413_before_it_is_sent() {
    let server = Server::start(&[]);
    assert_eq!(next_code(&mut server.begin(&[HOST, "Content-Length: 99999999999", "Expect: 100-continue"])), 413);
}

#[test]
fn a_client_that_sends_it_all_anyway_still_sees_the_413() {
    Server::start(&[]).post("/api/solve", &vec![0; 64 * MIB + 1]).assert_refused(413, "64 MiB");
}

#[test]
fn a_body_of_unstated_length_is_counted() {
    let server = Server::start(&[]);
    let mut stream = server.begin(&[HOST, "Transfer-Encoding: chunked"]);
    let chunk = [format!("{MIB:x}\r\n").as_bytes(), &vec![0; MIB], b"\r\n"].concat();
    (0..65).for_each(|_| stream.write_all(&chunk).unwrap());
    assert_eq!(next_code(&mut stream), 413);
}

#[test]
fn too_many_pixels_are_refused_from_the_header() {
    let server = Server::start(&[]);
    let claiming = |side: u32| {
        let mut bmp = std::io::Cursor::new(Vec::new());
        image::RgbImage::new(200, 200).write_to(&mut bmp, image::ImageFormat::Bmp).unwrap();
        let mut bmp = bmp.into_inner();
        bmp[18..26].copy_from_slice(&[side.to_le_bytes(); 2].concat());
        bmp
    };
    server.post("/api/solve", &claiming(15_000)).assert_refused(413, "memory");
    server.post("/api/solve", &claiming(30_000)).assert_refused(422, "megapixels");
    server.post("/api/solve?format=png&size=16384", PHOTO).assert_refused(413, "memory");
}

#[test]
fn a_slow_body_is_408() {
    let server = Server::start(&["--timeout", "1"]);
    let mut stream = server.begin(&[HOST, "Content-Length: 100"]);
    stream.write_all(b"S.").unwrap();
    assert_eq!(next_code(&mut stream), 408);
}

#[test]
fn slow_headers_end_the_connection() {
    let server = Server::start(&["--timeout", "1"]);
    let mut stream = server.connect();
    stream.write_all(b"POST /api/solve HT").unwrap();
    assert_eq!(stream.read(&mut [0]).unwrap(), 0);
}

#[test]
fn an_answer_that_is_not_read_is_given_up() {
    let server = Server::start(&["--timeout", "1"]);
    let mut stream = server.connect();
    let head = format!("POST /api/solve?format=png&size=5000 HTTP/1.1\r\n{HOST}\r\nContent-Length: {}", PHOTO.len());
    stream.write_all(&[head.as_bytes(), b"\r\n\r\n", PHOTO].concat()).unwrap();
    assert_eq!(next_code(&mut stream), 200);
    std::thread::sleep(std::time::Duration::from_secs(4));
    let mut png = Vec::new();
    stream.read_to_end(&mut png).unwrap();
    assert!(png.starts_with(b"\x89PNG") && !png[png.len() - 8..].starts_with(b"IEND"));
}

#[test]
fn a_full_server_is_503_until_a_request_ends() {
    let server = Server::start(&["--timeout", "600"]);
    let length = format!("Content-Length: {}", TEXT_MAZE.len());
    let mut waiting: Vec<_> = (0..128).map(|_| server.begin(&[HOST, &length, "Expect: 100-continue"])).collect();
    assert!(waiting.iter_mut().all(|stream| next_code(stream) == 100));
    let busy = server.post("/api/solve", PHOTO);
    busy.assert_refused(503, "busy");
    assert_eq!(busy.headers["retry-after"], "1");
    assert_eq!(busy.headers["connection"], "close");
    assert_eq!(server.get("/").code, 200);
    waiting[0].write_all(TEXT_MAZE).unwrap();
    assert_eq!(next_code(&mut waiting[0]), 200);
    assert_eq!(server.post("/api/solve", PHOTO).code, 200);
}

#[test]
fn uploads_share_one_budget() {
    let server = Server::start(&["--timeout", "600"]);
    let (length, most) = (format!("Content-Length: {}", 64 * MIB), vec![0; 60 * MIB]);
    let _unfinished = [(); 4].map(|()| {
        let mut stream = server.begin(&[HOST, &length]);
        stream.write_all(&most).unwrap();
        stream
    });
    server.post("/api/solve", &most).assert_refused(503, "busy");
    assert_eq!(server.post("/api/solve", PHOTO).code, 200);
}
