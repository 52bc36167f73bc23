import { readdirSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { renewPackage } from "../../src/build/package-folder.js";
import { emitManifest } from "../../src/emit/build-files/manifest.js";
import { contents, folderWith, writeFiles } from "../support/files.js";

function renew(folder, files: Record<string, string>) {
  const texts = Object.entries(files).map(([path, text]) => ({ path, text }));
  const generated = texts.filter(({ path }) => !path.endsWith(".so"));
  return renewPackage(
    folder,
    [...texts, emitManifest(generated, {})].map(({ path, text }) => ({ path, content: Buffer.from(text) })),
  );
}

function held(folder) {
  const { "ferrule-manifest.json": _, ...files } = contents(folder);
  return files;
}

test("after any series of runs the folder holds the last one's files and the user's own", async () => {
  const version = fc.dictionary(fc.constantFrom("a.py", "b.pyi", "_glue/c.c", "_glue/d.c"), fc.constantFrom("1", "2"));
  const property = fc.asyncProperty(fc.array(version, { maxLength: 4 }), async (versions) => {
    const parent = folderWith();
    const folder = join(parent, "lib");
    await renew(folder, {});
    writeFiles(folder, { "mine/notes.txt": "keep" });
    for (const files of versions) {
      await renew(folder, files);
      expect(held(folder)).toEqual({ ...files, "mine/notes.txt": "keep" });
    }
    expect(readdirSync(parent)).toEqual(["lib"]);
  });
  await fc.assert(property, { seed: 6, numRuns: 25 });
});

test("an unchanged file keeps its time, and a change takes a stale extension with it", async () => {
  const folder = join(folderWith(), "lib");
  await renew(folder, { "a.py": "1", "b.py": "1", "_native.x.so": "code" });
  const time = () => statSync(join(folder, "a.py"), { bigint: true }).mtimeNs;
  const before = time();
  expect(await renew(folder, { "a.py": "1", "b.py": "1" })).toEqual({ written: [], removed: [] });
  expect(await renew(folder, { "a.py": "1", "b.py": "2" })).toEqual({ written: ["b.py"], removed: ["_native.x.so"] });
  expect(time()).toBe(before);
});

test("what ferrule did not write is never replaced", async () => {
  const parent = folderWith({ "folder/__init__.py": "mine", file: "mine" });
  await renew(join(parent, "own"), {});
  writeFiles(parent, { "own/a.py": "mine" });
  const before = contents(parent);
  for (const name of ["folder", "file", "own"]) {
    await expect(renew(join(parent, name), { "a.py": "new" })).rejects.toThrow("ferrule did not write it");
  }
  expect(contents(parent)).toEqual(before);
});

test("runs at the same time leave one of their packages whole", async () => {
  const folder = join(folderWith(), "lib");
  await Promise.all(["1", "2", "3"].map((text) => renew(folder, { "a.py": text, "b.py": text })));
  expect(held(folder)["b.py"]).toBe(held(folder)["a.py"]);
});

test("a run that was killed between its renames loses nothing", async () => {
  const parent = folderWith();
  await renew(join(parent, "lib"), { "a.py": "1" });
  writeFiles(parent, { "lib/notes.txt": "keep", ".lib.ferrule-new/a.py": "2" });
  renameSync(join(parent, "lib"), join(parent, ".lib.ferrule-old"));
  await renew(join(parent, "lib"), { "a.py": "3" });
  expect([readdirSync(parent), held(join(parent, "lib"))]).toEqual([["lib"], { "a.py": "3", "notes.txt": "keep" }]);
});
