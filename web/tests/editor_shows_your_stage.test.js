import assert from "node:assert/strict";
import { awaitShip, awaitStage, openFile, stage, textOf, write } from "./editor.js";
import {
  awaitText,
  eventually,
  fingersOn,
  middleOf,
  newsOf,
  open,
  PHONE,
  SIDEWAYS_PHONE,
  visit,
  writeStage,
} from "./support.js";

visit("a mistake is located while the last good stage runs, until it is mended", async (page) => {
  await open(page, "editor.html");
  await awaitText(page, "#verdict", /^40 ships, no mistakes/);
  await write(page, `"<img src=x>" = 1\n${stage(20)}`, /^1 mistake. Showing the built-in stage/);
  await awaitText(page, "#problems", /`<img src=x>`/);
  assert.equal(await page.locator("main img[src=x]").count(), 0);
  await write(page, stage(20));
  await awaitShip(page, "left");

  await write(page, stage(80).replace("size", "sise"), /^1 mistake. Showing the last good stage/);
  await page.reload();
  await awaitText(page, "#problems", /^2:1 unknown key `sise`; did you mean `size`\?$/);
  assert.equal(await page.textContent(".cm-lintRange-error"), "sise");
  await awaitShip(page, "left");

  // The click selects the fault. Space, R, N, T and the arrows are the preview's keys too.
  await page.click("#problems button");
  await page.keyboard.type("size");
  await page.keyboard.press("End");
  await page.keyboard.type(" # rt");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("n");
  await awaitStage(page, stage(80).replace("100]", "100] # rnt"));
  await awaitShip(page, "right");

  await write(page, stage(20).replace('grid = "a"', 'grid = "ab"'), /^1 ship, 1 warning/);
  await awaitText(page, "#problems", /^4:\d+ .*`b`/);
  await awaitShip(page, "left");
});

visit("after Play and Open, Space starts the game, and Tab leaves the text", async (page) => {
  await open(page, "editor.html");
  await page.focus(".cm-content");
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(".cm-content:focus").count(), 0);

  await page.click("#play");
  await page.click("summary");
  await Promise.all([page.waitForEvent("filechooser"), page.click("#open")]);
  await openFile(page, "mine.toml", stage(20));
  await awaitText(page, "#verdict", /^1 ship/);
  await page.keyboard.press("Space");
  await eventually(async () => assert.equal((await newsOf(page)).screen, "playing"));
});

visit(
  "on a phone, a finger takes a completion, reads its help, and undoes it",
  async (page) => {
    await open(page, "editor.html");
    const fingers = await fingersOn(page);
    await write(page, `${stage(20)}\n`);
    await page.keyboard.type("tic");
    await fingers.tap(".cm-tooltip-autocomplete li");
    await page.keyboard.type("30");
    await awaitStage(page, `${stage(20)}\ntick_rate = 30`);
    await awaitText(page, "#help", /^tick_rate Ticks a second/);
    await fingers.tap("#undo");
    await eventually(async () => assert.doesNotMatch(await textOf(page), /30/));
    await fingers.tap("#redo");
    await awaitStage(page, `${stage(20)}\ntick_rate = 30`);
  },
  PHONE,
);

visit("a huge text is refused, and a heavy or stalled stage can be typed over", async (page) => {
  await open(page, "editor.html");
  await write(page, stage(20));
  await writeStage(page, "#".repeat(300_001));
  await awaitText(page, "#notice", /^Too long/);
  await awaitStage(page, stage(20));

  const heavy = `rumbo = 1\nsize = [100, 100]\ntick_rate = 1000
    wave = [{ count = 250000, kind = "a", path = "p" }]
    [path.p]\nstart = [50, 50]\nspeed = 1e6\nrepeat = true
    steps = [{ left = 90, radius = 1 }, { emit = "fire" }]`;
  await write(page, heavy, /^250,000 ships/);
  await write(page, stage(80));
  await awaitShip(page, "right");

  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    // The next worker to be asked for anything never answers again.
    Worker.prototype.postMessage = function () {
      Worker.prototype.postMessage = postMessage;
      this.postMessage = () => {};
    };
  });
  await page.waitForSelector(".glass.slow");
  await write(page, stage(20));
  await awaitShip(page, "left");
});

visit("the rank and the signals steer the preview's shots", async (page) => {
  const MINT_SHOT = 0x5eead4;
  await open(page, "editor.html");
  const shooter = stage(50).replace("= 1", "= 2").replace('"a" }', '"a", path = "p" }');
  await write(
    page,
    `${shooter}
path.p.steps = [{ wait_for = "go" }, { fire = "p" }]
pattern.p.steps = [{ shot = "a", speed = 0, radius = 5, offset = [0, "60 * rank - 30"] }]`,
  );
  await page.fill("#signals", "go");
  await awaitText(page, "#script-fault", /^expected a time and a name/);
  await page.fill("#signals", "0.1:go");
  for (const [rank, left] of /** @type {const} */ ([
    ["1", 0],
    ["0", 0.6],
  ])) {
    await page.fill("#rank", rank);
    await eventually(async () =>
      assert.ok(await middleOf(page, MINT_SHOT, [left, 0.2, left + 0.4, 0.7])),
    );
  }
});

visit("the preview's player follows its moves, and an event is labelled", async (page) => {
  const WHITE = 0xf2f5ff;
  await open(page, "editor.html");
  const talker = stage(60).replace("= 1", "= 2").replace('"a" }', '"a", path = "p" }');
  const steps =
    '[{ wait_for = "go" }, { repeat = true, steps = [{ emit = "fire" }, { wait = 0.2 }] }]';
  await write(page, `${talker}\npath.p.steps = ${steps}`);
  /** Whether the middle has anything white, on its left and on its right. @param {boolean[]} sides */
  const awaitWhite = (...sides) =>
    eventually(async () => {
      const found = [0, 0.5].map((left) => middleOf(page, WHITE, [left, 0.3, left + 0.5, 0.7]));
      assert.deepEqual((await Promise.all(found)).map(Boolean), sides);
    });
  await awaitShip(page, "right");
  await awaitWhite(false, false);
  await page.fill("#moves", "0.1:20,50");
  await awaitWhite(true, false);
  await page.fill("#signals", "0.1:go");
  await awaitWhite(true, true);
});

visit(
  "on a sideways phone, the game has the whole height",
  async (page) => {
    await open(page, "editor.html");
    await (await fingersOn(page)).tap("#play");
    await eventually(async () => {
      const { y, height } = (await page.locator(".glass").boundingBox()) ?? assert.fail();
      assert.ok(y >= -1 && height > 325 && y + height <= 343, `${height} high, from ${y}`);
    });
  },
  SIDEWAYS_PHONE,
);
