//! Checking a reading against the picture. A maze has no checksum, so whether it can be solved plays no part.

use std::collections::HashSet;

use super::cells::Cells;
use super::extent::{Edge, LEAST_CELLS, count, edges_at};
use super::fault::Fault;
use super::lattice::Lattice;
use super::levels::SPLIT;
use super::reading::Reading;
use super::shape::{FEW_CELLS, MOST_CELLS_OF_A_BOARD, regions};
use super::table::quantile;
use crate::geometry::Point;

/// An edge nearer than this to the split between open and wall is undecided.
const LEAST_MARGIN: f32 = 0.1;
/// Edges nearer than this are decided, but reported as doubtful.
const CLEAR_MARGIN: f32 = 0.22;

/// How clearly the edges were decided.
pub struct Clarity {
    /// The doubtful edges with their margins, the least clear first.
    pub doubtful: Vec<(Edge, f32)>,
    pub confidence: f32,
    /// The share of all edges that are undecided.
    pub undecided_share: f32,
    /// Open edges that a wall runs halfway along.
    half_walls: usize,
    /// Whether, fault or no fault, a person would call this a maze.
    pub convincing: bool,
}

impl Clarity {
    pub fn of(reading: &Reading) -> Self {
        let Reading { walls, profiles, lattice, extent, .. } = reading;
        let usual_gap = (1.0 - lattice.greatest_thickness).max(0.2);
        let (mut doubtful, mut least, mut half_walls, mut edges) = (Vec::new(), SPLIT, 0, 0);
        for (edge, on_border) in
            extent.inner_edges().map(|edge| (edge, false)).chain(extent.border().map(|edge| (edge, true)))
        {
            // A marker that fills a place in the border stands in an opening.
            let mut margin =
                walls.scaled[edge].map_or(if on_border { CLEAR_MARGIN } else { 0.0 }, |scaled| (scaled - SPLIT).abs());
            if !walls.standing[edge] {
                let gap = profiles.gap_cells(edge, walls.levels.ink(edge, 0.5)) / usual_gap;
                half_walls += usize::from(gap < 0.62);
                margin = margin.min(LEAST_MARGIN + (gap - 0.36).max(-0.09));
                let is_nearby = !on_border && walls.levels.scale(edge, profiles.evidence_nearby(edge)) > 0.55;
                if is_nearby || if on_border { is_blocked(reading, edge) } else { may_hide_in_a_step(reading, edge) } {
                    margin = 0.0;
                }
            } else if !on_border
                && (is_blot(reading, edge)
                    || reading.maze.cells().len() <= MOST_CELLS_OF_A_BOARD
                        && reading.colours.lacks_the_walls_colour(&reading.cells.placement, edge))
            {
                margin = 0.0;
            }
            // Where open edges are far from blank, or a marker is near, a wall has to be plainer.
            margin -=
                0.5 * (walls.levels.grain - 0.2).max(0.0) + if profiles.is_near_marker(edge) { 0.08 } else { 0.0 };
            margin = margin.max(0.0);
            if margin < CLEAR_MARGIN {
                doubtful.push((edge, margin));
            }
            least = least.min(margin);
            edges += 1;
        }
        doubtful.sort_by(|a, b| a.1.total_cmp(&b.1));
        let undecided = doubtful.partition_point(|edge| edge.1 < LEAST_MARGIN);
        let clarity = Self {
            doubtful,
            confidence: least / SPLIT,
            undecided_share: undecided as f32 / edges as f32,
            half_walls,
            convincing: false,
        };
        Self { convincing: is_convincing(reading, &clarity), ..clarity }
    }
}

/// The first thing that is wrong with a reading.
pub fn find_fault(reading: &Reading, clarity: &Clarity) -> Option<Fault> {
    off_lattice(reading, clarity)
        .or_else(|| incomplete_border(reading))
        .or_else(|| covered(reading).or_else(|| wiped(reading)))
        .or_else(|| unclear(reading, clarity))
}

