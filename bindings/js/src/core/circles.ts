import * as glue from "#glue";
import { bits, floats, num, options, whole, wholes } from "../glue/check.js";
import { type Handle, instance, like } from "../glue/handle.js";
import { float32s, id, number, point, read, readMany, readMaybe, span } from "../glue/reply.js";
import { Resource } from "./resource.js";
import type { Numbers, Point } from "./types.js";

export interface Neighbour {
  index: number;
  /** To the rim, and negative inside. */
  distance: number;
  centre: Point;
  radius: number;
}

/** An entry for each query. Where nothing is found they are -1 and Infinity. */
export interface Neighbours {
  indices: Int32Array;
  distances: Float32Array;
}

export interface CircleQuery {
  /** Only the circles that share a bit with this mask. */
  layers?: number;
  /** Only what is at most this far. Pairs count if their rims are at most this far apart. */
  range?: number;
  /** Not this one. */
  except?: number;
}

/** @internal */
export const neighbour = (): Neighbour => ({
  index: id(),
  distance: number(),
  centre: point(),
  radius: number(),
});

/** @internal */
export const neighbours = (): Neighbours => ({
  indices: new Int32Array(span()),
  distances: float32s(),
});

/** Things that move. Rebuild it every frame. A circle's id is its place in that input. */
export class Circles extends Resource {
  /** @internal */
  declare handle: Handle<glue.Circles>;
  /** @internal */
  declare selection: CircleQuery | undefined;

  /** Empty, or as after `rebuild`. */
  constructor(circles: Numbers = [], layers?: Numbers) {
    super(new glue.Circles());
    this.rebuild(circles, layers);
  }

  /** @internal As for walls. */
  get raw(): glue.Circles {
    const { handle, selection } = this;
    if (handle.selected !== selection) {
      handle.raw.select(selection?.layers ?? -1, selection?.range, selection?.except ?? -1);
      handle.selected = selection;
    }
    return handle.raw;
  }

  /** Replaces them with x, y, radius, … `layers` has each one's bits, which are otherwise 1. */
  rebuild(circles: Numbers, layers?: Numbers): void {
    const all = floats(circles, "x, y, radius");
    const masks = layers instanceof Uint32Array ? layers : wholes(layers ?? [], "layers", bits);
    if (layers && masks.length * 3 !== all.length) {
      throw new RangeError(`there are ${all.length / 3} circles, but ${masks.length} layers`);
    }
    this.raw.rebuild(all, masks);
  }

  /** A view of these same circles, in which queries see only some. It outlasts a rebuild. */
  query(query: CircleQuery): this {
    const selection = { ...this.selection };
    const { layers, range, except } = options(query, "layers", "range", "except");
    if (layers !== undefined) selection.layers = bits(layers);
    if (range !== undefined) selection.range = num(range, "range");
    if (except !== undefined) selection.except = whole(except, "except");
    return like(this, { selection });
  }

  /** How many circles there are. */
  get size(): number {
    return this.raw.len();
  }

  /** The nearest rim, or the circle that the point is deepest in. */
  nearest(x: number, y: number): Neighbour | undefined {
    return readMaybe(this.raw.nearest(num(x), num(y)), neighbour);
  }

  /** The nearest to each of x, y, … */
  nearestEach(points: Numbers): Neighbours {
    return read(this.raw.nearest_each(floats(points, "x, y")), neighbours);
  }

  /** Every rim in range, in order of id. */
  within(x: number, y: number, range: number): Neighbour[] {
    return readMany(this.raw.within(num(x), num(y), num(range)), neighbour);
  }

  /** low, high, … for every two that touch or overlap, sorted. */
  overlaps(): Uint32Array {
    return this.raw.overlaps();
  }

  /** ours, theirs, … between two sets, sorted. */
  overlapsWith(others: Circles): Uint32Array {
    const { handle, selection } = instance(others, Circles, "Circles");
    const { layers = -1, range, except = -1 } = selection ?? {};
    return this.raw.overlaps_with(handle.raw, layers, range, except);
  }
}
