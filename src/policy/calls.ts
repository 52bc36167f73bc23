/** The plan of one call of one procedure. */

import type { ProcedureEffects } from "../semantics/effects/effects.js";
import type { Dummy, Procedure } from "../semantics/ir.js";
import type { Override } from "../semantics/override.js";
import { planArgument, planResult, type Use } from "./arguments.js";
import { planCArgument, planCResult } from "./c/arguments.js";
import { cCallFlags, remarksOnPointer } from "./c/calls.js";
import { checkCompilerFaults, losesLength } from "./compiler-faults.js";
import { refuseForm } from "./elements.js";
import { isDeclarable, type Known } from "./formulas.js";
import { type DecidedIntent, decideIntent } from "./intents.js";
import { refuseUnclearCallback } from "./legacy.js";
import { effectsOf, isKept, keepingFlags, reentryFlags } from "./lifetimes.js";
import { checkCompiled } from "./linking.js";
import { pythonName } from "./names.js";
import { operatorIn } from "./operators.js";
import { overrideArgument, overrideDummy } from "./overrides/arguments.js";
import { callbackLines } from "./overrides/callback-lines.js";
import { overrideCall } from "./overrides/index.js";
import { overrideOf } from "./overrides/said.js";
import { has, inferExtents, planParameters } from "./parameters.js";
import type { Action, Argument, Call, CallFlag, Key } from "./plan.js";
import { flagsOf, type Planner } from "./planner.js";

/** FR_MAX_LOOP_ARGS of runtime/ferrule.h. */
const mostLoopArguments = 32;
/** A shim has one branch for each combination of the optional arguments that it cannot forward. */
const mostBranchingArguments = 8;

export interface CallSite {
  readonly shim: Key;
  /** Given the index of each argument by its dummy's name. */
  readonly action: (indexOf: (name: string) => number) => Action;
  /** The dummy that is Python's `self`. */
  readonly self?: string | undefined;
  /** The dummy that is changed in place even if it is `intent(out)`. */
  readonly subject?: string | undefined;
  /** Whether the shim reaches it by a generic name. */
  readonly throughGeneric?: boolean;
  /** The procedures that may run. The default is the procedure itself. */
  readonly bodies?: readonly Procedure[];
  /** A dummy whose value is the address of the procedure to call. */
  readonly bound?: string;
  /** What a contract's entry says. */
  readonly override?: Override | undefined;
}

/** Fortran can pass these on only as present or as absent, not as whichever they are. */
export function needsBranch(argument: Argument, loops: boolean, bindC = false): boolean {
  const { declared } = argument;
  const isPackedAnyRank = declared.contiguous && argument.rank === "any";
  // To a `bind(C)` procedure, gfortran passes a null pointer as a descriptor that is present.
  const isDescribed = bindC && has(argument, "inPlace");
  const isDynamic = declared.storage !== "plain";
  return declared.optional && (loops || declared.value || isDynamic || isPackedAnyRank || isDescribed);
}

function remarksOn(argument: Argument, { intent, evidence }: DecidedIntent): string[] {
  const remarks = evidence ? [`\`${argument.name}\` is intent(${intent}): ${evidence}.`] : [];
  if (argument.extents?.includes(undefined)) {
    remarks.push(`The length of \`${argument.name}\` is not checked: an array that is too short corrupts memory.`);
  }
  if (argument.rank !== 0 && argument.element.tag === "object" && has(argument, "kept")) {
    remarks.push(
      `Native code may keep a pointer to \`${argument.name}\`, so its objects must be able to form one array.`,
    );
  }
  return remarks;
}

function remarksOnStopping(planner: Planner, procedure: Procedure): string[] {
  const { prebuilt, openmp } = planner.options;
  if (procedure.c) return [];
  if (prebuilt || (!procedure.defined && procedure.origin !== "abstract"))
    return ["It is prebuilt, so a `stop` in it ends Python."];
  return openmp ? ["A `stop` inside a parallel region ends Python."] : [];
}

function planDummies(
  planner: Planner,
  procedure: Procedure,
  site: CallSite,
  effects: ProcedureEffects | undefined,
  override: Override | undefined,
): { args: Argument[]; remarks: string[]; known: Known } {
  const offset = procedure.result ? 1 : 0;
  const decided = procedure.dummies.map((dummy, at) => ({
    index: at + offset,
    ...overrideDummy(dummy, decideIntent(procedure, dummy, effects), override?.arguments[dummy.name]),
  }));
  const known: Known = new Map(decided.map((entry) => [entry.dummy.name, entry]));
  const names = new Set(site.self === undefined ? [] : ["self"]);
  const { result, c } = procedure;
  const args = !result
    ? []
    : [c ? planCResult(planner, procedure, result, override?.result) : planResult(planner, known, result)];
  const remarks: string[] = [];
  for (const entry of decided) {
    const { dummy, intent } = entry;
    if (!c && dummy.type.tag === "procedure" && !dummy.type.interface)
      refuseUnclearCallback(
        dummy,
        dummy.type,
        callbackLines(
          procedure,
          decided.map((other) => other.dummy),
        ),
      );
    const said = override?.arguments[dummy.name];
    const name = dummy.name === site.self ? "self" : (said?.name ?? pythonName(dummy.name, names));
    names.add(name);
    const use: Use = {
      name,
      intent,
      kept: dummy.name !== site.bound && isKept(dummy, effects),
      isSubject: dummy.name === site.subject,
      targetWritten: effects?.writes[dummy.name] !== "never",
      override: said,
    };
    const planned = c ? planCArgument(planner, known, procedure, dummy, use) : planArgument(planner, known, dummy, use);
    const argument = said ? overrideArgument(planner, known, planned, said, entry) : planned;
    args.push(dummy.name === site.bound ? { ...argument, source: "bound" } : argument);
    remarks.push(...(c ? remarksOnPointer(planner, argument) : remarksOn(argument, entry)));
  }
  const isBrought = (index: number): boolean => {
    const { dummy, intent } = decided[index - offset] ?? {};
    const said = dummy && override?.arguments[dummy.name];
    return intent !== "out" && !said?.hidden && !said?.optional;
  };
  // An array that may be None gives an extent only if no other does.
  const isCertain = (index: number): boolean =>
    isBrought(index) && !override?.arguments[args[index]?.declared.name ?? ""]?.nullable;
  return { args: inferExtents(override ? inferExtents(args, isCertain) : args, isBrought), remarks, known };
}

