//! Where things go on the page. The narrowest corridor is one unit wide.

use mazecv::internals::Point;

use super::Condition::*;
use super::figure::{Body, Figure, Grid, OWN_WANDER};
use super::weave::Weave;
use super::{Area, Conditions, Design, Dice, Ends, Plan, Puzzle, Recipe, Shape, Subject};

/// The columns and rows of a page of several mazes.
const SPREADS: &[(usize, usize)] = &[(1, 2), (1, 2), (2, 1), (1, 3), (2, 2), (2, 2), (2, 3), (3, 3), (3, 4)];

/// Nobody could tell which way a smaller arrow points.
const LEAST_ARROW_PX: f32 = 12.0;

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
    pub fn draw(dice: &mut Dice, recipe: &Recipe) -> Self {
        let Recipe { rows, cols, ref conditions, .. } = *recipe;
        let has = |condition| conditions.has(condition);
        let stretch = if has(OblongCells) && recipe.design == Design::Grid { dice.between(1.15, 2.0) } else { 1.0 };
        let is_wide = if rows == cols { dice.chance(0.5) } else { rows > cols };
        let pitch = if is_wide { Point::new(stretch, 1.0) } else { Point::new(1.0, stretch) };
        let wall = wall_width(dice, recipe);
        let wander = if has(HandDrawn) { dice.between(0.05, 1.0 / 3.0) } else { 0.0 };
        let (across, down) = if has(Several) { dice.pick(SPREADS) } else { (1, 1) };
        let is_mixed = has(Several) && dice.chance(0.5);
        let drafts: Vec<Draft> = (0..across * down)
            .map(|index| match is_mixed && index > 0 {
                true => Draft::unlike(dice, recipe, wall),
                false => Draft::draw(dice, recipe, pitch, wall),
            })
            .collect();

        let size = Area::around(drafts.iter().map(|draft| draft.size)).max;
        let ornament = (size.x.min(size.y) * dice.between(0.04, 0.09)).max(dice.between(0.6, 1.0));
        let reach = 1.6 * f32::from(has(Arrows) || has(Markers)) + 2.9 * f32::from(has(Cartoons));
        let reach = reach.max(1.6 * f32::from(has(Title) || has(Several))) * f32::from(!has(AtEdge));
        // A frame one cell out falls on the lattice, where it is hardest to tell from a wall.
        let frame_gap =
            if dice.chance(0.3) { 1.0 } else { dice.log_between(0.4, 2.0) + wall } + wander + reach * ornament;
        let outer_edge = wander + wall / 2.0;
        let room = outer_edge + if has(Framed) { frame_gap + wall } else { reach * ornament + 0.3 };
        let gap = room * if has(Framed) || has(Arrows) || has(Cartoons) { 2.0 } else { 1.2 }
            + ornament * dice.between(0.5, 3.0);
        let slot = |index: usize| {
            Point::new((index % across) as f32 * (size.x + gap), (index / across) as f32 * (size.y + gap))
        };
        let figures: Vec<_> = (drafts.into_iter().enumerate())
            .map(|(index, draft)| draft.placed(dice, slot(index) + size * 0.5, wander))
            .collect();
        let all = Area::around(figures.iter().flat_map(|figure| figure.walls().concat()));
        let is_any_free = figures.iter().any(|figure| figure.grid().is_none());
        let subject = Subject {
            whole: all.grown(room),
            height: match (has(Tall), has(Board)) {
                (true, _) => dice.between(0.5, 1.2),
                (_, true) => dice.between(0.15, 0.9),
                _ => 0.0,
            },
            min_cell_px: min_cell_px(recipe, is_any_free).max(f32::from(has(Arrows)) * LEAST_ARROW_PX / ornament)
                / (1.0 - 2.0 * OWN_WANDER * wander),
            frame_px: recipe.frame_px,
            side_px: recipe.side_px,
            ..Subject::flat(all.grown(wall / 2.0))
        };
        Self { figures, wall, ornament, frame_gap, subject }
    }
}

fn wall_width(dice: &mut Dice, recipe: &Recipe) -> f32 {
    let has = |condition| recipe.conditions.has(condition);
    match recipe.design {
        Design::Tiles => 0.5,
        Design::Woven if dice.chance(0.3) => dice.between(0.12, 0.3),
        Design::Woven => dice.between(0.03, 0.08),
        _ if has(Hairline) => 0.01,
        Design::Grid if has(ThickWalls) && has(SolidGround) => dice.between(0.3, 0.65),
        Design::Grid if has(ThickWalls) => dice.between(0.25, 0.56).min(0.5),
        _ if has(ThickWalls) => dice.between(0.25, 0.45),
        _ if has(Tall) => dice.log_between(0.012, 0.08),
        _ if has(Mapped) => dice.between(0.1, 0.35),
        _ if has(Board) => dice.log_between(0.015, 0.2),
        _ if has(HandDrawn) => dice.log_between(0.03, 0.35),
        _ => dice.between(0.03, 0.25),
    }
}

fn min_cell_px(recipe: &Recipe, is_any_free: bool) -> f32 {
    let needs =
        [(Digits, 20.0_f32), (Board, 20.0), (Styled, 14.0), (Mapped, 14.0), (Bystander, 12.0), (Pencilled, 10.0)];
    let needs = needs.into_iter().chain([Markers, OwnDots, HandDrawn].map(|condition| (condition, 8.0)));
    let least = if recipe.design == Design::Woven { 16.0 } else { 10.0 * f32::from(is_any_free) };
    needs.filter(|need| recipe.conditions.has(need.0)).fold(least, |most, need| need.1.max(most))
}

