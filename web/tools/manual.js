// Turns the README and docs/ into the site's manual. Whatever else they link to gets a page too.

import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join, posix, sep } from "node:path";
import { layOut } from "./layout.js";
import { escapeHtml, highlighted, render } from "./markdown.js";

/** @import { Rendered } from "./markdown.js" */

const FRONT = "README.md";
const PICTURE = /\.(png|gif|svg|jpe?g|webp)$/;
const ELSEWHERE = /^([a-z][a-z\d+.-]*:|\/\/)/i;

/** Where a file of the repository goes, within the site. @param {string} source */
function placeOf(source) {
  if (source === FRONT) return "manual/index.html";
  const path = source.startsWith("docs/") ? source.slice("docs/".length) : `source/${source}`;
  // Some hosts hide names that begin with a dot.
  const visible = `manual/${path}`.replaceAll("/.", "/_");
  return PICTURE.test(source) ? visible : `${visible.replace(/\.md$/, "")}.html`;
}

/** @param {string} from @param {string} to */
const hrefOf = (from, to) => encodeURI(posix.relative(posix.dirname(placeOf(from)), placeOf(to)));

/** @param {string} folder */
const filesIn = (folder) =>
  readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.startsWith("."))
    .map(({ name }) => name)
    .sort();

/** The Markdown files under docs/, at any depth. @param {string} repository */
const docsIn = (repository) =>
  readdirSync(join(repository, "docs"), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".md"))
    .map((name) => name.replaceAll(sep, "/"))
    .sort();

/**
 * @param {string} repository
 * @param {string} source
 * @param {(href: string, isPicture: boolean) => string} follow
 * @returns {Rendered}
 */
function pageOf(repository, source, follow) {
  const path = join(repository, source);
  if (statSync(path).isDirectory()) {
    const items = filesIn(path).map(
      (name) => `- [\`${name}\`](<${posix.basename(source)}/${name}>)`,
    );
    return render([`# \`${source}\``, ...items].join("\n"), follow);
  }
  const text = readFileSync(path, "utf8");
  if (source.endsWith(".md")) return render(text, follow);
  const code = highlighted(text, posix.extname(source).slice(1));
  const html = `<h1><code>${escapeHtml(source)}</code></h1><pre tabindex="0"><code>${code}</code></pre>`;
  return { title: source, html, headings: [] };
}

/**
 * @param {string} repository
 * @param {string} site
 * @returns {string[]} A line for each broken link.
 */
export function writeManual(repository, site) {
  const docs = docsIn(repository).map((name) => `docs/${name}`);
  const sources = new Set([FRONT, ...docs]);
  /** @type {Map<string, Rendered>} */
  const pages = new Map();
  /** @type {{ source: string, href: string, target: string, anchor?: string }[]} */
  const links = [];
  /** @type {string[]} */
  const faults = [];

  // The set grows as links are followed.
  for (const source of sources) {
    if (PICTURE.test(source)) {
      cpSync(join(repository, source), join(site, placeOf(source)));
      continue;
    }
    const page = pageOf(repository, source, (href, isPicture) => {
      if (ELSEWHERE.test(href)) {
        if (isPicture) faults.push(`${source}: ${href} is a picture on another host`);
        return href;
      }
      const [path, anchor] = href.split("#").map(decodeURIComponent);
      const target = path ? posix.join(posix.dirname(source), path).replace(/\/$/, "") : source;
      if (target.startsWith("..") || !existsSync(join(repository, target))) {
        faults.push(`${source}: ${href} leads to no file`);
        return href;
      }
      sources.add(target);
      links.push({ source, href, target, anchor });
      return hrefOf(source, target) + (anchor ? `#${encodeURIComponent(anchor)}` : "");
    });
    pages.set(source, page);
  }

  for (const { source, href, target, anchor } of links) {
    const isFound = !anchor || pages.get(target)?.headings.some(({ id }) => id === anchor);
    if (!isFound) faults.push(`${source}: ${href} leads to no heading`);
  }

  // The README ends with a table of the pages, in the order for reading.
  const listed = links.filter(({ source }) => source === FRONT).map(({ target }) => target);
  const rank = (/** @type {string} */ source) => listed.lastIndexOf(source) + 1 || Infinity;
  const chapters = docs.toSorted((a, b) => rank(a) - rank(b));
  for (const [source, page] of pages) {
    const contents = [FRONT, ...chapters].map((chapter) => {
      const title = chapter === FRONT ? "Overview" : (pages.get(chapter)?.title ?? chapter);
      return entry(hrefOf(source, chapter), title, chapter === source ? page : undefined);
    });
    const file = join(site, placeOf(source));
    mkdirSync(join(file, ".."), { recursive: true });
    writeFileSync(file, layOut(framed(page, contents.join(""), placeOf(source)), placeOf(source)));
  }
  return faults;
}

/** @param {string} href @param {string} title @param {Rendered} [page] If it is the open one. */
function entry(href, title, page) {
  if (!page) return `<li><a href="${href}">${escapeHtml(title)}</a></li>`;
  const sections = page.headings
    .filter(({ level }) => level === 2)
    .map(({ id, text }) => `<li><a href="#${id}">${escapeHtml(text)}</a></li>`);
  return `<li><a href="${href}" aria-current="page">${escapeHtml(title)}</a><ul>${sections.join("")}</ul></li>`;
}

/** @param {Rendered} page @param {string} contents @param {string} place */
const framed = ({ title, html }, contents, place) => `<!doctype html>
<html lang="en">
  <head>
    <!-- head -->
    <title>${escapeHtml(title)} · rumbo's manual</title>
    <link rel="stylesheet" href="${posix.relative(posix.dirname(place), "css/manual.css")}">
  </head>
  <body>
    <!-- header -->
    <main>
      <a class="button to-contents" href="#manual:contents">Contents</a>
      <article>${html}</article>
      <aside id="manual:contents" aria-label="Contents"><ul>${contents}</ul></aside>
    </main>
  </body>
</html>
`;
