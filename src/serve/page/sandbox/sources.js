// Where the sandbox's grid comes from: empty, generated, just read, or a file.

import * as api from "../api.js";
import { button, element, input, select } from "../dom.js";
import { onPick } from "../intake.js";
import { Maze } from "../maze.js";
import { Latest } from "../tasks.js";

const size = () => ["rows", "cols"].map((id) => input(id).valueAsNumber);

/** Its ends stand a little way in, so that a search has room to spread round them. */
export function emptyGrid() {
  const [rows, cols] = size();
  const maze = new Maze(true, rows, cols);
  maze.place("start", [cols * 0.2, rows * 0.25]);
  maze.place("end", [cols * 0.8, rows * 0.75]);
  return maze;
}

/**
 * @param {(maze: Maze) => void} load
 * @param {() => Maze | null} justRead
 */
export function onNewGrid(load, justRead) {
  const tasks = new Latest();
  /** @param {(signal: AbortSignal) => Promise<Maze | null> | Maze | null} source */
  const take = (source) =>
    tasks.run(async (signal) => {
      const maze = await source(signal);
      if (!maze) throw new Error("This has no cells to search. Open it under Solve.");
      load(maze);
    });
  element("new-grid").addEventListener("submit", (event) => {
    event.preventDefault();
    take(event.submitter === button("generate") ? generated : emptyGrid);
  });
  button("from-solver").addEventListener("click", () => take(justRead));
  onPick("sandbox-file", (file) => take((signal) => opened(file, signal)));
}

/** @param {AbortSignal} signal */
async function generated(signal) {
  const query = { grid: size().join("x"), generator: select("generator").value, loops: input("loops").valueAsNumber };
  return Maze.of({ report: await api.generate(query, signal) });
}

/**
 * A guess is never taken unseen.
 * @param {File} file
 * @param {AbortSignal} signal
 */
async function opened(file, signal) {
  const reading = await api.read(file, {}, signal);
  if (!reading.report.kind || reading.report.guess) throw new Error(`“${file.name}”: ${reading.report.message}`);
  return Maze.of(reading);
}
