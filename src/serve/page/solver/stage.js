// A puzzle on the board: its picture, its route, its ends and what has been mended.

import { Board } from "../board/board.js";
import { Cursor } from "../board/cursor.js";
import { endHandles } from "../board/handle.js";
import { flat, meshed } from "../board/projection.js";
import { outline, thinWalls } from "../board/shapes.js";
import { Choice, element, input } from "../dom.js";
import { centre } from "../maze.js";
import { Corners } from "./corners.js";

/** @import { Photo, Point } from "../api.js" */
/** @import { Editor } from "../board/cursor.js" */
/** @import { Box } from "../board/projection.js" */
/** @import { Maze, Wall } from "../maze.js" */
/** @import { Puzzle } from "./puzzle.js" */

/** Where a picture has no cells, marks are sized as if it were this many across. */
const NOMINAL_CELLS = 32;
/** A click this many cells outside the border is still meant for it. */
const BORDER_REACH = 0.4;

export class Stage {
  board = new Board(element("solver-stage"));
  corners = new Corners(this.board);
  #cursor;
  /** @type {Maze | null} */
  #editable = null;

  /**
   * @param {Editor} editor
   * @param {() => void} onViewChange
   */
  constructor(editor, onViewChange) {
    this.view = new Choice("view", onViewChange);
    this.ends = endHandles(this.board, editor.place);
    this.#cursor = new Cursor(this.board, editor);
    input("show-walls").addEventListener("change", onViewChange);
    const { root } = this.board;
    root.addEventListener("click", (event) => this.#wallsAt(event).forEach(editor.toggle));
    root.addEventListener("pointermove", (event) => this.board.draw("hover", this.#wallsAt(event).map(outline)));
    root.addEventListener("pointerleave", () => this.board.draw("hover", []));
  }

  /**
   * @param {Puzzle} puzzle
   * @param {boolean} isFraming Whether the user is placing the corners.
   */
  show(puzzle, isFraming) {
    const { maze, reading, report } = puzzle;
    const { photo } = reading;
    this.#editable = isFraming ? null : maze;
    element("solver-stage").hidden = !photo && !maze;
    element("solver-toolbar").hidden = isFraming || !reading.report.corners;
    element("solver-legend").hidden = isFraming;
    element("walls-switch").hidden = !maze || maze.hasTiles;
    for (const mark of ["doubtful", "added", "removed"]) element(`legend-${mark}`).hidden = true;
    if (this.#editable) this.#showMaze(puzzle, this.#editable);
    else if (photo) this.#showPhoto(photo, isFraming || this.view.value === "original" ? undefined : report.corners);
    if (!this.#editable) this.#showPixelRoute(isFraming ? null : puzzle);
    this.corners.show(isFraming);
    this.#cursor.show(this.#editable);
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Maze} maze
   */
  #showMaze({ reading, report, asRead }, maze) {
    const { photo, mesh, straightened } = reading;
    if (photo && mesh && this.view.value === "original") {
      const { width, height } = photo;
      this.board.showPicture(meshed([0, 0, width, height], mesh, maze), photo.url, [width, height]);
    } else if (straightened) {
      this.board.showPicture(Board.straight(maze), straightened, [maze.cols, maze.rows]);
    } else {
      this.board.showDrawing(maze);
    }
    if (photo && input("show-walls").checked) this.board.draw("read", thinWalls(maze));
    const changed = maze.wallsWhere((wall) => maze.has(wall) !== asRead?.has(wall));
    /** @type {Wall[]} */
    const doubtful = [...(reading.report.doubtful ?? []), ...(reading.report.hidden ?? [])].map(([row, col, side]) => ({
      cell: [row, col],
      side,
    }));
    const marks = {
      doubtful: doubtful.filter((wall) => maze.has(wall) === asRead?.has(wall)),
      added: changed.filter((wall) => maze.has(wall)),
      removed: changed.filter((wall) => !maze.has(wall)),
    };
    for (const mark of /** @type {const} */ (["doubtful", "added", "removed"])) {
      this.board.draw(mark, marks[mark].map(outline));
      element(`legend-${mark}`).hidden = marks[mark].length === 0;
    }
    this.board.draw("erased", marks.removed.map(outline));
    this.board.drawPath(report.path ?? []);
    this.board.drawGoals(maze);
    this.#showEnds([centre(maze.start), centre(report.path?.at(-1) ?? maze.goals[0])], 1);
  }

  /**
   * @param {Photo} photo
   * @param {Point[]} [corners] Crops it to these. A maze without cells lies square to its picture.
   */
  #showPhoto({ width, height, url }, corners) {
    const [[left, top], , [right, bottom]] = corners ?? [[0, 0], [width, 0], [width, height]];
    const [x, y] = [Math.max(left, 0), Math.max(top, 0)];
    /** @type {Box} */
    const box = [x, y, Math.min(right, width) - x, Math.min(bottom, height) - y];
    this.board.showPicture(flat(box, Math.max(box[2], box[3]) / NOMINAL_CELLS), url, [width, height]);
  }

  /** @param {Puzzle | null} puzzle */
  #showPixelRoute(puzzle) {
    if (!puzzle?.reading.photo) return this.#showEnds([], 1);
    const { hints, reading, report } = puzzle;
    const [{ width, height }, route] = [puzzle.reading.photo, report.route_px ?? []];
    const start = hints["start-px"] ?? route[0] ?? reading.start_px ?? [0.3 * width, 0.5 * height];
    const end = hints["end-px"] ?? route.at(-1) ?? reading.end_px ?? [0.7 * width, 0.5 * height];
    this.board.drawRoute(route);
    this.#showEnds([start, end], this.board.projection.pitch / 2);
  }

  /**
   * @param {Point[]} points
   * @param {number} step
   */
  #showEnds(points, step) {
    [this.ends.start, this.ends.end].forEach((handle, which) => {
      handle.step = step;
      handle.show(points[which]);
    });
  }

  /**
   * The wall under the pointer, if there is one.
   * @param {MouseEvent} event
   */
  #wallsAt(event) {
    const [maze, [x, y]] = [this.#editable, this.board.pointAt(event)];
    const isWithin = maze && Math.max(-x, -y, x - maze.cols, y - maze.rows) < BORDER_REACH;
    return isWithin ? [maze.nearestWall([x, y])] : [];
  }
}
