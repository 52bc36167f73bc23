import type { Entry } from "./entry.js";

export const semantics = {} satisfies Record<string, Entry>;
