//! What the checks of a grid measure.

use super::Look;
use super::edges::Edges;
use super::extent::Extent;
use super::structure::Structure;
use crate::geometry::{Point, Quad};
use crate::maze::{Cell, Maze, Side, is_near};
use crate::picture::Picture;
use crate::vision::cells::{middle_of, outwards};
use crate::vision::checks::{Check, Finding};
use crate::vision::fault::Fault;
use crate::vision::network::probability;
use crate::vision::quantile::quantile;
use crate::vision::survey::Survey;
use crate::vision::{Hints, Sighting};

/// A logit beyond this says no more.
const SUREST: f32 = 8.0;
/// A border may lie this many cells outside the picture, since the lattice is no more exact than that.
const FRAME_SLACK_CELLS: f32 = 0.3;
/// The greatest of the logits rises by about this much for each factor of e in the number of edges, from this many on.
const BY_CHANCE: f32 = 0.6;
const USUAL_EDGES: f32 = 2000.0;
/// Most borders have two openings or none. These are the odds on just one more than that.
const ODD_OPENING: f32 = 0.15;

pub fn findings(
    picture: &Picture,
    survey: &Survey,
    &Look { ref edges, extent, half_walls, .. }: &Look,
    sighting: &Sighting,
    hints: &Hints,
) -> Vec<Finding> {
    let (Sighting { maze, placement, .. }, is_given) = (sighting, hints.corners.is_some());
    let covered = |at: Point| survey.chart.places.nearest(survey.chart.place_of(placement.to_picture(at))).covered;
    let structure = &Structure::of(maze);
    let mut findings =
        vec![lattice(edges, extent, [survey.mean(|place| place.gridded), half_walls], sighting, structure, is_given)];
    findings.extend(survey.has_bridges().then(|| Finding::veto(Fault::Bridges)));
    findings.extend([
        match is_cut_off(sighting, picture.size()) {
            true => Finding::veto(Fault::CutOff),
            false => sight(edges, extent, structure, covered),
        },
        border(edges, extent, maze, structure, is_given),
        walls(edges, extent, sighting, structure),
    ]);
    findings
}

/// Where the user gave the corners, that this is a maze is not in question, but its lattice still is.
fn lattice(
    edges: &Edges,
    extent: Extent,
    [gridded, half_walls]: [f32; 2],
    sighting: &Sighting,
    structure: &Structure,
    is_given: bool,
) -> Finding {
    let misfit = |cell: Cell| edges.cell(cell).misfit;
    let strips = [(Side::Up, extent.rows()), (Side::Left, extent.cols())].into_iter().flat_map(|(side, count)| {
        (0..count as i32).map(move |lines| log_share(extent.moved(side, -lines).along(side).map(misfit)))
    });
    let inside = quantile(extent.cells().map(|cell| edges.cell(cell).inside), 0.5);
    // Outer cells that look like no maze's are a sign of another shape, unless a whole border runs round them.
    let is_rectangle = is_given || inside >= SUREST && extent.is_walled(edges);
    let outside =
        log_share(extent.outermost().map(|cell| if is_rectangle { -SUREST } else { -edges.cell(cell).inside }));
    let [gridded, parted, bare] = match is_given {
        true => [SUREST, 0.0, 0.0],
        false => [gridded.clamp(-SUREST, SUREST), -structure.whole_share.ln(), bareness(structure)],
    };
    let (worst_strip, astray) = (strips.fold(f32::MIN, f32::max), log_share(extent.cells().map(misfit)));
    let measures = [
        worst_strip,
        astray,
        unevenness(sighting).powi(2),
        gridded,
        parted,
        outside,
        bare,
        (40.0 * half_walls).ln_1p(),
    ];
    Finding::of(Check::Lattice, &measures, Fault::Illegible)
}

/// Near 1 for a box with hardly a wall in it, as in a diagram, and a half for a drawing in a frame.
fn bareness(structure: &Structure) -> f32 {
    (-0.5 * structure.inner_walls as f32).exp().max(0.5 * f32::from(!structure.is_anchored))
}

/// The log of the greatest ratio between the widths of neighbouring rows or columns. A line that was skipped doubles one.
fn unevenness(Sighting { maze, placement, .. }: &Sighting) -> f32 {
    let steps = |count: u32, length: u32, to_picture: &dyn Fn(f32, f32) -> Point| {
        let width = |line: u32| -> f32 {
            let across = |along: f32| to_picture(line as f32, along).distance(to_picture(line as f32 + 1.0, along));
            [0.1, 0.3, 0.5, 0.7, 0.9].iter().map(|share| across(share * length as f32)).sum()
        };
        (1..count).map(|line| (width(line) / width(line - 1)).ln().abs()).fold(0.0, f32::max)
    };
    let columns = steps(maze.cols(), maze.rows(), &|x, y| placement.to_picture(Point::new(x, y)));
    columns.max(steps(maze.rows(), maze.cols(), &|y, x| placement.to_picture(Point::new(x, y))))
}

/// The log of the share of these logits that come true.
fn log_share(logits: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = logits.fold((0.0, 0.0), |(sum, count), logit| (sum + probability(logit), count + 1.0));
    (sum / count + 0.005).ln()
}

fn is_cut_off(Sighting { maze, placement, .. }: &Sighting, (width, height): (u32, u32)) -> bool {
    let frame = Quad::rectangle(width as f32, height as f32);
    let just_within = |(cell, side)| middle_of(cell) + outwards(side) * (0.5 - FRAME_SLACK_CELLS);
    maze.border().any(|edge| !frame.contains(placement.to_picture(just_within(edge))))
}

