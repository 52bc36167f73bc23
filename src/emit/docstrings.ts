/** NumPy-style docstrings, for the C tables and the stubs. */
import type {
  Argument,
  Call,
  CallbackPlan,
  ClassPlan,
  FunctionPlan,
  Key,
  MemberPlan,
  Parameter,
} from "../policy/plan.js";
import { lookUp } from "../policy/signatures/annotation.js";
import { callbackSignature, returnsOf } from "../policy/signatures/callbacks.js";
import {
  argumentOf,
  hasSelf,
  isOptionalOutput,
  outputsOf,
  outputType,
  parameterType,
  signatureOf,
  spellParameters,
  type TypedParameter,
} from "../policy/signatures/calls.js";
import { componentSignatures, componentsOf, constructorsOf, memberType } from "../policy/signatures/classes.js";
import { callSignature, type Tables, typeText } from "../policy/signatures/index.js";
import { requiredSelector } from "../policy/signatures/overloads.js";
import { shapeText } from "../policy/signatures/shapes.js";
import { dtypeOf, isChangedInPlace } from "../policy/signatures/values.js";

export const indentation = "    ";

/** Empty lines stay empty. */
export function indented(text: string): string {
  return indentation + text.replace(/\n(?!\n)/g, `\n${indentation}`);
}

function paragraphs(...texts: readonly string[]): string {
  return texts.filter(Boolean).join("\n\n");
}

function section(title: string, items: readonly string[]): string {
  return items.length > 0 ? `${title}\n${"-".repeat(title.length)}\n${items.join("\n")}` : "";
}

function item(name: string, facts: readonly string[], texts: readonly string[]): string {
  const heading = `${name} : ${facts.filter(Boolean).join(", ")}`;
  const body = texts.filter(Boolean).join("\n");
  return body ? `${heading}\n${indented(body)}` : heading;
}

function callbackUse(name: string, callback: CallbackPlan): string {
  const received = callbackSignature(callback).parameters.map((parameter) => parameter.name);
  const nameOf = (argument: Argument): string =>
    callback.hasResult && argument === callback.args[0] ? "result" : argument.name;
  const returned = returnsOf(callback).map(nameOf);
  const changed = callback.args.filter(
    (argument) => isChangedInPlace(argument) && argument.flags.includes("received") && argument.rank !== 0,
  );
  const spare = returned.slice(callback.requiredReturns);
  const results = returned.length > 1 ? `\`(${returned.join(", ")})\`` : `\`${returned.join()}\``;
  const described = callback.args.filter(
    ({ declared, flags }, index) => declared.doc && (flags.includes("received") || callback.returns.includes(index)),
  );
  const use = [
    `Called as \`${name}(${received.join(", ")})\`, and returns ${returned.length > 0 ? results : "nothing"}.`,
    spare.length > 0 ? `It may leave off ${quoted(spare)}.` : "",
    changed.length > 0 ? `It changes ${quoted(changed.map((argument) => argument.name))} in place.` : "",
  ];
  const list = described.map(
    (argument) => `- \`${nameOf(argument)}\`: ${argument.declared.doc.replaceAll("\n", "\n  ")}`,
  );
  return paragraphs(use.filter(Boolean).join(" "), list.join("\n"));
}

function quoted(names: readonly string[]): string {
  return names.map((name) => `\`${name}\``).join(", ");
}

/** What the keyword of an output is for. */
function requestUse({ name, element, flags, rank, source, length }: Argument): string {
  const isMade = source === "made";
  return [
    flags.includes("optional") ? `\`${name}=True\` asks for this output.` : "",
    flags.includes("selector") ? "A type here chooses the overload that gives it." : "",
    isMade && element.tag === "text" && !length ? "An integer here is the output's length." : "",
    isMade && rank !== 0 ? "An array here is filled and returned, instead of a new one." : "",
  ]
    .filter(Boolean)
    .join(" ");
}

function parameterItem(call: Call, parameter: Parameter, selector: Argument | undefined, tables: Tables): string {
  const argument = argumentOf(call, parameter);
  const type = typeText(parameterType(call, parameter, { selector }), tables);
  if (!argument) return item(parameter.name, [type, "optional"], ["Where to put the results, as for a ufunc."]);
  const { element, literal } = argument;
  const omission =
    parameter.kind === "required" || argument === selector ? "" : literal ? `default ${literal}` : "optional";
  if (argument.source !== "passed") return item(parameter.name, [type, omission], [requestUse(argument)]);
  const isConverted = element.tag === "number" && type.includes("ArrayLike");
  return item(
    parameter.name,
    [isConverted ? `${type} of ${dtypeOf(element).name}` : type, shapeText(argument, call, tables), omission],
    [
      argument.declared.doc,
      isChangedInPlace(argument) ? "Changed in place." : "",
      argument.flags.includes("inferred") ? "Taken from the arrays when omitted." : "",
      element.tag === "callable" ? callbackUse(parameter.name, lookUp(tables.callbacks, element.callback)) : "",
    ],
  );
}

