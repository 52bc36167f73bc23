/** plan -> the files of a package, but for its extension. */

import type { Plan } from "../policy/plan.js";
import type { TextFile } from "../toolchain/recipe.js";
import { emitCShims } from "./c/shims.js";
import { emitTables } from "./c/tables.js";
import { functionTexts } from "./docstrings.js";
import { emitFortran } from "./fortran/index.js";
import { emitStubs } from "./stubs/index.js";
import { banner } from "./symbols.js";

const loader = `# ${banner}\nfrom . import _native\n\n_native.install(__name__)\n`;

export function emitPackage(plan: Plan): TextFile[] {
  const texts = functionTexts(plan);
  return [
    { path: "__init__.py", text: loader },
    ...emitStubs(plan, texts),
    ...emitFortran(plan),
    ...emitCShims(plan),
    emitTables(plan, texts),
  ];
}
