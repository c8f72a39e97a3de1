// Scenes like those of tools/bench.

let state = 1;

/** The same numbers from 0 up to 1 in every run. */
export function random() {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return state / 2 ** 32;
}

/** @template T @param {number} length @param {(index: number) => T} make */
const times = (length, make) => Array.from({ length }, (_, index) => make(index));

/** x, y, … in a square. @param {number} count @param {number} side */
export const scatter = (count, side) => new Float32Array(times(2 * count, () => random() * side));

/** Each cell keeps its top or its left wall. @param {number} cells */
export function maze(cells) {
  const walls = times(cells * cells, (cell) => {
    const [x, y] = [32 * (cell % cells), 32 * Math.floor(cell / cells)];
    return random() < 0.5 ? [x, y, x + 32, y] : [x, y, x, y + 32];
  });
  return { name: "maze", side: 32 * cells, segments: new Float32Array(walls.flat()) };
}

/** Jagged 50-sided polygons. @param {number} count */
export function rocks(count) {
  const side = 200 * Math.sqrt(count);
  const walls = times(count, () => {
    const [x, y, size] = [random() * side, random() * side, 20 + 40 * random()];
    const corners = times(50, (corner) => {
      const [angle, reach] = [(corner * Math.PI) / 25, size * (0.85 + 0.3 * random())];
      return [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
    });
    return corners.flatMap((corner, at) => [...corner, ...corners[(at + 1) % 50]]);
  });
  return { name: "rocks", side, segments: new Float32Array(walls.flat()) };
}

/** x, y, radius, … spread evenly, or in twenty bell-shaped clumps. @param {string} layout @param {number} count */
export function frame(layout, count) {
  const side = 20 * Math.sqrt(count);
  const middles = scatter(20, side);
  const circles = times(count, (index) => {
    const radius = 4 + 4 * random();
    if (layout === "even") return [random() * side, random() * side, radius];
    const [x, y] = middles.subarray(2 * (index % 20));
    const [angle, reach] = [2 * Math.PI * random(), Math.sqrt(-2 * Math.log(1 - random()))];
    const distance = (reach * side) / Math.sqrt(640 * Math.PI);
    return [x + distance * Math.cos(angle), y + distance * Math.sin(angle), radius / Math.sqrt(8)];
  });
  return new Float32Array(circles.flat());
}
