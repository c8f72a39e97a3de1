import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  isolateHistory,
  redo,
  redoDepth,
  undo,
  undoDepth,
} from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  hoverTooltip,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { element, find, notify } from "../dom.js";
import { completions, helpAt } from "./assist.js";
import { colours } from "./colours.js";
import { MOST_CHARACTERS, TOO_LONG } from "./limits.js";
import { outline } from "./outline.js";
import { describe } from "./report.js";

/** @import { CompletionContext } from "@codemirror/autocomplete" */
/** @import { Text } from "@codemirror/state" */
/** @import { Problem, Verdict } from "../protocol.js" */
/** @import { Word } from "./outline.js" */

/** @type {WeakMap<Text, Word[]>} */
const outlines = new WeakMap();

/** @param {EditorState} state @param {number} position */
function helpIn({ doc }, position) {
  const words = outlines.get(doc) ?? outline(doc.toString());
  outlines.set(doc, words);
  const found = helpAt(words, position);
  return found && { ...found, parts: [element("b", "key", found.key), ` ${found.help}`] };
}

/** Unasked, it waits for a word or a quote to be begun. @param {CompletionContext} context */
const complete = (context) =>
  context.explicit || context.matchBefore(/[a-z_]\w*|=\s*["']/i)
    ? completions(context.state.doc.toString(), context.pos)
    : null;

const hoverHelp = hoverTooltip((view, position) => {
  const help = helpIn(view.state, position);
  if (!help) return null;
  const create = () => ({ dom: element("p", "help", ...help.parts) });
  return { pos: help.from, end: help.to, above: true, create };
});

const lengthLimit = EditorState.transactionFilter.of((change) => {
  if (change.newDoc.length <= Math.max(MOST_CHARACTERS, change.startState.doc.length))
    return change;
  notify(TOO_LONG);
  return [];
});

/** The text editor. Each stage has its own undo and selection, for as long as the page is open. */
export class Code {
  #view;
  #extensions;
  /** @type {Map<string, EditorState>} */
  #states = new Map();
  #id = "";
  #undo = find("#undo", HTMLButtonElement);
  #redo = find("#redo", HTMLButtonElement);

  /** @param {(text: string) => void} onEdit */
  constructor(onEdit) {
    this.#extensions = [
      [lineNumbers(), highlightActiveLine(), highlightSpecialChars(), EditorView.lineWrapping],
      [colours, bracketMatching(), closeBrackets(), history(), lengthLimit],
      [autocompletion({ override: [complete], icons: false }), hoverHelp],
      keymap.of(
        [closeBracketsKeymap, defaultKeymap, historyKeymap, searchKeymap, lintKeymap].flat(),
      ),
      EditorView.darkTheme.of(true),
      EditorView.contentAttributes.of({
        "aria-label": "The stage's text",
        "aria-describedby": "verdict",
      }),
      EditorView.updateListener.of(({ docChanged, selectionSet }) => {
        if (docChanged) onEdit(this.text);
        if (docChanged || selectionSet) this.#showState();
      }),
    ];
    this.#view = new EditorView({ parent: find(".code", HTMLElement) });
    this.#undo.addEventListener("click", () => undo(this.#view));
    this.#redo.addEventListener("click", () => redo(this.#view));
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** An edit that can be undone. */
  set text(insert) {
    const changes = { from: 0, to: this.#view.state.doc.length, insert };
    this.#view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  /** Turns to a stage. If its text was changed elsewhere, its undo starts afresh. @param {string} id @param {string} doc */
  open(id, doc) {
    if (id === this.#id && doc === this.text) return;
    this.#states.set(this.#id, this.#view.state);
    this.#id = id;
    const kept = this.#states.get(id);
    const isCurrent = kept?.doc.toString() === doc;
    const state =
      kept && isCurrent ? kept : EditorState.create({ doc, extensions: this.#extensions });
    this.#view.setState(state);
    // Not `scrollIntoView`, which on a phone would scroll the page away from the stage.
    this.#view.scrollDOM.scrollTop = this.#view.lineBlockAt(state.selection.main.head).top - 60;
    this.#showState();
  }

  /** The open stage has a new name, and keeps its undo. @param {string} id */
  rename(id) {
    this.#id = id;
  }

  /** @param {Verdict} verdict Of the present text. */
  underline({ ships, problems }) {
    const diagnostics = problems.map((problem) => ({
      from: problem.span[0],
      to: problem.span[1],
      severity: /** @type {"error" | "warning"} */ (ships === undefined ? "error" : "warning"),
      message: describe(problem),
    }));
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  /** @param {Problem} problem */
  goTo({ span }) {
    // The text may have shrunk since it was checked.
    const [anchor = 0, head] = span.map((end) => Math.min(end, this.#view.state.doc.length));
    const effects = EditorView.scrollIntoView(anchor, { y: "center" });
    this.#view.dispatch({ selection: { anchor, head }, effects });
    this.focus();
  }

  focus() {
    this.#view.focus();
  }

  #showState() {
    const { state } = this.#view;
    this.#undo.disabled = undoDepth(state) === 0;
    this.#redo.disabled = redoDepth(state) === 0;
    const help = helpIn(state, state.selection.main.head);
    find("#help", HTMLElement).replaceChildren(...(help?.parts ?? []));
  }
}
