use std::io::Cursor;

use image::{DynamicImage, ImageEncoder, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage, imageops};

use super::*;

/// The maze that every file in `tests/fixtures` shows when upright.
pub const UPRIGHT: &[u8] = include_bytes!("../../tests/fixtures/upright.png");
const PROGRESSIVE: &[u8] = include_bytes!("../../tests/fixtures/progressive.jpg");

pub fn upright() -> RgbImage {
    image::load_from_memory(UPRIGHT).unwrap().into_rgb8()
}

pub fn encode(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn open(bytes: &[u8]) -> Result<Picture<'static>, Error> {
    Picture::pages(bytes).next().unwrap()
}

pub fn view(bytes: &[u8], level: u32) -> Result<RgbImage, Error> {
    open(bytes)?.view(level).cloned()
}

pub fn refusal(bytes: &[u8]) -> String {
    view(bytes, 0).map(|view| view.dimensions()).unwrap_err().to_string()
}

#[track_caller]
pub fn assert_alike(found: &RgbImage, expected: &RgbImage) {
    assert_eq!(found.dimensions(), expected.dimensions());
    let error: usize = found.iter().zip(expected.iter()).map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
    assert!(error < 6 * found.len(), "off by {} levels a sample", error / found.len());
}

#[test]
fn every_format_gives_the_same_views_in_either_order() {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Tiff, WebP};
    let odd = imageops::crop_imm(&upright(), 0, 0, 237, 159).to_image();
    let halved = Picture::from_rgb(odd.clone());
    for format in [Jpeg, Png, Gif, Bmp, WebP, Tiff] {
        let bytes = encode(odd.clone(), format);
        for levels in [[0, 1, 2, 3, 6], [6, 3, 2, 1, 0]] {
            let picture = open(&bytes).unwrap();
            assert_eq!((picture.size(), picture.is_lossless()), ((237, 159), format != Jpeg));
            levels.iter().for_each(|&level| assert_alike(picture.view(level).unwrap(), halved.view(level).unwrap()));
        }
        assert!(refusal(&bytes[..bytes.len() / 2]).contains("cut short"), "{format:?}");
    }
}

#[test]
fn a_jpeg_is_decoded_no_larger_than_asked() {
    let picture = open(PROGRESSIVE).unwrap();
    assert!(picture.largest_view().is_none());
    picture.view(2).unwrap();
    assert_eq!(picture.largest_view().map(|(level, view)| (level, view.width())), Some((2, 60)));
}

#[test]
fn exif_rotation_is_applied() {
    let exif = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    fn write(mut encoder: impl ImageEncoder, exif: &[u8]) {
        encoder.set_exif_metadata(exif.to_vec()).unwrap();
        DynamicImage::from(imageops::rotate270(&upright())).write_with_encoder(encoder).unwrap();
    }
    let (mut jpeg, mut png) = (Vec::new(), Vec::new());
    write(image::codecs::jpeg::JpegEncoder::new(&mut jpeg), exif);
    write(image::codecs::png::PngEncoder::new(&mut png), exif);
    for bytes in [jpeg, png] {
        assert_eq!(open(&bytes).unwrap().size(), upright().dimensions());
        assert_alike(&view(&bytes, 1).unwrap(), &halve(&upright()));
    }
}

#[test]
fn exif_rotation_is_found_wherever_and_however_it_is_stored() {
    const AS_LONG: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x04\0\0\0\x01\0\0\0\x06\0\0\0\0";
    const EMPTY: &[u8] = b"II*\0\x08\0\0\0\0\0\0\0\0\0";
    let stored = DynamicImage::from(imageops::rotate270(&upright())).into_luma8();
    let jpeg = |blocks: [&[u8]; 2]| {
        let segments = blocks.map(|block| [&[0xFF, 0xE1, 0, block.len() as u8 + 8][..], b"Exif\0\0", block].concat());
        [&[0xFF, 0xD8][..], &segments.concat(), &encode(stored.clone(), ImageFormat::Jpeg)[2..]].concat()
    };
    let mut png = Vec::new();
    let mut writer = ::png::Encoder::new(&mut png, 160, 240).write_header().unwrap();
    writer.write_image_data(&stored).unwrap();
    writer.write_chunk(::png::chunk::eXIf, AS_LONG).unwrap();
    writer.finish().unwrap();
    let mut webp = Vec::new();
    let mut encoder = image::codecs::webp::WebPEncoder::new_lossless(&mut webp);
    encoder.set_exif_metadata([b"Exif\0\0", AS_LONG].concat()).unwrap();
    stored.write_with_encoder(encoder).unwrap();
    for bytes in [jpeg([AS_LONG, EMPTY]), jpeg([EMPTY, AS_LONG]), png, webp] {
        assert_alike(&view(&bytes, 0).unwrap(), &upright());
    }
}

