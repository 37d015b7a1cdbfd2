//! Whether a road is a maze's: mostly in one piece, long for its area, and walled in.

use super::field::Flood;
use super::outside::Outside;
use super::road::Road;
use super::sheet::Sheet;

#[derive(Clone, Copy, Debug)]
pub struct Likeness {
    /// The share of the road in its largest piece, and in its two largest.
    pub whole: f32,
    pub halves: f32,
    /// The road's length, in corridors.
    pub length: f32,
    /// The longest walk in the largest piece, over the root of the area inside the maze.
    pub winding: f32,
    /// The share of the outline that is open.
    pub open: f32,
    /// Pieces of wall for each corridor of road.
    pub islands: f32,
    /// The ink on the road, as a share of the walls'.
    pub grain: f32,
    pub openings: usize,
    /// How many corridors a straight line across the road meets, on average.
    pub crossings: f32,
    pub area_px: f32,
}

impl Likeness {
    pub fn of(sheet: &Sheet, outside: &Outside, road: &Road) -> Self {
        let total = road.areas.iter().sum::<u32>() as f32;
        let inside = outside.mask.iter().filter(|&&outside| outside == 0).count() as f32;
        let far_end = Flood::over(&road.mask, road.seed, None).last;
        let longest = Flood::over(&road.mask, far_end, None).way_back().count() as f32;
        let length = total / sheet.corridor_px().powi(2);
        let ink: u64 = sheet.ink.iter().zip(road.mask.iter()).map(|(&ink, &road)| u64::from(ink & road)).sum();
        let changes = |step: usize| {
            road.mask.iter().zip(&road.mask.as_raw()[step..]).map(|(a, b)| u32::from(a != b)).sum::<u32>() as f32
        };
        Self {
            whole: road.areas[0] as f32 / total,
            halves: road.areas.iter().take(2).sum::<u32>() as f32 / total,
            length,
            winding: longest / inside.sqrt(),
            open: road.openings.iter().map(|opening| opening.width_px).sum::<f32>() / outside.rim.len() as f32,
            islands: road.wall_pieces as f32 / length,
            grain: ink as f32 / total / sheet.measures.wall_level,
            openings: road.doors().len(),
            crossings: (changes(1) + changes(road.mask.width() as usize))
                / (2 * (road.bounds.width() + road.bounds.height())) as f32,
            area_px: road.areas[0] as f32 * sheet.window.scale.powi(2),
        }
    }

    pub fn is_maze(&self) -> bool {
        self.halves > 0.75
            && self.length > 8.0
            && self.winding > 1.5
            && self.open < 0.25
            && self.islands < 0.4
            && self.openings <= 5
            && self.crossings > 1.6
            && self.grain < 0.13
    }

    /// Whether this is surely a maze, even though it could not be read.
    pub fn is_near_miss(&self) -> bool {
        self.length > 30.0 && self.winding > 2.8 && self.islands < 0.2 && self.crossings > 2.5 && self.grain < 0.13
    }
}
