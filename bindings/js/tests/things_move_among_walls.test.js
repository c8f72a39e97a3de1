import assert from "node:assert/strict";
import { test } from "node:test";
import {
  Angle,
  batch,
  Circles,
  Crowd,
  FlowField,
  Follower,
  Mover,
  Router,
  Search,
  Sector,
  ViewCone,
  Walls,
  Wander,
} from "rumbo/full";
import { at, close, has, ROOM, refuses } from "./support.js";

const { PI } = Math;

/** Split at x = 50. Wall 5 is a door from y = 80 to 100, and it is open. */
function twoRooms() {
  const walls = Walls.polygon(ROOM);
  walls.setEnabled(walls.addPolyline([50, 0, 50, 80, 50, 100])[1], false);
  return walls;
}

test("walls are edited, and a clone is not", () => {
  const walls = Walls.polygon(ROOM);
  const saved = walls.clone();
  walls.bake();
  walls.remove(0);
  assert.equal(walls.add(0, 0, 1, 1), 0);
  walls.setEnds(0, -5, 1, 20, 1);
  walls.setLayers(0, 1 << 31);
  walls.setOneWay(0, true);
  has(walls.get(0), { start: at(-5, 1), layers: 2 ** 31, isOneWay: true });
  close([walls.bounds()?.low, saved.bounds()], [at(-5, 0), { low: at(0, 0), high: at(100, 100) }]);
  close(
    saved.within(10, 20, 25).map(({ wall }) => wall),
    [3, 0],
  );
  refuses(() => walls.remove(40), "missing", /40/);
});

test("circles sweep, slide and bounce", () => {
  const walls = Walls.polygon(ROOM);
  has(walls.sweep(50, 50, 150, 50, 10), { wall: 1, distance: 40, centre: at(90, 50) });
  close(
    [walls.slide(80, 50, 120, 70, 10), walls.stopShort(50, 50, 150, 50)],
    [at(90, 70), at(100, 50)],
  );
  close(walls.slideEach([80, 50, 120, 70, 10, 5, 5, 6, 6, 1]), [90, 70, 6, 6]);
  const { hits, end, heading } = walls.ricochet(50, 50, 0, 70);
  close([hits.length, end, heading], [1, at(80, 50), PI]);
});

test("solids are placed, and tiles break", () => {
  const walls = new Walls();
  const solid = walls.makeSolid(walls.addPolygon(ROOM));
  walls.placeSolid(solid, 200, 0);
  close([walls.solidAt(210, 50), walls.signedDistance(210, 50)], [solid, -10]);
  close([walls.nearestFree(210, 50, 2), walls.solidWalls(solid)], [at(198, 50), [0, 1, 2, 3]]);
  walls.setSolidLayers(solid, 4);
  walls.setSolidEnabled(solid, false);
  has(walls.get(0), { solid, layers: 4, isEnabled: false });
  walls.removeSolid(solid);
  refuses(() => walls.solidWalls(solid), "missingSolid");

  const grid = {
    x: 0,
    y: 5,
    tileWidth: 10,
    tileHeight: 20,
    columns: 3,
    tiles: [0, 7, 7, -1, 0, 1],
  };
  const bricks = walls.addTiles(grid);
  const hit = walls.cast(0, 10, 50, 10) ?? assert.fail();
  close(walls.tileBehind(hit.wall, hit.point.x, hit.point.y), { solid: bricks, column: 1, row: 0 });
  walls.setTile(bricks, 1, 0, false);
  close([walls.solids(), walls.tiles(bricks)], [[bricks], { ...grid, tiles: [0, 0, 1, 0, 0, 1] }]);
});

test("a mover lands on a ledge, and drops through it", () => {
  const walls = Walls.polygon(ROOM);
  walls.setOneWay(walls.add(0, 50, 100, 50), true);
  const mover = new Mover(20, 10, 5, { steepest: 1 });
  const floor = { wall: 4, point: at(20, 50), normal: at(0, -1), isFloor: true };
  has(mover.step(walls, 0, 60, 1), {
    position: at(20, 45),
    velocity: at(0, 0),
    floor,
    contacts: [floor],
    isCrushed: false,
  });
  mover.dropThrough();
  mover.step(walls, 0, 60, 1);
  close([mover.position, mover.radius], [at(20, 95), 5]);
});

test("cones and shots stop at walls", () => {
  const [walls, cone] = [twoRooms(), new ViewCone(10, 50, Sector.around(0, 0.3), 80)];
  close(
    [cone.contains(70, 50), cone.sees(walls, 70, 50), cone.sees(walls, 40, 50)],
    [true, false, true],
  );
  close([cone.overlapsCircle(70, 50, 2), cone.seesCircle(walls, 70, 50, 2)], [true, false]);
  close(Math.max(...cone.outline(walls).filter((_, place) => place % 2 === 0)), 50);

  const circles = new Circles([70, 50, 2, 30, 50, 2, 10, 90, 2]);
  const ids = (/** @type {{ index: number }[]} */ found) => found.map(({ index }) => index);
  close(
    [ids(circles.inCone(cone)), ids(circles.kNearest(0, 90, 2))],
    [
      [0, 1],
      [2, 1],
    ],
  );
  close(
    [circles.nearestVisible(cone, walls)?.index, circles.nearestOthers().indices],
    [1, [1, 0, 1]],
  );
  has(circles.cast(0, 50, 99, 50), { index: 1, distance: 28, point: at(28, 50) });
  has(circles.firstHit(walls, 10, 50, 99, 50, 1), { index: 1, centre: at(27, 50) });
  has(circles.firstHit(walls, 40, 50, 99, 50, 1), { wall: 4, centre: at(49, 50) });
});

