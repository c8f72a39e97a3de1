import assert from "node:assert/strict";
import { awaitGame, awaitScreen, openGame, playOut, SMALL, scoreALittle } from "./game.js";
import { awaitText, blockStorage, eventually, open, optionsOf, visit } from "./support.js";

/** @import { Page } from "playwright-core" */

const GAME_KEY = "rumbo.game";
const KEY = "rumbo.scores";
/** As the first release stored it. */
const TABLE = `rumbo_scores = 1
score = [{ points = 987650, stage = 9, won = false, seed = "0000000000000001" }]
`;

/** @param {Page} page @returns {Promise<Record<string, string>>} */
const storage = (page) => page.evaluate(() => ({ ...localStorage }));

/** @type {(page: Page, items: Record<string, string>) => Promise<void>} */
const store = (page, items) =>
  page.evaluate((items) => void Object.assign(localStorage, items), items);

/** @param {Page} page @param {number[]} points */
const awaitStored = (page, points) =>
  eventually(async () => {
    const found = (await storage(page))[KEY]?.match(/(?<=points = )\d+/g);
    assert.deepEqual(found?.map(Number), points);
  });

visit(
  "after a reload, a link or a closed tab, the game waits and its score is safe",
  async (first) => {
    let page = first;
    await openGame(page);
    await scoreALittle(page);
    const ways = [
      () => page.reload(),
      async () => {
        await page.click("nav a[href='editor.html']");
        await page.waitForURL(/editor/);
        await page.locator(".message").waitFor({ state: "hidden" });
        await open(page, "");
      },
      async () => {
        page = await first.context().newPage();
        await first.close();
        await open(page, "");
      },
    ];
    for (const leave of ways) {
      const before = await awaitScreen(page, "playing");
      await leave();
      const { score } = await awaitScreen(page, "paused");
      assert.ok(score >= before.score, `${score} of ${before.score} points`);
      await awaitStored(page, [score]);
      await page.keyboard.press("p");
    }
    await page.keyboard.type("px");
    await awaitScreen(page, "title");
    await open(page, "");
    await awaitScreen(page, "title");
    assert.deepEqual(Object.keys(await storage(page)), [KEY]);
  },
  SMALL,
);

visit(
  "the mute outlasts a reload, and shows",
  async (page) => {
    await openGame(page);
    await page.keyboard.press("m");
    await awaitGame(page, ({ isMuted }) => isMuted);
    await open(page, "");
    await page.locator("#mute[aria-pressed=true] .off").waitFor();
    await scoreALittle(page);
    assert.equal(await page.evaluate("probe.sounds"), 0);
    await page.click("#mute");
    await page.keyboard.down("Space");
    await eventually(async () => assert.ok(await page.evaluate("probe.sounds")));
    await open(page, "");
    await awaitGame(page, ({ isMuted }) => !isMuted);
  },
  SMALL,
);

visit(
  "a finished game shows its place among the scores of every tab, and old ones stay",
  async (page) => {
    const other = await page.context().newPage();
    await open(other, "");
    await store(other, { [KEY]: TABLE });
    await page.bringToFront();
    await openGame(page);
    assert.match((await optionsOf(page)).scores, /classic/);
    const { score, place } = await playOut(page);
    assert.equal(place, 1);
    await awaitStored(page, [987650, score]);

    const better = `[[score]]
      board = "campaign"\npoints = 555550\nstage = 9\nwon = false\nseed = "0000000000000002"`;
    await store(other, { [KEY]: `${(await storage(page))[KEY]}\n${better}` });
    await awaitText(page, "#status", /^Game over.*Place: 2/);
    const stored = await storage(page);
    await open(page, "");
    await page.click("#scores");
    await awaitScreen(page, "scores");
    assert.deepEqual(await storage(page), stored);
    assert.equal(await page.textContent("#notice"), "");
  },
  SMALL,
);

visit("an endless game has the day's seed", async (page) => {
  await page.addInitScript(() => {
    Date.prototype.toISOString = () => "2031-02-03T23:59:59.000Z";
  });
  await open(page, "");
  await page.keyboard.press("e");
  const seed = (20310203).toString(16).padStart(16, "0");
  await eventually(async () => {
    assert.match((await storage(page))[GAME_KEY] ?? "", RegExp(`endless = true.*"${seed}"`, "s"));
  });
});

visit("a damaged game is set aside, and a newer one is not played over", async (page) => {
  await open(page, "");
  await store(page, { [GAME_KEY]: "rumbo_replay = 2" });
  await open(page, "");
  await awaitText(page, "#notice", /saved game was damaged.*set aside/s);
  assert.deepEqual(await storage(page), { [`${GAME_KEY}.damaged.1`]: "rumbo_replay = 2" });

  await store(page, { [GAME_KEY]: "rumbo_replay = 99" });
  await openGame(page);
  await awaitText(page, "#notice", /newer/);
  await scoreALittle(page);
  assert.equal((await storage(page))[GAME_KEY], "rumbo_replay = 99");
});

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
    await playOut(page);
    await awaitText(page, "#notice", /blocked or full/);
    assert.equal((await storage(page))[KEY], damaged);
  },
  SMALL,
);

visit(
  "with storage blocked, the game plays and says that scores are not saved",
  async (page) => {
    await blockStorage(page);
    await openGame(page);
    await scoreALittle(page);
    await awaitText(page, "#notice", /blocked or full/);
  },
  SMALL,
);
