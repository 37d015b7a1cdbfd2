//! The scenes to train on: the simulator's, in small pictures, with more of whatever is hard.

use mazecv::internals::{Point, Quad};

use crate::mesh::Mesh;
use crate::simulator::Condition::{self, *};
use crate::simulator::{Area, Body, Conditions, Decoy, Design, Dice, Recipe, Sample, Scene, Shape, Shot, Truth};

/// Some conditions, and how often they are added to those that the simulator draws.
const MORE_FOR_GRIDS: &[(&[Condition], f32)] = &[
    (&[HandDrawn], 0.1),
    (&[HandDrawn, SquaredPaper, Sparse], 0.08),
    (&[SquaredPaper, Sparse, Title], 0.07),
    (&[Framed], 0.07),
    (&[DarkTable, Clutter], 0.07),
    (&[DarkTable, Markers], 0.07),
    (&[Shadow], 0.15),
    (&[Sparse], 0.08),
    (&[Several], 0.03),
    (&[Markers], 0.16),
    (&[Bystander], 0.04),
    (&[AtEdge], 0.06),
    (&[Markers, Tiled], 0.07),
    (&[Closed], 0.15),
    (&[Digits], 0.05),
    (&[Strokes], 0.03),
    (&[Board], 0.1),
    (&[Covered], 0.15),
];
const MORE_FOR_BOARDS: &[(&[Condition], f32)] = &[
    (&[Board], 1.0),
    (&[Bare], 0.6),
    (&[Tall], 0.4),
    (&[Chequered], 0.3),
    (&[Closed], 0.4),
    (&[AtEdge], 0.1),
    (&[Tilt, Steep], 0.1),
    (&[Clutter], 0.4),
    (&[Bystander], 0.15),
    (&[Covered], 0.08),
];
const MORE_FOR_NOTEBOOKS: &[(&[Condition], f32)] =
    &[(&[HandDrawn], 0.8), (&[SquaredPaper], 0.75), (&[Bare], 0.7), (&[Tilt], 0.4), (&[Tilt, Steep], 0.15)];
const MORE_FOR_FREE_FORM: &[(&[Condition], f32)] = &[
    (&[Markers], 0.2),
    (&[Cartoons], 0.1),
    (&[Shadow], 0.15),
    (&[SolidGround, ThickWalls], 0.1),
    (&[Board], 0.06),
    (&[Covered], 0.08),
];

/// What a picture shows, in its pixels.
#[derive(Default)]
pub struct Staged {
    pub meshes: Vec<Mesh>,
    pub markers: Vec<Point>,
    pub covers: Vec<Vec<Point>>,
    pub ink_is_light: bool,
    pub truths: Vec<Truth>,
    /// Whether it is a maze of tiles that keep to no posts, and whether a part of it is out of view.
    pub is_tiles: bool,
    pub is_cut_off: bool,
    /// The outline of what is no maze, with the columns and rows that it might be taken to have.
    pub decoy: Option<(Quad, Point)>,
}

pub fn draw(seed: u64) -> (Shot, Staged) {
    let dice = &mut Dice::new(seed.rotate_left(40));
    let side_px = Some(dice.log_between(260.0, 700.0));
    if dice.chance(0.13) {
        let any = dice.pick(&Decoy::ALL);
        let (shot, camera) = dice.pick(&[any, any, any, any, Decoy::Stones]).photograph(seed, side_px);
        let area = camera.subject.maze;
        let decoy = Some((Quad(area.corners().map(|corner| camera.project(corner))), area.size()));
        return (shot, Staged { decoy, ..Staged::default() });
    }
    let mut scene = Recipe { side_px, ..recipe(dice, seed) }.stage();
    let is_cut_off = dice.chance(0.035);
    if is_cut_off {
        scene.cut_off();
    } else if scene.camera.conditions.has(AtEdge) && dice.chance(0.5) {
        // People crop through the outer wall.
        let lost_px = (dice.between(0.0, 0.6) * scene.page.wall_width * scene.camera.cell_px).floor();
        scene.camera.crop(Area::new(0.0, 0.0, scene.camera.size.0 as f32, scene.camera.size.1 as f32).grown(-lost_px));
    }
    let Sample { shot, mazes } = scene.shoot();
    (shot, Staged { truths: mazes, is_cut_off, ..Staged::of(&scene) })
}

