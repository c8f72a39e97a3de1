import type * as glue from "#glue";
import type { Numbers, Point } from "../core/types.js";
import { Walls as CoreWalls, type Hit, hit, type Nearest, nearest } from "../core/walls.js";
import { bits, flag, floats, list, num, record, whole, wholes } from "../glue/check.js";
import { Handle, instance, like } from "../glue/handle.js";
import {
  float32s,
  id,
  many,
  number,
  point,
  read,
  readMany,
  readMaybe,
  span,
} from "../glue/reply.js";

export interface Bounds {
  low: Point;
  high: Point;
}

export interface Ricochet {
  /** Each bounce, in order. There are at most 10,000. */
  hits: Hit[];
  end: Point;
  heading: number;
}

export interface TileGrid {
  /** Its lowest corner, which is otherwise the origin. */
  x?: number;
  y?: number;
  tileWidth: number;
  tileHeight: number;
  columns: number;
  /** Row by row. A tile is solid if it is true, or above zero. */
  tiles: ArrayLike<number | boolean>;
}

export interface Tile {
  solid: number;
  column: number;
  row: number;
}

/** @internal */
export const tileGrid = (): Required<TileGrid> => ({
  ...point(),
  tileWidth: number(),
  tileHeight: number(),
  columns: id(),
  tiles: new Uint8Array(span()),
});

/** Walls that can be edited, can be solid, and can stop circles. */
export class Walls extends CoreWalls {
  /** A copy that goes its own way, as for rollback. */
  clone(): this {
    return like(this, { handle: new Handle(this.raw.copy()) });
  }

  /** Makes `nearest` faster in a level that stands still. No answer changes. */
  bake(): void {
    this.raw.bake();
  }

  /** The box round the walls that are switched on. */
  bounds(): Bounds | undefined {
    return readMaybe(this.raw.bounds(), () => ({ low: point(), high: point() }));
  }

  /** Every wall in range, nearest first. */
  within(x: number, y: number, range: number): Nearest[] {
    return readMany(this.raw.within(num(x), num(y), num(range)), nearest);
  }

  /** The last point on a ray that its start can see, as for a blast or a spark. */
  stopShort(x1: number, y1: number, x2: number, y2: number): Point {
    return read(this.raw.stop_short(num(x1), num(y1), num(x2), num(y2)), point);
  }

  /** The first wall that a moving circle runs into. */
  sweep(x1: number, y1: number, x2: number, y2: number, radius: number): Hit | undefined {
    return readMaybe(this.raw.sweep(num(x1), num(y1), num(x2), num(y2), num(radius)), hit);
  }

  /** Where a moving circle ends up, if it carries on along the walls that it meets. */
  slide(x1: number, y1: number, x2: number, y2: number, radius: number): Point {
    return read(this.raw.slide(num(x1), num(y1), num(x2), num(y2), num(radius)), point);
  }

  /** Slides x1, y1, x2, y2, radius, … and gives x, y, … Keep them in one order. */
  slideEach(moves: Numbers): Float32Array {
    return read(this.raw.slide_each(floats(moves, "x1, y1, x2, y2, radius")), float32s);
  }

  /** Bounces a circle, or a ray if it has no radius, for that distance. */
  ricochet(x: number, y: number, heading: number, distance: number, radius: number = 0): Ricochet {
    const row = this.raw.ricochet(num(x), num(y), num(heading), num(distance), num(radius));
    return read(row, () => ({ hits: many(hit), end: point(), heading: number() }));
  }

  /** Gives the new wall's id: the lowest that is free. */
  add(x1: number, y1: number, x2: number, y2: number): number {
    return this.raw.add(num(x1), num(y1), num(x2), num(y2));
  }

  addPolygon(corners: Numbers): number[] {
    return readMany(this.raw.add_outline(floats(corners, "x, y"), true), id);
  }

  addPolyline(corners: Numbers): number[] {
    return readMany(this.raw.add_outline(floats(corners, "x, y"), false), id);
  }

  remove(wall: number): void {
    this.raw.remove(whole(wall, "wall"));
  }

  setEnds(wall: number, x1: number, y1: number, x2: number, y2: number): void {
    this.raw.set_ends(whole(wall, "wall"), num(x1), num(y1), num(x2), num(y2));
  }

