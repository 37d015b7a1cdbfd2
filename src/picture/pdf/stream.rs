//! Whether one stream of a PDF is whole.

use std::io::{self, Read};

use flate2::read::{DeflateDecoder, ZlibDecoder};
use hayro::hayro_syntax::Filter;
use hayro::hayro_syntax::object::Stream;

use crate::Error;
use crate::picture::{damaged, jpeg, limits};

/// Encryption pads a stream by up to 32 bytes, and writers miscount line ends.
const LENGTH_SLACK_BYTES: usize = 64;
/// What a writer that flushes its compressor, and never closes it, leaves last.
const FLUSH_MARK: [u8; 4] = [0, 0, 0xFF, 0xFF];

pub fn check(stream: &Stream) -> Result<(), Error> {
    let (raw, filters) = (stream.raw_data(), stream.filters());
    let (data, filter) = match filters[..] {
        [Filter::Ascii85Decode, next, ..] => (from_ascii85(&raw).into(), Some(next)),
        _ => (raw, filters.first().copied()),
    };
    let lacks_bytes = || {
        stream
            .dict()
            .get::<usize>(b"Length")
            .is_some_and(|stated| stated > stream.raw_data().len() + LENGTH_SLACK_BYTES)
    };
    let is_whole = match filter {
        Some(Filter::FlateDecode) => data.is_empty() || inflates(&data)?,
        Some(Filter::DctDecode) => !jpeg::is_damaged(&data),
        None if !stream.dict().contains_key(b"Width") => !lacks_bytes() && !has_hole(&data),
        _ => !lacks_bytes(),
    };
    if is_whole { Ok(()) } else { Err(damaged("PDF", "a part of the page cannot be decoded to its end")) }
}

/// A failed disk or download leaves zeros, which a drawing takes for spaces. Only an inline picture (`BI`) has so many.
fn has_hole(drawing: &[u8]) -> bool {
    drawing.windows(32).any(|run| run == [0; 32]) && !drawing.windows(2).any(|word| word == b"BI")
}

/// A checksum that is wrong shows damage. One that is left out shows only a careless writer.
fn inflates(data: &[u8]) -> Result<bool, Error> {
    let length = |decoder: &mut dyn Read| io::copy(&mut decoder.take(limits::MAX_DECODED_BYTES), &mut io::sink());
    match length(&mut ZlibDecoder::new(data)) {
        Ok(limits::MAX_DECODED_BYTES) => {
            Err(Error::new("a part of the page is over the limit of size; save it as a PNG"))
        }
        Ok(_) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            Ok(data.ends_with(&FLUSH_MARK)
                || length(&mut DeflateDecoder::new(data.get(2..).unwrap_or_default())).is_ok())
        }
        Err(_) => Ok(false),
    }
}

/// The renderer applies a stream's filters only all at once, and so hides what lies under this one.
fn from_ascii85(text: &[u8]) -> Vec<u8> {
    let symbols = text.iter().take_while(|&&symbol| symbol != b'~').filter(|symbol| symbol.is_ascii_graphic());
    let digits = symbols.flat_map(|&symbol| match symbol {
        b'z' => std::iter::repeat_n(0, 5),
        _ => std::iter::repeat_n(symbol - b'!', 1),
    });
    let bytes = |group: &[u8]| {
        let padded = group.iter().chain(&[84; 4]).take(5);
        let number = padded.fold(0u32, |number, &digit| number.wrapping_mul(85).wrapping_add(digit.into()));
        number.to_be_bytes().into_iter().take(group.len() - 1)
    };
    digits.collect::<Vec<_>>().chunks(5).flat_map(bytes).collect()
}
