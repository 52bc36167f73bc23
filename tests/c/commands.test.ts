import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { reportSchemas } from "../../src/reports/schemas.js";
import { codes, ferrule, folderWith, printed, python, report, run } from "../support/command.js";
import { installed } from "./support.js";

const skipped = ({ entities }) =>
  Object.fromEntries(
    entities.filter(({ status }) => status === "skipped").map(({ name, diagnostic }) => [name, diagnostic.code]),
  );
const wrapped = ({ entities }) => entities.filter(({ status }) => status === "wrapped").map(({ name }) => name);

describe.concurrent("reading", () => {
  const files = {
    "a.c": '#include "a.h"\nint x = TWO; // note\n',
    "a.h": "#define TWO 2\nstruct node { struct node *next; };\n",
  };

  test("preprocess writes a depfile, and reports macro uses and comments", async () => {
    const cwd = folderWith(files);
    const { text, includes, macroUses, comments } = await report(cwd, [
      "preprocess",
      "-P",
      "a.c",
      "--depfile",
      "a.i.d",
    ]);
    expect(text).toBe("struct node { struct node *next; };\nint x = 2;\n");
    expect(readFileSync(join(cwd, "a.i.d"), "utf8")).toBe("a.i: a.c \\\n  a.h\na.h:\n");
    expect([includes, comments.map(({ text }) => text)]).toEqual([["a.h"], ["// note"]]);
    expect(macroUses).toEqual([
      { name: "TWO", location: { file: "a.c", line: 2, column: 9 }, definition: { file: "a.h", line: 1, column: 9 } },
    ]);
    expect((await ferrule(cwd, ["preprocess", "a.c", "--depfile", "a.h"])).status).toBe(2);
  });

  test("scan, parse and probe follow their schemas", async () => {
    const cwd = folderWith(files);
    const [scanned, parsed, probed] = await Promise.all(
      [["scan", "a.c"], ["parse", "a.c"], ["probe"]].map((args) => report(cwd, args)),
    );
    expect(reportSchemas.scan.parse(scanned).tokens.at(-2)).toMatchObject({
      text: "2",
      spelling: { file: "a.h", line: 1 },
    });
    expect(reportSchemas.parse.parse(parsed).files[0].types[0].members[0].type.target.id).toBe(0);
    expect(reportSchemas.probe.parse(probed).c.types.char.bytes).toBe(1);
  });

  test("a fault within macros shows their chain", async () => {
    const cwd = folderWith({ "a.h": "#define INNER int 3\n#define OUTER INNER\nOUTER;\n" });
    const { status, diagnostics } = await report(cwd, ["inspect", "a.h"]);
    expect([status, diagnostics[0].location.line]).toEqual([1, 3]);
    expect(diagnostics[0].notes.map(({ message, location }) => `${location.line} ${message}`)).toEqual([
      "2 expanded from macro OUTER",
      "1 expanded from macro INNER",
    ]);
  });
});

