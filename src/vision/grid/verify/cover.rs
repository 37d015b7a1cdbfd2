//! Whether something hides walls. What is hidden reads as open, so it leaves posts that no wall touches.
//! Mazes with rooms have such posts too, but on plain paper and among crisp walls.

use std::collections::BTreeSet;

use crate::geometry::Point;
use crate::maze::Cell;
use crate::vision::grid::edges::{Edge, edges_at};
use crate::vision::grid::reading::Reading;
use crate::vision::quantile::quantile;
use crate::vision::threshold::BLACK_LEVEL;

/// A thumb differs from the paper round it by more than this share in brightness, or this distance in colour.
const OTHER_SHADE: f32 = 0.25;
const OTHER_TINT: f32 = 20.0;
/// Walls that have faded to this share of the usual are going under a glare.
const FADED: f32 = 0.6;
/// How far from a bare post, in cells, the paper is looked for.
const FURTHEST_CELLS: usize = 8;

type Node = [usize; 2];

pub fn covered_cell(reading: &Reading) -> Option<Cell> {
    let bare: BTreeSet<Node> = reading
        .extent
        .inner_nodes()
        .filter(|&node| reading.walls.standing.count(edges_at(node).into_iter()) == 0)
        .collect();
    // A thumb or a glare is several cells wide in a large maze, so some of its posts will do.
    let mut some = bare.iter().step_by(1 + bare.len() / 200).copied();
    let [x, y] = some.find(|&node| is_unlike_paper(reading, node, &bare)).or_else(|| wiped_node(reading, &bare))?;
    Some(reading.cell_near(Point::new(x as f32, y as f32)))
}

fn is_unlike_paper(reading: &Reading, node: Node, bare: &BTreeSet<Node>) -> bool {
    let look = |at: Point| {
        let pixel = reading.colours.at(at);
        let tint = reading.colours.paper.tint(pixel);
        [pixel.iter().map(|&channel| f32::from(channel)).sum::<f32>() / 3.0, tint.x, tint.y]
    };
    // A knot in the wood or a post's hole is too small to hide a wall.
    let mut looks = [(0.0, 0.0), (0.3, 0.0), (-0.3, 0.0), (0.0, 0.3), (0.0, -0.3)]
        .map(|(x, y)| look(Point::new(node[0] as f32 + x, node[1] as f32 + y)));
    looks.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let (own, around): (_, Vec<_>) =
        (looks[2], open_edges_around(reading, node, bare).into_iter().map(|edge| look(edge.middle())).collect());
    let [shade, red, green] = [0, 1, 2].map(|i| {
        let [low, high] = [0.25, 0.75].map(|share| quantile(around.iter().map(|look| look[i]), share));
        (low - own[i]).max(own[i] - high).max(0.0)
    });
    let levels = &reading.walls.levels;
    let is_faded = edges_at(node).iter().any(|&edge| levels.ink(edge, 1.0) < FADED * levels.usual.wall);
    around.len() >= 4 && (shade > OTHER_SHADE * (own[0] + BLACK_LEVEL) || red.hypot(green) > OTHER_TINT || is_faded)
}

/// Paper is what shows in the open edges of the nearest posts that do have walls.
fn open_edges_around(reading: &Reading, node: Node, bare: &BTreeSet<Node>) -> Vec<Edge> {
    let mut open = Vec::new();
    for reach in 2..=FURTHEST_CELLS {
        let ring = reading
            .extent
            .around(node, reach + 1)
            .inner_nodes()
            .filter(|other| other[0].abs_diff(node[0]).max(other[1].abs_diff(node[1])) == reach);
        open.extend(
            ring.filter(|other| !bare.contains(other)).flat_map(edges_at).filter(|&edge| !reading.walls.standing[edge]),
        );
        if open.len() >= 40 {
            break;
        }
    }
    open
}

/// A glare as bright as the paper shows only by the walls that fade out around a bare patch, and nowhere else.
fn wiped_node(reading: &Reading, bare: &BTreeSet<Node>) -> Option<Node> {
    let first = *bare.iter().find(|&&[x, y]| bare.contains(&[x + 1, y]) || bare.contains(&[x, y + 1]))?;
    let is_near = |edge: &Edge| {
        edge.ends().iter().any(|&[x, y]| {
            [[x, y], [x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].iter().any(|node| bare.contains(node))
        })
    };
    let is_faded = |&&edge: &&Edge| match reading.walls.standing[edge] {
        true => reading.walls.scaled[edge].is_some_and(|scaled| scaled < 0.72),
        false => reading.gap(edge, 0.25) < 0.68,
    };
    let (near, far): (Vec<Edge>, Vec<Edge>) = reading.extent.inner_edges().partition(is_near);
    let [faded_near, faded_far] = [&near, &far].map(|edges| edges.iter().filter(is_faded).count() as f32);
    let stands_out = faded_near / near.len() as f32 > 5.0 * (faded_far + 0.2) / (far.len() as f32 + 1.0);
    (faded_near >= 2.0 && stands_out).then_some(first)
}
