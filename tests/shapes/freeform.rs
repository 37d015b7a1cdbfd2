//! Round, hexagonal, triangular and sketched mazes, and the faults that solvers of such pictures are known for.

use image::{Rgb, RgbImage};
use mazecv::internals::Point;
use mazecv::{Kind, Options, Status};

use crate::scene::{GREEN, RED, Scene, route_of};
use crate::simulator::{Colour, Dice, Ends, Plan, Shape, Shot, Verdict, middle, polar};
use crate::survey::{chosen_seeds, survey};

fn trial(seed: u64) -> (Shot, Verdict) {
    let mut scene = Scene::random(seed);
    let shot = scene.shoot();
    let verdict = match mazecv::solve(&shot.bytes, &Options::default()).map(|read| read.maze().kind()) {
        Ok(kind) if kind != Kind::Freeform => Verdict::Wrong(format!("read as {kind:?}")),
        _ => scene.judge(route_of(&shot, &Options::default())),
    };
    (shot, verdict)
}

fn plan(shape: Shape, ends: Ends) -> Plan {
    shape.plan(&mut Dice::new(7), 7, ends)
}

/// The wall that parts the route's most distant stretches, by its index: a hole there is the greatest short cut.
fn weakest_wall(plan: &Plan) -> usize {
    let route = plan.route();
    let saving = |wall: &Vec<Point>| {
        let mut beside = (0..route.len()).filter(|&step| route[step].distance(middle(wall)) < 0.9);
        beside.next().zip(beside.next_back()).map_or(0, |(first, last)| last - first)
    };
    let weakest = (0..plan.walls.len()).max_by_key(|&wall| saving(&plan.walls[wall])).unwrap();
    assert!(saving(&plan.walls[weakest]) > 10, "the plan offers no short cut");
    weakest
}

fn status_of(scene: &mut Scene, options: &Options) -> Status {
    route_of(&scene.shoot(), options).map_or_else(|error| error.status(), |_| Status::Solved)
}

#[test]
fn drawings_and_photos_of_every_shape_are_solved_and_none_wrongly() {
    let tally = survey("freeform", 0..32, trial);
    assert!(tally.wrong.is_empty() && tally.right >= 29, "{tally:?}");
}

#[test]
#[ignore = "takes minutes"]
fn long_survey() {
    let tally = survey("freeform", chosen_seeds(), trial);
    assert!(100 * tally.wrong.len() <= tally.right, "{tally:?}");
}

#[test]
fn a_round_maze_with_one_opening_runs_to_its_centre() {
    let mut scene = Scene::drawing(plan(Shape::Round, Ends::OpeningAndCentre), 0.1);
    let shot = scene.shoot();
    assert_eq!(mazecv::solve(&shot.bytes, &Options::default()).unwrap().maze().kind(), Kind::Freeform);
    let route = route_of(&shot, &Options::default()).unwrap();
    assert!(route[route.len() - 1].distance(scene.camera.project(Point::default())) < 0.5 * scene.camera.cell_px);
    assert_eq!(scene.judge(Ok(route)), Verdict::Right);
}

#[test]
fn the_route_runs_from_the_green_dot_to_the_red_one() {
    let mut scene = Scene::drawing(plan(Shape::Hexagonal, Ends::Inside), 0.1);
    scene.page.disc(scene.plan.end, 0.3, GREEN);
    scene.page.disc(scene.plan.start, 0.3, RED);
    let route = route_of(&scene.shoot(), &Options::default()).unwrap();
    assert!(route[0].distance(scene.camera.project(scene.plan.end)) < 0.3 * scene.camera.cell_px);
    assert_eq!(scene.judge(Ok(route)), Verdict::Right);
}

#[test]
fn a_closed_maze_without_markers_asks_for_its_ends() {
    let mut scene = Scene::drawing(plan(Shape::Triangular, Ends::Inside), 0.1);
    assert_eq!(status_of(&mut scene, &Options::default()), Status::NoEndpoints);
    assert_eq!(scene.verdict(&scene.between(scene.plan.start, scene.plan.end)), Verdict::Right);
}

#[test]
fn the_route_never_goes_round_the_outside() {
    for shape in [Shape::Round, Shape::Hexagonal, Shape::Triangular] {
        let mut scene = Scene::drawing(plan(shape, Ends::TwoOpenings), 0.1);
        let [start, end] = [scene.plan.start, scene.plan.end].map(|at| at * (1.0 + 0.8 / at.length()));
        assert_eq!(scene.verdict(&scene.between(start, end)), Verdict::Right, "{shape:?}");
    }
}

