//! How unlike a maze a road is. No one measure tells a small maze from a logo, but a logo is odd in many ways at once.

use image::GrayImage;

use super::field::Flood;
use super::outside::Outside;
use super::road::Road;
use super::sheet::{Ground, Sheet};
use crate::vision::morphology::close;

/// A measure, and the values at which it begins to be odd and at which it is odd by 1.
fn oddness(value: f32, usual: f32, odd: f32) -> f32 {
    ((value - usual) / (odd - usual)).max(0.0)
}

#[derive(Clone, Copy, Debug)]
pub struct Likeness {
    /// Of the corridors and the ink.
    pub pattern: f32,
    /// Of the outline and the road's wholeness, which a thumb or the picture's edge also spoils.
    pub damage: f32,
    /// The ink on the road, as a share of the walls'.
    pub grain: f32,
}

impl Likeness {
    pub fn of(sheet: &Sheet, outside: &Outside, road: &Road) -> Self {
        let total = road.areas.iter().sum::<u32>() as f32;
        let ink: u64 = sheet.ink.iter().zip(road.mask.iter()).map(|(&ink, &road)| u64::from(ink & road)).sum();
        let grain = ink as f32 / total / sheet.measures.wall_level;
        let open = road.openings.iter().map(|opening| opening.width_px).sum::<f32>() / outside.rim.len() as f32;
        let damage = oddness(road.areas.iter().take(2).sum::<u32>() as f32 / total, 0.95, 0.8)
            + oddness(open, 0.08, 0.25)
            + oddness(road.in_pockets, 0.04, 0.07).min(oddness(road.in_pockets * road.length(sheet), 15.0, 30.0))
            + oddness(road.openings.len() as f32, 2.0, 4.9);
        let shading =
            oddness(grain, 0.05, 0.13) + oddness(sheet.measures.wall_level - sheet.measures.road_level, 70.0, 25.0);
        let inky = if sheet.ground == Ground::Paper { oddness(sheet.measures.ink_share, 0.5, 0.56) } else { 0.0 };
        let pattern = shading + inky + corridor_oddness(sheet, road, total) + winding_oddness(outside, road, total);
        Self { pattern, damage, grain }
    }
}

/// A maze has many corridors of one width, side by side, with few loose pieces of wall.
fn corridor_oddness(sheet: &Sheet, road: &Road, area: f32) -> f32 {
    let corridor_px = sheet.corridor_px();
    let length = road.length(sheet);
    let edge = perimeter(&road.mask);
    let crossings = edge / (2 * (road.bounds.width() + road.bounds.height())) as f32;
    let side_by_side = 1.0 - perimeter(&close(&road.mask, (0.75 * corridor_px) as u32)) / edge;
    let in_rooms = count(&road.clearance.beyond(corridor_px), &road.mask) / area;
    oddness(length, 40.0, 10.0)
        + oddness(crossings, 3.5, 1.9)
        + oddness(side_by_side, 0.55, 0.15)
        + oddness(road.widths_px[1] / road.widths_px[0].max(1.0), 1.9, 3.5)
        + oddness(in_rooms, 0.04, 0.25)
        + oddness(road.wall_pieces as f32 / length, 0.1, 0.4)
}

/// A maze's road fills it, and its longest walk is several times its side.
fn winding_oddness(outside: &Outside, road: &Road, area: f32) -> f32 {
    let inside = outside.mask.len() as f32 - count(&outside.mask, &outside.mask);
    let far_end = Flood::over(&road.mask, road.seed, None).last;
    let longest = Flood::over(&road.mask, far_end, None).way_back().count() as f32;
    let stretch = road.bounds.span() as f32 / road.bounds.width().min(road.bounds.height()) as f32;
    oddness(longest / inside.sqrt(), 3.4, 1.8) + oddness(area / inside, 0.4, 0.2) + oddness(stretch, 2.0, 4.0)
}

/// How many pixels are set in both masks.
fn count(one: &GrayImage, other: &GrayImage) -> f32 {
    one.iter().zip(other.iter()).map(|(&a, &b)| u32::from(a & b & 1)).sum::<u32>() as f32
}

fn perimeter(mask: &GrayImage) -> f32 {
    let changes =
        |step: usize| mask.iter().zip(&mask.as_raw()[step..]).map(|(a, b)| u32::from((a ^ b) & 1)).sum::<u32>();
    (changes(1) + changes(mask.width() as usize)) as f32
}
