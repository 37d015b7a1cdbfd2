//! Whether tiles make a maze, rather than a QR code, a crossword or a grid of thin walls.

use super::tiles::{Extent, Tiles};
use crate::maze::Cell;

/// A window this wide says as much as the whole of a larger maze.
const WINDOW_TILES: u32 = 192;
/// Open 2×2 blocks for each road tile. Corridors twice as wide as their walls give 0.5.
const MOST_ROOMS: f32 = 0.36;
/// Corners where two walls touch only by their tips, for each tile. Noise, as in a QR code, gives 0.125.
const MOST_CHECKERS: f32 = 0.06;
const MOST_CHECKERS_UNBORDERED: f32 = 0.01;
/// Loops less pieces, for each road tile. The squares of a crossword give 0.2 and more.
const MOST_LOOPS: f32 = 0.17;
const MOST_LOOPS_UNBORDERED: f32 = 0.06;
/// Pieces less loops, for each road tile. The cells of a table are all apart.
const MOST_PIECES: f32 = 0.04;
const ROAD_SHARE: std::ops::RangeInclusive<f32> = 0.22..=0.78;
/// Corners and forks for each road tile. Stripes and a bar code have none.
const FEWEST_BENDS: f32 = 0.08;
/// In a grid of oblong cells, every third row or column repeats the one before.
const MOST_REPEATS: f32 = 0.24;
/// Without a border, fewer road tiles than this may be a letter or an icon.
const FEWEST_ROAD_TILES_UNBORDERED: f32 = 40.0;

/// Counts of the 2×2 patterns of road and wall.
pub struct Texture {
    tiles: f32,
    road: f32,
    rooms: f32,
    checkers: f32,
    bends: f32,
    /// The share of the rows, or of the columns if that is greater, that repeat the one before.
    repeats: f32,

    /// Pieces of road, less its loops.
    pub euler: f32,
}

impl Texture {
    pub fn of(tiles: &Tiles, extent: &Extent, wall: u8) -> Self {
        let middle = |range: &std::ops::Range<u32>| {
            let skip = (range.len() as u32).saturating_sub(WINDOW_TILES) / 2;
            range.start + skip..range.end - skip
        };
        let (rows, cols) = (middle(&extent.rows), middle(&extent.cols));
        let is_road = |row, col| rows.contains(&row) && cols.contains(&col) && tiles.at(Cell::new(row, col)) != wall;
        let mut patterns = [0.0; 16];
        for row in rows.start..=rows.end {
            for col in cols.start..=cols.end {
                let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
                let corners = [(up, left), (up, col), (row, left), (row, col)];
                patterns[corners.iter().fold(0, |bits, &(r, c)| bits << 1 | usize::from(is_road(r, c)))] += 1.0;
            }
        }
        let with =
            |roads: u32| (0..16).filter(|bits: &usize| bits.count_ones() == roads).map(|i| patterns[i]).sum::<f32>();
        let checkers = patterns[0b0110] + patterns[0b1001];
        let same_row = |&row: &u32| cols.clone().all(|col| is_road(row, col) == is_road(row + 1, col));
        let same_col = |&col: &u32| rows.clone().all(|row| is_road(row, col) == is_road(row, col + 1));
        let repeats =
            [(rows.clone().filter(same_row).count(), rows.len()), (cols.clone().filter(same_col).count(), cols.len())];
        Self {
            repeats: repeats.map(|(same, all)| same as f32 / all as f32).into_iter().fold(0.0, f32::max),
            tiles: (rows.len() * cols.len()) as f32,
            road: patterns.iter().skip(1).step_by(2).sum(),
            rooms: with(4),
            checkers,
            bends: with(3),
            euler: (with(1) - with(3) + 2.0 * checkers) / 4.0,
        }
    }

    pub fn is_maze(&self) -> bool {
        ROAD_SHARE.contains(&(self.road / self.tiles))
            && self.rooms <= MOST_ROOMS * self.road
            && self.repeats <= MOST_REPEATS
            && self.checkers <= MOST_CHECKERS * self.tiles
            && self.bends >= FEWEST_BENDS * self.road
            && (-MOST_LOOPS * self.road..=2.0 + MOST_PIECES * self.road).contains(&self.euler)
    }

    /// With no border to go by, only a very regular maze passes.
    pub fn is_maze_without_border(&self) -> bool {
        self.is_maze()
            && self.road >= FEWEST_ROAD_TILES_UNBORDERED
            && self.checkers <= MOST_CHECKERS_UNBORDERED * self.tiles
            && -self.euler <= MOST_LOOPS_UNBORDERED * self.road
    }
}
