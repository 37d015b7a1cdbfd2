// Pictures to give the page. The drawn ones are SVG, which the server reads like any other picture.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, mazecv } from "./session.js";

/** @param {string} path */
export const fromRepository = (path) => readFileSync(join(ROOT, path));

/**
 * What the command says of a file.
 * @param {Buffer | string} file
 * @param {string[]} options
 */
export const reportOf = (file, ...options) => JSON.parse(String(mazecv(["-", "--json", ...options], file)));

export const PHOTO = fromRepository("test_images/photo.jpg");
export const PHOTO_REPORT = reportOf(PHOTO);

/** @param {string} strokes */
const drawing = (strokes) => `<svg xmlns="http://www.w3.org/2000/svg" width="1200" height="1200">
  <rect width="1200" height="1200" fill="#fff"/><g fill="none" stroke="#000" stroke-width="10">${strokes}</g></svg>`;

/** Three rows and four columns with a single inner wall, which is too few for a maze. */
export const BARE_BOX = drawing('<path d="M200 300H1000V900H200ZM400 300V500"/>');

/** Rings with one gap each, from an opening at the top to the centre. */
export const ROUND_MAZE = drawing(
  [270, 80, 200, 340, 120, 250]
    .map((gap, ring) => {
      const radius = 520 - 80 * ring;
      const dashes = `stroke-dasharray="${2 * Math.PI * radius - 70} 70" stroke-dashoffset="-35"`;
      const spoke = ring ? `<path d="M${600 - radius} 600h-80"/>` : "";
      return `<g transform="rotate(${gap} 600 600)"><circle cx="600" cy="600" r="${radius}" ${dashes}/>${spoke}</g>`;
    })
    .join(""),
);

/**
 * A 10×10 maze in which the wall on the right of row 4, column 4 is only as dark as given, from 0 to 1.
 * @param {number} darkness
 */
function withFaintWall(darkness) {
  /** @type {number[][]} */
  const walls = PHOTO_REPORT.walls;
  const sides = ["v100", "h100", "m100 0v100", "m0 100h100"];
  const strokes = walls.flatMap((codes, row) =>
    codes.flatMap((code, col) =>
      sides.filter((_, bit) => code & (1 << bit)).map((side) => `M${100 + 100 * col} ${100 + 100 * row}${side}`),
    ),
  );
  const faint = `<path d="M600 500v100" opacity="${darkness}"/>`;
  return drawing(`<path d="${strokes.join("")}" stroke-linecap="square"/>${faint}`);
}

/** That maze, with the wall so faint that it is refused. */
export function withUnclearWall() {
  const pictures = Array.from({ length: 17 }, (_, shade) => withFaintWall(0.15 + shade / 32));
  const unclear = pictures.find((picture) => reportOf(picture).status === "unreadable");
  assert(unclear, "no shade of wall is refused");
  return unclear;
}
