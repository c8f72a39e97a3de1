import { Handle, like, type Raw } from "../glue/handle.js";

/** An object that holds WebAssembly memory. */
export abstract class Resource {
  /** @internal */
  handle: Handle<Raw>;

  /** @internal */
  constructor(raw: Raw) {
    this.handle = new Handle(raw);
  }

  /** Gives its memory back now, and not when it is collected. Any later use throws. */
  free(): void {
    this.handle.free();
  }
}

/** An object that is part of a game's state. */
export abstract class Stateful extends Resource {
  /** @internal */
  declare handle: Handle<Raw & { copy(): Raw }>;

  /** A copy that goes its own way, as for rollback. */
  clone(): this {
    return like(this, { handle: new Handle(this.handle.raw.copy()) });
  }
}