pub fn unclear(reading: &Reading, clarity: &Clarity) -> Option<Fault> {
    let undecided = clarity.doubtful.partition_point(|edge| edge.1 < LEAST_MARGIN);
    // On a patterned floor a wall can hide in a seam, so nothing short of a clear reading will do.
    let undecided =
        if clarity.doubtful.len() > undecided && has_seams(reading) { clarity.doubtful.len() } else { undecided };
    let (cell, side) = reading.name(clarity.doubtful.first().filter(|_| undecided > 0)?.0);
    Some(Fault::Unclear { cell, side, count: undecided })
}

/// Walls that stop halfway or stand between the lines show that the lattice is not the maze's own.
fn off_lattice(reading: &Reading, clarity: &Clarity) -> Option<Fault> {
    let Reading { walls, profiles, lattice, extent, .. } = reading;
    let cells = extent.cells(0) * extent.cells(1);
    let has_spur = |edge: Edge, forwards| {
        walls.standing[edge] && profiles.has_spur(edge, forwards, walls.levels.ink(edge, 0.6), lattice.thickness)
    };
    let inner = extent.inner_edges().flat_map(|edge| [(edge, false), (edge, true)]);
    let border = (0..4).flat_map(|side| extent.side(side).map(move |edge| (edge, side < 2)));
    let spurs = inner.chain(border).filter(|&(edge, forwards)| has_spur(edge, forwards)).count();
    log!("    spurs {spurs} half {} ", clarity.half_walls);
    // An unusual maze, and any small one, could be a chance pattern, so it must fit closely.
    let is_loose = if cells < FEW_CELLS {
        let is_attached = (0..4).any(|side| count(&walls.standing, extent.branches(side, false)) > 0);
        let is_clear =
            (clarity.confidence > 0.45 || clarity.convincing) && walls.levels.usual.1 > 2.8 * walls.levels.usual.0;
        let [across, down] = lattice.pitch_px();
        let is_squeezed =
            lattice.thickness > 0.35 && across.max(down) > 1.4 * across.min(down) && clarity.confidence < 0.6;
        !is_attached
            || is_squeezed
            || !is_clear
            || lattice.wander > 0.14
            || lattice.explained < if clarity.convincing { 0.72 } else { 0.78 }
            || (lattice.wander > 0.05 && lattice.explained < 0.9)
            || lattice.greatest_thickness > 2.0 * lattice.thickness + 0.08
    } else {
        !clarity.convincing && (lattice.explained < 0.85 || spurs > cells / 100)
    };
    let strays = spurs > cells / 40 || clarity.half_walls > 1 + cells / 16;
    (is_loose || strays || skips_lines(reading) || is_two_mazes(reading)).then_some(Fault::OffLattice)
}

/// At half the true pitch, every second line meets no wall of the other axis. A pencilled route may lie on it.
fn skips_lines(reading: &Reading) -> bool {
    let (extent, standing) = (reading.extent, &reading.walls.standing);
    let skips = |axis: usize, step: usize| {
        let (mut between, mut on) = (0, 0);
        for node in extent.inner_nodes().filter(|node| (node[1 - axis] - extent.from[1 - axis]).is_multiple_of(step)) {
            let walls = edges_at(node).map(|edge| standing[edge]);
            let (own, crossing) = (&walls[2 * axis..][..2], &walls[2 - 2 * axis..][..2]);
            let event = crossing[0] != crossing[1] || (crossing[0] && own.contains(&true));
            *(if (node[axis] - extent.from[axis]).is_multiple_of(step) { &mut on } else { &mut between }) +=
                usize::from(event);
        }
        let [own, other] = [axis, 1 - axis].map(|axis| reading.lattice.pitch_px()[axis]);
        on >= 2 && between * if other > 1.4 * own { 3 } else { 12 } < on
    };
    let unused = |axis: usize| {
        let mut used = vec![false; extent.cells(axis)];
        for node in extent.inner_nodes() {
            let walls = edges_at(node).map(|edge| standing[edge]);
            used[node[axis] - extent.from[axis]] |=
                walls[2 * axis] || walls[2 * axis + 1] || walls[2 - 2 * axis] != walls[3 - 2 * axis];
        }
        used[1..].iter().filter(|&&used| !used).count()
    };
    (0..2).any(|axis| 3 * unused(axis) > extent.cells(axis))
        || [2, 3].into_iter().any(|step| {
            (0..2).any(|axis| {
                extent.cells(axis) >= 3 * step && extent.cells(axis).is_multiple_of(step) && skips(axis, step)
            })
        })
}

