// An amount or rate of turning is a number of radians that does not wrap.

import * as glue from "#glue";
import { num } from "../glue/check.js";

export function fromDegrees(degrees: number): number {
  return glue.turn_from_degrees(num(degrees));
}

export function toDegrees(turn: number): number {
  return glue.turn_to_degrees(num(turn));
}

/** `turn * factor`, rounded as Rust and C round it. Use it where they must agree. */
export function times(turn: number, factor: number): number {
  return glue.turn_times(num(turn), num(factor));
}
