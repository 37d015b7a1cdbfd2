// Plays a search back: the cells in the order of their visits, and then the route.

import { square } from "../board/shapes.js";
import { FRONTS } from "../board/tiles.js";
import { button, element, input } from "../dom.js";
import { counted, numeral } from "../wording.js";

/** @import { Search } from "../api.js" */
/** @import { Board } from "../board/board.js" */
/** @import { Maze } from "../maze.js" */

/** At the middle speed a search takes this long at most, and a small one goes at `LEAST_RATE` cells a second. */
const USUAL_SECONDS = 5;
const LEAST_RATE = 50;

export class Player {
  /** @type {{maze: Maze, search: Search, shown: number, onEnd: () => void} | null} */
  #playing = null;
  /** The pending animation frame, or 0 while paused. */
  #frame = 0;
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    button("pause").addEventListener("click", () => (this.#frame ? this.#pause() : this.play()));
  }

  get isUnderWay() {
    return this.#playing !== null;
  }

  /**
   * Stands before the first visit.
   * @param {Maze} maze
   * @param {Search} search
   * @param {() => void} onEnd
   */
  load(maze, search, onEnd) {
    this.#playing = { maze, search, shown: 0, onEnd };
    this.#board.tiles.reset(maze);
    this.#board.drawPath([]);
    this.#pause();
  }

  play() {
    let [last, owed] = [performance.now(), 0];
    const tick = () => {
      const usual = Math.max(LEAST_RATE, (this.#playing?.search.visits.length ?? 0) / USUAL_SECONDS);
      const now = performance.now();
      owed += (usual * 2 ** input("speed").valueAsNumber * (now - last)) / 1000;
      last = now;
      this.#frame = requestAnimationFrame(tick);
      this.#advance(Math.floor(owed));
      owed %= 1;
    };
    this.#frame = requestAnimationFrame(tick);
    this.#showControls();
  }

  step() {
    this.#pause();
    this.#advance(1);
  }

  finish() {
    this.#advance(Infinity);
  }

  /** @param {string} words What to say in place of an outcome. */
  stop(words) {
    this.#playing = null;
    this.#pause();
    this.#board.draw("head", []);
    element("outcome").textContent = words;
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#showControls();
  }

  /** @param {number} count */
  #advance(count) {
    const playing = this.#playing;
    if (!playing || count === 0) return;
    const { visits, fronts, report } = playing.search;
    for (const last = Math.min(playing.shown + count, visits.length); playing.shown < last; playing.shown++) {
      this.#board.tiles.paint(visits[playing.shown], FRONTS[fronts[playing.shown]]);
    }
    this.#board.tiles.show();
    if (playing.shown < visits.length) {
      this.#board.draw("head", [square(playing.maze.cellOf(visits[playing.shown - 1]))]);
      element("outcome").textContent = `Searching: ${counted(playing.shown, "cell")} visited.`;
      return;
    }
    const { path, cost = 0 } = report;
    const found = path ? `Cost ${numeral(cost)}, ${counted(path.length, "cell")} on the route` : "There is no route";
    this.stop(`${found}; ${counted(visits.length, "cell")} visited.`);
    this.#board.drawPath(path ?? []);
    playing.onEnd();
  }

  #showControls() {
    button("pause").disabled = !this.isUnderWay;
    button("pause").textContent = this.isUnderWay && !this.#frame ? "Resume" : "Pause";
    // A screen reader is told the outcome, and not every count on the way.
    element("outcome").ariaBusy = String(this.#frame !== 0);
  }
}
