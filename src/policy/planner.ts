import type { Contract } from "../semantics/contracts/contract.js";
import type { Effects } from "../semantics/effects/effects.js";
import type { Entity, EntityId, Program, RecordType } from "../semantics/ir.js";
import type { Overrides } from "../semantics/override.js";
import { type Diagnostic, DiagnosticError } from "../source/diagnostic.js";
import type { FortranTarget } from "../toolchain/target.js";
import { Keys, pythonName } from "./names.js";
import type { Access, CallbackPlan, FunctionPlan, Key, MemberPlan, Twin } from "./plan.js";

export interface PolicyInput {
  readonly program: Program;
  readonly effects: Effects;
  /** What directives and attributes say. */
  readonly overrides?: Overrides;
  readonly contract?: Contract | undefined;
  readonly target: FortranTarget;
}

/** What a build has found that no source tells. The entities concerned are left out. */
export interface Setbacks {
  readonly missingSymbols?: readonly string[];
  /** By the key of a shim or a callback, what the compiler said of it. */
  readonly rejectedShims?: Readonly<Record<string, string>>;
}

export interface PolicyOptions extends Setbacks {
  readonly name: string;
  readonly topLevel: readonly string[];
  readonly only: readonly string[];
  readonly skip: readonly string[];
  readonly nogil: boolean;
  readonly openmp: boolean;
  readonly prebuilt: boolean;
}

/** The input, and the plan's tables while they grow. Entities are planned when first needed, and once. */
export class Planner {
  readonly keys = new Keys();
  readonly functions: Record<Key, FunctionPlan> = {};
  readonly members: Record<Key, MemberPlan> = {};
  readonly callbacks: Record<Key, CallbackPlan> = {};
  readonly twins: Record<EntityId, Twin> = {};
  readonly accesses: Record<EntityId, Access> = {};
  /** The C structs that have been named. */
  readonly structs = new Map<EntityId, Key>();
  readonly records: readonly RecordType[];
  readonly #outcomes = new Map<string, unknown>();

  constructor(
    readonly input: PolicyInput,
    readonly options: PolicyOptions,
  ) {
    for (const module of input.program.modules) {
      for (const { name, entity } of module.exports) {
        const isHome = this.entity(entity).module === module.name;
        if (isHome || !this.accesses[entity]) this.accesses[entity] = { module: module.name, name };
      }
    }
    this.records = Object.values(input.program.entities).filter((entity) => entity.tag === "record");
  }

  entity<Tag extends Entity["tag"] = Entity["tag"]>(id: EntityId, tag?: Tag): Extract<Entity, { tag: Tag }> {
    const entity = this.input.program.entities[id];
    if (!entity || (tag && entity.tag !== tag)) throw new Error(`the program has no ${tag ?? "entity"} ${id}`);
    return entity as Extract<Entity, { tag: Tag }>;
  }

  /** Gives what `plan` gave the first time for this topic, or refuses again as it did. */
  once<T>(topic: string, plan: () => T): T {
    if (!this.#outcomes.has(topic)) {
      const outcome = attempt(plan);
      this.#outcomes.set(topic, "refusal" in outcome ? new DiagnosticError(outcome.refusal) : outcome.value);
    }
    const outcome = this.#outcomes.get(topic);
    if (outcome instanceof DiagnosticError) throw outcome;
    return outcome as T;
  }

  /** The Python name of an entity or a member, which a contract may change. Undefined if it hides it. */
  nameOf(key: string, native: string): string | undefined {
    const naming = this.input.contract?.namings[key];
    return naming?.hidden ? undefined : (naming?.name ?? pythonName(native));
  }

  docOf(record: RecordType): string {
    return this.input.contract?.namings[record.id]?.doc ?? record.doc;
  }

  /** The Python namespace that holds a module's contents. */
  namespaceOf(module: string | undefined): string {
    const { name, topLevel } = this.options;
    const isOnPackage = [name, ...topLevel].some((other) => other.toLowerCase() === module);
    return module === undefined || isOnPackage ? "" : pythonName(module);
  }
}

/** One refusal leaves out one entity. */
export function attempt<T>(plan: () => T): { readonly value: T } | { readonly refusal: Diagnostic } {
  try {
    return { value: plan() };
  } catch (error) {
    if (error instanceof DiagnosticError) return { refusal: error.diagnostic };
    throw error;
  }
}

export function unlessRefused<T>(plan: () => T): T | undefined {
  const outcome = attempt(plan);
  return "value" in outcome ? outcome.value : undefined;
}

/** The names whose value is true, in order. */
export function flagsOf<Flag extends string>(conditions: Readonly<Partial<Record<Flag, boolean>>>): Flag[] {
  const flags: Flag[] = [];
  for (const flag in conditions) if (conditions[flag]) flags.push(flag);
  return flags;
}
