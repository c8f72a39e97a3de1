import * as glue from "#glue";
import { Resource, Stateful } from "../core/resource.js";
import type { Numbers, Point } from "../core/types.js";
import { RumboError } from "../error.js";
import { floats, num, options, record, seed, whole, wrongType } from "../glue/check.js";
import { type Handle, instance } from "../glue/handle.js";
import { boolean, float32s, id, number, point, read, readMaybe } from "../glue/reply.js";
import { among, type Bounds, type Walls } from "./walls.js";

export interface Flow {
  /** A unit vector, or zero at the goal. */
  direction: Point;
  /** A point that way, with no wall before it. */
  next: Point;
  /** About how long the whole way is. */
  distance: number;
  goal: number;
}

export interface FlowFieldOptions {
  /** Cover only this box, and not all the walls and goals. */
  area?: Bounds;
}

export interface Agent {
  position: Point;
  velocity: Point;
  radius: number;
  /** Its top speed. */
  speed: number;
  hasArrived: boolean;
}

/** The way to the nearest goal from everywhere, for any number of discs of one radius. */
export class FlowField extends Resource {
  /** @internal */
  declare handle: Handle<glue.FlowField>;

  /** A cell of two to four radii suits most levels. */
  constructor(radius: number, cell: number, settings: FlowFieldOptions = {}) {
    const { area } = options(settings, "area");
    const ends = area ? [record(area.low, "area.low"), record(area.high, "area.high")] : [];
    const corners = floats(
      ends.flatMap(({ x, y }) => [x, y]),
      "x, y",
    );
    super(new glue.FlowField(num(radius), num(cell), corners));
  }

  /** Makes it lead to x, y, … It costs nothing while the walls and goals stand still. */
  update(walls: Walls, goals: Numbers): void {
    this.handle.raw.update(among(walls), floats(goals, "x, y"));
  }

  /** Which way to go from a point, if a goal can be reached. */
  flow(x: number, y: number): Flow | undefined {
    return readMaybe(this.handle.raw.flow(num(x), num(y)), () => ({
      direction: point(),
      next: point(),
      distance: number(),
      goal: id(),
    }));
  }
}

/** A heading that drifts. The same seed gives the same walk everywhere. */
export class Wander extends Stateful {
  /** @internal */
  declare handle: Handle<glue.Wander>;

  constructor(randomSeed: number | bigint, turnRate: number) {
    super(new glue.Wander(seed(randomSeed), num(turnRate)));
  }
}

/** Adds up what one agent wants. Each behaviour asks for its top speed, times the last `weight`. */
export class Steering {
  /** @internal Its crowd, for as long as the step lasts. */
  crowd: Crowd | undefined;
  /** @internal */
  agent = 0;

  private get raw(): glue.Crowd {
    if (this.crowd) return this.crowd.handle.raw;
    throw new RumboError("outsideStep", "a steering lasts only for its crowd's step");
  }

  /** Scales the behaviours that come after it. */
  weight(weight: number): this {
    this.raw.weight(this.agent, num(weight));
    return this;
  }

  seek(x: number, y: number): this {
    this.raw.seek(this.agent, num(x), num(y));
    return this;
  }

  /** Seeks a point, slows down within `range` of it, and stops there. */
  arrive(x: number, y: number, range: number): this {
    this.raw.arrive(this.agent, num(x), num(y), num(range));
    return this;
  }

  /** Goes the way that a field flows, and stops at its goal. */
  follow(field: FlowField): this {
    this.raw.follow(this.agent, instance(field, FlowField, "FlowField").handle.raw);
    return this;
  }

  /** Goes away from a point, less and less out to `range`. */
  flee(x: number, y: number, range: number): this {
    this.raw.flee(this.agent, num(x), num(y), num(range));
    return this;
  }

  /** Seeks where it can meet a moving target. */
  pursue(x: number, y: number, vx: number, vy: number): this {
    this.raw.pursue(this.agent, num(x), num(y), num(vx), num(vy));
    return this;
  }

  wander(wander: Wander, dt: number): this {
    this.raw.wander(this.agent, instance(wander, Wander, "Wander").handle.raw, num(dt));
    return this;
  }

  /** Flees each of x, y, … */
  separate(neighbours: Numbers, range: number): this {
    this.raw.separate(this.agent, floats(neighbours, "x, y"), num(range));
    return this;
  }

  /** Matches the mean of vx, vy, … */
  align(velocities: Numbers): this {
    this.raw.align(this.agent, floats(velocities, "vx, vy"));
    return this;
  }

  /** Goes toward the middle of x, y, …, and slows down within `range` of it. */
  cohere(neighbours: Numbers, range: number): this {
    this.raw.cohere(this.agent, floats(neighbours, "x, y"), num(range));
    return this;
  }
}

/** Discs that steer among walls and give way to each other. An id is a place in their list. */
export class Crowd extends Stateful {
  /** @internal */
  declare handle: Handle<glue.Crowd>;

  constructor() {
    super(new glue.Crowd());
  }

  /** Wishes are kept by id, from each agent's place and speed as the step began. */
  private get idle(): glue.Crowd {
    if (!stepping.has(this)) return this.handle.raw;
    throw new RumboError("withinStep", "a crowd cannot be changed during its own step");
  }

  get size(): number {
    return this.handle.raw.len();
  }

  /** Adds an agent at rest with a top speed, and gives its id. */
  add(x: number, y: number, radius: number, speed: number): number {
    return this.idle.add(num(x), num(y), num(radius), num(speed));
  }

  /** Those after it move down by one, as after `splice`. */
  remove(agent: number): void {
    this.idle.remove(whole(agent, "agent"));
  }

  get(agent: number): Agent {
    return read(this.handle.raw.get(whole(agent, "agent")), () => ({
      position: point(),
      velocity: point(),
      radius: number(),
      speed: number(),
      hasArrived: boolean(),
    }));
  }

  /** Moves one at once, through any wall. */
  setPosition(agent: number, x: number, y: number): void {
    this.idle.set_position(whole(agent, "agent"), num(x), num(y));
  }

  setSpeed(agent: number, speed: number): void {
    this.idle.set_speed(whole(agent, "agent"), num(speed));
  }

  /** x, y, … */
  positions(): Float32Array {
    return read(this.handle.raw.positions(), float32s);
  }

  /** vx, vy, … */
  velocities(): Float32Array {
    return read(this.handle.raw.velocities(), float32s);
  }

  /** Asks `steer` what each agent wants, and then moves them all. If it throws, none moves. */
  step(walls: Walls, dt: number, steer: (steering: Steering, agent: number) => unknown): void {
    among(walls);
    num(dt);
    if (typeof steer !== "function") wrongType("a function", steer, "steer");
    const [count, steering] = [this.idle.begin(), new Steering()];
    stepping.add(this);
    steering.crowd = this;
    try {
      for (let agent = 0; agent < count && dt !== 0; agent++) {
        steering.agent = agent;
        steer(steering, agent);
      }
    } finally {
      stepping.delete(this);
      steering.crowd = undefined;
    }
    this.handle.raw.step(among(walls), dt);
  }
}

const stepping = new Set<Crowd>();
