//! Connected pieces of a mask, held as runs so that no label picture is needed.

use image::GrayImage;

use crate::geometry::{Point, Quad};

/// Set pixels `from..to` of row `y`.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub y: u32,
    pub from: u32,
    pub to: u32,
    pub piece: u32,
}

/// A piece's size, and its box: `left..right` by `top..bottom`.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub area: u32,
    pub runs: u32,
    pub left: u32,
    pub top: u32,
    pub right: u32,
    pub bottom: u32,
}

impl Piece {
    pub fn width(&self) -> u32 {
        self.right - self.left
    }

    pub fn height(&self) -> u32 {
        self.bottom - self.top
    }

    /// The longer side of its box.
    pub fn span(&self) -> u32 {
        self.width().max(self.height())
    }

    pub fn centre(&self) -> Point {
        Point::new((self.left + self.right) as f32, (self.top + self.bottom) as f32) * 0.5
    }

    pub fn bounds(&self) -> Quad {
        let corner = Point::new(self.left as f32, self.top as f32);
        Quad::rectangle(self.width() as f32, self.height() as f32).map(|at| at + corner)
    }

    /// Whether it touches the edge of a mask of this size.
    pub fn runs_out_of(&self, (width, height): (u32, u32)) -> bool {
        self.left == 0 || self.top == 0 || self.right == width || self.bottom == height
    }

    /// Both pieces as one.
    pub fn joined(&self, other: &Piece) -> Piece {
        Piece {
            area: self.area + other.area,
            runs: self.runs + other.runs,
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}

/// The eight-connected pieces of a mask.
pub struct Pieces {
    pub all: Vec<Piece>,
    /// In reading order.
    pub runs: Vec<Run>,
    row_starts: Vec<usize>,
}

impl Pieces {
    /// `mask` holds 0 and 255 only.
    pub fn of(mask: &GrayImage) -> Self {
        let (mut runs, mut row_starts) = (Vec::new(), vec![0]);
        for (y, row) in mask.chunks_exact(mask.width().max(1) as usize).enumerate() {
            let (first, above) = (runs.len(), row_starts[y.saturating_sub(1)]);
            push_runs(row, y as u32, &mut runs);
            join_rows(&mut runs, above, first);
            row_starts.push(runs.len());
        }
        // Until here `piece` names an earlier run of the same piece, which is therefore numbered already.
        let mut all: Vec<Piece> = Vec::new();
        for i in 0..runs.len() {
            let Run { y, from, to, piece: parent } = runs[i];
            let alone = Piece { area: to - from, runs: 1, left: from, top: y, right: to, bottom: y + 1 };
            if parent as usize == i {
                runs[i].piece = all.len() as u32;
                all.push(alone);
            } else {
                runs[i].piece = runs[parent as usize].piece;
                let piece = &mut all[runs[i].piece as usize];
                *piece = piece.joined(&alone);
            }
        }
        Self { all, runs, row_starts }
    }

    /// The runs in the rows that `piece` spans, whichever piece they belong to.
    pub fn runs_beside(&self, piece: &Piece) -> &[Run] {
        &self.runs[self.row_starts[piece.top as usize]..self.row_starts[piece.bottom as usize]]
    }

    /// A mask of the pieces that `keep` picks by their index.
    pub fn paint(&self, (width, height): (u32, u32), keep: impl Fn(usize) -> bool) -> GrayImage {
        let kept: Vec<bool> = (0..self.all.len()).map(keep).collect();
        let mut mask = vec![0; width as usize * height as usize];
        for run in self.runs.iter().filter(|run| kept[run.piece as usize]) {
            mask[(run.y * width) as usize..][run.from as usize..run.to as usize].fill(255);
        }
        GrayImage::from_raw(width, height, mask).expect("one value a pixel")
    }

    /// The index of the piece that covers a point.
    pub fn at(&self, point: Point) -> Option<usize> {
        if point.x < 0.0 || point.y < 0.0 {
            return None;
        }
        let (x, y) = (point.x as u32, point.y as usize);
        let row = &self.runs[*self.row_starts.get(y)?..*self.row_starts.get(y + 1)?];
        row.get(row.partition_point(|run| run.to <= x)).filter(|run| run.from <= x).map(|run| run.piece as usize)
    }
}

/// Looks at eight pixels at a time, since most of a mask is long runs.
fn push_runs(row: &[u8], y: u32, runs: &mut Vec<Run>) {
    let (words, rest) = row.as_chunks::<8>();
    let mut last = [0; 8];
    last[..rest.len()].copy_from_slice(rest);
    let (mut before, mut from) = (0, None);
    for (i, word) in words.iter().chain([&last]).enumerate() {
        let word = u64::from_le_bytes(*word);
        let mut changes = (word ^ (word << 8 | before)) & 0x0101_0101_0101_0101;
        before = word >> 56;
        while changes != 0 {
            let x = 8 * i as u32 + changes.trailing_zeros() / 8;
            changes &= changes - 1;
            match from.take() {
                Some(from) => runs.push(Run { y, from, to: x, piece: runs.len() as u32 }),
                None => from = Some(x),
            }
        }
    }
}

/// Unites the runs from `first` on with those of the row above, which begins at `above`.
fn join_rows(runs: &mut [Run], mut above: usize, first: usize) {
    let mut here = first;
    while above < first && here < runs.len() {
        if runs[above].from <= runs[here].to && runs[here].from <= runs[above].to {
            let (a, b) = (root(runs, above), root(runs, here));
            runs[a.max(b)].piece = a.min(b) as u32;
        }
        if runs[above].to < runs[here].to { above += 1 } else { here += 1 }
    }
}

fn root(runs: &mut [Run], mut run: usize) -> usize {
    while runs[run].piece as usize != run {
        runs[run].piece = runs[runs[run].piece as usize].piece;
        run = runs[run].piece as usize;
    }
    run
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use imageproc::region_labelling::{Connectivity, connected_components};

    use super::*;

    #[test]
    fn agrees_with_imageproc() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..50 {
            let (width, height) = (random.u32(2..40), random.u32(2..40));
            let mask = GrayImage::from_fn(width, height, |_, _| [255 * u8::from(random.f32() < 0.4)].into());
            let pieces = Pieces::of(&mask);
            let pairs: HashSet<_> = connected_components(&mask, Connectivity::Eight, [0].into())
                .enumerate_pixels()
                .map(|(x, y, label)| (label[0], pieces.at(Point::new(x as f32, y as f32))))
                .collect();
            assert_eq!(pairs.len(), pairs.iter().map(|pair| pair.0).collect::<HashSet<_>>().len());
            assert_eq!(pairs.iter().filter(|pair| pair.0 != 0).count(), pieces.all.len());
        }
    }
}
