import type { Entry } from "./entry.js";

export const toolchain = {} satisfies Record<string, Entry>;
