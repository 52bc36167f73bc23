import type { Entry } from "./entry.js";

export const preprocessing = {} satisfies Record<string, Entry>;
