/** Turns `f2py` directives into overrides. One that cannot be followed is named in a warning, and does nothing. */
import type { Attribute, Directive, Entity, Snippet } from "../../../parsers/f2py/ast.js";
import { joinContinued, parseDirective } from "../../../parsers/f2py/index.js";
import { recover } from "../../../source/attempt.js";
import { type Diagnostic, diagnostic, fail } from "../../../source/diagnostic.js";
import type { Position } from "../../../source/source-map.js";
import type { Dummy, EntityId, Procedure } from "../../ir.js";
import type { ArgumentOverride, Check, Override, Overrides } from "../../override.js";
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
    if (source?.tag === "procedure") overrides[id] = new DirectiveReader(entity, source, warn).read();
  }
  return overrides;
}

const intentWords = ["in", "out", "inout", "inplace", "hide", "copy", "overwrite"];

/** Gathers what the directives of one procedure say. */
class DirectiveReader {
  readonly #names: Names;
  readonly #said = new Map<Dummy, ArgumentOverride>();
  /** The words of `intent` add up over several lines. */
  readonly #intents = new Map<Dummy, Set<string>>();
  readonly #checks: Check[] = [];
  #nogil = false;

  constructor(
    entity: Procedure,
    readonly source: ProcedureSymbol,
    readonly warn: Warn,
  ) {
    // The directives use the names of the source that they stand in.
    const dummies = new Map<string, Dummy>();
    for (const [index, dummy] of entity.dummies.entries()) dummies.set(source.dummies[index]?.name ?? "", dummy);
    this.#names = { dummies, scope: source.inner };
  }

  read(): Override {
    const { node, inner, at } = this.source;
    for (const line of joinContinued(node.directives, inner.file.form)) {
      recover(() => this.#readDirective(parseDirective(line.text, line.at)), this.warn);
    }
    const byName: Record<string, ArgumentOverride> = Object.create(null);
    for (const [{ name }, override] of this.#said) byName[name] = override;
    return { at: node.directives[0]?.at ?? at, arguments: byName, checks: this.#checks, nogil: this.#nogil };
  }

  #readDirective({ attributes, entities }: Directive): void {
    for (const entity of entities) this.#readEntity(entity, attributes);
    // One that names only the arguments of another entry is not about this one.
    const relevant = entities.length === 0 || entities.some(({ name }) => this.#names.dummies.has(name));
    for (const { name, at, arguments: given } of attributes) {
      if (!knownAttributes.includes(name)) this.warn(unsupported(name, at));
      else if (name === "threadsafe") this.#nogil = true;
      else if (name === "check" && relevant) for (const check of given) recover(() => this.#addCheck(check), this.warn);
    }
  }

  #addCheck(check: Snippet): void {
    const { at, text } = check;
    if (text !== "") this.#checks.push({ at, text, condition: conditionOf(check, this.#names) });
  }

  #readEntity({ name, at, shape, default: value }: Entity, attributes: readonly Attribute[]): void {
    const dummy = this.#names.dummies.get(name);
    if (!dummy) {
      const message = `this f2py directive names '${name}', which is no argument of '${this.source.node.name}'`;
      if (!isInHeadings(name, this.source)) this.warn(diagnostic("unreadable-directive", message, at));
      return;
    }
    for (const attribute of [...attributes, { at, name: "dimension", arguments: shape ?? [] }]) {
      recover(() => this.#apply(attribute, dummy), this.warn);
    }
    if (!value) return;
    recover(
      () => this.#say(dummy, at, { optional: true, default: defaultOf(value, dummy, this.#names) }),
      (reason) => {
        this.warn(reason);
        // Without its default, an omitted argument would silently be zero.
        this.#say(dummy, at, { optional: false });
      },
    );
  }

  #apply({ name, at, arguments: given }: Attribute, dummy: Dummy): void {
    if (name === "intent") {
      const words = given.map(({ text }) => text.toLowerCase().replace(/\s|=.*/g, ""));
      for (const word of words) if (!intentWords.includes(word)) this.warn(unsupported(`intent(${word})`, at));
      const all = new Set([...(this.#intents.get(dummy) ?? []), ...words]);
      this.#intents.set(dummy, all);
      this.#say(dummy, at, intentOf(all));
    } else if (name === "dimension" && given.length > 0) {
      if (given.length !== rankOf(dummy.shape) && (dummy.shape.tag !== "explicit" || dummy.type.tag !== "number")) {
        fail("unreadable-directive", `this f2py directive gives '${dummy.name}' another rank than it has`, at);
      }
      this.#say(dummy, at, { extents: given.map((extent) => extentIn(extent, this.#names)) });
    } else if (name === "optional") {
      this.#say(dummy, at, { optional: true });
    }
  }

  #say(dummy: Dummy, at: Position, more: Partial<ArgumentOverride>): void {
    this.#said.set(dummy, { source: "directive", at, ...this.#said.get(dummy), ...more });
  }
}

/** Whether it is the name, the result or an argument of the procedure or of one of its entries. */
function isInHeadings(name: string, { inner }: ProcedureSymbol): boolean {
  return inner.headings.some((heading) =>
    [heading, heading.result, ...heading.dummies].some((named) => named?.name === name),
  );
}

/** `depend` needs no action, as the order of defaults follows from their expressions. `external` repeats the source. */
const knownAttributes = ["intent", "dimension", "optional", "check", "depend", "threadsafe", "external"];

function unsupported(what: string, at: Position): Diagnostic {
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
