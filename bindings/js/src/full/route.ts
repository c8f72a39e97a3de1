import * as glue from "#glue";
import { Resource, Stateful } from "../core/resource.js";
import type { Numbers, Point } from "../core/types.js";
import { flag, floats, num, record, whole } from "../glue/check.js";
import { type Handle, instance } from "../glue/handle.js";
import {
  boolean,
  float32s,
  id,
  maybe,
  number,
  point,
  read,
  readMaybe,
  string,
} from "../glue/reply.js";
import { among, type Walls } from "./walls.js";

/** A disc at x, y, and where it wants to go. */
export interface Trip extends Point {
  radius: number;
  /** x, y, … It goes to whichever has the shortest route. */
  goals: Numbers;
  /** If no goal can be reached, go as near as can be. */
  orNearest?: boolean;
}

export interface Route {
  ok: true;
  /** The start, each corner and the end, as x, y, … */
  points: Float32Array;
  length: number;
  /** Which goal it leads to. */
  goal: number;
  /** Why it ends short, which only `orNearest` allows. */
  shortfall: NoRoute["reason"] | undefined;
}

export interface NoRoute {
  ok: false;
  reason: "startBlocked" | "goalBlocked" | "unreachable";
}

const reason = string<NoRoute["reason"]>;

function route(): Route | NoRoute {
  if (!boolean()) return { ok: false, reason: reason() };
  return { ok: true, points: float32s(), length: number(), goal: id(), shortfall: maybe(reason) };
}

function packTrip(trip: Trip): [number, number, Float32Array, number, boolean] {
  const { x, y, goals, radius, orNearest = false } = record(trip, "trip");
  return [
    num(x, "x"),
    num(y, "y"),
    floats(goals, "x, y"),
    num(radius, "radius"),
    flag(orNearest, "orNearest"),
  ];
}

/** Finds shortest routes for discs of any radius. It is only a cache: keep one for each `Walls`. */
export class Router extends Resource {
  /** @internal */
  declare handle: Handle<glue.Router>;

  /** It holds at most `memoryLimit` bytes, or else 256 MiB. */
  constructor(memoryLimit?: number) {
    super(
      new glue.Router(memoryLimit === undefined ? undefined : whole(memoryLimit, "memoryLimit")),
    );
  }

  route(
    walls: Walls,
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    radius: number,
  ): Route | NoRoute {
    return this.plan(walls, { x: x1, y: y1, goals: [num(x2), num(y2)], radius });
  }

  plan(walls: Walls, trip: Trip): Route | NoRoute {
    return read(this.handle.raw.plan(among(walls), ...packTrip(trip)), route);
  }

  /** Does now what routes of this radius would do a little at a time. Call it as a level loads. */
  bake(walls: Walls, radius: number): void {
    this.handle.raw.bake(among(walls), num(radius));
  }
}

const using = (router: Router): glue.Router => instance(router, Router, "Router").handle.raw;

/** A trip that is planned a little in each frame. */
export class Search extends Resource {
  /** @internal */
  declare handle: Handle<glue.Search>;

  constructor(trip: Trip) {
    super(new glue.Search(...packTrip(trip)));
  }

  /** Does about `budget` steps of under a microsecond, and gives the result once there is one. */
  advance(router: Router, walls: Walls, budget: number): Route | NoRoute | undefined {
    return readMaybe(
      this.handle.raw.advance(using(router), among(walls), whole(budget, "budget")),
      route,
    );
  }
}

/** Walks a disc to a goal that may move. If there is no way, it goes as near as it can. */
export class Follower extends Stateful {
  /** @internal */
  declare handle: Handle<glue.Follower>;

  /** `speed` and `turnRate` are for a second. With no rate, it turns at once. */
  constructor(radius: number, speed: number, turnRate?: number) {
    super(
      new glue.Follower(
        num(radius),
        num(speed),
        turnRate === undefined ? undefined : num(turnRate),
      ),
    );
  }

  /** Unless it is set, it begins by facing along its route, whatever its turn rate. */
  get heading(): number {
    return this.handle.raw.heading();
  }

  set heading(heading: number) {
    this.handle.raw.set_heading(num(heading));
  }

  get hasArrived(): boolean {
    return this.handle.raw.has_arrived();
  }

  /** Why its route ends short of the goal, if it does. */
  get shortfall(): NoRoute["reason"] | undefined {
    return readMaybe(this.handle.raw.shortfall(), reason);
  }

  setSpeed(speed: number): void {
    this.handle.raw.set_speed(num(speed));
  }

  /** The corners that it has still to pass, and the end, as x, y, … */
  ahead(): Float32Array {
    return read(this.handle.raw.ahead(), float32s);
  }

  /** Where it is `dt` seconds after x, y. */
  step(
    router: Router,
    walls: Walls,
    x: number,
    y: number,
    goalX: number,
    goalY: number,
    dt: number,
  ): Point {
    const trip = [num(x), num(y), num(goalX), num(goalY)] as const;
    return read(this.handle.raw.step(using(router), among(walls), ...trip, num(dt)), point);
  }
}
