/** The names of one stub, and its imports. */
import { pythonName } from "../../policy/names.js";
import type { Key, Namespace, Plan } from "../../policy/plan.js";
import { type Annotation, lookUp, type Spelling, spell, supportModule } from "../../policy/signatures/annotation.js";
import type { FunctionTexts } from "../docstrings.js";
import type { Homes } from "./homes.js";
import { listed } from "./text.js";

/** Whatever the library's own names would hide, be it `int`, `property` or a class, is imported under another name. */
export class Scope implements Spelling {
  readonly plain = false;
  /** The protocols that the annotations so far have named. */
  readonly protocols = new Map<Key, string>();
  /** Names in the bodies of classes, which hide others there. */
  readonly #attributes = new Set<string>();
  readonly #taken: Set<string>;
  /** The first name that the namespace has for each class. */
  readonly #classNames = new Map<Key, string>();
  /** How many protocols there are for callbacks of each name. */
  readonly #namesakes = new Map<string, number>();
  readonly #symbols = new Map<string, Map<string, string>>();
  readonly #imports = new Map<string, Set<string>>();

  constructor(
    readonly plan: Plan,
    readonly texts: FunctionTexts,
    readonly homes: Homes,
    readonly namespace: Namespace,
  ) {
    const classes = (homes.residents.get(namespace.name) ?? []).map((key) => lookUp(plan.classes, key));
    for (const { tag, key, name } of namespace.entries.toReversed())
      if (tag === "class") this.#classNames.set(key, name);
    const blocks = namespace.entries.flatMap((entry) => (entry.tag === "namespace" ? [entry.namespace] : []));
    for (const { entries } of [...classes, ...blocks]) for (const { name } of entries) this.#attributes.add(name);
    const modules = namespace === plan.root ? plan.modules : [];
    this.#taken = new Set([...this.#attributes, ...[...namespace.entries, ...modules].map(({ name }) => name)]);
  }

  /** A name that nothing else in the stub has. */
  fresh(name: string): string {
    const free = pythonName(this.#taken.has(name) ? `_${name}` : name, this.#taken);
    this.#taken.add(free);
    return free;
  }

  bring(module: string, name: string, as: string): void {
    const names = this.#imports.get(module) ?? new Set();
    this.#imports.set(module, names.add(name === as ? name : `${name} as ${as}`));
  }

  symbol(module: string, plainName: string): string {
    if (module === `.${this.namespace.name}`) return plainName;
    const name = module === supportModule ? `_${plainName}` : plainName;
    const known = this.#symbols.get(module)?.get(name);
    if (known) return known;
    const local = this.fresh(name);
    this.#symbols.set(module, (this.#symbols.get(module) ?? new Map<string, string>()).set(name, local));
    if (module !== "builtins" || local !== name) this.bring(module, name, local);
    return local;
  }

  class(key: Key): string {
    const { module, name } = this.homes.class.get(key) ?? lookUp(this.plan.classes, key);
    const visible = module === this.namespace.name ? name : this.#classNames.get(key);
    return visible && !this.#attributes.has(visible) ? visible : this.symbol(`.${module}`, name);
  }

  callback(key: Key): string {
    const known = this.protocols.get(key);
    if (known) return known;
    const { name } = lookUp(this.plan.callbacks, key);
    const count = (this.#namesakes.get(name) ?? 0) + 1;
    this.#namesakes.set(name, count);
    const local = this.fresh(count > 1 ? `_${name}_${count}` : `_${name}`);
    this.protocols.set(key, local);
    return local;
  }

  spell(annotation: Annotation): string {
    return spell(annotation, this);
  }

  importLines(): string[] {
    const group = (module: string): number => (module.startsWith(".") ? 2 : Number(module.startsWith("numpy")));
    const modules = [...this.#imports.keys()].sort().sort((left, right) => group(left) - group(right));
    return modules.map((module) => {
      const names = [...(this.#imports.get(module) ?? [])].sort();
      const start = `from ${module} import `;
      return listed(`${start}(`, names, ")").replace(/\((.*)\)$/, "$1");
    });
  }
}
