import { join } from "node:path";
import { defineConfig } from "vitest/config";
import { root, searchPath } from "./scripts/environment.mjs";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    // Many tests compile, and the first of them compiles the runtime too.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    maxConcurrency: 2,
    env: {
      PATH: searchPath,
      FERRULE_CACHE_DIR: process.env.FERRULE_CACHE_DIR ?? join(root, "node_modules", ".cache", "ferrule"),
      PYTHONDONTWRITEBYTECODE: "1",
    },
  },
});
