// What the tests of the scenes' page share.

import assert from "node:assert/strict";
import { eventually, middleOf } from "./support.js";

/** @import { Page } from "playwright-core" */

export const [GOLD, CORAL, MINT] = [0xffd166, 0xff6b6b, 0x5eead4];

/** @param {Page} page @param {string} selector */
export const boxOf = async (page, selector) =>
  (await page.locator(selector).boundingBox()) ?? assert.fail(`no ${selector}`);

/** The middle of what has a colour. @param {Parameters<typeof middleOf>} where */
export const placeOf = async (...where) => (await middleOf(...where)) ?? assert.fail("it is gone");

/** @param {string} label */
export const button = (label) => `.stand button[aria-label="${label}"]`;

/** @param {Page} page @param {string} label @param {string} value */
export const awaitFigure = (page, label, value) =>
  eventually(async () =>
    assert.equal(await page.textContent(`dt:text-is("${label}") + dd`), value),
  );

/** Waits in the scene's own time, however slow the machine is. @param {Page} page @param {number} count */
export const awaitFrames = (page, count) =>
  page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) {
      await new Promise((done) => addEventListener("news", done, { once: true }));
    }
  }, count);

/** A tap here scrolls nothing, as one on its selector may. @param {Page} page @param {string} label */
export async function middleOfButton(page, label) {
  const { x, y, width, height } = await boxOf(page, button(label));
  return { x: x + width / 2, y: y + height / 2 };
}
