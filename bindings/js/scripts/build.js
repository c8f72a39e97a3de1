// Builds dist/: each entry's script and WebAssembly, and the types.
//
//   --quick      slower, larger modules that rebuild in seconds, as with `web/build --quick`
//   --scripts    only the scripts and types, with the modules of the last build

import { execFileSync } from "node:child_process";
import { copyFileSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";

const { quick, scripts } = parseArgs({
  options: { quick: { type: "boolean" }, scripts: { type: "boolean" } },
}).values;

// Only this last step differs from the site's build, so they share their compiled dependencies.
// wasm-bindgen reads the section of features that a full strip would remove.
const RUSTC = ["-Cstrip=debuginfo"];
if (!quick) RUSTC.push("-Copt-level=s", "-Clto=fat", "-Ccodegen-units=1");

const ENTRIES = { rumbo: [], full: ["--features", "full"] };

/** `npm pack` prints the tarball's name, and nothing else should. @param {string[]} command */
function run(...[program = "", ...rest]) {
  execFileSync(program, rest, { stdio: ["ignore", 2, 2] });
}

if (quick) {
  process.env.CARGO_PROFILE_WEB_LTO = "off";
  process.env.CARGO_PROFILE_WEB_INCREMENTAL = "true";
}
process.chdir(fileURLToPath(new URL("..", import.meta.url)));
rmSync("dist", { recursive: true, force: true });

for (const [name, features] of Object.entries(ENTRIES)) {
  if (!scripts)
    run("bash", "../wasm", "rumbo-js", "bindings/js/build", name, ...features, "--", ...RUSTC);
  await build({
    absWorkingDir: process.cwd(),
    entryPoints: [`src/${name}.ts`],
    outfile: `dist/${name}.js`,
    bundle: true,
    format: "esm",
    target: "es2022",
    minify: true,
    keepNames: true,
    // Node prints the whole line of an uncaught error.
    lineLimit: 100,
    // Its `paths` would give both entries the larger glue.
    tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true } },
    alias: { "#glue": `./build/${name}.js` },
    define: { WASM_FILE: JSON.stringify(`./${name}_bg.wasm`) },
  });
  copyFileSync(`build/${name}_bg.wasm`, `dist/${name}_bg.wasm`);
}

run(process.execPath, "node_modules/typescript/bin/tsc", "--project", "src");
rmSync("dist/glue", { recursive: true });
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) {
  copyFileSync(`../../${licence}`, `dist/${licence}`);
}
