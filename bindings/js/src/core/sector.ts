import * as glue from "#glue";
import { MAX_ITEMS, num, record, whole } from "../glue/check.js";
import { float64s, number, read, readMaybe } from "../glue/reply.js";

/** An unbroken stretch of directions, with both its edges. */
export class Sector {
  static readonly FULL: Sector = new Sector(Math.PI, 2 * Math.PI);
  static readonly EMPTY: Sector = new Sector(0, -1);

  /** The edge from which angles increase into it. */
  readonly start: number;
  /** The turn from edge to edge. Zero is one direction, and less is none. */
  readonly width: number;

  constructor(start: number, width: number) {
    this.start = num(start, "start");
    this.width = num(width, "width");
  }

  /** The directions at most `eitherSide` from `centre`. */
  static around(centre: number, eitherSide: number): Sector {
    return read(glue.sector_around(num(centre), num(eitherSide)), sector);
  }

  /** The directions from `start` to `end`, the increasing way. A whole turn or more is all of them. */
  static increasing(start: number, end: number): Sector {
    if (num(end, "end") - num(start, "start") >= 2 * Math.PI) return new Sector(start, 2 * Math.PI);
    return read(glue.sector_increasing(start, end), sector);
  }

  contains(angle: number): boolean {
    return glue.sector_contains(this.start, this.width, num(angle));
  }

  /** The nearest direction in it, unless it is empty. */
  clamp(angle: number): number | undefined {
    return readMaybe(glue.sector_clamp(this.start, this.width, num(angle)), number);
  }

  /** Evenly spaced directions from edge to edge, such as the shots of a fan. */
  spread(count: number): Float64Array {
    const row = glue.sector_spread(this.start, this.width, whole(count, "count", MAX_ITEMS));
    return read(row, float64s);
  }
}

/** @internal */
export const sector = (): Sector => new Sector(number(), number());

/** @internal A sector that has been through JSON will do. */
export function edges(of: Sector, name: string): [number, number] {
  return [num(record(of, name).start, `${name}.start`), num(of.width, `${name}.width`)];
}
