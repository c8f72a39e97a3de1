import * as glue from "#glue";
import {
  bits,
  bytes,
  flag,
  num,
  options,
  record,
  text,
  texts,
  whole,
  wrongType,
} from "../glue/check.js";
import { fs, urls } from "../glue/module.js";

/** A file's text or bytes. */
export type Contents = string | Uint8Array | ArrayBuffer;

/** Picks some of a level. A list takes any of its items, and different keys narrow each other. */
export interface Filter {
  layer?: string | readonly string[];
  class?: string | readonly string[];
  name?: string | readonly string[];
  /** `NAME` or `NAME=VALUE`. */
  property?: string | readonly string[];
  tile?: number | readonly number[];
  /** An LDtk IntGrid value. */
  value?: number | readonly number[];
}

/** What becomes walls. With none, the loader chooses, and says how in the level's `notes`. */
export interface LevelOptions<Read = Contents> extends Filter {
  valueName?: string | readonly string[];
  also?: Filter | readonly Filter[];
  without?: Filter | readonly Filter[];
  oneWay?: Filter | readonly Filter[];
  solid?: Filter | readonly Filter[];
  layerBits?: (Filter & { bits: number }) | readonly (Filter & { bits: number })[];
  cells?: boolean;
  shapesOrCells?: boolean;
  tileBoxes?: boolean;
  splitClasses?: boolean;
  level?: string;
  world?: string;
  depth?: number;
  project?: string;
  tolerance?: number;
  /** The names of the files beside a Tiled world that finds its maps by patterns. */
  folder?: readonly string[];
  /** Gives a file, such as a tileset, by its link joined to the folder of the level's name. */
  read?: (path: string) => Read;
}

/** Checks one value of an option, and gives it as Rust takes it. */
type Encode = (value: never, key: string, loader: glue.Loader) => [string, number];

const asText: Encode = (value, key) => [text(value, key), 0];
const asWhole: Encode = (value, key) => ["", whole(value, key)];
const asFlag: Encode = (value, key) => ["", Number(flag(value, key))];

const FILTER = {
  layer: asText,
  class: asText,
  name: asText,
  property: asText,
  tile: asWhole,
  value: asWhole,
};

const asRule: Encode = (filter, key, loader) => {
  for (const encoded of encodeAll(record(filter, key), FILTER, loader)) loader.narrow(...encoded);
  return ["", 0];
};

const OPTIONS: Record<Exclude<keyof LevelOptions, "folder" | "read">, Encode> = {
  ...FILTER,
  valueName: asText,
  also: asRule,
  without: asRule,
  oneWay: asRule,
  solid: asRule,
  layerBits: (rule: { bits: number }, key, loader) => {
    const { bits: mask, ...filter } = record(rule, key);
    asRule(filter as never, key, loader);
    return ["", bits(mask) >>> 0];
  },
  cells: asFlag,
  shapesOrCells: asFlag,
  tileBoxes: asFlag,
  splitClasses: asFlag,
  level: asText,
  world: asText,
  depth: (value, key) => ["", whole(value, key, undefined, -(2 ** 31))],
  project: asText,
  tolerance: (value, key) => ["", num(value, key)],
};

function* encodeAll(
  given: object,
  known: Record<string, Encode>,
  loader: glue.Loader,
): Generator<[string, string, number]> {
  options(given as Record<string, unknown>, ...Object.keys(known));
  for (const [key, values] of Object.entries(given)) {
    for (const value of values === undefined ? [] : [values].flat()) {
      yield [key, ...(known[key] as Encode)(value as never, key, loader)];
    }
  }
}

/** @internal */
export function bytesOf(contents: Contents): Uint8Array {
  if (typeof contents !== "string") return bytes(contents, "a file's text or bytes");
  // The mark overrides an XML declaration of the encoding that the text was once in.
  return new TextEncoder().encode(contents.startsWith("\uFEFF") ? contents : `\uFEFF${contents}`);
}

/** @internal */
export function begin(
  name: string,
  contents: Contents,
  settings: LevelOptions<unknown>,
): glue.Loading {
  if (/^\s*[<{]/.test(text(name, "name"))) {
    throw new TypeError("name: expected the file's name, and then its contents");
  }
  const { folder, read, ...choices } = record(settings, "options");
  if (read !== undefined && typeof read !== "function") wrongType("a function", read, "read");
  const loader = new glue.Loader();
  try {
    for (const encoded of encodeAll(choices, OPTIONS, loader)) loader.set(...encoded);
    return loader.begin(text(name, "name"), bytesOf(contents), folder && texts(folder, "folder"));
  } finally {
    loader.free();
  }
}

/** @internal The name of the file at an address or path, and a reader of it and its links. */
export function locate(place: string | URL): [string, (path: string) => Promise<Contents>] {
  const page = globalThis.document?.baseURI ?? globalThis.location?.href;
  const isPath = urls && !page && typeof place === "string" && !/^[a-z]{2,}:/i.test(place);
  const address = isPath ? urls.pathToFileURL(place) : new URL(place, page);
  const name = decodeURIComponent(address.pathname.slice(address.pathname.lastIndexOf("/") + 1));

  async function read(path: string): Promise<Contents> {
    const link = path.split("/").map(encodeURIComponent).join("/");
    const file = path === name ? address : new URL(link, address);
    if (fs && file.protocol === "file:") return fs.promises.readFile(file);
    const response = await fetch(file);
    if (!response.ok) throw new Error(`${file} gave status ${response.status}`);
    return response.arrayBuffer();
  }
  return [name, read];
}
