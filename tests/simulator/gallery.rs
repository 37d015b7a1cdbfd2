//! The pictures in test_images/.

use super::Condition::*;
use super::scene::Scene;
use super::{Recipe, desk};

pub fn gallery() -> Vec<(&'static str, Scene)> {
    let photo = |seed, rows, cols, conditions| Recipe {
        frame_px: Some((960, 720)),
        ..Recipe::new(seed, rows, cols, conditions)
    };
    let recipes = [
        ("drawing_with_arrows", Recipe::new(1, 20, 30, &[Drawing, Arrows])),
        ("dense_drawing", Recipe::new(2, 100, 100, &[Drawing, SmallCells, Hairline])),
        ("light_on_dark_screen", photo(3, 12, 16, &[Screen, LightOnDark])),
        ("hard_shadow", photo(4, 15, 15, &[Shadow, Tilt])),
        ("bent_book_page", photo(5, 24, 18, &[Bent, Title, Tilt])),
        ("pen_on_squared_paper", photo(6, 7, 9, &[HandDrawn, SquaredPaper])),
        ("card_on_dark_table", photo(7, 6, 6, &[DarkTable, Markers, Roll])),
        ("coloured_worksheet", photo(8, 9, 12, &[Coloured, Cartoons, Framed])),
        ("pencilled_route", photo(9, 14, 14, &[Pencilled, Vignette])),
        ("thick_walls_in_glare", photo(15, 8, 8, &[ThickWalls, Glare])),
        ("digits_in_oblong_cells", photo(11, 8, 6, &[Digits, OblongCells])),
        ("distant_and_blurred", photo(12, 8, 8, &[Distant, Blur, Noise, Clutter])),
        ("board_with_standing_walls", photo(13, 8, 8, &[Board])),
    ];
    recipes.into_iter().map(|(name, recipe)| (name, recipe.stage())).chain([("photo", cover_photo())]).collect()
}

/// The README's picture: a tidy desk, with a pencil and a mug beside the page.
fn cover_photo() -> Scene {
    let mut scene = Recipe { frame_px: Some((1280, 960)), ..Recipe::new(6358, 10, 10, &[Tilt, Roll]) }.stage();
    let maze = scene.camera.subject.maze;
    scene.page.cut_to(maze.grown(1.3));
    desk::pen(&mut scene.dice, &mut scene.page, maze.at(1.33, 0.6), 3.0);
    desk::mug(&mut scene.dice, &mut scene.page, maze.at(-0.4, 0.15), 3.0);
    scene
}
