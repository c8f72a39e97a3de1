import * as glue from "#glue";
import { doubles, floats, num, options, packed, record, wrongType } from "../glue/check.js";
import type { Handle } from "../glue/handle.js";
import { boolean, number, point, read, string } from "../glue/reply.js";
import { Stateful } from "./resource.js";
import { edges, Sector, sector } from "./sector.js";
import type { Numbers, Point } from "./types.js";

/** Something that shoots, and its limits. */
export interface Gun extends Point {
  /** `Infinity` is a beam, which aims straight at its target. */
  shotSpeed: number;
  /** How far out shots start. */
  barrel?: number;
  /** The velocity that shots inherit. */
  vx?: number;
  vy?: number;
  range?: number;
  /** Where the barrel can point. */
  arc?: Sector;
}

/** It stands still, keeps a velocity, or walks a `path` of x, y, … at `speed`. */
export interface Target extends Point {
  vx?: number;
  vy?: number;
  path?: Numbers;
  speed?: number;
}

/** A shot that hits, if it is fired now and the target keeps its course. */
export interface Interception {
  ok: true;
  /** Where the barrel must point. */
  angle: number;
  time: number;
  point: Point;
  distance: number;
}

export interface Miss {
  ok: false;
  reason: "tooFast" | "outOfRange" | "outOfArc" | "pathEnds" | "noFireZone" | "badNumber";
}

export interface TurretOptions {
  /** Sectors that the barrel may turn through but not fire in. They turn with the mount. */
  noFire?: readonly Sector[];
}

function aimed(): Interception | Miss {
  if (!boolean()) return { ok: false, reason: string() };
  return { ok: true, angle: number(), time: number(), point: point(), distance: number() };
}

function packGun(gun: Gun): Float64Array {
  const { x, y, shotSpeed, barrel = 0, vx = 0, vy = 0, range = Infinity } = record(gun, "gun");
  const arc = edges(gun.arc ?? Sector.FULL, "arc");
  return packed(
    num(x, "gun.x"),
    num(y, "gun.y"),
    num(shotSpeed, "shotSpeed"),
    num(barrel, "barrel"),
    num(vx, "gun.vx"),
    num(vy, "gun.vy"),
    num(range, "range"),
    arc[0],
    arc[1],
  );
}

function packTarget(target: Target): Float32Array {
  const { x, y, vx = 0, vy = 0, path, speed } = record(target, "target");
  num(x, "target.x");
  num(y, "target.y");
  // A game's own object will do, so other keys pass. One that moves must not be taken as still.
  if (!path && !("vx" in target || "vy" in target) && (speed || "velocity" in target)) {
    throw new TypeError("target: give its velocity as vx and vy, or a path with its speed");
  }
  if (!path) return packed(x, y, num(vx, "target.vx"), num(vy, "target.vy"));
  return new Float32Array([x, y, num(speed as number, "target.speed"), ...floats(path, "x, y")]);
}

/** The earliest shot, within range and arc, that hits a target. Walls play no part. */
export function intercept(gun: Gun, target: Target): Interception | Miss {
  return read(glue.intercept(packGun(gun), packTarget(target)), aimed);
}

/** A gun on a mount, which turns at a limited rate and never leaves its arc. */
export class Turret extends Stateful {
  /** @internal */
  declare handle: Handle<glue.Turret>;

  /** It turns by `rate` each second. The gun's arc is measured from the way the mount faces. */
  constructor(gun: Gun, rate: number, settings: TurretOptions = {}) {
    const { noFire = [] } = options(settings, "noFire");
    if (!Array.isArray(noFire)) wrongType("an array of sectors", noFire, "noFire");
    const zones = noFire.flatMap((zone) => edges(zone, "noFire"));
    super(new glue.Turret(packGun(gun), num(rate), doubles(zones, "start, width")));
  }

  /** Where the barrel points. Setting it turns the barrel at once, as far as the arc allows. */
  get heading(): number {
    return this.handle.raw.heading();
  }

  set heading(heading: number) {
    this.handle.raw.set_heading(num(heading));
  }

  /** Where shots start. */
  get muzzle(): Point {
    return read(this.handle.raw.muzzle(), point);
  }

  /** The velocity of a shot fired now. */
  get shotVelocity(): Point {
    return read(this.handle.raw.shot_velocity(), point);
  }

  /** The directions that it can reach, as the mount now faces. */
  get arc(): Sector {
    return read(this.handle.raw.arc(), sector);
  }

  /** Moves the mount. Shots inherit vx, vy. */
  setMount(x: number, y: number, facing: number = 0, vx: number = 0, vy: number = 0): void {
    this.handle.raw.set_mount(num(x), num(y), num(facing), num(vx), num(vy));
  }

  intercept(target: Target): Interception | Miss {
    return read(this.handle.raw.intercept(packTarget(target)), aimed);
  }

  /** The turn that the barrel would make, which may be the long way round. */
  turnTo(wanted: number): number {
    return read(this.handle.raw.turn_to(num(wanted)), number);
  }

  /** Makes as much of that turn as fits in `dt` seconds. */
  turnToward(wanted: number, dt: number): void {
    this.handle.raw.turn_toward(num(wanted), num(dt));
  }

  /** Whether firing now, as the barrel points, lands within `radius` of the target. */
  wouldHit(target: Target, radius: number): boolean {
    return this.handle.raw.would_hit(packTarget(target), num(radius));
  }
}
