// Correcting what was read, getting past a refusal, and saving the result.

import assert from "node:assert/strict";
import { BARE_BOX, PHOTO, PHOTO_REPORT, ROUND_MAZE, reportOf, withUnclearWall } from "../support/pictures.js";
import { mazecv, session } from "../support/session.js";
import { assertNear } from "../support/user.js";

const flow = session();
const { path, route_px: pixels } = PHOTO_REPORT;

flow("the start and the end are dragged on the photo", async (user) => {
  await user.pick("photo.jpg", PHOTO);
  await user.drag("Start", pixels[5]);
  await user.drag("End", pixels[12]);
  assert.equal(await user.text("headline"), "Solved in 7 steps");
  assert.deepEqual((await user.report()).path, path.slice(5, 13));
});

flow("a click adds a wall, another removes it, and edits can be undone", async (user) => {
  const acrossRoute = [0, 1].map((axis) => (pixels[8][axis] + pixels[9][axis]) / 2);
  await user.pick("photo.jpg", PHOTO);
  await user.clickAt(acrossRoute);
  assert.equal(await user.text("headline"), "There is no route");
  assert.deepEqual([(await user.lines("added")).length, (await user.lines("route")).length], [1, 0]);
  await user.clickAt(acrossRoute);
  assert.deepEqual((await user.report()).walls, PHOTO_REPORT.walls);
  await user.clickAt(acrossRoute);
  await user.click("Undo edits");
  assert.deepEqual((await user.report()).path, path);
});

flow("a maze is mended from the keyboard", async (user) => {
  await user.pick("maze.csv", "11,10,6\n3,10,12\n9,10,14\n");
  assert.equal(await user.text("headline"), "Solved in 8 steps");
  await user.board.focus();
  await user.press("Shift+ArrowDown");
  assert.equal(await user.text("headline"), "Solved in 4 steps");
  await user.press("ArrowDown", "s", "Tab", "Tab", "ArrowLeft");
  assert.deepEqual((await user.report()).path, [[1, 0], [2, 0], [2, 1]]);
});

flow("an unclear wall is highlighted, and no route is shown until the user decides", async (user) => {
  await user.pick("faint.svg", withUnclearWall());
  assert.match(await user.text("detail"), /^Cannot tell whether there is a wall/);
  assert.doesNotMatch(await user.text("detail"), /--|mazecv/);
  await user.choose("Straightened");
  assert.deepEqual(await user.lines("doubtful"), [[[5, 5], [5, 4]]]);
  assert.deepEqual(await user.lines("route"), []);
  await user.click("The walls are right: solve");
  const guessed = (await user.report()).walls[4][4];
  await user.clickAt([5, 4.5]);
  assert.deepEqual(await user.lines("doubtful"), []);
  assert.equal((await user.report()).walls[4][4], guessed ^ 4);
  assert.equal(String((await user.download("Picture")).contents.subarray(1, 4)), "PNG");
});

flow("a refused picture is read once its corners and size are given", async (user) => {
  await user.pick("box.svg", BARE_BOX);
  assert.equal(await user.text("headline"), "No maze found");
  await user.drag("Top-left corner", [200, 300]);
  await user.drag("Top-right corner", [1000, 300]);
  await user.drag("Bottom-right corner", [1000, 900]);
  await user.drag("Bottom-left corner", [200, 900]);
  await user.fill("Rows", 3);
  await user.fill("Columns", 4);
  await user.click("Read again");
  assert.deepEqual((await user.report()).walls, [[7, 3, 2, 6], [1, 0, 0, 4], [9, 8, 8, 12]]);
});

flow("a picture that cannot be read can be drawn by hand", async (user) => {
  await user.pick("box.svg", BARE_BOX);
  await user.fill("Rows", 2);
  await user.fill("Columns", 3);
  await user.click("Draw it by hand");
  assert.deepEqual((await user.report()).walls, [[3, 2, 6], [9, 8, 12]]);
});

flow("a maze without ends asks for them", async (user) => {
  await user.pick("no end.txt", "S..\n.#.\n");
  assert.equal(await user.text("headline"), "Where does it start and end?");
  await user.click("Solve from S to E");
  assert.equal(await user.text("headline"), "Solved in 3 steps");
});

flow("a round maze's ends are dragged, and it offers no array", async (user) => {
  await user.pick("round.svg", ROUND_MAZE);
  assertNear((await user.lines("route"))[0].at(-1) ?? [], [600, 600], 60);
  await user.drag("End", [1080, 600]);
  assertNear((await user.lines("route"))[0].at(-1) ?? [], [1080, 600], 40);
  assertNear((await user.report()).route_px.at(-1), [1080, 600], 40);
  assert(await user.button("CSV").isDisabled());
});

flow("downloads are what the command writes", async (user) => {
  await user.pick("desk.jpg", PHOTO);
  await user.choose("Straightened");
  for (const [label, format] of [["Picture", "png"], ["SVG", "svg"], ["GIF", "gif"], ["CSV", "csv"], ["Text", "txt"]]) {
    const { name, contents } = await user.download(label);
    assert.equal(name, `desk-solved.${format}`);
    assert(contents.equals(mazecv(["-", "-o", "-", "--format", format], PHOTO)), `the ${format} differs`);
  }
});

flow("a saved report opens again with its edits", async (user) => {
  await user.pick("photo.jpg", PHOTO);
  await user.choose("Straightened");
  await user.clickAt([4, 4.5]);
  await user.drag("End", [6.5, 2.5]);
  const saved = await user.download("JSON");
  await user.page.reload();
  await user.pick(saved.name, saved.contents);
  const [before, after] = [reportOf(saved.contents), await user.report()];
  assert.equal(after.walls[4][4], PHOTO_REPORT.walls[4][4] ^ 1);
  assert.deepEqual([after.end, after.path], [[2, 6], before.path]);
});
