// What a maze is shown on: a picture or its tiles, and layers of lines over them.

import { find, make } from "../dom.js";
import { centre } from "../maze.js";
import { flat } from "./projection.js";
import { bombs, gridLines, square, thinWalls } from "./shapes.js";
import { Tiles } from "./tiles.js";

/** @import { Cell, Point } from "../api.js" */
/** @import { Maze } from "../maze.js" */
/** @import { Projection } from "./projection.js" */

/** From the bottom up. Each is styled by its name in board.css. */
const LAYERS = /** @type {const} */ ([
  "lines", "goals", "doubtful", "erased", "removed", "walls", "read", "added", "hover", "head", "casing", "route",
  "bombs", "frame", "cursor",
]);
const MAX_ZOOM = 16;
/** Room for the outer wall, as a share of the longer side. */
const MARGIN = 0.015;

/** @template {keyof SVGElementTagNameMap} Tag @param {Tag} tag */
const makeSvg = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);

export class Board {
  root = make("div", { className: "board", role: "application", ariaLabel: "Maze. Arrow keys move through it." });
  tiles = new Tiles();
  projection = flat([0, 0, 1, 1], 1);
  #svg = makeSvg("svg");
  #image = makeSvg("image");
  #layers = new Map(LAYERS.map((name) => [name, makeSvg("path")]));
  #viewport = make("div", { className: "viewport" }, this.root);
  #zoom = 1;

  /** @param {HTMLElement} stage A card with a toolbar and a legend, between which the board goes. */
  constructor(stage) {
    this.#layers.forEach((path, name) => path.classList.add(name));
    this.#image.setAttribute("preserveAspectRatio", "none");
    this.#svg.append(this.#image, ...this.#layers.values());
    this.root.append(this.tiles.canvas, this.#svg);
    const zoom = make(
      "div",
      { className: "zoom" },
      make("button", { ariaLabel: "Zoom out", onclick: () => this.zoomTo(this.#zoom / 2) }, "−"),
      make("button", { ariaLabel: "Zoom in", onclick: () => this.zoomTo(this.#zoom * 2) }, "+"),
    );
    stage.append(this.#viewport, make("div", { className: "footer" }, find(".legend", HTMLElement, stage), zoom));
  }

  /** @type {(maze: Maze) => Projection} */
  static straight({ rows, cols }) {
    const margin = MARGIN * Math.max(rows, cols);
    return flat([-margin, -margin, cols + 2 * margin, rows + 2 * margin], 1);
  }

  /**
   * Clears the board, and shows a picture that covers the view from 0, 0 to `size`.
   * @param {Projection} projection
   * @param {string} url
   * @param {Point} size
   */
  showPicture(projection, url, [width, height]) {
    this.#clear(projection, true);
    this.#image.setAttribute("width", String(width));
    this.#image.setAttribute("height", String(height));
    if (this.#image.getAttribute("href") !== url) this.#image.setAttribute("href", url);
    this.#image.classList.toggle("coarse", url.startsWith("data:image/png") && width < this.root.clientWidth);
  }

  /**
   * Clears the board, and draws a maze afresh.
   * @param {Maze} maze
   */
  showDrawing(maze) {
    this.#clear(Board.straight(maze), false);
    const [[left, top], [right, bottom]] = [this.percent([0, 0]), this.percent([maze.cols, maze.rows])];
    const place = { left: `${left}%`, top: `${top}%`, width: `${right - left}%`, height: `${bottom - top}%` };
    Object.assign(this.tiles.canvas.style, place);
    this.tiles.reset(maze);
    this.draw("lines", gridLines(maze));
    this.draw("walls", thinWalls(maze));
    this.draw("bombs", bombs(maze));
  }

  /** @type {(layer: (typeof LAYERS)[number], lines: Point[][]) => void} */
  draw(layer, lines) {
    const spelt = (/** @type {Point} */ point) => this.projection.toView(point).map((at) => Math.round(at * 100) / 100);
    this.#layers.get(layer)?.setAttribute("d", lines.map((line) => `M${line.map(spelt).join("L")}`).join(""));
  }

  /** @param {Point[]} line */
  drawRoute(line) {
    for (const layer of /** @type {const} */ (["casing", "route"])) this.draw(layer, line.length ? [line] : []);
  }

  /** @param {Cell[]} path */
  drawPath(path) {
    this.drawRoute(path.map(centre));
  }

  /** @param {Maze} maze */
  drawGoals({ goals }) {
    this.draw("goals", goals.length > 1 ? goals.map(square) : []);
  }

  /** @type {(event: MouseEvent) => Point} */
  pointAt({ clientX, clientY }) {
    const [shown, [x, y, width, height]] = [this.root.getBoundingClientRect(), this.projection.box];
    const [across, down] = [(clientX - shown.x) / shown.width, (clientY - shown.y) / shown.height];
    return this.projection.fromView([x + across * width, y + down * height]);
  }

  /**
   * How far across and down the board a point lies.
   * @type {(point: Point) => Point}
   */
  percent(point) {
    const [[atX, atY], [x, y, width, height]] = [this.projection.toView(point), this.projection.box];
    return [(100 * (atX - x)) / width, (100 * (atY - y)) / height];
  }

  /**
   * Keeps the middle of the viewport where it is.
   * @param {number} zoom
   */
  zoomTo(zoom) {
    if (zoom < 1 || zoom > MAX_ZOOM) return;
    const viewport = this.#viewport;
    const across = (viewport.scrollLeft + viewport.clientWidth / 2) / viewport.scrollWidth;
    const down = (viewport.scrollTop + viewport.clientHeight / 2) / viewport.scrollHeight;
    this.#zoom = zoom;
    this.root.style.setProperty("--zoom", String(zoom));
    viewport.scrollLeft = across * viewport.scrollWidth - viewport.clientWidth / 2;
    viewport.scrollTop = down * viewport.scrollHeight - viewport.clientHeight / 2;
  }

  /** @param {(typeof LAYERS)[number]} layer */
  scrollTo(layer) {
    this.#layers.get(layer)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /**
   * @param {Projection} projection
   * @param {boolean} hasPicture
   */
  #clear(projection, hasPicture) {
    const [, , width, height] = projection.box;
    this.projection = projection;
    this.root.style.setProperty("--aspect", String(width / height));
    this.root.style.setProperty("--cell-share", String(projection.pitch / width));
    this.#svg.setAttribute("viewBox", projection.box.join(" "));
    this.#image.toggleAttribute("hidden", !hasPicture);
    this.tiles.canvas.hidden = hasPicture;
    this.#layers.forEach((path) => path.removeAttribute("d"));
  }
}
