import * as glue from "#glue";
import { Stateful } from "../core/resource.js";
import type { Point } from "../core/types.js";
import { fromJson, RumboError } from "../error.js";
import { floats, num, record, seed, text, whole } from "../glue/check.js";
import { Handle, instance, like } from "../glue/handle.js";
import {
  float32s,
  float64s,
  id,
  maybe,
  number,
  point,
  read,
  readMany,
  readMaybe,
  span,
  string,
} from "../glue/reply.js";
import { among, type Walls } from "./walls.js";

export interface Shot {
  id: number;
  kind: string;
  position: Point;
  heading: number;
  speed: number;
  radius: number;
  /** The ship that it came from. */
  ship: number | undefined;
}

/** An entry for each shot. Their order changes as shots go. */
export interface ShotColumns {
  ids: Uint32Array;
  /** Places in `kinds`. */
  kindIndices: Uint16Array;
  /** x, y, … */
  positions: Float32Array;
  headings: Float64Array;
  radii: Float32Array;
}

/** A limit that a tick ran into. */
export type Cap = "shots" | "work";

/** Names a pattern that `fire` started. */
export class GunId {
  declare private readonly isGun: true;
  /** @internal */
  readonly raw: glue.GunId;

  /** @internal */
  constructor(raw: glue.GunId) {
    this.raw = raw;
  }
}

const gunOf = (gun: GunId): glue.GunId => instance(gun, GunId, "GunId").raw;

/** Shots, and the guns that fire them. A run has its own, and ticks them. */
export class Shots {
  /** @internal */
  handle: Handle<glue.Play>;
  /** The names that can be fired. */
  declare readonly patterns: readonly string[];
  declare readonly kinds: readonly string[];
  declare readonly tickRate: number;

  /** @internal */
  constructor(handle: Handle<glue.Play>) {
    this.handle = handle;
    Object.assign(this, fromJson(handle.raw.describe_patterns()));
  }

  private shot(): Shot {
    return {
      id: id(),
      kind: this.kinds[id()] as string,
      position: point(),
      heading: number(),
      speed: number(),
      radius: number(),
      ship: maybe(id),
    };
  }

  private listed(row: number): Shot[] {
    return readMany(row, () => this.shot());
  }

  /** How many are in flight. */
  get size(): number {
    return this.handle.raw.len();
  }

  /** Whether none is in flight and no gun is firing. */
  get isIdle(): boolean {
    return this.handle.raw.is_idle();
  }

  /** Every shot, to draw from. With a clock's `fraction`, they are partway through the last tick. */
  columns(fraction?: number): ShotColumns {
    return read(
      this.handle.raw.columns(fraction === undefined ? undefined : num(fraction)),
      () => ({
        ids: new Uint32Array(span()),
        kindIndices: new Uint16Array(span()),
        positions: float32s(),
        headings: float64s(),
        radii: float32s(),
      }),
    );
  }

  all(): Shot[] {
    return this.listed(this.handle.raw.all());
  }

  /** Those that the last tick fired. */
  fired(): Shot[] {
    return this.listed(this.handle.raw.fired());
  }

  /** Those that a wall stopped in the last tick. */
  stopped(): Shot[] {
    return this.listed(this.handle.raw.stopped());
  }

  caps(): Cap[] {
    return readMany(this.handle.raw.caps(), string<Cap>);
  }

  /** The first to touch a circle, as that moved during the last tick. The shot flies on. */
  hit(x1: number, y1: number, x2: number, y2: number, radius: number): Shot | undefined {
    const row = this.handle.raw.hit(num(x1), num(y1), num(x2), num(y2), num(radius));
    return readMaybe(row, () => this.shot());
  }

  /** All that touched it and have never been reported before. */
  graze(x1: number, y1: number, x2: number, y2: number, radius: number): Shot[] {
    return this.listed(this.handle.raw.graze(num(x1), num(y1), num(x2), num(y2), num(radius)));
  }

  /** Gives whether it was there. */
  remove(shot: number): boolean {
    return this.handle.raw.remove(whole(shot, "shot"));
  }

  /** Removes every shot, and gives how many. Guns fire on. */
  clear(): number {
    return this.handle.raw.clear();
  }

  clearWithin(x: number, y: number, radius: number): number {
    return this.handle.raw.clear_within(num(x), num(y), num(radius));
  }

  /** Sets the box that shots are culled beyond, as for a camera that scrolls. */
  setBounds(x1: number, y1: number, x2: number, y2: number): void {
    this.handle.raw.set_bounds(num(x1), num(y1), num(x2), num(y2));
  }

  /** Starts a gun, which runs a pattern from the next tick. */
  fire(
    pattern: string,
    x: number,
    y: number,
    heading: number,
    parameters: Record<string, number> = {},
  ): GunId {
    if (!this.patterns.includes(text(pattern, "pattern"))) {
      throw new RumboError(
        "missing",
        `no pattern is "${pattern}": there are ${this.patterns.join(", ")}`,
      );
    }
    const names = Object.keys(record(parameters, "parameters"));
    const values = floats(
      names.map((name) => num(parameters[name] as number, name)),
      "value",
    );
    const gun = this.handle.raw.fire(pattern, num(x), num(y), num(heading), names, values);
    if (gun) return new GunId(gun);
    const causes =
      "it lacks such a parameter, the place is not finite, or too many guns are firing";
    throw new RumboError("notFired", `"${pattern}" was not fired: ${causes}`);
  }

  moveGun(gun: GunId, x: number, y: number, heading: number): void {
    this.handle.raw.move_gun(gunOf(gun), num(x), num(y), num(heading));
  }

  /** Ends a gun's pattern. Its shots fly on. */
  stop(gun: GunId): void {
    this.handle.raw.stop(gunOf(gun));
  }

  isFiring(gun: GunId): boolean {
    return this.handle.raw.is_firing(gunOf(gun));
  }
}

/** What a run and a set of patterns both take: a player, a rank, and ticks. */
export abstract class Simulation extends Stateful {
  /** @internal */
  declare handle: Handle<glue.Play>;
  readonly shots: Shots;

  /** @internal */
  constructor(raw: glue.Play) {
    super(raw);
    this.shots = new Shots(this.handle);
  }

  override clone(): this {
    const handle = new Handle(this.handle.raw.copy());
    return like(this, { handle, shots: like(this.shots, { handle }) });
  }

  /** Says where the player is, until told otherwise. */
  setPlayer(x: number, y: number): void {
    this.handle.raw.set_player(num(x), num(y));
  }

  removePlayer(): void {
    this.handle.raw.remove_player();
  }

  /** The difficulty that formulas read, from 0 to 1. It starts at 0.5. */
  setRank(rank: number): void {
    this.handle.raw.set_rank(num(rank));
  }

  /** Lets one tick pass. Shots stop or bounce at `walls`. */
  tick(walls?: Walls): void {
    if (walls === undefined) this.handle.raw.tick();
    else this.handle.raw.tick_among(among(walls));
  }
}

/** Shot patterns with no stage, for the game's own guns to fire. */
export class Patterns extends Simulation {
  /** The file needs only `rumbo`, `size` and its patterns. The seed decides every random draw. */
  constructor(toml: string, randomSeed: number | bigint = 0) {
    super(glue.Play.of_patterns(text(toml), seed(randomSeed)));
  }
}