  /** A wall that is switched off keeps its id, as a door does. */
  setEnabled(wall: number, isEnabled: boolean): void {
    this.raw.set_enabled(whole(wall, "wall"), flag(isEnabled));
  }

  /** A new wall's layers are 1. */
  setLayers(wall: number, layers: number): void {
    this.raw.set_layers(whole(wall, "wall"), bits(layers));
  }

  /** A one-way wall blocks only from above, if it runs left to right and y is down. */
  setOneWay(wall: number, isOneWay: boolean): void {
    this.raw.set_one_way(whole(wall, "wall"), flag(isOneWay));
  }

  /** Adds a filled polygon through x, y, … and gives the solid's id. */
  addSolid(corners: Numbers): number {
    return this.raw.add_solid(floats(corners, "x, y"));
  }

  /** Fills closed loops of walls that are there. A loop within another is a hole. */
  makeSolid(walls: Numbers): number {
    return this.raw.make_solid(wholes(walls, "wall"));
  }

  solids(): number[] {
    return readMany(this.raw.solids(), id);
  }

  solidWalls(solid: number): number[] {
    return readMany(this.raw.solid_walls(whole(solid, "solid")), id);
  }

  /** Turns the shape as it was made about the origin, and then moves it by x, y. */
  placeSolid(solid: number, x: number, y: number, facing: number = 0): void {
    this.raw.place_solid(whole(solid, "solid"), num(x), num(y), num(facing));
  }

  setSolidEnabled(solid: number, isEnabled: boolean): void {
    this.raw.set_solid_enabled(whole(solid, "solid"), flag(isEnabled));
  }

  setSolidLayers(solid: number, layers: number): void {
    this.raw.set_solid_layers(whole(solid, "solid"), bits(layers));
  }

  removeSolid(solid: number): void {
    this.raw.remove_solid(whole(solid, "solid"));
  }

  /** The solid that holds a point. Its id may be 0. */
  solidAt(x: number, y: number): number | undefined {
    return readMaybe(this.raw.solid_at(num(x), num(y)), id);
  }

  /** The distance to the nearest wall. In a solid, it is minus the shortest way out. */
  signedDistance(x: number, y: number): number | undefined {
    return readMaybe(this.raw.signed_distance(num(x), num(y)), number);
  }

  /** The nearest place where a circle is in no solid and overlaps no wall. */
  nearestFree(x: number, y: number, radius: number): Point | undefined {
    return readMaybe(this.raw.nearest_free(num(x), num(y), num(radius)), point);
  }

  /** Adds a grid of breakable tiles as one solid, and gives its id. */
  addTiles(grid: TileGrid): number {
    const { x = 0, y = 0, tileWidth, tileHeight, columns, tiles } = record(grid, "grid");
    if (list(tiles, "tile").length % whole(columns, "columns", undefined, 1)) {
      throw new RangeError(`${tiles.length} tiles do not fill rows of ${columns}`);
    }
    const solid = new Uint8Array(tiles.length).map((_, at) => {
      const tile = tiles[at] as number | boolean;
      return Number(typeof tile === "boolean" ? tile : num(tile, "tiles") > 0);
    });
    const size = [num(tileWidth, "tileWidth"), num(tileHeight, "tileHeight")] as const;
    return this.raw.add_tiles(num(x, "x"), num(y, "y"), ...size, columns, solid);
  }

  /** A copy of a solid's tiles as they stand, if it is a grid. */
  tiles(solid: number): Required<TileGrid> | undefined {
    return readMaybe(this.raw.tiles(whole(solid, "solid")), tileGrid);
  }

  setTile(solid: number, column: number, row: number, isSolid: boolean): void {
    this.raw.set_tile(
      whole(solid, "solid"),
      whole(column, "column"),
      whole(row, "row"),
      flag(isSolid),
    );
  }

  /** The tile behind a point on a wall, such as a hit's, if the wall is a grid's. */
  tileBehind(wall: number, x: number, y: number): Tile | undefined {
    const row = this.raw.tile_behind(whole(wall, "wall"), num(x), num(y));
    return readMaybe(row, () => ({ solid: id(), column: id(), row: id() }));
  }
}

/** @internal Walls that are an argument, with their selection in place. */
export function among(walls: Walls): glue.Walls {
  return instance(walls, Walls, "Walls").raw;
}
