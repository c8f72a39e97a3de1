import assert from "node:assert/strict";
import { awaitText, eventually, open, PHONE, SITE, visit } from "./support.js";

const PAGES = ["", "robot.html", "editor.html"];

visit(
  "each page fits a phone either way up, with a canvas pixel to each real one",
  async (page) => {
    for (const name of PAGES) {
      await open(page, name);
      assert.equal(await page.getAttribute("nav >> text=Manual", "href"), "manual/index.html");
      for (const size of [{ width: 740, height: 360 }, PHONE.viewport]) {
        await page.setViewportSize(size);
        await eventually(async () => {
          const box = (await page.locator(".glass").boundingBox()) ?? assert.fail();
          const [width = 0, height = 0, pageWidth] = await page
            .locator("canvas")
            .evaluate((/** @type {HTMLCanvasElement} */ { width, height }) => [
              width,
              height,
              document.documentElement.scrollWidth,
            ]);
          assert.equal(pageWidth, size.width);
          assert.ok(box.width > 200 && box.height > 200 && box.y + box.height <= size.height);
          assert.ok(Math.abs(width - 2 * box.width) <= 1 && Math.abs(height - 2 * box.height) <= 1);
        });
      }
    }
  },
  PHONE,
);

visit(
  "a module that is missing or damaged is named, and so is a missing worker",
  async (page) => {
    for (const name of PAGES) {
      await page.route("**/rumbo.wasm", (route) => route.fulfill({ status: 404 }));
      await page.goto(SITE + name);
      await awaitText(page, ".message", /rumbo\.wasm could not be loaded.*404/);
    }
    await page.route("**/rumbo.wasm", (route) => route.fulfill({ body: "<html>" }));
    await page.reload();
    await awaitText(page, ".message", /rumbo\.wasm could not be loaded.*CompileError/);

    await page.unroute("**/rumbo.wasm");
    await page.route("**/worker.js", (route) => route.fulfill({ status: 404 }));
    await page.reload();
    await awaitText(page, ".message", /worker\.js could not be loaded/);
    assert.ok(await page.isVisible(".message"));
  },
  { expectsErrors: true },
);
