/** A mistake in a stage's text. Lines and columns count from 1. */
export interface Diagnostic {
  line: number;
  column: number;
  cause: string;
  /** The name that was probably meant. */
  suggestion?: string;
}

/**
 * A refusal, such as of a wall that does not exist or a file with a mistake. An argument of the
 * wrong type is a `TypeError`, and one of the wrong size is a `RangeError`.
 */
export class RumboError extends Error {
  override name = "RumboError";
  /** The cause, such as `"missing"`, `"notFinite"`, `"freed"` or `"badStage"`. */
  readonly kind: string;
  /** The mistakes in a stage. */
  declare readonly diagnostics?: Diagnostic[];
  /** The level file that is at fault. */
  declare readonly file?: string;
  declare readonly line?: number;

  constructor(kind: string, message: string) {
    super(message);
    this.kind = kind;
  }
}

/** @internal Rust writes what is absent as null. */
export function fromJson<T>(json: string): T {
  return JSON.parse(json, (_, value) => value ?? undefined);
}

/** @internal Called from Rust. */
export function explain(error: RumboError, details: string): void {
  Object.assign(error, fromJson(details));
}
