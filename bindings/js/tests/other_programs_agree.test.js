import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const root = new URL("../../../", import.meta.url);
const node = (/** @type {string[]} */ ...words) =>
  execFileSync(process.execPath, words, { cwd: root, encoding: "utf8" });

test("JavaScript gets the hash that Rust, C and Java get", () => {
  const pinned = readFileSync(new URL("tools/lockstep/pinned.txt", root), "utf8");
  assert.equal(node("tools/lockstep/lockstep.mjs"), pinned);
});

test("flatbush and kdbush give the same answers", () => {
  node("bindings/js/bench/main.js", "--check");
});
