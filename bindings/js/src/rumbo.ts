// The small entry. `full.ts` has all of this, and the rest.

export {
  type Gun,
  type Interception,
  intercept,
  type Miss,
  type Target,
  Turret,
  type TurretOptions,
} from "./core/aim.js";
export * as Angle from "./core/angle.js";
export { type CircleQuery, Circles, type Neighbour, type Neighbours } from "./core/circles.js";
export { Sector } from "./core/sector.js";
export { Servo } from "./core/servo.js";
export * as Turn from "./core/turn.js";
export type { Numbers, Point } from "./core/types.js";
export {
  type Hit,
  type Nearest,
  type NearestEach,
  type Wall,
  type WallQuery,
  Walls,
} from "./core/walls.js";
export { type Diagnostic, RumboError } from "./error.js";