/// The most hidden edge, how many are hidden, and the finder's logit for a cover there, which `covered` gives for a point of the maze.
/// A cover seldom leaves the walls of a perfect maze.
fn sight(edges: &Edges, extent: Extent, structure: &Structure, covered: impl Fn(Point) -> f32) -> Finding {
    let worst @ (cell, side) = extent
        .edges()
        .max_by(|&a, &b| edges.edge(a).hidden.total_cmp(&edges.edge(b).hidden))
        .expect("a maze has edges");
    let (cell, count) = (extent.in_maze(cell), likely_count(extent.edges().map(|edge| edges.edge(edge).hidden)));
    let [hidden, covered] =
        [edges.edge(worst).hidden, covered(middle_of(cell) + outwards(side) * 0.5)].map(|it| it.clamp(-SUREST, SUREST));
    // Among many edges, one looks hidden by chance.
    let hidden = hidden - BY_CHANCE * (extent.edges().count() as f32 / USUAL_EDGES).ln_1p();
    Finding::of(Check::Sight, &[hidden, count.ln_1p(), covered, f32::from(structure.flaws() == 0)], Fault::Hidden(cell))
}

/// How many of these logits come true, leaving out the long shots.
fn likely_count(logits: impl Iterator<Item = f32>) -> f32 {
    logits.map(probability).filter(|&chance| chance > 0.1).sum()
}

/// How nearly another rectangle is as good, how much of a side is open, how many cells belong elsewhere,
/// and whether a corridor seems to lead on beyond a side.
fn border(edges: &Edges, extent: Extent, maze: &Maze, structure: &Structure, is_given: bool) -> Finding {
    let length = |side: Side| extent.along(side).count() as f32;
    let may_grow = !extent.stands_free(edges);
    let rivalry = |side: Side| {
        let wider = if may_grow { extent.gain(edges, side, 1).unwrap_or(0.0) } else { f32::MIN };
        let gain = extent.gain(edges, side, -1).map_or(wider, |narrower| narrower.max(wider));
        if is_given { -SUREST } else { (gain / length(side)).max(-SUREST) }
    };
    // Any side may have one opening.
    let openness = |side: Side| {
        let open = extent.along(side).filter(|&cell| !maze.has_wall(extent.in_maze(cell), side)).count();
        open.saturating_sub(1) as f32 / length(side)
    };
    let worst = |measure: &dyn Fn(Side) -> f32| {
        Side::ALL.into_iter().max_by(|&a, &b| measure(a).total_cmp(&measure(b))).unwrap_or(Side::Left)
    };
    let beyond = Side::ALL
        .into_iter()
        .filter(|&side| may_grow && extent.moved_within(edges, side, 1).is_some())
        .flat_map(|side| extent.moved(side, 1).along(side));
    let strays =
        extent.outermost().map(|cell| -edges.cell(cell).inside).chain(beyond.map(|cell| edges.cell(cell).inside));
    let strays = if is_given { 0.0 } else { likely_count(strays) };
    let leading = |side: Side| f32::from(!is_given && leads_on(extent, maze, structure, side));
    let measures = [rivalry(worst(&rivalry)), openness(worst(&openness)), strays.ln_1p(), leading(worst(&leading))];
    let suspect = worst(&|side| rivalry(side) + 10.0 * (openness(side) + leading(side)));
    Finding::of(Check::Border, &measures, Fault::Unbounded(suspect))
}

/// Whether a side has two openings that only a way round the outside joins.
fn leads_on(extent: Extent, maze: &Maze, structure: &Structure, side: Side) -> bool {
    let open: Vec<Cell> =
        extent.along(side).map(|cell| extent.in_maze(cell)).filter(|&cell| !maze.has_wall(cell, side)).collect();
    matches!(open[..], [first, .., last] if !structure.joins(first, last))
}

/// The number of edges that are expected to be wrong, and whether one edge more or less would make the maze perfect.
fn walls(edges: &Edges, extent: Extent, sighting: &Sighting, structure: &Structure) -> Finding {
    let doubt = |edge| (probability(-edges.edge(edge).wall.abs()) - probability(-SUREST)).max(0.0);
    let expected = |is_outer: bool, is_wall: bool| -> f32 {
        let alike = |&edge: &(Cell, Side)| (extent.is_border(edge), edges.edge(edge).wall > 0.0) == (is_outer, is_wall);
        extent.edges().filter(alike).map(doubt).sum()
    };
    // One misread inner edge leaves a loop or a sealed part. So in a perfect maze it takes two, or a true maze that
    // has its only loop just there.
    let (walls, gaps) = (expected(false, true), expected(false, false));
    let inner = match structure.flaws() {
        0 => (walls * gaps + (walls + gaps) / (sighting.maze.cells().len() as f32).sqrt()).min(walls + gaps),
        _ => walls + gaps,
    };
    let is_by_an_opening = |&(cell, _): &(Cell, Side)| is_near(extent.in_maze(cell), &structure.open_cells, 1);
    let widenings: f32 =
        extent.edges().filter(|edge| extent.is_border(*edge) && is_by_an_opening(edge)).map(doubt).sum();
    let (walls, gaps) = (expected(true, true), expected(true, false).max(widenings));
    let outer = gaps + walls * if matches!(structure.openings, 0 | 2) { (ODD_OPENING + walls).min(1.0) } else { 1.0 };
    let (cell, side) = extent.edges().max_by(|&a, &b| doubt(a).total_cmp(&doubt(b))).expect("a maze has edges");
    let fault = Fault::Unclear { cell: extent.in_maze(cell), side, count: sighting.doubtful.len() };
    Finding::of(Check::Walls, &[(inner + outer).ln().max(-SUREST), f32::from(structure.flaws() == 1)], fault)
}

#[cfg(test)]
mod tests;
