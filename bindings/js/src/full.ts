// The whole library. Its `Walls` and `Circles` take the place of the small entry's.

export * as batch from "./full/batch.js";
export { type CircleHit, Circles } from "./full/circles.js";
export {
  type Agent,
  Crowd,
  type Flow,
  FlowField,
  type FlowFieldOptions,
  type Steering,
  Wander,
} from "./full/crowd.js";
export {
  type Cell,
  type Layer,
  Level,
  type LevelObject,
  type Part,
  type Properties,
  type Property,
} from "./full/level.js";
export type { Contents, Filter, LevelOptions } from "./full/loader.js";
export { type Contact, Mover, type MoverOptions, type Step } from "./full/mover.js";
export { Follower, type NoRoute, type Route, Router, Search, type Trip } from "./full/route.js";
export type { Kill, Run, Ship, StageEvent } from "./full/run.js";
export {
  type Cap,
  type GunId,
  Patterns,
  type Shot,
  type ShotColumns,
  type Shots,
} from "./full/shots.js";
export { ViewCone } from "./full/sight.js";
export { Clock, Stage, type Vocabulary } from "./full/stage.js";
export { type Bounds, type Ricochet, type Tile, type TileGrid, Walls } from "./full/walls.js";
export * from "./rumbo.js";
