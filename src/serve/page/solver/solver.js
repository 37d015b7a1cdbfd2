// The section that solves a file, and lets the user mend what was read.

import { button, element, input } from "../dom.js";
import { Downloads } from "../downloads.js";
import { Maze, beside } from "../maze.js";
import { Latest } from "../tasks.js";
import { showPanel } from "./panel.js";
import { Puzzle } from "./puzzle.js";
import { Stage } from "./stage.js";

/** @import { Point } from "../api.js" */
/** @import { Hints } from "./puzzle.js" */

/** The side of a maze to draw by hand, where the user has not given one. */
const BY_HAND_CELLS = 10;

export class Solver {
  /** @type {Puzzle | null} */
  #puzzle = null;
  #isFraming = false;
  #tasks = new Latest();
  #stage = new Stage(
    {
      toggle: (wall) => this.#mend((maze) => maze.set(wall, !maze.has(wall))),
      press: (cell) => this.#mend((maze) => maze.set({ cell }, !maze.has({ cell }))),
      place: (end, point) => (this.maze ? this.#mend((maze) => maze.place(end, point)) : this.#placePixel(end, point)),
    },
    () => this.#show(),
  );
  #downloads = new Downloads(element("solver-downloads"), (format) =>
    this.#open.export(format, this.#stage.view.value),
  );

  /** @param {(maze: Maze) => void} toSandbox */
  constructor(toSandbox) {
    const actions = {
      accept: () => (this.maze ? this.#mend(() => true) : this.#placePixel("end", this.#stage.ends.end.point)),
      previous: () => this.open(this.#open.file, this.#open.reading.report.index - 1),
      next: () => this.open(this.#open.file, this.#open.reading.report.index + 1),
      undo: () => this.#read(this.#open.file, { ...this.#open.hints, "start-px": undefined, "end-px": undefined }),
      frame: () => this.#frame(true),
      "frame-cancel": () => this.#frame(false),
      "mark-ends": () => this.#frame(false),
      "to-sandbox": () => this.maze && toSandbox(this.maze),
      "by-hand": () => toSandbox(walledIn(...givenSize().map((cells) => cells || BY_HAND_CELLS))),
    };
    for (const [id, action] of Object.entries(actions)) button(id).addEventListener("click", action);
    element("framing").addEventListener("input", requireBothSides);
    element("framing").addEventListener("submit", (event) => {
      event.preventDefault();
      const grid = givenSize().every(Boolean) ? givenSize().join("x") : undefined;
      // With corners, each page holds one maze.
      const { file, reading } = this.#open;
      this.#read(file, { corners: this.#stage.corners.points.flat(), grid, index: reading.refused_page });
    });
  }

  get maze() {
    return this.#puzzle?.maze ?? null;
  }

  /** @param {File} file */
  open(file, index = 0) {
    this.#read(file, { index }, () => {
      this.#stage.view.value = "original";
      this.#stage.board.zoomTo(1);
      input("frame-rows").value = input("frame-cols").value = "";
      requireBothSides();
    });
  }

  /** The puzzle, for controls that are shown only while there is one. */
  get #open() {
    if (!this.#puzzle) throw new Error("no file is open");
    return this.#puzzle;
  }

  /**
   * @param {File} file
   * @param {Hints} hints
   * @param {() => void} [onRead]
   */
  #read(file, hints, onRead) {
    this.#tasks.run(async (signal) => {
      const puzzle = await Puzzle.read(file, hints, signal).catch((error) => {
        // A handle that was dropped in a bad place goes back.
        if (!signal.aborted) this.#show();
        throw error;
      });
      const { photo, report } = puzzle.reading;
      this.#puzzle = puzzle;
      onRead?.();
      if (photo) this.#stage.corners.begin(photo, hints.corners ? this.#stage.corners.points : report.corners);
      input("show-walls").checked = puzzle.isRefused;
      this.#frame(Boolean(photo) && puzzle.isRefused && !puzzle.maze && !hints["start-px"]);
    });
  }

  /** @param {(maze: Maze) => boolean} change Tells whether it changed anything. */
  #mend(change) {
    const puzzle = this.#open;
    if (puzzle.maze && change(puzzle.maze)) {
      this.#tasks.run(async (signal) => {
        await puzzle.solve(signal);
        this.#show();
      });
    }
    this.#show();
  }

  /**
   * Without an array, the ends are pixels and the picture is read again.
   * @param {"start" | "end"} end
   * @param {Point} point
   */
  #placePixel(end, point) {
    const [{ ends }, { file, hints }] = [this.#stage, this.#open];
    ends[end].show(point);
    this.#read(file, { index: hints.index, "start-px": ends.start.point, "end-px": ends.end.point });
  }

  /** @param {boolean} isFraming */
  #frame(isFraming) {
    this.#isFraming = isFraming;
    this.#show();
  }

  #show() {
    if (!this.#puzzle) return;
    element("welcome").hidden = true;
    element("workspace").hidden = false;
    showPanel(this.#puzzle, this.#isFraming);
    this.#stage.show(this.#puzzle, this.#isFraming);
    this.#downloads.offer(this.#puzzle.report.kind !== "freeform");
  }
}

/** The rows and the columns, or 0 where they are left out. */
function givenSize() {
  return ["frame-rows", "frame-cols"].map((id) => Number(input(id).value));
}

function requireBothSides() {
  input("frame-rows").required = input("frame-cols").required = givenSize().some(Boolean);
}

/** @type {(...size: number[]) => Maze} */
function walledIn(rows, cols) {
  const maze = new Maze(false, rows, cols);
  const border = maze.wallsWhere(({ cell, side }) => side !== undefined && !maze.contains(beside(cell, side)));
  for (const wall of border) maze.set(wall, true);
  return maze;
}
