import {
  Circles as CoreCircles,
  type Neighbour,
  type Neighbours,
  neighbour,
  neighbours,
} from "../core/circles.js";
import type { Point } from "../core/types.js";
import { type Hit, hit } from "../core/walls.js";
import { num, whole } from "../glue/check.js";
import { boolean, id, number, point, read, readMany, readMaybe } from "../glue/reply.js";
import { packCone, type ViewCone } from "./sight.js";
import { among, type Walls } from "./walls.js";

export interface CircleHit {
  index: number;
  distance: number;
  point: Point;
  normal: Point;
  /** Where the moving circle is as it touches. */
  centre: Point;
}

const circleHit = (): CircleHit => ({
  index: id(),
  distance: number(),
  point: point(),
  normal: point(),
  centre: point(),
});

/** Circles that can also be shot at and seen. */
export class Circles extends CoreCircles {
  /** That many, in order of distance. */
  kNearest(x: number, y: number, count: number): Neighbour[] {
    return readMany(this.raw.k_nearest(num(x), num(y), whole(count, "count")), neighbour);
  }

  /** The nearest other circle to each centre. */
  nearestOthers(): Neighbours {
    return read(this.raw.nearest_others(), neighbours);
  }

  /** The first that a ray touches. */
  cast(x1: number, y1: number, x2: number, y2: number): CircleHit | undefined {
    return this.sweep(x1, y1, x2, y2, 0);
  }

  /** The first that a moving circle touches. */
  sweep(x1: number, y1: number, x2: number, y2: number, radius: number): CircleHit | undefined {
    return readMaybe(this.raw.sweep(num(x1), num(y1), num(x2), num(y2), num(radius)), circleHit);
  }

  /** The first wall or circle that a shot meets. `"wall" in hit` tells which. */
  firstHit(
    walls: Walls,
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    radius: number,
  ): Hit | CircleHit | undefined {
    const row = this.raw.first_hit(among(walls), num(x1), num(y1), num(x2), num(y2), num(radius));
    return readMaybe(row, () => (boolean() ? circleHit() : hit()));
  }

  /** All that the cone overlaps, with no regard to walls, in order of id. */
  inCone(cone: ViewCone): Neighbour[] {
    return readMany(this.raw.in_cone(packCone(cone)), neighbour);
  }

  /** The nearest of which the cone sees any part. */
  nearestVisible(cone: ViewCone, walls: Walls): Neighbour | undefined {
    return readMaybe(this.raw.nearest_visible(packCone(cone), among(walls)), neighbour);
  }
}
