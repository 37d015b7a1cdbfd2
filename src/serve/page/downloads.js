// The buttons that save a maze, one for each format.

import { make } from "./dom.js";
import { attempt } from "./tasks.js";

const FORMATS = [
  { format: "png", label: "Picture", title: "The solved maze as a PNG", needsArray: false },
  { format: "svg", label: "SVG", title: "The solved maze as a drawing that scales", needsArray: false },
  { format: "gif", label: "GIF", title: "The search, animated", needsArray: false },
  { format: "json", label: "JSON", title: "The report, which can be opened again", needsArray: false },
  { format: "csv", label: "CSV", title: "The array", needsArray: true },
  { format: "txt", label: "Text", title: "The solved maze as text", needsArray: true },
];
/** A browser may go on reading a blob after the click that saves it. */
const KEEP_BLOB_MS = 60_000;

export class Downloads {
  /**
   * @param {HTMLElement} card
   * @param {(format: string) => Promise<{stem: string, response: Response}>} request
   */
  constructor(card, request) {
    const save = async (/** @type {string} */ format) => {
      const { stem, response } = await request(format);
      const href = URL.createObjectURL(await response.blob());
      make("a", { href, download: `${stem}.${format}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), KEEP_BLOB_MS);
    };
    this.buttons = FORMATS.map(({ format, label, title }) =>
      make("button", { title, onclick: () => attempt(() => save(format)) }, label),
    );
    card.append(make("div", { className: "formats" }, ...this.buttons));
  }

  /** @param {boolean} hasArray */
  offer(hasArray) {
    this.buttons.forEach((button, index) => (button.disabled = FORMATS[index].needsArray && !hasArray));
  }
}
