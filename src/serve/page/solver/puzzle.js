// One maze of a file: how it was read, and what the user has changed since.

import * as api from "../api.js";
import { Maze } from "../maze.js";

/** @import { Point, Query, Reading } from "../api.js" */
/** @typedef {Query & {"start-px"?: Point, "end-px"?: Point}} Hints */

export class Puzzle {
  /** Whether the walls and ends are the user's, and no longer simply the file's. */
  isMended = false;

  /**
   * @param {File} file
   * @param {Hints} hints
   * @param {Reading} reading
   */
  constructor(file, hints, reading) {
    this.file = file;
    this.hints = hints;
    this.reading = reading;
    this.report = reading.report;
    /** Null where there is no array: the picture was refused, or the maze is free-form or huge. */
    this.asRead = Maze.of(reading);
    this.maze = this.asRead?.copy() ?? null;
  }

  /**
   * Fails where the file has nothing to show or to page through.
   * @param {File} file
   * @param {Hints} hints
   * @param {AbortSignal} signal
   */
  static async read(file, hints, signal) {
    const reading = await api.read(file, hints, signal);
    const { report, photo, more } = reading;
    if (report.status === "error" && !photo && !more && report.index === 0) {
      throw new Error(`“${file.name}”: ${report.message}`);
    }
    return new Puzzle(file, hints, reading);
  }

  get isRefused() {
    return ["no_maze", "unreadable", "error"].includes(this.report.status);
  }

  /** @param {AbortSignal} signal */
  async solve(signal) {
    if (!this.maze) return;
    this.isMended = true;
    // The old route may cross a new wall, so it goes at once, even if no answer comes.
    this.report = { ...this.report, path: [] };
    this.report = await api.solve(this.maze.toJson(), signal);
  }

  /**
   * @param {string} format
   * @param {string} view
   */
  async export(format, view) {
    const query = { ...this.hints, format, view };
    const response = await (this.maze && this.isMended
      ? api.post("mend", new Blob([this.maze.toJson(), "\n", this.file]), query)
      : api.post("solve", this.file, query));
    return { stem: `${this.file.name.replace(/\.[^.]*$/, "")}-solved`, response };
  }
}
