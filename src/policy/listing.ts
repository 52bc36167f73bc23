/** Fills one namespace or class with entries, and the report with what became of each. */
import picomatch from "picomatch";
import type { Program } from "../semantics/ir.js";
import { type Diagnostic, diagnostic } from "../source/diagnostic.js";
import type { Position } from "../source/source-map.js";
import type { PlannedFunction } from "./functions.js";
import { pythonName } from "./names.js";
import type { EntityKind, Entry, MemberPlan } from "./plan.js";
import { attempt, type PolicyOptions } from "./planner.js";

/** A report entry whose signature is written once all the tables are complete. */
export type Outcome = { readonly name: string; readonly kind: EntityKind; readonly at: Position } & (
  | { readonly entry: Entry }
  | { readonly refusal: Diagnostic }
);

export interface Selection {
  isSkipped(path: readonly string[]): boolean;
  isSelected(path: readonly string[]): boolean;
}

/** A glob may match one name along the path, or the dotted path down to it. Letter case counts only in C. */
export function selectionOf({ only, skip }: PolicyOptions, { globals, entities }: Program): Selection {
  const inC = new Set(globals.flatMap(({ name, entity }) => (entities[entity]?.c ? pythonName(name) : [])));
  const matcher = (globs: readonly string[]): ((path: readonly string[]) => boolean) => {
    if (globs.length === 0) return () => false;
    const exactly = picomatch([...globs], { dot: true });
    const inAnyCase = picomatch([...globs], { dot: true, nocase: true });
    return (path) => {
      const matches = inC.has(path[0] ?? "") ? exactly : inAnyCase;
      return path.some((_, end) =>
        path.slice(0, end + 1).some((_name, start) => matches(path.slice(start, end + 1).join("."))),
      );
    };
  };
  const isSkipped = matcher(skip);
  const isWanted = matcher(only);
  return { isSkipped, isSelected: (path) => !isSkipped(path) && (only.length === 0 || isWanted(path)) };
}

export class Listing {
  readonly entries: Entry[] = [];
  readonly outcomes: Outcome[] = [];
  readonly #holders = new Map<string, { readonly at: Position | undefined; readonly identity: unknown }>();

  constructor(
    readonly path: readonly string[],
    readonly accepts: (path: readonly string[]) => boolean,
  ) {}

  /** For a name that something other than an entry has, such as a submodule. */
  reserve(name: string, at?: Position): void {
    this.#holders.set(name, { at, identity: undefined });
  }

  has(name: string): boolean {
    return this.#holders.has(name);
  }

  /** `identity` tells a second export of one entity from a clash. Gives whether the entry is there. */
  add(name: string, kind: EntityKind, at: Position, identity: unknown, plan: () => Entry): boolean {
    const holder = this.#holders.get(name);
    if (!this.accepts([...this.path, name])) return false;
    if (holder?.identity === identity) return true;
    const notes = holder?.at === undefined ? [] : [{ message: "the first is here", at: holder.at }];
    const outcome = holder
      ? { refusal: diagnostic("name-clash", `the name '${name}' is taken`, at, { notes }) }
      : attempt(plan);
    if ("refusal" in outcome) {
      this.#record(name, kind, at, outcome);
      return false;
    }
    this.#holders.set(name, { at, identity });
    this.entries.push(outcome.value);
    if (outcome.value.tag !== "namespace") this.#record(name, kind, at, { entry: outcome.value });
    return true;
  }

  addMember(name: string, kind: EntityKind, at: Position, identity: unknown, plan: () => MemberPlan): boolean {
    return this.add(name, kind, at, identity, () => ({ tag: "member", name, key: plan().key }));
  }

  addFunction(name: string, kind: EntityKind, at: Position, identity: unknown, plan: () => PlannedFunction): void {
    let planned: PlannedFunction | undefined;
    this.add(name, kind, at, identity, () => {
      planned = plan();
      return { tag: "function", name, key: planned.plan.key };
    });
    if (planned) this.noteOmitted(name, kind, at, planned);
  }

  noteOmitted(name: string, kind: EntityKind, at: Position, { omitted }: Pick<PlannedFunction, "omitted">): void {
    for (const { name: specific, refusal } of omitted) this.#record(`${name}(${specific})`, kind, at, { refusal });
  }

  #record(name: string, kind: EntityKind, at: Position, result: { entry: Entry } | { refusal: Diagnostic }): void {
    this.outcomes.push({ name: [...this.path, name].join("."), kind, at, ...result });
  }
}
