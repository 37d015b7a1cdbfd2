//! How much unbroken ink lies along each edge of the lattice.

use std::ops::Range;

use image::GrayImage;

use super::cells::Cells;
use super::edges::{Edge, Edges};
use super::lattice::Lattice;
use super::warp::transposed;
use crate::geometry::Point;
use crate::vision::quantile::quantile;

/// Crossing walls bleed into both ends of an edge, so this much of each goes unsampled.
const CORNER_SKIP_CELLS: f32 = 0.2;

/// A stroke further from a line than this is as likely a route down the corridor.
const NEARBY_CELLS: f32 = 0.32;

/// The darkest ink across each line, all along it.
pub struct Profiles {
    side: usize,
    /// The ink, turned so that an axis's lines run along the rows.
    ink: [GrayImage; 2],
    /// By axis, a row for each line.
    darkest: [Vec<u8>; 2],
    /// The same, looking further to both sides.
    nearby: [Vec<u8>; 2],
    /// The same places, true where something other than a wall or paper covers them.
    hidden: [Vec<bool>; 2],
    near_marker: Edges<bool>,
    cells: [usize; 2],
}

impl Profiles {
    pub fn measure(cells: &Cells, lattice: &Lattice) -> Self {
        let ink = [transposed(&cells.ink), cells.ink.clone()];
        let within = |reach_cells: f32| {
            [0, 1]
                .map(|axis| darkest_across(&ink[axis], cells.side, (reach_cells * cells.side as f32).round() as usize))
        };
        let darkest = within((0.1 + 1.3 * lattice.wander).min(0.24));
        let nearby = within(match lattice.is_hand_drawn() && lattice.thickness > 0.3 {
            // A felt pen strays further, and leaves no room for a route to be taken for it.
            true => (0.85 - lattice.greatest_thickness * 0.8).min(0.44),
            false => NEARBY_CELLS.min(0.75 - lattice.greatest_thickness),
        });
        let hidden = [0, 1].map(|axis| vec![false; darkest[axis].len()]);
        Self {
            side: cells.side,
            ink,
            darkest,
            nearby,
            hidden,
            near_marker: Edges::from_fn(lattice.cells(), |_| false),
            cells: lattice.cells(),
        }
    }

    /// The evidence for a wall that runs the whole length of an edge, but a little to one side of it.
    pub fn evidence_nearby(&self, edge: Edge) -> f32 {
        self.nearby[edge.axis][self.range(edge, self.side / 8)].iter().min().map_or(0.0, |&ink| ink.into())
    }

    /// The ink that most of an edge has.
    pub fn evidence_of_most(&self, edge: Edge) -> f32 {
        let most = quantile(self.along(edge, self.side / 6).flatten().map(f32::from), 0.35);
        if self.near_marker[edge] { 0.0 } else { most }
    }

    pub fn is_near_marker(&self, edge: Edge) -> bool {
        self.near_marker[edge]
    }

    /// Whether the ink on an edge stops short of both posts, as an arrow in an opening does.
    pub fn floats(&self, edge: Edge, ink: f32) -> bool {
        let (profile, end) = (&self.darkest[edge.axis][self.range(edge, 0)], self.side * 3 / 10);
        [&profile[..end], &profile[self.side - end..]].iter().all(|end| end.iter().any(|&here| f32::from(here) < ink))
    }

    fn range(&self, edge: Edge, skip: usize) -> Range<usize> {
        let first = (edge.line * self.cells[1 - edge.axis] + edge.span) * self.side;
        first + skip..first + self.side - skip
    }

    /// Allows for a marker within `from..to`, in cells, which lies wherever `covers` holds.
    /// Where it lies on a line it hides it; where it lies beside one, only the line's very middle is trusted.
    pub fn allow_for_marker(&mut self, from: Point, to: Point, thickness_cells: f32, covers: impl Fn(Point) -> bool) {
        let (from, to, side) = ([from.x, from.y], [to.x, to.y], self.side as f32);
        for axis in 0..2 {
            let length = self.cells[1 - axis] * self.side;
            for line in ((from[axis] - NEARBY_CELLS).ceil() as usize).max(1)
                ..=((to[axis] + NEARBY_CELLS) as usize).min(self.cells[axis] - 1)
            {
                for px in (from[1 - axis] * side) as usize..((to[1 - axis] * side) as usize).min(length) {
                    let covered = |across: f32| {
                        let (across, along) = (line as f32 + across, (px as f32 + 0.5) / side);
                        covers(if axis == 0 { Point::new(across, along) } else { Point::new(along, across) })
                    };
                    let (at, beside) = (line * length + px, thickness_cells / 2.0 + 0.04);
                    let on_line =
                        [1, 0].map(|up| self.ink[axis].get_pixel(px as u32, (line * self.side - up) as u32)[0]);
                    self.hidden[axis][at] |= covered(-0.03) && covered(0.03);
                    self.nearby[axis][at] = 0;
                    if covered(-beside - 0.08) || covered(beside + 0.08) {
                        self.darkest[axis][at] = on_line[0].max(on_line[1]);
                        self.near_marker[Edge { axis, line, span: px / self.side }] = true;
                    }
                }
            }
        }
    }

