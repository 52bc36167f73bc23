/** The package's type stubs. */
import type { Plan } from "../../policy/plan.js";

export function emitStubs(_plan: Plan): { path: string; text: string }[] {
  return [{ path: "py.typed", text: "" }];
}
