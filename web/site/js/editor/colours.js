// How TOML is coloured. The classes are the site's own.

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { tags } from "@lezer/highlight";

const language = StreamLanguage.define({
  ...toml,
  // On its own it knows no inline tables, and a stage is mostly those.
  token(stream, state) {
    const { inString, lhs } = Object(state);
    if (!inString && !lhs && stream.match(/^[\w-]+(?=\s*=)/)) return "property";
    if (!inString && !lhs && stream.match(/^(true|false)\b/)) return "number";
    return toml.token(stream, state);
  },
});

const style = HighlightStyle.define([
  { tag: tags.comment, class: "comment" },
  { tag: tags.string, class: "string" },
  { tag: tags.atom, class: "table" },
  { tag: tags.propertyName, class: "key" },
  { tag: tags.number, class: "number" },
]);

export const colours = [language, syntaxHighlighting(style)];
