import * as glue from "#glue";
import { Resource } from "../core/resource.js";
import type { Numbers, Point } from "../core/types.js";
import { wallsOf } from "../core/walls.js";
import { fromJson, RumboError } from "../error.js";
import { num, record, text, whole, wholes } from "../glue/check.js";
import type { Handle } from "../glue/handle.js";
import { read } from "../glue/reply.js";
import { begin, bytesOf, type Contents, type LevelOptions, locate } from "./loader.js";
import { type TileGrid, tileGrid, Walls } from "./walls.js";

/** A colour is red, green, blue and alpha. A reference is another object's id. */
export type Property = boolean | number | string | Point | Property[] | Properties;

export interface Properties {
  [name: string]: Property;
}

export interface Layer {
  name: string;
  /** With its groups, as in `Group/Name`. */
  path: string;
  class: string;
  properties: Properties;
  isTaken: boolean;
  wallCount: number;
}

/** Something that gave walls. */
export interface Part {
  id: string;
  name: string;
  class: string;
  layer: string;
  walls: number[];
}

/** A Tiled object, an LDtk entity or a named SVG shape, whether or not it gave walls. */
export interface LevelObject extends Part {
  level: string;
  shape:
    | "capsule"
    | "ellipse"
    | "path"
    | "point"
    | "polygon"
    | "polyline"
    | "rectangle"
    | "text"
    | "tile";
  position: Point;
  centre: Point;
  width: number;
  height: number;
  rotation: number;
  /** x, y, … in the level's coordinates. */
  points: number[];
  text: string;
  tile?: number;
  properties: Properties;
}

export interface Cell {
  column: number;
  row: number;
  centre: Point;
  width: number;
  height: number;
  tile: number;
  class: string;
  properties: Properties;
}

const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** A Tiled map or world, an LDtk project or an SVG drawing. Its walls outlive `free`. */
export class Level extends Resource {
  /** @internal */
  declare handle: Handle<glue.Level>;
  declare readonly format: "tiled" | "ldtk" | "svg";
  /** What was taken and skipped. */
  declare readonly notes: string[];
  declare readonly properties: Properties;
  declare readonly layers: Layer[];
  readonly objects: LevelObject[];
  readonly parts: Part[];
  readonly walls: Walls;

  private constructor(loading: glue.Loading) {
    if (!(loading instanceof glue.Loading)) throw new TypeError("make a level with Level.load");
    const raw = loading.finish();
    super(raw);
    Object.assign(this, fromJson(raw.describe()));
    this.objects = fromJson(raw.objects());
    this.parts = fromJson(raw.parts());
    this.walls = wallsOf(Walls.prototype, raw.take_walls());
  }

  /** Fetches a level and the files that it links to. In Node, a path is read from the disk. */
  static async load(
    place: string | URL,
    options: LevelOptions<Contents | Promise<Contents>> = {},
  ): Promise<Level> {
    const given = place instanceof URL ? place.href : text(place, "place");
    const [name, readFile] = record(options, "options").read
      ? [given, options.read as NonNullable<typeof options.read>]
      : locate(given);
    let contents: Contents;
    try {
      contents = await readFile(name);
    } catch (cause) {
      const error = new RumboError("unreadable", `${name}: ${messageOf(cause)}`);
      throw Object.assign(error, { file: name, cause });
    }
    const loading = begin(name, contents, options);
    for (let path = loading.wanted(); path !== undefined; path = loading.wanted()) {
      try {
        loading.supply(bytesOf(await readFile(path)));
      } catch (error) {
        loading.fail(messageOf(error));
      }
    }
    return new Level(loading);
  }

  /** A level that you already have. Its linked files come from the option `read`. */
  static parse(name: string, contents: Contents, options: LevelOptions = {}): Level {
    const loading = begin(name, contents, options);
    for (let path = loading.wanted(); path !== undefined; path = loading.wanted()) {
      try {
        if (options.read) loading.supply(bytesOf(options.read(path)));
        else loading.fail("give the option `read`, or use Level.load");
      } catch (error) {
        loading.fail(messageOf(error));
      }
    }
    return new Level(loading);
  }

  /** What the wall with this id came from. A new wall may take the id of one that you removed. */
  partOf(wall: number): Part | undefined {
    const index = this.handle.raw.part_of(whole(wall, "wall"));
    return index === undefined ? undefined : this.parts[index];
  }

  /** A layer's tiles or values, whether it was taken or not. */
  cells(layer: string): Cell[] {
    return fromJson(this.handle.raw.cells(text(layer, "layer")));
  }

  cellAt(layer: string, x: number, y: number): Cell | undefined {
    const json = this.handle.raw.cell_at(text(layer, "layer"), num(x), num(y));
    return json === undefined ? undefined : fromJson(json);
  }

  /** A layer as breakable tiles for `walls.addTiles`: all its cells, or those with these numbers. */
  tileGrid(layer: string, tiles?: Numbers): Required<TileGrid> {
    return read(
      this.handle.raw.tile_grid(text(layer, "layer"), tiles && wholes(tiles, "tile")),
      tileGrid,
    );
  }
}
