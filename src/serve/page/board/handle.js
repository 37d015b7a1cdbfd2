// A mark on the board that is dragged, or moved with the arrow keys.

import { make } from "../dom.js";
import { SIDES, clamp } from "../maze.js";
import { ARROWS } from "./cursor.js";

/** @import { Point } from "../api.js" */
/** @import { Board } from "./board.js" */

/** With Shift, an arrow key goes this many times as far. */
const STRIDE = 5;

export class Handle {
  /** @type {Point} */
  point = [0, 0];
  /** How far an arrow key moves it. */
  step = 1;
  #board;
  #button;

  /**
   * @param {Board} board
   * @param {{label: string, look: string, letter?: string}} appearance
   * @param {(point: Point) => void} onDrop Should `show` it at the place that it settles in.
   * @param {(point: Point) => void} [onDrag]
   */
  constructor(board, { label, look, letter = "" }, onDrop, onDrag) {
    this.#board = board;
    const button = make("button", { className: `handle ${look}`, ariaLabel: label, hidden: true }, letter);
    this.#button = board.root.appendChild(button);
    let hasMoved = false;
    // The board must not take a press on a handle for one on a wall.
    button.addEventListener("click", (event) => event.stopPropagation());
    button.addEventListener("pointerdown", (event) => {
      event.stopPropagation();
      button.setPointerCapture(event.pointerId);
    });
    button.addEventListener("pointermove", (event) => {
      event.stopPropagation();
      if (!button.hasPointerCapture(event.pointerId)) return;
      hasMoved = true;
      this.show(board.pointAt(event));
      onDrag?.(this.point);
    });
    button.addEventListener("lostpointercapture", () => {
      if (hasMoved) onDrop(this.point);
      hasMoved = false;
    });
    button.addEventListener("keydown", (event) => {
      const side = ARROWS.get(event.key);
      if (!side) return;
      event.preventDefault();
      const [down, across] = SIDES[side].step.map((unit) => unit * this.step * (event.shiftKey ? STRIDE : 1));
      onDrop([this.point[0] + across, this.point[1] + down]);
    });
  }

  /** @param {Point | undefined} point Without one it is hidden. */
  show(point) {
    this.#button.hidden = !point;
    if (!point) return;
    this.point = point;
    const [left, top] = this.#board.percent(point).map((share) => `${clamp(share, 0, 100)}%`);
    Object.assign(this.#button.style, { left, top });
  }
}

/**
 * The start and the end.
 * @param {Board} board
 * @param {(end: "start" | "end", point: Point) => void} onDrop
 */
export function endHandles(board, onDrop) {
  return {
    start: new Handle(board, { label: "Start", look: "start", letter: "S" }, (point) => onDrop("start", point)),
    end: new Handle(board, { label: "End", look: "end", letter: "E" }, (point) => onDrop("end", point)),
  };
}
