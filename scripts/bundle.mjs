// Bundles the command line and the library into dist/. With --types it also writes the type declarations.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
const shared = {
  absWorkingDir: root,
  bundle: true,
  platform: "node",
  target: "node20",
  write: false,
  logLevel: "warning",
};

/** By rename, so that a ferrule that starts meanwhile finds a whole file. */
function replace(path, contents) {
  if (existsSync(path) && readFileSync(path).equals(contents)) return;
  writeFileSync(`${path}.${process.pid}`, contents, { mode: path.endsWith("cli.js") ? 0o755 : 0o644 });
  renameSync(`${path}.${process.pid}`, path);
}

const results = await Promise.all([
  build({
    ...shared,
    entryPoints: ["src/cli/main.ts"],
    outfile: "dist/cli.js",
    format: "esm",
    banner: {
      js: '#!/usr/bin/env node\nimport { createRequire as makeRequire } from "node:module";\nconst require = makeRequire(import.meta.url);',
    },
  }),
  build({ ...shared, entryPoints: ["src/index.ts"], outfile: "dist/index.js", format: "esm", packages: "external" }),
]).catch(() => process.exit(1));

mkdirSync(join(root, "dist"), { recursive: true });
for (const { path, contents } of results.flatMap(({ outputFiles }) => outputFiles)) replace(path, contents);

if (process.argv.includes("--types")) {
  const options = ["--declaration", "--emitDeclarationOnly", "--noCheck", "--outDir", "dist/types"];
  execFileSync("npx", ["tsc", ...options], { cwd: root, stdio: "inherit" });
}
