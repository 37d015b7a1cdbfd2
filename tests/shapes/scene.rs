//! A plan on a page, before the camera; and whether the answer to its picture is true.

use mazecv::internals::Point;
use mazecv::{Error, Options, Status};

use crate::simulator::{
    Camera, Colour, Condition, Conditions, Dice, Ends, Page, Plan, RouteTruth, Shape, Shot, Subject, Verdict,
    judge_route,
};

pub const RED: Colour = Colour::hex(0xE02020);
pub const GREEN: Colour = Colour::hex(0x20B040);
/// Paper and ink.
const COLOURS: [(u32, u32); 6] = [
    (0xFFFFFF, 0),
    (0xFFFFFF, 0),
    (0xF4F0E4, 0x202028),
    (0xFFFFFF, 0x2038A0),
    (0x181818, 0xF0F0F0),
    (0xFFF4C0, 0x703010),
];
const LEAST_CORRIDOR_PX: f32 = 10.0;

pub struct Scene {
    pub plan: Plan,
    pub page: Page,
    pub camera: Camera,
    pub ink: Colour,
    pub dice: Dice,
    /// Whether the picture shows which end is the start.
    is_directed: bool,
}

impl Scene {
    /// A black drawing on white, with room round it.
    pub fn drawing(plan: Plan, wall_width: f32) -> Self {
        Self::of(Dice::new(1), plan, &Conditions(vec![Condition::Drawing]), COLOURS[0], wall_width)
    }

    /// Any shape, size, ends, colours and camera.
    pub fn random(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let shape = Shape::ALL[seed as usize % Shape::ALL.len()];
        let has_centre = matches!(shape, Shape::Round | Shape::Hexagonal) && dice.chance(0.4);
        let ends = if has_centre {
            Ends::OpeningAndCentre
        } else {
            dice.pick(&[Ends::TwoOpenings, Ends::TwoOpenings, Ends::Inside])
        };
        let radius = dice.log_between(4.0, 18.0) as i32;
        let plan = shape.plan(&mut dice, radius, ends);
        let (conditions, colours) = (Conditions::of_the_camera(&mut dice), dice.pick(&COLOURS));
        let wall_width = dice.log_between(0.04, 0.3);
        let mut scene = Self::of(dice, plan, &conditions, colours, wall_width);
        if ends == Ends::Inside {
            scene.page.disc(scene.plan.start, 0.22, GREEN);
            scene.page.disc(scene.plan.end, 0.22, RED);
            scene.is_directed = true;
        }
        let area = scene.plan.extent();
        if scene.dice.chance(0.3) {
            scene.page.centred_text("FIND THE WAY", area.at(0.5, 0.0) - Point::new(0.0, 1.0), 0.7, 0.09, scene.ink);
        }
        if scene.dice.chance(0.2) {
            scene.page.outline(area.grown(1.8), scene.page.wall_width, scene.ink);
        }
        scene
    }

    pub fn of(mut dice: Dice, plan: Plan, conditions: &Conditions, (paper, ink): (u32, u32), wall_width: f32) -> Self {
        let area = plan.extent();
        let subject = Subject { whole: area.grown(2.2), min_cell_px: LEAST_CORRIDOR_PX, ..Subject::flat(area) };
        let camera = Camera::aim(&mut dice, conditions, subject);
        let (ink, wall_width) = (Colour::hex(ink), wall_width.max(camera.pixels(1.3)));
        let sheet = area.grown(2.2 + dice.between(0.0, 0.3) * area.longer_side());
        let mut page = Page::new(sheet, Colour::hex(paper), ink, wall_width);
        plan.walls.iter().for_each(|wall| page.line(wall, wall_width, ink));
        Self { plan, page, camera, ink, dice, is_directed: false }
    }

    pub fn shoot(&mut self) -> Shot {
        self.camera.photograph(&mut self.dice, &self.page)
    }

    /// Options that name these points of the page as the ends.
    pub fn between(&self, start: Point, end: Point) -> Options {
        let mut options = Options::default();
        [options.start_px, options.end_px] =
            [start, end].map(|at| self.camera.project(at)).map(|at| Some([at.x, at.y]));
        options
    }

    pub fn verdict(&mut self, options: &Options) -> Verdict {
        let shot = self.shoot();
        self.judge(route_of(&shot, options))
    }

    pub fn judge(&self, answer: Result<Vec<Point>, Error>) -> Verdict {
        match answer {
            Ok(route) => {
                judge_route(&RouteTruth::of(&self.plan, 1.0, self.is_directed, |at| self.camera.project(at)), &route)
            }
            Err(error) if error.status() == Status::Unsolvable => Verdict::Wrong(error.to_string()),
            Err(error) => Verdict::Refused(error.to_string()),
        }
    }
}

pub fn route_of(shot: &Shot, options: &Options) -> Result<Vec<Point>, Error> {
    let solution = mazecv::solve(&shot.bytes, options)?;
    solution.route()?;
    Ok(solution.route_px().into_iter().map(|[x, y]| Point::new(x, y)).collect())
}
