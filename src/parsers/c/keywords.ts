import type { Qualifier, Specifier } from "./ast.js";

/** From each of the spellings to the value that they are listed under. */
function spellings<T extends string>(table: Readonly<Record<T, string>>): ReadonlyMap<string, T> {
  const entries = Object.entries<string>(table) as [T, string][];
  return new Map(entries.flatMap(([value, words]) => words.split(" ").map((word) => [word, value] as const)));
}

export const QUALIFIERS = spellings<Qualifier>({
  const: "const __const __const__",
  volatile: "volatile __volatile __volatile__",
  restrict: "restrict __restrict __restrict__",
  atomic: "_Atomic",
  nonnull: "_Nonnull",
  nullable: "_Nullable _Null_unspecified",
});

export const SPECIFIERS = spellings<Specifier | "typedef">({
  typedef: "typedef",
  extern: "extern",
  static: "static",
  auto: "auto",
  register: "register",
  thread_local: "_Thread_local __thread thread_local",
  constexpr: "constexpr",
  inline: "inline __inline __inline__",
  noreturn: "_Noreturn",
});

export const TYPE_WORDS = spellings({
  void: "void",
  char: "char",
  short: "short",
  int: "int",
  long: "long",
  float: "float",
  double: "double",
  signed: "signed __signed __signed__",
  unsigned: "unsigned",
  _Bool: "_Bool bool",
  _Complex: "_Complex __complex __complex__",
  __int128: "__int128",
});

export const OPERATOR_WORDS = spellings({
  sizeof: "sizeof",
  alignof: "_Alignof __alignof __alignof__ alignof",
  alignas: "_Alignas alignas",
  typeof: "typeof __typeof __typeof__",
  typeof_unqual: "typeof_unqual __typeof_unqual __typeof_unqual__",
  static_assert: "_Static_assert static_assert",
  asm: "asm __asm __asm__",
  attribute: "__attribute__ __attribute",
  declspec: "__declspec",
});

/** Ordinary names before C23. */
export const C23_KEYWORDS: ReadonlySet<string> = new Set(
  "bool thread_local constexpr alignof alignas typeof_unqual static_assert".split(" "),
);

/** Types that some compilers have built in, and that headers define as typedefs for the others. */
export const BUILTIN_TYPE =
  /^(?:__builtin_(?:\w+_)?va_list|__u?int128_t|_Float\d+x?|_Decimal\d+|__float(?:80|128)|__ibm128|__[fb][pf]16|__auto_type)$/;
