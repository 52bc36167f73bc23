/** Past these, input is refused with `limit-exceeded`. */
export const limits = {
  fileBytes: 64 * 1024 * 1024,
  includeDepth: 200,
  /** Parentheses, constructs, declarators and macro calls within one another. */
  nesting: 256,
} as const;
