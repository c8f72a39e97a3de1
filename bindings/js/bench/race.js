const [ROUNDS, TURN_MS] = [15, 25];

/** Keeps results alive, so that no work is optimised away. */
export let sink = 0;

/**
 * Each contender's median nanoseconds an item, where one call handles `items`. They take turns, so
 * that a busy spell falls on all of them.
 *
 * @param {number} items
 * @param {(() => number)[]} contenders
 */
export function race(items, contenders) {
  const samples = contenders.map(() => /** @type {number[]} */ ([]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [place, run] of contenders.entries()) {
      const [start, before] = [performance.now(), process.cpuUsage()];
      let calls = 0;
      for (; calls < 2 || performance.now() - start < TURN_MS; calls++) sink += run();
      // Processor time, which includes the collector's threads and leaves out other programs.
      const { user, system } = process.cpuUsage(before);
      samples[place].push((1000 * (user + system)) / (calls * items));
    }
  }
  return samples.map((times) => times.sort((a, b) => a - b)[ROUNDS >> 1]);
}

/** Prints a row of a Markdown table. @param {(string | number)[]} cells */
export function row(...cells) {
  const texts = cells.map((cell) => (typeof cell === "number" ? cell.toFixed(0) : cell));
  console.log(`| ${texts.join(" | ")} |`);
}

/** @param {string} title @param {string[]} columns */
export function table(title, ...columns) {
  console.log(`\n${title}\n`);
  row(...columns);
  console.log(`|${"---|".repeat(columns.length)}`);
}

/** @param {number} theirs @param {number} ours */
export const ratio = (theirs, ours) => `${(theirs / ours).toFixed(1)}×`;
