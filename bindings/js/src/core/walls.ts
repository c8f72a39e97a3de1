import * as glue from "#glue";
import { bits, floats, num, options, whole } from "../glue/check.js";
import { adopt, Handle, like } from "../glue/handle.js";
import {
  boolean,
  float32s,
  id,
  maybe,
  number,
  point,
  read,
  readMany,
  readMaybe,
  span,
} from "../glue/reply.js";
import { Resource } from "./resource.js";
import type { Numbers, Point } from "./types.js";

export interface Nearest {
  wall: number;
  distance: number;
  point: Point;
  /** From the wall toward the query. */
  normal: Point;
  /** From 0 at the wall's start to 1 at its end. */
  along: number;
  /** The way to face the wall, unless the query is on it. */
  angle: number | undefined;
}

/** An entry for each point. Where nothing is found they are -1, Infinity and NaN. */
export interface NearestEach {
  walls: Int32Array;
  distances: Float32Array;
  /** x, y, … */
  points: Float32Array;
}

export interface Hit {
  wall: number;
  distance: number;
  point: Point;
  normal: Point;
  /** Where the moving circle is as it touches. */
  centre: Point;
}

export interface Wall {
  id: number;
  start: Point;
  end: Point;
  layers: number;
  isEnabled: boolean;
  isOneWay: boolean;
  solid: number | undefined;
}

export interface WallQuery {
  /** Only the walls that share a bit with this mask. */
  layers?: number;
  /** Only the nearest walls and hits that are at most this far. Sight, sliding and routes ignore it. */
  range?: number;
}

/** @internal */
export const nearest = (): Nearest => ({
  wall: id(),
  distance: number(),
  point: point(),
  normal: point(),
  along: number(),
  angle: maybe(number),
});

/** @internal */
export const hit = (): Hit => ({
  wall: id(),
  distance: number(),
  point: point(),
  normal: point(),
  centre: point(),
});

/** Line segments, and an index of them. A wall's id is its place in the input. */
export class Walls extends Resource {
  /** @internal */
  declare handle: Handle<glue.Walls>;
  /** @internal */
  declare selection: Required<WallQuery> | undefined;

  /** From x1, y1, x2, y2, … */
  constructor(segments: Numbers = []) {
    super(new glue.Walls(floats(segments, "x1, y1, x2, y2")));
  }

  /** A closed outline through x, y, … It is hollow. */
  static polygon<W extends Walls>(this: { prototype: W }, corners: Numbers): W {
    // biome-ignore lint/complexity/noThisInStatic: the full entry's subclass makes its own kind.
    return wallsOf(this.prototype, glue.Walls.outline(floats(corners, "x, y"), true));
  }

  /** An open line through x, y, … */
  static polyline<W extends Walls>(this: { prototype: W }, corners: Numbers): W {
    // biome-ignore lint/complexity/noThisInStatic: as above.
    return wallsOf(this.prototype, glue.Walls.outline(floats(corners, "x, y"), false));
  }

  /** @internal Rust keeps the last selection, so a run of queries tells it once. */
  get raw(): glue.Walls {
    const { handle, selection } = this;
    if (handle.selected !== selection) {
      handle.raw.select(selection?.layers ?? -1, selection?.range ?? Infinity);
      handle.selected = selection;
    }
    return handle.raw;
  }

  /** A view of these same walls, in which queries see only some. It serves wherever walls do. */
  query(query: WallQuery): this {
    const { layers = this.selection?.layers ?? -1, range = this.selection?.range ?? Infinity } =
      options(query, "layers", "range");
    return like(this, { selection: { layers: bits(layers), range: num(range, "range") } });
  }

  /** How many walls there are. */
  get size(): number {
    return this.raw.len();
  }

  ids(): number[] {
    return readMany(this.raw.ids(), id);
  }

  has(wall: number): boolean {
    return this.raw.has(whole(wall, "wall"));
  }

  get(wall: number): Wall {
    return read(this.raw.get(whole(wall, "wall")), () => ({
      id: id(),
      start: point(),
      end: point(),
      layers: id(),
      isEnabled: boolean(),
      isOneWay: boolean(),
      solid: maybe(id),
    }));
  }

  /** The nearest wall. The lowest id wins a tie. */
  nearest(x: number, y: number): Nearest | undefined {
    return readMaybe(this.raw.nearest(num(x), num(y)), nearest);
  }

  /** The nearest wall to each of x, y, … Keep the points in one order from frame to frame. */
  nearestEach(points: Numbers): NearestEach {
    return read(this.raw.nearest_each(floats(points, "x, y")), () => ({
      walls: new Int32Array(span()),
      distances: float32s(),
      points: float32s(),
    }));
  }

  /** The first wall on a ray. */
  cast(x1: number, y1: number, x2: number, y2: number): Hit | undefined {
    return readMaybe(this.raw.cast(num(x1), num(y1), num(x2), num(y2)), hit);
  }

  /** Whether a ray meets no wall. It is quicker than `cast`. */
  isClear(x1: number, y1: number, x2: number, y2: number): boolean {
    return this.raw.is_clear(num(x1), num(y1), num(x2), num(y2));
  }
}

/** @internal */
export function wallsOf<W extends Walls>(prototype: W, raw: glue.Walls): W {
  return adopt(prototype, { handle: new Handle(raw) } as Partial<W>);
}
