import * as glue from "#glue";
import { num } from "../glue/check.js";
import type { Handle } from "../glue/handle.js";
import { Stateful } from "./resource.js";

/** Turning with weight: it speeds up, and then brakes so as to stop exactly on the target. */
export class Servo extends Stateful {
  /** @internal */
  declare handle: Handle<glue.Servo>;

  /** In radians a second a second, and radians a second. */
  constructor(acceleration: number, topSpeed: number = Infinity) {
    super(new glue.Servo(num(acceleration), num(topSpeed)));
  }

  /** The present turn a second, with its sign. */
  get speed(): number {
    return this.handle.raw.speed();
  }

  set speed(speed: number) {
    this.handle.raw.set_speed(num(speed));
  }

  /** Where `heading` points after `dt` seconds. */
  turnToward(heading: number, target: number, dt: number): number {
    return this.handle.raw.turn_toward(num(heading), num(target), num(dt));
  }

  /** The same, for a target that turns by `targetSpeed` each second. */
  track(heading: number, target: number, targetSpeed: number, dt: number): number {
    return this.handle.raw.track(num(heading), num(target), num(targetSpeed), num(dt));
  }
}
