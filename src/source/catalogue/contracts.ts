import type { Entry } from "./entry.js";

export const contracts = {
  "contract-syntax": {
    severity: "error",
    explanation: "A contract, or an expression quoted in it, is not valid Python.",
    help: "correct the syntax",
  },
  "invalid-contract": {
    severity: "error",
    explanation:
      "The contract is valid Python, but says something that a contract cannot. A contract is read and never run, so it holds only imports, defs, classes and the words of ferrule.contract.",
    help: "see docs/contracts.md for what a contract can say",
  },
  "stale-contract": {
    severity: "error",
    explanation:
      "The contract names a module, procedure, argument or type that the sources do not have. Contracts are checked on every run, so that one cannot drift from its sources unnoticed.",
    help: "correct the name, or remove the entry",
  },
  "contract-mismatch": {
    severity: "error",
    explanation:
      "The contract asks for something that does not suit the declaration, such as a default of the wrong type, a work array of unknown size, or a signature that leaves an input unfilled.",
    help: "change the entry to suit the declaration",
  },
  "unusable-override": {
    severity: "warning",
    explanation:
      "An f2py directive asks for something that cannot be done safely, such as a hidden array of unknown size. The procedure is left out.",
    help: "complete the directive, or say what is missing in a contract",
  },
} satisfies Record<string, Entry>;
