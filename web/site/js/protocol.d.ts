// What passes between a page and its workers. It all follows from the module's generated types.

import type * as Exports from "../../generated/rumbo.js";

export type * from "../../generated/rumbo.js";

/** In CSS pixels from the screen's top left. */
export type Place = [number, number];

type Callable = (...parameters: never) => unknown;
type Only<All, Wanted> = {
  [Name in keyof All as All[Name] extends Wanted ? Name : never]: All[Name];
};
type Scene = { frame(frame: Exports.Frame, pixels: Uint8ClampedArray): unknown };

export type Functions = Omit<Only<typeof Exports, Callable>, "default" | "initSync">;
type Classes = Only<typeof Exports, new (options: never) => Scene>;

/** The name of a class that a screen can show. */
export type Kind = keyof Classes;
export type Options<K extends Kind> = ConstructorParameters<Classes[K]>[0];
/** What it gives after each frame. */
export type News<K extends Kind> = ReturnType<InstanceType<Classes[K]>["frame"]>;
type Methods<K extends Kind> = Omit<InstanceType<Classes[K]>, "frame" | "free" | "reload">;

export type Arguments<F> = F extends (...parameters: infer All) => unknown ? All : never;
export type Result<F> = F extends (...parameters: never) => infer Value ? Value : never;

/** A scene on a screen. Once the screen shows another, it does nothing and answers nothing. */
export interface Show<K extends Kind> {
  /** Calls one of its methods, after every event that was sent before. */
  call<Name extends keyof Methods<K> & string>(
    name: Name,
    ...parameters: Arguments<Methods<K>[Name]>
  ): Promise<Result<Methods<K>[Name]>>;
  /** Calls its `reload`, or opens it afresh with these options if it has stalled or failed. */
  reload(options: Options<K>): void;
}

/** What a worker can be asked, as `worker.js` answers it. */
export interface Requests {
  start(module: WebAssembly.Module): void;
  call(name: string, parameters: unknown[]): unknown;
  open(kind: Kind, options: unknown): void;
  method(name: string, parameters: unknown[]): unknown;
  /** `spare` is an earlier frame's pixels, to be filled again. */
  frame(frame: Exports.Frame, spare?: ArrayBuffer): { news: unknown; pixels: ArrayBuffer };
}
