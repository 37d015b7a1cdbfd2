//! Telling a file's format by its content.

use std::io::Read;

use flate2::bufread::GzDecoder;
use image::ImageFormat;

use crate::Error;

pub const READABLE: &str = "JPEG, PNG, GIF, BMP, WebP, TIFF, Netpbm, HEIC, SVG or PDF";

/// Room for a prolog, a doctype and a licence comment before the root element of an SVG, or a Netpbm's size.
const TEXT_HEAD_BYTES: usize = 16 * 1024;
/// PDF readers take a header anywhere in the first kilobyte.
const PDF_HEAD_BYTES: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Jpeg,
    Png,
    Tiff,
    /// GIF, BMP, WebP or Netpbm.
    Bitmap(ImageFormat),
    Heic,
    Svg,
    Pdf,
    /// Known by name only, so that the refusal can say what the file is.
    Other(&'static str),
}

impl Format {
    pub fn of(bytes: &[u8]) -> Option<Self> {
        Some(match bytes {
            [0xFF, 0xD8, 0xFF, ..] => Self::Jpeg,
            [0x89, b'P', b'N', b'G', ..] => Self::Png,
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Self::Bitmap(ImageFormat::Gif),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Self::Bitmap(ImageFormat::WebP),
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Self::Tiff,
            // Text may begin with "BM", but never has the zeros of a BMP header's length.
            [b'B', b'M', ..] if bytes.get(15..18) == Some(&[0; 3]) => Self::Bitmap(ImageFormat::Bmp),
            [_, _, _, _, b'f', b't', b'y', b'p', brands @ ..] => Self::of_media_brands(brands),
            [0xFF, 0x0A, ..] | [0, 0, 0, 12, b'J', b'X', b'L', ..] => Self::Other("JPEG XL"),
            [0, 0, 0, 12, b'j', b'P', ..] => Self::Other("JPEG 2000"),
            [b'8', b'B', b'P', b'S', 0, ..] => Self::Other("Photoshop"),
            [b'q', b'o', b'i', b'f', 0, ..] => Self::Other("QOI"),
            [b'v', b'/', b'1', 1, ..] => Self::Other("OpenEXR"),
            [b'P', b'1'..=b'7', rest @ ..] if is_netpbm_header(rest) => Self::Bitmap(ImageFormat::Pnm),
            _ if is_web_page(bytes) => Self::Other("HTML"),
            _ if is_svg(bytes) => Self::Svg,
            _ if head_contains(bytes, PDF_HEAD_BYTES, b"%PDF-") => Self::Pdf,
            _ => return None,
        })
    }

    fn of_media_brands(brands: &[u8]) -> Self {
        let has = |names: &[&[u8; 4]]| brands.as_chunks().0.iter().take(8).any(|brand| names.contains(&brand));
        if has(&[b"avif", b"avis"]) {
            Self::Other("AVIF")
        } else if has(&[b"heic", b"heix", b"mif1", b"msf1"]) {
            Self::Heic
        } else {
            Self::Other("video and camera raw")
        }
    }

    pub fn is_lossless(self, bytes: &[u8]) -> bool {
        match self {
            Self::Jpeg | Self::Heic => false,
            Self::Bitmap(ImageFormat::WebP) => head_contains(bytes, bytes.len(), b"VP8L"),
            _ => true,
        }
    }

    /// The error for a format that this build has no decoder for.
    pub fn unsupported(self) -> Error {
        Error::new(match self {
            Self::Other(name) => format!("{name} files cannot be read; save the picture as a PNG or JPEG"),
            _ => {
                let feature = format!("{self:?}").to_lowercase();
                format!("this build has no `{feature}` feature; build with it, or save the picture as a PNG")
            }
        })
    }
}

/// The file's contents, which gzip may have packed, as it has an SVGZ's.
pub fn unzipped(bytes: &[u8]) -> Box<dyn Read + '_> {
    if bytes.starts_with(&[0x1F, 0x8B]) { Box::new(GzDecoder::new(bytes)) } else { Box::new(bytes) }
}

fn is_svg(bytes: &[u8]) -> bool {
    let mut head = Vec::new();
    // What comes before any damage tells the format.
    let _ = unzipped(bytes).take(TEXT_HEAD_BYTES as u64).read_to_end(&mut head);
    let text = encoding_rs::UTF_8.decode(&head).0;
    text.trim_start().starts_with('<') && (text.contains("<svg") || text.contains(":svg"))
}

/// HTML need not be well-formed XML, so one with a drawing in it would pass for a damaged SVG.
fn is_web_page(bytes: &[u8]) -> bool {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(32)]).to_lowercase();
    ["<!doctype html", "<html"]
        .iter()
        .any(|opening| head.trim_start_matches('\u{FEFF}').trim_start().starts_with(opening))
}

/// A maze file may begin with "P1" too, but no size follows it. `#` begins a comment.
fn is_netpbm_header(after_magic: &[u8]) -> bool {
    let head = &after_magic[..after_magic.len().min(TEXT_HEAD_BYTES)];
    let lines = head.split(|byte| b"\r\n".contains(byte)).filter_map(|line| line.split(|&byte| byte == b'#').next());
    let mut words = lines.flat_map(|line| line.split(u8::is_ascii_whitespace)).filter(|word| !word.is_empty());
    let is_size = |word: &[u8]| word.iter().all(u8::is_ascii_digit) || word == b"WIDTH";
    let has_size = [words.next(), words.next()].iter().all(|word| word.is_some_and(is_size));
    head.first().is_some_and(u8::is_ascii_whitespace) && has_size
}

fn head_contains(bytes: &[u8], head: usize, needle: &[u8]) -> bool {
    bytes[..head.min(bytes.len())].windows(needle.len()).any(|window| window == needle)
}
