//! A picture that is changed in a way that leaves the maze alone gives the same maze.

use image::imageops::{self, FilterType};
use image::{Pixel, Rgb, RgbImage, Rgba, RgbaImage};

use crate::assert_none;
use crate::simulator::Condition::{self, *};
use crate::simulator::command::reports;
use crate::simulator::{Area, Puzzle, Recipe, Shot, walls_of};

const DRAWINGS: &[&[Condition]] = &[&[Drawing], &[Drawing, Hairline], &[Drawing, ThickWalls], &[Drawing, HandDrawn]];
const PHOTOS: &[&[Condition]] = &[&[], &[Tilt], &[Bent, Vignette], &[Clutter, Noise]];

/// A picture, and the part of it that the maze takes up.
struct Original {
    pixels: RgbImage,
    maze: Area,
}

fn assert_same_maze(
    kinds: &[&[&[Condition]]],
    change: impl Fn(&Original) -> Shot,
    likewise: impl Fn(&Puzzle) -> Puzzle,
) {
    assert_none((1..).zip(kinds.concat()).filter_map(|(seed, conditions)| {
        let mut scene = Recipe {
            frame_px: (!conditions.contains(&Drawing)).then_some((800, 600)),
            ..Recipe::new(seed, 7, 10, conditions)
        }
        .stage();
        let maze = scene.camera.maze_px();
        let sample = scene.shoot();
        let report = &reports(&change(&Original { pixels: sample.shot.pixels(), maze }).bytes)[0];
        let is_same = walls_of(report) == likewise(&sample.mazes[0].grid().puzzle).walls;
        (!is_same).then(|| {
            format!("seed {seed} {conditions:?}: {} {} {}", report["status"], report["kind"], report["message"])
        })
    }));
}

#[test]
fn turned() {
    let all = &[DRAWINGS, PHOTOS];
    assert_same_maze(all, |original| Shot::png(imageops::rotate90(&original.pixels)), Puzzle::turned);
    assert_same_maze(all, |original| Shot::png(imageops::rotate180(&original.pixels)), |maze| maze.turned().turned());
}

#[test]
fn mirrored() {
    let mirror = |original: &Original| Shot::png(imageops::flip_horizontal(&original.pixels));
    assert_same_maze(&[DRAWINGS, PHOTOS], mirror, Puzzle::mirrored);
}

#[test]
fn scaled() {
    for factor in [0.6, 1.7] {
        let scale = |Original { pixels, .. }: &Original| {
            let [width, height] = [pixels.width(), pixels.height()].map(|side| (side as f32 * factor) as u32);
            Shot::png(imageops::resize(pixels, width, height, FilterType::Triangle))
        };
        assert_same_maze(&[DRAWINGS, PHOTOS], scale, Puzzle::clone);
    }
}

#[test]
fn inverted() {
    let invert = |original: &Original| {
        let mut pixels = original.pixels.clone();
        imageops::invert(&mut pixels);
        Shot::png(pixels)
    };
    assert_same_maze(&[DRAWINGS, PHOTOS], invert, Puzzle::clone);
}

#[test]
fn padded() {
    for level in [0, 255] {
        let pad = |Original { pixels, .. }: &Original| {
            let mut padded = RgbImage::from_pixel(pixels.width() * 3 / 2, pixels.height() + 90, Rgb([level; 3]));
            imageops::replace(&mut padded, pixels, 70, 31);
            Shot::png(padded)
        };
        assert_same_maze(&[DRAWINGS, PHOTOS], pad, Puzzle::clone);
    }
}

#[test]
fn cropped_to_the_wall() {
    let crop = |Original { pixels, maze }: &Original| {
        let [left, top, right, bottom] =
            [maze.min.x, maze.min.y, maze.max.x, maze.max.y].map(|edge| edge.round() as u32);
        Shot::png(imageops::crop_imm(pixels, left, top, right - left, bottom - top).to_image())
    };
    assert_same_maze(&[DRAWINGS, PHOTOS], crop, Puzzle::clone);
}

#[test]
fn made_transparent() {
    for ink in [0, 255] {
        let clear_the_paper = |Original { pixels, .. }: &Original| {
            let darkness = |x, y| pixels[(0, 0)].to_luma()[0].saturating_sub(pixels[(x, y)].to_luma()[0]);
            Shot::png(RgbaImage::from_fn(pixels.width(), pixels.height(), |x, y| Rgba([ink, ink, ink, darkness(x, y)])))
        };
        assert_same_maze(&[DRAWINGS], clear_the_paper, Puzzle::clone);
    }
}

#[test]
fn saved_again_as_a_jpeg() {
    assert_same_maze(&[DRAWINGS, PHOTOS], |original| Shot::jpeg(&original.pixels, 40), Puzzle::clone);
}
