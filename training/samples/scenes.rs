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
    (&[Board], 0.12),
    (&[Board, Sparse], 0.14),
    (&[Covered], 0.14),
];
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
    let mut recipe = match dice.below(100) {
        0..3 => Recipe { design: Design::Woven, ..plain(dice, seed) },
        3..6 => Recipe { design: Design::Tiles, ..plain(dice, seed) },
        6..20 => with_more(dice, Recipe::free_form(seed), MORE_FOR_FREE_FORM),
        20..26 => with_more(
            dice,
            Recipe { design: Design::Free(Shape::Sketch), ..Recipe::up_to(12, seed) },
            MORE_FOR_FREE_FORM,
        ),
        26 => Recipe::up_to(240, seed),
        27..34 => Recipe::up_to(80, seed),
        34..40 => with_more(dice, Recipe::up_to(32, seed), MORE_FOR_GRIDS),
        40..48 => with_more(dice, Recipe::up_to(10, seed), &[(&[Board, Sparse], 1.0), (&[Clutter], 0.5)]),
        _ => with_more(dice, Recipe::up_to(22, seed), MORE_FOR_GRIDS),
    };
    let has = |condition| recipe.conditions.has(condition);
    let extra: &[Condition] = match recipe.design {
        Design::Free(Shape::Sketch) if !has(Board) && dice.chance(0.6) => &[HandDrawn],
        Design::Grid if has(Board) && dice.chance(0.15) => &[Pale],
        Design::Grid if !has(Board) && !has(Several) && dice.chance(0.04) => &[ThickWalls, SolidGround],
        Design::Grid if recipe.rows.min(recipe.cols) > 5 && !has(Several) && dice.chance(0.08) => &[Shaped],
        _ => &[],
    };
    recipe.conditions = extra.iter().fold(recipe.conditions, |conditions, &condition| conditions.with(condition));
    recipe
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
