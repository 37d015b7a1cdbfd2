// The parts of a maze as lines of points.

/** @import { Cell, Point } from "../api.js" */
/** @import { Maze, Wall } from "../maze.js" */

/** @type {(cell: Cell) => Point[]} */
export function square([y, x]) {
  return [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]];
}

/** @type {(wall: Wall) => Point[]} */
export function outline({ cell, side }) {
  if (!side) return square(cell);
  const first = ["up", "right", "down", "left"].indexOf(side);
  return square(cell).slice(first, first + 2);
}

/** @type {(maze: Maze) => Point[][]} */
export function thinWalls(maze) {
  return maze.hasTiles ? [] : maze.wallsWhere((wall) => maze.has(wall)).map(outline);
}

/** @type {(maze: Maze) => Point[][]} */
export function gridLines({ rows, cols }) {
  /** @type {Point[][]} */
  const lines = [];
  for (let y = 0; y <= rows; y++) lines.push([[0, y], [cols, y]]);
  for (let x = 0; x <= cols; x++) lines.push([[x, 0], [x, rows]]);
  return lines;
}

const BALL = Array.from({ length: 17 }, (_, corner) => (corner * Math.PI) / 8).map((angle) => [
  0.47 + 0.21 * Math.cos(angle),
  0.57 + 0.21 * Math.sin(angle),
]);
const FUSE = [[0.58, 0.42], [0.69, 0.24], [0.8, 0.22], [0.69, 0.24]];

/**
 * A bomb in each cell that costs more to enter.
 * @type {(maze: Maze) => Point[][]}
 */
export function bombs(maze) {
  /** @type {Point[][]} */
  const lines = [];
  maze.costs.forEach((cost, index) => {
    if (cost === 1) return;
    const [row, col] = maze.cellOf(index);
    for (const part of [BALL, FUSE]) lines.push(part.map(([x, y]) => [col + x, row + y]));
  });
  return lines;
}
