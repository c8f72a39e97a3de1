import { element, find } from "../dom.js";

/** @import { Readout } from "../protocol.js" */

/** Speech waits this long for things to settle, and then leaves this long a gap. */
const [SETTLE_MS, GAP_MS] = [500, 2000];

/**
 * Shows a scene's figures as text. A screen reader can read them at any time, and is told them
 * only when there is news or the user has done something.
 * @param {HTMLElement} stand
 * @returns {(readout: Readout) => void}
 */
export function connectReadout(stand) {
  const list = find(".figures", HTMLElement, stand);
  const newsLine = find(".news", HTMLElement, stand);
  const spoken = find(".spoken", HTMLElement, stand);
  /** @type {Readout} */
  let shown = { figures: [], news: "", grip: undefined };
  let [isDue, spokenAt] = [false, -GAP_MS];

  const speak = () => {
    const parts = [shown.news, ...shown.figures.map((figure) => figure.join(" "))];
    write(spoken, parts.filter(Boolean).join(", "));
    [isDue, spokenAt] = [false, performance.now()];
  };
  const speakSoon = () => {
    if (!isDue) setTimeout(speak, Math.max(SETTLE_MS, spokenAt + GAP_MS - performance.now()));
    isDue = true;
  };
  for (const type of ["keyup", "pointerup", "click"]) stand.addEventListener(type, speakSoon);

  return (readout) => {
    const { figures, news, grip } = readout;
    if (String(labelsOf(readout)) !== String(labelsOf(shown))) {
      list.replaceChildren(...labelsOf(readout).map(figureFor));
    }
    for (const [place, value] of list.querySelectorAll("dd").entries()) {
      write(value, figures[place]?.[1] ?? "");
    }
    write(newsLine, news);
    if (grip !== shown.grip) {
      stand.dataset.grip = grip ?? "";
      find("#keys", HTMLElement).hidden = !grip;
    }
    if (news !== shown.news) speakSoon();
    shown = readout;
  };
}

/** @param {Readout} readout */
const labelsOf = ({ figures }) => figures.map(([label]) => label);

/** @param {string} label */
const figureFor = (label) => element("div", "", element("dt", "", label), element("dd", ""));

/** Text that has not changed costs no layout, and is not spoken again. @type {(node: Node, text: string) => void} */
const write = (node, text) => {
  if (node.textContent !== text) node.textContent = text;
};
