/** The meaning of `@raises`. */
import type { Expression as Written } from "../../parsers/pyi/ast.js";
import { limits } from "../../source/limits.js";
import type { Position } from "../../source/source-map.js";
import { operation } from "../arithmetic.js";
import type { Data, Expression, Procedure } from "../ir.js";
import { resultName, type Status } from "../override.js";
import { integerOf, isWholeNumber, type Names, unquoted } from "./expressions.js";
import { needUnary, stale } from "./names.js";
import { invalid, literalOf, mismatch, nameOf, optionsOf, textOf, type Word } from "./words.js";

function subjectOf(name: string, procedure: Procedure, names: Names, word: Word): Data {
  if (name !== resultName)
    return names.argument(name) ?? stale(`${procedure.name} has no argument '${name}'`, word.at, name, names.known);
  return procedure.result ? { ...procedure.result, name } : mismatch(`${procedure.name} returns nothing`, word.at);
}

/** A value, several of them, or a condition in quotes. `isOneValue` tells the first from the others. */
function matching(node: Written, subject: Data, names: Names): { test: Expression; isOneValue: boolean } {
  const written = unquoted(node);
  const isCondition =
    written.tag === "comparison" || (written.tag === "operation" && /^(and|or|not)$/.test(written.operator));
  if (isCondition) return { test: integerOf(written, names), isOneValue: false };
  const status: Expression = { tag: "dummy", name: subject.name, path: [] };
  const tests = (written.tag === "sequence" ? written.items : [written]).map((item) =>
    // A compiler may spell true as any value but 0.
    item.tag === "constant" && item.name === "True"
      ? operation("!=", status, { tag: "integer", value: 0 })
      : operation("==", status, integerOf(unquoted(item), names)),
  );
  if (tests.length > limits.nesting)
    invalid(`this lists more than ${limits.nesting} statuses`, node.at, 'write a condition, as in when="code < 0"');
  if (tests.length === 0) invalid("this lists no status", node.at);
  return { test: tests.reduce((left, right) => operation("or", left, right)), isOneValue: tests.length === 1 };
}

function messagesOf(node: Written | undefined): Status["messages"] {
  return (node?.tag === "dictionary" ? node.items : []).map(({ key, value }) => {
    const code = literalOf(key);
    const isCode = code?.type === "int" && Number.isSafeInteger(Number(code.value));
    return {
      code: isCode ? Number(code.value) : invalid("expected an integer", key.at),
      text: textOf(value, "a message", key.at),
    };
  });
}

/** `errmsg`, `strerror(code)` or `errmsg(owner(handle))`. */
function describerOf(node: Written, names: Names): NonNullable<Status["describer"]> {
  const through: Procedure[] = [];
  let inner = unquoted(node);
  while (inner.tag === "call" && inner.arguments[0] && inner.arguments.length === 1) {
    const procedure = needUnary(names.namespace, nameOf(inner.callee) ?? "", node.at);
    if (!procedure.result) mismatch(`${procedure.name} returns nothing`, node.at);
    through.unshift(procedure);
    inner = inner.arguments[0].value;
  }
  if (inner.tag !== "name") invalid("expected an argument, or a function called with one", node.at);
  const data = names.argument(inner.name) ?? stale(`'${inner.name}' is no argument`, node.at, inner.name, names.known);
  const isText = data.type.tag === "pointer" || (data.type.tag === "character" && data.shape.tag === "scalar");
  if (through.length === 0 && !isText) mismatch(`'${data.name}' is not a string`, node.at);
  // A message that cannot be had is left out when the call fails, so nobody would learn of this later.
  const values = [data, ...through.map(({ result }) => result)];
  for (const [index, { name, dummies }] of through.entries()) {
    const [given, taken] = [values[index], dummies[0]];
    const fits = taken?.type.tag === "number" ? given && isWholeNumber(given) : given?.type.tag !== "number";
    if (!fits) mismatch(`${name} cannot take this value`, node.at);
  }
  return { dummy: data.name, through: through.map(({ id }) => id) };
}

export function statusOf(word: Word, procedure: Procedure, outer: Names): Status {
  const { at } = word;
  const { unless, when, message } = optionsOf(word, 1, ["unless", "when", "message"]);
  const subject = subjectOf(textOf(word.positional[0], "the status's name", at), procedure, outer, word);
  const names: Names = {
    ...outer,
    known: [...outer.known, "code"],
    argument: (name) => (name === "code" || name === resultName ? subject : outer.argument(name)),
  };
  const node = unless ?? when;
  if (!node || (unless && when)) invalid("raises() needs either unless= or when=", at);
  const messages = messagesOf(message);
  const describer = message && message.tag !== "dictionary" ? describerOf(message, names) : undefined;
  const common = { at, dummy: subject.name, messages, describer };
  if (when && literalOf(when)?.type === "None") {
    if (subject.type.tag !== "pointer" && subject.storage === "plain") mismatch(`'${subject.name}' is never None`, at);
    return { ...common, succeeds: undefined, returned: true };
  }
  const isOne = subject.shape.tag === "scalar" && subject.storage === "plain";
  if (!isOne || !isWholeNumber(subject) || (subject.name === resultName && subject.type.tag === "pointer"))
    mismatch(`'${subject.name}' is not one integer or logical value`, at);
  const { test, isOneValue } = matching(node, subject, names);
  return { ...common, succeeds: unless ? test : operation("not", test), returned: !(unless && isOneValue) };
}

/** A constructor cannot give None, so a null pointer from C is a failure. `self` is the output that gets the object. */
export function unmadeStatus({ result }: Procedure, self: Data | undefined, at: Position): Status | undefined {
  const made = self ? (self.type.tag === "pointer" ? self.type.target : undefined) : result?.type;
  if (made?.tag !== "pointer") return undefined;
  return { at, dummy: self?.name ?? resultName, succeeds: undefined, returned: true, messages: [] };
}
