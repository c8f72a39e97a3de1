import assert from "node:assert/strict";
import { eventually, fingersOn, middleOf, open, PHONE, visit } from "./support.js";

/** @import { Page } from "playwright-core" */

const [GOLD, CORAL] = [0xffd166, 0xff6b6b];

/** The bottom right star. @param {Page} page */
const star = async (page) => (await middleOf(page, GOLD, [0.5, 0.5, 1, 1])) ?? assert.fail("gone");

/** @param {Page} page @param {{ x: number, y: number }} place */
const awaitStarAt = (page, place) =>
  eventually(async () => {
    const { x, y } = await star(page);
    assert.ok(Math.hypot(x - place.x, y - place.y) < 2, `the star is at ${x}, ${y}`);
  });

visit("the mouse drags a star, and the wall that it brings becomes the nearest", async (page) => {
  await open(page, "robot.html");
  const nearestWallLowDown = () => middleOf(page, CORAL, [0, 0.55, 1, 1]);
  assert.equal(await nearestWallLowDown(), null);
  const from = await star(page);
  const box = (await page.locator("canvas").boundingBox()) ?? assert.fail();
  const to = { x: box.x + box.width * 0.54, y: box.y + box.height * 0.54 };
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up();
  await page.mouse.move(from.x, from.y);
  await awaitStarAt(page, to);
  assert.ok(await nearestWallLowDown());
});

visit(
  "a finger drags a star, whatever another does",
  async (page) => {
    await open(page, "robot.html");
    const [fingers, from] = [await fingersOn(page), await star(page)];
    const to = { x: from.x - 60, y: from.y - 40 };
    const finger = await fingers.down(from);
    const other = await fingers.down({ x: to.x - 60, y: to.y });
    await other.up();
    await finger.move(to);
    await finger.up();
    await awaitStarAt(page, to);
  },
  PHONE,
);

visit("the keyboard drags a star, and Tab moves on", async (page) => {
  await open(page, "robot.html");
  const from = await star(page);
  const box = (await page.locator("canvas").boundingBox()) ?? assert.fail();
  /** @type {(key: string, pixels: number) => string[]} */
  const steps = (key, pixels) => Array(Math.round(pixels / 10)).fill(key);
  await page.focus(".cabinet");
  for (const key of [
    ...steps("ArrowRight", from.x - box.x - box.width / 2),
    ...steps("ArrowDown", from.y - box.y - box.height / 2),
    ...["Space", ...steps("ArrowLeft", 30), "Space", ...steps("ArrowUp", 40), "Tab"],
  ]) {
    await page.keyboard.press(key);
  }
  await awaitStarAt(page, { x: from.x - 30, y: from.y });
  await page.keyboard.press("ArrowDown");
  assert.equal(await page.inputValue(":checked"), "ring");
  await eventually(async () => assert.ok(await middleOf(page, GOLD, [0.48, 0.48, 0.52, 0.52])));
});

visit("the horde's player goes where the floor is clicked", async (page) => {
  const MINT = 0x5eead4;
  await open(page, "robot.html");
  await page.click("label:has([value=horde])");
  const box = (await page.locator("canvas").boundingBox()) ?? assert.fail();
  const player = async () => (await middleOf(page, MINT, [0, 0, 1, 1])) ?? assert.fail("gone");
  // Only this scene has the horde in its top left corner.
  await eventually(async () => assert.ok(await middleOf(page, CORAL, [0, 0, 0.2, 0.4])));
  const to = { x: box.x + box.width * 0.56, y: box.y + box.height * 0.5 };
  await page.mouse.click(to.x, to.y);
  await eventually(async () => {
    const { x, y } = await player();
    assert.ok(Math.hypot(x - to.x, y - to.y) < 6, `the player is at ${x}, ${y}`);
  });
});
