/** The words that say how an argument or a result travels, such as `out("n")` and `nullable(array("len"))`. */
import type { Expression as Written } from "../../parsers/pyi/ast.js";
import { handleBehind } from "../data.js";
import type { Data, Dummy, EntityId, Expression } from "../ir.js";
import { type ArgumentOverride, resultName, standardFree } from "../override.js";
import { integerOf, type Names, numberTypeOf, unquoted } from "./expressions.js";
import { findEntity, needUnary, stale } from "./names.js";
import { checkedName, invalid, literalOf, mismatch, optionsOf, textOf, type Word, wordOf } from "./words.js";

export type Facts = Omit<ArgumentOverride, "source" | "at">;

const everywhere: Readonly<Record<string, Facts>> = {
  array: {},
  in_: { intent: "in" },
  out: { intent: "out" },
  inout: { intent: "inout" },
  copy: { intent: "inout", returned: true, copied: true },
  work: { hidden: true },
};

const onlyForC: Readonly<Record<string, Facts>> = {
  string: { text: true },
  nullable: { nullable: true },
  freed: { freed: true },
  kept: {},
};

const markers: ReadonlyMap<string, Facts> = new Map(Object.entries({ ...everywhere, ...onlyForC }));

export function markerOf(node: Written): Word | undefined {
  const word = node.tag === "call" ? wordOf(node) : undefined;
  return word && markers.has(word.name) ? word : undefined;
}

export function refuseMarker(node: Written): never {
  return invalid("this says nothing about an argument", node.at, `use ${[...markers.keys()].join("(), ")}()`);
}

/** The Python name that a word, or one within it, gives its argument. */
export function nameIn(word: Word): string | undefined {
  const given = word.keywords.find(({ keyword }) => keyword === "name");
  if (given) return checkedName(textOf(given.value, "a name", given.at), given.at);
  const inner = word.positional.map(markerOf).find(Boolean);
  return inner && nameIn(inner);
}

/** None leaves an extent unchecked. */
function extentOf(node: Written, names: Names): Expression | undefined {
  return literalOf(node)?.type === "None" ? undefined : integerOf(unquoted(node), names);
}

function truthOf(node: Written): boolean {
  const literal = literalOf(node);
  return literal?.type === "bool" ? literal.value : invalid("expected True or False", node.at);
}

function keeperOf(by: Written | undefined, word: Word, names: Names): string | false {
  if (by && literalOf(by)?.type === "None") return false;
  const name = textOf(by, "by=, the handle that keeps it", word.at);
  if (name === resultName) return name;
  const keeper = names.argument(name) ?? stale(`'${name}' is no argument`, word.at, name, names.known);
  return keeper.type.tag === "pointer" ? keeper.name : mismatch(`'${name}' is not a handle`, word.at);
}

/** What is freed is a returned pointer, or the one that an output points to. */
function freerOf(node: Written, { name, type }: Data, names: Names): EntityId {
  const written = textOf(node, "a function's name", node.at);
  const isStandard = written === "free" && !findEntity(names.namespace, written, ["procedure"]);
  const freer = isStandard ? undefined : needUnary(names.namespace, written, node.at);
  const freed = name === resultName || type.tag !== "pointer" ? type : type.target;
  if (freed?.tag !== "pointer") return mismatch(`'${name}' gives no pointer to free`, node.at);
  if (!freer) return standardFree;
  const declared = freer.dummies[0]?.type;
  const handle = handleBehind(declared);
  if (handle && freed.target?.tag === "pointer")
    mismatch(`${freer.name} frees one handle through its address, and '${name}' is a table of them`, node.at);
  const taken = handle ?? declared;
  const fits = taken?.tag === "pointer" && (!taken.target || !freed.target || taken.targetName === freed.targetName);
  return fits ? freer.id : mismatch(`${freer.name} does not take a pointer to ${freed.targetName}`, node.at);
}

