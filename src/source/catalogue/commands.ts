import type { Entry } from "./entry.js";

export const commands = {
  "wrong-usage": {
    severity: "error",
    explanation: "The command line names an unknown command or option, or gives an option a value that it cannot take.",
    help: "run ferrule --help",
  },
  "unknown-code": {
    severity: "error",
    explanation: "ferrule explain takes the code that a diagnostic shows in square brackets.",
    help: "docs/diagnostics.md lists every code",
  },
  "invalid-config": {
    severity: "error",
    explanation:
      "A file of settings (ferrule.yaml, a saved target, compile_commands.json or fpm.toml) has a syntax error, an unknown key or a value of the wrong type.",
    help: "docs/configuration.md lists every key",
  },
  "flag-needs-main-program": {
    severity: "warning",
    explanation:
      "The compiler applies this flag when a Fortran main program starts, and a package has none. Files would be read and written, and exceptions handled, as without it.",
    help: "for byte order, put convert= in the open statements or set GFORTRAN_CONVERT_UNIT (flang: FORT_CONVERT)",
  },
  "unknown-top-level": {
    severity: "warning",
    explanation: "top_level lists a name that no Fortran module of the sources has, so it changes nothing.",
    help: "mend the name, or add the module's source",
  },
  "name-of-standard-module": {
    severity: "warning",
    explanation:
      "The package is named like NumPy or a module of Python's own, so importing it gives the wrong one of the two, to you or to Python.",
    help: "choose another name with -m",
  },
  "no-sources": {
    severity: "error",
    explanation: "No path was given and there is no ferrule.yaml, or a folder or glob holds no Fortran or C source.",
    help: "name source files or folders, or run ferrule init",
  },
  "unknown-suffix": {
    severity: "warning",
    explanation: "A file's language is told by its suffix, and this one belongs to none that ferrule reads.",
    help: "rename it to end in .f, .f90, .F90, .c or .h, or leave it out",
  },
  "main-program-skipped": {
    severity: "note",
    explanation:
      "A file that was found in a folder holds a main program, such as a test or a driver, and no wrapped file needs anything else in it.",
    help: "name the file as a path to wrap its other procedures",
  },
  "nothing-to-wrap": {
    severity: "error",
    explanation: "The sources have no public entity that can be wrapped, or --only and --skip leave none.",
    help: "run ferrule inspect with the same paths to see what is there",
  },
  "left-out": {
    severity: "error",
    explanation: "Under --strict, every public entity must be wrapped or be excluded by --only or --skip.",
    help: "mend the warnings above, exclude those entities with --skip, or drop --strict",
  },
  "module-cycle": {
    severity: "error",
    explanation: "These files use one another's modules in a circle, so no compiler can take any of them first.",
    help: "move what they share to a module in a file of its own",
  },
  "compile-failed": {
    severity: "error",
    explanation: "The compiler refused a file. Its own message follows the diagnostic.",
    help: "mend what the compiler reports; --verbose shows the command",
  },
  "link-failed": {
    severity: "error",
    explanation: "The linker refused the compiled files or a library. Its own message follows the diagnostic.",
    help: "check -L, -l and --ldflags; a static library must be compiled with -fPIC",
  },
  "undefined-symbol": {
    severity: "error",
    explanation:
      "Something calls or declares a procedure that no source and no library defines. The package would fail to import, and leaving out the procedures that need it does not help or is not allowed.",
    help: "add the source that defines it, or its library with -l (such as -llapack -lblas); --skip leaves out a procedure that is only declared",
  },
  "foreign-output": {
    severity: "error",
    explanation:
      "ferrule replaces only what it wrote, and something else stands where the package or a file of it would go.",
    help: "choose another name with -m or another folder with -o",
  },
  "stale-output": {
    severity: "error",
    explanation: "Under --check, the generated folder differs from what the sources and options give now.",
    help: "run ferrule generate and commit the result",
  },
  "system-error": {
    severity: "error",
    explanation:
      "The operating system refused to read or write a file, as when a disk is full or a folder is read-only.",
    help: "check free space and permissions of the output folder and of the cache (FERRULE_CACHE_DIR)",
  },
  "internal-error": {
    severity: "error",
    explanation: "ferrule met a case that it should have handled. This is a fault in ferrule, not in your code.",
    help: "report it with the smallest input that shows it; FERRULE_DEBUG=1 adds the stack trace",
  },
} satisfies Record<string, Entry>;
