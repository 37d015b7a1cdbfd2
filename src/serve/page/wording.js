// Reports, in the page's words.

/** @import { Report } from "./api.js" */

const HEADLINES = {
  solved: "Solved",
  unsolvable: "There is no route",
  no_endpoints: "Where does it start and end?",
  no_maze: "No maze found",
  unreadable: "Not sure of this maze",
  error: "This cannot be read",
};

const ENDS = {
  given: "",
  markers: "It runs between the marked ends.",
  openings: "It runs between the openings in the border.",
  assumed: "Nothing marks the ends, so they are assumed.",
};

/** @param {number} count */
export const numeral = (count) => count.toLocaleString("en");
/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${numeral(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} message */
export const sentence = (message) => message.replace(/^[a-z]/, (first) => first.toUpperCase()).replace(/\.?$/, ".");

/** @param {Report} report */
export function headline({ status, steps }) {
  return steps === undefined ? HEADLINES[status] : `Solved in ${counted(steps, "step")}`;
}

/** @param {Report} report */
export function detail({ status, endpoints, message }) {
  if (status === "solved") return ENDS[endpoints ?? "given"];
  if (status === "unsolvable") return "Walls part the start from the end. Check both, and the walls between them.";
  if (status === "no_maze") return "If there is one, show where it is, or photograph all of it from closer.";
  if (status === "no_endpoints") return "The maze was read. Drag S and E to their places.";
  return sentence(message ?? "");
}

/** @type {(report: Report) => [name: string, value: string][]} */
export function facts({ kind, rows, cols, costs, cost, unique }) {
  /** @type {[string, string][]} */
  const known = [];
  if (kind === "freeform") known.push(["Kind", "Free form"]);
  if (rows && cols) known.push([kind === "block" ? "Tiles" : "Cells", `${numeral(rows)} × ${numeral(cols)}`]);
  if (costs && cost !== undefined) known.push(["Cost", numeral(cost)]);
  if (unique !== undefined) known.push(["Routes", unique ? "Only one" : "Several"]);
  return known;
}
