import type { Entry } from "./entry.js";

export const policy = {} satisfies Record<string, Entry>;
