import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import * as core from "rumbo";
import * as full from "rumbo/full";
import { at, close, has, ROOM, refuses } from "./support.js";

const { PI } = Math;

test("the core downloads under 100 KB gzipped", (context) => {
  const files = ["rumbo.js", "rumbo_bg.wasm"].map(
    (name) => new URL(`../dist/${name}`, import.meta.url),
  );
  const size = files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  context.diagnostic(`${size} bytes`);
  assert(size < 100_000, `it is ${size} bytes`);
});

test("the larger entry has every name of the core", () => {
  assert.deepEqual(
    Object.keys(core).filter((name) => !(name in full)),
    [],
  );
});

test("an object of one entry is refused by the other", () => {
  assert.throws(() => new core.Circles().overlapsWith(new full.Circles()), /one entry only/);
});

/** @type {Record<string, typeof core>} */
const entries = { rumbo: core, "rumbo/full": full };

for (const [name, rumbo] of Object.entries(entries)) {
  const { Angle, Circles, intercept, Sector, Servo, Turn, Turret, Walls } = rumbo;

  describe(name, () => {
    test("the nearest wall is a plain object", () => {
      const near = new Walls(new Float32Array([0, 0, 10, 0])).nearest(8.5, 4);
      assert.equal(Object.getPrototypeOf(near), Object.prototype);
      close(near, {
        wall: 0,
        distance: 4,
        point: at(8.5, 0),
        normal: at(0, 1),
        along: 0.85,
        angle: -PI / 2,
      });
      assert.equal(new Walls().nearest(0, 0), undefined);
      assert.equal(Walls.polyline(ROOM).nearest(5, 0)?.angle, undefined);
    });

    test("walls are listed, cast at and viewed", () => {
      const walls = Walls.polygon(ROOM);
      assert(walls instanceof Walls);
      close([walls.size, walls.ids(), walls.has(3), walls.has(4)], [4, [0, 1, 2, 3], true, false]);
      has(walls.get(1), {
        start: at(100, 0),
        end: at(100, 100),
        layers: 1,
        isEnabled: true,
        isOneWay: false,
      });
      has(walls.cast(40, 50, 140, 50), {
        wall: 1,
        distance: 60,
        point: at(100, 50),
        normal: at(-1, 0),
      });
      close([walls.isClear(40, 50, 140, 50), walls.isClear(40, 50, 60, 50)], [false, true]);

      const nearby = walls.query({ range: 20 });
      close(nearby.nearestEach([10, 50, 50, 50]), {
        walls: [3, -1],
        distances: [10, Infinity],
        points: [0, 50, NaN, NaN],
      });
      assert.equal(walls.nearest(50, 50)?.distance, 50);
      assert.equal(nearby.nearest(50, 50), undefined);
      assert.equal(walls.query({ layers: ~1 }).nearest(1, 1), undefined);
    });

    test("results outlive later calls, and the growth of memory", () => {
      const walls = Walls.polygon(ROOM);
      const first = walls.nearestEach([10, 50]);
      assert.equal(walls.nearestEach(new Float32Array(400_000).fill(7)).distances[199_999], 7);
      close([first.distances, walls.nearest(3, 50)?.distance], [[10], 3]);
    });

    test("circles are found", () => {
      const circles = new Circles([0, 0, 5, 10, 0, 5, 50, 0, 1], [1, 2, 2]);
      close(circles.nearest(47, 0), { index: 2, distance: 2, centre: at(50, 0), radius: 1 });
      close(
        circles.within(20, 0, 15).map(({ index }) => index),
        [0, 1],
      );
      close(circles.query({ except: 0 }).nearestEach([0, 0]), { indices: [1], distances: [5] });
      close(circles.query({ range: 1 }).nearestEach([30, 0]), {
        indices: [-1],
        distances: [Infinity],
      });
      close(circles.query({ layers: 1 }).overlapsWith(circles.query({ layers: 2 })), [0, 1]);
      circles.rebuild([]);
      close([circles.size, circles.nearest(0, 0), circles.overlaps()], [0, undefined, []]);
    });

    test("pairs match a plain scan, in order", () => {
      const all = Array.from({ length: 300 }, (_, id) => [(id * 37) % 101, (id * id) % 97, id % 6]);
      const pairs = all.flatMap(([x, y, radius], low) =>
        all.flatMap(([x2, y2, radius2], high) =>
          low < high && (x - x2) ** 2 + (y - y2) ** 2 <= (radius + radius2) ** 2 ? [low, high] : [],
        ),
      );
      assert.deepEqual(new Circles(all.flat()).overlaps(), new Uint32Array(pairs));
    });

    test("an angle keeps every step on its way through radians", () => {
      const edges = [0, 1, 2 ** 31 - 1, 2 ** 31, 2 ** 31 + 1, 2 ** 32 - 1];
      for (const bits of [...edges, ...Array.from({ length: 1000 }, (_, lap) => lap * 4294967)]) {
        assert.equal(Angle.toBits(Angle.fromBits(bits)), bits);
      }
      assert.equal(Angle.fromDegrees(180), PI);
    });

    test("angles turn, and arrive exactly", () => {
      assert.equal(Angle.turnToward(0.2, 7, 1), 7);
      close([Angle.turnToward(3, -3, 0.1), Angle.turnToward(3, -3, 0.1, "decreasing")], [3.1, 2.9]);
      close([Angle.turnTo(1, 0), Angle.turnTo(1, 0, "increasing")], [-1, 2 * PI - 1]);
      close([Angle.lerp(0, 1, 0.25), Angle.smoothToward(0, 1, 1, 1)], [0.25, 1 - 1 / Math.E]);
      close([Angle.toDegrees(-PI / 2), Turn.toDegrees(3 * PI), Turn.times(2, 4)], [270, 540, 8]);
      close([Angle.fromSlot(1, 4), Angle.toSlot(3, 4), Angle.snap(1.4, 4)], [PI / 2, 2, PI / 2]);
      close([Angle.fromVector(0, 2), Angle.between(1, 1, 1, 1)], [PI / 2, undefined]);
      close([Angle.toVector(PI / 2), Angle.advance(PI, 5, 6, 2)], [at(0, 1), at(3, 6)]);
      close(Angle.pursue(0, 0, 0, 0, 100, 0.1, 1), 0.1);
    });

    test("sectors hold, clamp and spread", () => {
      const front = Sector.around(0, 1);
      close([front.contains(1), front.contains(1.1), front.clamp(2)], [true, false, 1]);
      assert(Sector.increasing(-PI, PI).contains(0) && Sector.increasing(0, 2 * PI).contains(4));
      close([front.spread(3), Sector.increasing(1, 3)], [[-1, 0, 1], { start: 1, width: 2 }]);
      close(
        [Sector.FULL.contains(2), Sector.EMPTY.contains(0), Sector.EMPTY.clamp(0)],
        [true, false, undefined],
      );
    });

    test("a servo stops on its target, and its clone goes its own way", () => {
      const servo = new Servo(10, 2);
      let heading = servo.turnToward(0, 1, 0.1);
      const saved = servo.clone();
      for (let tick = 0; tick < 100; tick++) heading = servo.track(heading, 1, 0, 0.1);
      close([heading === 1, servo.speed, saved.speed], [true, 0, 1]);
    });

    test("a gun leads its target, or says why not", () => {
      const [gun, target] = [
        { x: 0, y: 0, shotSpeed: 5 },
        { x: 40, y: 0, vy: 3 },
      ];
      const lead = { ok: true, angle: Math.atan2(3, 4), time: 10, point: at(40, 30), distance: 50 };
      close(intercept(gun, target), lead);
      close(intercept(gun, { x: 40, y: 0, path: [40, 90], speed: 3 }), lead);
      has(intercept({ ...gun, shotSpeed: Infinity }, target), { angle: 0, point: at(40, 0) });
      close(intercept(gun, { ...target, vy: 9 }), { ok: false, reason: "tooFast" });
      has(intercept({ ...gun, range: 45 }, target), { reason: "outOfRange" });
      has(intercept({ ...gun, arc: Sector.around(PI, 1) }, target), { reason: "outOfArc" });
    });

    test("a turret turns at its rate, and holds its fire", () => {
      const gun = { x: 0, y: 0, shotSpeed: 10, barrel: 2, arc: Sector.around(0, 2) };
      const turret = new Turret(gun, 1, { noFire: [Sector.around(-PI / 2, 0.1)] });
      turret.turnToward(PI / 2, 0.5);
      close([turret.heading, turret.turnTo(1), turret.wouldHit(at(0, 50), 1)], [0.5, 0.5, false]);
      turret.heading = PI / 2;
      close(
        [turret.muzzle, turret.shotVelocity, turret.wouldHit(at(0, 50), 1)],
        [at(0, 2), at(0, 10), true],
      );
      has(turret.intercept(at(0, -50)), { reason: "noFireZone" });
      turret.setMount(0, 0, 1);
      close(turret.arc, { start: -1, width: 4 });
    });

    test("a mistake is an Error that names its cause, and loses nothing", () => {
      const [walls, circles] = [Walls.polygon(ROOM), new Circles([0, 0, 1])];
      refuses(() => new Walls([0, 0, 1, 1, 0, NaN, 1, 1]), "notFinite", /wall 1/);
      refuses(() => walls.get(9), "missing", /wall 9/);
      refuses(() => circles.rebuild([0, 0, -1]), "negativeRadius");
      assert.throws(() => new Walls([2e9, 0, 0, 0]), rumbo.RumboError);
      assert.throws(() => new Walls(Object([[0, 0, 1, 1]])), /one flat array/);
      const drifting = { x: 9, y: 0, velocity: { x: 0, y: 1 } };
      assert.throws(() => intercept({ x: 0, y: 0, shotSpeed: 5 }, drifting), /as vx and vy/);
      assert.throws(() => new Walls([0, 0, 1]), { name: "RangeError", message: /multiple of 4/ });
      assert.throws(() => walls.get(-1), RangeError);
      assert.throws(() => circles.rebuild([0, 0, 1], []), /1 circles, but 0 layers/);
      // @ts-expect-error
      assert.throws(() => new Walls([at(0, 0), at(1, 1), at(2, 2), at(3, 3)]), TypeError);
      // @ts-expect-error
      assert.throws(() => walls.nearest(at(1, 2)), TypeError);
      // @ts-expect-error
      assert.throws(() => walls.query({ layer: 1 }), /no option "layer"/);
      close([walls.nearest(1, 2)?.distance, circles.size], [1, 1]);
    });

    test("too many pairs are refused before memory runs out", () => {
      refuses(() => new Circles(new Float32Array(3 * 100_000).fill(1)).overlaps(), "tooMany");
    });

    test("what is freed says so, and may be freed again", () => {
      const walls = Walls.polygon(ROOM);
      const view = walls.query({ range: 5 });
      walls.free();
      walls.free();
      refuses(() => walls.nearest(0, 0), "freed");
      refuses(() => view.nearest(0, 0), "freed");
    });
  });
}
