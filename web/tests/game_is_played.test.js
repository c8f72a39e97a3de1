import assert from "node:assert/strict";
import {
  awaitText,
  blockStorage,
  eventually,
  fingersOn,
  open,
  optionsOf,
  PHONE,
  visit,
  writeStage,
} from "./support.js";

/** @import { Page } from "playwright-core" */
/** @import { GameNews } from "../site/js/protocol.js" */
/** @typedef {{ news: GameNews, loudest: number, finalScore: number }} Probe */

const KEY = "rumbo.scores";
const TABLE = `rumbo_scores = 1
score = [{ points = 987650, stage = 9, won = false, seed = "0000000000000001" }]
`;

/** Runs in the page, and overhears the worker and the speaker. */
function installProbe() {
  const probe = { news: null, loudest: 0, finalScore: 0, hurry: false };
  Object.assign(window, { probe });
  addEventListener("news", (event) => {
    const news = Object(event).detail;
    probe.news = news;
    if (news?.screen === "over") probe.finalScore = news.score;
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
  // Every frame is as long as a frame may be, so that a whole game passes quickly.
  const request = requestAnimationFrame;
  let skipped = 0;
  window.requestAnimationFrame = (callback) =>
    request((now) => {
      skipped += probe.hurry ? 100 : 0;
      callback(now + skipped);
    });
}

/** @type {(page: Page) => Promise<Probe>} */
const probeOf = (page) => page.evaluate("probe");

/** @param {Page} page @param {(news: GameNews) => boolean} holds */
const awaitGame = (page, holds) =>
  eventually(async () => {
    const { news } = await probeOf(page);
    assert.ok(holds(news), `${holds} of ${JSON.stringify(news)}`);
  });

/** @param {Page} page */
const awaitSound = (page) =>
  eventually(async () => assert.ok((await probeOf(page)).loudest > 0.01));

/** @param {Page} page */
async function openGame(page, name = "") {
  await page.addInitScript(installProbe);
  await open(page, name);
}

/** Scores a little, and then stands still to the end. @param {Page} page */
async function playOut(page) {
  await page.evaluate("probe.hurry = true");
  await page.keyboard.down("Space");
  await eventually(async () => {
    const { news, finalScore } = await probeOf(page);
    assert.ok(news.score || finalScore);
  });
  await page.keyboard.up("Space");
  await eventually(async () => assert.ok((await probeOf(page)).finalScore));
  return (await probeOf(page)).finalScore;
}

/** @param {Page} page @returns {Promise<Record<string, string>>} */
const storage = (page) => page.evaluate(() => ({ ...localStorage }));

/** @type {(page: Page, items: Record<string, string>) => Promise<void>} */
const store = (page, items) =>
  page.evaluate((items) => void Object.assign(localStorage, items), items);

/** A small screen is drawn sooner. */
const SMALL = { viewport: { width: 480, height: 360 } };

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

visit(
  "a finger starts, steers and fires, with sound",
  async (page) => {
    await openGame(page);
    const fingers = await fingersOn(page);
    const box = (await page.locator("canvas").boundingBox()) ?? assert.fail();
    /** @param {number} across */
    const at = (across) => ({ x: box.x + box.width * across, y: box.y + box.height * 0.8 });
    await fingers.tap(at(0.5));
    await awaitGame(page, ({ screen }) => screen === "playing");
    const thumb = await fingers.down(at(0.3));
    await awaitGame(page, ({ playerX }) => playerX < 90);
    await thumb.move(at(0.7));
    await awaitGame(page, ({ playerX }) => playerX > 130);
    await awaitGame(page, ({ score }) => score > 0);
    await awaitSound(page);
  },
  PHONE,
);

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

visit(
  "a finished game joins the stored scores",
  async (page) => {
    await openGame(page);
    // As from another tab, while this one is open.
    await store(page, { [KEY]: TABLE });
    const score = await playOut(page);
    await eventually(async () => {
      const points = (await storage(page))[KEY]?.match(/(?<=points = )\d+/g);
      assert.deepEqual(points, ["987650", String(score)]);
    });
    const stored = await storage(page);
    await open(page, "");
    assert.deepEqual(await storage(page), stored);
    assert.equal(await page.textContent("#notice"), "");
    assert.equal((await optionsOf(page)).scores, stored[KEY]);
  },
  SMALL,
);

visit("damaged scores are set aside, and newer ones are left alone", async (page) => {
  await open(page, "");
  const [first, second] = [TABLE.slice(0, -9), "<b>"];
  for (const damaged of [first, second]) {
    await store(page, { [KEY]: damaged });
    await open(page, "");
    await awaitText(page, "#notice", /damaged.*set aside/s);
  }
  const aside = { [`${KEY}.damaged.1`]: first, [`${KEY}.damaged.2`]: second };
  assert.deepEqual(await storage(page), aside);

  const newer = { [KEY]: "rumbo_scores = 99" };
  await store(page, newer);
  await open(page, "");
  await awaitText(page, "#notice", /newer/);
  assert.deepEqual(await storage(page), { ...aside, ...newer });
});

visit(
  "damaged scores with no room for a copy outlast a game",
  async (page) => {
    await open(page, "");
    const damaged = TABLE.repeat(50);
    await store(page, { [KEY]: damaged });
    await page.evaluate(() => {
      for (let size = 2 ** 23; size >= 1; size /= 2) {
        try {
          localStorage.setItem(`filler${size}`, "x".repeat(size));
        } catch {}
      }
    });
    await openGame(page);
    await awaitText(page, "#notice", /no room/);
    await page.locator("#notice").evaluate((notice) => notice.replaceChildren());
    await playOut(page);
    await awaitText(page, "#notice", /no room/);
    assert.equal((await storage(page))[KEY], damaged);
  },
  SMALL,
);

visit(
  "with storage blocked, the game plays and says that scores are not saved",
  async (page) => {
    await blockStorage(page);
    await openGame(page);
    await playOut(page);
    await awaitText(page, "#notice", /blocked or full/);
  },
  SMALL,
);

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
