// Work that waits on the server: it shows that the page is busy, and why it failed.

import { button, element } from "./dom.js";
import { sentence } from "./wording.js";

let running = 0;

button("dismiss").addEventListener("click", () => (element("notice").hidden = true));

/** @param {() => Promise<void>} work */
export async function attempt(work) {
  element("notice").hidden = true;
  document.body.ariaBusy = String(++running > 0);
  try {
    await work();
  } catch (error) {
    if (error instanceof Error && error.name !== "AbortError") {
      element("notice-text").textContent = sentence(error.message);
      element("notice").hidden = false;
    }
  } finally {
    document.body.ariaBusy = String(--running > 0);
  }
}

/** Each task calls off the one before, so that a late answer never replaces a newer one. */
export class Latest {
  #controller = new AbortController();

  /** @param {(signal: AbortSignal) => Promise<void>} work */
  run(work) {
    this.cancel();
    return attempt(() => work(this.#controller.signal));
  }

  cancel() {
    this.#controller.abort();
    this.#controller = new AbortController();
  }
}
