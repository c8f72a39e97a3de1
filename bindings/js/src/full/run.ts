import type * as glue from "#glue";
import type { Point } from "../core/types.js";
import { flag, num, text, whole } from "../glue/check.js";
import {
  boolean,
  id,
  many,
  maybe,
  number,
  point,
  readMany,
  readMaybe,
  string,
} from "../glue/reply.js";
import { type Cap, Simulation } from "./shots.js";

export interface Ship {
  /** Below the stage's `shipCount`. */
  id: number;
  kind: string;
  state: "flying" | "resting";
  position: Point;
  heading: number;
  /** Whether it got here without flying, as in a wrap. A trail should break. */
  jumped: boolean;
  /** The signal that it is holding still for. */
  waitingFor: string | undefined;
  /** The ship that it escorts. */
  leader: number | undefined;
  /** The ship that it is a part of. */
  carrier: number | undefined;
  escorts: number[];
}

/** What a ship was doing when it was killed, for the score. */
export interface Kill {
  kind: string;
  state: Ship["state"];
  position: Point;
  heading: number;
  leader: number | undefined;
  /** Those that were still with it. */
  escorts: number[];
  escortsKilled: number;
}

export type StageEvent =
  | { type: "spawned" | "landed" | "leftSlot" | "leftStage"; ship: Ship }
  | { type: "emitted"; ship: Ship; name: string; position: Point; heading: number }
  | { type: "timedOut"; ship: Ship; name: string }
  | { type: "cleared" }
  | { type: "capped"; cap: Cap };

/** In the order of their numbers in `rust/full/run.rs`. */
const EVENTS = [
  "spawned",
  "landed",
  "leftSlot",
  "leftStage",
  "emitted",
  "timedOut",
  "cleared",
  "capped",
] as const;

const state = (): Ship["state"] => (boolean() ? "flying" : "resting");

function ship(kinds: readonly string[]): Ship {
  return {
    id: id(),
    kind: kinds[id()] as string,
    state: state(),
    position: point(),
    heading: number(),
    jumped: boolean(),
    waitingFor: maybe(string),
    leader: maybe(id),
    carrier: maybe(id),
    escorts: many(id),
  };
}

function event(kinds: readonly string[]): StageEvent | undefined {
  const type = EVENTS[number()];
  switch (type) {
    case undefined:
      return undefined;
    case "emitted":
      return { type, ship: ship(kinds), name: string(), position: point(), heading: number() };
    case "timedOut":
      return { type, ship: ship(kinds), name: string() };
    case "cleared":
      return { type };
    case "capped":
      return { type, cap: string() };
    default:
      return { type, ship: ship(kinds) };
  }
}

/** One playing of a stage. Give it input, tick it, and then read its ships, shots and events. */
export class Run extends Simulation {
  private readonly kinds: readonly string[];

  /** @internal */
  constructor(raw: glue.Play, kinds: readonly string[]) {
    super(raw);
    this.kinds = kinds;
  }

  /** How many have passed. */
  get ticks(): number {
    return this.handle.raw.ticks();
  }

  get isCleared(): boolean {
    return this.handle.raw.is_cleared();
  }

  /** Those on the stage, by id. With a clock's `fraction`, they are partway through the last tick. */
  ships(fraction?: number): Ship[] {
    const row = this.handle.raw.ships(fraction === undefined ? undefined : num(fraction));
    return readMany(row, () => ship(this.kinds));
  }

  /** Nothing, if it has yet to enter or is gone. */
  ship(shipId: number): Ship | undefined {
    return readMaybe(this.handle.raw.ship(whole(shipId, "ship")), () => ship(this.kinds));
  }

  /** What happened in the last tick, in order. */
  events(): StageEvent[] {
    return readMany(this.handle.raw.events(), () => event(this.kinds)).filter(
      (it) => it !== undefined,
    );
  }

  /** Removes a ship at once. Nothing, if it has yet to enter or is gone. */
  kill(shipId: number): Kill | undefined {
    return readMaybe(this.handle.raw.kill(whole(shipId, "ship")), () => ({
      kind: this.kinds[id()] as string,
      state: state(),
      position: point(),
      heading: number(),
      leader: maybe(id),
      escorts: many(id),
      escortsKilled: id(),
    }));
  }

  /** Gives a signal to every ship that is now waiting for it. */
  signal(name: string): void {
    this.handle.raw.signal(text(name));
  }

  /** Gives a signal to one ship, which keeps it until it is used. */
  signalShip(shipId: number, name: string): void {
    this.handle.raw.signal_ship(whole(shipId, "ship"), text(name));
  }

  /** Stops or restarts the timers of all attacks, as while the player respawns. */
  setAttacksPaused(isPaused: boolean): void {
    this.handle.raw.set_attacks_paused(flag(isPaused));
  }

  /** A hash of its state, the same in every language, to tell when two runs have diverged. */
  checksum(): bigint {
    return this.handle.raw.checksum();
  }

  /** For `stage.resume`, in any language and any later release. */
  save(): Uint8Array {
    return this.handle.raw.save();
  }
}
