// Runs the binding tests and the random ones under GCC's AddressSanitizer and UBSan. Arguments replace those two.
import "./setup.mjs";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { quote } from "shlex";
import { run, venv } from "./environment.mjs";

const flags = "-fsanitize=address,undefined -fno-sanitize-recover=all -g1";
// gfortran loads an absent array's descriptor, and never uses it, where it calls a function whose result is an array.
const fortranFlags = `${flags} -fno-sanitize=null`;
const library = (name) => execFileSync("gcc", [`-print-file-name=${name}`], { encoding: "utf8" }).trim();

// Python is not instrumented, so it alone must load the sanitizer first. It frees little at its exit, and
// tests/memory looks for leaks.
const python = join(venv, "bin", "sanitized-python");
const script = `#!/bin/sh
export LD_PRELOAD=${quote(library("libasan.so"))} PYTHONMALLOC=malloc PYTEST_ADDOPTS=--capture=sys
export ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 UBSAN_OPTIONS=print_stacktrace=1
exec ${quote(join(venv, "bin", "python"))} "$@"
`;
writeFileSync(python, script, { mode: 0o755 });

const tests = process.argv.length > 2 ? process.argv.slice(2) : ["tests/bindings", "tests/random"];
run(["vitest", "run", ...tests], { env: { PYTHON: python, FC: `gfortran ${fortranFlags}`, CC: `gcc ${flags}` } });
