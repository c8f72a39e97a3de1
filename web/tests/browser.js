// What differs between Chromium and Firefox. `BROWSER` chooses one.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";

/** @import { Browser, Page } from "playwright-core" */
/** @typedef {{ x: number, y: number }} Point */
/** @typedef {(action: "down" | "move" | "up", id: number, point: Point) => Promise<unknown>} Touch */

export const IS_FIREFOX = process.env.BROWSER === "firefox";

/** @param {string[]} names */
function onPath(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return paths.find(existsSync) ?? assert.fail(`no ${names[0]} is on PATH`);
}

const launchChromium = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });

/** An ordinary Firefox, driven by WebDriver BiDi. @param {boolean} hasTouch */
function launchFirefox(hasTouch) {
  const [COARSE, FINE_WITH_HOVER] = [1, 6];
  const pointer = hasTouch ? COARSE : FINE_WITH_HOVER;
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX ?? onPath("firefox", "firefox-esr"),
    firefoxUserPrefs: {
      "network.dns.disabled": true,
      "network.trr.mode": 5,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "ui.useOverlayScrollbars": 1,
      "dom.w3c_touch_events.enabled": Number(hasTouch),
      "ui.primaryPointerCapabilities": pointer,
      "ui.allPointerCapabilities": pointer,
    },
  });
}

/** @type {Map<boolean, Promise<Browser>>} */
const running = new Map();

/** Firefox has a touch screen or not as a whole. @param {boolean} hasTouch */
export function browserFor(hasTouch) {
  const key = IS_FIREFOX && hasTouch;
  const browser = running.get(key) ?? (IS_FIREFOX ? launchFirefox(key) : launchChromium());
  running.set(key, browser);
  return browser;
}

export async function closeBrowsers() {
  for (const browser of running.values()) await (await browser).close();
}

/** Playwright has no public way to its BiDi session. @param {Page} page */
const bidiOf = (page) => Object(page)._connection.toImpl(page).delegate._session;

/** The file that the page next saves. @param {Page} page @returns {Promise<{ name: string, path: string }>} */
export async function nextDownload(page) {
  if (IS_FIREFOX) {
    // Playwright ignores a download that is not a navigation.
    const signal = AbortSignal.timeout(120_000);
    const [{ filepath }] = await once(bidiOf(page), "browsingContext.downloadEnd", { signal });
    return { name: basename(filepath), path: filepath };
  }
  const download = await page.waitForEvent("download");
  return { name: download.suggestedFilename(), path: await download.path() };
}

/** Real touches, which Playwright offers only as taps. @param {Page} page @returns {Promise<Touch>} */
export async function touchScreenOf(page) {
  if (IS_FIREFOX) {
    const session = bidiOf(page);
    return (action, id, point) => {
      const move = { type: "pointerMove", ...point };
      const actions = {
        down: [move, { type: "pointerDown", button: 0 }],
        move: [move],
        up: [{ type: "pointerUp", button: 0 }],
      }[action];
      const finger = { type: "pointer", id: `finger ${id}`, parameters: { pointerType: "touch" } };
      const context = session.sessionId;
      return session.send("input.performActions", { context, actions: [{ ...finger, actions }] });
    };
  }
  const session = await page.context().newCDPSession(page);
  const types = /** @type {const} */ ({ down: "touchStart", move: "touchMove", up: "touchEnd" });
  return (action, id, { x, y }) =>
    session.send("Input.dispatchTouchEvent", { type: types[action], touchPoints: [{ id, x, y }] });
}
