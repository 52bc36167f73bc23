import { execFileSync } from "node:child_process";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyzeC } from "../../src/semantics/c/index.js";
import { folderWith } from "../support/files.js";
import { parse, probe } from "./support.js";

function analyze(text, missing = []) {
  const { sources, file, faults } = parse(text, { path: "lib.h" });
  expect(faults).toEqual([]);
  const input = {
    wrapped: [file],
    compiled: [],
    defined: [],
    isOwn: (path) => path === "lib.h",
    missing: () => missing,
  };
  const { globals, entities, headers } = analyzeC(sources, input, probe().target);
  return {
    ...Object.fromEntries(globals.map(({ name, entity }) => [name, entities[entity]])),
    $: { entities, headers },
  };
}

const names = ({ $, ...exported }) => Object.keys(exported).sort();
const extents = ({ bounds }) => bounds.map(({ upper }) => upper && (upper.value ?? upper.name ?? upper.tag));

describe("macro constants", () => {
  test("have the types that the compiler gives them", () => {
    const leaf = fc.constantFrom(
      ..."1 1u 1l 1ull 0x80000000 2147483648 'a' 1.0 1.f 0x1p1L RED BIG sizeof(int)".split(" "),
    );
    const types = ["unsigned char", "short", "_Bool", "unsigned long", "float", "enum big"];
    const { expression } = fc.letrec((self) => ({
      expression: fc.oneof(
        { maxDepth: 3 },
        leaf,
        fc
          .tuple(fc.constantFrom("-", "!", ...types.map((type) => `(${type})`)), self("expression"))
          .map(([op, a]) => `${op}(${a})`),
        fc
          .tuple(self("expression"), fc.constantFrom("+", "*", "<", "||"), self("expression"))
          .map((parts) => parts.join(" ")),
        fc.tuple(self("expression"), self("expression"), self("expression")).map(([a, b, c]) => `(${a} ? ${b} : ${c})`),
      ),
    }));
    const macros = fc.sample(expression, { seed: 4, numRuns: 300 }).map((text, i) => `#define M${i} (${text})\n`);
    const header = `enum { RED }; enum big { BIG = 0x80000000 };\n${macros.join("")}`;
    const lib = analyze(header);
    const checks = macros.map((line, i) => {
      const { family, bytes } = lib[`M${i}`].data.type;
      const signed = `(__typeof__(M${i}))-1 < 0`;
      const holds = {
        real: "__builtin_classify_type(M) == 8",
        integer: `${signed} && __builtin_classify_type(M) != 8`,
      }[family];
      return `_Static_assert(sizeof(M${i}) == ${bytes} && ${holds?.replace("(M)", `(M${i})`) ?? `!(${signed})`}, "${line.trim()}");\n`;
    });
    execFileSync("gcc", ["-w", "-fsyntax-only", join(folderWith({ "check.c": header + checks.join("") }), "check.c")]);
  });

  test("are only those that C could evaluate", () => {
    const lib = analyze(`#include <stddef.h>
#include <math.h>
struct s { int a[3]; }; struct open; int f(void); extern int v;
#define TEXT "a" "\\u00e9"
#define SIZE (sizeof(struct s) + offsetof(struct s, a) + sizeof(((struct s *)0)->a[0]))
#define HUGE_ONE INFINITY
#define NOWHERE ((void (*)(void *))-1)
#define SAFE (0 && 1 / 0)
#define ALIAS f
#define CALL f()
#define LIVE (v + 1)
#define ZERO (1 / 0)
#define OPEN sizeof(struct open)
#define VERSION 1.2.3
#define FLOATS (1.0 % 2)
#define UNKNOWN nothing
#define TYPE int
#define EMPTY`);
    expect(names(lib)).toEqual(["ALIAS", "HUGE_ONE", "NOWHERE", "SAFE", "SIZE", "TEXT", "f", "open", "s", "v"]);
    expect(lib.TEXT.data.type.tag).toBe("character");
    expect(lib.NOWHERE.data.type.interface).toBe("c::void (*)(void *)");
    expect(lib.ALIAS).toBe(lib.f);
  });
});

test("parameters keep their extents, and attributes add to them", () => {
  const { f, g } = analyze(`enum { N = 2 }; typedef double row[N + 1];
void f(int __n, const row a[static __n], float (*p)[4], int *q, char b[]);
void g(void *data, unsigned, int *) __attribute__((access(read_only, 1, 2), nonnull(3)));`);
  const [n, a, p, q, b] = f.dummies;
  expect([n.name, a.type.constant, a.nonnull, q.nonnull]).toEqual(["n", true, true, false]);
  expect([a, p, b].map(({ type }) => extents(type.shape))).toEqual([["n", 3], [undefined, 4], [undefined]]);
  expect(q.type.shape).toEqual({ tag: "scalar" });
  expect([[g.dummies[0].type.length.name], g.dummies[0].type.constant, g.dummies[2].nonnull]).toEqual([
    ["arg2"],
    true,
    true,
  ]);
});

test("a struct is offered under its tag and typedefs, and its tag gives way", () => {
  const lib = analyze(`#include <time.h>
typedef struct point_s { union { int i; struct { char c; }; }; struct { int deep; } in[2]; } point, *point_p;
struct stat { unsigned bits : 3; }; int stat(struct timespec *);`);
  expect(names(lib)).toEqual(["point", "point_in", "point_p", "point_s", "stat", "struct_stat", "timespec"]);
  expect(lib.point.components.map(({ name }) => name)).toEqual(["i", "c", "in"]);
  expect(lib.point_in.c.spelling).toBe("__typeof__((*((struct point_s *)0)->in))");
  expect(lib.struct_stat.components[0].bits).toBe(3);
});

test("what cannot be reached says why", () => {
  const lib = analyze(
    `int gone(void); static inline int needs(void) { return gone(); } int renamed(void) __asm__("other");
int print(const char *, ...); extern __thread int local; int fine(void); static int never(void);`,
    ["gone", "other"],
  );
  expect(Object.fromEntries(names(lib).map((name) => [name, lib[name].c.obstacle?.message]))).toEqual({
    gone: "no source or library defines gone",
    needs: "no source or library defines gone, which needs needs",
    renamed: "no source or library defines other, which renamed needs",
    print: "print is variadic",
    local: "local is thread-local",
    fine: undefined,
  });
});

test("a variable and its nameless struct are two entities", () => {
  const lib = analyze("extern struct { int a; } settings;");
  expect([lib.settings.tag, lib.struct_settings.c.spelling]).toEqual(["variable", "__typeof__(settings)"]);
});

test("an array of one struct is a name of that struct", () => {
  const lib = analyze("typedef struct { int size; } number_s; typedef number_s number[1], pair[2];");
  expect(names(lib)).toEqual(["number", "number_s"]);
});
