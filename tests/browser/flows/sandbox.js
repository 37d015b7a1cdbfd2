// Drawing a grid, and watching the searches on it.

import assert from "node:assert/strict";
import { PHOTO, PHOTO_REPORT, reportOf } from "../support/pictures.js";
import { session } from "../support/session.js";

/** @import { User } from "../support/user.js" */

const flow = session();

/**
 * An empty grid, with its ends at the two ends of the top row.
 * @type {(user: User, rows: number, cols: number) => Promise<void>}
 */
async function begin(user, rows, cols) {
  await user.choose("Sandbox");
  await user.fill("Rows", rows);
  await user.fill("Columns", cols);
  await user.click("Empty grid");
  await user.choose("Start");
  await user.clickAt([0.5, 0.5]);
  await user.drag("End", [cols - 0.5, 0.5]);
  await user.page.getByLabel("Animate", { exact: true }).uncheck();
}

/** @type {(user: User, algorithm: string) => Promise<string>} */
async function run(user, algorithm) {
  await user.page.locator("#algorithm").selectOption(algorithm);
  await user.click("Run");
  return user.text("outcome");
}

/** @param {User} user */
async function results(user) {
  const rows = await user.page.locator("#results tr").all();
  return Promise.all(rows.map((row) => row.locator("td").allInnerTexts()));
}

flow("it begins with an empty grid of 18 by 18", async (user) => {
  await user.choose("Sandbox");
  assert.deepEqual((await user.report()).tiles, Array(18).fill(Array(18).fill(0)));
});

flow("walls are drawn and erased, and may leave no route", async (user) => {
  await begin(user, 4, 7);
  assert.match(await run(user, "bfs"), /^Cost 6, 7 cells on the route; \d+ cells visited/);
  await user.choose("Wall");
  await user.drag([3.5, 0.5], [3.5, 3.5]);
  assert.deepEqual(await results(user), []);
  assert.equal(await run(user, "bfs"), "There is no route; 12 cells visited.");
  await user.choose("Erase");
  await user.clickAt([3.5, 3.5]);
  assert.match(await run(user, "bfs"), /^Cost 12, 13 cells/);
  await user.click("Reset");
  assert.deepEqual([await results(user), await user.fronts()], [[], [0, 0]]);
  assert(!(await user.report()).tiles.flat().includes(1));
});

flow("bombs cost more, and each search's result is kept beside the others", async (user) => {
  await begin(user, 4, 7);
  await user.choose("Bomb");
  await user.drag([2.5, 0.5], [4.5, 0.5]);
  assert.match(await run(user, "bfs"), /^Cost 12, 7 cells/);
  assert.match(await run(user, "dijkstra"), /^Cost 8, 9 cells/);
  assert.equal((await results(user)).length, 2);
  await user.click("Run all");
  const { contents } = await user.download("JSON");
  const expected = ["bfs", "dijkstra", "dfs", "bidijkstra", "astar", "astar-euclid"]
    .map((algorithm) => reportOf(contents, "--algorithm", algorithm))
    .map(({ cost, path, visited }) => [cost, path.length, visited].map(String));
  assert.deepEqual(await results(user), expected);
  await user.click("Breadth-first (BFS)");
  assert.equal((await user.lines("route"))[0].length, 7);
});

flow("a saved grid opens again with its costs", async (user) => {
  await begin(user, 1, 5);
  await user.choose("Bomb");
  await user.clickAt([2.5, 0.5]);
  const { name, contents } = await user.download("JSON");
  await user.click("Empty grid");
  await user.pick(name, contents, "Open");
  assert.match(await run(user, "astar"), /^Cost 6, 5 cells/);
  await user.choose("Solve");
  await user.pick(name, contents);
  assert.deepEqual((await user.report()).costs, [[1, 1, 3, 1, 1]]);
});

flow("an animation steps, pauses and speeds up, with two fronts in two colours", async (user) => {
  await user.page.clock.install();
  await user.page.reload();
  await user.choose("Sandbox");
  await user.page.locator("#algorithm").selectOption("bidijkstra");
  await user.page.clock.pauseAt(Date.now() + 3_600_000);
  const visited = async () => (await user.fronts()).reduce((sum, count) => sum + count);
  for (const count of [1, 2, 3]) {
    await user.click("Step");
    assert.equal(await visited(), count);
  }
  await user.click("Resume");
  await user.page.clock.runFor(400);
  await user.click("Pause");
  const paused = await visited();
  await user.page.clock.runFor(400);
  assert.equal(await visited(), paused);
  assert((await user.fronts()).every((count) => count > 3));
  await user.page.getByLabel("Speed").fill("2");
  await user.click("Resume");
  await user.page.clock.runFor(400);
  assert((await visited()) - paused > 3 * (paused - 3));
  assert.deepEqual(await user.lines("route"), []);
  await user.page.clock.runFor(2000);
  assert.match(await user.text("outcome"), /^Cost 20, 21 cells/);
  assert.equal((await user.lines("route"))[0].length, 21);
});

flow("a generated maze takes thin walls along a drag", async (user) => {
  await user.choose("Sandbox");
  await user.fill("Rows", 4);
  await user.fill("Columns", 5);
  await user.fill("Loops", 12);
  await user.click("Generate a maze");
  assert.equal((await user.report()).loops, 12);
  await user.drag([2, 0.5], [2, 3.5]);
  const { status, walls } = await user.report();
  assert.deepEqual([status, walls[1], walls[2]], ["unsolvable", [1, 4, 1, 0, 4], [1, 4, 1, 0, 4]]);
  await user.fill("Loops", 13);
  await user.click("Generate a maze");
  assert.match(await user.text("notice"), /room for 12 loops/);
});

flow("the maze just read goes into the sandbox", async (user) => {
  await user.pick("photo.jpg", PHOTO);
  await user.click("Watch the searches");
  assert.deepEqual((await user.report()).path, PHOTO_REPORT.path);
  await user.click("Empty grid");
  await user.click("Maze just read");
  assert.deepEqual((await user.report()).walls, PHOTO_REPORT.walls);
});

flow("a grid is drawn and searched from the keyboard alone", async (user) => {
  await user.press("Tab", "ArrowRight", "Tab", "Tab", "s", "ArrowRight", "Space", "ArrowRight", "e");
  await user.press("Shift+Tab", "ArrowRight", "Tab", "ArrowLeft", "ArrowDown", "Enter");
  assert.equal(await user.page.locator("#spoken").textContent(), "Row 1, column 1: open, bomb");
  await user.press(...Array(6).fill("Tab"), "Enter");
  await user.page.getByText("Cost 6, 5 cells on the route").waitFor();
});
