/** Past these, input is refused with `limit-exceeded`. */
export const limits = {
  fileBytes: 64 * 1024 * 1024,
  /** A contract or a ferrule.yaml. */
  settingsCharacters: 2_000_000,
  includeDepth: 200,
  /** Parentheses, constructs, declarators and macro calls within one another. */
  nesting: 256,
  /** Pointers, arrays and functions within one C type. A deeper one is left out. */
  typeDepth: 32,
  /** The tokens or pieces that macros and repeated includes may add, beyond one for each character of input. */
  expansionSteps: 3_000_000,
  /** A C macro that takes more such steps is not refused, but is not taken for a constant. */
  constantSteps: 10_000,
  /** The elements of an array, or characters of a string, that a kind, length or extent is computed from. */
  constantElements: 100_000,
  /** The height of an expression, which a chain of operators adds to without any parentheses. */
  expressionDepth: 1000,
  /** After this many faults, the rest of a file is not read. */
  faultsPerFile: 500,
} as const;