test("a route goes through a door, or says why not", () => {
  const [walls, router] = [twoRooms(), new Router()];
  router.bake(walls, 5);
  const route = router.route(walls, 20, 20, 80, 20, 5);
  assert(route.ok && route.length > 140 && route.length < 150);
  close(route.points.slice(-2), [80, 20]);

  const search = new Search({ x: 20, y: 20, goals: [80, 20], radius: 5 });
  let found;
  while (!found) found = search.advance(router, walls, 10);
  assert.deepEqual(found, route);

  walls.setEnabled(5, true);
  close(router.route(walls, 20, 20, 80, 20, 5), { ok: false, reason: "unreachable" });
  has(router.route(walls.query({ layers: 2 }), 20, 20, 80, 20, 5), { length: 60 });
  const trip = { x: 20, y: 20, goals: [90, 20, 80, 20], radius: 5, orNearest: true };
  has(router.plan(walls, trip), { points: [20, 20, 45, 20], goal: 1, shortfall: "unreachable" });
  refuses(() => router.route(walls, NaN, 0, 0, 0, 5), "badNumber");
});

test("a follower lands on its goal", () => {
  const [walls, router, guard] = [twoRooms(), new Router(), new Follower(5, 60, 10)];
  let place = guard.step(router, walls, 20, 20, 80, 20, 1 / 60);
  close(guard.ahead().slice(-2), [80, 20]);
  for (let tick = 0; tick < 600; tick++)
    place = guard.step(router, walls, place.x, place.y, 80, 20, 1 / 60);
  assert.deepEqual([place, guard.hasArrived, guard.shortfall], [at(80, 20), true, undefined]);
});

test("a crowd follows a field", () => {
  const [walls, field, crowd] = [twoRooms(), new FlowField(2, 6), new Crowd()];
  field.update(walls, [80, 20]);
  has(field.flow(80, 22), { direction: at(0, -1), distance: 2, goal: 0 });
  for (let row = 1; row <= 8; row++) crowd.add(10, 10 * row, 2, 40);
  for (let tick = 0; tick < 900; tick++) crowd.step(walls, 1 / 60, (agent) => agent.follow(field));
  const agents = Array.from({ length: 8 }, (_, id) => crowd.get(id));
  assert(agents.every(({ position: { x, y } }) => Math.hypot(x - 80, y - 20) < 15));
  assert(agents.some(({ hasArrived }) => hasArrived));
  has(agents[0], { radius: 2, speed: 40 });
  crowd.remove(0);
  close([crowd.size, crowd.positions().length], [7, 14]);
  refuses(() => crowd.get(7), "missing");
});

test("each behaviour steers its own way", () => {
  /** @param {(agent: import("rumbo/full").Steering) => unknown} steer */
  function velocity(steer) {
    const crowd = new Crowd();
    crowd.add(0, 0, 1, 10);
    crowd.step(new Walls(), 0.01, steer);
    return crowd.velocities();
  }
  close(
    velocity((it) => it.weight(0.5).seek(0, 9)),
    [0, 5],
  );
  close(
    velocity((it) => it.arrive(90, 0, 5)),
    [10, 0],
  );
  close(
    velocity((it) => it.flee(5, 0, 10)),
    [-5, 0],
  );
  close(
    velocity((it) => it.pursue(40, 0, 0, 6)),
    [8, 6],
  );
  close(
    velocity((it) => it.separate([0, 5], 10)),
    [0, -5],
  );
  close(
    velocity((it) => it.align([2, 0, 4, 0])),
    [3, 0],
  );
  close(
    velocity((it) => it.cohere([0, 40, 0, 60], 5)),
    [0, 10],
  );
  close(Math.hypot(...velocity((it) => it.wander(new Wander(1, 2), 0.01))), 10);
});

test("a crowd survives what its callback does", () => {
  const [walls, crowd] = [new Walls(), new Crowd()];
  crowd.add(0, 0, 1, 10);
  assert.throws(() => crowd.step(walls, 1, () => assert.fail("mine")), /mine/);
  refuses(() => crowd.step(walls, 1, () => crowd.remove(0)), "withinStep");
  close(crowd.positions(), [0, 0]);
  /** @type {import("rumbo/full").Steering[]} */
  const kept = [];
  crowd.step(walls, 1, (agent, id) => kept.push(agent.seek(crowd.get(id).speed, 0)));
  close(crowd.positions(), [10, 0]);
  refuses(() => kept[0].seek(0, 0), "outsideStep");
});

test("batches have the bits of single calls", () => {
  const { sines, cosines } = batch.sinCos([1]);
  assert.deepEqual(at(cosines[0], sines[0]), Angle.toVector(1));
  assert.deepEqual([...batch.angles([3], [4])], [Angle.fromVector(3, 4)]);

  const fleet = { headings: new Float64Array(1), xs: new Float32Array(1), ys: new Float32Array(1) };
  const first = () => [fleet.headings[0], at(fleet.xs[0], fleet.ys[0])];
  batch.pursuit(fleet, 0, 100, 0.1, 2);
  const heading = Angle.pursue(0, 0, 0, 0, 100, 0.1, 2);
  assert.deepEqual(first(), [heading, Angle.advance(heading, 0, 0, 2)]);
  batch.ringChase(fleet, [1], 2, 5, 6, 7);
  assert.deepEqual(first(), [1, Angle.advance(1, 5, 6, 7)]);
  batch.homing(fleet, 1000, 0, 0.25, 2);
  close(fleet.headings, [0.75]);
  assert.throws(() => batch.angles([1, 2], [1]), RangeError);
});
