import { element, find } from "./dom.js";

/** @import { Problem, Verdict } from "./protocol.js" */

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Lists what is wrong with the text.
 * @param {Verdict} verdict
 * @param {(problem: Problem) => void} goTo
 */
export function report({ ships, problems }, goTo) {
  const { length } = problems;
  find(".source", HTMLElement).dataset.verdict =
    ships === undefined ? "broken" : length ? "doubtful" : "sound";
  find("#verdict", HTMLElement).textContent =
    ships === undefined
      ? `${counted(length, "mistake")}. Showing the last good stage.`
      : `${counted(ships, "ship")}, ${length ? counted(length, "warning") : "no mistakes"}.`;

  const items = problems.map((problem) => {
    const { line, column, cause, suggestion } = problem;
    const hint = suggestion === undefined ? "" : `; did you mean \`${suggestion}\`?`;
    const button = element("button", "", element("b", "", `${line}:${column}`), ` ${cause}${hint}`);
    button.addEventListener("click", () => goTo(problem));
    return element("li", "", button);
  });
  find("#problems", HTMLElement).replaceChildren(...items);
}
