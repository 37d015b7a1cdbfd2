// A maze that is being edited: its walls, its costs and its ends.

/** @import { Cell, Point, Reading, Side } from "./api.js" */
/** @typedef {{cell: Cell, side?: Side}} Wall A side of a cell, or without one a whole tile. */

/** @type {Record<Side, {bit: number, step: Cell, opposite: Side}>} */
export const SIDES = {
  left: { bit: 1, step: [0, -1], opposite: "right" },
  up: { bit: 2, step: [-1, 0], opposite: "down" },
  right: { bit: 4, step: [0, 1], opposite: "left" },
  down: { bit: 8, step: [1, 0], opposite: "up" },
};

/** @type {(cell: Cell) => Point} */
export const centre = ([row, col]) => [col + 0.5, row + 0.5];
/** @type {(cell: Cell, side: Side) => Cell} */
export const beside = ([row, col], side) => [row + SIDES[side].step[0], col + SIDES[side].step[1]];
/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Maze {
  /**
   * A maze with no walls, from one corner to the other.
   * @param {boolean} hasTiles Whether whole tiles are wall, rather than the sides of cells.
   * @param {number} rows
   * @param {number} cols
   */
  constructor(hasTiles, rows, cols) {
    this.hasTiles = hasTiles;
    this.rows = rows;
    this.cols = cols;
    /** Wall codes, or 1 for a wall tile. */
    this.cells = new Uint8Array(rows * cols);
    this.costs = new Uint8Array(rows * cols).fill(1);
    /** @type {Cell} */
    this.start = [0, 0];
    /** @type {Cell[]} */
    this.goals = [[rows - 1, cols - 1]];
  }

  /**
   * Null where the report has no array.
   * @param {Pick<Reading, "report" | "start" | "goals">} reading
   */
  static of({ report, start, goals }) {
    const array = report.walls ?? report.tiles ?? report.guess;
    if (!array) return null;
    const maze = new Maze(report.kind === "block", array.length, array[0].length);
    array.forEach((cells, row) => maze.cells.set(cells, row * maze.cols));
    report.costs?.forEach((costs, row) => maze.costs.set(costs, row * maze.cols));
    maze.start = start ?? maze.cellOf(Math.max(maze.hasTiles ? maze.cells.indexOf(0) : 0, 0));
    if (goals?.length) maze.goals = goals;
    else if (maze.hasTiles) maze.goals = [maze.cellOf(Math.max(maze.cells.lastIndexOf(0), 0))];
    return maze;
  }

  /** @returns {Maze} */
  copy() {
    return Object.assign(new Maze(this.hasTiles, 0, 0), structuredClone({ ...this }));
  }

  /** @param {Cell} cell */
  index([row, col]) {
    return row * this.cols + col;
  }

  /** @type {(index: number) => Cell} */
  cellOf(index) {
    return [Math.floor(index / this.cols), index % this.cols];
  }

  /** @param {Cell} cell */
  contains([row, col]) {
    return row >= 0 && col >= 0 && row < this.rows && col < this.cols;
  }

  /** @type {(point: Point) => Cell} */
  nearestCell([x, y]) {
    return [clamp(Math.floor(y), 0, this.rows - 1), clamp(Math.floor(x), 0, this.cols - 1)];
  }

  /** @type {(point: Point) => Wall} */
  nearestWall(point) {
    const cell = this.nearestCell(point);
    if (this.hasTiles) return { cell };
    const [x, y] = [point[0] - centre(cell)[0], point[1] - centre(cell)[1]];
    if (Math.abs(x) > Math.abs(y)) return { cell, side: x < 0 ? "left" : "right" };
    return { cell, side: y < 0 ? "up" : "down" };
  }

  /** @param {Wall} wall */
  has({ cell, side }) {
    const code = this.cells[this.index(cell)];
    return this.hasTiles ? code === 1 : side !== undefined && (code & SIDES[side].bit) !== 0;
  }

  /**
   * Builds or removes a wall, and tells whether that changed anything. No tile is built on an end.
   * @param {Wall} wall
   * @param {boolean} built
   */
  set({ cell, side }, built) {
    if (this.has({ cell, side }) === built) return false;
    const index = this.index(cell);
    if (this.hasTiles) {
      if ([this.start, ...this.goals].some((end) => this.index(end) === index)) return false;
      [this.cells[index], this.costs[index]] = [Number(built), 1];
      return true;
    }
    if (!side) return false;
    this.cells[index] ^= SIDES[side].bit;
    const next = beside(cell, side);
    if (this.contains(next)) this.cells[this.index(next)] ^= SIDES[SIDES[side].opposite].bit;
    return true;
  }

  /**
   * Puts an end in the cell at a point, or in one next to it where that is a wall tile. Tells whether it could.
   * @param {"start" | "end"} end
   * @param {Point} point
   */
  place(end, point) {
    const around = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => this.nearestCell([point[0] + x, point[1] + y])));
    const distance = (/** @type {Cell} */ cell) => Math.hypot(centre(cell)[0] - point[0], centre(cell)[1] - point[1]);
    const [road] = around.filter((cell) => !this.has({ cell })).sort((a, b) => distance(a) - distance(b));
    if (!road) return false;
    if (end === "start") this.start = road;
    else this.goals = [road];
    return true;
  }

  /**
   * Every place for a wall at which the test holds, each of them once.
   * @param {(wall: Wall) => boolean} test
   */
  wallsWhere(test) {
    /** @type {Wall[]} */
    const walls = [];
    const offer = (/** @type {Wall} */ wall) => test(wall) && walls.push(wall);
    for (let index = 0; index < this.cells.length; index++) {
      const cell = this.cellOf(index);
      if (this.hasTiles) {
        offer({ cell });
        continue;
      }
      offer({ cell, side: "left" });
      offer({ cell, side: "up" });
      if (cell[1] === this.cols - 1) offer({ cell, side: "right" });
      if (cell[0] === this.rows - 1) offer({ cell, side: "down" });
    }
    return walls;
  }

  /** One line, in the form of a report. */
  toJson() {
    const table = (/** @type {Uint8Array} */ values) =>
      Array.from({ length: this.rows }, (_, row) => [...values.subarray(row * this.cols, (row + 1) * this.cols)]);
    const costs = this.costs.some((cost) => cost !== 1) ? table(this.costs) : undefined;
    const array = { [this.hasTiles ? "tiles" : "walls"]: table(this.cells) };
    return JSON.stringify({ ...array, costs, start: this.start, goals: this.goals });
  }
}
