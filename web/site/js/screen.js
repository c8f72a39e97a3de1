import { find } from "./dom.js";
import { Engine } from "./engine.js";

/** @import { Kind, News, Options, SceneEvent, Show } from "./protocol.js" */

/** @typedef {{ kind: Kind, options: unknown, onNews: (news: never) => void }} Subject */

/** A frame that takes this long is marked on the page, and a new subject does not wait for it. */
const PATIENCE_MS = 1500;

/** A canvas that shows a scene. It asks for a frame only once the last has come. */
export class Screen {
  #glass;
  #canvas;
  #message;
  #engine = new Engine();
  /** @type {Subject | undefined} */
  #subject;
  /** Whether the subject has changed since a frame was last asked for. */
  #isNew = false;
  #isClosed = false;
  /** @type {SceneEvent[]} */
  #events = [];
  /** @type {ArrayBuffer | undefined} */
  #spare;
  #framesAwaited = 0;
  #askedAt = 0;

  /** @param {HTMLElement} glass */
  constructor(glass) {
    this.#glass = glass;
    this.#canvas = find("canvas", HTMLCanvasElement, glass);
    this.#message = find(".message", HTMLElement, glass);
    this.#message.textContent = "Loading…";
    requestAnimationFrame(this.#tick);
  }

  /**
   * Shows one of the module's classes.
   * @template {Kind} K
   * @param {K} kind
   * @param {Options<K>} options For its constructor.
   * @param {(news: News<K>) => void} onNews Gets what each frame returns.
   * @returns {Show<K>}
   */
  open(kind, options, onNews = () => {}) {
    const subject = { kind, options, onNews };
    this.#flush();
    this.#start(subject);
    return {
      call: (name, ...parameters) => {
        if (this.#subject !== subject || this.#isClosed) return new Promise(() => {});
        this.#flush();
        return /** @type {Promise<never>} */ (this.#engine.request("method", name, parameters));
      },
      reload: (options) => {
        if (this.#subject !== subject) return;
        subject.options = options;
        if (this.#isClosed) return this.#start(subject);
        this.#flush();
        this.#isNew = true;
        this.#engine.request("method", "reload", [options]).catch(this.fail);
      },
    };
  }

  /** @param {SceneEvent} event */
  send(event) {
    if (!this.#subject || this.#isClosed) return;
    this.#events.push(event);
    // A hidden tab gets no more frames, and the page may want the news before it goes.
    if (event === "blur") this.#flush();
  }

  /** Shows a message in place of the scene. @param {string} message */
  close(message) {
    if (!this.#isClosed) this.#replaceEngine();
    this.#isClosed = true;
    this.#message.textContent = message;
    this.#message.hidden = false;
  }

  /** @param {unknown} error */
  fail = (error) => this.close(error instanceof Error ? error.message : String(error));

  /** @param {Subject} subject */
  #start(subject) {
    [this.#subject, this.#isNew, this.#isClosed] = [subject, true, false];
    this.#engine.request("open", subject.kind, subject.options).catch(this.fail);
  }

  #replaceEngine() {
    this.#engine.stop();
    [this.#engine, this.#framesAwaited, this.#events] = [new Engine(), 0, []];
  }

  /** Gives the scene its events now, in a frame that takes no time. */
  #flush() {
    if (this.#subject && this.#events.length) this.#draw(this.#subject, 0).catch(this.fail);
  }

  /** @param {number} now */
  #tick = (now) => {
    requestAnimationFrame(this.#tick);
    const isSlow = this.#framesAwaited > 0 && now - this.#askedAt > PATIENCE_MS;
    this.#glass.classList.toggle("slow", isSlow);
    if (!this.#subject || this.#isClosed) return;
    if (isSlow && this.#isNew) {
      this.#replaceEngine();
      this.#start(this.#subject);
    }
    if (this.#framesAwaited > 0) return;
    this.#draw(this.#subject, this.#isNew ? 0 : (now - this.#askedAt) / 1000).catch(this.fail);
    [this.#isNew, this.#askedAt] = [false, now];
  };

  /** @param {Subject} subject @param {number} seconds */
  async #draw({ onNews }, seconds) {
    const scale = devicePixelRatio;
    const width = Math.max(1, Math.round(this.#glass.clientWidth * scale));
    const height = Math.max(1, Math.round(this.#glass.clientHeight * scale));
    const frame = { view: { width, height, scale }, events: this.#events.splice(0), seconds };
    const spare = this.#spare;
    this.#spare = undefined;
    this.#framesAwaited += 1;
    const { news, pixels } = await this.#engine.request("frame", frame, spare);
    this.#framesAwaited -= 1;
    this.#spare = pixels;

    const canvas = this.#canvas;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    // One pixel of the canvas to one of the display, at any zoom.
    Object.assign(canvas.style, { width: `${width / scale}px`, height: `${height / scale}px` });
    const image = new ImageData(new Uint8ClampedArray(pixels), width, height);
    canvas.getContext("2d", { alpha: false })?.putImageData(image, 0, 0);
    this.#message.hidden = true;
    onNews(/** @type {never} */ (news));
  }
}