fn recipe(dice: &mut Dice, seed: u64) -> Recipe {
    let sketch = Recipe { design: Design::Free(Shape::Sketch), ..Recipe::up_to(12, seed) };
    let mut recipe = match dice.below(100) {
        0..3 => Recipe { design: Design::Woven, ..plain(dice, seed) },
        3..5 => Recipe { design: Design::Tiles, ..plain(dice, seed) },
        5..15 => with_more(dice, Recipe::free_form(seed), MORE_FOR_FREE_FORM),
        15..21 => with_more(dice, sketch, MORE_FOR_FREE_FORM),
        21 => with_more(dice, Recipe::up_to(240, seed), &[(&[Title], 0.5)]),
        22..28 => with_more(dice, large(seed), &[(&[Title], 0.6), (&[Cartoons], 0.2)]),
        28..33 => with_more(dice, Recipe::up_to(32, seed), MORE_FOR_GRIDS),
        33..60 => with_more(dice, roomy(seed), MORE_FOR_BOARDS),
        60..66 => with_more(dice, roomy(seed), MORE_FOR_NOTEBOOKS),
        _ => with_more(dice, Recipe::up_to(22, seed), MORE_FOR_GRIDS),
    };
    let has = |condition| recipe.conditions.has(condition);
    let is_printed = !has(Board) && !has(Several);
    let extra: &[Condition] = match recipe.design {
        Design::Free(Shape::Sketch) if !has(Board) && dice.chance(0.6) => &[HandDrawn],
        Design::Grid if has(Board) && dice.chance(0.1) => &[Pale],
        Design::Grid if is_printed && dice.chance(0.05) => {
            dice.pick(&[&[ThickWalls, SolidGround][..], &[ThickWalls, SolidGround, Sparse, AtEdge]])
        }
        Design::Grid if is_printed && recipe.rows.max(recipe.cols) < 20 && dice.chance(0.03) => &[Mapped, Bare],
        Design::Grid if recipe.rows.min(recipe.cols) > 5 && !has(Several) && dice.chance(0.07) => &[Shaped],
        _ => &[],
    };
    recipe.conditions = extra.iter().fold(recipe.conditions, |conditions, &condition| conditions.with(condition));
    recipe
}

fn large(seed: u64) -> Recipe {
    let dice = &mut Dice::new(!seed);
    let side = dice.log_between(35.0, 110.0) as usize;
    Recipe::new(seed, side, side, &Conditions::draw(dice, side).0)
}

/// Of the size that people build or sketch.
fn roomy(seed: u64) -> Recipe {
    let dice = &mut Dice::new(!seed);
    let [rows, cols] = [0; 2].map(|_| 3 + dice.below(9));
    Recipe::new(seed, rows, cols, &Conditions::draw(dice, rows.max(cols)).0)
}

fn plain(dice: &mut Dice, seed: u64) -> Recipe {
    let (side, mut conditions) = (dice.log_between(3.0, 20.0) as usize, Conditions::of_the_camera(dice));
    conditions.0.extend([LightOnDark, Coloured, AtEdge].into_iter().filter(|_| dice.chance(0.2)));
    Recipe::new(seed, side, side, &conditions.0)
}

fn with_more(dice: &mut Dice, recipe: Recipe, more: &[(&[Condition], f32)]) -> Recipe {
    let chosen = more.iter().filter(|(_, share)| dice.chance(*share)).flat_map(|added| added.0);
    Recipe { conditions: chosen.fold(recipe.conditions, |conditions, &added| conditions.with(added)), ..recipe }
}

impl Staged {
    fn of(scene: &Scene) -> Self {
        let project = |polygon: &Vec<_>| polygon.iter().map(|&point| scene.camera.project_raised(point)).collect();
        Self {
            meshes: scene.layout.figures.iter().map(|figure| Mesh::of(scene, figure)).collect(),
            markers: scene.page.markers.iter().map(|&at| scene.camera.project(at)).collect(),
            covers: scene.page.covers().map(project).collect(),
            ink_is_light: scene.ink_is_light,
            is_tiles: matches!(scene.layout.figures[0].body, Body::Tiles(_)),
            ..Self::default()
        }
    }

    pub fn is_covered(&self, at: Point) -> bool {
        self.covers.iter().any(|polygon| {
            let sides = polygon.iter().zip(polygon.iter().cycle().skip(1));
            let is_crossed = |(a, b): &(&Point, &Point)| {
                (a.y > at.y) != (b.y > at.y) && at.x < a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y)
            };
            sides.filter(is_crossed).count() % 2 == 1
        })
    }
}
