import type { Entry } from "./entry.js";

export const toolchain = {
  "missing-compiler": {
    severity: "error",
    explanation: "A compiler is needed, and neither the one that was named nor a usual one is on PATH.",
    help: "install gfortran and gcc, or name compilers with --fc and --cc",
  },
  "unsupported-compiler": {
    severity: "error",
    explanation: "The program did not answer as gfortran, LLVM flang, gcc or clang do. Wrappers around those work.",
    help: "name gfortran or flang with --fc, and gcc or clang with --cc",
  },
  "unsupported-system": {
    severity: "error",
    explanation:
      "Packages build for Linux and macOS, on x86-64 and AArch64. On macOS the Fortran compiler must be gfortran: Apple's linker gives no way to catch a `stop` in flang's static run-time library.",
    help: "on Windows, build inside WSL; on macOS, name gfortran with --fc",
  },
  "probe-failed": {
    severity: "error",
    explanation:
      "ferrule learns kinds, sizes and predefined macros by compiling a small file with your flags. The compiler refused it, which usually means a flag that it does not know.",
    help: "check --fflags, --cflags, FFLAGS and CFLAGS",
  },
  "unknown-package": {
    severity: "error",
    explanation: "pkg-config is not installed, or knows no package of the name given to --pkg-config.",
    help: "install pkg-config and the library's development package, or set PKG_CONFIG_PATH",
  },
  "missing-python": {
    severity: "error",
    explanation: "A package is built for one Python: python3 on PATH, unless --python names another.",
    help: "install CPython 3.10 or newer (apt install python3-dev), or name one with --python",
  },
  "missing-python-headers": {
    severity: "error",
    explanation: "An extension is compiled against Python.h, which some systems package apart from Python.",
    help: "install Python's headers (apt install python3-dev)",
  },
  "missing-numpy": {
    severity: "error",
    explanation: "Packages are compiled against NumPy's headers, and need NumPy when they run.",
    help: "run python3 -m pip install numpy",
  },
} satisfies Record<string, Entry>;