/** An array that is an operand, or that a generic is resolved by, needs its true extents, which a place carries. */
function withExtents(argument: Argument): Argument {
  const lacksExtents = has(argument, "sequence") && !has(argument, "inPlace");
  return lacksExtents ? { ...argument, flags: [...argument.flags, "inPlace"] } : argument;
}

/** Why the glue cannot pass an optional argument, which it then leaves absent. */
function whyAbsent(planner: Planner, procedure: Procedure, dummy: Dummy): string | undefined {
  if (!dummy.optional) return undefined;
  if (dummy.type.tag === "record" && !planner.accesses[dummy.type.record]) return "its type is private";
  return losesLength(planner, procedure, dummy) ? "this gfortran would lose its length" : undefined;
}

export function planCall(planner: Planner, declared: Procedure, site: CallSite): Call {
  const absent = declared.c ? [] : declared.dummies.filter((dummy) => whyAbsent(planner, declared, dummy));
  const procedure =
    absent.length > 0
      ? { ...declared, dummies: declared.dummies.filter((dummy) => !absent.includes(dummy)) }
      : declared;
  checkCompiled(planner, site.shim, procedure);
  checkCompilerFaults(planner, procedure);
  const effects = effectsOf(planner, site.bodies ?? [procedure]);
  const override = overrideOf(planner, procedure.id, site.override);
  const { args, remarks, known } = planDummies(planner, procedure, site, effects, override);
  const hasResult = procedure.result !== undefined;
  const indexOf = (name: string): number =>
    procedure.dummies.findIndex((dummy) => dummy.name === name) + Number(hasResult);
  const { elemental } = procedure;
  const loops = elemental && args.length <= mostLoopArguments && args.every(({ element }) => element.tag === "number");
  const bindC = !procedure.c && procedure.bindName !== undefined;
  const branching = args.filter((argument) => needsBranch(argument, loops, bindC));
  const tooMany = branching[mostBranchingArguments];
  if (tooMany)
    refuseForm(
      tooMany.declared,
      `one of more than ${mostBranchingArguments} optional allocatable, pointer or value arguments`,
    );
  const hasBodies = (site.bodies ?? [procedure]).every(({ defined }) => defined);
  const flags = procedure.c
    ? cCallFlags(planner, args, override?.nogil === true)
    : flagsOf<CallFlag>({
        elemental: elemental && args.some((argument) => argument.source === "passed" && !has(argument, "optional")),
        loops,
        ...reentryFlags(planner, args, effects, hasBodies, override?.nogil),
        ...keepingFlags(planner, args, effects?.stores ?? (hasBodies ? "nowhere" : undefined)),
      });
  const action = site.action(indexOf);
  const call: Call = {
    shim: site.shim,
    action,
    doc: procedure.doc,
    args: site.throughGeneric || operatorIn(action) ? args.map(withExtents) : args,
    hasResult,
    parameters: planParameters(
      args,
      hasResult,
      flags.includes("elemental"),
      site.self === undefined ? undefined : indexOf(site.self),
    ),
    flags,
    byKeyword: absent.length > 0,
    bindC,
    remarks: [
      ...remarks,
      ...absent.map((dummy) => `\`${dummy.name}\` is always absent: ${whyAbsent(planner, declared, dummy)}.`),
      ...remarksOnStopping(planner, procedure),
    ],
  };
  return override ? overrideCall(planner, known, procedure, call, override, site.self !== undefined) : call;
}

export function needsInterface({ dummies, result, elemental, bindName }: Procedure): boolean {
  const isOldStyle = (dummy: Dummy): boolean =>
    (dummy.shape.tag === "scalar" || dummy.shape.tag === "explicit") &&
    dummy.storage === "plain" &&
    !(dummy.optional || dummy.value || dummy.target || dummy.volatile || dummy.asynchronous) &&
    !(dummy.type.tag === "any" || (dummy.type.tag === "record" && dummy.type.polymorphic));
  const length = result?.type.tag === "character" ? result.type.length : "assumed";
  const hasOldResult =
    !result ||
    (result.shape.tag === "scalar" &&
      result.storage === "plain" &&
      (typeof length === "string" || length.tag === "integer"));
  return elemental || bindName !== undefined || !hasOldResult || !dummies.every(isOldStyle);
}

/** How the glue reaches a procedure that has a public name or is external. */
export function directAction(planner: Planner, procedure: Procedure): Action | undefined {
  const access = planner.accesses[procedure.id];
  if (access && procedure.origin !== "external") return { tag: "procedure", access };
  if (procedure.origin !== "external") return undefined;
  const { result, dummies, name, bindName } = procedure;
  if (result && !isDeclarable(planner, dummies, result))
    refuseForm(result, "a result whose size the glue cannot repeat in an interface");
  return { tag: "external", name, bindName, explicit: needsInterface(procedure) };
}