type ToBody = fn(Plan) -> Body;

/// A maze that has no place on the page yet.
struct Draft {
    body: Result<Puzzle, (Plan, ToBody)>,
    size: Point,
    unit: f32,
}

impl Draft {
    fn draw(dice: &mut Dice, recipe: &Recipe, pitch: Point, wall: f32) -> Self {
        let Recipe { rows, cols, ref conditions, .. } = *recipe;
        let (plan, body): (_, ToBody) = match recipe.design {
            Design::Grid => {
                let size = Point::new(pitch.x * cols as f32, pitch.y * rows as f32);
                return Self { body: Ok(puzzle(dice, conditions, rows, cols)), size, unit: 1.0 };
            }
            Design::Free(shape) => {
                let ends = free_ends(dice, conditions, shape);
                (shape.plan(dice, (rows as i32 / 2).max(if shape == Shape::Sketch { 2 } else { 3 }), ends), Body::Free)
            }
            Design::Tiles => (Plan::of_tiles(dice, 2 * rows + 2), Body::Tiles),
            Design::Woven => {
                let inset = dice.between((wall / 1.2).max(0.1), 0.25);
                (Weave::draw(dice, rows.max(5)).plan(inset), Body::Woven)
            }
        };
        Self { size: plan.extent().size(), body: Err((plan, body)), unit: 1.0 }
    }

    /// Another maze for the same page: of fewer cells, which may be larger, and perhaps of another kind.
    fn unlike(dice: &mut Dice, recipe: &Recipe, wall: f32) -> Self {
        let share = dice.log_between(0.3, 1.0);
        let [rows, cols] = [recipe.rows, recipe.cols].map(|cells| ((cells as f32 * share) as usize).max(3));
        let may_be_free =
            rows >= 8 && wall < 0.3 && !recipe.conditions.has(SquaredPaper) && !recipe.conditions.has(RuledPaper);
        let design =
            if may_be_free && dice.chance(0.4) { Design::Free(dice.pick(&Shape::ALL[..2])) } else { Design::Grid };
        let draft = Self::draw(dice, &Recipe { rows, cols, design, ..recipe.clone() }, Point::new(1.0, 1.0), wall);
        let unit = dice.log_between(1.0, (recipe.rows as f32 / rows as f32).max(1.0));
        Self { size: draft.size * unit, unit, ..draft }
    }

    fn placed(self, dice: &mut Dice, centre: Point, wander: f32) -> Figure {
        let area = Area { min: centre - self.size * 0.5, max: centre + self.size * 0.5 };
        let body = match self.body {
            Ok(puzzle) => Body::Grid(Grid::new(dice, puzzle, area, wander)),
            Err((plan, body)) => {
                let origin = plan.extent().min;
                body(plan.moved(|at| area.min + (at - origin) * self.unit))
            }
        };
        Figure { body, area, unit: self.unit }
    }
}

fn free_ends(dice: &mut Dice, conditions: &Conditions, shape: Shape) -> Ends {
    match shape {
        _ if conditions.has(Markers) && dice.chance(0.75) => Ends::Inside,
        Shape::Round if !conditions.has(Bystander) && dice.chance(0.4) => Ends::OpeningAndCentre,
        _ => Ends::TwoOpenings,
    }
}

/// A maze with two openings, two marked cells, or neither.
fn puzzle(dice: &mut Dice, conditions: &Conditions, rows: usize, cols: usize) -> Puzzle {
    let has = |condition| conditions.has(condition);
    let is_grown = rows.max(cols) <= 40 && dice.chance(0.3);
    let grown = is_grown
        .then(|| {
            if dice.chance(0.25) { Puzzle::nested(dice, rows, cols) } else { Puzzle::grow(dice, rows, cols, |_| true) }
        })
        .filter(Puzzle::shows_every_line);
    let mut puzzle = match has(Shaped) {
        true => Puzzle::shaped(dice, rows, cols),
        false => grown.unwrap_or_else(|| Puzzle::draw(dice, rows, cols)),
    };
    if has(Markers) && (has(Closed) || dice.chance(0.6)) {
        let mut places: Vec<_> = puzzle.places().collect();
        if dice.chance(0.5) {
            dice.0.shuffle(&mut places);
        }
        puzzle.ends = Some([places[0], places[places.len() - 1]]);
    } else if has(OddOpenings) {
        (0..if rows.min(cols) < 8 { 1 } else { dice.pick(&[1, 3, 4]) }).for_each(|_| _ = puzzle.open_anywhere(dice));
    } else if has(Shaped) {
        puzzle.ends = Some([0; 2].map(|_| puzzle.open_anywhere(dice)));
    } else if !has(Closed) && ([Markers, Arrows, Pencilled, OwnDots].into_iter().any(has) || dice.chance(0.7)) {
        // A title that touches the top wall must not stand in an opening.
        let sideways = has(Title) || has(Several) || dice.chance(0.5);
        puzzle.open(dice, sideways);
        if ![Arrows, Title, Several, Cartoons, AtEdge].into_iter().any(has) && dice.chance(0.4) {
            puzzle.open_corners();
        }
    }
    if has(Sparse) || has(Bare) {
        let share = if has(Bare) { dice.between(0.2, 0.75) } else { dice.between(0.0, 0.45) };
        puzzle.thin_out(dice, share);
    }
    puzzle
}
