//! Mazes of solid tiles, as programs write them and as people pass them on.

use image::imageops::{FilterType, overlay, resize, rotate90};
use image::{Rgb, RgbImage};
use mazecv::{Cell, Generator, Kind, Options, Side, Status};

use crate::simulator::{Area, Camera, Colour, Conditions, Dice, Page, Shot, Subject, Verdict};
use crate::survey::{chosen_seeds, survey};

const BLACK: Rgb<u8> = Rgb([0; 3]);
const WHITE: Rgb<u8> = Rgb([255; 3]);

/// One pixel a tile, black on white, with an opening in the top row and one in the bottom row.
fn tiles(rows: u32, cols: u32, seed: u64) -> RgbImage {
    let maze = mazecv::generate(rows, cols, Generator::ALL[seed as usize % Generator::ALL.len()], 0, seed).unwrap();
    let mut picture = RgbImage::from_pixel(2 * cols + 1, 2 * rows + 1, BLACK);
    for (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
        let is_open = |side| u32::from(!maze.has_wall(Cell::new(row, col), side));
        picture[(2 * col + 1, 2 * row + 1)] = WHITE;
        picture[(2 * col + 1 + is_open(Side::Right), 2 * row + 1)] = WHITE;
        picture[(2 * col + 1, 2 * row + 1 + is_open(Side::Down))] = WHITE;
    }
    picture[(1, 0)] = WHITE;
    picture[(2 * cols - 1, 2 * rows)] = WHITE;
    picture
}

fn scaled(tiles: &RgbImage, factor: f32, filter: FilterType) -> RgbImage {
    resize(tiles, (tiles.width() as f32 * factor) as u32, (tiles.height() as f32 * factor) as u32, filter)
}

fn recoloured(picture: &RgbImage, wall: [u8; 3], road: [u8; 3]) -> RgbImage {
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| Rgb(if picture[(x, y)] == BLACK { wall } else { road }))
}

fn with_margin(picture: &RgbImage, margin: u32, colour: Rgb<u8>) -> RgbImage {
    let mut page = RgbImage::from_pixel(picture.width() + 3 * margin, picture.height() + 2 * margin, colour);
    overlay(&mut page, picture, margin.into(), margin.into());
    page
}

fn judge(shot: &Shot, truth: &RgbImage) -> Verdict {
    let solution = match mazecv::solve(&shot.bytes, &Options::default()) {
        Ok(solution) => solution,
        Err(error) => return Verdict::Refused(error.to_string()),
    };
    let maze = solution.maze();
    if maze.kind() != Kind::Block {
        return Verdict::Wrong(format!("read as {:?}", maze.kind()));
    }
    let read =
        RgbImage::from_fn(maze.cols(), maze.rows(), |x, y| if maze.is_solid(Cell::new(y, x)) { BLACK } else { WHITE });
    match std::iter::successors(Some(read), |read| Some(rotate90(read))).take(4).any(|read| read == *truth) {
        true if solution.route().is_ok() => Verdict::Right,
        true => Verdict::Wrong("no route".into()),
        false => Verdict::Wrong(format!("{}x{} tiles for {:?}", maze.rows(), maze.cols(), truth.dimensions())),
    }
}

fn assert_reads(picture: RgbImage, truth: &RgbImage) {
    assert_eq!(judge(&Shot::png(picture), truth), Verdict::Right);
}

fn photo(seed: u64) -> (Shot, Verdict) {
    let dice = &mut Dice::new(seed);
    let rows = dice.log_between(3.0, 30.0);
    let truth = tiles(rows as u32, (rows * dice.between(1.0, 1.4)) as u32, seed);
    let area = Area::new(0.0, 0.0, truth.width() as f32, truth.height() as f32);
    let conditions = Conditions::of_the_camera(dice);
    let camera = Camera::aim(dice, &conditions, Subject::flat(area));
    let (paper, ink) = dice.pick(&[(0xFFFFFF, 0), (0xF4F0E4, 0x202028), (0xFFFFFF, 0x2038A0), (0x181818, 0xF0F0F0)]);
    let mut page = Page::new(area.grown(0.2 * area.longer_side()), Colour::hex(paper), Colour::hex(ink), 1.0);
    for (x, y, _) in truth.enumerate_pixels().filter(|(.., tile)| **tile == BLACK) {
        page.polygon(&Area::new(x as f32, y as f32, 1.0, 1.0).grown(0.02).corners(), Colour::hex(ink));
    }
    let shot = camera.photograph(dice, &page);
    let verdict = judge(&shot, &truth);
    (shot, verdict)
}

