//! `POST /api/solve`.

use serde_json::{Value, json};

use crate::server::{Answer, PHOTO, Server, TEXT_MAZE, agent, command};

pub fn blank_picture() -> Vec<u8> {
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(300, 200, [200; 3].into()).write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner()
}

/// `a=1&b=2` as ` --a 1 --b 2`.
fn as_options(query: &str) -> String {
    query.split_terminator('&').map(|pair| format!(" --{}", pair.replace('=', " "))).collect()
}

#[test]
fn the_report_is_the_commands() {
    let server = Server::start(&[]);
    for query in [
        "",
        "start=2,3&end=9,0&end=0,9&algorithm=astar",
        "start-px=470,408&end-px=900,600&index=0",
        "grid=10x10&corners=365,325,961,212,1154,654,412,807",
        "world=-90,90,90,90,90,-90,-90,-90&heading=left&clearance=4&turn-cost=1.5",
    ] {
        let mut expected: Value =
            serde_json::from_slice(&command(&format!("- --json{}", as_options(query)), PHOTO)).unwrap();
        expected.as_object_mut().unwrap().remove("input");
        let answer = server.post(&format!("/api/solve?{query}"), PHOTO);
        assert_eq!(expected["status"], "solved");
        assert_eq!((answer.code, answer.json()), (200, expected), "{query}");
    }
}

#[test]
fn a_report_in_the_query_gives_the_ends_and_remedies_name_parameters() {
    let server = Server::start(&[]);
    let saved = server.post("/api/solve?start=2,3&end=9,0", PHOTO);
    let like: String = saved.body.iter().map(|byte| format!("%{byte:02X}")).collect();
    assert_eq!(server.post(&format!("/api/solve?like={like}"), PHOTO).json()["path"], saved.json()["path"]);
    server.post("/api/solve?like=report.json", PHOTO).assert_refused(400, "no report");
    server.post("/api/solve?cell-size=NaN", PHOTO).assert_refused(400, "change `cell-size`");
    server.post("/api/solve", &blank_picture()).assert_refused(422, "closer, or give `corners` and `grid`");
    let for_page = server.post("/api/read", &blank_picture()).json();
    assert!(for_page["report"]["message"].as_str().unwrap().ends_with("from closer"));
}

#[test]
fn each_format_is_the_commands_file() {
    let server = Server::start(&[]);
    for (query, media_type) in [
        ("format=png", "image/png"),
        ("format=png&size=250&style=line", "image/png"),
        ("format=jpg&view=original", "image/jpeg"),
        ("format=svg", "image/svg+xml"),
        ("format=gif", "image/gif"),
        ("format=csv", "text/csv; charset=utf-8"),
        ("format=waypoints&cell-size=180", "text/csv; charset=utf-8"),
        ("format=num", "text/plain; charset=utf-8"),
        ("format=txt", "text/plain; charset=utf-8"),
    ] {
        let answer = server.post(&format!("/api/solve?{query}"), PHOTO);
        assert_eq!((answer.code, answer.headers["content-type"].to_str().unwrap()), (200, media_type));
        assert!(answer.body == command(&format!("- -o -{}", as_options(query)), PHOTO), "{query}");
    }
}

#[test]
fn a_maze_that_was_read_is_200_with_or_without_a_route() {
    let server = Server::start(&[]);
    for (maze, status) in [("S#E\n.#.\n", "unsolvable"), ("S..\n.#.\n", "no_endpoints")] {
        let answer = server.post("/api/solve", maze.as_bytes());
        assert_eq!((answer.code, &answer.json()["status"]), (200, &json!(status)));
        assert_eq!(server.post("/api/solve?format=png", maze.as_bytes()).headers["mazecv-status"], status);
    }
}

#[test]
fn the_first_maze_is_answered_unless_another_is_named() {
    let (server, two) = (Server::start(&[]), b"S.\n#E\n\nS..\n##E\n");
    assert_eq!(server.post("/api/solve", two).json()["steps"], 2);
    assert_eq!(server.post("/api/solve?index=1", two).json()["steps"], 3);
    server.post("/api/solve?index=2", two).assert_refused(400, "no maze 2");
}

#[test]
fn a_body_without_a_maze_is_422_with_the_report() {
    let server = Server::start(&[]);
    for path in ["/api/solve", "/api/solve?format=png"] {
        server.post(path, b"").assert_refused(422, "empty");
        server.post(path, &[0, 1, 2, 3]).assert_refused(422, "neither a picture nor a maze");
        server.post(path, &PHOTO[..PHOTO.len() / 2]).assert_refused(422, "cut short");
        let blank = server.post(path, &blank_picture());
        assert_eq!((blank.code, &blank.json()["status"]), (422, &json!("no_maze")));
    }
}

#[test]
fn a_wrong_parameter_is_400_and_named() {
    let server = Server::start(&[]);
    for (query, words) in [
        ("colour=red", "colour"),
        ("output=solved.png", "output"),
        ("seed=1", "seed"),
        ("start=first", "start"),
        ("start=0,0&start=1,1", "only one"),
        ("end=0,0&end-px=1,1", "only one"),
        ("start=7,7", "outside the 3x3 maze"),
        ("algorithm=magic", "dijkstra"),
        ("format=doc", "png"),
        ("size=0", "size"),
        ("index=-1", "index"),
        ("corners=1,2,3", "eight numbers"),
        ("grid", "grid"),
    ] {
        server.post(&format!("/api/solve?{query}"), TEXT_MAZE).assert_refused(400, words);
    }
}

#[test]
fn a_form_is_not_taken_for_a_maze() {
    let server = Server::start(&[]);
    let request = agent().post(server.url("/api/solve")).content_type("multipart/form-data; boundary=x");
    Answer::of(request.send(TEXT_MAZE)).unwrap().assert_refused(400, "--data-binary");
}

#[test]
fn another_path_or_method_is_explained() {
    let server = Server::start(&[]);
    server.get("/api/solve").assert_refused(405, "POST");
    server.post("/api/other", b"").assert_refused(404, "/api/solve");
}

#[test]
fn clients_at_once_each_get_their_own_answer() {
    let server = Server::start(&[]);
    std::thread::scope(|scope| {
        for length in 2..34 {
            let server = &server;
            scope.spawn(move || {
                let corridor = format!("S{}E\n{}\n", ".".repeat(length - 1), "#".repeat(length + 1));
                server.post("/api/solve", &PHOTO[..1000 * length]).assert_refused(422, "cut short");
                assert_eq!(server.post("/api/solve", corridor.as_bytes()).json()["steps"], length);
            });
        }
    });
}

#[cfg(feature = "pdf")]
#[test]
fn an_answer_key_has_every_page() {
    let book = include_bytes!("../fixtures/two_pages.pdf");
    let key = Server::start(&[]).post("/api/solve?format=pdf", book);
    assert_eq!((key.code, key.headers["content-type"].to_str().unwrap()), (200, "application/pdf"));
    assert!(key.body == command("- -o - --format pdf", book));
}
