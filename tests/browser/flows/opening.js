// Each way of giving the page a file, and what it then shows.

import assert from "node:assert/strict";
import { PHOTO, PHOTO_REPORT, fromRepository } from "../support/pictures.js";
import { PHONE, session } from "../support/session.js";
import { assertNear } from "../support/user.js";

/** @import { User } from "../support/user.js" */

const flow = session();

/** @param {User} user */
async function assertPhotoIsSolved(user) {
  await user.board.waitFor();
  assert.equal(await user.text("headline"), `Solved in ${PHOTO_REPORT.steps} steps`);
  const [route] = await user.lines("route");
  assert.equal(route.length, PHOTO_REPORT.route_px.length);
  route.forEach((point, step) => assertNear(point, PHOTO_REPORT.route_px[step], 2));
}

/**
 * @param {User} user
 * @param {"drop" | "paste"} type
 * @param {number[] | string} contents A file's bytes, or text.
 */
async function transfer(user, type, contents) {
  await user.page.evaluate((sent) => {
    const data = new DataTransfer();
    if (typeof sent.contents === "string") data.setData("text/plain", sent.contents);
    else data.items.add(new File([new Uint8Array(sent.contents)], "photo.jpg"));
    const drop = new DragEvent("drop", { dataTransfer: data });
    document.dispatchEvent(sent.type === "drop" ? drop : new ClipboardEvent("paste", { clipboardData: data }));
  }, { type, contents });
  await user.settle();
}

flow("the example is one click away, on the photo and straightened", async (user) => {
  await user.click("Try an example");
  await assertPhotoIsSolved(user);
  const photo = await user.board.locator("image").getAttribute("href");
  await user.choose("Straightened");
  assert.notEqual(await user.board.locator("image").getAttribute("href"), photo);
  const centres = PHOTO_REPORT.path.map((/** @type {number[]} */ [row, col]) => [col + 0.5, row + 0.5]);
  assert.deepEqual(await user.lines("route"), [centres]);
});

flow("a picked photo is solved", async (user) => {
  await user.pick("photo.jpg", PHOTO);
  await assertPhotoIsSolved(user);
});

for (const type of /** @type {const} */ (["drop", "paste"])) {
  flow(`a photo is solved on ${type}`, async (user) => {
    await transfer(user, type, [...PHOTO]);
    await assertPhotoIsSolved(user);
  });
}

flow("pasted text is solved", async (user) => {
  await transfer(user, "paste", "S.#\n#.#\n#.E\n");
  assert.equal(await user.text("headline"), "Solved in 4 steps");
});

flow("a computer takes a photo with its webcam", async (user) => {
  await user.click("Take a photo");
  await user.click("Take it");
  await user.board.waitFor();
  assert.equal(await user.text("file-name"), "photo.jpg");
  const states = await user.page.locator("video").evaluate((/** @type {HTMLVideoElement} */ { srcObject }) =>
    /** @type {MediaStream} */ (srcObject).getTracks().map((track) => track.readyState),
  );
  assert.deepEqual(states, ["ended"]);
});

flow("a phone takes a photo, mends it by touch, and never scrolls sideways", async (user) => {
  const width = () => user.page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(await width(), PHONE.viewport.width);
  await user.pick("photo.jpg", PHOTO, "Take a photo");
  await assertPhotoIsSolved(user);
  await user.choose("Straightened");
  await user.page.touchscreen.tap(...(await user.locate([4, 4.5])));
  await user.page.getByText("There is no route").or(user.page.getByText("With your walls")).waitFor();
  assert.equal(await width(), PHONE.viewport.width);
  await user.choose("Sandbox");
  await user.click("Run all");
  assert.equal(await width(), PHONE.viewport.width);
}, PHONE);

flow("a format that browsers cannot show is shown, a maze at a time", async (user) => {
  await user.pick("book.pdf", fromRepository("tests/fixtures/two_pages.pdf"));
  const first = await user.report();
  await user.click("Next maze");
  assert.equal(await user.text("file-name"), "Maze 2 of book.pdf");
  assert.equal((await user.report()).rows, first.cols);
  assert(await user.button("Next maze").isDisabled());
  assert.match((await user.board.locator("image").getAttribute("href")) ?? "", /^data:image\/jpeg/);
});

flow("a broken file is explained, and the open maze stays", async (user) => {
  await user.pick("photo.jpg", PHOTO);
  await user.pick("half.jpg", PHOTO.subarray(0, PHOTO.length / 2));
  assert.match(await user.text("notice"), /half\.jpg.*cut short/);
  await assertPhotoIsSolved(user);
});

flow("a file's name and its text stay text", async (user) => {
  const markup = "<b id=injected>x";
  await user.pick(`${markup}.txt`, "S.\n.E\n");
  assert.equal(await user.text("file-name"), `${markup}.txt`);
  await user.pick(`${markup}.json`, JSON.stringify({ walls: markup }));
  assert.equal((await user.text("notice")).split(markup).length, 3);
  assert.equal(await user.page.locator("#injected").count(), 0);
});

flow("a server that has stopped is reported", async (user) => {
  await user.page.route("**/api/**", (route) => route.abort());
  await user.pick("photo.jpg", PHOTO);
  assert.match(await user.text("notice"), /server does not answer/);
});