fn incomplete_border(reading: &Reading) -> Option<Fault> {
    let broken = reading.broken_sides();
    broken.contains(&true).then_some(Fault::CutOff(broken))
}

/// A thumb or a glare leaves posts that no wall touches, on a patch that does not look like the paper around it.
fn covered(reading: &Reading) -> Option<Fault> {
    let (extent, walls) = (reading.extent, &reading.walls);
    let is_bare = |node: [usize; 2]| count(&walls.standing, edges_at(node).into_iter()) == 0;
    let look = |at: Point| {
        let pixel = reading.colours.at(at);
        (pixel.iter().map(|&channel| f32::from(channel)).sum::<f32>() / 3.0, reading.colours.paper.tint(pixel))
    };
    extent.inner_nodes().filter(|&node| is_bare(node)).find_map(|node| {
        let at = Point::new(node[0] as f32, node[1] as f32);
        // A knot in the wood or a post's hole is too small to hide a wall.
        let mut looks =
            [(0.0, 0.0), (0.3, 0.0), (-0.3, 0.0), (0.0, 0.3), (0.0, -0.3)].map(|(x, y)| look(at + Point::new(x, y)));
        looks.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (brightness, tint) = looks[2];
        // Paper is what shows in the open edges of the nearest posts that do have walls.
        let mut around = Vec::new();
        for reach in 1..=8 {
            for y in node[1].saturating_sub(reach).max(extent.from[1] + 1)..(node[1] + reach + 1).min(extent.to[1]) {
                for x in node[0].saturating_sub(reach).max(extent.from[0] + 1)..(node[0] + reach + 1).min(extent.to[0])
                {
                    if x.abs_diff(node[0]).max(y.abs_diff(node[1])) == reach && reach > 1 && !is_bare([x, y]) {
                        around.extend(
                            edges_at([x, y])
                                .into_iter()
                                .filter(|&edge| !walls.standing[edge])
                                .map(|edge| look(edge.middle())),
                        );
                    }
                }
            }
            if around.len() >= 40 {
                break;
            }
        }
        let range =
            |value: &dyn Fn(&(f32, Point)) -> f32| [0.25, 0.75].map(|share| quantile(around.iter().map(value), share));
        let beyond = |value: f32, [low, high]: [f32; 2]| (low - value).max(value - high).max(0.0);
        let shade = beyond(brightness, range(&|look| look.0)) / (brightness + 20.0);
        let hue = Point::new(beyond(tint.x, range(&|look| look.1.x)), beyond(tint.y, range(&|look| look.1.y))).length();
        let faded = edges_at(node).iter().any(|&edge| walls.levels.ink(edge, 1.0) < 0.6 * walls.levels.usual.1);
        if around.len() >= 4 && (shade > 0.1 || hue > 12.0 || faded) {
            log!("    bare {node:?} shade {shade} hue {hue} faded {faded}");
        }
        (around.len() >= 4 && (shade > 0.25 || hue > 20.0 || faded)).then(|| Fault::Covered(reading.cell_near(at)))
    })
}

