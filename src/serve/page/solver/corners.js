// The four corners that the user drags round a maze.

import { Handle } from "../board/handle.js";
import { clamp } from "../maze.js";

/** @import { Photo, Point } from "../api.js" */
/** @import { Board } from "../board/board.js" */

const NAMES = ["Top-left", "Top-right", "Bottom-right", "Bottom-left"];
/** Where they begin if the reader has no better idea, as shares of the photo. */
const INSET = [[0.15, 0.15], [0.85, 0.15], [0.85, 0.85], [0.15, 0.85]];
/** An arrow key moves a corner by this share of the photo. */
const STEP = 1 / 300;

export class Corners {
  /** @type {Point[]} */
  points = [];
  #size = [1, 1];
  #board;
  #handles;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    this.#handles = NAMES.map((name, corner) => {
      const move = (/** @type {Point} */ [x, y]) => {
        this.points[corner] = [clamp(x, 0, this.#size[0]), clamp(y, 0, this.#size[1])];
        this.show(true);
      };
      return new Handle(board, { label: `${name} corner`, look: "corner" }, move, move);
    });
  }

  /**
   * @param {Photo} photo
   * @param {Point[]} [known]
   */
  begin({ width, height }, known) {
    this.#size = [width, height];
    this.points = known ? [...known] : INSET.map(([x, y]) => [x * width, y * height]);
    for (const handle of this.#handles) handle.step = STEP * Math.max(width, height);
  }

  /** @param {boolean} isShown */
  show(isShown) {
    this.#handles.forEach((handle, corner) => handle.show(isShown ? this.points[corner] : undefined));
    this.#board.draw("frame", isShown ? [[...this.points, this.points[0]]] : []);
  }
}
