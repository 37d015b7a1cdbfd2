use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::picture::tests::{UPRIGHT, open, refusal, view};
use crate::{Options, Status};

fn svg(side: u32, body: &str) -> Vec<u8> {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}">{body}</svg>"#).into_bytes()
}

#[test]
fn an_svg_keeps_its_size_unless_strokes_would_vanish_or_it_is_vast() {
    for (side, stroke, drawn) in [(324, 2.0, 324), (300, 0.25, 1200), (9_000_000, 1.0, 6000)] {
        let bytes = svg(side, &format!(r#"<path d="M9 9h99" stroke="red" stroke-width="{stroke}"/>"#));
        assert_eq!(open(&bytes).unwrap().size(), (drawn, drawn));
    }
}

#[test]
fn an_svg_shows_embedded_pictures_but_reads_no_file() {
    let has_ink = |href: &str| {
        let bytes = svg(300, &format!(r#"<image width="240" height="160" href="{href}"/>"#));
        view(&bytes, 0).unwrap().iter().any(|&level| level < 128)
    };
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/upright.png");
    let nested = svg(300, &format!(r#"<image width="240" height="160" href="{file}"/>"#));
    assert!(has_ink(&format!("data:image/png;base64,{}", BASE64_STANDARD.encode(UPRIGHT))));
    assert!(!has_ink(file));
    assert!(!has_ink(&format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(nested))));
}

#[test]
fn an_svg_may_be_zipped_or_in_utf_16() {
    let plain = include_str!("../../../tests/fixtures/upright.svg");
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    zipped.write_all(plain.as_bytes()).unwrap();
    let zipped = zipped.finish().unwrap();
    let declared = format!("\u{FEFF}<?xml version='1.0' encoding='UTF-16'?>{plain}");
    for bytes in [&zipped, &declared.encode_utf16().flat_map(u16::to_be_bytes).collect()] {
        assert!(view(bytes, 0).unwrap() == view(plain.as_bytes(), 0).unwrap());
    }
    assert!(refusal(&zipped[..zipped.len() - 20]).contains("cut short"));
}

/// The number of black pixels down the middle.
fn thickness(bytes: &[u8]) -> usize {
    let picture = view(bytes, 0).unwrap();
    (0..picture.height()).filter(|&y| picture.get_pixel(picture.width() / 2, y)[0] < 100).count()
}

#[test]
fn a_non_scaling_stroke_keeps_its_width_however_it_is_declared() {
    for (own, sheet, expected) in [
        ("", "", 40),
        ("vector-effect='non-scaling-stroke'", "", 2),
        ("style='fill: none; vector-effect: non-scaling-stroke'", "", 2),
        ("class='wall'", "g > .wall { vector-effect: non-scaling-stroke }", 2),
        ("", "circle { vector-effect: non-scaling-stroke }", 40),
    ] {
        let body = format!(
            "<style>{sheet}</style><g transform='scale(20)' stroke='black' stroke-width='2'><path {own} d='M1 5h13'/></g>"
        );
        assert_eq!(thickness(&svg(300, &body)), expected, "{own} {sheet}");
    }
}

#[test]
fn a_hairline_is_widened_and_stays_under_what_covers_it() {
    let line = "<defs><path id='cut' d='M9 9h280'/></defs><use href='#cut' stroke='black' stroke-width='0.001'/>";
    assert!((2..=4).contains(&thickness(&svg(300, line))));
    assert_eq!(thickness(&svg(300, &format!("{line}<rect x='99' width='99' height='20' fill='#888'/>"))), 0);
}

#[test]
fn short_walls_on_a_large_page_are_enlarged() {
    assert_eq!(open(&svg(300, "<path d='M3 3h3v3h3v30' stroke='black' fill='none'/>")).unwrap().size(), (1200, 1200));
}

#[test]
fn no_end_is_assumed_beside_what_is_not_drawn() {
    let maze = crate::generate(8, 8, crate::Generator::default(), 0, 1).unwrap();
    let solution = crate::solve_maze(maze, &Options::default()).unwrap();
    let bare = solution.export_marked(crate::Format::Svg, &Default::default(), Default::default()).unwrap();
    for (addition, cause) in [
        ("<title>A maze</title><text> </text>", None),
        ("<text x='99' y='99'><tspan>S</tspan></text>", Some("has text")),
        ("<circle cx='99' cy='99' r='9' style='fill: var(--start); opacity: 0'/>", Some("has styles")),
        ("<image href='mouse.png' width='9' height='9'/>", Some("links to a picture")),
    ] {
        let file = String::from_utf8_lossy(&bare).replace("</svg>", &format!("{addition}</svg>"));
        let problem = crate::solve(file.as_bytes(), &Options::default()).unwrap().route().err();
        assert_eq!(problem.as_ref().map(crate::Error::status), cause.map(|_| Status::NoEndpoints), "{addition}");
        assert!(cause.zip(problem).is_none_or(|(cause, problem)| problem.to_string().contains(cause)));
    }
}

#[test]
fn a_valid_file_past_a_limit_is_not_called_damaged() {
    assert!(refusal(&svg(300, &("<g>".repeat(99) + &"</g>".repeat(99)))).contains("limit"));
    assert!(refusal(b"<notes><svg/></notes>").contains("no SVG"));
}
