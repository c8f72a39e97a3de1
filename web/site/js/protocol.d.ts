// The messages that the module takes and gives. `src/host.rs` is the other side.

/** In CSS pixels from the screen's top left. */
export type Place = [number, number];

export type SceneEvent =
  { move: Place } | { press: Place } | { keyDown: string } | { keyUp: string } | "release" | "blur";

/** The moves and signals are as the command's flags take them, with spaces between. */
export interface Script {
  rank: number;
  moves: string;
  signals: string;
}

export type Subject =
  | { exhibit: string }
  | { preview: { name: string; text: string; script: Script } }
  | { play: { name: string; text: string; seed: number; touch: boolean } }
  | { campaign: { scores: string; seed: number; touch: boolean } };

export interface Problem {
  line: number;
  column: number;
  span: [number, number];
  cause: string;
  suggestion: string | null;
}

/** With no `ships` the text does not load. Otherwise its problems are only warnings. */
export interface Verdict {
  ships: number | null;
  problems: Problem[];
}

export interface GameNews {
  screen: "title" | "playing" | "paused" | "over";
  score: number;
  lives: number;
  stage: number;
  playerX: number;
  /** Those that begin now. */
  sounds: number[];
  /** The table, if it has just changed. */
  scores: string | null;
}

/** Each kind of request, and its reply. */
export interface Calls {
  stages: [null, [name: string, text: string][]];
  sounds: [null, { rate: number; lengths: number[]; bytes: ArrayBuffer }];
  merge: [
    { stored: string | null; fresh: string | null },
    { text: string; fault: { isNewer: boolean; cause: string } | null },
  ];
  check: [string, Verdict];
  checkScript: [Script, [moves: string | null, signals: string | null]];
  frame: [
    {
      open: Subject | undefined;
      view: { width: number; height: number; scale: number };
      events: SceneEvent[];
      seconds: number;
    },
    { bytes: ArrayBuffer; game: GameNews | null },
  ];
}

/** See `src/exports.rs`. */
export interface Exports extends WebAssembly.Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  respond(): number;
  message(): number;
}
