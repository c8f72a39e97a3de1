import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { awaitText, blockStorage, eventually, middleOf, open, visit } from "./support.js";

/** @import { Page } from "playwright-core" */

const GOLD = 0xffd166;

/** One still ship. @param {number} x */
const stage = (x) => `rumbo = 1
size = [100, 100]
wave = [{ slots = "a" }]
formation = [{ grid = "a", spacing = [1, 1], at = [${x}, 50] }]`;

/** @param {Page} page @param {"left" | "right"} side */
const awaitShip = (page, side) =>
  eventually(async () => {
    const [left, right] = [
      await middleOf(page, GOLD, [0, 0, 0.5, 1]),
      await middleOf(page, GOLD, [0.5, 0, 1, 1]),
    ];
    assert.deepEqual([Boolean(left), Boolean(right)], [side === "left", side === "right"]);
  });

/** @param {Page} page @param {string} text */
async function write(page, text, verdict = /^1 ship, no mistakes/) {
  await page.fill("textarea", text);
  await awaitText(page, "#verdict", verdict);
}

visit("a mistake is located while the last good stage runs, until it is mended", async (page) => {
  await open(page, "editor.html");
  await awaitText(page, "#verdict", /^40 ships, no mistakes/);
  await write(page, stage(20));
  await awaitShip(page, "left");

  await write(page, stage(80).replace("size", "sise"), /^1 mistake/);
  await awaitText(page, "#problems", /^2:1 unknown key `sise`; did you mean `size`\?$/);
  assert.equal(await page.textContent(".paint u"), "sise");
  const picture = () =>
    page
      .locator("canvas")
      .evaluate((/** @type {HTMLCanvasElement} */ canvas) => canvas.toDataURL());
  const before = await picture();
  await eventually(async () => assert.notEqual(await picture(), before));
  await awaitShip(page, "left");

  // The click selects the fault. Space, R, N, T and the arrows are the preview's keys too.
  await page.click("#problems button");
  await page.keyboard.type("size");
  await page.keyboard.press("End");
  await page.keyboard.type(" # rt");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("n");
  assert.equal(await page.inputValue("textarea"), stage(80).replace("100]", "100] # rnt"));
  await awaitText(page, "#verdict", /^1 ship, no mistakes/);
  await awaitShip(page, "right");

  await write(page, stage(20).replace('grid = "a"', 'grid = "ab"'), /^1 ship, 1 warning/);
  await awaitText(page, "#problems", /^4:\d+ .*`b`/);
  await awaitShip(page, "left");
});

visit("a stage's text stays text", async (page) => {
  await open(page, "editor.html");
  await write(page, `"<img src=x>" = 1\n${stage(20)}`, /^1 mistake/);
  await awaitText(page, "#problems", /`<img src=x>`/);
  await awaitText(page, ".paint", /"<img src=x>" = 1/);
  assert.equal(await page.locator("main img").count(), 0);
});

visit("a draft outlasts another stage, a reload and a second tab, and downloads", async (page) => {
  await open(page, "editor.html");
  const [original, draft] = [await page.inputValue("textarea"), `${stage(20)}\nbroken é`];
  await write(page, draft, /^1 mistake/);
  await page.selectOption("#stage", "ring");
  await awaitText(page, "#verdict", /^12 ships/);
  await open(page, "editor.html");
  assert.equal(await page.inputValue("#stage"), "ring");
  await page.selectOption("#stage", { label: "swoop (edited)" });
  assert.equal(await page.inputValue("textarea"), draft);

  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  assert.equal(download.suggestedFilename(), "swoop.toml");
  assert.equal(await readFile(await download.path(), "utf8"), draft);

  const other = await page.context().newPage();
  await open(other, "editor.html");
  await write(other, stage(80));
  await other.close();
  await eventually(async () => assert.equal(await page.inputValue("textarea"), stage(80)));

  page.once("dialog", (dialog) => dialog.dismiss());
  await page.click("#revert");
  assert.equal(await page.inputValue("textarea"), stage(80));
  page.once("dialog", (dialog) => dialog.accept());
  await page.click("#revert");
  assert.equal(await page.inputValue("textarea"), original);
});

visit("a file opens as Windows saves it", async (page) => {
  await open(page, "editor.html");
  page.on("dialog", (dialog) => dialog.accept());
  for (const encoding of /** @type {const} */ (["utf8", "utf16le"])) {
    const text = `# é ${encoding}\n${stage(20)}`;
    const buffer = Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, encoding);
    await page.setInputFiles("#open", { name: "mine.toml", mimeType: "text/plain", buffer });
    await eventually(async () => assert.equal(await page.inputValue("textarea"), text));
    await awaitText(page, "#verdict", /^1 ship, no mistakes/);
  }
});

visit("with storage blocked, a draft lasts as long as the page, which says so", async (page) => {
  await blockStorage(page);
  await open(page, "editor.html");
  await write(page, stage(20));
  await awaitText(page, "#notice", /blocked or full/);
  await page.selectOption("#stage", "ring");
  await page.selectOption("#stage", "swoop");
  assert.equal(await page.inputValue("textarea"), stage(20));
});

visit("a huge text is refused, and a heavy stage can be typed over", async (page) => {
  await open(page, "editor.html");
  await write(page, stage(20));
  for (const huge of ["#".repeat(1001), "\n".repeat(5000), `\n${"#".repeat(99)}`.repeat(3000)]) {
    await page.keyboard.insertText(huge);
    assert.equal(await page.inputValue("textarea"), stage(20));
  }
  await awaitText(page, "#notice", /^Too long/);

  const heavy = `rumbo = 1\nsize = [100, 100]\ntick_rate = 1000
    wave = [{ count = 250000, kind = "a", path = "p" }]
    [path.p]\nstart = [50, 50]\nspeed = 1e6\nrepeat = true
    steps = [{ left = 90, radius = 1 }, { emit = "fire" }]`;
  await write(page, heavy, /^250,000 ships/);
  await write(page, stage(80));
  await awaitShip(page, "right");
});

visit("a frame that never comes gives way to the next good text", async (page) => {
  await open(page, "editor.html");
  await awaitText(page, "#verdict", /^40 ships/);
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = () => {
      Worker.prototype.postMessage = postMessage;
    };
  });
  await page.waitForSelector(".glass.slow");
  await write(page, stage(80));
  await awaitShip(page, "right");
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
