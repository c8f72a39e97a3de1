import { element, find } from "../dom.js";

/** @import { Problem, Verdict } from "../protocol.js" */
/** @import { Draft } from "./shelf.js" */

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Problem} problem */
export const describe = ({ cause, suggestion }) =>
  suggestion === undefined ? cause : `${cause}; did you mean \`${suggestion}\`?`;

/** @param {Draft} draft */
function standIn({ lastGood, original }) {
  if (lastGood === undefined) return "";
  return lastGood === original ? " Showing the built-in stage." : " Showing the last good stage.";
}

/**
 * Lists what is wrong with the text.
 * @param {Verdict} verdict
 * @param {Draft} draft
 * @param {(problem: Problem) => void} goTo
 */
export function report({ ships, problems }, draft, goTo) {
  const { length } = problems;
  find(".source", HTMLElement).dataset.verdict =
    ships === undefined ? "broken" : length ? "doubtful" : "sound";
  find("#verdict", HTMLElement).textContent =
    ships === undefined
      ? `${counted(length, "mistake")}.${standIn(draft)}`
      : `${counted(ships, "ship")}, ${length ? counted(length, "warning") : "no mistakes"}.`;

  const items = problems.map((problem) => {
    const place = element("b", "", `${problem.line}:${problem.column}`);
    const button = element("button", "", place, ` ${describe(problem)}`);
    button.addEventListener("click", () => goTo(problem));
    return element("li", "", button);
  });
  find("#problems", HTMLElement).replaceChildren(...items);
}