describe.concurrent("what is wrapped", () => {
  test("is what lies in the headers' own folders", async () => {
    const cwd = folderWith({
      "include/all.h": '#define INSIDE\n#include "parts/part.h"\n#include <other.h>\n',
      "include/parts/part.h": "#ifndef INSIDE\n#error include all.h\n#endif\n#define PART 1\n",
      "third/other.h": "#define OTHER 1\n",
    });
    for (const path of ["include", "include/all.h"])
      expect(wrapped(await report(cwd, ["inspect", path, "-Ithird"]))).toEqual(["PART"]);
  });

  test("is the first of two meanings of a name, with a warning", async () => {
    const header = (value) => `#define SAME 1\n#define SIZE ${value}\nstatic inline int f(void) { return ${value}; }\n`;
    const found = await report(folderWith({ "a.h": header(1), "b.h": header(2) }), ["inspect", "a.h", "b.h"]);
    expect([wrapped(found).sort(), skipped(found)]).toEqual([
      ["SAME", "SIZE", "f"],
      { SIZE: "name-clash", f: "name-clash" },
    ]);
  });

  test("is not a fragment of a source", async () => {
    const cwd = folderWith({
      "a.h": "int first(void);\n",
      "a.c": 'typedef int code;\n#include "table.h"\nint first(void) { return table[0]; }\n',
      "table.h": "static const code table[] = {1};\n",
    });
    const found = await report(cwd, ["inspect", ".", "-m", "lib"]);
    expect([wrapped(found), codes(found)]).toEqual([["first"], ["c-header-skipped"]]);
    expect(codes(await report(cwd, ["inspect", "table.h", "a.c"]))).toEqual(["c-unknown-type"]);
  });

  test("is not a header of another language", async () => {
    const cwd = folderWith({
      "a.f90": "subroutine s()\nend\n",
      "spare.h": "      integer n\n",
      "b.h": "class B {};\n",
    });
    const found = await report(cwd, ["inspect", ".", "-m", "lib"]);
    expect([found.status, wrapped(found), codes(found)]).toEqual([0, ["s"], ["c-header-skipped", "c-header-skipped"]]);
  });

  test("is checked against a library that was built elsewhere", async () => {
    const cwd = folderWith({
      "a.h": "struct s { int v[2]; };\nstruct s *shared(void);\nint lacking(void);\n",
      "lib/a.c": "int *shared(void) { static int v[] = {1, 2}; return v; }\n",
    });
    await run(["cc", "-shared", "-fPIC", "lib/a.c", "-o", "lib/liba.so"], cwd);
    expect(skipped(await report(cwd, ["inspect", "a.h", "-Llib", "-la"]))).toEqual({ lacking: "c-missing-symbol" });
    expect(codes(await report(cwd, ["inspect", "a.h", "-lno-such-library"]))).toEqual(["link-failed"]);
    await ferrule(cwd, ["build", "a.h", "-Llib", "-la"]);
    const code = "import a; s = a.shared(); print(s.v.flags.writeable); s.v = [3, 4]; print(a.shared().v)";
    expect(await printed(cwd, code)).toBe("False\n[3 4]");
  });

  test("is not a function whose parameters the header hides", async () => {
    const cwd = folderWith({
      "a.h": "int none();\nint some();\n",
      "a.c": "int none() { return 0; }\nint some(int x) { return x; }\n",
    });
    expect(skipped(await report(cwd, ["inspect", "a.h", "a.c"]))).toEqual({ some: "c-unreachable" });
  });

  test("may be written in C++", async () => {
    const cwd = folderWith({
      "src/a.h": "int seven(void);\nint lacking(void);\n",
      "src/a.cpp": '#include <string>\nextern "C" int seven() { return std::string("seven!!").size(); }\n',
    });
    expect((await report(cwd, ["build", "src", "-m", "a"])).summary).toEqual({ wrapped: 1, skipped: 1 });
    expect(await printed(cwd, "import a; print(a.seven())")).toBe("7");
  });
});

describe.concurrent("building", () => {
  const header = `#include <time.h>
#include "size.h"
#define name 1
#define flags 2
typedef enum { ON, OFF } state;
struct box { char label[SIZE]; state now; double *data; void (*each)(struct box *, const char *); };
typedef struct door door;
int door_open(door **out, const void *key, struct tm *when);
int opened;
inline int same(int x) { return x; }
static inline int size_of(const struct box *b) { return same(sizeof b->label); }
`;
  const files = {
    "src/box.h": header,
    "src/size.h": "#define SIZE 4\n",
    "src/door.c": '#include "box.h"\nint door_open(door **out, const void *key, struct tm *when) { return opened; }\n',
  };

  test.for(["gcc", "clang"].filter(installed))("with %s follows a change in an included header", async (cc) => {
    const cwd = folderWith(files);
    for (const size of [4, 9]) {
      writeFileSync(join(cwd, "src/size.h"), `#define SIZE ${size}\n`);
      await ferrule(cwd, [
        "build",
        "src/box.h",
        "src/door.c",
        "--cc",
        cc,
        "--cflags",
        "-O0 -fshort-enums -Werror -pedantic",
      ]);
      expect(await printed(cwd, "import box; print(box.size_of(box.box(now=box.OFF)), box.SIZE)")).toBe(
        `${size} ${size}`,
      );
    }
  });

  test("gives stubs that pass mypy, and files with no absolute path", async () => {
    const use = `import lib
status, door = lib.door_open(b"key", lib.NULL)
size: int = lib.size_of(lib.box(label="a", now=lib.state.ON, each=lambda box, text: None)) + lib.box.sizeof
lib.size_of(None)  # type: ignore[arg-type]
`;
    const cwd = folderWith({ ...files, "use.py": use });
    await ferrule(cwd, ["generate", "src", "-m", "lib"]);
    expect((await run([python, "-m", "mypy", "--strict", "use.py"], cwd)).stdout).toMatch(/^Success/);
    for (const entry of readdirSync(join(cwd, "lib"), { recursive: true, withFileTypes: true })) {
      if (entry.isFile()) expect(readFileSync(join(entry.parentPath, entry.name), "utf8")).not.toContain(cwd);
    }
  });
});
