//! The edge network's samples: a part of a maze, straightened along a lattice that is nearly right or plainly wrong.

use mazecv::Side;
use mazecv::internals::{Homography, Picture, Point, Quad, view};

use crate::mesh::Mesh;
use crate::scenes::Staged;
use crate::simulator::{Area, Dice, OUTSIDE, Puzzle};
use crate::slip::Slip;

const CELL_PX: f32 = 16.0;
/// Posts, edges and cells alternate, with a post first and last.
const TILES: i32 = 17;
const CELLS: i32 = TILES / 2;
pub const NOT_ASKED: u8 = 128;

/// Beyond this many cells from its line, a wall is no longer that line's.
const FURTHEST: f32 = 0.36;

/// In the order that training/edges.py expects. For an edge: wall, hidden, and how far the wall lies beyond its line.
/// For a cell: nothing, number, inside, and misfit.
pub type Truth = [u8; 4];

pub fn samples(dice: &mut Dice, picture: &Picture, staged: &Staged) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut add = |to_picture: &dyn Fn(Point) -> Point, truth: &dyn Fn(Point) -> Truth| {
        let (side, in_cells) = (8 * TILES as u32, |px: Point| px * (1.0 / CELL_PX) - Point::new(0.25, 0.25));
        bytes.extend(view(picture, (side, side), |px| to_picture(in_cells(px))).unwrap().into_raw());
        bytes.extend(
            (0..TILES * TILES).flat_map(|tile| truth(Point::new((tile % TILES) as f32, (tile / TILES) as f32) * 0.5)),
        );
    };
    if let Some((corners, cells)) = staged.decoy {
        let (plane, origin) =
            (Homography::between(Quad::rectangle(cells.x, cells.y), corners).unwrap(), origin(dice, cells));
        let scale = dice.pick(&[1.0, 1.0, 2.0]);
        add(&|at| plane.apply(origin + at * scale + Point::new(0.2, 0.2)), &|at| {
            [NOT_ASKED, NOT_ASKED, if at.x.fract() * at.y.fract() == 0.0 { NOT_ASKED } else { 0 }, NOT_ASKED]
        });
    }
    let Some(mesh) = staged.meshes.get(dice.below(staged.meshes.len().max(1))) else { return bytes };
    if mesh.puzzle.is_none() || dice.chance(0.22) {
        let (origin, [across, down]) = (origin(dice, mesh.cells()), misfit(dice, mesh));
        let place = |at: Point| origin + Point::new(across.0 * at.x + across.1, down.0 * at.y + down.1);
        let inner = Area::new(0.0, 0.0, mesh.cols as f32, mesh.rows as f32).grown(if mesh.puzzle.is_some() {
            0.0
        } else {
            -0.12 * mesh.rows as f32
        });
        add(&|at| mesh.at(place(at)), &|at| {
            [NOT_ASKED, NOT_ASKED, NOT_ASKED, if inner.contains(place(at)) { 255 } else { NOT_ASKED }]
        });
    }
    let Some(puzzle) = &mesh.puzzle else { return bytes };
    if dice.chance(if mesh.rows.min(mesh.cols) < CELLS { 0.4 } else { 0.1 }) {
        let (slip, error) = (Slip::draw(dice, mesh), error(dice, mesh, 1.0));
        let origin = slip.origin(dice, mesh);
        add(&|at| mesh.at(slip.place(origin + at) + error(origin + at)), &|at| slip.truth(puzzle, origin + at));
    }
    for _ in 0..(2 + mesh.rows * mesh.cols / 80).min(9) {
        // Of a few places, the one with the most markers and covers.
        let interest = |origin: &Point| {
            let outline = Quad::rectangle(CELLS as f32, CELLS as f32).map(|corner| mesh.at(*origin + corner));
            staged.markers.iter().filter(|&&at| outline.contains(at)).count()
                + usize::from(staged.is_covered(outline.centre()))
        };
        let origin = match !mesh.sights.is_empty() && dice.chance(0.35) {
            true => origin_near(dice.pick(&mesh.sights) + dice.offset(1.0 + 0.06 * mesh.cols as f32), mesh.cells()),
            false => [0; 3].map(|_| origin(dice, mesh.cells())).into_iter().max_by_key(interest).unwrap(),
        };
        let roughness = dice.pick(&[0.5, 0.5, 1.0, 1.0, 2.5]);
        let error = error(dice, mesh, roughness);
        add(&|at| mesh.at(origin + at + error(origin + at)), &|at| {
            truth(picture, staged, mesh, puzzle, origin + at, error(origin + at))
        });
    }
    bytes
}

/// The first post of a sample. The border is in most of them.
fn origin(dice: &mut Dice, cells: Point) -> Point {
    let [x, y] = [cells.x, cells.y].map(|cells| {
        let (first, last) = (-dice.between(0.6, 2.6), cells - CELLS as f32 + dice.between(0.6, 2.6));
        (first + (last - first) * dice.between(-0.3, 1.3).clamp(0.0, 1.0)).round()
    });
    Point::new(x, y)
}