/// Whether a reading has the make of a maze: most posts touch a wall, many walls end freely, and most cells connect.
fn is_convincing(reading: &Reading, clarity: &Clarity) -> bool {
    let (extent, standing) = (reading.extent, &reading.walls.standing);
    let seen: Vec<[bool; 4]> = extent
        .inner_nodes()
        .filter(|&[x, y]| reading.cells.shows(Point::new(x as f32, y as f32), 0.0))
        .map(|node| edges_at(node).map(|edge| standing[edge]))
        .collect();
    let share = |is_like: &dyn Fn(&[bool; 4]) -> bool| {
        seen.iter().filter(|post| is_like(post)).count() as f32 / seen.len() as f32
    };
    let posts = [0, 1, 2, 3, 4].map(|walls| share(&|post| post.iter().filter(|&&wall| wall).count() == walls));
    let bends = share(&|post| post[0] != post[1] && post[2] != post[3]);
    let cells = reading.maze.cells().len() as f32;
    let largest = regions(&reading.maze).sizes.into_iter().max().unwrap_or(0) as f32 / cells;
    log!("    posts {posts:.2?} largest {largest:.2}");
    let Lattice { explained, thickness, greatest_thickness, .. } = reading.lattice;
    let is_regular =
        explained > if thickness > 0.35 { 0.9 } else { 0.75 } && greatest_thickness < 3.0 * thickness + 0.1;
    let (open, wall) = reading.walls.levels.usual;
    let fits = is_regular
        && reading.lattice.wander < 0.15
        && wall > 2.5 * open
        && clarity.undecided_share < 0.07_f32.max(1.6 / cells)
        && (clarity.half_walls as f32) < 1.0 + 0.15 * cells;
    // Without a border, only the look of a true tree of walls tells a maze from a texture or a QR code.
    let is_tree = posts[0] < 0.05
        && posts[3] + 2.0 * posts[4] < posts[1] + 0.12
        && cells >= 30.0
        && explained > 0.88
        && wall > 4.0 * open;
    let broken = reading.broken_sides().into_iter().filter(|&broken| broken).count();
    let is_framed = broken <= usize::from(reading.lattice.thickness < 0.33) * 2;
    fits && (cells >= 50.0 || broken < 2 || is_tree)
        && cells >= 16.0
        && posts[0] < 0.25
        && posts[1] > 0.12
        && bends > 0.08
        && largest > 0.4
        && (is_tree || is_framed)
}

/// Ink that spreads well to both sides of a line is a picture or a blot, which may or may not hide a wall.
fn is_blot(reading: &Reading, edge: Edge) -> bool {
    let (thickness, wall) = (reading.lattice.greatest_thickness, reading.walls.levels.ink(edge, 0.6));
    let across = edge.across();
    let along = Point::new(across.y, across.x);
    let spreads = |offset: f32| {
        [-1.0, 1.0].iter().all(|sign| {
            reading.cells.ink_at(edge.middle() + along * offset + across * (sign * (thickness / 2.0 + 0.12))) > wall
        })
    };
    thickness < 0.35 && spreads(-0.06) && spreads(0.06)
}

/// Whether a bare lane, walled along both sides, runs right through: the gap between two mazes on a page.
fn is_two_mazes(reading: &Reading) -> bool {
    let (extent, standing) = (reading.extent, &reading.walls.standing);
    (0..2).any(|axis| {
        let across = |span: usize| {
            (extent.from[1 - axis]..=extent.to[1 - axis]).map(move |line| Edge { axis: 1 - axis, line, span })
        };
        let is_border = |line: usize| {
            5 * count(standing, extent.side(axis).map(|edge| Edge { line, ..edge })) >= 4 * extent.cells(1 - axis)
        };
        let spans = extent.from[axis] + LEAST_CELLS..extent.to[axis] - LEAST_CELLS;
        let lanes: Vec<usize> = spans.filter(|&span| count(standing, across(span)) == 0).collect();
        lanes.chunk_by(|a, b| a + 1 == *b).any(|lane| is_border(lane[0]) && is_border(lane[lane.len() - 1] + 1))
    })
}

