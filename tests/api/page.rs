//! The page's files, and the endpoints that only it needs.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::server::{PHOTO, Server, TEXT_MAZE, command};
use crate::solve::blank_picture;

#[test]
fn every_file_of_the_page_is_served_and_kept_from_other_sites() {
    let (server, root) = (Server::start(&[]), Path::new(env!("CARGO_MANIFEST_DIR")).join("src/serve/page"));
    for file in walkdir::WalkDir::new(&root).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
        let name = file.path().strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        let answer = server.get(&format!("/{}", name.trim_end_matches("index.html")));
        assert!(answer.body == fs::read(file.path()).unwrap(), "{name} is not built in");
        assert!(answer.headers["content-security-policy"].to_str().unwrap().starts_with("default-src 'self'"));
    }
    assert!(server.get("/example.jpg").body == PHOTO);
}

#[test]
fn a_reading_places_the_maze_in_its_photo() {
    let server = Server::start(&[]);
    let reading = server.post("/api/read", PHOTO).json();
    assert_eq!(reading["report"], server.post("/api/solve", PHOTO).json());
    let (node, corner) = (&reading["mesh"][10][10], &reading["report"]["corners"][2]);
    assert!((0..2).all(|axis| (node[axis].as_f64().unwrap() - corner[axis].as_f64().unwrap()).abs() < 0.1));
    for picture in [&reading["photo"]["url"], &reading["straightened"]] {
        assert!(picture.as_str().unwrap().starts_with("data:image/jpeg;base64,/9j/"));
    }
    assert_eq!((&reading["start"], &reading["more"]), (&reading["report"]["start"], &json!(false)));
}

#[test]
fn a_refused_picture_still_comes_back_to_be_shown() {
    let reading = Server::start(&[]).post("/api/read", &blank_picture()).json();
    assert_eq!((&reading["report"]["status"], &reading["photo"]["width"]), (&json!("no_maze"), &json!(300)));
    assert_eq!(reading["refused_page"], 0);
}

#[test]
fn a_mended_maze_is_solved_on_its_photo() {
    let server = Server::start(&[]);
    let mend = |maze: &Value| server.post("/api/mend", &[format!("{maze}\n").as_bytes(), PHOTO].concat());
    let mended = mend(&json!({"walls": vec![vec![0; 10]; 10], "start": [0, 0], "end": [0, 9]})).json();
    assert_eq!((&mended["steps"], mended["route_px"].as_array().unwrap().len()), (&json!(9), 10));
    mend(&json!({"walls": [[11, 14]]})).assert_refused(400, "kind or size");
    mend(&json!({})).assert_refused(422, "holds no maze");
    server.post("/api/mend", b"{}").assert_refused(400, "one line of JSON");
}

#[test]
fn a_search_lists_its_visits_and_their_fronts() {
    let server = Server::start(&[]);
    let plain = server.post("/api/search", TEXT_MAZE).json();
    assert_eq!((&plain["visits"], &plain["fronts"]), (&json!([0, 1, 4, 7, 8]), &json!([0, 0, 0, 0, 0])));
    let both = server.post("/api/search?algorithm=bidijkstra", PHOTO).json();
    let fronts = both["fronts"].as_array().unwrap();
    assert!(fronts.contains(&json!(0)) && fronts.contains(&json!(1)));
    assert_eq!(both["report"]["visited"], fronts.len());
    server.post("/api/search", b"").assert_refused(422, "empty");
}

#[test]
fn a_seed_generates_the_commands_maze() {
    let server = Server::start(&[]);
    let answer = server.post("/api/generate?grid=6x9&generator=wilson&loops=3&seed=5", b"");
    assert_eq!(answer.body, command("generate 6x9 --generator wilson --loops 3 --seed 5 --format json -o -", b""));
    server.post("/api/generate?grid=2x1001", b"").assert_refused(400, "1000 cells a side");
    server.post("/api/generate", b"").assert_refused(400, "grid=");
}
