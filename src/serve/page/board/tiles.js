// A canvas of one pixel a cell, which stays quick where there are a million of them.

import { make } from "../dom.js";

/** @import { Maze } from "../maze.js" */

const PAPER = [255, 255, 255];
const INK = [43, 48, 61];
export const ROUTE = [230, 20, 30];
/** Visited from the start, and from the end. */
export const FRONTS = [[165, 205, 255], [255, 205, 130]];

export class Tiles {
  canvas = make("canvas");
  #pixels = new ImageData(1, 1);

  /** @param {Maze} maze */
  reset(maze) {
    [this.canvas.width, this.canvas.height] = [maze.cols, maze.rows];
    this.#pixels = new ImageData(maze.cols, maze.rows);
    this.#pixels.data.fill(255);
    maze.cells.forEach((code, index) => this.paint(index, maze.hasTiles && code ? INK : PAPER));
    this.show();
  }

  /**
   * @param {number} index
   * @param {number[]} colour
   */
  paint(index, colour) {
    this.#pixels.data.set(colour, 4 * index);
  }

  show() {
    this.canvas.getContext("2d")?.putImageData(this.#pixels, 0, 0);
  }
}
