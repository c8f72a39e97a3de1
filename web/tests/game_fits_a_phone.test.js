import assert from "node:assert/strict";
import { awaitGame, awaitScreen, awaitSound, hurry, inArena, openGame } from "./game.js";
import { eventually, fingersOn, middleOf, PHONE, SIDEWAYS_PHONE, SITE, visit } from "./support.js";

/** @import { Page } from "playwright-core" */

const WHITE = 0xf2f5ff;

/** Opens the page, and taps PLAY. Its `press` taps a place in the arena. @param {Page} page */
async function startByTouch(page) {
  await openGame(page);
  const fingers = await fingersOn(page);
  /** @type {(x: number, y: number) => Promise<void>} */
  const press = async (x, y) => fingers.tap(await inArena(page, x, y));
  await press(112, 214);
  await awaitScreen(page, "playing");
  return { ...fingers, press };
}

visit(
  "the last finger down steers and fires, with sound, and another can pause",
  async (page) => {
    const fingers = await startByTouch(page);
    const left = await fingers.down(await inArena(page, 40, 250));
    await awaitGame(page, ({ playerX }) => playerX < 50);
    const right = await fingers.down(await inArena(page, 180, 250));
    await awaitGame(page, ({ playerX }) => playerX > 170);
    await left.up();
    await right.move(await inArena(page, 112, 250));
    await awaitGame(page, ({ playerX }) => Math.abs(playerX - 112) < 2);
    await awaitSound(page);

    await fingers.tap("#pause");
    await awaitScreen(page, "paused");
    await fingers.tap("#pause");
    await awaitScreen(page, "playing");
    await fingers.press(60, -6);
    await awaitScreen(page, "paused");
    await fingers.press(112, 138);
    await hurry(page);
    await awaitGame(page, ({ score }) => score > 0);
  },
  PHONE,
);

visit(
  "a pause forgives a miss, and offers sound, scores, resume, restart and quit",
  async (page) => {
    const { tap, press } = await startByTouch(page);
    const [above, below] = [await inArena(page, 200, -12), await inArena(page, 200, 0)];
    const pauses = [above.y - 10, below.y + 10].map((y) => ({ x: above.x, y }));
    for (const place of pauses) {
      await tap(place);
      await awaitScreen(page, "paused");
      await press(112, 138);
      await awaitScreen(page, "playing");
    }
    assert.equal(page.url(), SITE);

    await tap(await inArena(page, 20, 250));
    await hurry(page);
    await awaitGame(page, ({ lives }) => lives < 3);
    await page.evaluate("probe.hurry = false");
    await tap("#pause");
    await awaitScreen(page, "paused");
    await press(165, 178);
    await awaitGame(page, ({ isMuted }) => isMuted);
    await press(60, 178);
    await awaitScreen(page, "scores");
    await press(112, 266);
    await awaitScreen(page, "paused");
    await press(60, 98);
    await awaitGame(page, ({ screen, lives }) => screen === "playing" && lives === 3);
    await tap("#pause");
    await awaitScreen(page, "paused");
    await press(165, 98);
    await awaitScreen(page, "title");
    await page.locator("header:not([inert])").waitFor();
  },
  PHONE,
);

for (const viewport of [{ width: 802, height: 293 }, SIDEWAYS_PHONE.viewport]) {
  visit(
    `at ${viewport.width} by ${viewport.height} the game fills the screen`,
    async (page) => {
      await openGame(page);
      const title = await page.locator(".glass").boundingBox();
      assert.deepEqual([title?.y, title?.height], [0, viewport.height]);

      const fingers = await startByTouch(page);
      await eventually(async () => {
        assert.deepEqual(await page.locator("canvas").boundingBox(), { x: 0, y: 0, ...viewport });
        const ship = await middleOf(page, WHITE, [0.45, 0.8, 0.55, 1]);
        const lives = await middleOf(page, WHITE, [0, 0.9, 0.45, 1]);
        assert.ok(ship && lives);
      });
      // Beside the arena, where a thumb hides nothing.
      const thumb = await fingers.down({ x: 150, y: 200 });
      await thumb.move({ x: 90, y: 200 });
      await awaitGame(page, ({ playerX }) => playerX > 40 && playerX < 70);
    },
    { ...PHONE, viewport },
  );
}

visit(
  "a swipe does not scroll, turning the phone pauses, and the page can be had back",
  async (page) => {
    const fingers = await startByTouch(page);
    const thumb = await fingers.down({ x: 60, y: 720 });
    for (const y of [600, 400, 300]) await thumb.move({ x: 60, y });
    await awaitGame(page, ({ screen, playerX }) => screen === "playing" && playerX < 60);
    await thumb.up();
    assert.equal(await page.evaluate("scrollY"), 0);

    await page.setViewportSize(SIDEWAYS_PHONE.viewport);
    await awaitScreen(page, "paused");
    await fingers.tap("#leave");
    await page.locator("header:not([inert])").waitFor();
    await awaitScreen(page, "paused");
  },
  PHONE,
);
