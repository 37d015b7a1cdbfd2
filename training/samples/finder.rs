//! The finder's samples: the whole picture, a closer view of a maze, and a view at the pitch of a survey.

use mazecv::internals::{Homography, Picture, Point, Quad, view};
use tiny_skia::{FillRule, Mask, PathBuilder, Transform};

use crate::mesh::Mesh;
use crate::scenes::Staged;
use crate::simulator::{Area, Dice, add_clockwise};

const SIDE_PX: u32 = 160;
const STRIDE_PX: f32 = 4.0;
const SIDE: usize = 40;
const SURVEY_PITCH_PX: f32 = 12.0;
/// The lattice and the markers are asked for only at these pitches.
const LEGIBLE_PX: std::ops::Range<f32> = 7.5..21.0;
/// And the lattice only where it is within 25° of upright.
const UPRIGHT: f32 = 0.9;

/// What is true at one place of the output, in the order that training/finder.py expects.
#[derive(Clone, Copy, Default)]
struct Truth {
    inside: u8,
    covered: u8,
    marker: u8,
    gridded: u8,
    woven: u8,
    light_walls: u8,
    log_pitch: [u8; 2],
    phase: [u8; 2],
    has_phase: u8,
    is_legible: u8,
}

pub fn samples(dice: &mut Dice, picture: &Picture, staged: &Staged) -> Vec<u8> {
    let mesh = (!staged.meshes.is_empty()).then(|| &staged.meshes[dice.below(staged.meshes.len())]);
    let (corners, cells) = mesh.map(|mesh| (mesh.corners, mesh.cells())).or(staged.decoy).unwrap();
    let mut views = vec![whole(dice, picture.size(), corners), closer(dice, corners, cells)];
    views.extend((0..1 + usize::from(cells.x * cells.y > 150.0)).map(|_| survey(dice, staged, corners, cells)));
    let sample = |to_picture: Homography| {
        let pixels = view(picture, (SIDE_PX, SIDE_PX), |point| to_picture.apply(point)).unwrap();
        [pixels.into_raw(), truth(picture.size(), staged, to_picture)].concat()
    };
    views.into_iter().flatten().flat_map(sample).collect()
}

fn whole(dice: &mut Dice, (width, height): (u32, u32), maze: Quad) -> Option<Homography> {
    let scale = width.max(height) as f32 / dice.log_between(100.0, 280.0);
    let (size, side) = (Point::new(width as f32, height as f32), SIDE_PX as f32 * scale);
    let wanted = maze.centre() + dice.offset(0.2 * side) - Point::new(side, side) * 0.5;
    let within = |at: f32, size: f32| at.min(size - 0.9 * side).max((-0.1 * side).min((size - side) / 2.0));
    Some(Homography::scaling(scale, scale, Point::new(within(wanted.x, size.x), within(wanted.y, size.y))))
}

/// The maze fills most of the view, or much more than the view where it has many cells.
fn closer(dice: &mut Dice, corners: Quad, cells: Point) -> Option<Homography> {
    let (width, height) = corners.size();
    let zoom = if cells.x.max(cells.y) > 25.0 && dice.chance(0.6) {
        dice.log_between(1.0, cells.x.max(cells.y) / 16.0)
    } else {
        1.0
    };
    let scale = SIDE_PX as f32 * dice.between(0.55, 0.9) * zoom / width.max(height);
    let error = dice.between(0.0, 0.07) * width.min(height);
    let outline = match dice.chance(0.3) {
        true => Quad(Area::around(corners.0).corners()),
        false => corners.map(|corner| corner + dice.offset(error)),
    };
    let size = Point::new(outline.size().0, outline.size().1) * scale;
    let focus = Point::new(0.5, 0.5) + dice.offset(0.04);
    placed(outline, size, focus)
}

fn survey(dice: &mut Dice, staged: &Staged, corners: Quad, cells: Point) -> Option<Homography> {
    let (width, height) = corners.size();
    let error = dice.between(0.0, 1.0).powi(2) * (0.25 * width / cells.x + 0.03 * width.min(height));
    let outline = corners.map(|corner| corner + dice.offset(error));
    let pitch = SURVEY_PITCH_PX * dice.normal(0.17).exp();
    let size = Point::new(cells.x * dice.normal(0.08).exp(), cells.y * dice.normal(0.08).exp()) * pitch;
    let to_shares = Homography::between(outline, Quad::rectangle(1.0, 1.0))?;
    let wanted = match staged.markers.is_empty() || dice.chance(0.2) {
        true => Point::new(dice.between(-0.2, 1.2), dice.between(-0.2, 1.2)),
        false => to_shares.apply(dice.pick(&staged.markers)),
    };
    let within = |share: f32, size: f32| {
        let reach = (0.5 - (SIDE_PX as f32 / 2.0 - 2.5 * pitch) / size).max(0.0);
        share.clamp(0.5 - reach, 0.5 + reach)
    };
    let shift = dice.offset(0.5 * pitch);
    placed(
        outline,
        size,
        Point::new(within(wanted.x, size.x) + shift.x / size.x, within(wanted.y, size.y) + shift.y / size.y),
    )
}

