use std::io::Cursor;

use tiff::encoder::TiffEncoder;
use tiff::encoder::colortype::Gray8;
use tiff::tags::Tag;

use crate::picture::Picture;
use crate::picture::tests::{assert_alike, refusal, upright, view};

#[test]
fn fax_coded_tiffs_are_read() {
    for bytes in [
        &include_bytes!("../../../tests/fixtures/tiff_ccitt.tif")[..],
        include_bytes!("../../../tests/fixtures/group3.tif"),
        include_bytes!("../../../tests/fixtures/group4.tif"),
    ] {
        assert!(view(bytes, 0).unwrap() == upright());
    }
}

#[test]
fn scans_are_read_with_either_bit_first_turned_or_as_jpeg() {
    for bytes in [
        &include_bytes!("../../../tests/fixtures/low_bit_first.tif")[..],
        include_bytes!("../../../tests/fixtures/group3_turned.tif"),
        include_bytes!("../../../tests/fixtures/ycbcr.tif"),
    ] {
        assert_alike(&view(bytes, 0).unwrap(), &upright());
    }
}

/// A page of two pixels: these bytes, and these tags over those of an 8-bit gray one.
fn two_pixels(samples: &[u8], tags: &[(Tag, &[u16])]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut file).unwrap();
    let mut page = encoder.image_directory().unwrap();
    let place = [page.write_data(samples).unwrap() as u16];
    let usual: [(Tag, &[u16]); 6] = [
        (Tag::ImageWidth, &[2]),
        (Tag::ImageLength, &[1]),
        (Tag::BitsPerSample, &[8]),
        (Tag::PhotometricInterpretation, &[1]),
        (Tag::StripOffsets, &place),
        (Tag::StripByteCounts, &[samples.len() as u16]),
    ];
    usual.iter().chain(tags).for_each(|&(tag, values)| page.write_tag(tag, values).unwrap());
    page.finish().unwrap();
    file.into_inner()
}

#[test]
fn every_colour_model_gives_its_colours() {
    use Tag::{BitsPerSample as Bits, PhotometricInterpretation as Model, SamplesPerPixel as Samples};
    let (black_white, red_blue) = ([0, 0, 0, 255, 255, 255], [255, 0, 0, 0, 0, 255]);
    let ycbcr: &[(Tag, &[u16])] = &[(Model, &[6]), (Samples, &[3]), (Tag::ChromaSubsampling, &[1, 1])];
    for (file, expected) in [
        (two_pixels(&[0x0F], &[(Bits, &[4])]), black_white),
        (two_pixels(&[255, 0], &[(Model, &[0])]), black_white),
        (two_pixels(&[0b10], &[(Bits, &[1]), (Tag::FillOrder, &[2])]), black_white),
        (two_pixels(&[255, 0], &[(Tag::Orientation, &[2])]), black_white),
        (two_pixels(&[0, 255, 0, 0], &[(Samples, &[2]), (Tag::ExtraSamples, &[2])]), black_white),
        (two_pixels(&[0x40], &[(Bits, &[1]), (Model, &[3]), (Tag::ColorMap, &[65535, 0, 0, 0, 0, 65535])]), red_blue),
        (two_pixels(&[0, 255, 255, 0, 255, 255, 0, 0], &[(Model, &[5]), (Samples, &[4])]), red_blue),
        (two_pixels(&[76, 85, 255, 29, 255, 107], ycbcr), red_blue),
    ] {
        let found = view(&file, 0).unwrap().into_raw();
        assert!(found.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= 2), "{found:?}");
    }
    assert!(refusal(&two_pixels(&[0; 6], &[(Model, &[8]), (Samples, &[3])])).starts_with("this kind of TIFF"));
}

/// Pages of one pixel, whose level is their position, with these subfile types.
fn book(kinds: &[u32]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new_big(&mut file).unwrap();
    for (position, &kind) in kinds.iter().enumerate() {
        let mut page = encoder.new_image::<Gray8>(1, 1).unwrap();
        page.encoder().write_tag(Tag::NewSubfileType, kind).unwrap();
        page.write_data(&[position as u8]).unwrap();
    }
    file.into_inner()
}

#[test]
fn every_page_is_read_and_no_thumbnail() {
    let bytes = book(&[2, 1, 2, 0]);
    let pages = Picture::pages(&bytes).flatten().map(|page| (page.origin().page, page.view(0).unwrap().as_raw()[0]));
    assert_eq!(pages.collect::<Vec<_>>(), [(Some(1), 0), (Some(2), 2), (Some(3), 3)]);
    assert!(refusal(&bytes[..bytes.len() * 2 / 3]).contains("cut short"));
    assert!(refusal(&book(&[0; 1001])).contains("limit"));
}
