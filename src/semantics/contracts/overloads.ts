/** What one def says about one procedure. */
import type { Def, Parameter } from "../../parsers/pyi/ast.js";
import type { Position } from "../../source/source-map.js";
import type { Data, Dummy, Procedure, RecordType, Type } from "../ir.js";
import type { ArgumentOverride, Check, ResultTuple, Status } from "../override.js";
import { declareCallback, type Host, unneededCallback } from "./callbacks.js";
import type { Definition, Overload } from "./contract.js";
import { conditionOf, type Names, unquoted } from "./expressions.js";
import { checkFacts, type Facts, factsOf, markerOf, refuseMarker } from "./markers.js";
import { ancestry } from "./names.js";
import { type Bound, bindNative, dummyNamed, type Filling, wantedParameter } from "./signature.js";
import { statusOf } from "./status.js";
import { takesNone, valueFor } from "./values.js";
import { invalid, literalOf, mismatch, optionsOf, textOf, type Word, wordOf } from "./words.js";

export interface Reading extends Host {
  readonly def: Def;
  readonly words: readonly Word[];
  readonly role: Definition["role"];
  readonly owner: RecordType | undefined;
  /** The binding that leads to the procedure, and the dummy that it passes the object as. */
  readonly binding: { readonly name: string; readonly passed: string | undefined } | undefined;
  readonly isGeneric: boolean;
  readonly tuple: ResultTuple | undefined;
  /** The file's `@callback` defs. */
  readonly callbacks: ReadonlyMap<string, Def>;
  /** Adds an interface to the program. */
  declare(callback: Procedure): void;
}

/** Whether an object of the class can be this value, or come out of it. */
function isOfClass({ type, shape }: Data, { owner, namespace, role }: Reading): boolean {
  let inner: Type | undefined = type;
  while (inner?.tag === "pointer") inner = inner.target;
  if (inner?.tag !== "record" || shape.tag !== "scalar") return false;
  const { record, polymorphic } = inner;
  const takesChild =
    polymorphic && role === "method" && ancestry(namespace.program, owner?.id).some(({ id }) => id === record);
  return record === owner?.id || takesChild;
}

/** Undefined for a constructor that returns the object, and for a binding that does not pass it. */
function selfOf(reading: Reading, self: Parameter, { named }: Bound): Dummy | undefined {
  const { procedure, binding, role, owner } = reading;
  if (binding && (binding.passed || role === "method"))
    return procedure.dummies.find(({ name }) => name === binding.passed);
  const stated = named.get(self.name);
  if (!stated && role === "constructor" && procedure.result && isOfClass(procedure.result, reading)) return undefined;
  const taken = new Set(named.values());
  const dummy = stated ?? procedure.dummies.find((one) => !taken.has(one) && isOfClass(one, reading));
  if (dummy && isOfClass(dummy, reading)) return dummy;
  const problem = dummy
    ? `'${dummy.name}' is no ${owner?.name}`
    : `no argument of ${procedure.name} is a ${owner?.name}`;
  return mismatch(`${problem}, so it cannot be '${self.name}'`, self.at);
}

function withCallback(reading: Reading, callback: Procedure | undefined): Facts {
  if (callback) reading.declare(callback);
  return callback ? { callback: callback.id } : {};
}

function filledBy(reading: Reading, dummy: Dummy, { value, at }: Filling, names: Names): Facts {
  const marker = markerOf(value);
  if (marker) {
    const facts = factsOf(marker, dummy, names);
    checkFacts(facts, dummy, marker, reading.isGeneric);
    return facts;
  }
  const word = wordOf(value);
  const callback = reading.callbacks.get(word?.name ?? "");
  if (word && callback) {
    optionsOf(word, 0, ["name"]);
    return withCallback(reading, declareCallback(callback, dummy, at, reading));
  }
  if (value.tag === "call") refuseMarker(value);
  return { hidden: true, ...valueFor(dummy, unquoted(value), names) };
}

/** None only makes it optional, where the argument has no use for that value. */
function defaultFor(dummy: Dummy, { default: node }: Parameter, facts: Facts, names: Names): Facts {
  if (!node || (node.tag === "constant" && node.name === "...")) return {};
  const isOutput = (facts.intent ?? dummy.intent) === "out";
  if (literalOf(node)?.type === "None" && (dummy.optional || isOutput || !takesNone(dummy))) return {};
  return isOutput
    ? mismatch(`'${dummy.name}' is an output, so it has no default`, node.at)
    : valueFor(dummy, node, names);
}

function checkOf(word: Word, names: Names): Check {
  optionsOf(word, 1, []);
  const text = textOf(word.positional[0], "a condition", word.at);
  return { at: word.at, text, condition: conditionOf(unquoted({ tag: "string", at: word.at, value: text }), names) };
}

