import assert from "node:assert/strict";
import { awaitGame, awaitScreen, awaitSound, openGame } from "./game.js";
import { awaitText, visit, writeStage } from "./support.js";

/** @import { Page } from "playwright-core" */

/**
 * A key of another layout, which Playwright's keyboard does not have.
 * @param {Page} page @param {string} key @param {string} code
 */
const strike = (page, key, code, types = ["keydown", "keyup"]) =>
  page.evaluate(
    ({ key, code, types }) => {
      const details = { key, code, bubbles: true, cancelable: true };
      for (const type of types) {
        document.activeElement?.dispatchEvent(new KeyboardEvent(type, details));
      }
    },
    { key, code, types },
  );

visit("keys start, steer, fire and pause, with sound", async (page) => {
  await openGame(page);
  await awaitGame(page, ({ screen }) => screen === "title");
  await page.keyboard.press("Space");
  await awaitGame(page, ({ screen }) => screen === "playing");
  await page.keyboard.down("ArrowLeft");
  await awaitGame(page, ({ playerX }) => playerX < 90);
  await page.keyboard.up("ArrowLeft");
  await page.keyboard.down("d");
  await awaitGame(page, ({ playerX }) => playerX > 130);
  await page.keyboard.up("d");
  assert.equal(await page.evaluate("scrollY"), 0);

  await page.keyboard.press("Escape");
  await awaitText(page, "#status", /^Paused/);
  await page.keyboard.press("p");
  await page.keyboard.down("Space");
  await awaitGame(page, ({ screen, score }) => screen === "playing" && score > 0);
  await awaitSound(page);
});

visit("the game pauses when it loses the focus, or its tab is hidden", async (page) => {
  await openGame(page);
  await page.keyboard.press("Space");
  await awaitText(page, "#status", /^Stage 1/);
  await page.keyboard.press("Tab");
  await awaitText(page, "#status", /^Paused/);
  await page.click("canvas");
  await awaitText(page, "#status", /^Stage 1/);
  await page.click("h1");
  await awaitText(page, "#status", /^Paused/);
  await page.keyboard.press("p");
  await awaitText(page, "#status", /^Stage 1/);
  // Under Playwright a tab is never really hidden.
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await awaitText(page, "#status", /^Paused/);
});

visit("after Tab, the named keys still work, and so do the buttons", async (page) => {
  await openGame(page);
  await page.keyboard.press("Space");
  for (const key of ["p", "Escape", "Space"]) {
    await awaitScreen(page, "playing");
    await page.keyboard.press("Tab");
    await awaitScreen(page, "paused");
    await page.locator("#pause:focus[aria-label=Resume]").waitFor();
    await page.keyboard.press(key);
  }
  await awaitScreen(page, "playing");
  await page.click("#scores");
  await awaitScreen(page, "scores");
  await page.keyboard.press("h");
  await awaitScreen(page, "paused");
});

visit("the named keys work on Russian and AZERTY keyboards", async (page) => {
  await openGame(page);
  await page.evaluate(() => Object(document.activeElement).blur());
  await strike(page, "у", "KeyE");
  await awaitGame(page, ({ screen, isEndless }) => screen === "playing" && isEndless);
  await strike(page, "в", "KeyD", ["keydown"]);
  await awaitGame(page, ({ playerX }) => playerX > 130);
  await strike(page, "в", "KeyD", ["keyup"]);
  await strike(page, "q", "KeyA", ["keydown"]);
  await awaitGame(page, ({ playerX }) => playerX < 90);
  await strike(page, "з", "KeyP");
  await strike(page, "m", "Semicolon");
  await awaitGame(page, ({ screen, isMuted }) => screen === "paused" && isMuted);
});

visit("scrolling pauses, and resuming brings the game back into view", async (page) => {
  await openGame(page);
  await page.keyboard.press("Space");
  await awaitScreen(page, "playing");
  await page.evaluate(() => scrollTo(0, 200));
  await awaitScreen(page, "paused");
  await page.keyboard.press("p");
  await awaitScreen(page, "playing");
  assert.ok(((await page.locator("canvas").boundingBox())?.y ?? -9) > -1);
  await page.keyboard.down("ArrowLeft");
  await awaitGame(page, ({ screen, playerX }) => screen === "playing" && playerX < 90);
});

visit("the editor plays its stage, and typing pauses it", async (page) => {
  await openGame(page, "editor.html");
  await writeStage(
    page,
    `rumbo = 1\nsize = [224, 288]\nwave = [{ slots = "a" }]\ndata = { points = { a = 7 } }
    formation = [{ grid = "aaa", spacing = [60, 1], at = [112, 50] }]`,
  );
  await awaitText(page, "#verdict", /^3 ships, no mistakes/);
  await page.click("#play");
  await awaitText(page, "#status", /^Press Space/);
  await page.keyboard.down("Space");
  await awaitGame(page, ({ score }) => score === 7);
  await page.click(".code");
  await awaitText(page, "#status", /^Paused/);
});
