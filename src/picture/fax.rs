//! Black-and-white TIFFs in the Group 3 fax codes, which scanners write and `image` does not read.

use std::io::Cursor;

use hayro_ccitt::{DecodeSettings, EncodingMode};
use tiff::tags::Tag;

use super::{Indexed, cut_short, damaged, limits};
use crate::Error;

/// Values of the compression tag: rows of run lengths, without and with end-of-line codes.
const HUFFMAN: u32 = 2;
const GROUP_3: u32 = 3;
const T4_OPTIONS: Tag = Tag::Unknown(292);

/// The picture, or none if the TIFF is of another kind.
pub fn read_indexed(bytes: &[u8]) -> Result<Option<Indexed>, Error> {
    let Ok(mut tiff) = tiff::decoder::Decoder::new(Cursor::new(bytes)) else { return Ok(None) };
    let mut tag = |tag, default| tiff.get_tag_u32(tag).unwrap_or(default);
    let compression = tag(Tag::Compression, 1);
    if ![HUFFMAN, GROUP_3].contains(&compression) || tag(Tag::Orientation, 1) != 1 {
        return Ok(None);
    }
    let (width, height) = (tag(Tag::ImageWidth, 0), tag(Tag::ImageLength, 0));
    limits::check_size((width, height), bytes.len())?;
    let (strip_rows, low_bit_first) = (tag(Tag::RowsPerStrip, height), tag(Tag::FillOrder, 1) == 2);
    let mut colours = vec![[255; 4], [0, 0, 0, 255]];
    if tag(Tag::PhotometricInterpretation, 0) == 1 {
        colours.reverse();
    }
    let mut settings = DecodeSettings {
        columns: width,
        rows: 0,
        end_of_block: false,
        end_of_line: compression == GROUP_3,
        rows_are_byte_aligned: compression == HUFFMAN,
        encoding: if tag(T4_OPTIONS, 0) & 1 == 1 { EncodingMode::Group3_2D } else { EncodingMode::Group3_1D },
        strict: true,
        cancel: None,
    };
    let mut list = |tag| tiff.get_tag_u32_vec(tag).map_err(|error| damaged("TIFF", error));
    let mut rows = Rows { width, count: 0, packed: Vec::new() };
    for (start, length) in list(Tag::StripOffsets)?.into_iter().zip(list(Tag::StripByteCounts)?) {
        let strip = bytes.get(start as usize..).and_then(|rest| rest.get(..length as usize));
        let mut codes = strip.ok_or_else(|| cut_short("TIFF"))?.to_vec();
        codes.iter_mut().filter(|_| low_bit_first).for_each(|byte| *byte = byte.reverse_bits());
        settings.rows = strip_rows.min(height.saturating_sub(rows.count));
        if settings.rows > 0 {
            hayro_ccitt::decode(&codes, &mut rows, &settings).map_err(|error| damaged("TIFF", error))?;
        }
    }
    if rows.count < height {
        return Err(cut_short("TIFF"));
    }
    Ok(Some(Indexed::new((width, height), 1, colours, rows.packed)))
}

struct Rows {
    width: u32,
    count: u32,
    packed: Vec<u8>,
}

impl hayro_ccitt::Decoder for Rows {
    fn push_row(&mut self, changes: &[u32]) {
        let first = self.packed.len();
        self.packed.resize(first + self.width.div_ceil(8) as usize, 0);
        for run in changes.chunks(2) {
            for x in run[0]..run.get(1).map_or(self.width, |&end| end.min(self.width)) {
                self.packed[first + x as usize / 8] |= 0x80 >> (x % 8);
            }
        }
        self.count += 1;
    }
}
