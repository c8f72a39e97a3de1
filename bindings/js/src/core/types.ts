export interface Point {
  x: number;
  y: number;
}

/** An array or a typed array of numbers. A `Float32Array` is the quickest. */
export type Numbers = ArrayLike<number>;
