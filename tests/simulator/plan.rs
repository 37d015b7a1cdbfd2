//! Mazes of any cell shape, in units of one corridor, with their true route.

use std::collections::BTreeMap;

use mazecv::internals::Point;

use super::tilings::{Sides, hexagons, rings, rooms, swirled, triangles};
use super::{Area, Dice};

const NARROWEST_DOOR: f32 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Round,
    Hexagonal,
    Triangular,
    /// Rectangles of uneven size, in shaky lines.
    Sketch,
    Swirled,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ends {
    TwoOpenings,
    OpeningAndCentre,
    /// The outer wall is closed.
    Inside,
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub walls: Vec<Vec<Point>>,
    /// Each cell's outline.
    pub floor: Vec<Vec<Point>>,
    /// The middle of each opening with the direction out of it, the start's first.
    pub openings: Vec<(Point, Point)>,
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

pub fn centre(outline: &[Point]) -> Point {
    outline.iter().fold(Point::default(), |sum, &point| sum + point) * (1.0 / outline.len() as f32)
}

/// Cells are nearly convex, so their points can be ordered by angle.
fn outline(cell: &Sides) -> Vec<Point> {
    let mut points: Vec<Point> = cell.iter().flat_map(|side| [side[0], middle(side), side[side.len() - 1]]).collect();
    let hub = centre(&points);
    points.sort_by(|a, b| (a.y - hub.y).atan2(a.x - hub.x).total_cmp(&(b.y - hub.y).atan2(b.x - hub.x)));
    points
}

impl Shape {
    pub const ALL: [Self; 5] = [Self::Round, Self::Hexagonal, Self::Triangular, Self::Sketch, Self::Swirled];

    /// A perfect maze about `2 × radius` corridors wide.
    pub fn plan(self, dice: &mut Dice, radius: i32, ends: Ends) -> Plan {
        loop {
            let cells = match self {
                Self::Round => rings(radius),
                Self::Hexagonal => hexagons(radius),
                Self::Triangular => triangles(radius),
                Self::Sketch => rooms(dice, radius.min(6)),
                Self::Swirled => swirled(dice, radius),
            };
            match carve(dice, &cells, ends) {
                Some(plan) if self == Self::Sketch => return plan.shaken(dice),
                Some(plan) => return plan,
                None => {}
            }
        }
    }
}

impl Plan {
    /// The start, the middle of each door, and the end.
    pub fn route(&self) -> Vec<Point> {
        [self.start].into_iter().chain(self.doors.iter().map(|door| middle(door))).chain([self.end]).collect()
    }

    pub fn extent(&self) -> Area {
        Area::around(self.walls.iter().flatten().copied())
    }

    /// The same maze with every point moved.
    pub fn moved(&self, to: impl Fn(Point) -> Point) -> Self {
        let all = |lines: &[Vec<Point>]| lines.iter().map(|line| line.iter().map(|&at| to(at)).collect()).collect();
        let opening = |&(door, out): &(Point, Point)| {
            let out = to(door + out) - to(door);
            (to(door), out * (1.0 / out.length()))
        };
        Self {
            walls: all(&self.walls),
            floor: all(&self.floor),
            openings: self.openings.iter().map(opening).collect(),
            doors: all(&self.doors),
            start: to(self.start),
            end: to(self.end),
        }
    }

    /// Solid tiles half a unit wide, through which a road winds that keeps to no posts. Its ends are not known.
    pub fn of_tiles(dice: &mut Dice, side: usize) -> Self {
        let mut road = vec![vec![false; side]; side];
        let mut trail = vec![[1, 1]];
        while let Some(&[row, col]) = trail.last() {
            road[row][col] = true;
            let around = |[row, col]: [usize; 2]| [[row - 1, col], [row + 1, col], [row, col - 1], [row, col + 1]];
            let is_free = |&next: &[usize; 2]| {
                next.iter().all(|at| (1..side - 1).contains(at))
                    && !road[next[0]][next[1]]
                    && around(next).iter().filter(|&&[row, col]| road[row][col]).count() == 1
            };
            let ways: Vec<_> = around([row, col]).into_iter().filter(is_free).collect();
            if ways.is_empty() { trail.truncate(trail.len() - 1) } else { trail.push(dice.pick(&ways)) }
        }
        (road[0][1], road[side - 1][side - 2]) = (true, road[side - 2][side - 2]);
        let tiles = (0..side * side).filter(|tile| !road[tile / side][tile % side]);
        let at = |tile: usize| Point::new((tile % side) as f32, (tile / side) as f32) * 0.5;
        let reach = (side - 1) as f32 / 2.0;
        Self {
            walls: tiles.map(|tile| vec![at(tile), at(tile) + Point::new(0.01, 0.0)]).collect(),
            floor: vec![Area::new(0.0, 0.0, reach, reach).corners().into()],
            ..Self::default()
        }
    }

    fn shaken(self, dice: &mut Dice) -> Self {
        let (across, down) = (dice.wave(3.0), dice.wave(3.0));
        let (shake, sag, sway) = (dice.between(0.0, 0.09), dice.between(0.0, 0.4), [0; 2].map(|_| dice.wave(14.0)));
        self.moved(|at| {
            let slow = Point::new(sway[0](at.y + 0.5 * at.x), sway[1](at.x - 0.5 * at.y));
            at + Point::new(across(at.y + 0.4 * at.x), down(at.x - 0.4 * at.y)) * shake + slow * sag
        })
    }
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

/// None where narrow sides part the start from the end.
fn carve(dice: &mut Dice, cells: &[Sides], ends: Ends) -> Option<Plan> {
    let sides = shared_sides(cells);
    let centre_of = |cell: usize| centre(&cells[cell].concat());
    let is_wide = |side: usize| sides[side].line[0].distance(*sides[side].line.last().unwrap()) > NARROWEST_DOOR;
    let outer: Vec<usize> = (0..sides.len()).filter(|&side| sides[side].cells.len() == 1 && is_wide(side)).collect();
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
    for (index, side) in sides.iter().enumerate().filter(|&(index, side)| side.cells.len() == 2 && is_wide(index)) {
        side.cells.iter().for_each(|&cell| sides_of[cell].push((index, side.cells[0] + side.cells[1] - cell)));
    }
    let (mut is_open, mut is_reached) = (vec![false; sides.len()], vec![false; cells.len()]);
    let (mut trail, mut doors) = (vec![(entrance, first)], Vec::new());
    let keeps_straight = dice.pick(&[0.0, 0.0, 0.6, 0.93]);
    while let Some(&(_, cell)) = trail.last() {
        is_reached[cell] = true;
        if cell == last {
            doors = trail.iter().map(|&(side, _)| side).collect();
        }
        let ways: Vec<(usize, usize)> = sides_of[cell].iter().copied().filter(|&(_, next)| !is_reached[next]).collect();
        if ways.is_empty() {
            trail.pop();
        } else {
            let heading = centre_of(cell) - middle(&sides[trail[trail.len() - 1].0].line);
            let straightness = |way: &&(usize, usize)| heading.dot(middle(&sides[way.0].line) - centre_of(cell));
            let straightest = *ways.iter().max_by(|a, b| straightness(a).total_cmp(&straightness(b))).unwrap();
            trail.push(if dice.chance(keeps_straight) { straightest } else { dice.pick(&ways) });
            is_open[trail[trail.len() - 1].0] = true;
        }
    }
    is_open[entrance] = ends != Ends::Inside;
    is_open[exit] = ends == Ends::TwoOpenings;
    let end_at = |side: usize, cell| if is_open[side] { middle(&sides[side].line) } else { centre_of(cell) };
    let opening = |(side, cell): (usize, usize)| {
        let out = middle(&sides[side].line) - centre_of(cell);
        is_open[side].then(|| (middle(&sides[side].line), out * (1.0 / out.length())))
    };
    (doors.len() > 3).then(|| Plan {
        floor: cells.iter().map(outline).collect(),
        openings: [(entrance, first), (exit, last)].into_iter().filter_map(opening).collect(),
        walls: sides.iter().zip(&is_open).filter(|(_, open)| !**open).map(|(side, _)| side.line.clone()).collect(),
        doors: doors[1..].iter().map(|&side| sides[side].line.clone()).collect(),
        start: end_at(entrance, first),
        end: end_at(exit, last),
    })
}
