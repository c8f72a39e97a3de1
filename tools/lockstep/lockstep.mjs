// The calls of src/main.rs, in JavaScript. It must print pinned.txt.
// First run `npm ci && npm run build` in bindings/js.

import * as rumbo from "../../bindings/js/dist/full.js";

const { Angle, Circles, Crowd, FlowField, Level, Mover, Router } = rumbo;
const { Sector, Stage, Turn, ViewCone, Walls, intercept } = rumbo;

const NOTHING = 2 ** 32 - 1;
const DT = 1 / 64;

let [random, hash, walls] = [1, 2166136261, new Walls()];

/** @param {number} bound */
function number(bound) {
  random = (Math.imul(random, 1664525) + 1013904223) >>> 0;
  return ((random >>> 8) % (4 * bound)) / 4;
}

/** @returns {[number, number]} */
const point = () => [number(256), number(256)];
/** @returns {[number, number]} */
const velocity = () => [number(128) - 64, number(128) - 64];

/** @param {number} value */
function word(value) {
  for (const shift of [0, 8, 16, 24]) {
    hash = Math.imul(hash ^ ((value >>> shift) & 255), 16777619) >>> 0;
  }
}

/** @param {number[]} values */
const floats = (...values) => new Uint32Array(new Float32Array(values).buffer).forEach(word);

/** @param {rumbo.Point} place */
const xy = ({ x, y }) => floats(x, y);

/** @param {Float32Array} flat */
function points(flat) {
  word(flat.length / 2);
  floats(...flat);
}

const parts = {
  angles() {
    for (let lap = 0; lap < 50; lap++) {
      const [heading, target] = [Angle.fromDegrees(number(720)), Angle.fromDegrees(number(720))];
      const turned = Angle.turnToward(heading, target, Turn.fromDegrees(number(90)));
      word(Angle.toBits(turned));
      const [from, to] = [point(), point()];
      xy(Angle.advance(turned, ...from, 10));
      const between = Angle.between(...from, ...to);
      word(between === undefined ? NOTHING : Angle.toBits(between));
    }
  },

  aiming() {
    for (let lap = 0; lap < 50; lap++) {
      const [[gunX, gunY], [x, y], [vx, vy]] = [point(), point(), velocity()];
      const shot = intercept({ x: gunX, y: gunY, shotSpeed: 50 }, { x, y, vx, vy });
      word(shot.ok ? Angle.toBits(shot.angle) : NOTHING);
      if (shot.ok) floats(shot.time, shot.point.x, shot.point.y);
    }
  },

  walls() {
    walls = Walls.polygon([-8, -8, 264, -8, 264, 264, -8, 264]);
    for (let lap = 0; lap < 16; lap++) {
      const [[x, y], [dx, dy]] = [point(), velocity()];
      walls.add(x, y, x + dx, y + dy);
    }
    walls.addSolid([40, 40, 80, 50, 50, 90]);
    const grid = { x: 160, y: 160, tileWidth: 16, tileHeight: 16, columns: 3 };
    walls.setTile(walls.addTiles({ ...grid, tiles: Array(9).fill(true) }), 1, 0, false);

    for (let lap = 0; lap < 50; lap++) {
      const [from, to] = [point(), point()];
      const near = walls.nearest(...from);
      word(near?.wall ?? NOTHING);
      if (near) floats(near.distance, near.point.x, near.point.y);
      const hit = walls.cast(...from, ...to);
      word(hit?.wall ?? NOTHING);
      if (hit) floats(hit.distance, hit.normal.x, hit.normal.y);
      xy(walls.slide(...from, ...to, 3));
      floats(walls.signedDistance(...from) ?? NaN);
    }
  },

  mover() {
    const mover = new Mover(128, 0, 4, { up: { x: 0, y: -1 }, steepest: Turn.fromDegrees(45) });
    for (let lap = 0; lap < 100; lap++) {
      const step = mover.step(walls, number(512) - 256, 300, DT);
      xy(mover.position);
      xy(step.velocity);
      word(step.contacts.length);
    }
  },

  circles() {
    const circles = new Circles(Array.from({ length: 100 }, () => [...point(), number(12)]).flat());
    for (let lap = 0; lap < 20; lap++) {
      const place = point();
      const near = circles.nearest(...place);
      word(near?.index ?? NOTHING);
      if (near) floats(near.distance);
      const found = circles.within(...place, 20);
      word(found.length);
      for (const { index } of found) word(index);
    }
    const pairs = circles.overlaps();
    word(pairs.length / 2);
    pairs.forEach(word);
  },

  sight() {
    for (let lap = 0; lap < 20; lap++) {
      const [eye, facing] = [point(), Angle.fromDegrees(number(360))];
      const cone = new ViewCone(...eye, Sector.around(facing, Turn.fromDegrees(60)), 150);
      word(Number(cone.seesCircle(walls, ...point(), 30)));
      points(cone.outline(walls));
    }
  },

  routes() {
    const router = new Router();
    for (let lap = 0; lap < 20; lap++) {
      const route = router.route(walls, ...point(), ...point(), 3);
      if (route.ok) points(route.points);
      else word(NOTHING);
    }
  },

  stage() {
    const run = Stage.builtIn("patterns").start(7);
    for (let tick = 0; tick < 600; tick++) {
      run.setPlayer(...point());
      if (tick === 500) word(Number(run.kill(0) !== undefined));
      run.tick();
      word(run.events().length);
      if (tick % 50 !== 49) continue;
      for (const ship of run.ships()) {
        word(ship.id);
        xy(ship.position);
        word(Angle.toBits(ship.heading));
      }
      points(run.shots.columns().positions);
    }
    word(Number(run.checksum() & 0xffffffffn));
    word(Number(run.checksum() >> 32n));
  },

  async level() {
    const level = await Level.load(new URL("level.tmx", import.meta.url));
    word(level.walls.size);
    for (let lap = 0; lap < 20; lap++) {
      const near = level.walls.nearest(...point());
      if (near) xy(near.point);
    }
    for (const { position } of level.objects) xy(position);
  },

  crowd() {
    const [field, crowd] = [new FlowField(2, 8), new Crowd()];
    field.update(walls, [128, 128]);
    for (let lap = 0; lap < 60; lap++) crowd.add(...point(), 2, 48);
    for (let lap = 0; lap < 200; lap++) crowd.step(walls, DT, (agent) => agent.follow(field));
    floats(...crowd.positions());
  },
};

for (const [name, part] of Object.entries(parts)) {
  await part();
  console.log(name, hash.toString(16).padStart(8, "0"));
}
