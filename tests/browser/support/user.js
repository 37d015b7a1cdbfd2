// What a person does on the page, and sees there.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

/** @import { Page } from "playwright-core" */

export class User {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.board = page.locator(".board:visible");
  }

  /** Waits until the page has its answers. */
  async settle() {
    await this.page.locator('body:not([aria-busy="true"])').waitFor();
  }

  /** @param {string} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** @param {string} name */
  async click(name) {
    await this.button(name).click();
    await this.settle();
  }

  /** @param {string} name */
  async choose(name) {
    await this.page.getByRole("radio", { name, exact: true }).check();
  }

  /**
   * @param {string} name
   * @param {number} value
   */
  async fill(name, value) {
    await this.page.getByRole("spinbutton", { name }).fill(String(value));
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settle();
  }

  /**
   * @param {string} name
   * @param {Buffer | string} contents
   */
  async pick(name, contents, opener = "Choose a file") {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.button(opener).click()]);
    await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });
    await this.settle();
  }

  /** @param {string} label */
  async download(label) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(label).click()]);
    return { name: download.suggestedFilename(), contents: await readFile(await download.path()) };
  }

  /** The report of the maze on the page. */
  async report() {
    return JSON.parse(String((await this.download("JSON")).contents));
  }

  /** @param {string} id */
  text(id) {
    return this.page.locator(`#${id}`).innerText();
  }

  /**
   * The lines of one of the board's layers, in the units of what is shown: cells, or a photo's pixels.
   * @param {string} layer
   */
  async lines(layer) {
    const path = (await this.board.locator(`path.${layer}`).getAttribute("d")) ?? "";
    return path.split("M").slice(1).map((line) => line.split("L").map((point) => point.split(",").map(Number)));
  }

  /**
   * Where on the screen a point in those units is.
   * @param {number[]} point
   */
  async locate(point) {
    await this.board.scrollIntoViewIfNeeded();
    return this.board.locator("svg").evaluate((svg, [across, down]) => {
      const toScreen = /** @type {SVGSVGElement} */ (svg).getScreenCTM() ?? {};
      const { x, y } = new DOMPoint(across, down).matrixTransform(toScreen);
      return /** @type {[number, number]} */ ([x, y]);
    }, point);
  }

  /** @param {number[]} point */
  async clickAt(point) {
    await this.page.mouse.click(...(await this.locate(point)));
    await this.settle();
  }

  /**
   * @param {string | number[]} from A handle's name, or a point.
   * @param {number[]} to
   */
  async drag(from, to) {
    const target = await this.locate(to);
    if (typeof from === "string") await this.button(from).hover();
    else await this.page.mouse.move(...(await this.locate(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...target, { steps: 3 });
    await this.page.mouse.up();
    await this.settle();
  }

  /** How many of the sandbox's cells have been visited from the start, and from the end. */
  fronts() {
    return this.board.locator("canvas").evaluate((element) => {
      const canvas = /** @type {HTMLCanvasElement} */ (element);
      const pixels = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
      const blueness = Array.from({ length: pixels.length / 4 }, (_, at) => pixels[4 * at + 2] - pixels[4 * at]);
      return [blueness.filter((lead) => lead > 50).length, blueness.filter((lead) => lead < -50).length];
    });
  }
}

/** @type {(seen: number[], expected: number[], tolerance: number) => void} */
export function assertNear(seen, expected, tolerance) {
  assert(Math.hypot(seen[0] - expected[0], seen[1] - expected[1]) <= tolerance, `${seen} is not near ${expected}`);
}
