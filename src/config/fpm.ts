/** Reads what matters to ferrule from the manifest of the Fortran package manager. */
import { parse } from "smol-toml";
import * as z from "zod";
import type { SourceMap } from "../source/source-map.js";
import { readDataFile } from "./data-file.js";
import { type Options, optionsSchema } from "./schema.js";

const oneOrMore = z.union([z.array(z.string()), z.string().transform((item) => [item])]).optional();

const schema = z.object({
  name: z.string(),
  version: z.string().optional(),
  library: z.object({ "source-dir": z.string().optional(), "include-dir": oneOrMore }).optional(),
  build: z.object({ link: oneOrMore }).optional(),
  fortran: z.object({ "source-form": z.string().optional() }).optional(),
  preprocess: z.object({ cpp: z.object({ macros: oneOrMore }).optional() }).optional(),
  dependencies: z.record(z.string(), z.union([z.string(), z.object({ path: z.string().optional() })])).optional(),
});

export function readFpmManifest(sources: SourceMap, path: string): Options {
  const {
    name,
    version,
    library,
    build,
    fortran,
    preprocess,
    dependencies = {},
  } = readDataFile(sources, path, {
    parse,
    schema,
    help: "mend it until fpm accepts it",
  });
  const macros = (preprocess?.cpp?.macros ?? []).map((macro) =>
    macro.replace("{version}", version ?? "").split(/=(.*)/s),
  );
  const local = Object.values(dependencies).flatMap((found) =>
    typeof found === "object" && found.path ? [`${found.path}/src`] : [],
  );
  return {
    name,
    sources: [library?.["source-dir"] ?? "src", ...local],
    ...(library?.["include-dir"] && { includeDirs: library["include-dir"] }),
    defines: Object.fromEntries(macros.map(([macro, body = "1"]) => [macro, body])),
    libraries: [...(build?.link ?? []), ...("blas" in dependencies ? ["blas"] : [])],
    fflags: [
      ...(preprocess?.cpp ? ["-cpp"] : []),
      ...(fortran?.["source-form"] === "fixed" ? ["-ffixed-form"] : []),
      ...(fortran?.["source-form"] === "free" ? ["-ffree-form"] : []),
    ],
    openmp: "openmp" in dependencies || undefined,
    // fpm also takes the name of a file here.
    version: optionsSchema.shape.version.safeParse(version).data,
  };
}
