import { connectControls } from "./controls.js";
import { element, find } from "./dom.js";
import { Engine } from "./engine.js";
import { keyButton } from "./scenes/buttons.js";
import { connectReadout } from "./scenes/readout.js";
import { Screen } from "./screen.js";

/** @import { Placard } from "./protocol.js" */

const stand = find(".stand", HTMLElement);
const cabinet = find(".cabinet", HTMLElement);
const screen = new Screen(find(".glass", HTMLElement));
const showReadout = connectReadout(stand);
connectControls(cabinet, screen);

/** Gives the scene the keyboard, so that the keys that it names work at once. */
function turnToScene() {
  cabinet.focus({ preventScroll: true });
  stand.scrollIntoView({ block: "nearest" });
}

/** @param {Placard} placard */
function card({ name, title, about }) {
  const link = element("a", "", element("b", "", title), element("span", "", about));
  link.setAttribute("href", `#${name}`);
  link.addEventListener("click", turnToScene);
  return element("li", "", link);
}

/** @param {Placard} placard */
function open({ name, title, shows, recipe, buttons }) {
  document.title = `${title} · rumbo`;
  cabinet.setAttribute("aria-label", title);
  for (const link of document.querySelectorAll(".exhibits a")) {
    link.setAttribute("aria-current", String(link.getAttribute("href") === `#${name}`));
  }
  find("#shows", HTMLElement).textContent = shows;
  const parts = recipe.split(/(\/\/.*)/);
  find(".recipe code", HTMLElement).replaceChildren(
    ...parts.map((part, place) => (place % 2 ? element("span", "comment", part) : part)),
  );
  for (const steers of [true, false]) {
    const group = buttons.filter((button) => button.steers === steers);
    find(steers ? ".steering" : ".actions", HTMLElement).replaceChildren(
      ...group.map((button) => keyButton(button, cabinet, screen)),
    );
  }
  screen.open("Exhibit", name, showReadout);
}

/** @param {Placard[]} placards */
function start(placards) {
  find(".exhibits", HTMLElement).append(...placards.map(card));
  const follow = () => {
    const named = placards.find(({ name }) => `#${name}` === location.hash.toLowerCase());
    const placard = named ?? placards[0];
    if (placard) open(placard);
    if (named) turnToScene();
  };
  addEventListener("hashchange", follow);
  follow();
}

const engine = new Engine();
engine
  .call("placards")
  .then(start, screen.fail)
  .finally(() => engine.stop());
