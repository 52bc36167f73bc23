import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "./support.js";

function show(type) {
  switch (type.tag) {
    case "basic":
      return type.complex ? `complex ${type.name}` : type.name;
    case "reference":
      return type.name;
    case "qualified":
      return `${type.qualifiers.join(" ")} ${show(type.type)}`;
    case "pointer":
      return `*${show(type.target)}`;
    case "array":
      return `[${type.static ? "static " : ""}${type.extent ? (type.extent.text ?? type.extent.tag) : ""}]${show(type.element)}`;
    case "function": {
      const parameters = type.parameters.map((item) => (item.name ? `${item.name}: ` : "") + show(item.type));
      return `(${[...parameters, ...(type.variadic ? ["..."] : [])].join(", ")})${type.prototyped ? "" : "?"} -> ${show(type.result)}`;
    }
    default:
      return `typeof ${type.operand.tag}`;
  }
}

function parsed(text, options) {
  const { file, faults } = parse(text, options);
  expect(faults).toEqual([]);
  return file;
}

describe("declarators", () => {
  test.each([
    ["long unsigned int long x;", "unsigned long long"],
    ["signed char x;", "signed char"],
    ["short signed x;", "short"],
    ["double long _Complex x;", "complex long double"],
    ["unsigned __int128 x;", "unsigned __int128"],
    ["_Complex _Float32 x;", "complex _Float32"],
    ["static x;", "int"],
    ["char const *const volatile *x;", "*const volatile *const char"],
    ["int *x[2][3];", "[2][3]*int"],
    ["int (*x)[3];", "*[3]int"],
    ["int (*x(int which))(int);", "(which: int) -> *(int) -> int"],
    [
      "void x(int n, double a[static const n][n + 1], int b[*], ...);",
      "(n: int, a: [static n][binary]double, b: []int, ...) -> void",
    ],
    ["void x(int (*)(void), int (int), int ([2]));", "(*() -> int, (int) -> int, [2]int) -> void"],
    ["int x();", "()? -> int"],
    ["typedef int T; void x(T, unsigned T);", "(T, T: unsigned int) -> void"],
    ["typedef void V; int x(V);", "() -> int"],
    ["int x(a, b, c) char *b; double c; { return a; }", "(a: int, b: *char, c: double)? -> int"],
    ["_Atomic(int *) x;", "atomic *int"],
    ["__typeof__(1 + 2) *x;", "*typeof binary"],
    ["int y = f(1, 2), x<:2:> = { 1, 2 };", "[2]int"],
    ["__extension__ int (__attribute__((cold)) *__restrict x)(void) __attribute__((unused));", "restrict *() -> int"],
    ["static inline int x(void) { struct s { int a; } v; return '}'; }", "() -> int"],
    ['__asm__(".globl y"); _Static_assert(sizeof(int) == 4, "four"); ; int x;', "int"],
  ])("%s", (text, expected) => {
    expect(show(parsed(text).declarations.at(-1).type)).toBe(expected);
  });

  test("of any shape are read inside out", () => {
    const step = fc.constantFrom(
      ["*", (d) => `(*${d})`],
      ["[2]", (d) => `${d}[2]`],
      ["*() -> ", (d) => `(*${d})(void)`],
    );
    fc.assert(
      fc.property(fc.array(step, { maxLength: 8 }), (steps) => {
        const declarator = steps.reduce((text, [, wrap]) => wrap(text), "x");
        expect(show(parsed(`int ${declarator};`).declarations[0].type)).toBe(
          `${steps.map(([shown]) => shown).join("")}int`,
        );
      }),
      { seed: 1, numRuns: 50 },
    );
  });
});

test("attributes and labels are kept", () => {
  const text = '[[gnu::cold]] void *f(int *p) __asm__("" "real") __attribute__((__nonnull__(1), malloc(free, 1)));';
  const [{ label, attributes }] = parsed(text).declarations;
  expect(label).toBe("real");
  expect(attributes.map((item) => [item.name, ...item.arguments])).toEqual([
    ["cold"],
    ["nonnull", "1"],
    ["malloc", "free", "1"],
  ]);
});

