// A direction is a number of radians: zero is +x, and positive turns toward +y. Any number will do.
// It is rounded to one of 2³² steps round the circle, and comes back in (-π, π].

import * as glue from "#glue";
import { num, whole, wrongType } from "../glue/check.js";
import { number, point, read, readMaybe } from "../glue/reply.js";
import type { Point } from "./types.js";

/** Forces the way round, even if it is the long one. */
export type Way = "increasing" | "decreasing";

function sign(way: Way | undefined): number {
  if (way === undefined) return 0;
  if (way === "increasing") return 1;
  return way === "decreasing" ? -1 : wrongType('"increasing" or "decreasing"', way, "way");
}

export function fromDegrees(degrees: number): number {
  return glue.angle_from_degrees(num(degrees));
}

/** Degrees in [0, 360). */
export function toDegrees(angle: number): number {
  return glue.angle_to_degrees(num(angle));
}

/** The direction at that step, 2³² to the circle. */
export function fromBits(bits: number): number {
  return glue.angle_from_bits(whole(bits));
}

/** The exact step, as Rust and C hold it. */
export function toBits(angle: number): number {
  return glue.angle_to_bits(num(angle));
}

/** Slot `index` of `count` evenly spaced ones, the first at zero. */
export function fromSlot(index: number, count: number): number {
  return glue.angle_from_slot(whole(index), whole(count));
}

/** The nearest of `count` evenly spaced slots, such as the frames of a sprite. */
export function toSlot(angle: number, count: number): number {
  return glue.angle_to_slot(num(angle), whole(count));
}

/** The direction of the nearest of `count` slots. */
export function snap(angle: number, count: number): number {
  return glue.angle_snap(num(angle), whole(count));
}

/** The direction of a vector, unless that is zero or not finite. */
export function fromVector(x: number, y: number): number | undefined {
  return readMaybe(glue.angle_from_vector(num(x), num(y)), number);
}

/** The cosine and sine. */
export function toVector(angle: number): Point {
  return read(glue.angle_to_vector(num(angle)), point);
}

/** The direction from one point to another, unless they are equal or not finite. */
export function between(x1: number, y1: number, x2: number, y2: number): number | undefined {
  return readMaybe(glue.angle_between(num(x1), num(y1), num(x2), num(y2)), number);
}

/** The point that lies `distance` from x, y in this direction. */
export function advance(angle: number, x: number, y: number, distance: number): Point {
  return read(glue.angle_advance(num(angle), num(x), num(y), num(distance)), point);
}

/** The shortest turn to `target`. */
export function turnTo(angle: number, target: number, way?: Way): number {
  return glue.angle_turn_to(num(angle), num(target), sign(way));
}

/** Turns by at most `limit`. On arrival it gives `target` itself, so `===` tells. */
export function turnToward(angle: number, target: number, limit: number, way?: Way): number {
  return glue.angle_turn_toward(num(angle), num(target), num(limit), sign(way));
}

/** The direction a fraction `t` of the way to `target`. */
export function lerp(angle: number, target: number, t: number, way?: Way): number {
  return glue.angle_lerp(num(angle), num(target), num(t), sign(way));
}

/** Eases toward `target`, the same at any frame rate. A `decay` of 5 is lazy, and 25 is snappy. */
export function smoothToward(angle: number, target: number, decay: number, dt: number): number {
  return glue.angle_smooth_toward(num(angle), num(target), num(decay), num(dt));
}

/** Steers a missile that turns by `limit` and flies `distance` a step, so that it never orbits. */
export function pursue(
  angle: number,
  x: number,
  y: number,
  targetX: number,
  targetY: number,
  limit: number,
  distance: number,
): number {
  return glue.angle_pursue(
    num(angle),
    num(x),
    num(y),
    num(targetX),
    num(targetY),
    num(limit),
    num(distance),
  );
}
