import { bytes_in_use } from "#glue";
import { RumboError } from "../error.js";
import { wrongType } from "./check.js";

export interface Raw {
  free(): void;
}

const LEAST_BALLAST = 2 ** 18;
let weighed = 0;

/**
 * A collector sees only a few bytes of an object that holds megabytes, so it would let them pile up.
 * It does count buffers. This one is as large as the module's use has grown, and is never touched.
 */
function ballast(): ArrayBuffer | undefined {
  const grown = bytes_in_use() - weighed;
  if (grown >= 0 && grown < LEAST_BALLAST) return undefined;
  weighed += grown;
  return grown > 0 ? new ArrayBuffer(grown) : undefined;
}

/** Holds one of wasm-bindgen's objects, whose finalizer frees it once it is collected. */
export class Handle<R extends Raw> {
  /** The view whose options Rust now has. */
  selected: object | undefined;

  private held: R | undefined;

  constructor(raw: R) {
    this.held = Object.assign(raw, { ballast: ballast() });
  }

  get raw(): R {
    if (this.held) return this.held;
    throw new RumboError("freed", "this object has been freed");
  }

  free(): void {
    this.held?.free();
    this.held = undefined;
  }
}

/** An instance with these fields, without its constructor. */
export function adopt<T extends object>(prototype: T, ...fields: Partial<T>[]): T {
  return Object.assign(Object.create(prototype), ...fields);
}

/** Another object like `original`, but for some fields. */
export function like<T extends object>(original: T, fields: object): T {
  return adopt(Object.getPrototypeOf(original), original, fields);
}

// biome-ignore lint/complexity/noBannedTypes: a class with a private constructor is only a Function.
export function instance<T>(value: T, type: Function & { prototype: T }, name: string): T {
  if (value instanceof type) return value;
  const isTwin = (value as object | undefined)?.constructor?.name === name;
  if (isTwin) throw new TypeError(`this ${name} is another module's: import from one entry only`);
  return wrongType(name, value);
}
