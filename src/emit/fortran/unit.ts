/** One file of Fortran glue. Its own names start with `fr_` or `ferrule_`, and the user's come in under such names. */
import { Keys } from "../../policy/names.js";
import type { Access, Key, Plan } from "../../policy/plan.js";
import type { EntityId } from "../../semantics/ir.js";
import { banner } from "../symbols.js";

export type Lines = readonly string[];

export function indent(lines: Lines): string[] {
  return lines.map((line) => (line ? `  ${line}` : line));
}

export function when(condition: string | undefined, lines: Lines, otherwise: Lines = []): Lines {
  if (condition === undefined || lines.length + otherwise.length === 0) return lines;
  const [only] = lines;
  if (only && lines.length === 1 && otherwise.length === 0 && !only.startsWith("if "))
    return [`if (${condition}) ${only}`];
  return [
    `if (${condition}) then`,
    ...indent(lines),
    ...(otherwise.length > 0 ? ["else", ...indent(otherwise)] : []),
    "end if",
  ];
}

const longestLine = 120;

/** Glue has no string with a comma and a blank in it, so a line can be broken at any. */
function continued(line: string): string {
  const at = line.length > longestLine ? line.lastIndexOf(", ", longestLine - 3) : -1;
  if (at < 0) return line;
  return `${line.slice(0, at)}, &\n${continued(`        ${line.slice(at + 2)}`)}`;
}

const runtimeNames = `c_ptr, c_funptr, c_null_ptr, c_null_funptr, c_bool, c_loc, c_funloc, c_f_pointer, c_f_procpointer, \
fr_place, fr_box, fr_holder, fr_describe, fr_describe_scalar, fr_describe_object, fr_give, fr_give_place, fr_give_address, \
fr_give_holder, fr_lend, fr_swap, fr_call_back, fr_call_deferred, fr_fill, fr_release_place`;

export class Unit {
  readonly types: string[] = [];
  readonly procedures: string[] = [];
  /** Those that its procedures mention, and that it must therefore define. */
  readonly callbacks = new Set<Key>();
  /** The abstract classes whose proxy it declares. Only the first file has any. */
  readonly proxies = new Set<Key>();
  readonly twins = new Set<EntityId>();
  readonly copiers = new Set<EntityId>();
  readonly #aliases = new Map<string, Map<string, string>>();
  readonly #keys = new Keys();

  constructor(readonly plan: Plan) {}

  /** Reading a module's file is slow, so all names come in once, at the top. */
  nameOf({ module, name }: Access): string {
    const aliases = this.#aliases.get(module) ?? new Map<string, string>();
    const alias = aliases.get(name) ?? `fr_u_${this.#keys.make(name)}`;
    this.#aliases.set(module, aliases.set(name, alias));
    return alias;
  }

  entity(id: EntityId): string {
    const access = this.plan.accesses[id];
    if (!access) throw new Error(`the plan has no way to ${id}`);
    return this.nameOf(access);
  }

  trampoline(key: Key): string {
    this.callbacks.add(key);
    return `fr_${key}`;
  }

  addProcedure(lines: Lines): void {
    this.procedures.push("", ...lines);
  }

  text(name: string): string {
    const uses = [...this.#aliases].flatMap(([module, aliases]) =>
      [...aliases].map(([used, alias]) => `use ${module}, only: ${alias} => ${used}`),
    );
    const head = [`use ferrule_runtime, only: ${runtimeNames}`, ...uses, "implicit none", "private", ...this.types];
    const lines = [
      `! ${banner}`,
      `module ${name}`,
      ...indent(head),
      "contains",
      ...indent(this.procedures),
      "end module",
      "",
    ];
    return lines.map(continued).join("\n");
  }
}
