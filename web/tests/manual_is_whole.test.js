import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { writeManual } from "../tools/manual.js";
import { PHONE, SITE, visit } from "./support.js";

test("links are followed, and each broken one is named", (context) => {
  const root = mkdtempSync(join(tmpdir(), "rumbo-manual-"));
  context.after(() => rmSync(root, { recursive: true }));
  for (const folder of ["docs", "docs/deep", "src"]) mkdirSync(join(root, folder));
  for (const [name, text] of Object.entries({
    "README.md":
      "# Front\n[a](docs/a.md#the-f32-rule-1) [b](docs/a.md#nowhere) [c](docs/c.md) [d](src/)",
    "docs/a.md":
      "# A\n## The `f32` rule\n## The f32 rule\n![e](e.png) ![f](//example.invalid/f.png)\n```rust\n# hidden();\nshown();\n```",
    "docs/deep/unlisted.md": "# Unlisted\n<!-- aside -->\n[up](../a.md) <script>",
    "src/main.rs": "// <b>",
  })) {
    writeFileSync(join(root, name), text);
  }
  assert.deepEqual(writeManual(root, join(root, "site")).sort(), [
    "README.md: docs/a.md#nowhere leads to no heading",
    "README.md: docs/c.md leads to no file",
    "docs/a.md: //example.invalid/f.png is a picture on another host",
    "docs/a.md: e.png leads to no file",
  ]);
  const page = (/** @type {string} */ name) =>
    readFileSync(join(root, "site/manual", name), "utf8");
  assert.match(page("index.html"), /href="a.html#the-f32-rule-1"/);
  assert.match(page("a.html"), /shown/);
  assert.doesNotMatch(page("a.html"), /hidden/);
  assert.match(page("a.html"), /<a href="deep\/unlisted.html">Unlisted</);
  assert.match(page("deep/unlisted.html"), /<p><a href="..\/a.html">up<\/a> &lt;script&gt;<\/p>/);
  assert.doesNotMatch(page("deep/unlisted.html"), /-- aside/);
  assert.match(page("source/src.html"), /href="src\/main.rs.html"/);
  assert.match(page("source/src/main.rs.html"), /&lt;b&gt;/);
});

visit(
  "every page of the docs fits a phone, with its pictures, and is in the contents",
  async (page) => {
    const names = readdirSync(new URL("../../docs", import.meta.url), { recursive: true })
      .map(String)
      .filter((name) => name.endsWith(".md"))
      .map((name) => name.replace(/md$/, "html"));
    await page.goto(`${SITE}manual/index.html`);
    const contents = await page
      .locator("aside > ul > li > a")
      .evaluateAll((links) => links.map((link) => link.getAttribute("href")));
    assert.deepEqual(contents.toSorted(), ["index.html", ...names].sort());
    for (const name of contents) {
      await page.goto(`${SITE}manual/${name}`);
      const found = await page.evaluate(() => ({
        isTooWide: document.documentElement.scrollWidth > document.documentElement.clientWidth,
        missing: [...document.images].filter((image) => !image.naturalWidth).map(({ src }) => src),
      }));
      assert.deepEqual({ name, ...found }, { name, isTooWide: false, missing: [] });
    }
  },
  PHONE,
);
