/** plan -> contracts that change nothing yet, and list what could be changed. */
import type { Entry, Namespace, Plan } from "../../policy/plan.js";
import { lookUp } from "../../policy/signatures/annotation.js";
import { hasSelf, signatureOf, spellParameters } from "../../policy/signatures/calls.js";
import type { TextFile } from "../../toolchain/recipe.js";
import { vocabularyStub } from "./vocabulary.js";

const opening = `# A contract lists only what changes. Uncomment a line, and write the signature that you want:
#
#     @native("old_name", lwork="3 * n", work=work(), x=copy())
#     @raises("info", unless=0)
#     def new_name(x, tol=1e-8): ...

from ferrule.contract import array, callback, check, copy, freed, hide, in_, inout, kept, native, nogil, nullable
from ferrule.contract import out, raises, returns, string, work
`;

function linesFor({ tag, name, key }: Entry, module: string, plan: Plan): string[] {
  if (tag === "class") {
    const cls = lookUp(plan.classes, key);
    const methods = cls.entries.flatMap((entry) => linesFor(entry, module, plan)).map((line) => `    ${line}`);
    if (cls.module !== module || cls.name !== name) return [];
    return methods.length > 0 ? [`class ${name}:`, ...methods] : [`class ${name}: ...`];
  }
  const fn = tag === "function" ? lookUp(plan.functions, key) : undefined;
  const [call] = fn?.overloads ?? [];
  if (!fn || !call || fn.module !== module || fn.name !== name || fn.role === "operator") return [];
  const parameters = fn.generic
    ? [...(hasSelf(fn) ? ["self"] : []), "*args"]
    : spellParameters(signatureOf(call).parameters);
  return [...(fn.role === "static" ? ["@staticmethod"] : []), `def ${name}(${parameters.join(", ")}): ...`];
}

function starterFor({ name, entries }: Namespace, plan: Plan): TextFile[] {
  const lines = entries.flatMap((entry) => linesFor(entry, name, plan));
  if (lines.length === 0 && (name || plan.modules.length > 0)) return [];
  return [{ path: `${name || "__init__"}.pyi`, text: [opening, ...lines.map((line) => `# ${line}`), ""].join("\n") }];
}

/** The starters are the user's from the first. The stubs are ferrule's. */
export function emitStarter(plan: Plan): { starters: TextFile[]; stubs: TextFile[] } {
  const starters = [plan.root, ...plan.modules].flatMap((namespace) => starterFor(namespace, plan));
  return {
    starters: starters.length > 0 ? starters : [{ path: "__init__.pyi", text: opening }],
    stubs: [
      { path: "ferrule/__init__.pyi", text: vocabularyStub.slice(0, vocabularyStub.indexOf("\n") + 1) },
      { path: "ferrule/contract.pyi", text: vocabularyStub },
    ],
  };
}
