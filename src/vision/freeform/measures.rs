//! What the checks of a free-form maze measure.

use image::RgbImage;

use super::cover;
use super::ends::Signs;
use super::levels::MIDDLE_INK;
use super::likeness::Likeness;
use super::outside::Outside;
use super::sheet::{Ground, Sheet};
use super::verify::Rung;
use crate::geometry::Point;
use crate::vision::checks::{Check, Finding};
use crate::vision::fault::Fault;
use crate::vision::morphology::dilate;
use crate::vision::quantile::quantile;
use crate::vision::survey::Survey;

/// A logit beyond this says no more.
const SUREST: f32 = 8.0;
/// "No route" is said only where the road is this free of ink. Elsewhere a shadow is the likelier cause.
const CLEAN_GRAIN: f32 = 0.03;

/// From this logit on, a rectangle may be a grid that was not made out, and a route without its array is no answer.
const MAY_BE_A_GRID: f32 = -0.8;
/// A bare place hides nothing unless the finder's logit for a cover is above this.
const MAY_BE_COVERED: f32 = -3.0;
/// No true end is this many cells from the edge of the sheet.
const MARGIN_CELLS: f32 = 2.0;
/// Within this many corridors of an end, a bare place is its room.
const END_ROOM: f32 = 2.5;
/// A route this many cells outside the finder's maze is astray.
const SLACK_CELLS: f32 = 1.0;
/// Along a true route, the finder's logit of "inside" is at most this far below its mean.
const USUAL_DIP: f32 = 2.0;

/// All that one reading of a sheet rests on.
pub struct Trial<'a> {
    pub survey: &'a Survey,
    pub signs: &'a Signs<'a>,
    pub sheet: &'a Sheet,
    pub outside: &'a Outside,
    pub colour: &'a RgbImage,
    pub rung: &'a Rung,
    pub likeness: Likeness,
}

