//! The page's files, which are built into the binary.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

macro_rules! embedded {
    ($($name:literal),* $(,)?) => { &[$((concat!("/", $name), include_bytes!(concat!("page/", $name)))),* ] };
}

const INDEX: &[u8] = include_bytes!("page/index.html");
const EXAMPLE: &[u8] = include_bytes!("../../test_images/photo.jpg");
const FILES: &[(&str, &[u8])] = embedded![
    "base.css",
    "layout.css",
    "board.css",
    "icon.svg",
    "main.js",
    "api.js",
    "dom.js",
    "tasks.js",
    "maze.js",
    "wording.js",
    "intake.js",
    "webcam.js",
    "downloads.js",
    "board/board.js",
    "board/cursor.js",
    "board/handle.js",
    "board/projection.js",
    "board/shapes.js",
    "board/tiles.js",
    "solver/solver.js",
    "solver/panel.js",
    "solver/puzzle.js",
    "solver/stage.js",
    "solver/corners.js",
    "sandbox/sandbox.js",
    "sandbox/brush.js",
    "sandbox/player.js",
    "sandbox/results.js",
    "sandbox/sources.js",
];

pub fn routes() -> Router {
    let files = FILES.iter().copied().chain([("/", INDEX), ("/example.jpg", EXAMPLE)]);
    files.fold(Router::new(), |router, (path, contents)| {
        router.route(path, get(move || async move { ([(CONTENT_TYPE, media_type(path))], contents) }))
    })
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("jpg") => "image/jpeg",
        _ => "text/html; charset=utf-8",
    }
}
