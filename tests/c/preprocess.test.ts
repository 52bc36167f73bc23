import { existsSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { printDepfile, printTokens } from "../../src/preprocessing/print.js";
import { folderWith } from "../support/files.js";
import { compilerOutput, installed, parse, preprocess, probe, words } from "./support.js";

function printed(text, options = {}, lineMarkers = false) {
  const { sources, unit, faults } = preprocess(text, options);
  expect(faults).toEqual([]);
  return printTokens(sources, unit, { lineMarkers });
}

function expectSameAsCompiler(text, { flags = [], compiler = "gcc" } = {}) {
  expect(words(printed(text, { flags, compiler }))).toEqual(words(compilerOutput(compiler, text, flags)));
}

describe("gives the tokens that gcc gives", () => {
  test.each([
    ["a macro within itself", "#define a (a + b)\n#define b a - b\n#define id(x) x\na b id(a) id(id)(1) id(id(b))"],
    ["a call that is finished outside the macro", "#define f(x) x * g\n#define g(x) f(x)\n#define o f(\nf(2)(9) o 3)"],
    ["a name that is not called", "#define f(x) [x]\nf + f\n(1) f /* c */ (2) f\n#define z\n(3)"],
    [
      "stringizing",
      '#define s(x) #x\n#define t(x) s(x)\n#define e\ns( a  "b\\n" \'"\' ) s() s(a\nb) t(a e b) t(e+e) t(-e-)',
    ],
    [
      "spacing within a stringized expansion",
      "#define s(x) #x\n#define t(x) s(x)\n#define f(a, b) [a b|b]\nt(f(,1)) t(f( 1 ,))",
    ],
    [
      "pasting",
      "#define p(a, b, c) a ## b ## c\n#define xy 7\np(x,y,) p(,,) p(,<,<=) p(1,e,3) p(a b,,c d) p(L,'a',) p(.,5,)",
    ],
    ["a pasted #", "#define hh # ## #\n#define s(a) #a\n#define t(a) s(a)\nt(x hh y)"],
    [
      "variadics",
      "#define v(a, ...) a(__VA_ARGS__) #__VA_ARGS__\n#define n(r...) <r>\nv(1) v(1,) v(1, 2,(3,4)) n() n(1, 2)",
    ],
    [
      "the GNU comma",
      "#define g(a, ...) f(a, ## __VA_ARGS__)\n#define h(...) f(0, ##__VA_ARGS__)\ng(1) g(1,) g(1,2) h() h(h(1))",
    ],
    [
      "__VA_OPT__",
      "#define e\n#define o(a, ...) a __VA_OPT__((a) ,) x ## __VA_OPT__(a y) #__VA_OPT__(a ## a z)\no(1) o(1, e) o(1, 2) o(, 2)",
    ],
    [
      "tokens that must not run together",
      "#define m -\n#define i(x) x\n-m m- i(a)b i(1).i(.). i(/)/ i(/)* i(1e)+1 i(L)'a' i(<)<",
    ],
    ["splices", '#def\\\nine a\\  \nb 1\\\n2\nab // c \\\nd\n"x\\\ny"'],
    ["directives within arguments", "#define f(a) [a]\nf(1\n#ifdef f\n2\n#else\n3\n#endif\n)"],
    ["pragmas", '#define p(x) _Pragma(#x) y\n#pragma pack(push, 1)\na p(weak "b") c'],
    ["push_macro", '#define a 1\n#pragma push_macro("a")\n#undef a\na\n#pragma pop_macro("a")\na'],
    ["built-in macros", '#define l __LINE__\nl __COUNTER__ __COUNTER__\n#line 40 "x.c"\n__FILE__ l __INCLUDE_LEVEL__'],
    ["digraphs", "%:define s(x) %:x x%:%:x\ns(a) <: :>"],
    [
      "skipped groups",
      "#if 0\ndon't\n#if (\n#bogus\n#else\n#endif\n/*\n#endif\n*/\n#elif 1\na\n#elif 1/0\n#else\nb\n#endif",
    ],
    ["defined from a macro", "#define d defined(x) && !defined y\n#define x 0\n#if d\nyes\n#endif"],
    [
      "character constants",
      "#if '\\377' < 0 && 'ab' == 0x6162 && L'\\u00e9' == 233 && '\\n' == 10\nyes\n#else\nno\n#endif",
    ],
    [
      "feature tests",
      "__has_attribute(packed) __has_attribute(nope) __has_builtin(__builtin_trap)\n#if defined __has_include && __has_include(<stddef.h>)\nyes\n#endif",
    ],
  ])("%s", (_, text) => expectSameAsCompiler(text));

  test("under the rules of other standards", () => {
    expectSameAsCompiler("??=define a ??( ??/\n b\na\n#define h(...) f(0, ##__VA_ARGS__)\nh()", {
      flags: ["-std=c11"],
    });
    expectSameAsCompiler("#if 1'000 == 1000 /* '\n */\nyes\n#endif", { flags: ["-std=c2x"] });
  });

  test("for any condition", () => {
    const literal = fc.constantFrom(
      "0",
      "1",
      "2",
      "7u",
      "63",
      "0x7fffffffffffffff",
      "0xffffffffffffffff",
      "'a'",
      "nothing",
    );
    const { expression } = fc.letrec((self) => ({
      expression: fc.oneof(
        { maxDepth: 4 },
        literal,
        fc.tuple(fc.constantFrom("-", "~", "!"), self("expression")).map(([op, a]) => `${op}(${a})`),
        fc
          .tuple(self("expression"), fc.constantFrom(..."+ - * & | ^ < >= == != && ||".split(" ")), self("expression"))
          .map((parts) => parts.join(" ")),
        fc
          .tuple(self("expression"), fc.constantFrom("/ 3", "% -3", "<< 5", ">> 5u"))
          .map(([a, op]) => `((${a}) ${op})`),
        fc.tuple(self("expression"), self("expression"), self("expression")).map(([a, b, c]) => `(${a} ? ${b} : ${c})`),
      ),
    }));
    const conditions = fc.sample(expression, { seed: 5, numRuns: 400 });
    expectSameAsCompiler(
      conditions.map((text, i) => `#if ${text}\nt${i}\n#endif\n#if (${text}) < 0\nn${i}\n#endif\n`).join(""),
    );
  });

  test("for any macros that call one another", () => {
    const term = fc.letrec((self) => ({
      term: fc.oneof(
        { maxDepth: 2 },
        fc.constantFrom("A", "B", "F", "G", "x", "1", "+", ""),
        fc
          .tuple(fc.constantFrom("F", "G", "S", "A"), self("term"), self("term"))
          .map(([name, a, b]) => `${name}(${a} ${b})`),
      ),
    })).term;
    const line = fc.array(term, { maxLength: 3 }).map((terms) => terms.join(" "));
    const programs = fc.sample(fc.tuple(line, line, line, line, line), { seed: 9, numRuns: 300 });
    const text = programs.map(
      ([a, b, f, g, use]) => `#define A ${a}\n#define B ${b}\n#define F(x) ${f}\n#define G(x) x ${g}\n${use};\n`,
    );
    expectSameAsCompiler(`#define S(x) #x x\n${text.join("")}`);
  });
});

describe.each(["gcc", "clang"].filter(installed))("system headers under %s", (compiler) => {
  const headers = ["stdio.h", "math.h", "pthread.h", "complex.h", "signal.h", "stdatomic.h", "sys/socket.h"];
  const optional = ["linux/videodev2.h", "sqlite3.h", "zlib.h"].filter((name) => existsSync(`/usr/include/${name}`));
  test.each([...headers, ...optional])("%s", (name) => {
    const text = `#define _GNU_SOURCE\n#include <${name}>\n`;
    expectSameAsCompiler(text, { compiler });
    expect(parse(text, { compiler }).faults).toEqual([]);
  });
});

describe("includes", () => {
  const folder = folderWith({
    "one/layer.h": "#pragma once\none\n#include_next <layer.h>\n",
    "two/layer.h": '/* licence */\n#ifndef TWO\n#define TWO\ntwo\n#include "beside.h"\n#endif\n',
    "two/beside.h": "beside __INCLUDE_LEVEL__\n",
    "half.h": "#ifndef HALF\n#define HALF\n#endif\nagain\n",
    "loop.h": '#include "loop.h"\n#include "loop.h"\n',
    "data.bin": "AB\0",
  });
  const options = { flags: [`-I${folder}/one`, "-I", `${folder}/two`], path: join(folder, "main.c") };

  test("honour #include_next, #pragma once and guards", () => {
    const text =
      '#define H <layer.h>\n#include H\n#include <layer.h>\n#include "two/layer.h"\n#include "half.h"\n#include "half.h"';
    expect(words(printed(text, options))).toEqual(["one", "two", "beside", "3", "again", "again"]);
  });

  test("are marked as they are entered and left", () => {
    expect(printed('a\n#include "half.h"\n\n  b\n#line 90\nc', options, true).replaceAll(`${folder}/`, "")).toBe(
      '# 1 "main.c"\na\n# 1 "half.h" 1\n\n\n\nagain\n# 3 "main.c" 2\n\n  b\n# 90 "main.c"\nc\n',
    );
  });

  test("may be forced", () => {
    expect(words(printed("last", { flags: ["-include", join(folder, "half.h")] }))).toEqual(["again", "last"]);
  });

  test("end when they run in a circle", () => {
    expect(preprocess('#include "loop.h"', options).faults).toEqual([
      "1:1 limit-exceeded: includes are nested more than 200 deep",
    ]);
  });

  test("#embed gives a file's bytes", () => {
    const text =
      '#embed "data.bin"\n#embed "data.bin" limit(1) prefix(<) suffix(>)\n#embed "data.bin" limit(0) if_empty(none)';
    expect(words(printed(text, options)).join(" ")).toBe("65 , 66 , 0 < 65 > none");
  });

  test("make a rule for make", () => {
    expect(printDepfile("a.i", "a.c", ["my $dir/#b.h", "my $dir/#b.h"])).toBe(
      "a.i: a.c \\\n  my\\ $$dir/\\#b.h\nmy\\ $$dir/\\#b.h:\n",
    );
  });
});

test("a token knows where it was spelled, expanded and presumed to be", () => {
  const { sources, unit } = preprocess('#define IN(a) inner a##a D\n#define OUT IN(z)\n#line 50 "x.y"\n  OUT', {
    flags: ["-DD=4"],
  });
  const place = (location) => location && `${location.file}:${location.line}:${location.column}`;
  expect(
    unit.tokens.map(({ text, at }) => [
      text,
      ...["spelling", "expansion", "presumed"].map((way) => place(sources[way](at))),
    ]),
  ).toEqual([
    ["inner", "main.c:1:15", "main.c:4:3", "x.y:50:3"],
    ["zz", undefined, "main.c:4:3", "x.y:50:3"],
    ["4", "<command line>:1:3", "main.c:4:3", "x.y:50:3"],
  ]);
  expect(unit.uses.map(({ name }) => name)).toEqual(["OUT", "IN", "D"]);
});

test("every fault is reported, with its place", () => {
  const text = `#bogus
#define f(a, a) a
#define g(a) # b
#define h(a) a ##
#define p(a, b) a ## b
p(1) p(+, /)
#if 1 +
#elif 1 / 0
#else
#else
#endif
#endif
#include "absent.h"
#error stop  here
#ifdef p
/* open`;
  expect(preprocess(text).faults).toEqual([
    "1:1 bad-directive: unknown directive #bogus",
    "2:14 bad-macro: the parameter 'a' is named twice",
    "3:14 bad-macro: '#' is not followed by a macro parameter",
    "4:16 bad-macro: '##' needs a token on each side",
    "6:1 bad-macro-call: the macro 'p' takes 2 argument(s), but is given 1",
    "6:8 bad-macro-call: pasting '+' and '/' gives no single token",
    "7:7 bad-condition: expected a value at the end of the condition",
    "8:9 bad-condition: division by zero in #if",
    "10:1 unbalanced-conditional: #else after #else",
    "12:1 unbalanced-conditional: #endif without #if",
    "13:10 missing-include: cannot find the included file 'absent.h'",
    "14:1 error-directive: #error stop here",
    "16:1 unclosed-comment: this comment is never closed",
    "15:1 unbalanced-conditional: this conditional has no #endif",
  ]);
});

describe("limits", () => {
  const doubling = Array.from({ length: 40 }, (_, i) => `#define m${i + 1} m${i} m${i}\n`).join("");
  test.each([
    ["doubling macros", `${doubling}m40`],
    ["a doubling paste", `#define d(x) x##x\n#define e(x) d(x)\n${"e(".repeat(40)}a${")".repeat(40)}`],
    ["deep calls", `#define f(x) x\n${"f(".repeat(1000)}${")".repeat(1000)}`],
    ["a deep condition", `#if ${"(".repeat(1000)}\n#endif`],
  ])("refuse %s", (_, text) => {
    expect(preprocess(text).unit.diagnostics.map(({ code }) => code)).toEqual(["limit-exceeded"]);
  });

  test("do not mind a runaway macro that is never used", () => {
    const { unit, faults } = preprocess(doubling);
    expect(faults).toEqual([]);
    expect(unit.definitions.map(({ expansion }) => expansion?.length).filter((_, i) => i === 2 || i === 39)).toEqual([
      8,
      undefined,
    ]);
  });
});

test("the probe follows the flags, and keeps paths out of the target", () => {
  const { target, searchPaths } = probe(["-funsigned-char", "-DMINE"]);
  expect(target.charIsSigned).toBe(false);
  expect(probe(["-fsigned-char"]).target.charIsSigned).toBe(true);
  expect(target.types.short).toEqual({ bytes: 2, alignment: 2 });
  expect(target.macros).not.toHaveProperty("MINE");
  expect(searchPaths.system.length).toBeGreaterThan(0);
  for (const folder of searchPaths.system) expect(JSON.stringify(target)).not.toContain(folder);
});
