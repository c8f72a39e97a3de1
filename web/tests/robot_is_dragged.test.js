import assert from "node:assert/strict";
import { boxOf, CORAL, GOLD, middleOfButton, placeOf } from "./scenes.js";
import {
  awaitText,
  eventually,
  fingersOn,
  middleOf,
  open,
  PHONE,
  SIDEWAYS_PHONE,
  visit,
} from "./support.js";

/** @import { Page } from "playwright-core" */

/** The bottom right star. @param {Page} page */
const star = (page) => placeOf(page, GOLD, [0.5, 0.5, 1, 1]);

/** @param {Page} page @param {{ x: number, y: number }} place */
const awaitStarAt = (page, place) =>
  eventually(async () => {
    const { x, y } = await star(page);
    assert.ok(Math.hypot(x - place.x, y - place.y) < 2, `the star is at ${x}, ${y}`);
  });

/** @param {Page} page @param {string} cursor */
const awaitCursor = (page, cursor) =>
  eventually(async () => {
    assert.equal(await page.$eval(".glass", (glass) => getComputedStyle(glass).cursor), cursor);
  });

visit("the mouse drags a star, and the wall that it brings becomes the nearest", async (page) => {
  await open(page, "robot.html");
  const nearestWallLowDown = () => middleOf(page, CORAL, [0, 0.55, 1, 1]);
  assert.equal(await nearestWallLowDown(), null);
  const [from, box] = [await star(page), await boxOf(page, "canvas")];
  const to = { x: box.x + box.width * 0.54, y: box.y + box.height * 0.54 };
  await page.mouse.move(from.x, from.y);
  await awaitCursor(page, "grab");
  await page.mouse.down();
  await awaitCursor(page, "grabbing");
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up();
  await page.mouse.move(from.x, from.y);
  await awaitStarAt(page, to);
  await awaitCursor(page, "auto");
  assert.ok(await nearestWallLowDown());
});

visit(
  "a finger drags a star by its rim, whatever another does, and a button puts it back",
  async (page) => {
    await open(page, "robot.html");
    const [fingers, from] = [await fingersOn(page), await star(page)];
    const finger = await fingers.down({ x: from.x - 20, y: from.y });
    await fingers.tap({ x: from.x - 120, y: from.y - 40 });
    await finger.move({ x: from.x - 80, y: from.y - 40 });
    await finger.up();
    await awaitStarAt(page, { x: from.x - 60, y: from.y - 40 });
    await fingers.tap(await middleOfButton(page, "Reset"));
    await awaitStarAt(page, from);
  },
  PHONE,
);

visit(
  "a star that is dragged to the edge is still in reach when the phone is turned",
  async (page) => {
    await open(page, "robot.html");
    const [fingers, from] = [await fingersOn(page), await star(page)];
    const { x, width } = await boxOf(page, "canvas");
    const finger = await fingers.down(from);
    await finger.move({ x: x + width - 1, y: from.y });
    await finger.up();
    await awaitStarAt(page, { x: x + width - 18, y: from.y });

    await page.setViewportSize(PHONE.viewport);
    await eventually(async () => assert.ok((await boxOf(page, "canvas")).width < 360));
    await fingers.down(await star(page));
    await awaitText(page, ".news", /^Holding star 3$/);
  },
  SIDEWAYS_PHONE,
);

visit(
  "Space on nothing holds nothing, and then picks up the robot and carries it",
  async (page) => {
    await open(page, "robot.html#robot");
    await page.keyboard.press("Space");
    await awaitText(page, ".news", /^Nothing to pick up$/);
    /** In one task, so that no frame sees a key held and the crosshair only steps. @param {string[]} keys */
    const tap = (keys) =>
      page.evaluate((keys) => {
        for (const key of keys) {
          for (const type of ["keydown", "keyup"]) {
            document.activeElement?.dispatchEvent(new KeyboardEvent(type, { key, code: key }));
          }
        }
      }, keys);
    await tap([...Array(5).fill("ArrowLeft"), ...Array(4).fill("ArrowUp")]);
    await awaitText(page, ".news", /^On the robot$/);
    await page.keyboard.press("Space");
    await awaitText(page, ".spoken", /^Holding the robot, Wall 0, Distance/);
    await tap(Array(20).fill("ArrowLeft"));
    await awaitText(page, ".figures", /^Wall3/);

    await page.keyboard.press("Tab");
    await awaitText(page, ":focus", /^Reset/);
    await awaitText(page, ".news", /^$/);
    await page.keyboard.press("Enter");
    await awaitText(page, ".figures", /^Wall0/);
  },
);
