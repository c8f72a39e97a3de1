import assert from "node:assert/strict";
import { test } from "node:test";
import { Clock, Patterns, RumboError, Stage, Walls } from "rumbo/full";
import { at, close, has, ROOM, refuses } from "./support.js";

const SCOUT = `rumbo = 2
size = [200, 300]
kinds = { "é🐝" = "a" }
data = { title = "Scout", health = [3] }
formation = [{ at = [100, 50], spacing = [0, 0], grid = "a" }]
wave = [{ slots = "a", path = "in" }]

[path.in]
start = [100, 10]
speed = 60
steps = [{ fly = 10 }, { emit = "fire" }, { wait_for = "go" }, { join = "slot", radius = 5 }]
`;

const BURST = `rumbo = 2
size = [100, 100]
[pattern.burst]
params = { n = 2 }
steps = [{ shot = "ball", ring = "n", heading = 0, speed = 60, radius = 3 }, { wait = 9 }]
`;

/** Gives the events. @param {import("rumbo/full").Run} run @param {number} ticks */
function play(run, ticks) {
  return Array.from({ length: ticks }).flatMap(() => {
    run.tick();
    return run.events();
  });
}

test("a stage describes itself", () => {
  const stage = Stage.parse(SCOUT);
  has(stage, {
    width: 200,
    height: 300,
    tickRate: 60,
    direction: "down",
    shipCount: 1,
    kinds: ["é🐝"],
  });
  close(
    [stage.source(), stage.data(), stage.warnings()],
    [SCOUT, { title: "Scout", health: [3] }, []],
  );
  has(stage.checkNames({ emits: ["fires"] })[0], { line: 11, suggestion: "fires" });
  for (const name of Stage.builtInNames()) assert(Stage.builtIn(name).shipCount > 0);
  refuses(() => Stage.builtIn("swop"), "missing", /swoop/);
});

test("a mistake has a place and a suggestion", () => {
  assert.throws(
    () => Stage.parse(SCOUT.replace('path = "in"', 'path = "inn"')),
    (error) => {
      assert(error instanceof RumboError && error.kind === "badStage");
      has(error.diagnostics?.[0], { line: 6, column: 31, suggestion: "in" });
      return true;
    },
  );
});

test("a ship enters, emits, waits, lands and is killed", () => {
  const run = Stage.parse(SCOUT).start(1n);
  const [spawned, emitted] = play(run, 60);
  has(spawned, { type: "spawned" });
  has(emitted, { type: "emitted", name: "fire", position: at(100, 20), heading: Math.PI / 2 });
  has(run.ship(0), { id: 0, kind: "é🐝", state: "flying", waitingFor: "go", escorts: [] });
  run.signal("go");
  play(run, 10);
  assert(run.ships(0.5)[0].position.y < run.ships()[0].position.y);
  close(
    play(run, 130).map(({ type }) => type),
    ["landed"],
  );
  has(run.kill(0), { kind: "é🐝", state: "resting", position: at(100, 50), escortsKilled: 0 });
  close(
    [run.kill(0), play(run, 1), run.isCleared, run.ticks],
    [undefined, [{ type: "cleared" }], true, 201],
  );
  refuses(() => run.kill(1), "missing");
});

test("a clone and a save play on as the run does", () => {
  const stage = Stage.builtIn("boss");
  const run = stage.start(5);
  run.setPlayer(100, 250);
  play(run, 400);
  const [clone, save, shots] = [run.clone(), run.save(), run.shots.all()];
  assert(shots.length > 0);
  const events = play(run, 200);
  assert.deepEqual(clone.shots.all(), shots);
  for (const other of [clone, stage.resume(save)]) {
    assert.notEqual(other.checksum(), run.checksum());
    assert.deepEqual([play(other, 200), other.checksum()], [events, run.checksum()]);
  }
  refuses(() => stage.resume(save.subarray(1)), "damaged");
  refuses(() => Stage.parse(SCOUT).resume(save), "otherStage");
});

test("shots are fired, drawn, grazed and stopped", () => {
  const patterns = new Patterns(BURST);
  const { shots } = patterns;
  const gun = shots.fire("burst", 50, 50, 0, { n: 4 });
  patterns.tick();
  has(shots.fired()[0], {
    kind: "ball",
    position: at(50, 50),
    heading: 0,
    speed: 60,
    radius: 3,
    ship: undefined,
  });
  patterns.tick();
  has(shots.columns(0.5), {
    positions: [50.5, 50, 50, 50.5, 49.5, 50, 50, 49.5],
    radii: [3, 3, 3, 3],
  });
  close([shots.graze(50, 50, 50, 50, 1).length, shots.graze(50, 50, 50, 50, 1)], [4, []]);
  const { id } = shots.hit(54.5, 50, 54.5, 50, 1) ?? assert.fail();
  close(
    [shots.remove(id), shots.remove(id), shots.size, shots.isFiring(gun)],
    [true, false, 3, true],
  );

  shots.stop(gun);
  let stopped = 0;
  for (const room = Walls.polygon(ROOM); !shots.isIdle; stopped += shots.stopped().length)
    patterns.tick(room);
  assert.equal(stopped, 3);
  refuses(() => shots.fire("bust", 0, 0, 0), "missing", /burst/);
  refuses(() => shots.fire("burst", 0, 0, 0, { m: 1 }), "notFired");
});

test("a cap is told", () => {
  const patterns = new Patterns(`max_shots = 1\n${BURST}`);
  patterns.shots.fire("burst", 50, 50, 0);
  patterns.tick();
  close([patterns.shots.caps(), patterns.shots.clear()], [["shots"], 1]);
});

test("BulletML plays", () => {
  const run = Stage.fromBulletml(
    '<bulletml><action label="top"><fire><bullet/></fire></action></bulletml>',
  ).start();
  play(run, 3);
  has(run.shots.all()[0], { speed: 60, ship: 0 });
});

test("a clock counts whole ticks", () => {
  const clock = new Clock(20);
  close([clock.advance(0.125), clock.fraction], [2, 0.5]);
});
