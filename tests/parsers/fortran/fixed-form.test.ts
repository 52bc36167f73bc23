import { describe, expect, test } from "vitest";
import { inside } from "./support.js";

describe("blanks mean nothing", () => {
  test.each([
    [
      "      DOUBLEPRECI SION A B, C(1 0)",
      ["variables{type=intrinsic{name=double precision} entities=[ab, {name=c shape=[{upper=10}]}]}"],
    ],
    ["      REAL*8D1", ["variables{type=intrinsic{name=real bytes=8} entities=[d1]}"]],
    [
      "      REAL FUNCTIONS(10)",
      ["variables{type=intrinsic{name=real} entities=[{name=functions shape=[{upper=10}]}]}"],
    ],
    ["      TYPE ISOMER;ENDTYPEISOMER", ["type{name=isomer}"]],
    ["      PROCEDURE(REALFUN)F", ["procedures{interface=realfun entities=[f]}"]],
    ["      DO10E1=1,5;10 CONTINUE", ["do{control={variable=e1 start=1 end=5} body=[continue]}"]],
    ["      DO 10 I = 1. 5", ["assignment{target=do10i value=1.5}"]],
    ["      IF(X)THEN X=1 . EQ . 2", ["if{branches=[{condition=x body=[assignment{target=thenx value=(1 == 2)}]}]}"]],
    ["      CALLF(5H)=';!,X)", ["call{procedure=f arguments=[hollerith{value=)=';!}, x]}"]],
    ["      GO TO 1 0", ["goto{labels=[10]}"]],
  ])("%s", (text, expected) => expect(inside(text, "a.f")).toEqual(expected));
});

test("DEC's TYPE is a PRINT, and its dot selects a field", () => {
  const read = (lines) => inside(lines.map((line) => `      ${line}`).join("\n"), "a.f");
  expect(read(["TYPE *, A", "TYPE 10", "R.P(I).X = R.Y + 1", "L = A.EQ.R.Y"])).toEqual(
    read(["PRINT *, A", "PRINT 10", "R%P(I)%X = R%Y + 1", "L = A == R%Y"]),
  );
});
