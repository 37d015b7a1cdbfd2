use std::io::Write;

use image::{ImageFormat, imageops};
use pdf_writer::{Filter, Name, Pdf, Rect, Ref};

use crate::picture::Picture;
use crate::picture::tests::{assert_alike, encode, refusal, upright, view};

const TWO_PAGES: &[u8] = include_bytes!("../../../tests/fixtures/two_pages.pdf");

#[test]
fn a_pdf_is_drawn_page_by_page() {
    let pages: Vec<_> = Picture::pages(TWO_PAGES).flatten().collect();
    assert_eq!(pages.iter().map(Picture::size).collect::<Vec<_>>(), [(3000, 2000), (2000, 3000)]);
    assert_alike(&imageops::resize(pages[0].view(0).unwrap(), 240, 160, imageops::Nearest), &upright());
    assert!(refusal(b"%PDF-1.4\n1 0 obj").contains("cut short"));
}

#[test]
fn a_pdf_cut_short_anywhere_is_an_error_but_bytes_after_its_end_are_not() {
    for kept in (10..TWO_PAGES.len() - 55).step_by(37) {
        assert!(refusal(&TWO_PAGES[..kept]).contains("cut short"), "{kept}");
    }
    assert!(refusal(&[TWO_PAGES, b"6 0 obj\n<</Type/Page"].concat()).contains("cut short"));
    assert!(view(&[TWO_PAGES, &[0; 4000]].concat(), 0).is_ok());
}

#[test]
fn a_lost_page_or_drawing_is_an_error() {
    for (whole, broken, cause) in [("4 0 R]", "9 0 R]", "1 of its 2 pages"), ("Contents 5", "Contents 9", "missing")] {
        let mut bytes = TWO_PAGES.to_vec();
        let place = bytes.windows(whole.len()).position(|text| text == whole.as_bytes()).unwrap();
        bytes[place..][..broken.len()].copy_from_slice(broken.as_bytes());
        assert!(refusal(&bytes).contains(cause), "{broken}");
    }
    let mut holed = TWO_PAGES.to_vec();
    holed[600..700].fill(0);
    assert!(refusal(&holed).contains("damaged"));
}

/// One page, which calls on a picture if the last filter is JPEG's, and else on a drawing.
fn calling_on(data: &[u8], filters: &[Filter]) -> Vec<u8> {
    let ([catalog, tree, page, drawing, called], mut pdf) = ([1, 2, 3, 4, 5].map(Ref::new), Pdf::new());
    let bounds = Rect::new(0.0, 0.0, 900.0, 30.0);
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).kids([page]).count(1);
    pdf.page(page).parent(tree).media_box(bounds).contents(drawing).resources().x_objects().pair(Name(b"X"), called);
    pdf.stream(drawing, b"20 0 0 20 0 0 cm /X Do");
    if filters.last() == Some(&Filter::DctDecode) {
        let mut picture = pdf.image_xobject(called, data);
        picture.width(240).height(160).bits_per_component(8).filter(Filter::DctDecode);
        picture.color_space().device_rgb();
    } else {
        let names = filters
            .iter()
            .map(|&filter| if filter == Filter::FlateDecode { &b"FlateDecode"[..] } else { b"ASCII85Decode" });
        pdf.form_xobject(called, data).bbox(bounds).insert(Name(b"Filter")).array().items(names.map(Name));
    }
    pdf.finish()
}

#[test]
fn a_stream_that_is_cut_short_or_garbled_is_an_error() {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::none());
    encoder.write_all(b"0 0 1 1 re f 2 0 1 1 re f").unwrap();
    let deflated = encoder.finish().unwrap();
    let mut garbled = deflated.clone();
    garbled[7] = b'5';
    // The first box alone, deflated and in ASCII85.
    let text = br#"GapQd0MjG+_P1"`1]S#0!h]~>"#;
    let jpeg = encode(upright(), ImageFormat::Jpeg);
    let (flate, both) = (&[Filter::FlateDecode][..], &[Filter::Ascii85Decode, Filter::FlateDecode][..]);
    for (data, filters, is_whole) in [
        (&deflated[..], flate, true),
        (&deflated[..deflated.len() - 4], flate, true),
        (&deflated[..20], flate, false),
        (&garbled, flate, false),
        (text, both, true),
        (&text[..12], both, false),
        (&jpeg, &[Filter::DctDecode], true),
        (&jpeg[..jpeg.len() / 2], &[Filter::DctDecode], false),
        (&jpeg[..99], &[Filter::DctDecode], false),
    ] {
        let has_ink = view(&calling_on(data, filters), 0).map(|page| page.iter().any(|&level| level < 128));
        assert_eq!(has_ink.ok(), is_whole.then_some(true), "{filters:?}, {} bytes", data.len());
    }
}
