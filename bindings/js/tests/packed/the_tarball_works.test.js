// Installs the tarball that `npm pack` made into a new project, and uses it as a game would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { build, createServer, preview } from "vite";
import { browserFor, closeBrowsers } from "../../../../web/tests/browser.js";

/** @typedef {Parameters<typeof import("../../../../web/tests/browser.js").touchScreenOf>[0]} Page */

const home = fileURLToPath(new URL("../..", import.meta.url));
// Phaser and Vite are found in the folders above it.
const project = join(home, "build/project");
const textOf = (/** @type {string} */ path) => readFileSync(join(home, path), "utf8");
const run = (/** @type {string} */ program, /** @type {string[]} */ ...words) =>
  execFileSync(program, words, { cwd: project, encoding: "utf8" });

/** @param {string} name @param {string} text */
function write(name, text) {
  writeFileSync(join(project, name), text);
  return name;
}

const { version, devDependencies } = JSON.parse(textOf("package.json"));
const tarball = `rumbo-${version}.tgz`;

rmSync(project, { recursive: true, force: true });
mkdirSync(project);
for (const name of ["index.html", "main.js", "public"]) {
  cpSync(join(home, "examples/phaser", name), join(project, name), { recursive: true });
}
write("package.json", '{ "type": "module" }');
run("npm", "install", "--offline", "--no-audit", "--no-fund", join(home, tarball));
after(closeBrowsers);

const LOOPBACK = { host: "127.0.0.1", port: 0 };
const VITE = {
  root: project,
  configFile: /** @type {const} */ (false),
  logLevel: /** @type {const} */ ("error"),
};

/** Gives `use` a page of the server's, on which nothing may go wrong.
 * @param {import("vite").PreviewServer | import("vite").ViteDevServer} server
 * @param {string} path
 * @param {(page: Page) => Promise<unknown>} use
 */
async function visit(server, path, use) {
  const page = await (await browserFor(false)).newPage({ viewport: { width: 800, height: 544 } });
  /** @type {unknown[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  page.setDefaultTimeout(90_000);
  // Phaser then draws on a plain canvas. WebGL with no GPU manages a few frames a second.
  await page.addInitScript("delete window.WebGLRenderingContext");
  try {
    await page.goto(`${server.resolvedUrls?.local[0]}${path}`);
    await use(page);
  } finally {
    await page.close();
    await server.close();
    assert.deepEqual(errors, []);
  }
}

/** Waits until something holds of the example's scene. @param {Page} page @param {string} condition */
function until(page, condition) {
  const holds = `(({ round, score }) => round && ${condition})(globalThis.game?.scene.scenes[0] ?? {})`;
  return page.waitForFunction(holds).catch((error) => assert.fail(`${condition}: ${error}`));
}

/** The code blocks of a page. @param {string} path @param {string} language */
const blocks = (path, language) =>
  Array.from(
    textOf(path).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms")),
    (found) => found[1],
  );

const MANUAL = "../../docs/javascript.md";

test("the manual's programs run in Node, print what they say, and have types", () => {
  cpSync(join(project, "public/yard.tmj"), join(project, "yard.tmj"));
  const programs = [MANUAL, "README.md", "../../README.md"].flatMap((path) => blocks(path, "js"));
  assert(programs.length > 4);
  const names = programs.map((program, place) => {
    const name = write(`manual${place}.js`, program);
    const said = Array.from(program.matchAll(/console\.log.*; +\/\/ (.*\n)/g), (found) => found[1]);
    assert.equal(run(process.execPath, name), said.join(""), program);
    return name;
  });
  const compilerOptions = {
    strict: true,
    checkJs: true,
    noEmit: true,
    module: "nodenext",
    types: [],
  };
  write("tsconfig.json", JSON.stringify({ compilerOptions, files: names }));
  run(process.execPath, join(home, "node_modules/typescript/bin/tsc"));
});

test("a plain module script needs no bundler", async () => {
  write("plain.html", blocks(MANUAL, "html")[0]);
  // A preview serves files as they are.
  const server = await preview({ ...VITE, build: { outDir: "." }, preview: LOOPBACK });
  await visit(server, "plain.html", (page) => page.getByText("4 from wall 0").waitFor());
});

test("the example asks for what is tested", () => {
  const example = JSON.parse(textOf("examples/phaser/package.json"));
  const { phaser, vite } = devDependencies;
  const wanted = { ...example.dependencies, ...example.devDependencies };
  assert.deepEqual(wanted, { phaser, vite, rumbo: `file:../../${tarball}` });
});

test("the example starts under Vite's server", async () => {
  const server = await (await createServer({ ...VITE, server: LOOPBACK })).listen();
  await visit(server, "", (page) => until(page, "round.run.ships().length > 0"));
});

test("the example is played, as Vite builds it", async () => {
  await build({ ...VITE, base: "./" });
  await visit(await preview({ ...VITE, base: "/yard/", preview: LOOPBACK }), "", async (page) => {
    await until(page, "round.run.ticks > 0");
    // The map's bottom wall is at 512, and the player's radius is 11.
    await page.keyboard.down("ArrowDown");
    await until(page, "Math.abs(round.player.y - 501) < 0.01");
    await page.keyboard.up("ArrowDown");

    await until(page, "round.run.shots.size > 0");
    await page.screenshot({ path: join(home, "build/phaser.png") });
    // Every guard starts behind a wall.
    await until(page, "score.caught > 0");

    await page.keyboard.down("Space");
    await until(page, "score.zapped > 0");

    const label = page.evaluate("game.scene.scenes[0].children.last.text");
    assert.match(String(await label), /Caught [1-9]/);
  });
});
