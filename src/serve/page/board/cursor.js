// Editing a maze from the keyboard.

import { element } from "../dom.js";
import { SIDES, beside, centre } from "../maze.js";
import { square } from "./shapes.js";

/** @import { Cell, Point, Side } from "../api.js" */
/** @import { Maze, Wall } from "../maze.js" */
/** @import { Board } from "./board.js" */
/**
 * @typedef {object} Editor
 * @property {(wall: Wall) => void} toggle
 * @property {(cell: Cell) => void} press
 * @property {(end: "start" | "end", point: Point) => void} place
 */

/** @type {Map<string, Side>} */
export const ARROWS = new Map([
  ["ArrowLeft", "left"],
  ["ArrowUp", "up"],
  ["ArrowRight", "right"],
  ["ArrowDown", "down"],
]);

export class Cursor {
  /** @type {Cell} */
  #cell = [0, 0];
  /** @type {Maze | null} */
  #maze = null;
  #board;

  /**
   * @param {Board} board
   * @param {Editor} editor
   */
  constructor(board, editor) {
    this.#board = board;
    board.root.addEventListener("keydown", (event) => {
      const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
      if (!this.#maze || event.target !== board.root || !isPlain || !this.#obey(event, editor)) return;
      event.preventDefault();
      this.show(this.#maze);
      board.scrollTo("cursor");
      element("spoken").textContent = describe(this.#maze, this.#cell);
    });
  }

  /** @param {Maze | null} maze Null where there are no cells to edit. */
  show(maze) {
    this.#maze = maze;
    this.#board.root.tabIndex = maze ? 0 : -1;
    if (!maze) return;
    this.#cell = maze.nearestCell(centre(this.#cell));
    this.#board.draw("cursor", [square(this.#cell)]);
  }

  /**
   * Tells whether the key meant anything.
   * @param {KeyboardEvent} event
   * @param {Editor} editor
   */
  #obey({ key, shiftKey }, editor) {
    const [cell, side] = [this.#cell, ARROWS.get(key)];
    if (side && shiftKey && !this.#maze?.hasTiles) editor.toggle({ cell, side });
    else if (side) this.#cell = beside(cell, side);
    else if (key === " " || key === "Enter") editor.press(cell);
    else if (key.toLowerCase() === "s") editor.place("start", centre(cell));
    else if (key.toLowerCase() === "e") editor.place("end", centre(cell));
    else return false;
    return true;
  }
}

/** @type {(maze: Maze, cell: Cell) => string} */
function describe(maze, cell) {
  const sides = /** @type {Side[]} */ (Object.keys(SIDES)).filter((side) => maze.has({ cell, side }));
  const walls = maze.hasTiles ? "wall" : `walls ${sides.join(", ")}`;
  const bomb = maze.costs[maze.index(cell)] > 1 ? ", bomb" : "";
  return `Row ${cell[0]}, column ${cell[1]}: ${sides.length ? walls : "open"}${bomb}`;
}
