/** What bodies write, call and keep: a whole-program pass over the symbol tables. */
import type { Lowering } from "../fortran/lowering/context.js";
import type { Lowered } from "../fortran/lowering/program.js";
import { allComponents } from "../fortran/scopes/derived-types.js";
import { definitionOf } from "../fortran/scopes/link.js";
import { has, type ObjectSymbol, type TypeSymbol } from "../fortran/scopes/symbols.js";
import { constantBounds, dataOf } from "../fortran/typing/declared.js";
import { recordOf } from "../fortran/typing/expressions.js";
import { bytesOf } from "../fortran/typing/kinds.js";
import type { EntityId, Procedure } from "../ir.js";
import { callbackOf } from "./callbacks.js";
import type { Effects, ProcedureEffects } from "./effects.js";
import { summarizeFlows } from "./escapes.js";
import { append } from "./lists.js";
import { isStatic } from "./reader.js";
import { cellOf, type Flow, type Routine, type Survey, unseen, written } from "./routine.js";

export { surveyBodies } from "./survey.js";

export function callbacksIn(survey: Survey): Lowering["callbackOf"] {
  return (definition, index, declaredExternal) => {
    const [routine, dummy] = [survey.routines.get(definition), definition.dummies[index]];
    return routine && dummy && callbackOf(cellOf(survey, routine, dummy), declaredExternal);
  };
}

export function effectsOf(survey: Survey, { program, symbols }: Lowered, missing: readonly string[]): Effects {
  const routines = [...survey.routines.values()];
  const callers = new Map<Routine, Routine[]>();
  for (const routine of routines) for (const callee of routine.callees) append(callers, callee, routine);
  /** Gives each routine the greatest rank among the starts that it calls, directly or not. */
  const spread = (starts: readonly (readonly [Routine, number])[]): Map<Routine, number> => {
    const ranks = new Map<Routine, number>();
    for (const [start, rank] of starts.toSorted((a, b) => b[1] - a[1])) {
      const stack = [start];
      for (let routine = stack.pop(); routine; routine = stack.pop()) {
        if (ranks.has(routine)) continue;
        ranks.set(routine, rank);
        for (const caller of callers.get(routine) ?? []) stack.push(caller);
      }
    }
    return ranks;
  };
  const flows = summarizeFlows(survey);
  const stores = spread(
    [...flows].flatMap(([routine, summary]) =>
      summary.filter(({ holder }) => holder === "static").map(({ deep }) => [routine, deep ? 2 : 1] as const),
    ),
  );
  const callsBack = spread(routines.filter((routine) => routine.callsBack).map((routine) => [routine, 1]));
  const locals = spread([...callsBack.keys()].map((routine) => [routine, largestLocal(routine)]));

  const places = new Map(missing.map((symbol, index) => [symbol, index]));
  const lacking = spread(
    routines.flatMap((routine) =>
      [...routine.needs].flatMap((symbol) => (places.has(symbol) ? [[routine, places.get(symbol) ?? 0] as const] : [])),
    ),
  );

  const effects: Record<EntityId, ProcedureEffects> = Object.create(null);
  for (const [id, symbol] of symbols) {
    const entity = program.entities[id];
    const definition = symbol.tag === "type" ? undefined : definitionOf(symbol);
    const routine = definition && survey.routines.get(definition);
    if (entity?.tag !== "procedure" || !entity.defined || !routine) continue;
    effects[id] = {
      writes: writesOf(survey, entity, routine),
      keeps: keepsOf(entity, routine, flows.get(routine) ?? []),
      stores: (["nowhere", "static", "heap"] as const)[stores.get(routine) ?? 0] ?? "heap",
      callsBack: callsBack.has(routine),
      largestLocalBytes: locals.get(routine) ?? largestLocal(routine),
      lacks: missing[lacking.get(routine) ?? -1],
    };
  }
  return effects;
}

/** By position, as an interface may name the dummies otherwise than the definition does. */
function writesOf(survey: Survey, { dummies }: Procedure, routine: Routine): ProcedureEffects["writes"] {
  return Object.fromEntries(
    dummies.map(({ name }, index) => {
      const dummy = routine.procedure.dummies[index];
      if (!dummy || has(dummy, "value") || has(dummy, "external") || dummy.intent === "in") return [name, "never"];
      const marks = dummy.intent ? written : cellOf(survey, routine, dummy).marks;
      return [name, marks & written ? "written" : marks & unseen ? "unseen" : "never"];
    }),
  );
}

function keepsOf({ dummies }: Procedure, { procedure }: Routine, summary: readonly Flow[]): string[] {
  return dummies
    .filter(({ type, target, storage }) => type.tag === "procedure" || target || storage === "pointer")
    .filter((dummy) => summary.some(({ source }) => source === procedure.dummies[dummies.indexOf(dummy)]))
    .map(({ name }) => name);
}

function largestLocal({ procedure, blocks }: Routine): number {
  let largest = 0;
  for (const { symbols } of [procedure.inner, ...blocks]) {
    for (const symbol of symbols.values()) {
      if (symbol.tag !== "object" || (!symbol.shape && symbol.type?.tag !== "derived")) continue;
      if (!has(symbol, "dummy") && !has(symbol, "parameter") && !isStatic(symbol))
        largest = Math.max(largest, storageOf(symbol, new Map()));
    }
  }
  return largest;
}

/** Without padding, and 0 where the size is not constant. `sizes` has those of the types seen so far. */
function storageOf(symbol: ObjectSymbol, sizes: Map<TypeSymbol, number>): number {
  const { type, shape, storage } = dataOf(symbol);
  if (storage !== "plain") return 0;
  const record = recordOf(type, symbol.scope);
  if (record && !sizes.has(record)) {
    // A type that contains itself is a mistake, which must not become a loop.
    sizes.set(record, 0);
    sizes.set(
      record,
      allComponents(record).reduce((sum, component) => sum + storageOf(component, sizes), 0),
    );
  }
  const element = (record ? sizes.get(record) : bytesOf(type)) ?? 0;
  return constantBounds(shape)?.reduce((size, { extent }) => size * extent, element) ?? 0;
}
