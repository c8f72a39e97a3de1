import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { nextDownload } from "./browser.js";
import {
  awaitOwn,
  awaitShip,
  awaitStage,
  choose,
  openFile,
  stage,
  stored,
  textOf,
  write,
} from "./editor.js";
import { awaitText, blockStorage, open, SITE, visit } from "./support.js";

visit("each stage has its own undo, and its draft outlasts a second tab", async (page) => {
  await open(page, "editor.html");
  const draft = `${stage(20)}\nbroken é`;
  await write(page, draft, /^1 mistake/);
  await page.selectOption("#stage", "ring");
  await awaitText(page, "#verdict", /^12 ships/);
  await page.locator(".cm-content").press("ControlOrMeta+z");
  assert.deepEqual(
    [await stored(page, "draft.ring"), await stored(page, "draft.swoop")],
    [null, draft],
  );
  await page.selectOption("#stage", { label: "swoop (edited)" });
  await page.locator(".cm-content").press("ControlOrMeta+z");
  await awaitText(page, "#verdict", /^40 ships/);
  assert.equal(await stored(page, "draft.swoop"), null);
  await page.click("#redo");

  const [download] = await Promise.all([nextDownload(page), choose(page, "download")]);
  assert.equal(download.name, "swoop.toml");
  assert.equal(await readFile(download.path, "utf8"), draft);

  const other = await page.context().newPage();
  await open(other, "editor.html");
  await write(other, stage(80));
  await other.close();
  await awaitStage(page, stage(80));

  await choose(page, "revert", false);
  assert.equal(await textOf(page), stage(80));
  await choose(page, "revert", true);
  await awaitText(page, "#verdict", /^40 ships/);
  assert.equal(await stored(page, "draft.swoop"), null);
});

visit("what the first release stored still opens", async (page) => {
  await page.goto(`${SITE}manual/index.html`);
  // It kept an opened file's line ends.
  const old = {
    stage: "ring",
    "draft.ring": stage(80).replaceAll("\n", "\r\n"),
    "draft.beam": "é",
  };
  await page.evaluate((old) => {
    for (const [key, text] of Object.entries(old))
      localStorage.setItem(`rumbo.editor.${key}`, text);
  }, old);
  await open(page, "editor.html");
  assert.equal(await page.inputValue("#stage"), "ring");
  await awaitStage(page, stage(80));
  await awaitShip(page, "right");
  await page.selectOption("#stage", { label: "beam (edited)" });
  await awaitStage(page, "é");
  await awaitText(page, "#verdict", /Showing the built-in stage/);
});

visit("your own stages have their own names and places", async (page) => {
  await open(page, "editor.html");
  await choose(page, "new", "swoop");
  await awaitText(page, "#verdict", /^6 ships, no mistakes/);
  await write(page, stage(20));
  await choose(page, "duplicate", "swoop");
  await awaitOwn(page, "swoop", "swoop 2");
  await write(page, stage(80));
  await choose(page, "rename", "  <b>é\t🚀 ");
  await awaitOwn(page, "<b>é 🚀", "swoop");
  await page.click("#undo");
  await awaitStage(page, stage(20));
  await page.click("#redo");

  await page.reload();
  await awaitStage(page, stage(80));
  await choose(page, "delete", false);
  await awaitOwn(page, "<b>é 🚀", "swoop");
  await choose(page, "delete", true);
  await awaitOwn(page, "swoop");
  await awaitStage(page, stage(20));
  assert.equal(await stored(page, "draft.swoop"), null);
});

visit("a file opens beside the rest, however it was saved, unless it is no stage", async (page) => {
  await open(page, "editor.html");
  await write(page, stage(80));
  for (const encoding of /** @type {const} */ (["utf8", "utf16le"])) {
    const text = `# é ${encoding}\n${stage(20)}`;
    await openFile(
      page,
      "swoop.toml",
      Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, encoding),
    );
    await awaitStage(page, text);
    await awaitText(page, "#verdict", /^1 ship, no mistakes/);
  }
  const picture = await readFile(new URL("../../docs/pictures/ring.png", import.meta.url));
  for (const [name, content, refusal] of /** @type {const} */ ([
    ["ring.png", picture, /^ring.png is not a stage/],
    ["Cargo.toml", '[package]\npath = "."', /^Cargo.toml is not a stage/],
    ["empty.toml", "", /^empty.toml is not a stage/],
    ["long.toml", `rumbo = 2${"\n".repeat(2e6)}`, /^Too long/],
  ])) {
    await openFile(page, name, content);
    await awaitText(page, "#notice", refusal);
  }

  await openFile(page, "typo.toml", stage(20).replace("size", "sise"));
  await awaitText(page, "#verdict", /^1 mistake\.$/);
  await awaitText(page, ".message", /once its mistakes are mended/);
  await write(page, stage(80));
  await page.locator(".message").waitFor({ state: "hidden" });
  await awaitShip(page, "right");
  await awaitOwn(page, "swoop", "swoop 2", "typo");
  assert.equal(await stored(page, "draft.swoop"), stage(80));
});

visit("with storage blocked, stages last as long as the page, which says so", async (page) => {
  await blockStorage(page);
  await open(page, "editor.html");
  await write(page, stage(20));
  await awaitText(page, "#notice", /blocked or full/);
  await choose(page, "new", "mine");
  await page.selectOption("#stage", "swoop");
  await awaitStage(page, stage(20));
  await awaitOwn(page, "mine");
});

visit("with storage full, a stage keeps its name and its text", async (page) => {
  await open(page, "editor.html");
  await choose(page, "new", "mine");
  await write(page, stage(20));
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("No room", "QuotaExceededError");
    };
  });
  await choose(page, "rename", "other");
  await awaitText(page, "#notice", /too full to rename/);
  await page.reload();
  await awaitOwn(page, "mine");
  await awaitStage(page, stage(20));
});
