import { connectControls } from "./controls.js";
import { find } from "./dom.js";
import { Engine } from "./engine.js";
import { announcer, newGame } from "./game.js";
import { syncScores } from "./scores.js";
import { Screen } from "./screen.js";

const cabinet = find(".cabinet", HTMLElement);
const screen = new Screen(find(".glass", HTMLElement));
const engine = new Engine();

// After a click on the bare page, the keys that the game names must still work while it is in view.
document.addEventListener("keydown", (event) => {
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  if (event.target !== document.body || isShortcut || !/^[ prm]$/i.test(event.key)) return;
  if (scrollY > cabinet.clientHeight / 2) return;
  event.preventDefault();
  cabinet.focus();
  cabinet.dispatchEvent(new KeyboardEvent("keydown", { key: event.key, code: event.code }));
});

try {
  const announce = await announcer(engine, cabinet);
  const scores = await syncScores(engine, null);
  screen.open("Arcade", { scores, ...newGame() }, (news) => {
    announce(news);
    if (news.scores) syncScores(engine, news.scores).catch(screen.fail);
  });
  connectControls(cabinet, screen);
  if (document.activeElement === document.body) cabinet.focus({ preventScroll: true });
} catch (error) {
  screen.fail(error);
}
