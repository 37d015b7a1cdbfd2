// Where a maze's points lie on what is shown. A point's x counts columns, and its y rows.

import { clamp } from "../maze.js";

/** @import { Point } from "../api.js" */
/** @typedef {[x: number, y: number, width: number, height: number]} Box */
/**
 * @typedef {object} Projection
 * @property {Box} box What is shown, in the view's units.
 * @property {number} pitch A cell's width in those units.
 * @property {(point: Point) => Point} toView
 * @property {(point: Point) => Point} fromView
 */

/** A mesh is nearly linear, so Newton's method needs few rounds. */
const NEWTON_ROUNDS = 12;
const NUDGE = 0.01;

/** @type {(box: Box, pitch: number) => Projection} */
export const flat = (box, pitch) => ({ box, pitch, toView: (point) => point, fromView: (point) => point });

/**
 * A maze that lies in a photo, through evenly spaced nodes.
 * @type {(box: Box, mesh: Point[][], size: {rows: number, cols: number}) => Projection}
 */
export function meshed(box, mesh, { rows, cols }) {
  const [down, across] = [mesh.length - 1, mesh[0].length - 1];
  /** @type {(point: Point) => Point} */
  const toView = ([x, y]) => {
    const [u, v] = [(x * across) / cols, (y * down) / rows];
    const [col, row] = [clamp(Math.floor(u), 0, across - 1), clamp(Math.floor(v), 0, down - 1)];
    const along = (/** @type {Point[]} */ nodes) => between(nodes[col], nodes[col + 1], u - col);
    return between(along(mesh[row]), along(mesh[row + 1]), v - row);
  };
  /** @type {Point} */
  const middle = [cols / 2, rows / 2];
  const pitch = Math.min(...slopes(toView, middle).map((slope) => Math.hypot(...slope)));
  return { box, pitch, toView, fromView: (target) => invert(toView, target, middle) };
}

/** @type {(from: Point, to: Point, share: number) => Point} */
export function between(from, to, share) {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

/** @type {(map: (point: Point) => Point, at: Point) => Point[]} */
function slopes(map, [x, y]) {
  const here = map([x, y]);
  return [map([x + NUDGE, y]), map([x, y + NUDGE])].map(([u, v]) => [(u - here[0]) / NUDGE, (v - here[1]) / NUDGE]);
}

/** @type {(map: (point: Point) => Point, target: Point, guess: Point) => Point} */
function invert(map, target, guess) {
  for (let round = 0; round < NEWTON_ROUNDS; round++) {
    const [[a, c], [b, d]] = slopes(map, guess);
    const [u, v] = map(guess).map((at, axis) => target[axis] - at);
    const determinant = a * d - b * c;
    if (!determinant) break;
    guess = [guess[0] + (d * u - b * v) / determinant, guess[1] + (a * v - c * u) / determinant];
  }
  return guess;
}
