// A trap would leave the module unusable. So every method is given every sort of wrong argument.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as rumbo from "rumbo/full";
import { FIXTURES, ROOM } from "./support.js";

const { Angle, batch, Sector, Stage, Turn, Walls } = rumbo;
const CALLS = 300;
const NUMBERS = [0, 1, 2, 3, 50, -1, 0.5, 1e-30, 1e30, -1e30, NaN, Infinity];

// Most calls throw, and their stacks would take most of the time.
Error.stackTraceLimit = 0;

let state = 1;
/** @template T @param {T[]} items */
function pick(items) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return items[(state >>> 8) % items.length];
}

const number = () => pick(NUMBERS);
const numbers = () => Array.from({ length: pick([0, 2, 3, 4, 12, 20]) }, number);
const gun = () => ({
  x: number(),
  y: number(),
  shotSpeed: number(),
  vx: number(),
  radius: number(),
  goals: numbers(),
});
const grid = () => ({
  tileWidth: number(),
  tileHeight: number(),
  columns: number(),
  tiles: numbers(),
});

const walls = Walls.polygon(ROOM);
walls.addSolid([10, 10, 20, 10, 10, 20]);
const stage = Stage.parse(`max_shots = 50\n${Stage.builtIn("patterns").source()}`);
const [router, cone] = [new rumbo.Router(), new rumbo.ViewCone(5, 5, Sector.FULL, 50)];
const OTHERS = [undefined, null, "Stone", "show", true, 1n, {}, () => {}, walls, router, cone];
const anything = () => pick([number, numbers, gun, grid, () => pick(OTHERS), () => walls])();

const crowd = new rumbo.Crowd();
crowd.add(5, 5, 1, 1);

const subjects = {
  rumbo,
  Angle: { ...Angle },
  Turn: { ...Turn },
  batch: { ...batch },
  Sector,
  Stage,
  stage,
  router,
  cone,
  crowd,
  walls: walls.clone(),
  sector: Sector.around(0, 1),
  servo: new rumbo.Servo(1),
  turret: new rumbo.Turret({ x: 0, y: 0, shotSpeed: 1 }, 1),
  circles: new rumbo.Circles([0, 0, 1, 1, 1, 1]),
  mover: new rumbo.Mover(50, 50, 1, { steepest: 1 }),
  follower: new rumbo.Follower(1, 1),
  field: new rumbo.FlowField(1, 20),
  run: stage.start(),
  shots: stage.start().shots,
  clock: new rumbo.Clock(60),
  level: await rumbo.Level.load(new URL("keep.tmx", FIXTURES)),
};

/** Its methods, functions and classes. @param {object | null} subject @returns {string[]} */
function namesIn(subject) {
  if (!subject || subject === Object.prototype || subject === Function.prototype) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(subject))
    .filter(
      ([name, { value }]) =>
        typeof value === "function" && name !== "constructor" && name !== "free",
    )
    .map(([name]) => name);
  return [...own, ...namesIn(Object.getPrototypeOf(subject))];
}

for (const [title, subject] of Object.entries(subjects)) {
  test(title, () => {
    let answered = 0;
    for (const name of namesIn(subject)) {
      const method = Object(subject)[name];
      for (let call = 0; call < CALLS; call++) {
        const start = pick([
          [],
          [],
          [walls],
          [router, walls],
          [anything()],
          [anything(), anything()],
        ]);
        const given = [...start, ...Array.from({ length: pick([0, 2, 8, 8]) }, number)];
        try {
          if (method.prototype && /^[A-Z]/.test(name)) new method(...given);
          else method.apply(subject, given);
          answered++;
        } catch (error) {
          const isOurs = [TypeError, RangeError, rumbo.RumboError].some(
            (type) => error instanceof type,
          );
          if (!isOurs) assert.fail(`${name} threw ${error}, given ${given.map(String).join("; ")}`);
        }
      }
    }
    assert(answered > 0);
  });
}
