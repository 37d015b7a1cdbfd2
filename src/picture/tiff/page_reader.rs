//! A TIFF's bytes as the `tiff` crate must see them: it has no palettes, ignores the order of bits, and gives up on
//! the later pages after one that it cannot read.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use tiff::tags::Tag;

const BIG_TIFF: u8 = 43;
const SHORT_TYPE: u64 = 3;

#[derive(Clone)]
pub struct PageReader<'a> {
    file: Cursor<&'a [u8]>,
    /// Places in the file, and the byte to show at each.
    patches: Vec<(u64, u8)>,
    /// Set once the tags are read, since only pixels are stored with the low bit first.
    pub reverses_bits: bool,
}

impl<'a> PageReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { file: Cursor::new(bytes), patches: Vec::new(), reverses_bits: false }
    }

    /// The file with this directory as its first. The header's pointer lies as far in as it is wide.
    pub fn starting_at(mut self, directory: u64) -> Self {
        let width = self.pointer_bytes();
        self.patch(width as u64, &self.spell(directory, width));
        self
    }

    /// The file with another value for a tag of this directory.
    pub fn with_short(mut self, directory: u64, tag: Tag, value: u16) -> Self {
        let (width, name) = (self.pointer_bytes(), self.spell(tag.to_u16().into(), 2));
        let (first, entry_bytes) = (directory as usize + if width == 8 { 8 } else { 2 }, 4 + 2 * width);
        let mut entries = self.file.get_ref().get(first..).unwrap_or_default().chunks_exact(entry_bytes);
        if let Some(position) = entries.position(|entry| entry.starts_with(&name)) {
            let entry = [name, self.spell(SHORT_TYPE, 2), self.spell(1, width), self.spell(value.into(), 2)];
            self.patch((first + position * entry_bytes) as u64, &entry.concat());
        }
        self
    }

    fn pointer_bytes(&self) -> usize {
        if self.file.get_ref()[2..4].contains(&BIG_TIFF) { 8 } else { 4 }
    }

    /// A number in the file's byte order.
    fn spell(&self, number: u64, width: usize) -> Vec<u8> {
        match self.file.get_ref()[0] {
            b'I' => number.to_le_bytes()[..width].to_vec(),
            _ => number.to_be_bytes()[8 - width..].to_vec(),
        }
    }

    fn patch(&mut self, place: u64, bytes: &[u8]) {
        self.patches.extend((place..).zip(bytes.iter().copied()));
    }
}

impl Read for PageReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (start, length) = (self.file.position(), self.file.read(buffer)?);
        for &(place, byte) in self.patches.iter().filter(|(place, _)| (start..self.file.position()).contains(place)) {
            buffer[(place - start) as usize] = byte;
        }
        if self.reverses_bits {
            buffer[..length].iter_mut().for_each(|byte| *byte = byte.reverse_bits());
        }
        Ok(length)
    }
}

impl Seek for PageReader<'_> {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.file.seek(place)
    }
}
