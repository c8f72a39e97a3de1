import * as glue from "#glue";
import { Stateful } from "../core/resource.js";
import type { Point } from "../core/types.js";
import { num, options, record } from "../glue/check.js";
import type { Handle } from "../glue/handle.js";
import { boolean, id, many, maybe, point, read } from "../glue/reply.js";
import { among, type Walls } from "./walls.js";

/** Give either one for a game that is seen from the side, and so has floors. */
export interface MoverOptions {
  /** Toward -y, unless given. */
  up?: Point;
  /** The steepest floor. It is 45°, unless given. */
  steepest?: number;
}

export interface Contact {
  wall: number;
  point: Point;
  normal: Point;
  isFloor: boolean;
}

export interface Step {
  position: Point;
  /** What is left for the next step. */
  velocity: Point;
  /** How far its floor carried it. */
  carried: Point;
  /** What it ends up standing on. */
  floor: Contact | undefined;
  /** Up to eight walls that it met. */
  contacts: Contact[];
  isCrushed: boolean;
}

const contact = (): Contact => ({
  wall: id(),
  point: point(),
  normal: point(),
  isFloor: boolean(),
});

const step = (): Step => ({
  position: point(),
  velocity: point(),
  carried: point(),
  floor: maybe(contact),
  contacts: many(contact),
  isCrushed: boolean(),
});

/** A kinematic character controller for a circle. Gravity and jumping are yours. */
export class Mover extends Stateful {
  /** @internal */
  declare handle: Handle<glue.Mover>;

  constructor(x: number, y: number, radius: number, floors: MoverOptions = {}) {
    super(new glue.Mover(num(x), num(y), num(radius)));
    const { up, steepest } = options(floors, "up", "steepest");
    if (up === undefined && steepest === undefined) return;
    const way = record(up ?? { x: 0, y: -1 }, "up");
    this.handle.raw.floors(
      num(way.x, "up.x"),
      num(way.y, "up.y"),
      num(steepest ?? Math.PI / 4, "steepest"),
    );
  }

  get position(): Readonly<Point> {
    return read(this.handle.raw.position(), point);
  }

  get radius(): number {
    return this.handle.raw.radius();
  }

  /** Moves it at once, through any wall. */
  setPosition(x: number, y: number): void {
    this.handle.raw.set_position(num(x), num(y));
  }

  /** Lets it through the one-way ledge that it is on. */
  dropThrough(): void {
    this.handle.raw.drop_through();
  }

  /** Moves it at a velocity for `dt` seconds. Move the walls first. */
  step(walls: Walls, vx: number, vy: number, dt: number): Step {
    return read(this.handle.raw.step(among(walls), num(vx), num(vy), num(dt)), step);
  }
}
