//! The door network's samples: the view out through each opening of a scene that mostly has arrows.

use mazecv::internals::{DOOR_VIEW_PX, Picture, Point, door_view, view};

use crate::mesh::Mesh;
use crate::simulator::Condition::*;
use crate::simulator::{Dice, Recipe, quarter_turned};

const VIEWS_A_DOOR: usize = 4;

pub fn samples(seed: u64) -> Vec<u8> {
    let dice = &mut Dice::new(seed.rotate_left(23));
    let recipe =
        if dice.chance(0.15) { Recipe::free_form(seed) } else { Recipe::up_to(dice.pick(&[16, 16, 50]), seed) };
    let added = dice.pick(&[Arrows, Arrows, Arrows, Arrows, Markers, Markers, Cartoons]);
    let side_px = Some(dice.log_between(160.0, 500.0));
    let mut scene = Recipe { conditions: recipe.conditions.with(added), side_px, ..recipe }.stage();
    let picture = Picture::from_rgb(scene.shoot().shot.pixels());
    let mut bytes = Vec::new();
    for figure in scene.layout.figures.iter().take(2) {
        let (mesh, pitch) = (Mesh::of(&scene, figure), figure.pitch());
        for (index, (door, out)) in figure.doors().into_iter().enumerate().flat_map(|door| [door; VIEWS_A_DOOR]) {
            let gate = Point::new((door.x - figure.area.min.x) / pitch.x, (door.y - figure.area.min.y) / pitch.y);
            let gate = gate + dice.offset(0.12);
            let out = (out + dice.offset(if figure.grid().is_some() { 0.06 } else { 0.2 })) * dice.normal(0.25).exp();
            let to_picture = |px: Point| {
                let at = door_view(mesh.rows.min(mesh.cols) as f32, px);
                mesh.at(gate + out * at.x + quarter_turned(out) * at.y)
            };
            bytes.extend(view(&picture, (DOOR_VIEW_PX, DOOR_VIEW_PX), to_picture).unwrap().into_raw());
            bytes.extend([0, 1].map(|way| 255 * u8::from(scene.camera.conditions.has(Arrows) && index == way)));
        }
    }
    bytes
}
