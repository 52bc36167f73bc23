// Bundles the command line and the library into dist/. With --types it also writes the type declarations.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { build } from "esbuild";
import { root, run } from "./environment.mjs";

/** By rename, so that a ferrule that starts meanwhile finds a whole file. */
function replace(name, text) {
  const path = join(root, "dist", name);
  if (existsSync(path) && readFileSync(path, "utf8") === text) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  renameSync(`${path}.${process.pid}`, path);
}

async function bundle(entry, options) {
  const usual = { absWorkingDir: root, bundle: true, platform: "node", target: "node20", write: false };
  const { outputFiles } = await build({ ...usual, entryPoints: [entry], ...options }).catch(() => process.exit(1));
  return outputFiles[0].text;
}

// Node starts CommonJS sooner than an ES module.
const commonJs = { format: "cjs", define: { "import.meta.url": "bundleUrl" } };
const prologue = '"use strict"; const bundleUrl = require("node:url").pathToFileURL(__filename);';
// Its ES module would load a second picomatch from the disk at each start.
const alias = { fdir: createRequire(createRequire(import.meta.url).resolve("tinyglobby")).resolve("fdir") };

const [main, launcher, library] = await Promise.all([
  bundle("src/cli/main.ts", { ...commonJs, alias, minifyWhitespace: true, lineLimit: 200 }),
  bundle("src/cli/launch.ts", commonJs),
  bundle("src/index.ts", { format: "esm", packages: "external" }),
]);
replace("package.json", '{ "type": "commonjs" }\n');
replace("main.js", `(function (require, __filename) { ${prologue}\n${main}})\n`);
replace("cli.js", `#!/usr/bin/env node\n${prologue}\n${launcher}`);
replace("index.mjs", library);

if (process.argv.includes("--types")) {
  run(["tsc", "--declaration", "--emitDeclarationOnly", "--noCheck", "--outDir", "dist/types"]);
  replace("types/package.json", '{ "type": "module" }\n');
}
