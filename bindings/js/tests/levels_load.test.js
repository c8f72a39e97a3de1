import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Level } from "rumbo/full";
import { at, close, FIXTURES, has, refuses } from "./support.js";

const KEEP = new URL("keep.tmx", FIXTURES);
const CHOICE = { layer: ["Stone", "Obstacles"] };
const read = (/** @type {string} */ name) => readFileSync(new URL(name, FIXTURES));

test("a map gives walls, objects and cells", async () => {
  const level = await Level.load(KEEP, CHOICE);
  has(level, { format: "tiled", properties: {} });
  has(level.layers[2], { name: "Triggers", isTaken: false, wallCount: 0 });
  has(level.objects.at(-1), { name: "start", shape: "point", position: at(32, 40), walls: [] });
  const near = level.walls.nearest(200, 60) ?? assert.fail();
  has(level.partOf(near.wall), { name: "door", layer: "Obstacles" });
  has(level.cellAt("Stone", 40, 70), { column: 2, row: 4, tile: 2, class: "slope" });
  close([level.cells("Stone").length, level.cellAt("Stone", 30, 30)], [63, undefined]);
  assert.equal(level.tileGrid("Stone", [2]).tiles[4 * 20 + 2], 1);
  refuses(() => level.cells("Stne"), "missing", /Stne/);
  level.free();
  assert.deepEqual(level.walls.nearest(200, 60), near);
});

test("a path, an address and bytes give the same level", async (context) => {
  const server = createServer(({ url = "" }, response) => {
    const name = /^\/my%20maps\/(keep\.tmx|stone\.tsx)/.exec(url)?.[1];
    response.writeHead(name ? 200 : 404).end(name && read(name));
  }).listen(0, "127.0.0.1");
  context.after(() => server.close());
  await once(server, "listening");
  const site = `http://127.0.0.1:${Object(server.address()).port}/my maps`;

  const { parts } = await Level.load(fileURLToPath(KEEP), CHOICE);
  assert(parts.length > 3);
  for (const level of [
    await Level.load(`${site}/keep.tmx?v=2`, CHOICE),
    await Level.load("keep.tmx", { ...CHOICE, read: async (name) => read(name) }),
    Level.parse("keep.tmx", String(read("keep.tmx")), { ...CHOICE, read }),
  ]) {
    assert.deepEqual(level.parts, parts);
  }
  await assert.rejects(Level.load(`${site}/lost.tmx`), { kind: "unreadable", message: /404/ });
});

test("rules choose among the walls", async () => {
  const { walls, parts } = await Level.load(KEEP, {
    layer: "Obstacles",
    without: { name: ["beam", "well"] },
    also: { name: "exit" },
    solid: { name: "exit" },
    layerBits: { name: "door", bits: 6 },
  });
  close(
    parts.map(({ name }) => name),
    ["door", "exit"],
  );
  close([walls.get(0).layers, walls.solidAt(290, 20), walls.solidAt(208, 60)], [6, 0, undefined]);
});

test("SVG and LDtk open, and properties are plain", async () => {
  const svg =
    '<svg xmlns="http://www.w3.org/2000/svg"><rect id="é" data-key="gold" width="4" height="2"/></svg>';
  has(Level.parse("a.svg", svg).objects[0], {
    name: "é",
    properties: { key: "gold" },
    walls: [0, 1, 2, 3],
  });
  const { format, walls } = await Level.load(new URL("habits/enum-tag.ldtk", FIXTURES));
  close([format, walls.size > 0], ["ldtk", true]);
});

test("a mistake names its file and its cause", async () => {
  assert.throws(() => Level.parse("a.tmx", "<map>\n<a></b>"), {
    kind: "malformed",
    file: "a.tmx",
    line: 2,
  });
  refuses(() => Level.parse("keep.tmx", read("keep.tmx")), "unreadable", /stone\.tsx.*`read`/);
  await assert.rejects(Level.load(KEEP, { layer: "Stne" }), {
    kind: "badOption",
    message: /Stone/,
  });
  // @ts-expect-error
  await assert.rejects(Level.load(KEEP, { layers: "Stone" }), /no option "layers"/);
});

test("contents in the name's place are not printed", () => {
  assert.throws(() => Level.parse("<svg/>", "a.svg"), /^TypeError: name: expected the file's name/);
});
