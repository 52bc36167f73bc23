/**
 * Starts the bundled command line. Compiling its JavaScript takes longer than a small build, so V8's compiled code is
 * kept in the cache: for each command, that of the functions which its first good run called.
 */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { configName } from "../config/name.js";
import { installation } from "../installation.js";
import { Cache, stamp } from "../toolchain/cache.js";

const filename = join(installation, "dist", "main.js");
const version = stamp(filename);
const source = readFileSync(filename, "utf8");

const cache = new Cache();
const key = ["code", version, process.execPath, process.version, process.argv[2], existsSync(configName)];
// V8 trusts that the code belongs to the source, so a bundle that was replaced just now gets none.
const isSettled = stamp(filename) === version;
const name = isSettled ? cache.recall<string>(key) : undefined;
const cachedData = name === undefined ? undefined : cache.load(name);
const script = new Script(source, { filename, cachedData });

if (isSettled && (!cachedData || script.cachedDataRejected)) {
  process.on("exit", (status) => {
    try {
      if (status === 0) cache.record(key, { value: cache.store(script.createCachedData()) });
    } catch {
      // The command did its work, and only the next start is slower.
    }
  });
}

script.runInThisContext()(require, filename);
