import * as glue from "#glue";
import { Resource } from "../core/resource.js";
import { type Diagnostic, fromJson } from "../error.js";
import { bytes, num, options, seed, text, texts, whole } from "../glue/check.js";
import type { Handle } from "../glue/handle.js";
import { Run } from "./run.js";

/** The names that a game knows. A sort that is left out is not checked. */
export interface Vocabulary {
  emits?: readonly string[];
  signals?: readonly string[];
  kinds?: readonly string[];
  shots?: readonly string[];
}

/** A checked stage file. It never changes. */
export class Stage extends Resource {
  /** @internal */
  declare handle: Handle<glue.Stage>;
  declare readonly width: number;
  declare readonly height: number;
  declare readonly tickRate: number;
  /** The way that its enemy advances. */
  declare readonly direction: "down" | "up" | "left" | "right";
  declare readonly shipCount: number;
  /** The kinds of its ships. */
  declare readonly kinds: readonly string[];

  private constructor(raw: glue.Stage) {
    if (!(raw instanceof glue.Stage)) throw new TypeError("make a stage with Stage.parse");
    super(raw);
    Object.assign(this, fromJson(raw.describe()));
  }

  /** A mistake throws a `RumboError` with `diagnostics`. */
  static parse(toml: string): Stage {
    return new Stage(glue.Stage.parse(text(toml)));
  }

  /** A stage in which one ship fires a BulletML pattern. */
  static fromBulletml(xml: string): Stage {
    return new Stage(glue.Stage.from_bulletml(text(xml)));
  }

  static builtIn(name: string): Stage {
    return new Stage(glue.Stage.built_in(text(name)));
  }

  static builtInNames(): string[] {
    return glue.Stage.built_in_names();
  }

  /** Its TOML. */
  source(): string {
    return this.handle.raw.source();
  }

  /** The file's `data` table. */
  data(): Record<string, unknown> {
    return fromJson(this.handle.raw.data());
  }

  /** What is allowed, but is probably a slip. */
  warnings(): Diagnostic[] {
    return fromJson(this.handle.raw.warnings());
  }

  /** A warning for each name that the game does not know. */
  checkNames(game: Vocabulary): Diagnostic[] {
    options(game, "emits", "signals", "kinds", "shots");
    const known = (sort: keyof Vocabulary) => game[sort] && texts(game[sort], sort);
    return fromJson(
      this.handle.raw.check_names(known("emits"), known("signals"), known("kinds"), known("shots")),
    );
  }

  /** A run, before its first tick. The seed decides every random draw. */
  start(randomSeed: number | bigint = 0): Run {
    return new Run(this.handle.raw.start(seed(randomSeed)), this.kinds);
  }

  /** The run that `run.save` wrote. A forged one cannot trap, but it can cheat. */
  resume(save: Uint8Array | ArrayBuffer): Run {
    return new Run(this.handle.raw.resume(bytes(save, "a save's bytes")), this.kinds);
  }
}

/** Turns the time between frames into whole ticks, at any frame rate. */
export class Clock extends Resource {
  /** @internal */
  declare handle: Handle<glue.Clock>;

  constructor(tickRate: number) {
    super(new glue.Clock(whole(tickRate, "tickRate", undefined, 1)));
  }

  /** How much of the next tick has passed, from 0 to 1. */
  get fraction(): number {
    return this.handle.raw.fraction();
  }

  /** Lets `dt` seconds pass, at most a quarter, and gives how many ticks are due. */
  advance(dt: number): number {
    return this.handle.raw.advance(num(dt));
  }
}