#[test]
fn gray_cmyk_and_progressive_jpegs_are_read_at_every_scale() {
    let gray = encode(DynamicImage::from(upright()).into_luma8(), ImageFormat::Jpeg);
    for bytes in [&gray[..], PROGRESSIVE, include_bytes!("../../tests/fixtures/cmyk.jpg")] {
        (0..4).for_each(|level| assert_alike(&view(bytes, level).unwrap(), &view(UPRIGHT, level).unwrap()));
    }
}

#[test]
fn a_whole_jpeg_is_read_despite_stray_bytes_or_no_end_marker() {
    for whole in [&encode(upright(), ImageFormat::Jpeg)[..], PROGRESSIVE] {
        let (body, end) = whole.split_at(whole.len() - 2);
        let (first_header, rest) = whole.split_at(20);
        let untidy = [
            body.to_vec(),
            [body, &end[..1]].concat(),
            [whole, b"trailing bytes"].concat(),
            [first_header, b"stray bytes", rest].concat(),
            [body, b"stray bytes before the end", end].concat(),
        ];
        for (case, bytes) in untidy.iter().enumerate() {
            for level in [0, 2] {
                assert!(view(bytes, level) == view(whole, level), "case {case}: {:?}", view(bytes, level).err());
            }
        }
    }
}

#[test]
fn a_jpeg_cut_short_is_an_error() {
    let baseline = encode(upright(), ImageFormat::Jpeg);
    for whole in [&baseline[..], PROGRESSIVE] {
        for (kept, level) in [(100, 0), (400, 0), (whole.len() / 2, 0), (whole.len() / 2, 3), (whole.len() - 20, 1)] {
            let message = view(&whole[..kept], level).map(|_| kept).unwrap_err().to_string();
            assert!(message.contains("cut short"), "{message}");
        }
    }
    assert!(refusal(&[&baseline[..baseline.len() / 2], &[0xFF, 0xD9]].concat()).contains("cut short"));
}

#[test]
fn transparent_ink_gets_a_backdrop_that_contrasts() {
    let upright = upright();
    for (ink, paper) in [(0, 255), (255, 0)] {
        let alpha = |x, y| 255 - upright.get_pixel(x, y)[0];
        let clear = RgbaImage::from_fn(240, 160, |x, y| Rgba([ink, ink, ink, alpha(x, y)]));
        let expected = RgbImage::from_fn(240, 160, |x, y| Rgb([if alpha(x, y) > 0 { ink } else { paper }; 3]));
        let deep = DynamicImage::from(clear.clone()).into_rgba16();
        assert!(view(&encode(clear, ImageFormat::Png), 0).unwrap() == expected);
        assert!(view(&encode(deep, ImageFormat::Png), 0).unwrap() == expected);
    }
}

#[test]
fn packed_pngs_stay_packed_and_show_what_a_full_decode_does() {
    use ::png::{BitDepth, ColorType};
    let mut rng = fastrand::Rng::with_seed(1);
    for depth in [BitDepth::One, BitDepth::Two, BitDepth::Four, BitDepth::Eight] {
        for colour in [ColorType::Grayscale, ColorType::Indexed] {
            let stride = (37 * depth as usize).div_ceil(8);
            let rows: Vec<u8> = (0..stride * 21).map(|_| rng.u8(..)).collect();
            let mut bytes = Vec::new();
            let mut encoder = ::png::Encoder::new(&mut bytes, 37, 21);
            encoder.set_depth(depth);
            encoder.set_color(colour);
            if colour == ColorType::Indexed {
                encoder.set_palette((0..3 << depth as u8).map(|_| rng.u8(..)).collect::<Vec<_>>());
            }
            encoder.set_trns(vec![0, 1]);
            encoder.write_header().unwrap().write_image_data(&rows).unwrap();

            assert_eq!(open(&bytes).unwrap().indexed().unwrap().row(1), &rows[stride..2 * stride]);
            let whole = Picture::from_rgb(bitmap::decode(&bytes, ImageFormat::Png).unwrap());
            assert!((0..7).all(|level| &view(&bytes, level).unwrap() == whole.view(level).unwrap()));
        }
    }
}

