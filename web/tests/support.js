// Serves web/dist from a sub-folder on loopback, and opens it in a browser.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { browserFor, closeBrowsers, touchScreenOf } from "./browser.js";

export { IS_FIREFOX } from "./browser.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */
/** @import { Point } from "./browser.js" */

/** Every wait ends as soon as it can, so this costs time only on failure. */
const PATIENCE_MS = 1000 * Number(process.env.PATIENCE ?? 60);
const FOLDER = "/games/rumbo/";
/** The module is left out, as it is by some hosts. @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".gif": "image/gif",
};

export const DIST = new URL("../dist/", import.meta.url);
export const PHONE = {
  viewport: { width: 360, height: 740 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};
export const SIDEWAYS_PHONE = { ...PHONE, viewport: { width: 750, height: 342 } };

const server = createServer(async (request, response) => {
  const [url = ""] = (request.url ?? "").split("?");
  const name = url.startsWith(FOLDER) && (url.slice(FOLDER.length) || "index.html");
  const body = name && (await readFile(new URL(name, DIST)).catch(() => undefined));
  if (!body) return response.writeHead(404).end();
  response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
  response.end(body);
}).listen(0, "127.0.0.1");
await once(server, "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
export const SITE = `http://127.0.0.1:${port}${FOLDER}`;

after(async () => {
  await closeBrowsers();
  server.close();
});

/** Runs in the page, and keeps what its screen last opened and was last told. */
function overhearScreen() {
  const heard = { opened: null, news: null };
  Object.assign(window, { heard });
  window.Worker = class extends Worker {
    /** @param {ConstructorParameters<typeof Worker>} parameters */
    constructor(...parameters) {
      super(...parameters);
      this.addEventListener("message", ({ data }) => {
        if (!data.reply?.pixels) return;
        heard.news = data.reply.news;
        dispatchEvent(new CustomEvent("news", { detail: heard.news }));
      });
    }
    /** @param {{ request: string, parameters: [null, null] }} message @param {unknown} transfer */
    postMessage(message, transfer) {
      if (message.request === "open") heard.opened = message.parameters[1];
      super.postMessage(message, /** @type {Transferable[]} */ (transfer));
    }
  };
}

/** What the scene's last frame returned. @param {Page} page */
export const newsOf = (page) => page.evaluate(() => Object(window).heard.news);

/** What the scene's constructor was given. @param {Page} page */
export const optionsOf = (page) => page.evaluate(() => Object(window).heard.opened);

/**
 * A test with a fresh profile. It also fails if a request leaves the site, or if a page reports an
 * error, as it does when its security policy blocks something.
 * @param {string} name
 * @param {(page: Page) => Promise<void>} body
 * @param {BrowserContextOptions & { expectsErrors?: boolean }} options
 */
export function visit(name, body, { expectsErrors = false, ...options } = {}) {
  test(name, async () => {
    const browser = await browserFor(options.hasTouch ?? false);
    const context = await browser.newContext({
      viewport: { width: 1000, height: 640 },
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    await context.addInitScript(overhearScreen);
    /** @type {[string[], string[]]} */
    const [strays, errors] = [[], []];
    context.on(
      "request",
      (request) => request.url().startsWith(SITE) || strays.push(request.url()),
    );
    context.on("weberror", (error) => errors.push(error.error().message));
    context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    try {
      await body(await context.newPage());
      assert.deepEqual(strays, []);
      if (!expectsErrors) assert.deepEqual(errors, []);
    } finally {
      await context.close();
    }
  });
}

/** Waits for the first frame. @param {Page} page @param {string} name */
export async function open(page, name) {
  await page.goto(SITE + name);
  await page.locator(".message").waitFor({ state: "hidden" });
}

/** Runs assertions until they pass. @param {() => Promise<void>} assertions */
export async function eventually(assertions) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(50)) {
    try {
      return await assertions();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** @param {Page} page @param {string} selector @param {RegExp} pattern */
export function awaitText(page, selector, pattern) {
  return eventually(async () => assert.match((await page.textContent(selector)) ?? "", pattern));
}

/**
 * The middle of the canvas's pixels that have a colour, in CSS pixels on the page.
 * @param {Page} page
 * @param {number} colour As 0xrrggbb.
 * @param {[number, number, number, number]} part Left, top, right and bottom, from 0 to 1.
 */
export function middleOf(page, colour, part = [0, 0, 1, 1]) {
  return page.locator("canvas").evaluate(
    (/** @type {HTMLCanvasElement} */ canvas, { colour, part: [left, top, right, bottom] }) => {
      const { width, height } = canvas;
      const image = canvas.getContext("2d")?.getImageData(0, 0, width, height);
      const pixels = new DataView(image?.data.buffer ?? new ArrayBuffer(0));
      let [count, sumX, sumY] = [0, 0, 0];
      for (let y = Math.floor(top * height); y < bottom * height; y++) {
        for (let x = Math.floor(left * width); x < right * width; x++) {
          if (pixels.getUint32(4 * (y * width + x)) >>> 8 !== colour) continue;
          count += 1;
          sumX += x;
          sumY += y;
        }
      }
      const box = canvas.getBoundingClientRect();
      const [x, y] = [sumX / count / devicePixelRatio, sumY / count / devicePixelRatio];
      return count ? { x: box.left + x, y: box.top + y } : null;
    },
    { colour, part },
  );
}

/**
 * Fingers, of which any number can be down at once.
 * @param {Page} page
 */
export async function fingersOn(page) {
  const touch = await touchScreenOf(page);
  let count = 0;
  /** Puts one more down. @param {Point} point */
  const down = async (point) => {
    const id = count++;
    let last = point;
    await touch("down", id, point);
    return {
      /** @param {Point} to */
      move(to) {
        last = to;
        return touch("move", id, to);
      },
      up: () => touch("up", id, last),
    };
  };
  /** @param {Point | string} target A place, or the selector of an element. */
  const tap = async (target) => {
    const point = typeof target === "string" ? await middleOfElement(page, target) : target;
    await (await down(point)).up();
  };
  return { down, tap };
}

/** Scrolls to it first, if need be. @param {Page} page @param {string} selector */
async function middleOfElement(page, selector) {
  await page.locator(selector).waitFor();
  // In Firefox, Playwright's `scrollIntoViewIfNeeded` also scrolls to what is in view.
  await page
    .locator(selector)
    .evaluate((element) => element.scrollIntoView({ block: "nearest", behavior: "instant" }));
  const box = (await page.locator(selector).boundingBox()) ?? assert.fail(`no ${selector}`);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** Pastes over the editor's text. @param {Page} page @param {string} text */
export async function writeStage(page, text) {
  await page.focus(".cm-content");
  await page.keyboard.press("ControlOrMeta+a");
  await page.locator(".cm-content").evaluate((content, text) => {
    // Firefox empties the clipboard of a paste that a script makes.
    const clipboardData = { getData: () => text };
    content.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData }));
  }, text);
}

/** As a browser does when its user has turned off site data. @param {Page} page */
export function blockStorage(page) {
  return page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  });
}
