import type { Entry } from "./entry.js";

export const fortranSyntax = {} satisfies Record<string, Entry>;
