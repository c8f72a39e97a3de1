// What the game's tests share.

import assert from "node:assert/strict";
import { eventually, IS_FIREFOX, newsOf, open } from "./support.js";

/** @import { Page } from "playwright-core" */
/** @import { GameNews } from "../site/js/protocol.js" */

/** A small screen is drawn sooner. */
export const SMALL = { viewport: { width: 360, height: 440 } };

/** Runs in the page. It overhears the speaker, and can hurry the clock. */
function installProbe() {
  const probe = { loudest: 0, loudestBegun: 0, sounds: 0, hurry: false };
  Object.assign(window, { probe });
  addEventListener("news", (event) => {
    probe.sounds += Object(event).detail?.sounds?.length ?? 0;
  });
  window.AudioContext = class extends AudioContext {
    #analyser = new AnalyserNode(this, { fftSize: 32768 });
    constructor() {
      super();
      this.#analyser.connect(super.destination);
      const samples = new Float32Array(this.#analyser.fftSize);
      setInterval(() => {
        this.#analyser.getFloatTimeDomainData(samples);
        probe.loudest = samples.reduce((a, b) => Math.max(a, b), probe.loudest);
      }, 200);
    }
    get destination() {
      return /** @type {AudioDestinationNode} */ (/** @type {AudioNode} */ (this.#analyser));
    }
  };
  window.AudioBufferSourceNode = class extends AudioBufferSourceNode {
    start() {
      const samples = this.buffer?.getChannelData(0) ?? new Float32Array();
      probe.loudestBegun = samples.reduce((a, b) => Math.max(a, b), probe.loudestBegun);
      super.start();
    }
  };
  // Every frame is as long as a frame may be, so that a whole game passes quickly.
  const request = requestAnimationFrame;
  let skipped = 0;
  window.requestAnimationFrame = (callback) =>
    request((now) => {
      skipped += probe.hurry ? 100 : 0;
      callback(now + skipped);
    });
}

/** @param {Page} page */
export async function openGame(page, name = "") {
  await page.addInitScript(installProbe);
  await open(page, name);
}

/** @param {Page} page */
export const hurry = (page) => page.evaluate("probe.hurry = true");

/** Gives the first news that it sees to hold. @param {Page} page @param {(news: GameNews) => unknown} holds */
export async function awaitGame(page, holds) {
  /** @type {GameNews | undefined} */
  let news;
  await eventually(async () => {
    news = await newsOf(page);
    assert.ok(news && holds(news), `${holds} of ${JSON.stringify(news)?.slice(0, 300)}`);
  });
  return news ?? assert.fail();
}

/** @param {Page} page @param {GameNews["screen"]} wanted */
export async function awaitScreen(page, wanted) {
  await eventually(async () => assert.equal((await newsOf(page))?.screen, wanted));
  return /** @type {Promise<GameNews>} */ (newsOf(page));
}

/** With no sound device, Firefox mixes nothing, so there it is what goes in. @param {Page} page */
export function awaitSound(page) {
  const level = IS_FIREFOX ? "probe.loudestBegun" : "probe.loudest";
  return eventually(async () => assert.ok(await page.evaluate(`${level} > 0.01`)));
}

/** Starts a game, and fires until it has some points. @param {Page} page */
export async function scoreALittle(page) {
  await hurry(page);
  await page.keyboard.down("Space");
  await awaitGame(page, ({ score }) => score > 0);
  await page.keyboard.up("Space");
}

/** Scores a little, and then stands still to the end. @param {Page} page */
export async function playOut(page) {
  await scoreALittle(page);
  return awaitScreen(page, "over");
}

/**
 * Where a place in the arena is on the page, near enough for a finger.
 * @param {Page} page @param {number} x From 0 to 224. @param {number} y From -12 to 288.
 */
export async function inArena(page, x, y) {
  const box = (await page.locator(".glass").boundingBox()) ?? assert.fail();
  const zoom = 0.97 * Math.min(box.width / 224, box.height / 300);
  return {
    x: Math.round(box.x + box.width / 2 + (x - 112) * zoom),
    y: Math.round(box.y + box.height / 2 + (y - 138) * zoom),
  };
}