#[test]
fn photographed_tiles_are_read_and_none_wrongly() {
    let tally = survey("block", 0..16, photo);
    assert!(tally.wrong.is_empty() && tally.right >= 12, "{tally:?}");
}

#[test]
#[ignore = "takes minutes"]
fn long_survey() {
    let tally = survey("block", chosen_seeds(), photo);
    assert!(100 * tally.wrong.len() <= tally.right, "{tally:?}");
}

#[test]
fn one_pixel_a_tile_is_exact_in_any_two_colours_and_any_margin() {
    for (seed, size) in (0..).zip([3, 4, 5, 10, 40, 150]) {
        let truth = tiles(size, size + 2, seed);
        for (wall, road) in [([0; 3], [255; 3]), ([255; 3], [0; 3]), ([20, 40, 160], [255, 240, 120])] {
            let picture = recoloured(&truth, wall, road);
            assert_reads(with_margin(&picture, 3, Rgb(road)), &truth);
            assert_reads(picture, &truth);
        }
    }
}

#[test]
fn a_margin_in_the_walls_colour_is_no_part_of_the_maze() {
    let truth = tiles(12, 15, 1);
    assert_reads(with_margin(&truth, 4, BLACK), &truth);
}

#[test]
fn scaling_and_jpeg_change_no_tile() {
    let truth = tiles(20, 31, 2);
    for factor in [2.0, 3.0, 4.6, 11.3, 40.0] {
        assert_reads(scaled(&truth, factor, FilterType::Nearest), &truth);
        let soft = scaled(&scaled(&truth, 8.0, FilterType::Nearest), factor / 8.0, FilterType::Triangle);
        assert_eq!(judge(&Shot::jpeg(&with_margin(&soft, 17, WHITE), 70), &truth), Verdict::Right, "x{factor}");
    }
    assert_eq!(judge(&Shot::jpeg(&truth, 90), &truth), Verdict::Right);
}

#[test]
fn seams_between_tiles_are_neither_wall_nor_road() {
    let truth = tiles(7, 9, 3);
    for seam in [[90; 3], [200; 3], [0; 3], [255; 3]] {
        let mut picture = scaled(&truth, 24.0, FilterType::Nearest);
        picture
            .enumerate_pixels_mut()
            .filter(|(x, y, _)| x % 24 == 0 || y % 24 == 0)
            .for_each(|(.., pixel)| *pixel = Rgb(seam));
        assert_eq!(judge(&Shot::png(with_margin(&picture, 30, Rgb([236; 3]))), &truth), Verdict::Right, "{seam:?}");
    }
}

#[test]
fn coloured_tiles_are_the_ends() {
    let mut picture = tiles(9, 9, 4);
    picture[(17, 3)] = Rgb([0, 200, 0]);
    picture[(5, 11)] = Rgb([230, 0, 0]);
    for factor in [1.0, 15.0] {
        let shot = Shot::png(scaled(&picture, factor, FilterType::Nearest));
        let solution = mazecv::solve(&shot.bytes, &Options::default()).unwrap();
        let path = &solution.route().unwrap().path;
        assert_eq!([path[0], path[path.len() - 1]], [Cell::new(3, 17), Cell::new(11, 5)]);
    }
}

#[test]
fn tiles_that_touch_by_their_corners_let_nothing_through() {
    let mut picture = RgbImage::from_pixel(21, 41, BLACK);
    overlay(&mut picture, &tiles(10, 10, 5), 0, 0);
    overlay(&mut picture, &tiles(10, 10, 6), 0, 20);
    picture[(1, 20)] = BLACK;
    picture[(10, 20)] = WHITE;
    [(10, 19), (10, 21)].into_iter().for_each(|beside| picture[beside] = BLACK);
    let shot = Shot::png(picture);
    let solution = mazecv::solve(&shot.bytes, &Options::default()).unwrap();
    assert_eq!(solution.route().unwrap_err().status(), Status::Unsolvable);
}

#[test]
fn a_grid_of_thin_walls_keeps_its_codes() {
    let tiles = tiles(8, 8, 7);
    let tile_of = |px: u32| px / 12 * 2 + u32::from(px % 12 >= 3);
    let shot = Shot::png(RgbImage::from_fn(99, 99, |x, y| tiles[(tile_of(x), tile_of(y))]));
    assert_eq!(mazecv::solve(&shot.bytes, &Options::default()).unwrap().maze().kind(), Kind::Grid);
}
