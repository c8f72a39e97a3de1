import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as nextTask } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { FIXTURES } from "./support.js";

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");

// The package keeps its memory to itself, so note it as the module is made.
let memory = new WebAssembly.Memory({ initial: 0 });
const { instantiate } = WebAssembly;
Object(WebAssembly).instantiate = async (
  /** @type {BufferSource} */ bytes,
  /** @type {WebAssembly.Imports} */ imports,
) => {
  const made = await instantiate(bytes, imports);
  // Node's own HTTP parser comes through here too, as a bare instance.
  if (made.instance) memory = Object(made.instance.exports).memory;
  return made;
};
const { Circles, FlowField, Level, Router, Stage, Walls } = await import("rumbo/full");

const NUMBERS = Float32Array.from({ length: 6000 }, (_, at) => (at * at) % 997);

/** Makes some megabytes of every large kind, and frees none. */
async function litter() {
  new Walls(NUMBERS).query({ range: 9 }).clone().nearestEach(NUMBERS);
  new Circles(NUMBERS).nearestOthers();
  Stage.builtIn("boss").start().clone().tick();
  const { walls } = await Level.load(new URL("keep.tmx", FIXTURES));
  new Router().route(walls, 32, 40, 150, 30, 2);
  new FlowField(2, 4).update(walls, [32, 40]);
  assert.throws(() => new Walls([...NUMBERS, NaN, 0, 0, 0]));
}

/** How many bytes the memory grows by. @param {number} rounds @param {() => unknown} round */
async function growth(rounds, round) {
  const before = memory.buffer.byteLength;
  for (let lap = 0; lap < rounds; lap++) {
    await round();
    collect();
    await nextTask();
    await nextTask();
  }
  return memory.buffer.byteLength - before;
}

test("what is dropped gives its memory back, and what is kept does not", async (context) => {
  await growth(10, litter);
  const dropped = await growth(40, litter);
  /** @type {unknown[]} */
  const kept = [];
  const held = await growth(15, () => kept.push(Stage.builtIn("boss").start()));
  context.diagnostic(`${dropped} bytes if dropped, and ${held} if kept`);
  assert(dropped < 2 ** 21 && held > 2 ** 24);
});

test("a view or a run's shots keep alive what they belong to", async () => {
  const [view, { shots }] = [
    new Walls([0, 0, 10, 0]).query({ range: 9 }),
    Stage.builtIn("boss").start(),
  ];
  await growth(5, litter);
  assert.deepEqual([view.nearest(5, 4)?.distance, shots.size], [4, 0]);
});

test("the collector is told how large an object is", () => {
  const run = Stage.builtIn("boss").start();
  const [before, outside] = [memory.buffer.byteLength, process.memoryUsage().arrayBuffers];
  const clones = Array.from({ length: 50 }, () => run.clone());
  const [grown, told] = [
    memory.buffer.byteLength - before,
    process.memoryUsage().arrayBuffers - outside,
  ];
  assert(
    grown > 2 ** 24 && told > grown / 2,
    `${clones.length} took ${grown} bytes, and it saw ${told}`,
  );
});