#[test]
fn the_route_never_takes_the_margin_inside_a_frame() {
    for shape in [Shape::Round, Shape::Hexagonal, Shape::Sketch] {
        let mut scene = Scene::drawing(plan(shape, Ends::TwoOpenings), 0.1);
        scene.page.outline(scene.plan.extent().grown(1.0), 0.1, scene.ink);
        assert_eq!(scene.verdict(&Options::default()), Verdict::Right, "{shape:?}");
        assert_eq!(scene.verdict(&scene.between(scene.plan.start, scene.plan.end)), Verdict::Right, "{shape:?}");
    }
}

#[test]
fn a_hairline_gap_between_two_strokes_is_no_passage() {
    let mut scene = Scene::drawing(plan(Shape::Hexagonal, Ends::TwoOpenings), 0.1);
    let wall = scene.plan.walls[weakest_wall(&scene.plan)].clone();
    let along = wall[wall.len() - 1] - wall[0];
    let across = Point::new(-along.y, along.x) * 0.2;
    scene.page.bar(middle(&wall) - across, middle(&wall) + across, 0.06, Colour::WHITE);
    assert_eq!(scene.verdict(&Options::default()), Verdict::Right);
}

#[test]
fn a_jpeg_speck_in_a_wall_is_no_passage() {
    let mut scene = Scene::drawing(plan(Shape::Round, Ends::TwoOpenings), 0.04);
    let speck = scene.camera.project(middle(&scene.plan.walls[weakest_wall(&scene.plan)]));
    let mut picture = scene.shoot().pixels();
    imageproc::drawing::draw_filled_circle_mut(&mut picture, (speck.x as i32, speck.y as i32), 1, Rgb([255; 3]));
    assert_eq!(scene.judge(route_of(&Shot::jpeg(&picture, 30), &Options::default())), Verdict::Right);
}

#[test]
fn walls_of_single_pixels_that_touch_by_their_corners_are_tight() {
    let scene = Scene::drawing(plan(Shape::Triangular, Ends::TwoOpenings), 0.1);
    let mut picture = RgbImage::from_pixel(scene.camera.size.0, scene.camera.size.1, Rgb([255; 3]));
    for wall in &scene.plan.walls {
        let [from, to] =
            [wall[0], wall[wall.len() - 1]].map(|end| scene.camera.project(end)).map(|at| (at.x.floor(), at.y.floor()));
        imageproc::drawing::draw_line_segment_mut(&mut picture, from, to, Rgb([0; 3]));
    }
    assert_eq!(scene.judge(route_of(&Shot::png(picture), &Options::default())), Verdict::Right);
}

#[test]
fn a_faint_wall_is_never_walked_through() {
    for faded in [0.3, 0.5, 0.65, 0.75] {
        let mut scene = Scene::drawing(plan(Shape::Hexagonal, Ends::TwoOpenings), 0.1);
        let wall = scene.plan.walls[weakest_wall(&scene.plan)].clone();
        scene.page.line(&wall, 0.12, Colour::BLACK.mixed(Colour::WHITE, faded));
        let verdict = scene.verdict(&Options::default());
        assert!(
            verdict == Verdict::Right || faded > 0.7 && matches!(verdict, Verdict::Refused(_)),
            "{faded}: {verdict:?}"
        );
    }
}

#[test]
fn the_route_keeps_to_the_middle_of_its_corridors() {
    let mut scene = Scene::drawing(plan(Shape::Round, Ends::TwoOpenings), 0.1);
    let route = route_of(&scene.shoot(), &Options::default()).unwrap();
    let along_walls = scene.plan.walls.iter().flat_map(|wall| wall.array_windows());
    let walls: Vec<Point> = along_walls
        .flat_map(|&[a, b]| [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| scene.camera.project(a.lerp(b, share))))
        .collect();
    let nearest =
        route.iter().flat_map(|point| walls.iter().map(|wall| wall.distance(*point))).fold(f32::MAX, f32::min);
    assert!(nearest > 0.3 * scene.camera.cell_px, "{nearest} px from a wall, in corridors of {}", scene.camera.cell_px);
}

#[test]
fn thick_walls_are_not_hollow() {
    let mut scene = Scene::drawing(plan(Shape::Round, Ends::TwoOpenings), 0.5);
    assert_eq!(scene.verdict(&Options::default()), Verdict::Right);
}

#[test]
fn a_start_on_a_wall_moves_to_the_road_beside_it() {
    let mut scene = Scene::drawing(plan(Shape::Round, Ends::Inside), 0.3);
    let on_outer_wall = scene.plan.start * (7.0 / scene.plan.start.length());
    assert_eq!(scene.verdict(&scene.between(on_outer_wall, scene.plan.end)), Verdict::Right);
}

