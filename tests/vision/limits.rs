//! A small file that claims a huge picture is refused before any memory or time is spent on it.
#![cfg(target_os = "linux")]

use std::process::Command;

use crate::simulator::command::MAZECV;

/// Runs the binary with 256 MiB of memory and 2 seconds of processor time, far too little to honour any claim.
#[track_caller]
fn assert_refused(bytes: &[u8], cause: &str) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("claim");
    std::fs::write(&file, bytes).unwrap();
    let capped = r#"ulimit -d 262144 && ulimit -t 2 && exec "$0" "$1" --jobs 1"#;
    let output = Command::new("sh").args(["-c", capped, MAZECV]).arg(&file).output().unwrap();
    let printed = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(3), "{printed}");
    assert!(printed.contains(cause), "{printed}");
}

/// The file with `replacement` written `offset` bytes after the start of the first `marker`.
fn patched(bytes: &[u8], marker: &[u8], offset: usize, replacement: &[u8]) -> Vec<u8> {
    let at = bytes.windows(marker.len()).position(|window| window == marker).unwrap() + offset;
    [&bytes[..at], replacement, &bytes[at + replacement.len()..]].concat()
}

fn png_claiming(side: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side, side);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_chunk(png::chunk::IDAT, &[0x78; 40_000]).unwrap();
    bytes
}

#[test]
fn jpeg() {
    for (side, cause) in [(60_000_u16, "over the limit"), (13_000, "cut short")] {
        let size = side.to_be_bytes().repeat(2);
        assert_refused(&patched(include_bytes!("../fixtures/cmyk.jpg"), &[0xFF, 0xC0], 5, &size), cause);
        assert_refused(&patched(include_bytes!("../fixtures/progressive.jpg"), &[0xFF, 0xC2], 5, &size), cause);
    }
}

#[test]
fn png() {
    assert_refused(&png_claiming(100_000), "over the limit");
    assert_refused(&png_claiming(15_000), "cut short");
}

#[test]
fn gif_and_bmp() {
    let small = |format| {
        let mut bytes = std::io::Cursor::new(Vec::new());
        image::RgbImage::new(8, 8).write_to(&mut bytes, format).unwrap();
        bytes.into_inner()
    };
    for (side, cause) in [(30_000_u16, "over the limit"), (15_000, "cut short")] {
        assert_refused(&patched(&small(image::ImageFormat::Gif), b"GIF", 6, &side.to_le_bytes().repeat(2)), cause);
        let size = u32::from(side).to_le_bytes().repeat(2);
        assert_refused(&patched(&small(image::ImageFormat::Bmp), b"BM", 18, &size), cause);
    }
}

#[cfg(feature = "heic")]
#[test]
fn heic() {
    let size = [160_u32, 240].map(u32::to_be_bytes).concat();
    let claim = 60_000_u32.to_be_bytes().repeat(2);
    assert_refused(&patched(include_bytes!("../fixtures/tiled_rotated.heic"), &size, 0, &claim), "over the limit");
}

#[cfg(feature = "svg")]
#[test]
fn a_picture_inside_an_svg() {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let link = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png_claiming(30_000)));
    let svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg"><image width="9" height="9" href="{link}"/></svg>"#);
    assert_refused(svg.as_bytes(), "over the limit");
}

#[cfg(feature = "pdf")]
#[test]
fn a_picture_inside_a_pdf() {
    let pdf = "%PDF-1.4
        1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
        2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
        3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]/Contents 4 0 R/Resources<</XObject<</I 5 0 R>>>>>> endobj
        4 0 obj <</Length 5>> stream\n/I Do\nendstream endobj
        5 0 obj <</Subtype/Image/Width 60000/Height 60000/ColorSpace/DeviceRGB/BitsPerComponent 8/Length 1>>
        stream\n0\nendstream endobj
        trailer <</Root 1 0 R>>";
    assert_refused(pdf.as_bytes(), "over the limit");
}