test("a recursive struct refers to itself by id", () => {
  const { types } = parsed(
    "typedef struct node node; struct node { node *next; unsigned a : 3, : 0; union { int i; }; char rest[]; };",
  );
  expect(types.map(({ id, tag, name }) => [id, tag, name])).toEqual([
    [0, "struct", "node"],
    [1, "typedef", "node"],
    [2, "union", undefined],
  ]);
  expect(types[1].type).toEqual({ tag: "reference", id: 0, name: "struct node" });
  expect(types[0].members.map(({ name, type, bits }) => [name, show(type), bits?.text])).toEqual([
    ["next", "*node", undefined],
    ["a", "unsigned int", "3"],
    [undefined, "unsigned int", "0"],
    [undefined, "union", undefined],
    ["rest", "[]char", undefined],
  ]);
});

test("a macro has a value if it expands to an expression", () => {
  const { macros } = parsed(
    "typedef int T;\n#define A ((T)B)\n#define B 1\n#define C extern\n#define D 2\n#undef D\n#define E __LINE__\n",
  );
  expect(macros.map(({ name, value }) => [name, value?.tag])).toEqual([
    ["A", "cast"],
    ["B", "number"],
    ["C", undefined],
    ["D", undefined],
    ["E", undefined],
  ]);
});

test("comments go to what they describe", () => {
  const { declarations, types, macros } = parsed(`/* A licence. */

#define API
/**
 * Adds.
 *
 *     indented
 */
API int add(int a, /* The first. */
            int b  /* The second. */);
int bare(void);

// Two
// lines.
int two(void);
int trailed; /* After. */
int plain;

int hanging(void);
/*
   Below.
*/

/** A point. */
struct point {
  int x; ///< Across,
         ///< from the left.
  /** Up. */
  int y;
};
enum { RED, /**< Warm. */
       BLUE };
#define LIMIT 3 /* The most. */
/* The least. */
#define FLOOR 1
`);
  const docs = (items) => Object.fromEntries(items.map(({ name, doc }) => [name, doc]));
  expect(docs(declarations)).toEqual({
    add: "Adds.\n\n    indented",
    bare: "",
    two: "Two\nlines.",
    trailed: "After.",
    plain: "",
    hanging: "Below.",
  });
  expect(docs(declarations[0].type.parameters)).toEqual({ a: "The first.", b: "The second." });
  expect(docs([types[0], ...types[0].members])).toEqual({ point: "A point.", x: "Across,\nfrom the left.", y: "Up." });
  expect(docs(types[1].enumerators)).toEqual({ RED: "Warm.", BLUE: "" });
  expect(docs(macros)).toEqual({ API: "", LIMIT: "The most.", FLOOR: "The least." });
});

test("every faulty declaration is reported, and the others are read", () => {
  const { file, faults } = parse(`FILE *open_it(void);
int a b;
struct s { int x y; long char z; int fine; };
int f(int) { ( }
enum { A B };
int good;
struct t { int x;`);
  expect(faults).toEqual([
    "1:1 c-unknown-type: unknown type 'FILE'",
    "2:7 c-syntax: expected ';' before 'b'",
    "3:18 c-syntax: expected ';' before 'y'",
    "3:21 c-syntax: these words make no type together",
    "4:16 c-syntax: expected ')' before '}'",
    "5:10 c-syntax: expected ',' or '}' before 'B'",
    "7:17 c-syntax: expected '}' at the end of the input",
  ]);
  expect(file.declarations.map(({ name }) => name)).toEqual(["good"]);
  expect(file.types[0].members.at(-1).name).toBe("fine");
});

test.each([
  ["declarators", `int ${"(".repeat(5000)}x${")".repeat(5000)};`],
  ["pointers", `int ${"*".repeat(5000)}x;`],
  ["structs", `${"struct { ".repeat(5000)}int x;${" } y;".repeat(5000)}`],
  ["expressions", `int x[${"-(".repeat(5000)}1${")".repeat(5000)}];`],
])("deeply nested %s are refused", (_, text) => {
  expect(parse(text).faults.map((fault) => fault.split(" ")[1])).toEqual(["limit-exceeded:"]);
});

test("any sequence of tokens ends with a model or with diagnostics", () => {
  const piece = fc.constantFrom(
    ..."int struct enum typedef x y ( ) [ ] { } , ; : * = 1 ... __attribute__ sizeof asm".split(" "),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
      expect(parse(pieces.join(" ")).file.language).toBe("c");
    }),
    { seed: 2, numRuns: 200 },
  );
});
