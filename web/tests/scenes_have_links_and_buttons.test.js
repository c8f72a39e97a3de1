import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { awaitFigure, awaitFrames, button, MINT, middleOfButton, placeOf } from "./scenes.js";
import { awaitText, eventually, fingersOn, open, PHONE, SIDEWAYS_PHONE, visit } from "./support.js";

const ARROWS = ["Left", "Up", "Down", "Right"];
/** Each scene's first figure, and its buttons before Reset. @type {Record<string, string[]>} */
const SCENES = {
  robot: ["Wall"],
  ring: ["Ships", "More ships", "Fewer ships"],
  towers: ["Hits"],
  stealth: ["Goal", ...ARROWS, "Door"],
  horde: ["Stars", ...ARROWS, "Doors", "Smash"],
  platformer: ["Stars", "Left", "Right", "Drop", "Jump"],
};
const RECIPES = new URL("../../crates/rumbo-arcade/src/scenes/recipes/", import.meta.url);

visit("a card gives its scene the keys and an address, and Back returns", async (page) => {
  await open(page, "robot.html#no-such-scene");
  await awaitFigure(page, "Wall", "0");
  await page.click(".exhibits >> text=Ring chase");
  await awaitFigure(page, "Ships", "6");
  await page.keyboard.press("ArrowUp");
  await awaitFigure(page, "Ships", "12");
  await page.click(button("More ships"));
  await awaitFigure(page, "Ships", "24");
  await page.keyboard.press("ArrowDown");
  await awaitFigure(page, "Ships", "12");
  assert.match(page.url(), /robot\.html#ring$/);
  assert.equal(await page.title(), "Ring chase · rumbo");
  await page.goBack();
  await awaitText(page, ".exhibits [aria-current=true]", /^The robot/);
});

for (const [held, phone] of Object.entries({ upright: PHONE, sideways: SIDEWAYS_PHONE })) {
  visit(
    `on a phone held ${held}, each scene shows its figures, its buttons and its tested code`,
    async (page) => {
      await open(page, "robot.html");
      const fingers = await fingersOn(page);
      assert.equal(await page.locator(".exhibits a").count(), Object.keys(SCENES).length);
      for (const [name, [figure, ...labels]] of Object.entries(SCENES)) {
        await fingers.tap(`[href="#${name}"]`);
        const recipe = await readFile(new URL(`${name}.rs`, RECIPES), "utf8");
        await eventually(async () => assert.equal(await page.textContent(".recipe"), recipe));
        await awaitText(page, ".figures", new RegExp(`^${figure}`));
        const parts = await page.$$eval(".stand :is(button, dt, dd, .glass)", (parts) =>
          parts.map((part) => {
            const { left, top, right, bottom, width, height } = part.getBoundingClientRect();
            return {
              label: part.getAttribute("aria-label"),
              isSeen: left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight,
              side: Math.min(width, height),
              letters: Number.parseFloat(getComputedStyle(part).fontSize),
            };
          }),
        );
        const buttons = parts.filter((part) => part.label);
        assert.deepEqual(
          Array.from(buttons, (it) => it.label),
          [...labels, "Reset"],
        );
        assert.deepEqual(
          buttons.filter((it) => it.side < 44),
          [],
          name,
        );
        assert.deepEqual(
          parts.filter((it) => !it.isSeen || it.letters < 15),
          [],
          name,
        );
      }
    },
    phone,
  );
}

visit(
  "a thumb slides between the arrows while another opens the door",
  async (page) => {
    await open(page, "robot.html#stealth");
    const [fingers, start] = [await fingersOn(page), await placeOf(page, MINT)];
    await awaitFigure(page, "Goal", "the star");
    const thumb = await fingers.down(await middleOfButton(page, "Down"));
    await thumb.move(await middleOfButton(page, "Right"));
    await awaitText(page, ".held", /→/);
    await eventually(async () => assert.ok((await placeOf(page, MINT)).x > start.x + 10));
    await fingers.tap(await middleOfButton(page, "Door"));
    await awaitFigure(page, "Door", "open");
    await thumb.up();
    await eventually(async () => assert.equal(await page.locator(".held").count(), 0));
  },
  PHONE,
);

visit(
  "the platformer's first star is won by buttons",
  async (page) => {
    await open(page, "robot.html#platformer");
    const [fingers, jump] = [await fingersOn(page), await middleOfButton(page, "Jump")];
    // It is two ledges up. Each jump is held for 30 frames, which is past its top.
    await eventually(async () => {
      const thumb = await fingers.down(jump);
      await awaitFrames(page, 30);
      await thumb.up();
      assert.match((await page.textContent(".figures")) ?? "", /1 of 5/);
    });
  },
  SIDEWAYS_PHONE,
);

visit(
  "the horde's player goes where the floor is tapped, by a door that a button opens",
  async (page) => {
    await open(page, "robot.html#horde");
    const [fingers, player] = [await fingersOn(page), await placeOf(page, MINT)];
    await fingers.tap(await middleOfButton(page, "Doors"));
    await awaitFigure(page, "Open doors", "2");
    // The first star is 160 units up, at 0.6 of a pixel each.
    await fingers.tap({ x: player.x, y: player.y - 96 });
    await awaitFigure(page, "Best", "1");
  },
  PHONE,
);

visit(
  "figures that change by themselves are not spoken, and the user's doings are",
  async (page) => {
    await open(page, "robot.html#ring");
    await awaitText(page, ".figures", /Arrivals[3-9]/);
    assert.equal(await page.textContent(".spoken"), "");
    await page.keyboard.press("ArrowUp");
    await awaitText(page, ".spoken", /^Ships 12, Arrivals \d+$/);
  },
);