#[test]
fn a_start_far_from_the_maze_is_an_error_that_names_it() {
    let mut scene = Scene::drawing(plan(Shape::Round, Ends::Inside), 0.1);
    let options = scene.between(Point::new(-8.5, -8.5), scene.plan.end);
    let error = route_of(&scene.shoot(), &options).unwrap_err();
    assert!(error.to_string().contains("is not in the maze"), "{error}");
}

#[test]
fn a_narrow_passage_does_not_make_a_maze_unsolvable() {
    let mut scene = Scene::drawing(plan(Shape::Hexagonal, Ends::TwoOpenings), 0.08);
    let door = scene.plan.doors[scene.plan.doors.len() / 2].clone();
    scene.page.line(&door[..3], 0.08, scene.ink);
    assert_eq!(scene.verdict(&Options::default()), Verdict::Right);
}

#[test]
fn a_blocked_maze_is_unsolvable_and_its_centre_is_not_moved() {
    for (ends, status) in [(Ends::TwoOpenings, Status::Unsolvable), (Ends::OpeningAndCentre, Status::NoEndpoints)] {
        let mut plan = plan(Shape::Round, ends);
        plan.walls.push(plan.doors[plan.doors.len() / 2].clone());
        assert_eq!(status_of(&mut Scene::drawing(plan, 0.1), &Options::default()), status);
    }
}

#[test]
fn a_maze_cut_off_by_the_frame_is_unreadable() {
    let mut scene = Scene::drawing(Shape::Round.plan(&mut Dice::new(7), 14, Ends::TwoOpenings), 0.1);
    let picture = scene.shoot().pixels();
    let part = image::imageops::crop_imm(&picture, 0, 0, picture.width() * 2 / 3, picture.height()).to_image();
    assert_eq!(route_of(&Shot::png(part), &Options::default()).unwrap_err().status(), Status::Unreadable);
}

#[test]
fn a_large_letter_in_a_frame_is_no_maze() {
    for letter in ["S", "G", "E", "8"] {
        let mut scene = Scene::drawing(plan(Shape::Round, Ends::Inside), 0.1);
        let area = scene.plan.extent();
        scene.page.polygon(&area.grown(1.0).corners(), Colour::WHITE);
        scene.page.outline(area, 0.2, scene.ink);
        scene.page.centred_text(letter, area.at(0.5, 0.5), 9.0, 0.6, scene.ink);
        // An E keeps to a lattice, and so can be refused as a maze.
        let status = status_of(&mut scene, &Options::default());
        assert!(status == Status::NoMaze || letter == "E" && status == Status::Unreadable, "{letter}: {status:?}");
    }
}

#[test]
fn the_route_does_not_run_inside_walls_drawn_in_outline() {
    let mut scene = Scene::drawing(plan(Shape::Round, Ends::OpeningAndCentre), 0.35);
    scene.plan.walls.iter().for_each(|wall| scene.page.line(wall, 0.2, Colour::WHITE));
    assert_eq!(scene.verdict(&Options::default()), Verdict::Right);
}

#[test]
fn paths_on_a_solid_ground_are_road() {
    let mut scene = Scene::drawing(plan(Shape::Round, Ends::Inside), 0.4);
    let ring: Vec<Point> = (0..=60).map(|step| polar(12.0, step as f32 / 60.0)).collect();
    scene.page.line(&ring, 10.0, scene.ink);
    assert_eq!(scene.verdict(&scene.between(scene.plan.start, scene.plan.end)), Verdict::Right);
}

#[test]
fn a_route_drawn_in_colour_is_no_wall() {
    let mut scene = Scene::drawing(plan(Shape::Hexagonal, Ends::TwoOpenings), 0.15);
    scene.page.line(&scene.plan.route(), 0.1, RED);
    assert_eq!(scene.verdict(&Options::default()), Verdict::Right);
}

#[test]
fn a_word_in_the_central_room_does_not_hide_it() {
    let mut scene = Scene::drawing(plan(Shape::Round, Ends::OpeningAndCentre), 0.1);
    scene.page.centred_text("END", Point::default(), 0.5, 0.08, scene.ink);
    assert_eq!(scene.verdict(&Options::default()), Verdict::Right);
}

#[test]
fn walls_lost_in_glare_are_not_walked_through() {
    let mut scene = Scene::drawing(Shape::Hexagonal.plan(&mut Dice::new(7), 12, Ends::TwoOpenings), 0.1);
    let route = scene.plan.route();
    let off_centre = route.iter().find(|door| (5.0..8.0).contains(&door.length())).unwrap();
    scene.page.disc(*off_centre, 2.0, Colour::hex(0xFFFFF0));
    assert_eq!(status_of(&mut scene, &Options::default()), Status::Unreadable);
}