function resultOf(word: Word, { name, result }: Procedure, names: Names): ArgumentOverride {
  const [node] = word.positional;
  optionsOf(word, 1, ["free"]);
  if (result?.type.tag !== "pointer") mismatch(`@returns is for C pointers, and ${name} returns none`, word.at);
  if (node && !markerOf(node)) refuseMarker(node);
  const facts = factsOf({ ...word, name: "out" }, result, names);
  if (facts.hidden || facts.freed || facts.keptBy !== undefined) invalid("@returns takes array() or string()", word.at);
  return { source: "contract", at: word.at, ...facts };
}

/** A status and its message are outputs, unless the contract says how they are filled. */
function statusFacts({ dummy, describer }: Status, { dummies }: Procedure, at: Position): [Dummy, Facts][] {
  const outputs: [string, Facts][] = [[dummy, { intent: "out" }]];
  if (describer?.through.length === 0) outputs.push([describer.dummy, { hidden: true }]);
  return outputs.flatMap(([name, facts]) => {
    const output = dummies.find((one) => one.name === name);
    const isInput = output?.intent === "in" || (output?.value && output.type.tag !== "pointer");
    if (isInput && name === dummy) mismatch(`'${name}' is an input, so it tells nothing`, at);
    return output && !isInput ? [[output, facts]] : [];
  });
}

export function overloadOf(reading: Reading): Overload {
  const { def, words, procedure, role, namespace } = reading;
  const wordNamed = (name: string): Word | undefined => words.find((word) => word.name === name);
  const bound = bindNative(def, wordNamed("native"), procedure);
  const listed = def.parameters.filter(({ passing }) => passing !== "rest");
  const first =
    role === "method" || role === "constructor"
      ? (listed.shift() ?? invalid(`${def.name} lacks 'self'`, def.at))
      : undefined;
  const self = first && selfOf(reading, first, bound);
  const named = new Map([...bound.named, ...(first && self ? [[first.name, self] as const] : [])]);
  const known = [...named.keys(), ...procedure.dummies.map(({ name }) => name)];
  const measured = new Set<Data>();
  const argument = (name: string): Dummy | undefined => named.get(name) ?? dummyNamed(procedure, name);
  const names: Names = { namespace, known, argument, measure: (pointer) => measured.add(pointer) };

  const said: Record<string, ArgumentOverride> = Object.create(null);
  const say = ({ name }: Data, at: Position, facts: Facts): void => {
    said[name] = { source: "contract", at, ...said[name], ...facts };
  };
  for (const [dummy, filling] of bound.fillings) say(dummy, filling.at, filledBy(reading, dummy, filling, names));
  for (const [name, dummy] of bound.named) if (dummy !== self) say(dummy, def.at, { name });
  if (self && role === "constructor") say(self, def.at, { intent: "out" });
  const parameters = listed.map((parameter) => wantedParameter(parameter, procedure, bound));
  for (const parameter of listed) {
    const dummy = bound.named.get(parameter.name);
    const facts = (dummy && said[dummy.name]) ?? {};
    if ("hidden" in facts || dummy === self) {
      if (dummy) mismatch(`'${parameter.name}' cannot be a parameter, because it is filled already`, parameter.at);
    } else if (dummy) say(dummy, parameter.at, { hidden: false, ...defaultFor(dummy, parameter, facts, names) });
  }
  for (const dummy of procedure.dummies) {
    const { at, callback, default: value } = said[dummy.name] ?? {};
    if (at !== undefined && value && !callback)
      say(dummy, at, withCallback(reading, unneededCallback(dummy, at, reading)));
  }
  const [raises, returns] = [wordNamed("raises"), wordNamed("returns")];
  const status = raises && statusOf(raises, procedure, names);
  for (const [dummy, facts] of status ? statusFacts(status, procedure, status.at) : []) {
    const { hidden, intent } = said[dummy.name] ?? {};
    if (hidden === undefined && !intent) say(dummy, status?.at ?? def.at, facts);
  }
  const checks = words.filter(({ name }) => name === "check").map((word) => checkOf(word, names));
  const result = returns && resultOf(returns, procedure, names);
  for (const pointer of measured) if (!said[pointer.name]?.extents) say(pointer, def.at, { extents: [undefined] });
  const signature = { parameters, open: def.parameters.some(({ passing }) => passing === "rest") };
  return {
    procedure: procedure.id,
    binding: reading.binding?.name,
    self: self?.name,
    override: {
      at: def.at,
      arguments: said,
      checks,
      nogil: wordNamed("nogil") !== undefined,
      result,
      signature,
      status,
      tuple: reading.tuple,
      doc: def.doc,
    },
  };
}
