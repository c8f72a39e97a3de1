// The same jobs, done with flatbush and kdbush. None of these sorts or allocates a result.

import Flatbush from "flatbush";
import KDBush from "kdbush";

/** Gives the exact distance to the nearest wall. @param {Float32Array} segments @param {number} nodeSize */
export function flatbushNearest(segments, nodeSize) {
  const index = new Flatbush(segments.length / 4, nodeSize, Float32Array);
  for (let at = 0; at < segments.length; at += 4) {
    const [x1, y1, x2, y2] = segments.subarray(at, at + 4);
    index.add(Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2));
  }
  index.finish();

  // A typed array, since numbers that a closure captures are boxed.
  const query = new Float64Array(3);
  const [X, Y, LEAST] = [0, 1, 2];

  /** @param {number} wall */
  function measure(wall) {
    const x = segments[4 * wall];
    const y = segments[4 * wall + 1];
    const dx = segments[4 * wall + 2] - x;
    const dy = segments[4 * wall + 3] - y;
    const along = ((query[X] - x) * dx + (query[Y] - y) * dy) / (dx * dx + dy * dy);
    const t = along > 0 ? Math.min(along, 1) : 0;
    const squared = (x + t * dx - query[X]) ** 2 + (y + t * dy - query[Y]) ** 2;
    if (squared < query[LEAST]) query[LEAST] = squared;
    return false;
  }

  // The wall in the nearest box gives a bound, and then every box within that is tried.
  return (/** @type {number} */ x, /** @type {number} */ y) => {
    query[X] = x;
    query[Y] = y;
    query[LEAST] = Infinity;
    measure(index.neighbors(x, y, 1)[0]);
    const bound = Math.sqrt(query[LEAST]);
    index.search(x - bound, y - bound, x + bound, y + bound, measure);
    return Math.sqrt(query[LEAST]);
  };
}

/** @param {Float32Array} circles @param {number} a @param {number} b */
function touch(circles, a, b) {
  const dx = circles[3 * a] - circles[3 * b];
  const dy = circles[3 * a + 1] - circles[3 * b + 1];
  return dx * dx + dy * dy <= (circles[3 * a + 2] + circles[3 * b + 2]) ** 2;
}

/** Fills `pairs`, and gives how much of it. @param {Float32Array} circles @param {Uint32Array} pairs @param {number} nodeSize */
export function flatbushPairs(circles, pairs, nodeSize) {
  const count = circles.length / 3;
  const index = new Flatbush(count, nodeSize, Float32Array);
  for (let at = 0; at < circles.length; at += 3) {
    const radius = circles[at + 2];
    const x = circles[at];
    const y = circles[at + 1];
    index.add(x - radius, y - radius, x + radius, y + radius);
  }
  index.finish();

  let [length, low] = [0, 0];
  /** @param {number} high */
  function keep(high) {
    if (high <= low || !touch(circles, low, high)) return;
    pairs[length++] = low;
    pairs[length++] = high;
  }
  for (; low < count; low++) {
    const radius = circles[3 * low + 2];
    const x = circles[3 * low];
    const y = circles[3 * low + 1];
    index.search(x - radius, y - radius, x + radius, y + radius, keep);
  }
  return length;
}

/** As above. Each pair is found by its larger circle. @type {typeof flatbushPairs} */
export function kdbushPairs(circles, pairs, nodeSize) {
  const count = circles.length / 3;
  const index = new KDBush(count, nodeSize, Float32Array);
  for (let at = 0; at < circles.length; at += 3) index.add(circles[at], circles[at + 1]);
  index.finish();

  const found = new Uint32Array(count);
  let length = 0;
  for (let large = 0; large < count; large++) {
    const radius = circles[3 * large + 2];
    const near = index.withinInto(circles[3 * large], circles[3 * large + 1], 2 * radius, found);
    for (let at = 0; at < near; at++) {
      const small = found[at];
      const excess = radius - circles[3 * small + 2] || large - small;
      if (excess <= 0 || !touch(circles, large, small)) continue;
      pairs[length++] = small;
      pairs[length++] = large;
    }
  }
  return length;
}
