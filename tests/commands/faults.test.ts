import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import {
  cli,
  codes,
  contents,
  ferrule,
  folderWith,
  moduleGiving,
  printed,
  python,
  report,
  run,
  writeFiles,
} from "../support/command.js";

const args = ["build", "m.f90", "-m", "lib"];
const warm = folderWith();
const value = (folder) => printed(folder, "import lib; print(lib.m.m_value())");

beforeAll(async () => {
  await ferrule(folderWith({ "m.f90": moduleGiving("m", 0) }), args, { FERRULE_CACHE_DIR: warm });
});

/** A package that gives 1, whose source now gives 2 and has one more name, with a cache of its own. */
async function outdated() {
  const folder = folderWith({ "m.f90": moduleGiving("m", 1) });
  const env = { FERRULE_CACHE_DIR: folderWith() };
  cpSync(warm, env.FERRULE_CACHE_DIR, { recursive: true });
  await ferrule(folder, args, env);
  writeFiles(folder, { "m.f90": moduleGiving("m", 2, "integer :: added") });
  return { folder, env };
}

test("a build that is killed at any moment leaves the old package or the new", async () => {
  const { folder, env } = await outdated();
  const old = contents(join(folder, "lib"));
  const seen = [];
  for (let delay = 40, ended = false; !ended; delay *= 1.25) {
    const options = { cwd: folder, env: { ...process.env, ...env }, detached: true, stdio: "ignore" } as const;
    const child = spawn(process.execPath, [cli, ...args, "--python", python], options);
    const timer = setTimeout(() => process.kill(-child.pid, "SIGKILL"), delay);
    ended = (await once(child, "exit"))[1] === null;
    clearTimeout(timer);
    if (readdirSync(folder).includes("lib")) seen.push(contents(join(folder, "lib")));
  }
  expect(await value(folder)).toBe("2");
  for (const state of seen) expect([old, seen.at(-1)]).toContainEqual(state);
});

test("a disk that takes no more leaves the package whole, and the next build is right", async () => {
  const { folder, env } = await outdated();
  const limited = () =>
    run(
      ["sh", "-c", 'ulimit -f 16; exec "$@"', "-", process.execPath, cli, ...args, "--python", python, "--json"],
      folder,
      env,
    );
  const before = contents(folder);
  expect((await limited()).status).toBe(1);
  // With everything in the cache, it is the package's own files that do not fit.
  await ferrule(folder, [...args, "-o", folderWith()], env);
  expect(codes(JSON.parse((await limited()).stdout))).toEqual(["system-error"]);
  expect(contents(folder)).toEqual(before);
  await ferrule(folder, args, env);
  expect(await value(folder)).toBe("2");
});

test("a damaged cache costs only time", async () => {
  const { folder, env } = await outdated();
  const stored = Object.entries(contents(env.FERRULE_CACHE_DIR));
  const damaged = stored
    .filter((_, index) => index % 2)
    .map(([path, text]) => [path, Buffer.from(text.slice(0, -9), "latin1")]);
  writeFiles(env.FERRULE_CACHE_DIR, Object.fromEntries(damaged));
  expect([(await report(folder, args, env)).diagnostics, await value(folder)]).toEqual([[], "2"]);
});

test("builds at the same time all succeed", async () => {
  const { folder, env } = await outdated();
  const builds = await Promise.all([1, 2, 3].map(() => report(folder, args, env)));
  expect([builds.flatMap(codes), await value(folder), readdirSync(folder)]).toEqual([[], "2", ["lib", "m.f90"]]);
});

test("a process that has imported the package goes on with it through a rebuild", async () => {
  const { folder, env } = await outdated();
  const command = JSON.stringify([process.execPath, cli, ...args, "--python", python]);
  const code = `import lib, subprocess; subprocess.run(${command}, check=True, capture_output=True); print(lib.m.m_value())`;
  expect([(await run([python, "-c", code], folder, env)).stdout, await value(folder)]).toEqual(["1\n", "2"]);
});

test("a header that only the compiler reads, edited meanwhile, does not poison the cache", async () => {
  const edit = 'case "$*" in *-MD*) echo "#define VALUE 2" > "$(dirname "$0")/value.hpp" ;; esac';
  const folder = folderWith({
    "m.f90": "module m\ninterface\ninteger function given() bind(c)\nend\nend interface\nend\n",
    "given.cpp": '#include "value.hpp"\nextern "C" int given() { return VALUE; }\n',
    "value.hpp": "#define VALUE 1\n",
    cxx: `#!/bin/sh\nc++ "$@" || exit\n${edit}\n`,
  });
  const build = () => ferrule(folder, [...args, "given.cpp"], { CXX: "./cxx", FERRULE_CACHE_DIR: warm });
  await build();
  await build();
  expect(await printed(folder, "import lib; print(lib.m.given())")).toBe("2");
});

test("a changed file of flags compiles again", async () => {
  const folder = folderWith({ "m.f90": moduleGiving("m", "merge(1, 2, len('\\n') == 1)"), flags: "-fbackslash" });
  const build = () => ferrule(folder, [...args, "--fflags=@flags"], { FERRULE_CACHE_DIR: warm });
  await build();
  expect(await value(folder)).toBe("1");
  writeFiles(folder, { flags: "-O1" });
  await build();
  expect(await value(folder)).toBe("2");
});

test("a source that is edited after it was read gives no package with the old glue", async () => {
  const folder = folderWith({
    "m.f90": "integer function given()\ngiven = 1\nend\n",
    "new.txt": "integer function given(n)\ngiven = n\nend\n",
    // The C compiler is first asked for once the glue is written.
    cc: '#!/bin/sh\ncd "$(dirname "$0")" && [ -e new.txt ] && mv new.txt m.f90\ncd "$OLDPWD" && exec cc "$@"\n',
  });
  const { stderr } = await ferrule(folder, [...args, "--cc", "./cc"], { FERRULE_CACHE_DIR: warm });
  expect([stderr, readdirSync(folder)]).toEqual([expect.stringContaining("m.f90 changed while"), ["cc", "m.f90"]]);
});

test("a source that is edited while it compiles does not poison the cache", async () => {
  const { folder, env } = await outdated();
  const edit = `case "$*" in *${folder}/m.f90*) [ -e "$0.done" ] || { touch "$0.done"; sed -i s/2/3/ ${folder}/m.f90; } ;; esac`;
  writeFiles(folder, { fc: `#!/bin/sh\n${edit}\nexec ${process.env.FC ?? "gfortran"} "$@"\n` });
  expect((await ferrule(folder, [...args, "--fc", "./fc"], env)).stderr).toContain(
    "changed while it was being compiled",
  );
  writeFiles(folder, { "m.f90": moduleGiving("m", 2, "integer :: added") });
  await ferrule(folder, [...args, "--fc", "./fc"], env);
  expect(await value(folder)).toBe("2");
});