#[test]
fn a_huge_rgb_png_is_indexed_only_if_it_has_few_colours() {
    for colours in [256, 257] {
        let colour = |x: u32| Rgb([(x % colours) as u8, (x % colours / 256) as u8, 7]);
        let huge = RgbImage::from_fn(4001, 4001, |x, _| colour(x));
        let bytes = encode(huge.clone(), ImageFormat::Png);
        let picture = open(&bytes).unwrap();
        assert_eq!(picture.indexed().is_some(), colours == 256);
        assert!(picture.view(0).unwrap() == &huge);
    }
}

#[test]
fn text_is_not_taken_for_a_picture() {
    for text in ["BM maze of the month\n#S#\n#E#", "P1\n#S#\n#E#", "P5 S.E", "<S..E>", "\0\0\x01\0", ""] {
        assert!(!Picture::is_picture(text.as_bytes()), "{text:?}");
    }
}

#[test]
fn an_unsupported_format_is_named() {
    assert!(refusal(b"\0\0\0\x1cftypavif\0\0\0\0mif1").starts_with("AVIF files cannot be read"));
    assert!(refusal(b"<!DOCTYPE html><p>A maze<br><svg></svg>").starts_with("HTML files cannot be read"));
    let mut deep = PROGRESSIVE.to_vec();
    deep[PROGRESSIVE.windows(2).position(|marker| marker == [0xFF, 0xC2]).unwrap() + 4] = 12;
    assert!(refusal(&deep).starts_with("this kind of JPEG"));
}

#[test]
fn netpbm_is_read_as_text_or_binary() {
    for bytes in [
        &b"P1\n2 1\n1 0\n"[..],
        b"P2\r\n# a comment\r\n2 1\r\n15\r\n0 15\r\n",
        b"P3 2 1 255 0 0 0 255 255 255",
        b"P4\n2 1\n\x80",
        b"P5\n# CREATOR: a map saver 0.050 m/pix\n2 1\n255\n\0\xFF",
        b"P5\n2 1\n65535\n\0\0\xFF\xFF",
        b"P6\n2 1\n255\n\0\0\0\xFF\xFF\xFF",
        b"P7\nWIDTH 2\nHEIGHT 1\nDEPTH 1\nMAXVAL 255\nTUPLTYPE GRAYSCALE\nENDHDR\n\0\xFF",
    ] {
        assert_eq!(view(bytes, 0).unwrap().as_raw(), &[0, 0, 0, 255, 255, 255], "{}", bytes.escape_ascii());
    }
    assert!(refusal(b"P5\n2 2\n255\n\0\xFF").contains("cut short"));
}

#[test]
fn limits_pass_what_users_bring_and_refuse_empty_claims() {
    assert!(limits::check_size((16_320, 12_240), 20 << 20).is_ok());
    assert!(limits::check_size((15_001, 15_001), 20 << 20).is_ok());
    for (size, file_bytes) in [((20_000, 20_000), 1 << 29), ((70_000, 1), 999), ((15_000, 15_000), 999), ((0, 9), 99)] {
        assert!(limits::check_size(size, file_bytes).is_err(), "{size:?}");
    }
    let needed = Picture::memory_needed(PROGRESSIVE);
    assert!((3 * 240 * 160..12 * 240 * 160).contains(&needed), "{needed}");
}

#[cfg(feature = "heic")]
#[test]
fn a_tiled_rotated_heic_comes_out_upright() {
    let bytes = include_bytes!("../../tests/fixtures/tiled_rotated.heic");
    assert_alike(&view(bytes, 0).unwrap(), &upright());
    assert!(refusal(&bytes[..bytes.len() / 2]).contains("cut short"));
}
