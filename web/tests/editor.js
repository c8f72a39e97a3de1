// What the editor's tests share.

import assert from "node:assert/strict";
import { awaitText, eventually, middleOf, writeStage } from "./support.js";

/** @import { Page } from "playwright-core" */

const GOLD = 0xffd166;

/** One still ship. @param {number} x */
export const stage = (x) => `rumbo = 1
size = [100, 100]
wave = [{ slots = "a" }]
formation = [{ grid = "a", spacing = [1, 1], at = [${x}, 50] }]`;

/** @param {Page} page @param {"left" | "right"} side */
export const awaitShip = (page, side) =>
  eventually(async () => {
    const [left, right] = [
      await middleOf(page, GOLD, [0, 0, 0.5, 1]),
      await middleOf(page, GOLD, [0.5, 0, 1, 1]),
    ];
    assert.deepEqual([Boolean(left), Boolean(right)], [side === "left", side === "right"]);
  });

/** Only the lines in view are in the page, so this is for short texts. @param {Page} page */
export const textOf = async (page) => (await page.locator(".cm-line").allTextContents()).join("\n");

/** @param {Page} page @param {string} text */
export const awaitStage = (page, text) =>
  eventually(async () => assert.equal(await textOf(page), text));

/** @param {Page} page @param {string} text */
export async function write(page, text, verdict = /^1 ship, no mistakes/) {
  await writeStage(page, text);
  await awaitText(page, "#verdict", verdict);
}

/**
 * Chooses from the File menu.
 * @param {Page} page
 * @param {string} id
 * @param {string | boolean} [answer] To the question that it asks.
 */
export async function choose(page, id, answer) {
  if (answer !== undefined) {
    page.once("dialog", (dialog) =>
      answer ? dialog.accept(answer === true ? undefined : answer) : dialog.dismiss(),
    );
  }
  await page.click("summary");
  await page.click(`#${id}`);
}

/** @param {Page} page @param {string} name @param {string | Buffer} content */
export const openFile = (page, name, content) =>
  page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(content) });

/** @param {Page} page @param {string[]} names */
export const awaitOwn = (page, ...names) =>
  eventually(async () =>
    assert.deepEqual(await page.locator("[label=Yours] option").allTextContents(), names),
  );

/** @param {Page} page @param {string} key */
export const stored = (page, key) =>
  page.evaluate((key) => localStorage.getItem(`rumbo.editor.${key}`), key);