/// Whether the floor changes its shade across many of the open edges.
fn has_seams(reading: &Reading) -> bool {
    let open = || reading.extent.inner_edges().filter(|&edge| !reading.walls.standing[edge]);
    let is_seam = |edge: &Edge| {
        let along = Point::new(edge.across().y, edge.across().x) * 0.12;
        let side = |across: f32| {
            [along, along * -1.0].map(|along| reading.cells.gray_at(edge.middle() + edge.across() * across + along))
        };
        let (before, after) = (side(-0.3), side(0.3));
        (0..2).all(|i| {
            before[i].min(after[i]) < Cells::shade_of(0.5 * reading.walls.levels.usual.1, before[i].max(after[i]))
        })
    };
    3 * open().filter(is_seam).count() > open().count()
}

/// A glare as bright as the paper shows only by the walls that fade out around a bare patch, and nowhere else.
fn wiped(reading: &Reading) -> Option<Fault> {
    let (extent, walls) = (reading.extent, &reading.walls);
    let bare: HashSet<[usize; 2]> =
        extent.inner_nodes().filter(|&node| count(&walls.standing, edges_at(node).into_iter()) == 0).collect();
    let first = *bare.iter().filter(|&&[x, y]| bare.contains(&[x + 1, y]) || bare.contains(&[x, y + 1])).min()?;
    let is_near = |edge: &Edge| {
        edge.ends().iter().any(|&[x, y]| {
            [[x, y], [x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].iter().any(|node| bare.contains(node))
        })
    };
    let usual_gap = 1.0 - reading.lattice.greatest_thickness;
    let is_faded = |&&edge: &&Edge| match walls.standing[edge] {
        true => walls.scaled[edge].is_some_and(|scaled| scaled < 0.72),
        false => reading.profiles.gap_cells(edge, walls.levels.ink(edge, 0.25)) < 0.68 * usual_gap,
    };
    let (near, far): (Vec<Edge>, Vec<Edge>) = extent.inner_edges().partition(is_near);
    let [faded_near, faded_far] = [&near, &far].map(|edges| edges.iter().filter(is_faded).count() as f32);
    let stands_out = faded_near / near.len() as f32 > 5.0 * (faded_far + 0.2) / (far.len() as f32 + 1.0);
    (faded_near >= 2.0 && stands_out)
        .then(|| Fault::Covered(reading.cell_near(Point::new(first[0] as f32, first[1] as f32))))
}

/// Whether ink bars every way through a seeming opening, as a hand-drawn border does that strays far off its line.
fn is_blocked(reading: &Reading, edge: Edge) -> bool {
    let (across, wall) = (edge.across(), reading.walls.levels.ink(edge, 0.55));
    let outwards = if edge.line == reading.extent.from[edge.axis] { -1.0 } else { 1.0 };
    // Outside print there may be a frame, a title or a table's edge.
    let steps_out = if reading.lattice.wander > 0.04 {
        20
    } else if reading.lattice.has_only_tops() {
        10
    } else {
        2
    };
    let bars = |offset: f32| {
        let from = edge.middle() + Point::new(across.y, across.x) * offset;
        (-10..=steps_out).any(|step| reading.cells.ink_at(from + across * (outwards * step as f32 / 32.0)) > wall)
    };
    [-0.35, -0.2, 0.0, 0.2, 0.35].into_iter().all(bars)
}

/// Whether the shade steps along the whole edge, by so much that a wall on the step would not show as ink:
/// a faint wall on a shadow's edge, or the top of a wall that is no darker than its side.
fn may_hide_in_a_step(reading: &Reading, edge: Edge) -> bool {
    let (across, wall) =
        (edge.across(), reading.walls.levels.ink(edge, if reading.lattice.has_only_tops() { 0.5 } else { 0.9 }));
    let reach = if reading.lattice.has_only_tops() { 0.06 } else { 0.05 + reading.lattice.thickness / 2.0 };
    let steps = |along: f32, sign: f32| {
        let at = edge.middle() + Point::new(across.y, across.x) * along;
        reading.cells.gray_at(at + across * (sign * reach))
            < Cells::shade_of(wall, reading.cells.gray_at(at - across * (sign * reach)))
    };
    reading.lattice.greatest_thickness < 0.3
        && [-1.0, 1.0].into_iter().any(|sign| [0.0, -0.35, 0.35].into_iter().all(|along| steps(along, sign)))
}
