// Drawing on the grid with the chosen tool.

import { between } from "../board/projection.js";
import { Choice } from "../dom.js";
import { centre } from "../maze.js";

/** @import { Point } from "../api.js" */
/** @import { Board } from "../board/board.js" */
/** @import { Maze } from "../maze.js" */
/** @typedef {(point: Point, isPress: boolean) => boolean} Stroke Tells whether it changed anything. */

const BOMB_COST = 3;
/** A drag is applied at every so many cells along its way, so that a quick one leaves no gaps. */
const SPACING = 0.2;
/** A drag takes a thin wall only near its middle, and so leaves alone the walls that meet its ends. */
const WALL_REACH = 0.3;

export class Brush {
  #tool = new Choice("tool");
  /** @type {{stroke: Stroke, last: Point} | null} */
  #drag = null;

  /**
   * @param {Board} board
   * @param {() => Maze} maze
   * @param {() => void} onChange
   */
  constructor(board, maze, onChange) {
    const { root } = board;
    root.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || !event.isPrimary) return;
      root.setPointerCapture(event.pointerId);
      const point = board.pointAt(event);
      this.#drag = { stroke: this.begin(maze(), point), last: point };
      if (this.#drag.stroke(point, true)) onChange();
    });
    root.addEventListener("pointermove", (event) => {
      if (!this.#drag || !event.isPrimary) return;
      const [{ stroke, last }, point] = [this.#drag, board.pointAt(event)];
      const count = Math.ceil(Math.hypot(point[0] - last[0], point[1] - last[1]) / SPACING);
      const way = Array.from({ length: count }, (_, done) => between(last, point, (done + 1) / count));
      this.#drag.last = point;
      if (way.map((passed) => stroke(passed, false)).includes(true)) onChange();
    });
    root.addEventListener("lostpointercapture", () => (this.#drag = null));
  }

  /**
   * A stroke that begins on what the tool draws takes it away instead.
   * @type {(maze: Maze, from: Point) => Stroke}
   */
  begin(maze, from) {
    const tool = this.#tool.value;
    if (tool === "start" || tool === "end") return (point) => maze.place(tool, point);
    if (tool === "bomb") {
      const cost = maze.costs[maze.index(maze.nearestCell(from))] === 1 ? BOMB_COST : 1;
      return (point) => setCost(maze, point, cost);
    }
    if (tool === "erase") {
      return (point) => setCost(maze, point, 1) || (isOnWall(maze, point) && setWall(maze, point, false));
    }
    const built = !maze.has(maze.nearestWall(from));
    return (point, isPress) => (isPress || isOnWall(maze, point)) && setWall(maze, point, built);
  }
}

/** @type {(maze: Maze, point: Point, built: boolean) => boolean} */
function setWall(maze, point, built) {
  return maze.set(maze.nearestWall(point), built);
}

/** @type {(maze: Maze, point: Point, cost: number) => boolean} */
function setCost(maze, point, cost) {
  const cell = maze.nearestCell(point);
  if (maze.has({ cell }) || maze.costs[maze.index(cell)] === cost) return false;
  maze.costs[maze.index(cell)] = cost;
  return true;
}

/** @type {(maze: Maze, point: Point) => boolean} */
function isOnWall(maze, point) {
  const offsets = centre(maze.nearestCell(point)).map((middle, axis) => Math.abs(point[axis] - middle));
  return maze.hasTiles || Math.hypot(Math.min(...offsets), 0.5 - Math.max(...offsets)) < WALL_REACH;
}
