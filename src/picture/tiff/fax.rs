//! Black-and-white pages in the fax codes, which scanners write.

use hayro_ccitt::{DecodeSettings, EncodingMode};
use tiff::decoder::ChunkType;
use tiff::tags::Tag;

use super::{Page, WHITE_IS_ZERO, explain};
use crate::Error;
use crate::picture::{Indexed, cut_short, damaged};

/// Values of the compression tag: rows of run lengths, without and with end-of-line codes, and rows coded by the last.
const HUFFMAN: u32 = 2;
const GROUP_3: u32 = 3;
const GROUP_4: u32 = 4;
const T4_OPTIONS: Tag = Tag::Unknown(292);

/// The page as it is stored, or none if it is of another kind.
pub fn read(page: &mut Page) -> Result<Option<Indexed>, Error> {
    let compression = page.tag(Tag::Compression, 1);
    let encoding = match compression {
        _ if page.decoder.get_chunk_type() == ChunkType::Tile => return Ok(None),
        GROUP_3 if page.tag(T4_OPTIONS, 0) & 1 == 1 => EncodingMode::Group3_2D,
        HUFFMAN | GROUP_3 => EncodingMode::Group3_1D,
        GROUP_4 => EncodingMode::Group4,
        _ => return Ok(None),
    };
    let (width, height) = page.size;
    let (strip_rows, low_bit_first) = (page.tag(Tag::RowsPerStrip, height), page.is_low_bit_first());
    let mut settings = DecodeSettings {
        columns: width,
        rows: 0,
        end_of_block: false,
        end_of_line: compression == GROUP_3,
        rows_are_byte_aligned: compression == HUFFMAN,
        encoding,
        strict: true,
        cancel: None,
    };
    let mut list = |tag| page.decoder.get_tag_u64_vec(tag).map_err(explain);
    let mut rows = Rows { width, count: 0, packed: Vec::new() };
    for (start, length) in list(Tag::StripOffsets)?.into_iter().zip(list(Tag::StripByteCounts)?) {
        let strip = page.bytes.get(start as usize..).and_then(|rest| rest.get(..length as usize));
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
    let mut colours = Indexed::grays(1);
    if page.photometric == WHITE_IS_ZERO {
        colours.reverse();
    }
    Ok(Some(Indexed::new(page.size, 1, colours, rows.packed)))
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
