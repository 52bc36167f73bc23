/** What a C compiler says about the machine that it compiles for. It holds no path, so it can be saved and shared. */
export interface CTarget {
  readonly compiler: "gcc" | "clang";
  readonly version: string;
  /** Predefined macros: name (with its parameter list, if any) to body. */
  readonly macros: Readonly<Record<string, string>>;
  readonly charIsSigned: boolean;
  readonly types: Readonly<Record<ProbedType, { readonly bytes: number; readonly alignment: number }>>;
  /** Those of `__has_attribute` and its like that the compiler has. */
  readonly featureOperators: readonly string[];
  /** Its answers to the questions that common headers ask, such as `__has_attribute(__nonnull__)`. */
  readonly features: Readonly<Record<string, number>>;
}

export const probedTypes = [
  "_Bool",
  "char",
  "short",
  "int",
  "long",
  "long long",
  "float",
  "double",
  "long double",
  "void *",
  "enum small",
] as const;

export type ProbedType = (typeof probedTypes)[number];

/** A target, and what belongs to this machine alone. */
export interface CProbe {
  readonly target: CTarget;
  readonly searchPaths: { readonly quote: readonly string[]; readonly system: readonly string[] };
  /** For a question that `target.features` lacks. */
  askFeature(question: string): number;
}
