// Reads the row of numbers that `rust/reply.rs` has just written. Each reader takes its fields in
// the order in which Rust wrote them, as an object literal evaluates them.

import type { Point } from "../core/types.js";
import { memory } from "./module.js";

let heap = new Float64Array(0);
let at = 0;

export function read<T>(row: number, reader: () => T): T {
  // Growth of the memory empties the old view.
  if (heap.length === 0) heap = new Float64Array(memory.buffer);
  at = row;
  return reader();
}

export const number = (): number => heap[at++] as number;
/** `>>> 0` lets the engine store it unboxed. */
export const id = (): number => number() >>> 0;
export const boolean = (): boolean => number() !== 0;
export const point = (): Point => ({ x: number(), y: number() });

export function maybe<T>(reader: () => T): T | undefined {
  return boolean() ? reader() : undefined;
}

export function readMaybe<T>(row: number, reader: () => T): T | undefined {
  return read(row, boolean) ? reader() : undefined;
}

export function many<T>(reader: () => T): T[] {
  const items = [];
  for (let left = number(); left > 0; left--) items.push(reader());
  return items;
}

export function readMany<T>(row: number, reader: () => T): T[] {
  return read(row, () => many(reader));
}

/** A list of numbers, where it lies. Copy it before the next call. */
export function span(): Float64Array {
  const count = number();
  at += count;
  return heap.subarray(at - count, at);
}

export const float32s = (): Float32Array => new Float32Array(span());
export const float64s = (): Float64Array => span().slice();

export function string<T extends string>(): T {
  return many(() => String.fromCharCode(number())).join("") as T;
}
