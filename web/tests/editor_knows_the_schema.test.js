import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { builtInStages, checkStage, initSync } from "../generated/rumbo.js";
import { completions, helpAt } from "../site/js/editor/assist.js";
import { outline } from "../site/js/editor/outline.js";

initSync({ module: readFileSync(new URL("../generated/rumbo_bg.wasm", import.meta.url)) });

/** @param {string} marked With `|` at the cursor. */
const offered = (marked) =>
  completions(marked.replace("|", ""), marked.indexOf("|"))?.options ?? [];

/** @param {string} marked */
const labels = (marked) =>
  offered(marked)
    .map(({ label }) => label)
    .sort()
    .join(" ");

/** @param {string} marked @param {string} label */
function taking(marked, label) {
  const text = marked.replace("|", "");
  const { from, to, options } = completions(text, marked.indexOf("|")) ?? assert.fail();
  return (
    text.slice(0, from) + options.find((option) => option.label === label)?.apply + text.slice(to)
  );
}

test("only what can stand at the cursor is offered", () => {
  for (const [text, expected] of Object.entries({
    "[path.p]\nsteps = [\n  { fly = 1 }, # {\n  { left = 90, | },\n]": "radius speed",
    "path.p.steps = [{ | , left = 90 }]": "radius speed",
    "[[pattern.p.steps]]\ntogether = [[{ curve = 1, |": "over",
    "[[wave]]\nafter.|": "cleared landed near signal time",
    '[[formation]]\ngrid = """\n[a]\n"""\nat = [1, 2]\nmotion = []\nfacing = 0\n|':
      "radius ring spacing",
    "[[|]]": "attack data formation kinds path pattern wave",
    "direction = |": "down left right up",
    '[[attack]]\npick = "|"': "front random",
    '[[wave]]\npath = ["|"]\n[path.a]\nspeed = 1\n[path.b]\n[pattern.c]': "a b",
    'wave = [{ name = "first" }, { after = "|" }]': "first",
    'path.p.steps = [{ fire = "|" }]\npattern.fan.steps = []': "fan",
    "[data]\n|": "",
    "# a comm|ent": "",
    "[constructor]\n|": "",
  })) {
    assert.equal(labels(text), expected, text);
  }
});

test("a completion brings its own punctuation, and no more", () => {
  assert.equal(taking("tic|", "tick_rate"), "tick_rate = ");
  assert.equal(taking("si|se = 1", "size"), "size = 1");
  assert.equal(taking("[[wa|]]", "wave"), "[[wave]]");
  assert.equal(taking("direction = u|", "up"), 'direction = "up"');
  assert.equal(taking('direction = "d|xx"', "down"), 'direction = "down"');
  assert.equal(taking('direction = "| # c', "up"), 'direction = "up" # c');
});

test("a key is marked as of format 2 if the checker would refuse it in format 1", () => {
  for (const table of ["", "[[wave]]", "[[attack]]", "[[formation]]", "[path.p]"]) {
    const start = `rumbo = 1\nsize = [9, 9]\n${table}\n`;
    const options = offered(`${start}|`);
    assert.ok(options.length > 5);
    for (const { label, detail } of options) {
      const cause = checkStage(`${start}${label} = 0`).problems[0]?.cause ?? "";
      assert.equal(Boolean(detail), cause.includes(`\`${label}\` needs format 2`), label);
    }
  }
  assert.ok(offered("rumbo = 2\n|").every(({ detail }) => !detail));
});

test("every key of every built-in stage has help, which fits its step", () => {
  const isNamedByUser = /^data|^(path|pattern)$|(kinds|with|params)$/;
  for (const { name, text } of builtInStages()) {
    const words = outline(text);
    const keys = words.filter(
      ({ role, path }) => role !== "value" && !isNamedByUser.test(path.join(".")),
    );
    assert.ok(keys.length > 5);
    for (const key of keys) assert.ok(helpAt(words, key.from), `${name}: ${key.text}`);
  }
  const help = (/** @type {string} */ step) => {
    const text = `path.p.steps = [${step}]`;
    return helpAt(outline(text), text.indexOf("speed"))?.help ?? "";
  };
  assert.match(help("{ speed = 1, fly = 1 }"), /this step only/);
  assert.match(help("{ speed = 1 }"), /steps that follow/);
});
