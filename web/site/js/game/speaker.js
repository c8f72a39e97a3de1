/** @import { Engine } from "../engine.js" */

/** Plays the game's sounds, which the module makes. */
export class Speaker {
  #buffers;
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {AudioNode | undefined} */
  #output;

  /** @param {Engine} engine @param {HTMLElement} cabinet */
  static async connect(engine, cabinet) {
    const sampleRate = await engine.call("sampleRate");
    const buffers = (await engine.call("sounds")).map((samples) => {
      const buffer = new AudioBuffer({ length: samples.length, sampleRate });
      buffer.getChannelData(0).set(samples);
      return buffer;
    });
    return new Speaker(buffers, cabinet);
  }

  /** @param {AudioBuffer[]} buffers @param {HTMLElement} cabinet */
  constructor(buffers, cabinet) {
    this.#buffers = buffers;
    // A browser allows sound only after one of these, and which one depends on the device.
    for (const type of ["keydown", "pointerdown", "pointerup"]) {
      (cabinet.closest(".machine") ?? cabinet).addEventListener(type, () => this.#wake());
    }
  }

  #wake() {
    if (navigator.userActivation?.hasBeenActive === false) return;
    this.#context ??= new AudioContext();
    // So that many sounds at once do not clip.
    this.#output ??= new DynamicsCompressorNode(this.#context, { threshold: -6, knee: 6 });
    this.#output.connect(this.#context.destination);
    // With no sound device, the game is played in silence.
    this.#context.resume().catch(() => {});
  }

  /** @param {number[]} sounds */
  play(sounds) {
    const [context, output] = [this.#context, this.#output];
    // Sounds given to an interrupted context would all come at once, later.
    if (!context || !output || (context.state !== "running" && context.currentTime > 0)) return;
    for (const sound of sounds) {
      const source = new AudioBufferSourceNode(context, { buffer: this.#buffers[sound] });
      source.connect(output);
      source.start();
    }
  }
}
