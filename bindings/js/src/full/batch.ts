// The same maths over arrays, with SIMD, and with the bits of the single calls. Arrays that are
// changed in place must be typed, and angles need a `Float64Array` to keep every step.

import * as glue from "#glue";
import type { Numbers } from "../core/types.js";
import { doubles, floats, num, sameLength, wrongType } from "../glue/check.js";
import { float32s, float64s, read, span } from "../glue/reply.js";

/** Things that turn and move, with an entry in each array. */
export interface Fleet {
  headings: Float64Array;
  xs: Float32Array;
  ys: Float32Array;
}

function checked({ headings, xs, ys }: Fleet): [Float64Array, Float32Array, Float32Array] {
  if (!(headings instanceof Float64Array)) wrongType("a Float64Array", headings, "headings");
  if (!(xs instanceof Float32Array)) wrongType("a Float32Array", xs, "xs");
  if (!(ys instanceof Float32Array)) wrongType("a Float32Array", ys, "ys");
  sameLength(doubles(headings, "angle"), xs, ys);
  return [headings, xs, ys];
}

function update(columns: (Float32Array | Float64Array)[], row: number): void {
  read(row, () => {
    for (const column of columns) column.set(span());
  });
}

export function sinCos(angles: Numbers): { sines: Float32Array; cosines: Float32Array } {
  return read(glue.batch_sin_cos(doubles(angles, "angle")), () => ({
    sines: float32s(),
    cosines: float32s(),
  }));
}

/** The direction of each vector, or zero where it has none. */
export function angles(xs: Numbers, ys: Numbers): Float64Array {
  const columns = [floats(xs, "x"), floats(ys, "y")] as const;
  sameLength(...columns);
  return read(glue.batch_angles(...columns), float64s);
}

/** Each turns toward its own target, and takes that place on the ring round x, y. */
export function ringChase(
  fleet: Fleet,
  targets: Numbers,
  limit: number,
  x: number,
  y: number,
  radius: number,
): void {
  const [columns, aims] = [checked(fleet), doubles(targets, "angle")];
  sameLength(columns[0], aims);
  update(columns, glue.batch_ring_chase(columns[0], aims, num(limit), num(x), num(y), num(radius)));
}

/** Each pursues x, y as `Angle.pursue` does, and then advances. */
export function pursuit(fleet: Fleet, x: number, y: number, limit: number, distance: number): void {
  const columns = checked(fleet);
  update(columns, glue.batch_chase(false, ...columns, num(x), num(y), num(limit), num(distance)));
}

/** Each turns toward x, y, and then advances. It may orbit. */
export function homing(fleet: Fleet, x: number, y: number, limit: number, distance: number): void {
  const columns = checked(fleet);
  update(columns, glue.batch_chase(true, ...columns, num(x), num(y), num(limit), num(distance)));
}
