/** What one def says about one procedure. */
import type { Def, Parameter } from "../../parsers/pyi/ast.js";
import type { Position } from "../../source/source-map.js";
import type { Data, Dummy, Procedure, RecordType, Type } from "../ir.js";
import { type ArgumentOverride, type Check, type ResultTuple, resultName, type Status } from "../override.js";
import { declareCallback, type Host, unneededCallback } from "./callbacks.js";
import type { Definition, Overload } from "./contract.js";
import { conditionOf, type Names, unquoted } from "./expressions.js";
import { checkFacts, type Facts, factsOf, markerOf, refuseMarker } from "./markers.js";
import { ancestry } from "./names.js";
import { type Bound, bindNative, dummyNamed, type Filling, wantedParameter } from "./signature.js";
import { statusOf, unmadeStatus } from "./status.js";
import { takesNone, takesText, valueFor } from "./values.js";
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
  if (value.tag === "string" && dummy.type.tag === "character" && !/^\s*(\w?["']|None\s*$)/.test(value.value)) {
    const help = `a string needs its own quotes, as in ${dummy.name}="'${value.value}'"`;
    mismatch(`'${value.value}' is no parameter of ${reading.def.name}`, value.at, help);
  }
  return { hidden: true, ...valueFor(dummy, unquoted(value), names) };
}

/** None only makes it optional, where the argument has no use for that value. */
function defaultFor(dummy: Dummy, { default: node }: Parameter, facts: Facts, names: Names): Facts {
  if (!node || (node.tag === "constant" && node.name === "...")) return {};
  const isOutput = (facts.intent ?? dummy.intent) === "out";
  if (literalOf(node)?.type === "None" && (dummy.optional || isOutput || !takesNone(dummy))) return {};
  return isOutput
    ? mismatch(`'${dummy.name}' is an output, so it has no default`, node.at)
    : valueFor(dummy, takesText(dummy) ? node : unquoted(node), names);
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
  const facts = factsOf({ ...word, name: "out" }, { ...result, name: resultName }, names);
  if (facts.hidden || facts.freed || facts.keptBy !== undefined) invalid("@returns takes array() or string()", word.at);
  return { source: "contract", at: word.at, ...facts };
}

/** What is said of each dummy, as it is gathered. */
class Said {
  readonly all: Record<string, ArgumentOverride> = Object.create(null);

  of({ name }: Data): Partial<ArgumentOverride> {
    return this.all[name] ?? {};
  }

  add({ name }: Data, at: Position, facts: Facts): void {
    this.all[name] = { source: "contract", at, ...this.all[name], ...facts };
  }
}

function addParameter(said: Said, parameter: Parameter, dummy: Dummy, isSelf: boolean, names: Names): void {
  const { name, at } = parameter;
  if (said.of(dummy).hidden || isSelf) mismatch(`'${name}' cannot be a parameter, because it is filled already`, at);
  said.add(dummy, at, { hidden: false, ...defaultFor(dummy, parameter, said.of(dummy), names) });
}

/** A status and its message are outputs, unless the contract says how they are filled or `*args` passes them. */
function addStatus(said: Said, { dummy, describer, at }: Status, { dummies }: Procedure, open: boolean): void {
  for (const output of dummies) {
    const isStatus = output.name === dummy;
    if (!isStatus && (output.name !== describer?.dummy || describer.through.length > 0)) continue;
    const isInput = output.type.tag === "pointer" ? output.type.constant : output.intent === "in" || output.value;
    if (isInput && isStatus) mismatch(`'${dummy}' is an input, so it tells nothing`, at);
    const { hidden, intent } = said.of(output);
    const isFilled = isInput || hidden !== undefined || intent || (open && output.intent === "inout");
    if (!isFilled) said.add(output, at, isStatus ? { intent: "out" } : { hidden: true });
  }
}

export function overloadOf(reading: Reading): Overload {
  const { def, words, procedure, role, namespace } = reading;
  const [native, raises, returns, nogil] = ["native", "raises", "returns", "nogil"].map((name) =>
    words.find((word) => word.name === name),
  );
  const bound = bindNative(def, native, procedure);
  const listed = def.parameters.filter(({ passing }) => passing !== "rest");
  const open = listed.length < def.parameters.length;
  const hasSelf = role === "method" || role === "constructor";
  const first = hasSelf ? (listed.shift() ?? invalid(`${def.name} lacks 'self'`, def.at)) : undefined;
  const self = first && selfOf(reading, first, bound);
  const measured = new Set<Data>();
  const names: Names = {
    namespace,
    known: [...bound.named.keys(), ...procedure.dummies.map(({ name }) => name)],
    argument: (name) => (name === first?.name ? self : (bound.named.get(name) ?? dummyNamed(procedure, name))),
    measure: (pointer) => measured.add(pointer),
  };

  const said = new Said();
  for (const [dummy, filling] of bound.fillings) said.add(dummy, filling.at, filledBy(reading, dummy, filling, names));
  for (const [name, dummy] of bound.named) if (dummy !== self) said.add(dummy, def.at, { name });
  if (self && role === "constructor") said.add(self, def.at, { intent: "out" });
  const parameters = listed.map((parameter) => wantedParameter(parameter, procedure, bound));
  for (const parameter of listed) {
    const dummy = bound.named.get(parameter.name);
    if (dummy) addParameter(said, parameter, dummy, dummy === self, names);
  }
  for (const dummy of procedure.dummies.filter((one) => said.of(one).default && !said.of(one).callback))
    said.add(dummy, def.at, withCallback(reading, unneededCallback(dummy, def.at, reading)));
  const status = raises
    ? statusOf(raises, procedure, names)
    : role === "constructor"
      ? unmadeStatus(procedure, self, def.at)
      : undefined;
  if (status) addStatus(said, status, procedure, open);
  const checks = words.filter(({ name }) => name === "check").map((word) => checkOf(word, names));
  const result = returns && resultOf(returns, procedure, names);
  for (const pointer of measured) if (!said.of(pointer).extents) said.add(pointer, def.at, { extents: [undefined] });

  const { at, doc } = def;
  const signature = { parameters, open };
  const terms = { checks, status, tuple: reading.tuple, nogil: nogil !== undefined };
  const override = { at, doc, arguments: said.all, result, signature, ...terms };
  return { procedure: procedure.id, binding: reading.binding?.name, self: self?.name, override };
}
