// What is said of a puzzle, and which of the ways on from it are offered.

import { button, element, make } from "../dom.js";
import { detail, facts, headline } from "../wording.js";

/** @import { Puzzle } from "./puzzle.js" */

/**
 * @param {Puzzle} puzzle
 * @param {boolean} isFraming
 */
export function showPanel(puzzle, isFraming) {
  const { maze, reading, isRefused } = puzzle;
  showVerdict(puzzle);
  const needsAssent = isRefused ? Boolean(maze ?? reading.photo) : puzzle.report.status === "no_endpoints";
  button("accept").hidden = isFraming || !needsAssent || !(maze ?? reading.photo);
  button("accept").textContent = isRefused && maze ? "The walls are right: solve" : "Solve from S to E";
  element("framing").hidden = !isFraming;
  button("frame-cancel").hidden = !reading.report.kind;
  button("mark-ends").hidden = Boolean(reading.report.kind);
  element("mending").hidden = isFraming || !(maze ?? reading.photo);
  element("mend-hint").textContent = mendingHint(puzzle);
  // Corners are for one page, and only a refusal says which page a later maze is on.
  button("frame").hidden = !reading.photo || (reading.report.index > 0 && reading.refused_page === undefined);
  button("undo").disabled = !puzzle.isMended && !puzzle.hints["start-px"];
  for (const id of ["to-sandbox", "solver-keys"]) element(id).hidden = !maze;
  element("solver-downloads").hidden = isFraming || isRefused;
}

/** @param {Puzzle} puzzle */
function showVerdict({ file, report, reading, isMended }) {
  const { index } = reading.report;
  const isOneOfSeveral = reading.more || index > 0;
  element("verdict").dataset.status = report.status;
  element("file-name").textContent = isOneOfSeveral ? `Maze ${index + 1} of ${file.name}` : file.name;
  element("headline").textContent = headline(report);
  element("detail").textContent = isMended && report.status === "solved" ? "With your walls and ends." : detail(report);
  element("facts").replaceChildren(
    ...facts(report).map(([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, value))),
  );
  element("pager").hidden = !isOneOfSeveral;
  button("previous").disabled = index === 0;
  button("next").disabled = !reading.more;
}

/** @param {Puzzle} puzzle */
function mendingHint({ maze, isRefused }) {
  if (!maze) return "Drag S and E onto the corridors where the route should start and end.";
  const clicking = `Click ${maze.hasTiles ? "a tile" : "a wall"} to add or remove it.`;
  return isRefused ? `This is a guess: compare it with the picture. ${clicking}` : `Drag S and E. ${clicking}`;
}
