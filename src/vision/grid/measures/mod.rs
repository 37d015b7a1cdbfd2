//! What the checks of a grid measure.

use super::edges::Edges;
use super::extent::Extent;
use crate::geometry::{Point, Quad};
use crate::maze::{Cell, Maze, Side};
use crate::picture::Picture;
use crate::search::analyse;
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

pub fn findings(
    picture: &Picture,
    survey: &Survey,
    edges: &Edges,
    extent: Extent,
    sighting: &Sighting,
    hints: &Hints,
) -> Vec<Finding> {
    let mut findings =
        vec![lattice(edges, extent, survey.mean(|place| place.gridded), &sighting.maze, hints.corners.is_some())];
    findings.extend(survey.has_bridges().then(|| Finding::veto(Fault::Bridges)));
    findings.extend(is_cut_off(sighting, picture.size()).then(|| Finding::veto(Fault::CutOff)));
    findings.extend([
        sight(edges, extent, survey.chart.within(&survey.mask).map(|place| place.covered).fold(f32::MIN, f32::max)),
        border(edges, extent, &sighting.maze, hints.corners.is_some()),
        walls(edges, extent, &sighting.maze),
    ]);
    findings
}

/// Where the user gave the corners, that this is a maze is not in question, but its lattice still is.
fn lattice(edges: &Edges, extent: Extent, gridded: f32, maze: &Maze, is_given: bool) -> Finding {
    let misfits = || extent.cells().map(|cell| edges.cell(cell).misfit);
    let misfit = quantile(misfits(), 0.5).clamp(-SUREST, SUREST);
    let astray = log_share(misfits());

    let inside = quantile(extent.cells().map(|cell| edges.cell(cell).inside), 0.5);
    // Outer cells that look like no maze's are a sign of another shape, unless a whole border runs round them.
    let is_rectangle = is_given || inside >= SUREST && extent.is_walled(edges);
    let outside =
        log_share(extent.outermost().map(|cell| if is_rectangle { -SUREST } else { -edges.cell(cell).inside }));
    let [inside, gridded] = [inside, gridded].map(|logit| if is_given { SUREST } else { logit.clamp(-SUREST, SUREST) });
    let joined = if is_given { 1.0 } else { largest_part(maze) * f32::from(!is_a_bare_box(maze)) };
    Finding::of(Check::Lattice, &[misfit, astray, inside, gridded, joined, outside], Fault::Illegible)
}

/// Two rows, or hardly a wall within the border, as in a diagram.
fn is_a_bare_box(maze: &Maze) -> bool {
    let inner = |cell: Cell| {
        [Side::Left, Side::Up]
            .into_iter()
            .filter(move |&side| maze.beside(cell, side).is_some() && maze.has_wall(cell, side))
    };
    maze.rows().min(maze.cols()) < 3 || maze.all_cells().flat_map(inner).count() <= maze.cells().len() / 8
}

/// The log of the share of these logits that come true.
fn log_share(logits: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = logits.fold((0.0, 0.0), |(sum, count), logit| (sum + probability(logit), count + 1.0));
    (sum / count + 0.005).ln()
}

/// The share of the cells that the largest connected part has.
pub fn largest_part(maze: &Maze) -> f32 {
    let seeds =
        (0..9).map(|ninth| Cell::new((2 * (ninth / 3) + 1) * maze.rows() / 6, (2 * (ninth % 3) + 1) * maze.cols() / 6));
    let mut reached =
        seeds.map(|seed| 1.0 - analyse(maze, Some(seed)).unreachable.unwrap_or(0) as f32 / maze.cells().len() as f32);
    let first = reached.next().unwrap_or(0.0);
    if first > 0.5 { first } else { reached.fold(first, f32::max) }
}

fn is_cut_off(Sighting { maze, placement, .. }: &Sighting, (width, height): (u32, u32)) -> bool {
    let frame = Quad::rectangle(width as f32, height as f32);
    maze.border().any(|(cell, side)| {
        let (down, across) = side.offset();
        let out = Point::new(across as f32, down as f32) * (0.5 - FRAME_SLACK_CELLS);
        !frame.contains(placement.to_picture(Point::new(cell.col as f32 + 0.5, cell.row as f32 + 0.5) + out))
    })
}

/// The most hidden edge, how many are hidden, and the finder's logit for the most covered place.
fn sight(edges: &Edges, extent: Extent, covered: f32) -> Finding {
    let worst = extent
        .edges()
        .max_by(|&a, &b| edges.edge(a).hidden.total_cmp(&edges.edge(b).hidden))
        .expect("a maze has edges");
    let count = likely_count(extent.edges().map(|edge| edges.edge(edge).hidden));
    let measures = [edges.edge(worst).hidden.clamp(-SUREST, SUREST), count.ln_1p(), covered.clamp(-SUREST, SUREST)];
    Finding::of(Check::Sight, &measures, Fault::Hidden(extent.in_maze(worst.0)))
}

/// How many of these logits come true, leaving out the long shots.
fn likely_count(logits: impl Iterator<Item = f32>) -> f32 {
    logits.map(probability).filter(|&chance| chance > 0.1).sum()
}

/// How nearly another rectangle is as good, how much of a side is open, and how many cells belong elsewhere.
fn border(edges: &Edges, extent: Extent, maze: &Maze, is_given: bool) -> Finding {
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
        .filter(|&side| may_grow && extent.gain(edges, side, 1).is_some())
        .flat_map(|side| extent.moved(side, 1).along(side));
    let strays =
        extent.outermost().map(|cell| -edges.cell(cell).inside).chain(beyond.map(|cell| edges.cell(cell).inside));
    let strays = if is_given { 0.0 } else { likely_count(strays) };
    let measures = [rivalry(worst(&rivalry)), openness(worst(&openness)), strays.ln_1p()];
    Finding::of(Check::Border, &measures, Fault::Unbounded(worst(&|side| rivalry(side) + 10.0 * openness(side))))
}

/// The number of edges that the network expects to have wrong, and whether the walls make a maze without a loop or a sealed part.
/// One misread edge would have made either, so there it takes two, or a maze that had just one loop.
fn walls(edges: &Edges, extent: Extent, maze: &Maze) -> Finding {
    let analysis = analyse(maze, Some(Cell::new(0, 0)));
    let is_perfect = analysis.loops == 0 && analysis.unreachable == Some(0);

    let doubt = |edge| (probability(-edges.edge(edge).wall.abs()) - probability(-SUREST)).max(0.0);
    let expected = |outer: bool| extent.edges().filter(|&edge| extent.is_border(edge) == outer).map(doubt).sum::<f32>();
    let (inner, outer) = (expected(false), expected(true));
    let log = |expected: f32| expected.ln().max(-SUREST);
    let (cell, side) = extent.edges().max_by(|&a, &b| doubt(a).total_cmp(&doubt(b))).expect("a maze has edges");
    let fault = Fault::Unclear { cell: extent.in_maze(cell), side, count: edges.doubtful(extent).len() };
    Finding::of(
        Check::Walls,
        &[log(inner + outer), log(outer + inner * if is_perfect { (0.1 + inner).min(1.0) } else { 1.0 })],
        fault,
    )
}

#[cfg(test)]
mod tests;
