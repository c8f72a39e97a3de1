// Writes dist/ from site/ and the docs, and from the module that web/build has put in generated/.

import { cp, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { layOut } from "./layout.js";
import { writeManual } from "./manual.js";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

// The folder itself stays, since a server may be running in it.
await mkdir("dist", { recursive: true });
for (const name of await readdir("dist")) await rm(join("dist", name), { recursive: true });

for (const name of await readdir("site")) {
  const [from, to] = [join("site", name), join("dist", name)];
  if (name.endsWith(".html")) await writeFile(to, layOut(await readFile(from, "utf8"), name));
  else if (name !== "js") await cp(from, to, { recursive: true });
}
await cp("generated/rumbo_bg.wasm", "dist/rumbo.wasm");

const { metafile } = await build({
  absWorkingDir: process.cwd(),
  entryPoints: ["site/js/*-page.js", "site/js/worker.js"],
  outdir: "dist/js",
  bundle: true,
  format: "esm",
  minify: true,
  sourcemap: true,
  metafile: true,
  logLevel: "warning",
});

// The bundled packages ask that their notices go with them.
const bundled = Object.keys(metafile.inputs)
  .join("\n")
  .match(/^node_modules\/(@[^/]+\/)?[^/]+/gm);
const notices = [...new Set(bundled)].map(
  async (folder) =>
    `${relative("node_modules", folder)}\n\n${await readFile(join(folder, "LICENSE"), "utf8")}`,
);
await writeFile("dist/js/licences.txt", (await Promise.all(notices)).join("\n\n"));

for (const fault of writeManual("..", "dist")) {
  console.error(`error: ${fault}`);
  process.exitCode = 1;
}
