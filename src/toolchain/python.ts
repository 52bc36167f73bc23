import { closeSync, openSync, readSync } from "node:fs";
import { dirname, join } from "node:path";
import { fail } from "../source/diagnostic.js";
import { type Cache, type Computed, stamp } from "./cache.js";
import { findProgram } from "./programs.js";
import { runSync } from "./run.js";

export interface Python {
  readonly executable: string;
  readonly version: readonly [major: number, minor: number];
  /** Such as `.cpython-311-x86_64-linux-gnu.so`. */
  readonly extensionSuffix: string;
  /** The parts of a wheel's tag, such as `cp311-cp311` and `linux_x86_64`. */
  readonly abiTag: string;
  readonly platformTag: string;
  readonly numpyVersion: string;
  readonly standardModules: readonly string[];
  /** Python's headers, then NumPy's. */
  readonly includeDirs: readonly string[];
  /** For cache keys: it differs once the headers are replaced. */
  readonly identity: string;
}

const oldest = 10;

// NumPy is found but not imported, which would take longer than the rest of a small build.
const query = `
import sys
sys.path[:] = [entry for entry in sys.path if entry]
import importlib.util, json, os, site, sysconfig
spec = importlib.util.find_spec("numpy")
numpy = os.path.dirname(spec.origin) if spec and spec.origin else ""
headers = [os.path.join(numpy, core, "include") for core in ("_core", "core")] if numpy else []
version = {}
if numpy:
    with open(os.path.join(numpy, "version.py")) as file:
        exec(file.read(), version)
include = sysconfig.get_path("include")
print(json.dumps({
    "implementation": sys.implementation.name,
    "version": sys.version_info[:2],
    "abiFlags": sys.abiflags,
    "platform": sysconfig.get_platform(),
    "extensionSuffix": sysconfig.get_config_var("EXT_SUFFIX"),
    "include": include if os.path.exists(os.path.join(include, "Python.h")) else None,
    "numpyInclude": next(filter(os.path.isdir, headers), None),
    "numpyVersion": version.get("version"),
    "standardModules": sorted(getattr(sys, "stdlib_module_names", [])),
    "searchPath": [*sys.path, site.getusersitepackages()],
}))
`;

interface Answer {
  readonly implementation: string;
  readonly version: [number, number];
  readonly abiFlags: string;
  readonly platform: string;
  readonly extensionSuffix: string;
  readonly include: string | null;
  readonly numpyInclude: string | null;
  readonly numpyVersion: string;
  readonly searchPath: string[];
  readonly standardModules: string[];
}

export function findPython(cache: Cache, wanted = "python3"): Python {
  const found = findProgram(wanted) ?? fail("missing-python", `the Python ${wanted} was not found`);
  // A shim, such as pyenv's, picks an interpreter anew on each run.
  const executable = isScript(found) ? ask(found, ["-ISc", "import sys; print(sys.executable)"]) : found;
  const { HOME, PYTHONHOME, PYTHONPATH, PYTHONNOUSERSITE, PYTHONUSERBASE } = process.env;
  const surroundings = [HOME, PYTHONHOME, PYTHONNOUSERSITE, PYTHONUSERBASE, PYTHONPATH && [PYTHONPATH, process.cwd()]];
  return cache.remember(["python", executable, stamp(executable), surroundings, query], () => describe(executable));
}

function isScript(path: string): boolean {
  const start = Buffer.alloc(2);
  const file = openSync(path, "r");
  readSync(file, start);
  closeSync(file);
  return start.toString() === "#!";
}

/** The last line printed: a site's start-up code may print others. */
function ask(executable: string, args: readonly string[]): string {
  const { ok, stdout, stderr } = runSync([executable, ...args]);
  const answer = stdout.trim().split("\n").at(-1);
  if (ok && answer) return answer;
  const notes = stderr.trim() ? [{ message: stderr.trim() }] : [];
  return fail("missing-python", `${executable} does not run as Python 3`, undefined, { notes });
}

function describe(executable: string): Computed<Python> {
  const line = ask(executable, ["-c", query]);
  if (!line.startsWith("{")) fail("missing-python", `${executable} does not run as Python 3`);
  const { include, numpyInclude, version, extensionSuffix, numpyVersion, ...answer }: Answer = JSON.parse(line);
  if (answer.implementation !== "cpython" || version[1] < oldest) {
    fail("missing-python", `${executable} is ${answer.implementation} ${version.join(".")}, not CPython 3.${oldest}+`);
  }
  if (!include) {
    fail("missing-python-headers", `${executable} has no Python.h`, undefined, {
      help: `install Python's headers (apt install python${version.join(".")}-dev)`,
    });
  }
  if (!numpyInclude) {
    fail("missing-numpy", `${executable} has no NumPy`, undefined, { help: `run ${executable} -m pip install numpy` });
  }
  const headers = [join(include, "patchlevel.h"), join(numpyInclude, "numpy", "_numpyconfig.h")];
  const tag = `cp${version.join("")}`;
  return {
    value: {
      executable,
      version,
      extensionSuffix,
      abiTag: `${tag}-${tag}${answer.abiFlags}`,
      platformTag: answer.platform.replace(/[-.]/g, "_"),
      numpyVersion,
      standardModules: answer.standardModules,
      includeDirs: [include, numpyInclude],
      identity: JSON.stringify([version, numpyVersion, headers.map(stamp)]),
    },
    watched: [...headers, ...answer.searchPath, join(dirname(dirname(executable)), "pyvenv.cfg")],
  };
}
