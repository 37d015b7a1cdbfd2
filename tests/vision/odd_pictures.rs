//! Tiny, thin, blank and damaged pictures get an answer, never a panic.

use image::{GrayImage, Luma};
use mazecv::{Options, solve_all};

use crate::assert_none;
use crate::simulator::{Dice, Shot};

/// Whether the library answers without a panic. It runs in this process, because there are hundreds of cases.
fn is_answered(bytes: &[u8]) -> bool {
    std::panic::catch_unwind(|| solve_all(bytes, &Options::default()).count()).is_ok_and(|answers| answers > 0)
}

#[test]
fn tiny_and_thin_pictures_never_panic() {
    let patterns: [fn(u32, u32) -> bool; 7] = [
        |_, _| false,
        |_, _| true,
        |x, y| (x + y) % 2 == 0,
        |x, _| x % 3 == 0,
        |x, y| x % 5 == 0 || y % 5 == 0,
        |x, y| x == y,
        |x, y| Dice::new(u64::from(x) << 32 | u64::from(y)).chance(0.4),
    ];
    let sides = [1, 2, 3, 5, 8, 17, 64];
    let small = sides.into_iter().flat_map(|width| sides.map(|height| (width, height)));
    let sizes = small.chain([(5000, 1), (1, 5000), (3000, 7), (9, 3000), (301, 301)]);
    assert_none(sizes.flat_map(|(width, height)| {
        (0..).zip(patterns).filter_map(move |(number, is_ink)| {
            let gray = GrayImage::from_fn(width, height, |x, y| Luma([if is_ink(x, y) { 0 } else { 255 }]));
            let jpeg = Shot::jpeg(&image::DynamicImage::from(gray.clone()).into_rgb8(), 80);
            let is_fine = is_answered(&Shot::png(gray).bytes) && is_answered(&jpeg.bytes);
            (!is_fine).then(|| format!("pattern {number} at {width}x{height}"))
        })
    }));
}

#[test]
fn damaged_files_never_panic() {
    let mut dice = Dice::new(1);
    let mut faults = Vec::new();
    for name in [
        "upright.png",
        "progressive.jpg",
        "cmyk.jpg",
        "group3.tif",
        "tiled_rotated.heic",
        "upright.svg",
        "two_pages.pdf",
    ] {
        let whole = std::fs::read(format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        for _ in 0..6 {
            let (at, mut changed) = (dice.below(whole.len()), whole.clone());
            changed[at] ^= 1 << dice.below(8);
            if !is_answered(&changed) || !is_answered(&whole[..at]) {
                faults.push(format!("{name} at byte {at}"));
            }
        }
    }
    assert_none(faults);
}
