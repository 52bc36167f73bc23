/** Every option, once: the library takes these names, and ferrule.yaml the same in snake case. */

import { split } from "shlex";
import * as z from "zod";
import { versionPattern } from "./version.js";

const text = z.string().min(1);
const list = z.array(text);

/** Split as a shell would, and never expanded. */
export const commandLine = z.string().transform((line, context) => {
  try {
    return split(line);
  } catch (error) {
    context.addIssue({ code: "custom", message: (error as Error).message });
    return z.NEVER;
  }
});

export const optionsSchema = z
  .strictObject({
    name: text.describe("The package's name. Default: the stem of the first source path."),
    sources: list.describe("Files, folders and globs."),
    exclude: list.describe("Files, folders and globs to leave out of the sources."),
    output: text.describe("The folder in which the package's folder is made."),
    defines: z.record(text, z.string()).describe("Macros, as -D gives them."),
    undefines: list.describe("Macros to remove, as -U does."),
    includeDirs: list.describe("Folders to search for included files and compiled modules."),
    libraryDirs: list.describe("Folders to search for libraries, when linking and when importing."),
    libraries: list.describe("Libraries to link, as -l names them."),
    pkgConfig: list.describe("Packages whose flags pkg-config supplies."),
    fc: text.describe("The Fortran compiler. Default: FC, else gfortran or flang."),
    cc: text.describe("The C compiler. Default: CC, else cc."),
    fflags: list.describe("Flags for the Fortran compiler. Default: FFLAGS."),
    cflags: list.describe("Flags for the C compiler. Default: CFLAGS."),
    ldflags: list.describe("Flags for the link. Default: LDFLAGS."),
    compileCommands: text.describe("A compile_commands.json that gives flags for each file."),
    python: text.describe("The Python to build for. Default: python3."),
    jobs: z.int().positive().describe("How many compilers run at once. Default: one for each core."),
    openmp: z.boolean().describe("Compile and link with OpenMP."),
    nogil: z.boolean().describe("Release the GIL during calls."),
    only: list.describe("Wrap only the entities whose names match these globs."),
    skip: list.describe("Do not wrap the entities whose names match these globs."),
    topLevel: list.describe("Fortran modules whose contents go on the package itself."),
    contracts: list.describe("Contract files, or folders of them."),
    compile: z.boolean().describe("False if the sources only describe a prebuilt library."),
    target: text.describe("The saved output of `ferrule probe --json`, used in place of a probe."),
    strict: z.boolean().describe("Fail if anything is left out."),
    version: z
      .string()
      .regex(versionPattern, "expected a version such as 1.2.0")
      .describe("The version of the wheel. Default: 0.1.0."),
    backend: z.enum(["meson", "cmake"]).describe("What the generated pyproject.toml builds with. Default: meson."),
  })
  .partial();

export type Options = Readonly<z.output<typeof optionsSchema>>;
