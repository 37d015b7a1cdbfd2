// Joins the page's two sections.

import { Choice, element } from "./dom.js";
import { onFile } from "./intake.js";
import { Sandbox } from "./sandbox/sandbox.js";
import { Solver } from "./solver/solver.js";

const section = new Choice("section", () => show(section.value));
const sandbox = new Sandbox(() => solver.maze);
const solver = new Solver((maze) => {
  sandbox.load(maze);
  show("sandbox");
});

/** @param {string} name */
function show(name) {
  section.value = name;
  for (const id of ["solver", "sandbox"]) element(id).hidden = id !== name;
  element("from-solver").toggleAttribute("disabled", !solver.maze);
  scrollTo(0, 0);
}

onFile((file) => {
  show("solver");
  solver.open(file);
});
