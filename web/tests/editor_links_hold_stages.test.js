import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { deflateSync, inflateSync } from "node:zlib";
import { awaitOwn, awaitShip, awaitStage, stage, stored, write } from "./editor.js";
import { awaitText, eventually, newsOf, open, SITE, visit } from "./support.js";

/** @import { Page } from "playwright-core" */

/** Made by other code than the page's, which pins the format. @param {string | Buffer} text */
const packed = (text) => deflateSync(text).toString("base64url");

/** @param {string} link */
function unpacked(link) {
  const data = new URLSearchParams(new URL(link).hash.slice(1)).get("stage") ?? "";
  return inflateSync(Buffer.from(data, "base64url")).toString();
}

/** As when a link is pasted into an open tab. @param {Page} page @param {string} fragment */
const follow = (page, fragment) => page.evaluate((hash) => location.assign(`#${hash}`), fragment);

visit("the address holds the stage, and a friend keeps their own draft", async (page) => {
  await open(page, "editor.html");
  const text = `# <img src=x> é🚀\n${stage(80)}`;
  await write(page, text);
  const address = () => page.evaluate(() => location.href);
  await eventually(async () => assert.equal(unpacked(await address()), text));
  const link = await address();
  await page.click("#share");
  await eventually(async () => assert.equal(await page.inputValue("#link"), link));
  await page.click("dialog [type=submit]");

  // A reload opens the stage itself, even if the address has yet to catch up.
  await write(page, stage(20));
  await page.reload();
  await awaitStage(page, stage(20));
  await awaitOwn(page);

  await page.goto(`${SITE}manual/index.html`);
  await page.goto(link);
  await awaitStage(page, text);
  await awaitShip(page, "right");
  await follow(page, `name=swoop&stage=${packed(text)}&play`);
  await eventually(async () => assert.equal((await newsOf(page))?.screen, "title"));
  await page.keyboard.press("Space");
  await eventually(async () => assert.equal((await newsOf(page)).screen, "playing"));
  await awaitOwn(page, "swoop");
  assert.equal(await stored(page, "draft.swoop"), stage(20));
});

visit("a link that is damaged or too long changes nothing, and a name stays text", async (page) => {
  await open(page, "editor.html");
  await write(page, stage(20));
  const noise = `# ${randomBytes(25_000).toString("base64")}`;
  const bomb = packed(Buffer.alloc(20e6, "#"));
  assert.ok(bomb.length < 32_000);
  for (const [data, refusal] of /** @type {const} */ ([
    [packed(stage(80)).slice(0, -8), /damaged or cut short/],
    [bomb, /too long/],
    ["<b>", /damaged/],
    [packed(noise), /too long/],
    [packed(Buffer.from([0xff, 0xfe])), /damaged/],
  ])) {
    await follow(page, `stage=${data}`);
    await awaitText(page, "#notice", refusal);
    await awaitStage(page, stage(20));
  }
  await follow(page, `name=<img src=x>&stage=${packed(stage(80))}`);
  await awaitOwn(page, "<img src=x>");
  assert.equal(await page.locator("img[src=x]").count(), 0);

  await write(page, `${stage(20)}\n${noise}`);
  await page.click("#share");
  await awaitText(page, "#notice", /too long for a link/);
  await eventually(async () => assert.equal(await page.evaluate("location.hash"), ""));
});
