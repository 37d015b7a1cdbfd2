//! Mazes of any cell shape, in units of one corridor, with their true route.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use mazecv::internals::Point;

use crate::simulator::Dice;

/// A cell's sides, each a line through an odd number of points.
type Sides = Vec<Vec<Point>>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Round,
    Hexagonal,
    Triangular,
    /// Rectangles of uneven size, in shaky lines.
    Sketch,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ends {
    TwoOpenings,
    OpeningAndCentre,
    /// The outer wall is closed.
    Inside,
}

#[derive(Clone)]
pub struct Plan {
    pub walls: Vec<Vec<Point>>,
    /// The sides that the route passes through, from start to end.
    pub doors: Vec<Vec<Point>>,
    pub start: Point,
    pub end: Point,
}

struct Side {
    line: Vec<Point>,
    cells: Vec<usize>,
}

pub fn middle(line: &[Point]) -> Point {
    line[line.len() / 2]
}

impl Shape {
    pub const ALL: [Self; 4] = [Self::Round, Self::Hexagonal, Self::Triangular, Self::Sketch];

    /// A perfect maze about `2 × radius` corridors wide.
    pub fn plan(self, dice: &mut Dice, radius: i32, ends: Ends) -> Plan {
        let cells = match self {
            Self::Round => rings(radius),
            Self::Hexagonal => hexagons(radius),
            Self::Triangular => triangles(radius),
            Self::Sketch => rectangles(dice, radius.min(5)),
        };
        let plan = carve(dice, &cells, ends);
        if self == Self::Sketch { plan.shaken(dice) } else { plan }
    }
}

impl Plan {
    /// The start, the middle of each door, and the end.
    pub fn route(&self) -> Vec<Point> {
        [self.start].into_iter().chain(self.doors.iter().map(|door| middle(door))).chain([self.end]).collect()
    }

    fn shaken(self, dice: &mut Dice) -> Self {
        let (across, down) = (dice.wave(3.0), dice.wave(3.0));
        let shake = |at: Point| at + Point::new(across(at.y + 0.4 * at.x), down(at.x - 0.4 * at.y)) * 0.09;
        let all =
            |lines: Vec<Vec<Point>>| lines.into_iter().map(|line| line.into_iter().map(shake).collect()).collect();
        Self { walls: all(self.walls), doors: all(self.doors), start: shake(self.start), end: shake(self.end) }
    }
}

pub fn polar(radius: f32, turns: f32) -> Point {
    Point::new((turns * TAU).cos(), (turns * TAU).sin()) * radius
}

fn polygon(corners: &[Point]) -> Sides {
    let side =
        |i: usize| (0..=4).map(|step| corners[i].lerp(corners[(i + 1) % corners.len()], step as f32 / 4.0)).collect();
    (0..corners.len()).map(side).collect()
}

fn rings(count: i32) -> Vec<Sides> {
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

fn hexagons(radius: i32) -> Vec<Sides> {
    let span = || 1 - radius..radius;
    let places = span().flat_map(|q| span().map(move |r| (q, r))).filter(|(q, r)| (q + r).abs() < radius);
    let centres = places.map(|(q, r)| polar(1.3 * q as f32, 0.0) + polar(1.3 * r as f32, 1.0 / 6.0));
    let corner = |centre: Point, i: u8| centre + polar(1.3 / 3f32.sqrt(), (f32::from(i) + 0.5) / 6.0);
    centres.map(|centre| polygon(&[0, 1, 2, 3, 4, 5].map(|i| corner(centre, i)))).collect()
}

fn triangles(radius: i32) -> Vec<Sides> {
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

fn rectangles(dice: &mut Dice, radius: i32) -> Vec<Sides> {
    let [xs, ys]: [Vec<f32>; 2] =
        [(); 2].map(|()| (-radius..=radius).map(|line| 1.6 * line as f32 + dice.within(0.35)).collect());
    let row = |&[top, bottom]: &[f32; 2]| {
        let corners = move |&[left, right]: &[f32; 2]| [(left, top), (right, top), (right, bottom), (left, bottom)];
        xs.array_windows().map(corners).map(|corners| polygon(&corners.map(|(x, y)| Point::new(x, y))))
    };
    ys.array_windows().flat_map(row).collect()
}

/// Each side once, with the one or two cells that have it.
fn shared_sides(cells: &[Sides]) -> Vec<Side> {
    let mut sides: BTreeMap<[i32; 2], Side> = BTreeMap::new();
    for (cell, line) in cells.iter().enumerate().flat_map(|(cell, sides)| sides.iter().map(move |line| (cell, line))) {
        // The odd scale keeps the lattices' round numbers away from the edges of the bins.
        let key = [middle(line).x, middle(line).y].map(|at| (at * 7.313 + 0.377).floor() as i32);
        sides.entry(key).or_insert_with(|| Side { line: line.clone(), cells: Vec::new() }).cells.push(cell);
    }
    sides.into_values().collect()
}

fn carve(dice: &mut Dice, cells: &[Sides], ends: Ends) -> Plan {
    let sides = shared_sides(cells);
    let centre_of = |cell: usize| {
        cells[cell].iter().fold(Point::default(), |sum, side| sum + middle(side)) * (1.0 / cells[cell].len() as f32)
    };
    let outer: Vec<usize> = (0..sides.len()).filter(|&side| sides[side].cells.len() == 1).collect();
    let entrance = dice.pick(&outer);
    let distance = |side: &usize| (100.0 * middle(&sides[*side].line).distance(middle(&sides[entrance].line))) as u32;
    let exit = outer.iter().copied().max_by_key(distance).unwrap();
    let first = sides[entrance].cells[0];
    let last = match ends {
        Ends::OpeningAndCentre => {
            (0..cells.len()).min_by_key(|&cell| (100.0 * centre_of(cell).length()) as u32).unwrap()
        }
        _ => sides[exit].cells[0],
    };

    let mut sides_of = vec![Vec::new(); cells.len()];
    for (index, side) in sides.iter().enumerate().filter(|(_, side)| side.cells.len() == 2) {
        side.cells.iter().for_each(|&cell| sides_of[cell].push((index, side.cells[0] + side.cells[1] - cell)));
    }
    let (mut is_open, mut is_reached) = (vec![false; sides.len()], vec![false; cells.len()]);
    let (mut trail, mut doors) = (vec![(entrance, first)], Vec::new());
    while let Some(&(_, cell)) = trail.last() {
        is_reached[cell] = true;
        if cell == last {
            doors = trail.iter().map(|&(side, _)| side).collect();
        }
        let ways: Vec<(usize, usize)> = sides_of[cell].iter().copied().filter(|&(_, next)| !is_reached[next]).collect();
        if ways.is_empty() {
            trail.pop();
        } else {
            trail.push(dice.pick(&ways));
            is_open[trail[trail.len() - 1].0] = true;
        }
    }
    is_open[entrance] = ends != Ends::Inside;
    is_open[exit] = ends == Ends::TwoOpenings;
    let end_at = |side: usize, cell| if is_open[side] { middle(&sides[side].line) } else { centre_of(cell) };
    Plan {
        walls: sides.iter().zip(&is_open).filter(|(_, open)| !**open).map(|(side, _)| side.line.clone()).collect(),
        doors: doors[1..].iter().map(|&side| sides[side].line.clone()).collect(),
        start: end_at(entrance, first),
        end: end_at(exit, last),
    }
}