/// The view in which an outline is a rectangle of this size, with the point `focus` of it, in shares, in the middle.
fn placed(outline: Quad, size: Point, focus: Point) -> Option<Homography> {
    let origin = Point::new(SIDE_PX as f32 / 2.0 - focus.x * size.x, SIDE_PX as f32 / 2.0 - focus.y * size.y);
    Homography::between(Quad::rectangle(size.x, size.y).map(|corner| corner + origin), outline)
        .filter(|_| outline.is_convex())
}

fn truth((width, height): (u32, u32), staged: &Staged, to_picture: Homography) -> Vec<u8> {
    let to_output = |pixel: Point| to_picture.inverse().apply(pixel) * (1.0 / STRIDE_PX);
    let mut truths = vec![Truth::default(); SIDE * SIDE];
    let (mut floor, mut inside) = (PathBuilder::new(), Mask::new(SIDE as u32, SIDE as u32).unwrap());
    for mesh in &staged.meshes {
        mesh.floor.iter().for_each(|cell| add_clockwise(&mut floor, cell.iter().map(|&at| to_output(at)).collect()));
        lay_mesh(&mut truths, mesh, to_output);
    }
    if let Some(floor) = floor.finish() {
        inside.fill_path(&floor, FillRule::Winding, true, Transform::identity());
    }
    let markers: Vec<Point> =
        staged.markers.iter().filter(|&&at| !staged.is_covered(at)).map(|&at| to_output(at)).collect();
    let is_legible = truths.iter().map(|truth| truth.is_legible).max().unwrap();
    let bytes = |(index, (mut truth, &inside)): (usize, (Truth, &u8))| {
        let at = Point::new((index % SIDE) as f32 + 0.5, (index / SIDE) as f32 + 0.5);
        let pixel = to_picture.apply(at * STRIDE_PX);
        truth.inside = inside * u8::from(Area::new(0.0, 0.0, width as f32, height as f32).contains(pixel));
        truth.covered = truth.inside * u8::from(staged.is_covered(pixel));
        truth.light_walls = 255 * u8::from(staged.ink_is_light);
        truth.marker =
            markers.iter().map(|marker| (255.0 * (1.7 - marker.distance(at)).min(1.0)) as u8).max().unwrap_or(0);
        let Truth {
            inside,
            covered,
            marker,
            gridded,
            woven,
            light_walls,
            log_pitch: [x, y],
            phase: [u, v],
            has_phase,
            ..
        } = truth;
        [inside, covered, marker, gridded, woven, light_walls, x, y, u, v, has_phase, is_legible]
    };
    truths.into_iter().zip(inside.data()).enumerate().flat_map(bytes).collect()
}

/// Gives each place in the maze, or within a cell of it, its pitch and its position in its cell.
fn lay_mesh(truths: &mut [Truth], mesh: &Mesh, to_output: impl Fn(Point) -> Point) {
    for (row, col) in (-1..=mesh.rows).flat_map(|row| (-1..=mesh.cols).map(move |col| (row, col))) {
        let cell =
            Quad([(0, 0), (0, 1), (1, 1), (1, 0)].map(|(down, across)| to_output(mesh.node(row + down, col + across))));
        let ([a, b, c, d], bounds) = (cell.0, Area::around(cell.0));
        let (across, down) = ((b - a + c - d) * 0.5, (d - a + c - b) * 0.5);
        let area = across.cross(down);
        let pitch = [across.y.hypot(down.y), across.x.hypot(down.x)].map(|other| STRIDE_PX * area / other);
        let is_legible = pitch.iter().all(|px| LEGIBLE_PX.contains(px));
        let is_upright = across.x > UPRIGHT * across.length() && down.y > UPRIGHT * down.length();
        let span = |from: f32, to: f32| (from - 0.5).ceil() as usize..((to + 0.5) as usize).min(SIDE);
        for (y, x) in
            span(bounds.min.y, bounds.max.y).flat_map(|y| span(bounds.min.x, bounds.max.x).map(move |x| (y, x)))
        {
            let at = Point::new(x as f32 + 0.5, y as f32 + 0.5);
            if cell.contains(at) {
                let offset = at - cell.centre();
                truths[y * SIDE + x] = Truth {
                    gridded: 255 * u8::from(mesh.puzzle.is_some()),
                    woven: 255 * u8::from(mesh.is_woven),
                    log_pitch: pitch.map(|px| (28.0 * (px.log2() + 1.0)).round() as u8),
                    phase: [offset.cross(down), across.cross(offset)]
                        .map(|turns| (256.0 * (turns / area + 1.5)) as u32 as u8),
                    has_phase: 255 * u8::from(mesh.puzzle.is_some() && is_legible && is_upright),
                    is_legible: 255 * u8::from(is_legible),
                    ..Truth::default()
                };
            }
        }
    }
}
