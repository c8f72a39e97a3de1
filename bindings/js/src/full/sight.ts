import * as glue from "#glue";
import { edges, type Sector } from "../core/sector.js";
import { num, packed, record } from "../glue/check.js";
import { float32s, read } from "../glue/reply.js";
import { among, type Walls } from "./walls.js";

/** What an eye can see. It holds no memory, so change its fields or make one every frame. */
export class ViewCone {
  x: number;
  y: number;
  sector: Sector;
  range: number;

  constructor(x: number, y: number, sector: Sector, range: number) {
    this.x = x;
    this.y = y;
    this.sector = sector;
    this.range = range;
    packCone(this);
  }

  /** Whether a point is in it, with no regard to walls. */
  contains(x: number, y: number): boolean {
    return glue.cone_contains(packCone(this), num(x), num(y));
  }

  /** Whether any part of a circle is in it, with no regard to walls. */
  overlapsCircle(x: number, y: number, radius: number): boolean {
    return glue.cone_overlaps_circle(packCone(this), num(x), num(y), num(radius));
  }

  sees(walls: Walls, x: number, y: number): boolean {
    return glue.cone_sees(packCone(this), among(walls), num(x), num(y));
  }

  /** Whether any part of a circle can be seen, through however thin a gap. */
  seesCircle(walls: Walls, x: number, y: number, radius: number): boolean {
    return glue.cone_sees_circle(packCone(this), among(walls), num(x), num(y), num(radius));
  }

  /** The polygon round all that it sees, as x, y, … */
  outline(walls: Walls): Float32Array {
    return read(glue.cone_outline(packCone(this), among(walls)), float32s);
  }
}

/** @internal */
export function packCone(cone: ViewCone): Float64Array {
  const { x, y, range, sector } = record(cone, "cone");
  const [start, width] = edges(sector, "sector");
  return packed(num(x, "cone.x"), num(y, "cone.y"), num(range, "range"), start, width);
}
