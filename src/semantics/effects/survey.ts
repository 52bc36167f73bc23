/** Reads the bodies that matter, and all that they call. */
import { attempt } from "../../source/attempt.js";
import { definitionOf, withContained } from "../fortran/scopes/link.js";
import { resolve, resolveProcedure } from "../fortran/scopes/resolve.js";
import { type AnySymbol, has, type ObjectSymbol, type ProcedureSymbol, type Scope } from "../fortran/scopes/symbols.js";
import { readBody } from "./bodies.js";
import { routineOf, type Survey } from "./routine.js";
import { isAbstract, TypeFacts } from "./type-facts.js";

export function surveyBodies(units: readonly Scope[], allMatter: boolean): Survey {
  const scopes = units.flatMap(withContained);
  const survey: Survey = {
    types: new TypeFacts(scopes),
    operators: new Set(
      scopes.flatMap(genericNames).flatMap((name) => /^(?:operator|assignment)\((.*)\)$/.exec(name)?.[1] ?? []),
    ),
    routines: new Map(),
    cells: new Map(),
    addressed: new Set(),
    cutBodies: new Map(),
  };
  let pointers = false;
  for (const { symbols } of scopes) {
    for (const symbol of symbols.values()) {
      pointers ||= symbol.tag === "type" && isAbstract(symbol);
      for (const object of pointersIn(symbol)) {
        pointers = true;
        const target = initialTarget(object);
        if (target) survey.addressed.add(target);
      }
    }
  }
  // Where there are pointers, any procedure may store one or call through one.
  for (const procedure of scopes.flatMap(({ headings }) => headings)) {
    if (allMatter || pointers || procedure.dummies.some(raisesQuestion)) routineOf(survey, procedure);
  }
  // Reading a body asks for its callees, and the loop reaches those too.
  for (const routine of survey.routines.values()) readBody(survey, routine);
  return survey;
}

function genericNames({ generics, symbols }: Scope): string[] {
  const names = [...generics.keys()];
  for (const symbol of symbols.values()) {
    if (symbol.tag === "type")
      for (const binding of symbol.node.bindings) if (binding.tag === "generic") names.push(binding.name);
  }
  return names;
}

const none: readonly ObjectSymbol[] = [];

function pointersIn(symbol: AnySymbol): readonly ObjectSymbol[] {
  if (symbol.tag === "type") return [...symbol.components.values()].filter(isPointer);
  return symbol.tag === "object" && isPointer(symbol) ? [symbol] : none;
}

function isPointer(object: ObjectSymbol): boolean {
  const { type, scope } = object;
  return has(object, "pointer") || (type?.tag === "derived" && resolve(scope, type.name)?.tag !== "type");
}

function initialTarget(pointer: ObjectSymbol): ProcedureSymbol | undefined {
  const { initializer, scope } = pointer;
  const target =
    has(pointer, "external") && initializer?.tag === "name"
      ? attempt(() => resolveProcedure(scope, initializer))
      : undefined;
  return target && definitionOf(target);
}

function raisesQuestion(dummy: ObjectSymbol): boolean {
  return has(dummy, "target") || !(dummy.intent || has(dummy, "value"));
}
