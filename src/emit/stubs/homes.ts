/** Which stub defines each function and class. All the others import it from there. */
import type { Key, Namespace, Plan } from "../../policy/plan.js";

export interface Home {
  /** Empty for the package. */
  readonly module: string;
  readonly name: string;
}

export interface Homes {
  readonly function: ReadonlyMap<Key, Home>;
  readonly class: ReadonlyMap<Key, Home>;
  /** By module, the classes that its stub defines. */
  readonly residents: ReadonlyMap<string, readonly Key[]>;
}

function homesIn(namespaces: readonly Namespace[], tag: string, own: Readonly<Record<Key, Home>>): Map<Key, Home> {
  const homes = new Map<Key, Home>();
  for (const { name: module, entries } of namespaces) {
    for (const { name, key } of entries.filter((entry) => entry.tag === tag)) {
      const isOwn = own[key]?.module === module && own[key].name === name;
      if (isOwn || !homes.has(key)) homes.set(key, { module, name });
    }
  }
  return homes;
}

/** A class that no namespace names gets a private name on the package. */
export function findHomes(plan: Plan): Homes {
  const namespaces = [plan.root, ...plan.modules];
  const classes = homesIn(namespaces, "class", plan.classes);
  for (const key of Object.keys(plan.classes))
    if (!classes.has(key)) classes.set(key, { module: "", name: `_${key}_class` });
  const residents = new Map<string, Key[]>(namespaces.map(({ name }) => [name, []]));
  for (const [key, { module }] of classes) residents.get(module)?.push(key);
  return { function: homesIn(namespaces, "function", plan.functions), class: classes, residents };
}
