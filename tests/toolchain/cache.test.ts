import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Cache } from "../../src/toolchain/cache.js";
import { contents, folderWith } from "../support/files.js";

test("any value comes back under its key, from another instance too", () => {
  const folder = folderWith();
  const property = fc.property(fc.jsonValue(), fc.jsonValue(), (key, value) => {
    new Cache(folder).record(key, { value });
    expect(JSON.stringify(new Cache(folder).recall(key))).toBe(JSON.stringify(value));
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test("a value is forgotten when a watched file changes or appears", () => {
  const folder = folderWith({ a: "1" });
  const cache = new Cache(folderWith());
  let runs = 0;
  const ask = () => cache.remember("key", () => ({ value: ++runs, watched: [join(folder, "a"), join(folder, "b")] }));
  expect([ask(), ask()]).toEqual([1, 1]);
  writeFileSync(join(folder, "a"), "22");
  expect([ask(), ask()]).toEqual([2, 2]);
  writeFileSync(join(folder, "b"), "");
  expect(ask()).toBe(3);
});

test("an entry with any byte changed or cut off counts as absent", () => {
  const cache = new Cache(folderWith());
  cache.record("key", { value: [1, 2, 3] });
  const name = cache.store(Buffer.from("object code"));
  const whole = Object.entries(contents(cache.root));
  const property = fc.property(fc.nat(), fc.boolean(), (place, cut) => {
    for (const [path, text] of whole) {
      const at = place % text.length;
      writeFileSync(join(cache.root, path), text.slice(0, at) + (cut ? "" : `~${text.slice(at + 1)}`));
    }
    expect([cache.recall("key"), cache.load(name)]).toEqual([undefined, undefined]);
  });
  fc.assert(property, { seed: 2, numRuns: 50 });
});

test("pruning removes abandoned scratch folders soon, and unread entries later", () => {
  const cache = new Cache(folderWith());
  cache.store(Buffer.from("object code"));
  cache.makeScratch();
  const leftAfter = (days) => {
    cache.prune(Date.now() + days * 24 * 3600 * 1000);
    return ["files", "scratch"].map((name) => readdirSync(join(cache.root, name)).length);
  };
  expect([leftAfter(0), leftAfter(5), leftAfter(40)]).toEqual([
    [1, 1],
    [1, 0],
    [0, 0],
  ]);
});
