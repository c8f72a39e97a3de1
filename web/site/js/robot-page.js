import { connectControls } from "./controls.js";
import { connectCrosshair } from "./crosshair.js";
import { find } from "./dom.js";
import { Screen } from "./screen.js";

const cabinet = find(".cabinet", HTMLElement);
const screen = new Screen(find(".glass", HTMLElement));
const chosen = () => find("[name=exhibit]:checked", HTMLInputElement);

connectCrosshair(cabinet, screen, () => "drags" in chosen().dataset);
connectControls(cabinet, screen);

const open = () => screen.open("Exhibit", chosen().value);
find(".exhibits", HTMLElement).addEventListener("change", open);
// A browser may restore the choice after the script has run.
addEventListener("pageshow", open);
open();
