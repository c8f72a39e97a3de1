// Runs the module off the page's thread, so that no stage can freeze the page.

import * as rumbo from "../../generated/rumbo.js";

/** @import { Kind, Requests } from "./protocol.js" */

/** @type {InstanceType<(typeof rumbo)[Kind]> | undefined} */
let scene;

function openScene() {
  if (scene) return scene;
  throw new Error("no scene is open");
}

/** @type {(owner: object, name: string, parameters: unknown[]) => unknown} */
const invoke = (owner, name, parameters) => Reflect.get(owner, name).apply(owner, parameters);

/** @type {Requests} */
const answers = {
  start: (module) => void rumbo.initSync({ module }),
  call: (name, parameters) => invoke(rumbo, name, parameters),
  open(kind, options) {
    scene?.free();
    scene = undefined;
    scene = Reflect.construct(Reflect.get(rumbo, kind), [options]);
  },
  method: (name, parameters) => invoke(openScene(), name, parameters),
  frame(frame, spare) {
    const length = 4 * frame.view.width * frame.view.height;
    const pixels = spare?.byteLength === length ? spare : new ArrayBuffer(length);
    return { news: openScene().frame(frame, new Uint8ClampedArray(pixels)), pixels };
  },
};

self.onmessage = ({ data: { request, parameters } }) => {
  try {
    const reply = invoke(answers, request, parameters);
    const pixels = request === "frame" ? [Object(reply).pixels] : [];
    self.postMessage({ reply }, { transfer: pixels });
  } catch (error) {
    self.postMessage({ error: String(error) });
  }
};
