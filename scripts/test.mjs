// Sets up, then runs the tests. Arguments go to vitest.
import "./setup.mjs";
import { run } from "./environment.mjs";

run(["vitest", "run", ...process.argv.slice(2)]);
