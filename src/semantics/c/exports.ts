/** What one translation unit offers: all that is declared in its own files. */
import { basename } from "node:path";
import type { EnumDefinition, MacroDeclaration } from "../../parsers/c/ast.js";
import type { Position } from "../../source/source-map.js";
import { dataOf } from "../data.js";
import type { Constant, Entity, Export, Header, Type } from "../ir.js";
import { readMarkup } from "../markup.js";
import { evaluate } from "./constants.js";
import { lowerData, siteOf } from "./lowering.js";
import { lowerObject } from "./objects.js";
import { isReserved, type Records } from "./records.js";
import { namedMembers } from "./scope.js";
import { definedSymbols, inlineOnlyFunctions, isStatic } from "./symbols.js";

/** A tag lives in a name space of its own, so it gives way: `struct stat` becomes `struct_stat`. */
export interface Offer extends Export {
  readonly keyword?: "struct" | "union" | "enum";
}

export function offersOf(unit: Records): Offer[] {
  const { scope, isOwn } = unit;
  const { macros, types } = scope.file;
  const constants = macros.flatMap((macro) => (isOwn(macro.at) ? macroOffers(unit, macro) : []));
  const hidden = new Set(constants.map(({ name }) => name));
  const objects = [...scope.objects.keys()].flatMap((name) => (hidden.has(name) ? [] : objectOffers(unit, name, name)));
  const enums = types.flatMap((type) => (type.tag === "enum" && isOwn(type.at) ? enumOffers(unit, type, hidden) : []));
  for (const type of types) {
    if ((type.tag === "struct" || type.tag === "union") && isOwn(type.at) && unit.hasName(type)) {
      unit.useRecord(type, siteOf("", type.at));
    }
  }
  unit.finish();
  return [...objects, ...recordOffers(unit), ...enums, ...constants];
}

/** `used` are the functions that the glue calls. */
export function headerOf(
  { scope, named }: Records,
  used: readonly string[],
  library: Pick<Header, "prebuilt" | "threaded">,
): Header {
  const { path, macros } = scope.file;
  const members = [...named.values()].flatMap(({ record }) => [record, ...namedMembers(scope, record)]);
  const names = new Set([...scope.objects.keys(), ...scope.enumerators.keys(), ...members.map(({ name }) => name)]);
  const shadowing = macros.filter(({ name, parameters, body }) => !parameters && body !== name && names.has(name));
  const inline = inlineOnlyFunctions(scope, used);
  const shared = definedSymbols(scope).filter((symbol) => symbol === "main" || !path.endsWith(".c"));
  return {
    path,
    shadowed: [...new Set(shadowing.map(({ name }) => name))],
    inline,
    weak: [...shared, ...inline],
    ...library,
  };
}

/** The unit that defines an entity describes it, or else the first that declares it. */
function offer({ entities }: Records, name: string, entity: Entity, defines = false): Offer {
  if (defines || !entities.has(entity.id)) entities.set(entity.id, entity);
  return { name, entity: entity.id };
}

function objectOffers(unit: Records, name: string, declared: string): Offer[] {
  const all = unit.scope.objects.get(declared) ?? [];
  const first = all.find(({ at }) => unit.isOwn(at));
  if (!first || declared === "main") return [];
  if (
    isStatic(all) &&
    (unit.shared.sources.fileOf(first.at).path.endsWith(".c") || !all.some(({ defined }) => defined))
  )
    return [];
  const lowered = lowerObject(unit, first, all);
  const { file, line } = unit.shared.sources.expansion(first.at);
  const entity = isStatic(all) ? { ...lowered, id: `${lowered.id} in ${basename(file)}:${line}` } : lowered;
  // Each file that includes the header has a static variable of its own, so changing ours would reach no other.
  return entity.tag === "variable" && isStatic(all) && !entity.protected
    ? []
    : [offer(unit, name, entity, !isStatic(all) && all.some(({ defined }) => defined))];
}

function constant(
  unit: Records,
  { name, at, doc }: { name: string; at: Position; doc: string },
  type: Type,
  macro: boolean,
  /** Two files that give one name different meanings declare two entities. */
  meaning: string,
): Constant {
  const { text } = readMarkup(doc);
  const c = { header: unit.scope.file.path, spelling: name, macro };
  const id = `c::${name} = ${meaning}`;
  return { tag: "constant", id, name, module: undefined, at, doc: text, c, data: dataOf(name, at, text, type) };
}

function macroOffers(unit: Records, macro: MacroDeclaration): Offer[] {
  const { name, value: written } = macro;
  if (!written || (written.tag === "name" && written.text === name)) return [];
  // Libraries put a prefix or a version on their symbols with `#define open lib_open_v2`.
  if (written.tag === "name" && unit.scope.objects.has(written.text)) return objectOffers(unit, name, written.text);
  const value = evaluate(unit.scope, written);
  if (!value) return [];
  const type: Type =
    value.tag === "number"
      ? value.type
      : value.tag === "string"
        ? { tag: "character", kind: 1, length: written.tag === "string" ? "assumed" : "deferred" }
        : lowerData(unit, { name, doc: "", type: value.type, attributes: [] }, siteOf(name, macro.at)).type;
  return [offer(unit, name, constant(unit, macro, type, true, macro.body))];
}

function enumOffers(unit: Records, definition: EnumDefinition, hidden: ReadonlySet<string>): Offer[] {
  const { scope } = unit;
  const { id, name: tag, at, doc, enumerators = [] } = definition;
  const members = enumerators.map((enumerator) => {
    const { type = scope.numbers.int, value } = scope.enumerators.get(enumerator.name) ?? {};
    return offer(unit, enumerator.name, constant(unit, enumerator, type, false, `enumerator ${value}`));
  });
  const visible = members.filter(({ name }) => !hidden.has(name));
  const aliases = unit.aliases.get(id) ?? [];
  const name = aliases[0]?.name ?? tag;
  if (!name || members.length === 0) return visible;
  const { entity } = offer(unit, name, {
    tag: "enumeration",
    id: `c::enum ${tag ?? name}`,
    name,
    module: undefined,
    at,
    doc: readMarkup(doc || (aliases[0]?.doc ?? "")).text,
    c: { header: scope.file.path, spelling: "" },
    enumerators: members.map((member) => member.entity),
  });
  return [
    ...visible,
    ...aliases.map((alias) => ({ name: alias.name, entity })),
    ...(tag ? [{ name: tag, entity, keyword: "enum" as const }] : []),
  ];
}

/** Another library's structs are offered too where they are used, or nobody could make one. */
function recordOffers({ named, aliases, references, isOwn }: Records): Offer[] {
  return [...named.values()].flatMap(({ id: entity, name: usual, record }): Offer[] => {
    const own = isOwn(record.at);
    const typedefs = [...(aliases.get(record.id) ?? []), ...(references.get(record.id) ?? [])].filter(
      ({ name, at }) => isOwn(at) || name === usual,
    );
    const offers: Offer[] = typedefs.map(({ name }) => ({ name, entity }));
    if (record.name) offers.push({ name: record.name, entity, keyword: record.tag });
    else if (offers.length === 0) offers.push({ name: usual, entity, keyword: record.tag });
    return offers.filter(({ name }) => own || !isReserved(name));
  });
}
