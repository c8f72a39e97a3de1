// Every argument passes through one of these. WebAssembly would take "8" for 8, and -1 for an id.

/** Keeps one call well within the 4 GiB that a module can have. */
export const MAX_ITEMS = 2 ** 24;

export function wrongType(expected: string, value: unknown, name?: string): never {
  const kind = value === null ? "null" : typeof value;
  const got = kind === "object" ? ((value as object).constructor?.name ?? kind) : kind;
  throw new TypeError(`${name ? `${name}: ` : ""}expected ${expected}, but got ${got}`);
}

export function num(value: number, name?: string): number {
  return typeof value === "number" ? value : wrongType("a number", value, name);
}

/** An id or a count. */
export function whole(value: number, name?: string, most = 2 ** 32 - 1, least = 0): number {
  if (Number.isInteger(num(value, name)) && value >= least && value <= most) return value;
  const expected = `a whole number from ${least} to ${most}`;
  throw new RangeError(`${name ? `${name}: ` : ""}expected ${expected}, but got ${value}`);
}

/** JavaScript's `~` and `<<` give negative masks. */
export function bits(value: number): number {
  return whole(value, "layers", undefined, -(2 ** 31));
}

export function flag(value: boolean, name?: string): boolean {
  return typeof value === "boolean" ? value : wrongType("true or false", value, name);
}

export function text(value: string, name?: string): string {
  return typeof value === "string" ? value : wrongType("a string", value, name);
}

export function texts(values: readonly string[], name: string): string[] {
  if (!Array.isArray(values)) wrongType("an array of strings", values, name);
  return Array.from(values, (value) => text(value, name));
}

export function seed(value: number | bigint): bigint {
  if (typeof value !== "bigint") return BigInt(whole(value, "seed", Number.MAX_SAFE_INTEGER));
  if (BigInt.asUintN(64, value) === value) return value;
  throw new RangeError(`seed: expected 64 bits with no sign, but got ${value}`);
}

export function record<T>(value: T, name: string): T {
  return typeof value === "object" && value ? value : wrongType("an object", value, name);
}

/** Refuses a misspelt option, which would otherwise do nothing. */
export function options<T extends object>(given: T, ...known: (keyof T & string)[]): T {
  for (const key of Object.keys(record(given, "options"))) {
    if (!(known as string[]).includes(key)) {
      throw new TypeError(`there is no option "${key}": there are ${known.join(", ")}`);
    }
  }
  return given;
}

/** An array or typed array that repeats the fields in `layout`, such as "x, y". */
export function list<T>(values: ArrayLike<T>, layout: string): ArrayLike<T> {
  if (!(Array.isArray(values) || (ArrayBuffer.isView(values) && "length" in values))) {
    wrongType(`an array of ${layout}, …`, values);
  }
  if (Array.isArray(values[0])) wrongType(`one flat array of ${layout}, …`, values[0], "item 0");
  const { length } = values;
  let stride = 1;
  for (let at = layout.indexOf(","); at >= 0; at = layout.indexOf(",", at + 1)) stride++;
  if (length % stride) {
    throw new RangeError(`expected ${layout}, …, but ${length} is not a multiple of ${stride}`);
  }
  if (length > MAX_ITEMS * stride) throw new RangeError(`a list holds at most ${MAX_ITEMS} items`);
  return values;
}

function numbers(values: ArrayLike<number>, layout: string): ArrayLike<number> {
  const checked = Array.isArray(list(values, layout)) ? values.length : Math.min(values.length, 1);
  for (let at = 0; at < checked; at++) {
    if (typeof values[at] !== "number")
      wrongType(`${layout}, … as numbers`, values[at], `item ${at}`);
  }
  return values;
}

// The glue copies from any array of numbers, though its types name one kind.
export const floats = numbers as (values: ArrayLike<number>, layout: string) => Float32Array;
export const doubles = numbers as (values: ArrayLike<number>, layout: string) => Float64Array;

/** Numbers that have each been checked. */
export const packed = <T extends Float32Array | Float64Array>(...values: number[]): T =>
  values as unknown as T;

export function wholes(values: ArrayLike<number>, name: string, check = whole): Uint32Array {
  return Uint32Array.from(list(values, name), (value) => check(value, name));
}

export function sameLength(...lists: ArrayLike<unknown>[]): void {
  const lengths = lists.map(({ length }) => length);
  if (new Set(lengths).size > 1) {
    throw new RangeError(`expected arrays of one length, but got ${lengths.join(", ")}`);
  }
}

export function bytes(value: Uint8Array | ArrayBuffer, expected: string): Uint8Array {
  // Unlike `instanceof`, these hold for what another realm made, as in a test runner's sandbox.
  if (ArrayBuffer.isView(value))
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return String(value) === "[object ArrayBuffer]"
    ? new Uint8Array(value)
    : wrongType(expected, value);
}
