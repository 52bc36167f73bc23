/** What contracts mean: from the models of `.pyi` files to overrides that are checked against the program. */
import { basename } from "node:path";
import type { Def, PyiFile, Statement } from "../../parsers/pyi/ast.js";
import type { Diagnostic } from "../../source/diagnostic.js";
import type { FortranTarget } from "../../toolchain/target.js";
import type { Entity, EntityId, Program } from "../ir.js";
import type { ResultTuple } from "../override.js";
import type { Contract } from "./contract.js";
import { Entries, isCallback, isTuple } from "./entries.js";
import { type Namespace, namespaceOf, stale } from "./names.js";
import { checkDistinct } from "./words.js";

export interface ContractOptions {
  /** The modules whose contents are on the package itself, in lower case. */
  readonly onPackage: readonly string[];
  readonly target: FortranTarget;
}

export interface AnalyzedContracts {
  /** With the interfaces of the callbacks that the contracts declare. */
  readonly program: Program;
  readonly contract: Contract;
  readonly diagnostics: readonly Diagnostic[];
}

/** By the stem of their contract's file. The modules that are on the package share its namespace. */
function namespacesOf(program: Program, onPackage: readonly string[]): Map<string, Namespace> {
  const merged = program.modules.filter(({ name }) => onPackage.includes(name));
  const submodules = program.modules.filter((module) => !merged.includes(module));
  const exports = [...merged.flatMap((module) => module.exports), ...program.globals];
  const root = namespaceOf(
    program,
    undefined,
    exports,
    submodules.map(({ name }) => name),
  );
  return new Map([
    ["__init__", root],
    ...merged.map(({ name }) => [name, root] as const),
    ...submodules.map(({ name, exports }) => [name, namespaceOf(program, name, exports)] as const),
  ]);
}

export function analyzeContracts(
  files: readonly PyiFile[],
  program: Program,
  options: ContractOptions,
): AnalyzedContracts {
  const namespaces = namespacesOf(program, options.onPackage);
  const entries = new Entries();
  const entities: Record<EntityId, Entity> = Object.assign(Object.create(null), program.entities);
  const docs: Record<string, string> = Object.create(null);
  const readFile = ({ path, at, doc, body }: PyiFile): void => {
    const stem = basename(path, ".pyi");
    const namespace =
      namespaces.get(stem.toLowerCase()) ??
      namespaces.get(stem.replace(/_$/, "")) ??
      stale(`${stem}.pyi is named neither for a module of the sources nor __init__.pyi`, at, stem, [
        ...namespaces.keys(),
      ]);
    if (doc !== undefined) docs[namespace.module ?? ""] = doc;
    const callbacks = new Map<string, Def>();
    const tuples = new Map<string, ResultTuple>();
    const others: Statement[] = [];
    for (const statement of body) {
      entries.attempt(() => {
        if (isCallback(statement)) {
          checkDistinct([callbacks.get(statement.name) ?? [], statement].flat());
          callbacks.set(statement.name, statement);
        } else if (isTuple(statement)) tuples.set(statement.name, entries.addTuple(statement, namespace));
        else others.push(statement);
      });
    }
    const declare = (callback: Entity): void => {
      entities[callback.id] = callback;
    };
    entries.addAll(others, { namespace, target: options.target, callbacks, tuples, declare });
  };
  for (const file of files) entries.attempt(() => readFile(file));
  // An entry that failed has freed no name.
  if (entries.diagnostics.length === 0) entries.checkClaims();
  const { definitions, namings, tuples } = entries;
  const diagnostics = entries.diagnostics.toSorted((left, right) => (left.at ?? 0) - (right.at ?? 0));
  const freeing = definitions
    .flatMap(({ overloads }) => overloads)
    .flatMap(({ override }) => [override.result, ...Object.values(override.arguments)])
    .flatMap((said) => said?.free ?? []);
  return { program: { ...program, entities }, contract: { definitions, namings, tuples, freeing, docs }, diagnostics };
}
