/** A browser's storage holds only a few stages of this size. */
export const MOST_CHARACTERS = 300_000;

export const TOO_LONG =
  "Too long for this editor, which takes 300,000 characters. “rumbo preview” takes more.";

/** Bad input, with a message for the user. */
export class Refusal extends Error {}
