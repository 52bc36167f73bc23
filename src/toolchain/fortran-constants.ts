/**
 * Asks a Fortran compiler for the values of integer constant expressions. They go into an initialized array, which is
 * read back from the object file: nothing runs, so a cross compiler serves too.
 */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fail } from "../source/diagnostic.js";
import { type Cache, readIfPresent } from "./cache.js";
import type { Compiler } from "./compiler.js";
import { runSync } from "./run.js";

export interface ConstantQuery {
  /** Declarations that `uses` hide where they bring the same name. */
  readonly fallbacks: readonly string[];
  readonly uses: readonly string[];
  /** Each is a scalar or an array. */
  readonly expressions: readonly string[];
}

export type ConstantAnswer = { readonly values: number[][] } | { readonly refusal: string };

const marker = 0x0f3e_1d2c_7b5a_4968n;

/** Flags about how the users' own text is read or judged, which would only break ferrule's. */
const textFlags = /^-(std=|W|pedantic|f(fixed|free)-|cpp|nocpp|[DUM]|flto|fsyntax-only|fmax-identifier-length)/;

export function probeFlags(flags: readonly string[]): string[] {
  return flags.filter((flag, index) => !textFlags.test(flag) && !/^-[DU]$/.test(flags[index - 1] ?? ""));
}

function source({ fallbacks, uses, expressions }: ConstantQuery): string {
  const lists = expressions.map((_, index) => `ferrule_${index}`);
  return [
    "module ferrule_probe",
    "integer, parameter :: ferrule_k = selected_int_kind(18)",
    ...fallbacks,
    "contains",
    "subroutine ferrule_ask()",
    ...uses,
    "external :: ferrule_keep",
    ...expressions.map((text, index) => `integer(ferrule_k), parameter :: &\n${lists[index]}(*) = [ &\n${text}]`),
    `integer(ferrule_k), parameter :: ferrule_all(*) = [integer(ferrule_k) :: ${marker}_ferrule_k &`,
    ...lists.map((list) => `, size(${list}), ${list} &`),
    "]",
    "integer(ferrule_k), save :: ferrule_data(size(ferrule_all)) = ferrule_all",
    "call ferrule_keep(ferrule_data)",
    "end subroutine",
    "end module",
    "",
  ].join("\n");
}

/** After the marker, whose bytes also tell the byte order, each list is its length and then its values. */
function decode(object: Buffer, count: number): number[][] | undefined {
  const little = Buffer.alloc(8);
  little.writeBigInt64LE(marker);
  const isLittle = object.includes(little);
  let offset = object.indexOf(isLittle ? little : little.reverse());
  if (offset < 0) return undefined;
  const next = (): number => {
    offset += 8;
    return Number(isLittle ? object.readBigInt64LE(offset) : object.readBigInt64BE(offset));
  };
  return Array.from({ length: count }, () => Array.from({ length: next() }, next));
}

export function compileConstants(
  cache: Cache,
  compiler: Compiler,
  flags: readonly string[],
  query: ConstantQuery,
): ConstantAnswer {
  return cache.inScratch((cwd) => {
    writeFileSync(join(cwd, "probe.f90"), source(query));
    const { ok, stderr } = runSync([...compiler.command, ...probeFlags(flags), "-O0", "-w", "-c", "probe.f90"], {
      cwd,
    });
    if (!ok) return { refusal: stderr.trim() };
    const values = decode(readIfPresent(join(cwd, "probe.o")) ?? Buffer.alloc(0), query.expressions.length);
    return values ? { values } : fail("probe-failed", `${compiler.command.join(" ")} wrote no readable object file`);
  });
}
