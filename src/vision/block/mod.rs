//! Mazes of solid tiles: probe, lattice, tiles, border, verify, ends.

mod border;
mod ends;
mod lattice;
mod palette;
mod photo;
mod probe;
mod tiles;
mod verify;

use image::{GrayImage, RgbImage};

use self::border::Border;
use self::lattice::Lattice;
use self::palette::{Palette, tone};
use self::photo::Straightened;
use self::probe::{Pixels, Probe};
use self::tiles::{Extent, Tiles};
use self::verify::Texture;
use super::checks::{Check, Finding};
use super::choose::CREDIBLE;
use super::fault::Fault;
use super::planes::{Planes, scale_of};
use super::survey::Survey;
use super::{Hypothesis, Mark, Refusal, Sighting, Trace, marks};
use crate::geometry::{Homography, Placement, Point, Quad};
use crate::maze::{Kind, Maze, SOLID, Side};
use crate::picture::Picture;
use crate::search::analyse;
use crate::{Error, ErrorKind};

/// A shrunken view shows tiles faithfully only down to this size.
const SHARP_TILE_PX: usize = 5;
/// Larger pictures are looked at only where a pixel is a tile, or shrunken.
const MOST_LATTICE_PIXELS: u64 = 40_000_000;

/// Narrower tiles can be lost to compression.
const SAFE_TILE_PX: f32 = 3.0;
/// Blur and seams leave the rest of a tile's pixels in another tone.
const LEAST_EXPLAINED: f32 = 0.9;

/// A whole picture that is a block maze as a computer drew it. It runs first, so it must turn a photo down in microseconds.
pub fn read_drawn(planes: &Planes, trace: &mut Trace) -> Result<Sighting, Refusal> {
    let picture = planes.picture;
    let level = if picture.is_lossless() { 0 } else { planes.colour_level };
    let probe = Probe::roughly(picture, level)?.ok_or(Refusal::NoMaze)?;
    // Tiles too small for a shrunken view blur into greys there.
    match probe.tile_px().ok_or(Refusal::NoMaze)? {
        ..=2 if level > 0 => read_square_on(picture, 1, trace),
        tile_px if probe.has_two_tones() => read_square_on(picture, tile_px << level, trace),
        _ => Err(Refusal::NoMaze),
    }
}

/// A region as tiles, which must fill it.
pub fn read_region(
    planes: &Planes,
    survey: &Survey,
    marks: &[Mark],
    trace: &mut Trace,
) -> Result<Option<Hypothesis>, Error> {
    let Some(Straightened { view, to_picture }) = photo::straighten(planes, survey)? else { return Ok(None) };
    let Some(probe) = Probe::of(Pixels::Rgb(&view)) else { return Ok(None) };
    let Some(mut sighting) = read_upright(&view, &probe.palette.for_photo(), to_picture, trace) else {
        return Ok(None);
    };
    marks::place_on_cells(planes.picture, &mut sighting, marks)?;
    let (outline, corners) = (survey.region.outline, sighting.placement.corners());
    let offset_tiles = outline.distance(corners) * (sighting.maze.cells().len() as f32).sqrt();
    let measures = [
        survey.mean(|place| place.inside),
        offset_tiles.ln_1p(),
        sighting.clues.openings.len().saturating_sub(2) as f32,
    ];
    // What lies beyond the picture is flat grey, which can pass for a border.
    let (frame, maze) =
        (Quad::rectangle(planes.picture.size().0 as f32, planes.picture.size().1 as f32), &sighting.maze);
    let is_cut_off = maze.border().any(|(tile, _)| !frame.contains(sighting.placement.centre_of(tile.row, tile.col)));
    let findings = [Finding::of(Check::Tiles, &measures, Fault::Illegible)].into_iter();
    let vetoes = [survey.has_bridges().then_some(Fault::Bridges), is_cut_off.then_some(Fault::CutOff)];
    let findings = findings.chain(vetoes.into_iter().flatten().map(Finding::veto)).collect();
    Ok(Some(Hypothesis { sighting, findings }))
}

/// A credible grid as tiles, if its walls are as thick as its corridors.
pub fn read_grid(planes: &Planes, grid: &Hypothesis, marks: &[Mark]) -> Result<Option<Hypothesis>, Error> {
    let Sighting { maze, placement, .. } = &grid.sighting;
    if grid.chance() < CREDIBLE || !photo::has_even_widths(planes, &grid.sighting)? {
        return Ok(None);
    }
    let tiles = maze.to_tiles();
    let node = |row: u32, col: u32| placement.to_picture(Point::new(col as f32 - 0.5, row as f32 - 0.5) * 0.5);
    let Some(placement) = Placement::through_nodes(tiles.rows(), tiles.cols(), node) else { return Ok(None) };
    let mut sighting = Sighting::of(tiles, placement);
    marks::place_on_cells(planes.picture, &mut sighting, marks)?;
    Ok(Some(Hypothesis { sighting, findings: grid.findings.clone() }))
}