function ownFacts(word: Word, data: Data, names: Names): Facts {
  const { name, at } = word;
  const { free, by, all } = optionsOf(word, Infinity, ["name", "free", ...(name === "kept" ? ["by", "all"] : [])]);
  const isPointer = data.type.tag === "pointer";
  const isCFunction = data.type.tag === "procedure" && (name === "kept" || name === "nullable");
  if ((free || name in onlyForC) && !isPointer && !isCFunction)
    mismatch(`${free ? "free=" : `${name}()`} is for C pointers, and '${data.name}' is none`, at);
  const isBytes = data.type.tag === "pointer" && (!data.type.target || numberTypeOf(data)?.bytes === 1);
  const holdsBytes = data.type.tag === "pointer" && data.type.target?.tag === "pointer";
  if (name === "string" && !isBytes && !holdsBytes) mismatch(`'${data.name}' does not point to characters`, at);
  if (name === "copy" && (data.type.tag !== "number" || data.shape.tag === "scalar" || data.storage !== "plain"))
    mismatch(`copy() is for Fortran's plain arrays of numbers, and '${data.name}' is none`, at, "use inout()");
  const extents = word.positional.filter((node) => !markerOf(node)).map((node) => extentOf(node, names));
  if (name === "array" && word.positional.length === 0) invalid("array() needs the extents", at);
  return {
    ...markers.get(name),
    ...(extents.length > 0 && { extents }),
    ...(free && { free: freerOf(free, data, names) }),
    ...(name === "kept" && { keptBy: keeperOf(by, word, names) }),
    ...(all && { accumulates: truthOf(all) }),
  };
}

/** What the word says, with the words within it. */
export function factsOf(word: Word, data: Data, names: Names): Facts {
  const facts = ownFacts(word, data, names);
  const [inner, second] = word.positional.flatMap((node) => markerOf(node) ?? []);
  if (second) invalid(`${word.name}() holds at most one other word`, second.at);
  if (!inner) return facts;
  const more = factsOf(inner, data, names);
  const travels = ({ intent, hidden }: Facts): boolean => intent !== undefined || hidden === true;
  if ((travels(facts) && travels(more)) || (facts.extents && more.extents))
    invalid(`${inner.name}() contradicts the word around it`, inner.at);
  return { ...facts, ...more };
}

function whyInput({ type, value, intent, storage }: Dummy): string | undefined {
  if (type.tag === "pointer") return type.constant ? "const" : undefined;
  return value ? "passed by value" : intent === "in" && storage !== "pointer" ? "intent(in)" : undefined;
}

/** Only an array that is passed as a bare address may get another rank. */
export function checkFacts(facts: Facts, data: Dummy, word: Word, isGeneric: boolean): void {
  const { name, shape, type, storage } = data;
  const writes = facts.intent === "out" || facts.intent === "inout";
  if ((writes || facts.hidden) && type.tag === "procedure") mismatch(`'${name}' is a procedure`, word.at);
  const input = whyInput(data);
  if (writes && !facts.copied && input) mismatch(`'${name}' is ${input}, so nothing comes back in it`, word.at);
  const isMisread = facts.text ? facts.intent !== "out" : facts.intent === "inout";
  if (isMisread && type.tag === "pointer" && type.target?.tag === "pointer")
    mismatch(`'${name}' points to a pointer`, word.at, 'use out(), freed(), or array("n") for a list');
  if (facts.text && facts.intent === "inout")
    mismatch(`'${name}' is a str, which C cannot change`, word.at, "use inout(), and pass a bytearray");
  if (facts.free && facts.intent && facts.intent !== "out") mismatch("free= is for outputs", word.at);
  if (!facts.extents || type.tag === "pointer") return;
  if (shape.tag === "scalar" || shape.tag === "assumedRank" || storage !== "plain")
    mismatch(`'${name}' is not an array whose extents a contract can give`, word.at);
  const rank = shape.tag === "explicit" ? shape.bounds.length : shape.rank;
  const isFree = shape.tag === "explicit" && type.tag === "number" && !isGeneric;
  if (facts.extents.length !== rank && !(isFree && facts.extents.length <= 15))
    mismatch(`'${name}' has ${rank} dimension${rank === 1 ? "" : "s"}, not ${facts.extents.length}`, word.at);
}