/// That of the sample with this point in its middle, or as nearly as a margin of three cells allows.
pub fn origin_near(middle: Point, cells: Point) -> Point {
    let first =
        |middle: f32, cells: f32| (middle - CELLS as f32 / 2.0).min(cells + 3.0 - CELLS as f32).max(-3.0).round();
    Point::new(first(middle.x, cells.x), first(middle.y, cells.y))
}

/// For each axis, the scale and the shift of a lattice that is not the maze's.
fn misfit(dice: &mut Dice, mesh: &Mesh) -> [(f32, f32); 2] {
    if mesh.puzzle.is_none() {
        return [0; 2].map(|_| (dice.normal(0.15).exp(), dice.pick(&[0.0, 0.0, 0.3, 0.5])));
    }
    let (narrower, wider) = (dice.between(0.6, 0.85), dice.between(1.17, 1.6));
    let wrong = dice.pick(&[(0.5, 0.0), (2.0, 0.0), (1.0, 0.5), (narrower, 0.0), (wider, 0.0)]);
    dice.pick(&[[wrong, wrong], [wrong, (1.0, 0.0)], [(1.0, 0.0), wrong]])
}

/// How far a fitted lattice strays from the true one, in cells. It is worse beyond the border, and cuts a pen's corners.
fn error<'a>(dice: &mut Dice, mesh: &'a Mesh, roughness: f32) -> impl Fn(Point) -> Point + use<'a> {
    let (shift, sway, smoothing) = (dice.between(0.0, 0.07), dice.between(0.0, 0.09), dice.between(0.0, 0.8));
    let (shift, flare, waves) =
        (dice.offset(shift), dice.offset(0.05), [5.0, 9.0, 5.0, 9.0].map(|length| dice.wave(length)));
    move |at| {
        let beyond = |at: f32, cells: i32| at - at.clamp(0.0, cells as f32);
        let [across, down] = [Point::new(1.0, 0.0), Point::new(0.0, 1.0)];
        let here = mesh.at(at);
        let around = [across, down].map(|step| (mesh.at(at - step), mesh.at(at + step)));
        let kink = around.iter().fold(Point::default(), |sum, &(a, b)| sum + a.lerp(b, 0.5) - here) * (0.5 * smoothing);
        let [x, y] = around.map(|(a, b)| 2.0 * kink.dot(b - a) / (b - a).dot(b - a));
        shift * roughness
            + Point::new(x + flare.x * beyond(at.x, mesh.cols), y + flare.y * beyond(at.y, mesh.rows))
            + Point::new(waves[0](at.x) + waves[1](at.y), waves[2](at.y) + waves[3](at.x)) * (0.6 * sway * roughness)
    }
}

fn truth(picture: &Picture, staged: &Staged, mesh: &Mesh, puzzle: &Puzzle, at: Point, error: Point) -> Truth {
    let cell = |at: Point| {
        let code = puzzle
            .walls
            .get(usize::try_from(at.y.floor() as i32).ok()?)?
            .get(usize::try_from(at.x.floor() as i32).ok()?);
        code.copied().filter(|code| code & OUTSIDE == 0)
    };
    let (before, after) = match (at.x.fract() != 0.0, at.y.fract() != 0.0) {
        (false, false) => return [NOT_ASKED; 4],
        (true, true) if cell(at).is_some() => {
            let is_numbered = mesh.numbered.contains(&[at.x as i32, at.y as i32]);
            let misfit = if error.x.abs().max(error.y.abs()) < 0.2 { 0 } else { NOT_ASKED };
            return [NOT_ASKED, 255 * u8::from(is_numbered), 255, misfit];
        }
        (true, true) => return [NOT_ASKED, NOT_ASKED, 0, NOT_ASKED],
        (false, true) => (Side::Left, Side::Right),
        (true, false) => (Side::Up, Side::Down),
    };
    let (across, along) = if before == Side::Left {
        (Point::new(0.5, 0.0), Point::new(0.0, 0.1))
    } else {
        (Point::new(0.0, 0.5), Point::new(0.1, 0.0))
    };
    let Some(wall) =
        cell(at + across).map(|code| code & before.bit()).or(cell(at - across).map(|code| code & after.bit()))
    else {
        return [NOT_ASKED; 4];
    };
    let frame = Area::new(0.0, 0.0, picture.size().0 as f32, picture.size().1 as f32)
        .grown(0.15 * mesh.at(at).distance(mesh.at(at + across * 2.0)));
    let pixels = (-3..=3).map(|step| mesh.at(at + along * step as f32));
    let hidden = match pixels.filter(|&pixel| staged.is_covered(pixel) || !frame.contains(pixel)).count() {
        0..=3 => 0,
        7 => 255,
        _ => NOT_ASKED,
    };
    let aside = -2.0 * error.dot(across);
    if error.x.abs().max(error.y.abs()) > FURTHEST {
        return [NOT_ASKED; 4];
    }
    // An odd number, so that it is never `NOT_ASKED`.
    let aside = if wall != 0 && hidden == 0 { (128.0 + 256.0 * aside) as u8 | 1 } else { NOT_ASKED };
    [if hidden == 255 { NOT_ASKED } else { 255 * u8::from(wall != 0) }, hidden, aside, NOT_ASKED]
}
