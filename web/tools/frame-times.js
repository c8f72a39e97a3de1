// Prints the CPU time that Chromium spends on a frame of each scene in web/dist, and fails if that
// is too long for 60 frames a second. A busy machine makes it somewhat longer.

import assert from "node:assert/strict";
import { awaitFigure, awaitFrames } from "../tests/scenes.js";
import { open, PHONE, visit } from "../tests/support.js";

/** @import { Page } from "playwright-core" */

const [WARM_UP, FRAMES] = [30, 60];
const SCREENS = {
  phone: { ...PHONE, viewport: { width: 390, height: 844 }, deviceScaleFactor: 3 },
  desktop: { viewport: { width: 1920, height: 1080 } },
  laptop: { viewport: { width: 1440, height: 900 }, deviceScaleFactor: 2 },
};

/** Runs in the page. A frame that is late would otherwise have more ticks to play. */
function fixTimeStep() {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, transfer) {
    if (message.request === "frame") message.parameters[0].seconds = 1 / 60;
    Reflect.apply(post, this, [message, transfer]);
  };
}

/** Runs in the page, and turns the player about every 20 frames. */
function pace() {
  let frame = 0;
  addEventListener("news", () => {
    const key = frame % 40 < 20 ? "ArrowLeft" : "ArrowRight";
    const type = ++frame % 20 ? "keydown" : "keyup";
    document.activeElement?.dispatchEvent(new KeyboardEvent(type, { key, code: key }));
  });
}

/** @param {Page} page */
async function fillRing(page) {
  await awaitFigure(page, "Ships", "6");
  for (let times = 0; times < 8; times++) await page.keyboard.press("ArrowUp");
  await awaitFigure(page, "Ships", "1536");
}

/**
 * The next frame waits for two message handlers: the worker's, which plays and draws, and the
 * page's, which fills the canvas and writes the figures. This is the sum of their means, in ms.
 * @param {Page} page
 */
async function frameTimeOf(page) {
  const browser = page.context().browser() ?? assert.fail();
  await awaitFrames(page, WARM_UP);
  await browser.startTracing(page, { categories: ["devtools.timeline"] });
  await awaitFrames(page, FRAMES);
  /** @type {{ name: string, tid: number, tdur?: number }[]} */
  const trace = JSON.parse(String(await browser.stopTracing())).traceEvents;
  const handlers = trace.filter(({ name, tdur }) => name === "HandlePostMessage" && tdur);
  const means = [...new Set(handlers.map(({ tid }) => tid))].map((thread) => {
    const own = handlers.filter(({ tid }) => tid === thread);
    return own.reduce((sum, { tdur = 0 }) => sum + tdur, 0) / own.length / 1000;
  });
  assert.equal(means.length, 2);
  return means.reduce((sum, mean) => sum + mean);
}

for (const [screen, options] of Object.entries(SCREENS)) {
  visit(
    `every scene keeps up on a ${screen}`,
    async (page) => {
      await page.addInitScript(fixTimeStep);
      await open(page, "robot.html");
      const late = [];
      for (const card of await page.locator(".exhibits a").all()) {
        const name = await card.getAttribute("href");
        await card.click();
        if (name === "#ring") await fillRing(page);
        // A player who moves makes the horde's field be solved again.
        if (name === "#horde") await page.evaluate(pace);
        const time = await frameTimeOf(page);
        console.log(`${screen} ${name}: ${time.toFixed(1)} ms`);
        if (time > 1000 / 60) late.push(name);
      }
      assert.deepEqual(late, []);
    },
    options,
  );
}
