//! The lines between tiles, from where the picture changes tone.

use image::{GrayImage, RgbImage};

/// An edge counts when it is this share of a typical strong one. A line of a small maze may have a single edge.
const WEAKEST_EDGE: f32 = 0.08;
/// Steps below this are noise, which would otherwise add up along a line.
const NOISE_LEVELS: u8 = 12;
/// Edges nearer than this many tiles are the two sides of one seam.
const SEAM_TILES: f32 = 0.3;
/// How far the gap between two edges may be from a whole number of tiles. Ink spreads, and scaling rounds.
const SLACK_TILES: f32 = 0.22;
const SLACK_PX: f32 = 0.75;
/// The share of the edges that must lie on the lattice; the rest may be a title or a frame.
const ON_LATTICE_SHARE: f32 = 0.75;
/// Tiles are square but for tilt. Twice as long as wide, they are a lattice of half the pitch.
const MOST_STRETCH: f32 = 1.7;
const FEWEST_LINES: usize = 4;

/// Where each line between tiles lies, in pixels. The first and last may lie a little outside the picture.
pub struct Lattice {
    pub columns: Vec<f32>,
    pub rows: Vec<f32>,
}

impl Lattice {
    pub fn fit(shades: &GrayImage) -> Option<Self> {
        let [across, down] = edge_profiles(shades);
        let (columns, rows) = (lines(&across)?, lines(&down)?);
        let [wide, high] =
            [&columns, &rows].map(|lines| (lines[lines.len() - 1] - lines[0]) / (lines.len() - 1) as f32);
        (wide.max(high) <= MOST_STRETCH * wide.min(high)).then_some(Self { columns, rows })
    }

    pub fn draw_on(&self, mut picture: RgbImage) -> RgbImage {
        for (&x, &y) in self.columns.iter().flat_map(|x| self.rows.iter().map(move |y| (x, y))) {
            imageproc::drawing::draw_cross_mut(&mut picture, image::Rgb([255, 0, 0]), x as i32, y as i32);
        }
        picture
    }
}

/// For each axis, how much the picture changes between each pixel and the one before it.
fn edge_profiles(shades: &GrayImage) -> [Vec<u32>; 2] {
    let step = |a: u8, b: u8| u32::from(a.abs_diff(b).saturating_sub(NOISE_LEVELS));
    let width = shades.width() as usize;
    let (mut across, mut down) = (vec![0; width], Vec::new());
    let mut above = &shades.as_raw()[..width];
    for row in shades.chunks_exact(width) {
        for ((sum, &left), &right) in across[1..].iter_mut().zip(row).zip(&row[1..]) {
            *sum += step(left, right);
        }
        down.push(above.iter().zip(row).map(|(&upper, &lower)| step(upper, lower)).sum());
        above = row;
    }
    [across, down]
}

/// The peaks of a profile, to a fraction of a pixel.
fn edges(profile: &[u32]) -> Vec<f32> {
    let mut peaks: Vec<(f32, f32)> = Vec::new();
    for (index, &[before, here, after]) in profile.array_windows().enumerate() {
        if here > before && here >= after {
            let floor = before.min(after);
            let shift = (after as f32 - before as f32) / (before + here + after - 3 * floor) as f32;
            peaks.push((index as f32 + 1.0 + shift, here as f32));
        }
    }
    let strong = peaks.iter().map(|peak| peak.1 * peak.1).sum::<f32>() / peaks.iter().map(|peak| peak.1).sum::<f32>();
    peaks.into_iter().filter(|peak| peak.1 >= WEAKEST_EDGE * strong).map(|peak| peak.0).collect()
}

fn lines(profile: &[u32]) -> Option<Vec<f32>> {
    let edges = edges(profile);
    let seam_px = SEAM_TILES * gap_at_rank(&edges, 0.7)?;
    let edges: Vec<f32> =
        edges.chunk_by(|a, b| b - a < seam_px).map(|seam| seam.iter().sum::<f32>() / seam.len() as f32).collect();
    let pitch = pitch_of(&edges)?;
    let tiles_in = |gap: f32| (gap / pitch).round().max(1.0);
    let fits = |gap: f32| (gap - tiles_in(gap) * pitch).abs() <= (SLACK_TILES * pitch).max(SLACK_PX);
    let regular = edges.chunk_by(|a, b| fits(b - a)).max_by_key(|run| run.len())?;
    if regular.len() < FEWEST_LINES || (regular.len() as f32) < ON_LATTICE_SHARE * (edges.len() - 2) as f32 {
        return None;
    }
    let (first, last) = (regular[0], regular[regular.len() - 1]);
    let before = (1..=(first / pitch).round() as u32).rev().map(|tiles| first - tiles as f32 * pitch);
    let between = regular.array_windows().flat_map(|&[from, to]| {
        let tiles = tiles_in(to - from);
        (0..tiles as u32).map(move |tile| from + (to - from) * tile as f32 / tiles)
    });
    let after = (0..=((profile.len() as f32 - last) / pitch).round() as u32).map(|tiles| last + tiles as f32 * pitch);
    let size = profile.len() as f32;
    let onto_frame = |line: f32| [0.0, size].into_iter().find(|edge| (line - edge).abs() <= SLACK_PX).unwrap_or(line);
    Some(before.chain(between).chain(after).map(onto_frame).collect())
}

/// The mean of the gaps that are one tile wide.
fn pitch_of(edges: &[f32]) -> Option<f32> {
    let rough = gap_at_rank(edges, 0.4)?;
    let single: Vec<f32> = gaps(edges).filter(|gap| (0.6 * rough..=1.55 * rough).contains(gap)).collect();
    Some(single.iter().sum::<f32>() / single.len() as f32)
}

fn gaps(edges: &[f32]) -> impl Iterator<Item = f32> {
    edges.array_windows().map(|[from, to]| to - from)
}

fn gap_at_rank(edges: &[f32], rank: f32) -> Option<f32> {
    let mut gaps: Vec<f32> = gaps(edges).collect();
    gaps.sort_by(f32::total_cmp);
    gaps.get((gaps.len() as f32 * rank) as usize).copied()
}
