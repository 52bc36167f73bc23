import fc from "fast-check";
import { expect, test } from "vitest";
import { diagnostic } from "../../src/source/diagnostic.js";
import { renderAnnotation, renderDiagnostic } from "../../src/source/render.js";
import { reportDiagnostic } from "../../src/source/report.js";
import { SourceMap } from "../../src/source/source-map.js";

function faultAt(sources, at, message = "too deep") {
  return reportDiagnostic(sources, diagnostic("limit-exceeded", message, at, { help: "flatten it" }));
}

test("a diagnostic shows its line, the macro and the include that led there", () => {
  const sources = new SourceMap();
  const main = sources.addFile("main.F90", '#define TWICE(x) x + x\n#include "part.inc"\n');
  const part = sources.addFile("part.inc", "\n\ty = TWICE(1)\n", main.base + 23);
  const at = sources.addExpansion("TWICE", main.base + 19, part.base + 6, 1);
  expect(renderDiagnostic(faultAt(sources, at)).split("\n")).toEqual([
    "part.inc:2:6: error[limit-exceeded]: too deep",
    "    2 | \ty = TWICE(1)",
    "      | \t    ^",
    "  note: main.F90:1:20: expanded from macro TWICE",
    "  note: main.F90:2:1: included from here",
    "  help: flatten it",
  ]);
});

test("the excerpt of any line is short, holds the column, and prints no control character", () => {
  const property = fc.property(fc.nat(1000), fc.nat(1000), (before, after) => {
    const sources = new SourceMap();
    const { base } = sources.addFile("a.f", `${"\u001b".repeat(before)}@${"x".repeat(after)}`);
    const found = faultAt(sources, base + before);
    expect(found.excerpt.text[found.excerpt.caret]).toBe("@");
    expect(found.excerpt.text.length).toBeLessThanOrEqual(160);
    expect(renderDiagnostic(found)).not.toContain("\u001b");
  });
  fc.assert(property, { seed: 3 });
});

test("an annotation is one line, whatever the file's name and the message", () => {
  const sources = new SourceMap();
  const { base } = sources.addFile("a,b:c.f", "x");
  expect(renderAnnotation(faultAt(sources, base, "100%\n::stop"))).toBe(
    "::error file=a%2Cb%3Ac.f,line=1,col=1,title=limit-exceeded::100%25%0A::stop%0Ahelp: flatten it",
  );
});
