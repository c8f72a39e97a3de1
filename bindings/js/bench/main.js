// Times an entry of the package against flatbush and kdbush, once their answers agree.
//
//   node bench/main.js [rumbo | rumbo/full] [--check]
//
// With --check it only compares the answers.

import assert from "node:assert/strict";
import { parseArgs } from "node:util";
import { flatbushNearest, flatbushPairs, kdbushPairs } from "./peers.js";
import { race, ratio, row, table } from "./race.js";
import { frame, maze, rocks, scatter } from "./scenes.js";

const { values, positionals } = parseArgs({
  options: { check: { type: "boolean" } },
  allowPositionals: true,
});

/** @type {typeof import("rumbo")} */
const { Angle, Circles, Walls, intercept } = await import(positionals[0] ?? "rumbo");

const QUERIES = 10_000;
/** Each peer counts at the best of these. */
const NODE_SIZES = [8, 16, 32];

/** @param {Float32Array} points @param {(x: number, y: number) => number} query */
const each = (points, query) => () => {
  let sum = 0;
  for (let at = 0; at < points.length; at += 2) sum += query(points[at], points[at + 1]);
  return sum;
};

/** @param {ReturnType<typeof maze>} scene */
function nearestWall({ name, side, segments }) {
  const [walls, points] = [new Walls(segments), scatter(QUERIES, side)];
  const peers = NODE_SIZES.map((size) => flatbushNearest(segments, size));
  for (const [at, distance] of walls.nearestEach(points).distances.entries()) {
    const theirs = peers[at % peers.length](points[2 * at], points[2 * at + 1]);
    assert(Math.abs(distance - theirs) < 1e-4, `${name}: ${distance} is not ${theirs}`);
  }
  if (values.check) return;

  const [single, batch, ...theirs] = race(QUERIES, [
    each(points, (x, y) => walls.nearest(x, y)?.distance ?? 0),
    () => walls.nearestEach(points).distances[0],
    ...peers.map((peer) => each(points, peer)),
  ]);
  const best = Math.min(...theirs);
  row(`${name}, ${walls.size} walls`, single, batch, best, ratio(best, single), ratio(best, batch));
}

/** @param {string} layout @param {number} count */
function overlappingPairs(layout, count) {
  // Several frames, so that no branch predictor learns one.
  const frames = Array.from({ length: Math.ceil(20_000 / count) }, () => frame(layout, count));
  const [circles, pairs] = [new Circles(), new Uint32Array(16 * count)];
  const ours = (/** @type {Float32Array} */ all) => {
    circles.rebuild(all);
    return circles.overlaps();
  };
  const sorted = (/** @type {Uint32Array} */ ids) =>
    Float64Array.from({ length: ids.length / 2 }, (_, at) => {
      const [a, b] = ids.subarray(2 * at, 2 * at + 2);
      return Math.min(a, b) * count + Math.max(a, b);
    }).sort();
  for (const peer of [kdbushPairs, flatbushPairs]) {
    const theirs = pairs.subarray(0, peer(frames[0], pairs, 16));
    assert.deepEqual(sorted(theirs), sorted(ours(frames[0])));
  }
  if (values.check) return;

  const everyFrame = (/** @type {(all: Float32Array) => number} */ run) => () =>
    frames.reduce((sum, all) => sum + run(all), 0);
  const [time, ...theirs] = race(count * frames.length, [
    everyFrame((all) => ours(all).length),
    ...[kdbushPairs, flatbushPairs].flatMap((peer) =>
      NODE_SIZES.map((size) => everyFrame((all) => peer(all, pairs, size))),
    ),
  ]);
  const [kdbush, flatbush] = [Math.min(...theirs.slice(0, 3)), Math.min(...theirs.slice(3))];
  row(`${layout}, ${count}`, time, kdbush, flatbush, ratio(Math.min(kdbush, flatbush), time));
}

function oneCall() {
  const [room, points] = [Walls.polygon([0, 0, 400, 20, 380, 300, 10, 280]), scatter(QUERIES, 300)];
  const gun = { x: 0, y: 0, shotSpeed: 50 };
  /** @type {[string, (x: number, y: number) => number][]} */
  const calls = [
    ["`walls.size`, which does no work", () => room.size],
    ["`Angle.turnToward`", (x, y) => Angle.turnToward(x, y, 0.1)],
    ["`Angle.advance`", (x, y) => Angle.advance(x, x, y, 1).x],
    ["`walls.nearest`, of four walls", (x, y) => room.nearest(x, y)?.distance ?? 0],
    ["`intercept`", (x, y) => Number(intercept(gun, { x, y, vx: 10, vy: 0 }).ok)],
  ];
  const times = race(
    QUERIES,
    calls.map(([, call]) => each(points, call)),
  );
  for (const [at, [name]] of calls.entries()) row(name, times[at]);
}

const show = values.check ? () => {} : table;

show(
  "Nearest wall, ns a query",
  "Scene",
  "`nearest`",
  "`nearestEach`",
  "flatbush",
  "Ratio",
  "Batch ratio",
);
for (const scene of [maze(10), maze(100), rocks(20), rocks(2000)]) nearestWall(scene);

show("Rebuilding and all pairs, ns a circle", "Scene", "rumbo", "kdbush", "flatbush", "Ratio");
for (const layout of ["even", "clumps"]) {
  for (const count of [1000, 10_000]) overlappingPairs(layout, count);
}

show("One call", "Call", "ns");
if (!values.check) oneCall();
