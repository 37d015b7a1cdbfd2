//! The cells of mazes that are no grids, in units of one corridor.

use std::f32::consts::TAU;

use mazecv::internals::{Point, Quad};

use super::{Area, Dice};

/// A cell's sides, each a line through an odd number of points.
pub type Sides = Vec<Vec<Point>>;

pub fn polar(radius: f32, turns: f32) -> Point {
    Point::new((turns * TAU).cos(), (turns * TAU).sin()) * radius
}

fn polygon(corners: &[Point]) -> Sides {
    let side =
        |i: usize| (0..=4).map(|step| corners[i].lerp(corners[(i + 1) % corners.len()], step as f32 / 4.0)).collect();
    (0..corners.len()).map(side).collect()
}

pub fn rings(count: i32) -> Vec<Sides> {
    // A ring doubles its cells where they would grow over two corridors long.
    let cells_in = |ring: i32| 6 << (ring as u32).ilog2();
    let arc = |ring: i32, cell: u32| -> Vec<Point> {
        (0..=6).map(|step| polar(ring as f32, (cell as f32 + step as f32 / 6.0) / cells_in(ring) as f32)).collect()
    };
    let mut cells = vec![(0..cells_in(1)).map(|cell| arc(1, cell)).collect()];
    for ring in 1..count {
        let split = cells_in(ring + 1) / cells_in(ring);
        for cell in 0..cells_in(ring) {
            let spoke =
                |cell: u32| [0.0, 0.5, 1.0].map(|out| polar(ring as f32 + out, cell as f32 / cells_in(ring) as f32));
            let outer = (0..split).map(|part| arc(ring + 1, cell * split + part));
            cells.push(
                [arc(ring, cell), spoke(cell).to_vec(), spoke(cell + 1).to_vec()].into_iter().chain(outer).collect(),
            );
        }
    }
    cells
}

pub fn hexagons(radius: i32) -> Vec<Sides> {
    let span = || 1 - radius..radius;
    let places = span().flat_map(|q| span().map(move |r| (q, r))).filter(|(q, r)| (q + r).abs() < radius);
    let centres = places.map(|(q, r)| polar(1.3 * q as f32, 0.0) + polar(1.3 * r as f32, 1.0 / 6.0));
    let corner = |centre: Point, i: u8| centre + polar(1.3 / 3f32.sqrt(), (f32::from(i) + 0.5) / 6.0);
    centres.map(|centre| polygon(&[0, 1, 2, 3, 4, 5].map(|i| corner(centre, i)))).collect()
}

pub fn triangles(radius: i32) -> Vec<Sides> {
    let rows = 2 * radius;
    let node =
        |row: i32, at: i32| Point::new(at as f32 - row as f32 / 2.0, (row as f32 - rows as f32 / 1.5) * 0.866) * 1.3;
    let mut cells = Vec::new();
    for (row, at) in (0..rows).flat_map(|row| (0..=row).map(move |at| (row, at))) {
        cells.push(polygon(&[node(row, at), node(row + 1, at + 1), node(row + 1, at)]));
        cells.extend((at < row).then(|| polygon(&[node(row, at), node(row, at + 1), node(row + 1, at + 1)])));
    }
    cells
}

/// Rooms and passages of uneven size, whose walls keep to no lattice.
pub fn rooms(dice: &mut Dice, radius: i32) -> Vec<Sides> {
    let (width, height) = (2.6 * radius as f32, 2.6 * radius as f32 * dice.between(0.7, 1.0));
    let (mut whole, mut rooms) = (vec![Area::new(-width / 2.0, -height / 2.0, width, height)], Vec::new());
    let longest = dice.pick(&[3.0, 4.0, 9.0]);
    while let Some(room) = whole.pop() {
        let (Area { min, max }, Point { x: width, y: height }) = (room, room.size());
        let is_upright = if width.min(height) < 2.0 { width > height } else { dice.chance(width / (width + height)) };
        if width.min(height) < 2.0 && width.max(height) < dice.between(2.0, longest) {
            rooms.push(room);
        } else if is_upright {
            let x = dice.between(min.x + 0.95, max.x - 0.95);
            whole.extend([Area { max: Point::new(x, max.y), min }, Area { min: Point::new(x, min.y), max }]);
        } else {
            let y = dice.between(min.y + 0.95, max.y - 0.95);
            whole.extend([Area { max: Point::new(max.x, y), min }, Area { min: Point::new(min.x, y), max }]);
        }
    }
    let corners: Vec<Point> = rooms.iter().flat_map(|room| room.corners()).collect();
    let with_junctions = |room: &Area| {
        let along = |(from, to): (Point, Point)| {
            let side = Area::around([from, to]);
            let mut on_it: Vec<Point> = corners.iter().copied().filter(|&at| side.contains(at) && at != to).collect();
            on_it.sort_by(|a, b| a.distance(from).total_cmp(&b.distance(from)));
            on_it.dedup();
            on_it
        };
        polygon(&Quad(room.corners()).sides().into_iter().flat_map(along).collect::<Vec<_>>())
    };
    rooms.iter().map(with_junctions).collect()
}

/// Squares within a rounded outline, swirled until no lattice is left: a maze in the shape of something.
pub fn swirled(dice: &mut Dice, radius: i32) -> Vec<Sides> {
    let (reach, lobes, phase) = (radius as f32, (2 + dice.below(4)) as f32, dice.within(TAU));
    let (depth, twist) = (dice.between(0.0, 0.25), dice.between(0.9, 1.4) * dice.pick(&[-1.0, 1.0]));
    let is_inside = |at: Point| at.length() < reach * (0.95 + depth * (lobes * at.y.atan2(at.x) + phase).sin());
    let swirl = |at: Point| polar(1.25 * at.length(), (at.y.atan2(at.x) + twist * at.length() / reach) / TAU);
    let span = || (-2 * radius..2 * radius).map(|line| line as f32);
    let squares = span().flat_map(|y| span().map(move |x| Area::new(x, y, 1.0, 1.0)));
    let swirled = |square: Area| {
        polygon(&square.corners()).iter().map(|side| side.iter().copied().map(swirl).collect()).collect()
    };
    squares.filter(|square| is_inside(square.at(0.5, 0.5))).map(swirled).collect()
}