function outputItem(call: Call, argument: Argument, tables: Tables): string {
  const isPassed = argument.source === "passed";
  const condition = isPassed ? "Only when it is passed." : `Only when asked for, with \`${argument.name}=True\`.`;
  const { tuple, fields = [] } = call.terms?.results ?? {};
  return item(
    tuple?.fields[fields.indexOf(call.args.indexOf(argument))] ?? argument.name,
    [typeText(outputType(call, argument), tables), shapeText(argument, call, tables)],
    [isPassed ? "The new value." : argument.declared.doc, isOptionalOutput(argument) ? condition : ""],
  );
}

function callText(fn: FunctionPlan, call: Call, tables: Tables): string {
  const selector = requiredSelector(call, fn.overloads);
  const parameters = call.parameters
    .slice(hasSelf(fn) ? 1 : 0)
    .map((parameter) => parameterItem(call, parameter, selector, tables));
  const outputs =
    fn.role === "constructor" ? [] : outputsOf(call).map((argument) => outputItem(call, argument, tables));
  const broadcasting = call.flags.includes("elemental") ? ["Broadcasts over arrays, as a ufunc does."] : [];
  return paragraphs(
    call.doc === fn.doc ? "" : call.doc,
    section("Parameters", parameters),
    section("Returns", outputs),
    section("Notes", [...broadcasting, ...call.remarks]),
  );
}

/** The docstring of one overload alone. */
export function overloadText(fn: FunctionPlan, call: Call, tables: Tables): string {
  return paragraphs(fn.doc, callText(fn, call, tables));
}

function overloadList(fn: FunctionPlan, tables: Tables): string[] {
  return fn.overloads.map((call) => {
    const text = callText(fn, call, tables);
    return `${callSignature(fn.name, call, tables, fn.overloads)}\n${indented(text)}`.trimEnd();
  });
}

function functionText(fn: FunctionPlan, tables: Tables): string {
  const [only] = fn.overloads;
  if (only && fn.overloads.length === 1) return overloadText(fn, only, tables);
  return paragraphs(fn.doc, ...overloadList(fn, tables));
}

export type FunctionTexts = Readonly<Record<Key, string>>;

/** They are most of a large package's text, so the tables and the stubs share them. */
export function functionTexts(tables: Tables): FunctionTexts {
  return Object.fromEntries(Object.values(tables.functions).map((fn) => [fn.key, functionText(fn, tables)]));
}

export function classText(cls: ClassPlan, tables: Tables): string {
  const attributes = componentsOf(cls, tables).map((member) =>
    item(member.name, [typeText(memberType(member), tables)], [member.doc]),
  );
  const deferred = (cls.deferred ?? []).map((key) => {
    const callback = lookUp(tables.callbacks, key);
    return `A subclass implements \`${callback.name}\`. ${callbackUse(`self.${callback.name}`, callback)}`;
  });
  const initializer = cls.initializer === undefined ? undefined : lookUp(tables.functions, cls.initializer);
  return paragraphs(
    cls.doc,
    ...(initializer ? [initializer.doc === cls.doc ? "" : initializer.doc, ...overloadList(initializer, tables)] : []),
    section("Attributes", attributes),
    section("Notes", [...deferred, ...(cls.remarks ?? [])]),
  );
}

/** CPython takes the signature for `inspect` from here, and leaves it out of `__doc__`. */
function textSignature(name: string, alternatives: readonly (readonly TypedParameter[])[], isMethod = false): string {
  const lists = new Set(alternatives.map((parameters) => spellParameters(parameters).join(", ")));
  const start = isMethod ? ["self"] : [];
  const takesPositions = alternatives.some((list) =>
    list.slice(start.length).some(({ passing }) => passing !== "keyword"),
  );
  const parts = lists.size === 1 ? [...lists] : [...start, ...(takesPositions ? ["*args"] : []), "**kwargs"];
  return `${name}(${parts.join(", ")})\n--\n\n`;
}

export function functionDoc(fn: FunctionPlan, texts: FunctionTexts): string {
  const alternatives = fn.overloads.map(
    (call) => signatureOf(call, { selector: requiredSelector(call, fn.overloads) }).parameters,
  );
  return textSignature(fn.name, alternatives, hasSelf(fn)) + lookUp(texts, fn.key);
}

export function memberDoc(member: MemberPlan, tables: Tables): string {
  const { element } = member.get.args[0] ?? {};
  const use = element?.tag === "callable" ? callbackUse(member.name, lookUp(tables.callbacks, element.callback)) : "";
  return paragraphs(member.doc, use);
}

export function classDoc(cls: ClassPlan, tables: Tables): string {
  const signatures = [
    ...constructorsOf(cls, tables).map((call) => signatureOf(call)),
    ...componentSignatures(cls, tables),
  ];
  const alternatives = signatures.map(({ parameters }) => parameters);
  return textSignature(cls.name, alternatives) + classText(cls, tables);
}