impl Trial<'_> {
    /// `tone_odds` is the finder's logit for the walls' tone, and `doubt` a point near which two cautions part.
    pub fn findings(&self, tone_odds: f32, doubt: Option<Point>) -> Vec<Finding> {
        let Self { survey, signs, sheet, rung, likeness, .. } = *self;
        let are_ends_given = signs.given.iter().all(Option::is_some);
        let [inside, gridded] = [survey.mean(|place| place.inside), survey.mean(|place| place.gridded)];
        // A grid of another shape has no array, so its lattice does not count against it.
        let gridded = if survey.fills_its_outline() { gridded } else { gridded.min(0.0) };
        // With nothing to say where the road is, the ground round a maze is far more often of the road's tone.
        let is_unlikely = sheet.ground == Ground::Solid && !are_ends_given && rung.tips.marks.len() < 2;
        let tone_odds = tone_odds - if is_unlikely { SUREST } else { 0.0 };
        let [inside, gridded, tone] = [inside, gridded, tone_odds].map(|logit| logit.clamp(-SUREST, SUREST));
        let measures = [
            inside,
            gridded,
            tone,
            likeness.pattern,
            likeness.damage.min(SUREST),
            f32::from(rung.tips.chosen.is_some()),
            self.ends_on_walls(),
            // Where the region cuts through the walls, the corridors that it cuts look like openings.
            if are_ends_given { 0.0 } else { sheet.spill + f32::from(survey.runs_on) },
            f32::from(are_ends_given),
        ];
        let off_road = (0..2).find_map(|end| signs.given[end].filter(|_| rung.tips.hinted[end].is_none()));
        let vetoes = [
            survey.has_bridges().then_some(Fault::Bridges),
            (self.has_an_end_at_the_margin() && !are_ends_given).then_some(Fault::Illegible),
            (gridded > MAY_BE_A_GRID && survey.fills_its_outline() && !are_ends_given).then_some(Fault::Illegible),
            cover::is_cut_off(sheet, &rung.road, signs.picture.size(), are_ends_given).then_some(Fault::CutOff),
            off_road.map(|point| Fault::OffRoad(self.in_picture(point))),
            doubt.map(|point| Fault::Faint(self.in_picture(point))),
        ];
        let road = Finding::of(Check::Road, &measures, Fault::Illegible);
        [road].into_iter().chain(vetoes.into_iter().flatten().map(Finding::veto)).chain(self.route()).collect()
    }

    /// A route is sure if it keeps clear of whatever hides the walls. That there is *no* route is sure only if nothing does.
    fn route(&self) -> Option<Finding> {
        let Self { sheet, outside, rung, .. } = *self;
        let ends = rung.tips.chosen?.map(|end| sheet.point_at(end));
        let place = |at: &Point| self.survey.chart.places.nearest(self.survey.chart.place_of(self.in_picture(*at)));
        let mut blanks = cover::blanks(sheet, &rung.road, self.colour);
        blanks.retain(|blank| place(&blank.centre()).covered > MAY_BE_COVERED);
        let Some(walk) = &rung.walk else {
            let is_clean = self.likeness.grain < CLEAN_GRAIN
                && rung.road.mouths.len() <= 3
                && self.likeness.pattern + self.likeness.damage < 1.4;
            let is_clear = blanks.is_empty() && !cover::has_blot_on_rim(sheet, outside);
            return (!is_clean || !is_clear).then(|| Finding::veto(Fault::Blocked));
        };
        let inner: Vec<Point> = ends
            .into_iter()
            .filter(|&end| rung.road.openings.iter().all(|door| sheet.point_at(door.pixel) != end))
            .collect();
        if let Some(blank) = cover::blank_crossed(walk, &blanks, sheet.corridor_px(), &inner) {
            return Some(Finding::veto(Fault::Covered(self.in_picture(blank))));
        }
        let is_midway = |at: &&Point| ends.iter().all(|end| end.distance(**at) > END_ROOM * sheet.corridor_px());
        // A cover lies on a corridor's length of the walk, or more.
        let mut midway: Vec<Point> = walk.iter().filter(is_midway).copied().collect();
        midway.sort_by(|a, b| place(b).covered.total_cmp(&place(a).covered));
        let worst = midway.iter().take(sheet.corridor_px() as usize + 1).next_back().unwrap_or(&walk[0]);
        let body = dilate(&self.survey.filled(), (SLACK_CELLS * self.survey.pitch.x).ceil() as u32);
        let is_astray = |at: &&Point| {
            let Point { x, y } = self.survey.chart.place_of(self.in_picture(**at));
            body.get_pixel_checked(x as u32, y as u32).is_none_or(|own| own[0] == 0)
        };
        let astray = (midway.iter().filter(is_astray).count() as f32 / sheet.corridor_px()).ln_1p();
        // On the paper's margin, round the outside, the finder is far less sure of a maze than it is elsewhere.
        let inside = quantile(walk.iter().map(|at| place(at).inside), 0.4);
        let measures = [
            rung.index as f32,
            place(worst).covered.clamp(-SUREST, SUREST),
            astray,
            self.likeness.grain.min(0.2) * 10.0,
            (self.survey.mean(|place| place.inside) - inside - USUAL_DIP).max(0.0),
        ];
        let fault = if measures[1] > -1.0 { Fault::Covered(self.in_picture(*worst)) } else { Fault::Illegible };
        Some(Finding::of(Check::Route, &measures, fault))
    }

    /// The sheet has a wide margin. An end at its far side is where a corridor was cut that leads on to more of the maze.
    fn has_an_end_at_the_margin(&self) -> bool {
        let (width, height) = self.sheet.ink.dimensions();
        self.rung.tips.chosen.into_iter().flatten().map(|end| self.sheet.point_at(end)).any(|Point { x, y }| {
            x.min(y).min(width as f32 - x).min(height as f32 - y)
                < MARGIN_CELLS * self.survey.pitch_px() / self.sheet.window.scale
        })
    }

    /// How many of the given ends lie on ink, as they do where walls and road are taken for each other.
    fn ends_on_walls(&self) -> f32 {
        let level = self.sheet.measures.level(MIDDLE_INK);
        let inked = |end: Point| {
            let near: Vec<usize> = self.sheet.disc(end, 0.3 * self.sheet.corridor_px()).collect();
            near.iter().filter(|&&pixel| self.sheet.ink.as_raw()[pixel] >= level).count() as f32
                / near.len().max(1) as f32
        };
        self.signs.given.into_iter().flatten().map(inked).sum()
    }

    fn in_picture(&self, point: Point) -> Point {
        self.sheet.window.to_picture().apply(point)
    }
}
