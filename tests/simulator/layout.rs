//! Where things go on the page. The narrower side of a cell is one unit.

use mazecv::internals::Point;

use super::Condition::*;
use super::puzzle::{Place, step};
use super::{Area, Conditions, Dice, Puzzle, Subject};

/// The share of a hand-drawn line's wander that its neighbours do not follow.
const OWN_WANDER: f32 = 0.45;

/// One maze on the page.
pub struct Figure {
    pub puzzle: Puzzle,
    /// Between the middles of the outer walls, before any wandering.
    pub area: Area,
    nodes: Vec<Vec<Point>>,
}

impl Figure {
    fn new(dice: &mut Dice, puzzle: Puzzle, area: Area, wander: f32) -> Self {
        let (rows, cols) = (puzzle.rows(), puzzle.cols());
        let (sideways, upwards) = (wandering_lines(dice, cols), wandering_lines(dice, rows));
        let node = |row: usize, col: usize| {
            let straight = area.at(col as f32 / cols as f32, row as f32 / rows as f32);
            straight + Point::new(sideways(col, row), upwards(row, col)) * wander
        };
        let nodes = (0..=rows).map(|row| (0..=cols).map(|col| node(row, col)).collect()).collect();
        Self { puzzle, area, nodes }
    }

    /// The top-left corner of a cell.
    pub fn node(&self, [row, col]: Place) -> Point {
        self.nodes[row][col]
    }

    pub fn centre(&self, [row, col]: Place) -> Point {
        (self.nodes[row][col] + self.nodes[row][col + 1] + self.nodes[row + 1][col] + self.nodes[row + 1][col + 1])
            * 0.25
    }

    pub fn corners(&self) -> [Point; 4] {
        let (rows, cols) = (self.puzzle.rows(), self.puzzle.cols());
        [[0, 0], [0, cols], [rows, cols], [rows, 0]].map(|place| self.node(place))
    }

    pub fn pitch(&self) -> Point {
        Point::new(self.area.size().x / self.puzzle.cols() as f32, self.area.size().y / self.puzzle.rows() as f32)
    }

    /// The middle of each opening with the direction out of it, the start's first.
    pub fn doors(&self) -> Vec<(Point, Point)> {
        let door = |place| {
            let [down, across] = step(self.puzzle.opening(place)?);
            let out = Point::new(across as f32, down as f32);
            Some((self.centre(place) + out * (out.dot(self.pitch()).abs() / 2.0), out))
        };
        self.puzzle.ends.into_iter().flatten().filter_map(door).collect()
    }
}

/// How far line number `line` strays at node number `along`, from -1 to 1.
fn wandering_lines(dice: &mut Dice, last: usize) -> impl Fn(usize, usize) -> f32 + use<> {
    let (shared, own): (_, Vec<_>) = (dice.wave(9.0), (0..=last).map(|_| dice.wave(8.0)).collect());
    move |line, along| {
        (1.0 - OWN_WANDER) * shared(along as f32 + 0.3 * line as f32) + OWN_WANDER * own[line](along as f32)
    }
}

pub struct Layout {
    pub figures: Vec<Figure>,
    /// The width of the walls, unless that comes to too few pixels.
    pub wall: f32,
    /// The size of arrows, letters and cartoons, which grow with the maze.
    pub ornament: f32,
    /// How far outside each maze its frame runs.
    pub frame_gap: f32,
    pub subject: Subject,
}

impl Layout {
    pub fn draw(dice: &mut Dice, conditions: &Conditions, rows: usize, cols: usize) -> Self {
        let has = |condition| conditions.has(condition);
        let stretch = if has(OblongCells) { dice.between(1.15, 2.0) } else { 1.0 };
        let is_wide = if rows == cols { dice.chance(0.5) } else { rows > cols };
        let pitch = if is_wide { Point::new(stretch, 1.0) } else { Point::new(1.0, stretch) };
        let size = Point::new(pitch.x * cols as f32, pitch.y * rows as f32);
        let wall = match (has(Hairline), has(ThickWalls), has(Board) || has(HandDrawn)) {
            (true, ..) => 0.01,
            (_, true, _) => dice.between(0.25, 0.5),
            (.., true) => dice.between(0.05, 0.16),
            _ => dice.between(0.05, 0.25),
        };
        let wander = if has(HandDrawn) { dice.between(0.05, 1.0 / 3.0) } else { 0.0 };
        let ornament = (size.x.min(size.y) * dice.between(0.04, 0.09)).max(dice.between(0.6, 1.0));
        let reach = (1.6 * f32::from(has(Arrows)) + 2.9 * f32::from(has(Cartoons))).max(1.6 * f32::from(has(Title)));
        // A frame one cell out falls on the lattice, where it is hardest to tell from a wall.
        let frame_gap = if dice.chance(0.3) { 1.0 } else { dice.between(0.5, 2.0) + wall } + wander + reach * ornament;
        let outer_edge = wander + wall / 2.0;
        let room = outer_edge + if has(Framed) { frame_gap + wall } else { reach * ornament + 0.3 };

        let (across, down) = if has(Several) { dice.pick(&[(1, 2), (2, 1), (2, 2), (2, 3)]) } else { (1, 1) };
        let gap = 2.0 * room + ornament * dice.between(1.0, 3.0);
        let figures: Vec<_> = (0..across * down)
            .map(|i| {
                let area = Area::new(
                    (i % across) as f32 * (size.x + gap),
                    (i / across) as f32 * (size.y + gap),
                    size.x,
                    size.y,
                );
                let puzzle = puzzle(dice, conditions, rows, cols);
                Figure::new(dice, puzzle, area, wander)
            })
            .collect();
        let all = Area::around(figures.iter().flat_map(|figure| figure.nodes.concat()));
        let subject = Subject {
            whole: all.grown(room),
            height: if has(Board) { dice.between(0.15, 0.5) } else { 0.0 },
            min_cell_px: min_cell_px(conditions) / (1.0 - 2.0 * OWN_WANDER * wander),
            ..Subject::flat(all.grown(wall / 2.0))
        };
        Self { figures, wall, ornament, frame_gap, subject }
    }
}

fn min_cell_px(conditions: &Conditions) -> f32 {
    let needs = [(Digits, 20.0), (Board, 20.0), (Pencilled, 10.0), (Markers, 8.0), (OwnDots, 8.0), (HandDrawn, 8.0)];
    needs.into_iter().find(|need| conditions.has(need.0)).map_or(0.0, |need| need.1)
}

/// A maze with two openings, two marked cells, or neither.
fn puzzle(dice: &mut Dice, conditions: &Conditions, rows: usize, cols: usize) -> Puzzle {
    let mut puzzle = Puzzle::draw(dice, rows, cols);
    let needs_openings = [Arrows, Pencilled, OwnDots].into_iter().any(|condition| conditions.has(condition));
    if conditions.has(Markers) && dice.chance(0.75) {
        let start = dice.below(rows * cols);
        let anywhere = [start, (start + 1 + dice.below(rows * cols - 1)) % (rows * cols)];
        puzzle.ends = Some(dice.pick(&[anywhere, [0, rows * cols - 1]]).map(|index| [index / cols, index % cols]));
    } else if conditions.has(Markers) || needs_openings || dice.chance(0.7) {
        // A title that touches the top wall must not stand in an opening.
        let sideways = conditions.has(Title) || dice.chance(0.5);
        puzzle.open(dice, sideways);
    }
    puzzle
}
