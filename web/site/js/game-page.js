import { connectControls } from "./controls.js";
import { find } from "./dom.js";
import { Engine } from "./engine.js";
import { connectMachine } from "./game/machine.js";
import { SavedGame } from "./game/saved-game.js";
import { SCORES_KEY, syncScores } from "./game/scores.js";
import { attendant, newGame, seedOfTheDay } from "./game.js";
import { Screen } from "./screen.js";

const cabinet = find(".cabinet", HTMLElement);
const screen = new Screen(find(".glass", HTMLElement));
const engine = new Engine();

// While the game is in view its keys work, wherever the focus is. A link or a button keeps Space.
document.addEventListener("keydown", (event) => {
  const { key, code, target } = event;
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  const isGameKey =
    key === " " ? target === document.body : /^(\p{L}|ArrowLeft|ArrowRight|Escape)$/u.test(key);
  if (target === cabinet || isShortcut || !isGameKey) return;
  if (scrollY > cabinet.clientHeight / 2) return;
  event.preventDefault();
  cabinet.focus({ preventScroll: true });
  cabinet.dispatchEvent(new KeyboardEvent("keydown", { key, code }));
});

try {
  const attend = await attendant(engine, screen, cabinet);
  const scores = await syncScores(engine, null);
  const [savedGame, updateMachine] = [new SavedGame(), connectMachine(cabinet, screen)];
  const game = screen.open("Arcade", { scores, ...newGame() }, (news) => {
    updateMachine(news);
    attend(news);
    if (news.saved !== undefined) savedGame.update(news.saved);
    if (news.scores) shareScores(news.scores);
  });
  /** @type {(fresh: string | null) => void} */
  const shareScores = (fresh) =>
    void syncScores(engine, fresh)
      .then((all) => game.call("addScores", all))
      .catch(screen.fail);
  addEventListener("storage", ({ key }) => key === SCORES_KEY && shareScores(null));
  // A page may be open for days.
  const setDay = () => game.call("setDay", seedOfTheDay());
  setInterval(setDay, 10_000);
  document.addEventListener("visibilitychange", setDay);
  connectControls(cabinet, screen);
  if (document.activeElement === document.body) cabinet.focus({ preventScroll: true });
  await savedGame.resumeIn(game);
} catch (error) {
  screen.fail(error);
}
