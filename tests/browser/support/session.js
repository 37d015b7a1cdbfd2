// The real server and a headless Chromium, for the tests of one file.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import { User } from "./user.js";

/** @import { Browser, BrowserContextOptions } from "playwright-core" */

export const ROOT = resolve(import.meta.dirname, "../../..");
export const LAPTOP = { viewport: { width: 1280, height: 760 }, permissions: ["camera"] };
export const PHONE = { viewport: { width: 375, height: 720 }, isMobile: true, hasTouch: true };
const BINARY = process.env.MAZECV ?? join(ROOT, "target/debug/mazecv");

/**
 * Runs the command, and gives what it prints.
 * @param {string[]} args
 * @param {Buffer | string} [input]
 */
export function mazecv(args, input) {
  const { error, stdout } = spawnSync(BINARY, args, { input });
  assert.ifError(error);
  return stdout;
}

export async function startServer() {
  const server = spawn(BINARY, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  await once(server, "spawn");
  const [line] = await once(server.stdout, "data");
  return { server, address: String(line).trim().replace("Listening on ", "") };
}

export function startBrowser() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const executablePath = folders.map((folder) => join(folder, "chromium")).find(existsSync);
  assert(executablePath, "chromium is not on PATH");
  const args = ["--disable-gpu", "--disable-quic", "--use-fake-device-for-media-stream"];
  return chromium.launch({ executablePath, args });
}

/**
 * Gives a `test` that opens the page afresh, and fails on a script's error or a request to anywhere else.
 * @returns {(name: string, steps: (user: User) => Promise<void>, device?: BrowserContextOptions) => void}
 */
export function session() {
  /** @type {Awaited<ReturnType<typeof startServer>>} */
  let served;
  /** @type {Browser} */
  let browser;
  before(async () => {
    served = await startServer();
    browser = await startBrowser();
  });
  after(async () => {
    served?.server.kill();
    await browser?.close();
  });
  return (name, steps, device = LAPTOP) =>
    test(name, async () => {
      const page = await browser.newPage(device);
      /** @type {string[]} */
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => message.text().includes("Content Security") && faults.push(message.text()));
      page.on("request", (request) => request.url().includes(served.address) || faults.push(request.url()));
      try {
        await page.goto(served.address);
        await steps(new User(page));
        assert.deepEqual(faults, []);
      } finally {
        await page.close();
      }
    });
}
