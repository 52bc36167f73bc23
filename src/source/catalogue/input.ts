import type { Entry } from "./entry.js";

export const input = {
  "unreadable-file": {
    severity: "error",
    explanation: "A file that was named, found in a folder or included does not exist or cannot be read.",
    help: "check the path and its permissions",
  },
  "limit-exceeded": {
    severity: "error",
    explanation:
      "The input is larger or more deeply nested than ferrule reads. The limits lie far above real code, so this usually means a file that is not source text, or a runaway include or macro.",
    help: "split or simplify the input, or leave the file out",
  },
} satisfies Record<string, Entry>;
