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

#[test]
fn drawing_on_the_whole_picture_counts_toward_the_memory() {
    let mut jpeg = Vec::new();
    image::RgbImage::new(16, 16).write_with_encoder(image::codecs::jpeg::JpegEncoder::new(&mut jpeg)).unwrap();
    let frame = jpeg.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice(&[12_240u16, 16_320].map(u16::to_be_bytes).concat());
    jpeg.resize(MIB, 0);
    let server = Server::start(&[]);
    server.post("/api/solve?format=png&view=original", &jpeg).assert_refused(413, "whole picture");
    server.post("/api/solve?format=png", &jpeg).assert_refused(422, "JPEG");
}

/// Blank pages, which take far longer to read than any of these tests waits.
#[cfg(feature = "pdf")]
fn long_book() -> Vec<u8> {
    use pdf_writer::{Pdf, Ref};
    let (mut pdf, tree, pages) = (Pdf::new(), Ref::new(2), (3..1003).map(Ref::new));
    pdf.catalog(Ref::new(1)).pages(tree);
    pdf.pages(tree).kids(pages.clone()).count(1000);
    pages.for_each(|page| _ = pdf.page(page).parent(tree));
    pdf.finish()
}

/// With one worker, the second request would miss its own deadline if the first went on.
#[cfg(feature = "pdf")]
#[test]
fn work_stops_at_its_deadline() {
    let server = Server::start(&["--jobs", "1", "--deadline", "3"]);
    server.post("/api/solve", &long_book()).assert_refused(504, "--deadline");
    assert_eq!(server.post("/api/solve", TEXT_MAZE).code, 200);
}

#[cfg(feature = "pdf")]
#[test]
fn work_stops_when_its_client_has_gone() {
    let (server, book) = (Server::start(&["--jobs", "1", "--deadline", "10"]), long_book());
    let mut stream = server.begin(&[HOST, &format!("Content-Length: {}", book.len())]);
    stream.write_all(&book).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(500));
    drop(stream);
    let began = std::time::Instant::now();
    assert_eq!(server.post("/api/solve", TEXT_MAZE).code, 200);
    assert!(began.elapsed().as_secs() < 5);
}
