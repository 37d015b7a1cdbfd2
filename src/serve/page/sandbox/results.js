// The searches that have run on this grid, side by side.

import { FRONTS, ROUTE, Tiles } from "../board/tiles.js";
import { element, make } from "../dom.js";
import { numeral } from "../wording.js";

/** @import { Search } from "../api.js" */
/** @import { Maze } from "../maze.js" */

export class Results {
  /** @type {Map<string, HTMLElement>} */
  #rows = new Map();

  /**
   * Adds a search unless it has run before, and marks it as the one on the board.
   * @param {string} name
   * @param {Maze} maze
   * @param {Search} search
   * @param {() => void} onChoose
   */
  keep(name, maze, search, onChoose) {
    if (!this.#rows.has(name)) {
      const { cost = 0, path } = search.report;
      const chooser = make("button", { onclick: onChoose }, thumbnail(maze, search), name);
      const route = path ? [cost, path.length].map(figure) : [make("td", { colSpan: 2 }, "No route")];
      const row = make("tr", {}, make("th", { scope: "row" }, chooser), ...route, figure(search.visits.length));
      this.#rows.set(name, element("results").appendChild(row));
    }
    this.#rows.forEach((row, other) => (row.ariaCurrent = String(other === name)));
    this.#show();
  }

  clear() {
    this.#rows.clear();
    element("results").replaceChildren();
    this.#show();
  }

  #show() {
    element("results-table").hidden = this.#rows.size === 0;
    element("no-results").hidden = this.#rows.size > 0;
  }
}

/** @param {number} count */
function figure(count) {
  return make("td", {}, numeral(count));
}

/** @type {(maze: Maze, search: Search) => HTMLCanvasElement} */
function thumbnail(maze, { report, visits, fronts }) {
  const tiles = new Tiles();
  tiles.reset(maze);
  visits.forEach((index, visit) => tiles.paint(index, FRONTS[fronts[visit]]));
  report.path?.forEach((cell) => tiles.paint(maze.index(cell), ROUTE));
  tiles.show();
  return tiles.canvas;
}
