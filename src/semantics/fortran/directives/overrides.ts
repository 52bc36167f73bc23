/** Turns `f2py` directives into overrides. One that cannot be followed is named in a warning, and does nothing. */
import type { Attribute, Entity } from "../../../parsers/f2py/ast.js";
import { joinContinued, parseDirective } from "../../../parsers/f2py/index.js";
import { type Diagnostic, diagnostic, fail } from "../../../source/diagnostic.js";
import type { Dummy, EntityId, Procedure } from "../../ir.js";
import type { ArgumentOverride, Check, Override, Overrides } from "../../override.js";
import { recover } from "../attempt.js";
import type { Lowered } from "../lowering/program.js";
import { definitionOf } from "../scopes/link.js";
import type { ProcedureSymbol } from "../scopes/symbols.js";
import { rankOf } from "../typing/declared.js";
import { conditionOf, defaultOf, extentIn, type Names } from "./expressions.js";

type Warn = (warning: Diagnostic) => void;

export function overridesOf({ program, symbols }: Lowered, diagnostics: Diagnostic[]): Overrides {
  const overrides: Record<EntityId, Override> = Object.create(null);
  // The entries of a procedure share its directives.
  const warned = new Set<string>();
  const warn: Warn = (warning) => {
    const key = `${warning.at} ${warning.message}`;
    if (!warned.has(key)) diagnostics.push(warning);
    warned.add(key);
  };
  for (const [id, symbol] of symbols) {
    const entity = program.entities[id];
    if (entity?.tag !== "procedure" || symbol.tag === "type") continue;
    const source = [symbol, definitionOf(symbol)].find(
      (one) => one?.tag === "procedure" && one.node.directives.length > 0,
    );
    if (source?.tag === "procedure") overrides[id] = readDirectives(entity, source, warn);
  }
  return overrides;
}

const intentWords = ["in", "out", "inout", "inplace", "hide", "copy", "overwrite"];

function readDirectives(entity: Procedure, source: ProcedureSymbol, warn: Warn): Override {
  // The directives use the names of the source that they stand in.
  const dummies = new Map(
    source.dummies.flatMap(({ name }, index) =>
      entity.dummies[index] ? [[name, entity.dummies[index]] as const] : [],
    ),
  );
  const names: Names = { dummies, scope: source.inner };
  const said = new Map<Dummy, ArgumentOverride>();
  const intents = new Map<Dummy, Set<string>>();
  const checks = new Map<number, Check>();
  let nogil = false;
  const say = (dummy: Dummy, at: number, more: Partial<ArgumentOverride>): void =>
    void said.set(dummy, { source: "directive", at, ...said.get(dummy), ...more });

  const apply = ({ name, at, arguments: given }: Attribute, dummy: Dummy): void => {
    if (name === "intent") {
      const words = given.map(({ text }) => text.toLowerCase().replace(/\s*=.*/, ""));
      for (const word of words.filter((one) => !intentWords.includes(one))) warn(unsupported(`intent(${word})`, at));
      intents.set(dummy, new Set([...(intents.get(dummy) ?? []), ...words]));
      say(dummy, at, intentOf(intents.get(dummy) ?? new Set()));
    } else if (name === "dimension" && given.length > 0) {
      if (given.length !== rankOf(dummy.shape) && (dummy.shape.tag !== "explicit" || dummy.type.tag !== "number")) {
        fail("unreadable-directive", `this f2py directive gives '${dummy.name}' another rank than it has`, at);
      }
      say(dummy, at, { extents: given.map((extent) => extentIn(extent, names)) });
    } else if (name === "optional") {
      say(dummy, at, { optional: true });
    }
  };

  const applyAll = (attributes: readonly Attribute[], { name, at, shape, default: value }: Entity): void => {
    const dummy = dummies.get(name);
    if (!dummy) {
      const known = source.inner.headings.some(
        (heading) =>
          heading.name === name || [heading.result, ...heading.dummies].some((other) => other?.name === name),
      );
      if (!known)
        warn(
          diagnostic(
            "unreadable-directive",
            `this f2py directive names '${name}', which is no argument of '${source.node.name}'`,
            at,
          ),
        );
      return;
    }
    for (const attribute of [...attributes, { at, name: "dimension", arguments: shape ?? [] }])
      recover(() => apply(attribute, dummy), warn);
    // Without its default, an omitted argument would silently be zero.
    const require = (reason: Diagnostic): void => {
      warn(reason);
      say(dummy, at, { optional: false });
    };
    if (value) recover(() => say(dummy, at, { optional: true, default: defaultOf(value, dummy, names) }), require);
  };

  for (const { text, at } of joinContinued(source.node.directives, source.inner.file.form)) {
    recover(() => {
      const { attributes, entities } = parseDirective(text, at);
      for (const entity of entities) applyAll(attributes, entity);
      const relevant = entities.length === 0 || entities.some(({ name }) => dummies.has(name));
      for (const { name, at, arguments: given } of attributes) {
        nogil ||= name === "threadsafe";
        if (!knownAttributes.includes(name)) warn(unsupported(name, at));
        for (const check of name === "check" && relevant ? given.filter(({ text }) => text !== "") : []) {
          recover(
            () => void checks.set(check.at, { at: check.at, text: check.text, condition: conditionOf(check, names) }),
            warn,
          );
        }
      }
    }, warn);
  }
  const byName = Object.assign(
    Object.create(null),
    Object.fromEntries([...said].map(([{ name }, override]) => [name, override])),
  );
  return { at: source.node.directives[0]?.at ?? source.at, arguments: byName, checks: [...checks.values()], nogil };
}

/** `depend` needs no action, as the order of defaults follows from their expressions. `external` repeats the source. */
const knownAttributes = ["intent", "dimension", "optional", "check", "depend", "threadsafe", "external"];

function unsupported(what: string, at: number): Diagnostic {
  return diagnostic("unsupported-directive", `the f2py directive '${what}' is ignored`, at);
}

/** As in f2py, `hide` outranks `in` and `inout`, and `out` outranks `hide`. Unlike there, no write is lost to `in, inout`. */
function intentOf(words: ReadonlySet<string>): Partial<ArgumentOverride> {
  const copied = words.has("copy");
  const hidden = words.has("hide");
  const inPlace = words.has("inout") || words.has("inplace");
  if (words.has("out")) {
    if (hidden || !(inPlace || words.has("in"))) return { intent: "out", hidden: false };
    return { intent: "inout", returned: true, copied };
  }
  if (hidden) return { hidden };
  if (inPlace) return { intent: "inout" };
  return words.has("in") || copied ? { intent: "in", copied } : {};
}
