// One page of Markdown as HTML, with the anchors that GitHub would give it.

import Slugger from "github-slugger";
import hljs from "highlight.js";
import MarkdownIt from "markdown-it";

/** @typedef {{ title: string, html: string, headings: { level: number, id: string, text: string }[] }} Rendered */

/** Other HTML is shown as text. */
const COMMENT_LINE = /^<!--.*-->$/gm;

const markdown = new MarkdownIt({
  highlight(code, info) {
    const [language = ""] = info.split(",");
    // As in rustdoc, lines that only make an example compile are left out.
    return highlighted(
      language === "rust" ? code.replace(/^[ \t]*#( .*)?\n/gm, "") : code,
      language,
    );
  },
});
// A wide table scrolls, and the page does not.
markdown.renderer.rules.table_open = () => '<div class="wide" tabindex="0"><table>';
markdown.renderer.rules.table_close = () => "</table></div>";

export const { escapeHtml } = markdown.utils;

/** @type {(code: string, language: string) => string} */
export const highlighted = (code, language) =>
  hljs.getLanguage(language) ? hljs.highlight(code, { language }).value : escapeHtml(code);

/**
 * @param {string} source
 * @param {(href: string, isPicture: boolean) => string} follow Gives a link's address on the site.
 * @returns {Rendered}
 */
export function render(source, follow) {
  const [tokens, slugger] = [markdown.parse(source.replace(COMMENT_LINE, ""), {}), new Slugger()];
  const headings = [];
  for (const [index, token] of tokens.entries()) {
    if (token.type === "heading_open") {
      const text = (tokens[index + 1]?.children ?? []).map(({ content }) => content).join("");
      const id = slugger.slug(text);
      token.attrSet("id", id);
      headings.push({ level: Number(token.tag.slice(1)), id, text });
    }
    for (const child of token.children ?? []) {
      for (const name of ["href", "src"]) {
        const address = child.attrGet(name);
        if (address !== null) child.attrSet(name, follow(String(address), name === "src"));
      }
    }
  }
  const html = markdown.renderer.render(tokens, markdown.options, {});
  return { title: headings[0]?.text ?? "", html, headings };
}
