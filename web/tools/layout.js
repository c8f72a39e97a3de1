// What every page has. A page asks for it with the comments `<!-- head -->` and `<!-- header -->`.

const LINKS = [
  ["index.html", "Game"],
  ["robot.html", "Robot"],
  ["editor.html", "Editor"],
  ["manual/index.html", "Manual"],
];

/** CodeMirror writes a style sheet into the page. */
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'";

/**
 * @param {string} html
 * @param {string} path The page's, within the site.
 */
export function layOut(html, path) {
  const root = "../".repeat(path.split("/").length - 1);
  const links = LINKS.map(([href = "", text]) => {
    const isCurrent = href.split("/")[0] === path.split("/")[0];
    return `<a href="${root}${href}"${isCurrent ? ' aria-current="page"' : ""}>${text}</a>`;
  });
  const head = `<meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta http-equiv="Content-Security-Policy" content="${POLICY}">
    <meta name="theme-color" content="#070a16">
    <link rel="icon" href="${root}icon.svg">
    <link rel="stylesheet" href="${root}css/site.css">`;
  const header = `<header>
      <a class="brand" href="${root}index.html" aria-label="rumbo">
        <img src="${root}icon.svg" alt="" width="28" height="28">
        <img src="${root}wordmark.svg" alt="" width="87" height="21">
      </a>
      <nav aria-label="Site">${links.join("")}</nav>
    </header>
    <p id="notice" role="alert"></p>`;
  return html.replace("<!-- head -->", head).replace("<!-- header -->", header);
}