    /// The ink along an edge, less `skip` pixels at each end; none where it is hidden.
    fn along(&self, edge: Edge, skip: usize) -> impl Iterator<Item = Option<u8>> {
        let range = self.range(edge, skip);
        let hidden = &self.hidden[edge.axis][range.clone()];
        self.darkest[edge.axis][range].iter().zip(hidden).map(|(&ink, &hidden)| (!hidden).then_some(ink))
    }

    /// A wall must be inked all along, so its evidence is the mean of its palest part. None if it is hidden.
    pub fn evidence(&self) -> Edges<Option<f32>> {
        let skip = (CORNER_SKIP_CELLS * self.side as f32).round() as usize;
        let stretch = self.side / 4;
        Edges::from_fn(self.cells, |edge| {
            let range = self.range(edge, skip);
            if self.hidden[edge.axis][range.clone()].contains(&true) {
                return self.evidence_beside_a_marker(edge, skip);
            }
            let profile = &self.darkest[edge.axis][range];
            let mut sum: u32 = profile[..stretch].iter().map(|&ink| u32::from(ink)).sum();
            let mut palest = sum;
            for (&leaving, &entering) in profile.iter().zip(&profile[stretch..]) {
                sum = sum + u32::from(entering) - u32::from(leaving);
                palest = palest.min(sum);
            }
            Some(palest as f32 / stretch as f32)
        })
    }

    /// What shows on either side of a marker. Ink right at a corner may be a crossing wall's, so it proves nothing.
    fn evidence_beside_a_marker(&self, edge: Edge, skip: usize) -> Option<f32> {
        let palest = |skip| self.along(edge, skip).flatten().min().map(f32::from);
        let darkest = self.along(edge, 0).flatten().max().map_or(0.0, f32::from);
        palest(skip * 2 / 3)
            .filter(|_| palest(skip).is_some())
            .or(palest(0).filter(|&ink| ink <= 0.25 * darkest.max(80.0)))
    }

    /// How much of an edge, in cells, lies between its first and its last place paler than `ink`.
    pub fn gap_cells(&self, edge: Edge, ink: f32) -> f32 {
        let mut pale = self
            .along(edge, 0)
            .enumerate()
            .filter(|(_, here)| here.is_none_or(|here| f32::from(here) < ink))
            .map(|(i, _)| i);
        pale.next().map_or(0.0, |first| (pale.last().unwrap_or(first) + 1 - first) as f32 / self.side as f32)
    }

    /// Whether a thin stroke darker than `ink` leaves the middle of a wall and crosses half a cell:
    /// a wall that the lattice has no line for.
    pub fn has_spur(&self, edge: Edge, forwards: bool, ink: f32, thickness_cells: f32) -> bool {
        let (picture, side) = (&self.ink[edge.axis], self.side);
        let skip = ((0.5 * thickness_cells + 0.22) * side as f32).round() as usize;
        let first_row = if forwards { edge.line * side } else { edge.line * side - side * 5 / 8 };
        let is_dark = |x: usize| {
            let rows = picture.chunks_exact(picture.width() as usize).skip(first_row).take(side * 5 / 8);
            rows.into_iter().all(|row| row[x - 1..=x + 1].iter().any(|&here| f32::from(here) > ink))
        };
        let dark = (skip..side.saturating_sub(skip)).filter(|&x| is_dark(edge.span * side + x)).count();
        dark > 0 && dark as f32 <= 2.0 + (1.5 * thickness_cells + 0.05) * side as f32
    }
}

/// For each line, which lies every `side` rows, the darkest ink within `reach` rows of it.
fn darkest_across(ink: &GrayImage, side: usize, reach: usize) -> Vec<u8> {
    let (length, lines, reach) = (ink.width() as usize, ink.height() as usize / side, reach.max(1));
    let mut darkest = vec![0; (lines + 1) * length];
    for (line, out) in darkest.chunks_exact_mut(length).enumerate().take(lines).skip(1) {
        for row in ink.chunks_exact(length).skip(line * side - reach).take(2 * reach) {
            out.iter_mut().zip(row).for_each(|(out, &ink)| *out = ink.max(*out));
        }
    }
    darkest
}