/// Reads a picture whose tiles, about `tile_px` wide, run along its rows and columns.
fn read_square_on(picture: &Picture, tile_px: usize, trace: &mut Trace) -> Result<Sighting, Refusal> {
    let level = (tile_px / SHARP_TILE_PX).max(1).ilog2().min(Planes::of(picture).colour_level);
    let pixels = Pixels::of(picture, level)?;
    let probe = Probe::of(pixels).filter(Probe::has_two_tones).ok_or(Refusal::NoMaze)?;
    if level == 0 && probe.tile_px() == Some(1) {
        match read_pixels(pixels, &probe.palette, trace) {
            Err(Refusal::NoMaze) => {}
            reading => return reading,
        }
    }
    let (width, height) = pixels.size();
    if u64::from(width) * u64::from(height) > MOST_LATTICE_PIXELS {
        return Err(Refusal::NoMaze);
    }
    let to_picture = Homography::scaling(scale_of(level), scale_of(level), Point::default());
    let sighting = read_upright(picture.view(level)?, &probe.palette, to_picture, trace);
    sighting.filter(|sighting| is_plain(sighting, picture)).ok_or(Refusal::NoMaze)
}

/// Some readings stand only if they are whole, and in a JPEG only if they are perfect. A closed maze may be the negative
/// of one with two openings, or a picture in squares; and compression can flip a tiny tile.
fn is_plain(Sighting { maze, placement, clues, marks, .. }: &Sighting, picture: &Picture) -> bool {
    let is_tiny = placement.corners().size().0 < SAFE_TILE_PX * maze.cols() as f32;
    let is_suspect = clues.openings.is_empty() && marks.is_empty() || is_tiny && !picture.is_lossless();
    !is_suspect || {
        let analysis = analyse(maze, maze.all_cells().find(|&cell| !maze.is_solid(cell)));
        analysis.unreachable == Some(0) && (picture.is_lossless() || analysis.loops == 0)
    }
}

fn read_pixels(pixels: Pixels, palette: &Palette, trace: &mut Trace) -> Result<Sighting, Refusal> {
    let tiles = Tiles::one_a_pixel(pixels, palette);
    let (extent, wall) = find_maze(&tiles).ok_or(Refusal::NoMaze)?;
    let origin = Point::new(extent.cols.start as f32, extent.rows.start as f32);
    let tiles = tiles.crop(&extent);
    trace.stage("tiles", || tiles.draw());
    if let Some(cell) = tiles.first_unclear() {
        let (x, y) = (extent.cols.start + cell.col, extent.rows.start + cell.row);
        let message =
            format!("the pixel at {x},{y} is neither wall nor road; save the maze as a PNG, without smoothing");
        return Err(Refusal::Unreadable { error: Error::of(ErrorKind::Unclear, message), guess: None });
    }
    let placement = Placement::on_plane(tiles.rows, tiles.cols, Homography::scaling(1.0, 1.0, origin));
    Ok(sighting(tiles, wall, placement))
}

/// Reads a view whose tiles run along its rows and columns.
fn read_upright(view: &RgbImage, palette: &Palette, to_picture: Homography, trace: &mut Trace) -> Option<Sighting> {
    let shades = view.pixels().map(|pixel| (255.0 * palette.shade(pixel.0)) as u8).collect();
    let lattice = Lattice::fit(&GrayImage::from_raw(view.width(), view.height(), shades)?)?;
    trace.stage("tile-lattice", || lattice.draw_on(view.clone()));
    let tiles = Tiles::sample(&lattice, view.dimensions(), |x, y| palette.tone(view.get_pixel(x, y).0));
    trace.stage("tiles", || tiles.draw());
    let (extent, wall) = find_maze(&tiles)?;
    // What is not crisp may be a photo, where paper and table make false borders.
    let is_framed = palette.crisp
        || border::is_walled(&tiles, &extent, wall)
            && border::has_plain_margin(&tiles, &extent)
            && tiles.explained(&lattice, &extent, |x, y| {
                palette.tone(view.get_pixel(x.min(view.width() - 1), y.min(view.height() - 1)).0)
            }) > LEAST_EXPLAINED;
    let tiles = tiles.crop(&extent);
    if !is_framed || tiles.first_unclear().is_some() {
        return None;
    }
    let [left, right] = [extent.cols.start, extent.cols.end].map(|col| lattice.columns[col as usize]);
    let [top, bottom] = [extent.rows.start, extent.rows.end].map(|row| lattice.rows[row as usize]);
    let corners = Quad::rectangle(right - left, bottom - top).map(|at| to_picture.apply(at + Point::new(left, top)));
    let placement = Placement::flat(tiles.rows, tiles.cols, corners)?;
    Some(sighting(tiles, wall, placement))
}

/// Where the maze lies among the tiles, and the tone of its walls.
fn find_maze(tiles: &Tiles) -> Option<(Extent, u8)> {
    if let Some(Border { wall, extent, .. }) = Border::find(tiles)
        && Texture::of(tiles, &extent, wall).is_maze()
    {
        return Some((extent, wall));
    }
    // Without a border, the walls fall into pieces and the road stays whole.
    let textures = [tone::DARK, tone::LIGHT].map(|wall| (Texture::of(tiles, &tiles.whole(), wall), wall));
    let (texture, wall) = textures.into_iter().min_by(|a, b| a.0.euler.total_cmp(&b.0.euler))?;
    let has_margin =
        Side::ALL.into_iter().filter(|&side| tiles.whole().edge(side).all(|cell| tiles.at(cell) != wall)).count() > 2;
    (texture.is_maze_without_border() && !has_margin).then(|| (tiles.whole(), wall))
}

fn sighting(mut tiles: Tiles, wall: u8, placement: Placement) -> Sighting {
    let (clues, marks) = ends::clues(&tiles, wall, &placement);
    tiles.tones.iter_mut().for_each(|tile| *tile = if *tile == wall { SOLID } else { 0 });
    Sighting {
        clues,
        marks,
        ..Sighting::of(Maze::from_cells(Kind::Block, tiles.rows, tiles.cols, tiles.tones), placement)
    }
}
