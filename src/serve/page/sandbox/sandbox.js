// The section for drawing a grid and watching the searches on it.

import * as api from "../api.js";
import { Board } from "../board/board.js";
import { Cursor } from "../board/cursor.js";
import { endHandles } from "../board/handle.js";
import { button, element, input, select } from "../dom.js";
import { Downloads } from "../downloads.js";
import { centre } from "../maze.js";
import { Latest } from "../tasks.js";
import { Brush } from "./brush.js";
import { Player } from "./player.js";
import { Results } from "./results.js";
import { emptyGrid, onNewGrid } from "./sources.js";

/** @import { Point, Search } from "../api.js" */
/** @import { Maze } from "../maze.js" */

export class Sandbox {
  /** The grid as it came, which Reset brings back. */
  #loaded = emptyGrid();
  #maze = this.#loaded.copy();
  #tasks = new Latest();
  #board = new Board(element("sandbox-stage"));
  #player = new Player(this.#board);
  #results = new Results();
  #brush = new Brush(this.#board, () => this.#maze, () => this.#redraw());
  #ends = endHandles(this.#board, (end, point) => this.#place(end, point));
  #cursor = new Cursor(this.#board, {
    toggle: (wall) => this.#maze.set(wall, !this.#maze.has(wall)) && this.#redraw(),
    press: (cell) => this.#brush.begin(this.#maze, centre(cell))(centre(cell), true) && this.#redraw(),
    place: (end, point) => this.#place(end, point),
  });

  /** @param {() => Maze | null} justRead */
  constructor(justRead) {
    onNewGrid((maze) => this.load(maze), justRead);
    const player = this.#player;
    const chosen = () => [...select("algorithm").selectedOptions];
    const actions = {
      run: () => this.#search(chosen(), () => (input("animate").checked ? player.play() : player.finish())),
      step: () => (player.isUnderWay ? player.step() : this.#search(chosen(), () => player.step())),
      "run-all": () => this.#search([...select("algorithm").options], () => player.finish()),
      reset: () => this.load(this.#loaded),
    };
    for (const [id, action] of Object.entries(actions)) button(id).addEventListener("click", action);
    new Downloads(element("sandbox-downloads"), async (format) => {
      const response = await api.post("solve", this.#maze.toJson(), { format, algorithm: select("algorithm").value });
      return { stem: "maze", response };
    });
    input("animate").checked = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#redraw();
  }

  /** @param {Maze} maze */
  load(maze) {
    [this.#loaded, this.#maze] = [maze.copy(), maze.copy()];
    this.#board.zoomTo(1);
    this.#redraw();
  }

  /**
   * @param {"start" | "end"} end
   * @param {Point} point
   */
  #place(end, point) {
    this.#maze.place(end, point);
    this.#redraw();
  }

  /** After any change to the grid, since what was found on it no longer holds. */
  #redraw() {
    this.#tasks.cancel();
    this.#player.stop("Draw walls and bombs, then run a search.");
    this.#results.clear();
    this.#board.showDrawing(this.#maze);
    this.#board.drawGoals(this.#maze);
    this.#ends.start.show(centre(this.#maze.start));
    this.#ends.end.show(centre(this.#maze.goals[0]));
    this.#cursor.show(this.#maze);
  }

  /**
   * @param {HTMLOptionElement[]} algorithms
   * @param {() => void} begin Sets the player going, once it holds a search.
   */
  #search(algorithms, begin) {
    this.#tasks.run(async (signal) => {
      for (const algorithm of algorithms) {
        this.#cue(algorithm, await api.search(this.#maze.toJson(), algorithm.value, signal));
        begin();
      }
    });
  }

  /**
   * @param {HTMLOptionElement} algorithm
   * @param {Search} search
   */
  #cue(algorithm, search) {
    const showAgain = () => {
      this.#cue(algorithm, search);
      this.#player.finish();
    };
    algorithm.selected = true;
    this.#player.load(this.#maze, search, () => this.#results.keep(algorithm.text, this.#maze, search, showAgain));
  }
}
