import { describe, expect, test } from "vitest";
import { inside } from "./support.js";

describe("operators", () => {
  test.each([
    ["x = -a * b + c ** d ** -e / f", ["assignment{target=x value=((- (a * b)) + ((c ** (d ** (- e))) / f))}"]],
    [
      "x = a .lt. b .or. .not. c == d .and. e .eqv. f",
      ["assignment{target=x value=(((a < b) .or. ((.not. (c == d)) .and. e)) .eqv. f)}"],
    ],
    ["x = .inv. a ** 2 .dot. b // c", ["assignment{target=x value=(((.inv. a) ** 2) .dot. (b // c))}"]],
    ["x = 1.eq.2 .and. 1.e3.ge..5d-1_wp", ["assignment{target=x value=((1 == 2) .and. (1.e3 >= .5d-1_wp))}"]],
    ["x = a / b /= (c)", ["assignment{target=x value=((a / b) /= parentheses{inner=c})}"]],
  ])("%s", (text, expected) => expect(inside(text)).toEqual(expected));
});

describe("primaries", () => {
  test.each([
    [
      "x = 'it''s ! no; comment' // ascii_\"b\" // 4_'c'(1:1)",
      ["assignment{target=x value=((<it's ! no; comment> // <b>_ascii) // <c>_4(1:1))}"],
    ],
    [
      "x = [z'1F', '17'o, .true._1, (1, -2.0), 4hab!c]",
      [
        "assignment{target=x value=array{items=[boz{radix=16 digits=1f}, boz{radix=8 digits=17}, .true._1, complex{real=1 imaginary=(- 2.0)}, hollerith{value=ab!c}]}}",
      ],
    ],
    [
      "x = (/ real(8) :: ((i * j, i = 1, 2), j = 1, n, 2), a / b /)",
      [
        "assignment{target=x value=array{type=intrinsic{name=real kind=8} items=[implied-do{items=[implied-do{items=[(i * j)] control={variable=i start=1 end=2}}] control={variable=j start=1 end=n step=2}}, (a / b)]}}",
      ],
    ],
    [
      "x = a%b(:, ::2, i:, k=1)[2]%c",
      ["assignment{target=x value=coindexed{base=a%b(:, ::2, i:, k=1) arguments=[2]}%c}"],
    ],
  ])("%s", (text, expected) => expect(inside(text)).toEqual(expected));
});

describe("keywords as names", () => {
  test.each([
    [
      "if = 1; end = 2; contains(1) = 3",
      ["assignment{target=if value=1}", "assignment{target=end value=2}", "assignment{target=contains(1) value=3}"],
    ],
    ["integer%real => type", ["pointer-assignment{target=integer%real value=type}"]],
    ["if (if) then = 4", ["if{branches=[{condition=if body=[assignment{target=then value=4}]}]}"]],
    ["do: do do = 1, 2; exit do; end do do", ["do{control={variable=do start=1 end=2} body=[exit]}"]],
    ["block = entry", ["assignment{target=block value=entry}"]],
  ])("%s", (text, expected) => expect(inside(text)).toEqual(expected));
});

describe("actions", () => {
  test.each([
    [
      "call f; call a%b(1, k=x, *10, %val(n))",
      ["call{procedure=f}", "call{procedure=a%b arguments=[1, k=x, alternate-return{label=10}, %val(n)]}"],
    ],
    [
      "f(x, y) = x + y; a(1) = 0; g(i) = 1",
      [
        "assignment{target=f(x, y) value=(x + y) statementFunction}",
        "assignment{target=a(1) value=0}",
        "assignment{target=g(i) value=1}",
      ],
    ],
    ["p(1:) => t", ["pointer-assignment{target=p(1:) value=t}"]],
    [
      "allocate (character(n) :: s(2:3), stat=i); deallocate (s); nullify (p)",
      [
        "allocate{type=character{length=n} objects=[s(2:3)] options=[stat=i]}",
        "deallocate{objects=[s]}",
        "nullify{objects=[p]}",
      ],
    ],
    ["stop; error stop 'no', quiet=q; return 1", ["stop", "error-stop{code=<no> quiet=q}", "return{alternate=1}"]],
    [
      "goto10; go to (1, 2), i; assign 3 to k; go to k; if (x) 1, 2, 3",
      [
        "goto{labels=[10]}",
        "goto{labels=[1, 2] value=i}",
        "assign{label=3 variable=k}",
        "goto{value=k}",
        "goto{labels=[1, 2, 3] value=x}",
      ],
    ],
    [
      "sync all; event post (e[1])",
      [
        "image-control{keyword=sync all}",
        "image-control{keyword=event post arguments=[coindexed{base=e arguments=[1]}]}",
      ],
    ],
  ])("%s", (text, expected) => expect(inside(text)).toEqual(expected));
});

describe("input and output", () => {
  test.each([
    [
      "read (5, *, end=9) n, (a(i), i = 1, n)",
      [
        "io{keyword=read specifiers=[unit=5, fmt=*, end=9] items=[n, implied-do{items=[a(i)] control={variable=i start=1 end=n}}]}",
      ],
    ],
    [
      "print '(a)', (x), y; read 10",
      [
        "io{keyword=print specifiers=[fmt=<(a)>] items=[parentheses{inner=x}, y]}",
        "io{keyword=read specifiers=[fmt=10]}",
      ],
    ],
    [
      "open (newunit=u, file='f'); rewind 5; end file (u)",
      [
        "io{keyword=open specifiers=[newunit=u, file=<f>]}",
        "io{keyword=rewind specifiers=[unit=5]}",
        "io{keyword=endfile specifiers=[unit=u]}",
      ],
    ],
    ["10 format (1x, 'end)', 3h)=', i5)", []],
  ])("%s", (text, expected) => expect(inside(text)).toEqual(expected));
});

describe("constructs", () => {
  test.each([
    [
      "a: if (p) then; x = 1; else if (q) then a; else a; x = 2; end if a",
      [
        "if{branches=[{condition=p body=[assignment{target=x value=1}]}, {condition=q}, {body=[assignment{target=x value=2}]}]}",
      ],
    ],
    [
      "do 10 i = 1, 2; do 10, j = 1, 2; 10 x = 1; continue",
      [
        "do{control={variable=i start=1 end=2} body=[do{control={variable=j start=1 end=2} body=[assignment{target=x value=1}]}]}",
        "continue",
      ],
    ],
    ["do while (p); cycle; enddo", ["do{condition=p body=[cycle]}"]],
    [
      "do concurrent (integer :: i = 1:n, j = 1:m:2, i > j) local(t); end do",
      ["do-concurrent{controls=[{variable=i start=1 end=n}, {variable=j start=1 end=m step=2}] mask=(i > j)}"],
    ],
    [
      "where (m); a = 1; elsewhere (n); else where; a = 2; end where",
      [
        "where{branches=[{condition=m body=[assignment{target=a value=1}]}, {condition=n}, {body=[assignment{target=a value=2}]}]}",
      ],
    ],
    [
      "forall (i = 1:n) a(i) = 0",
      ["forall{controls=[{variable=i start=1 end=n}] body=[assignment{target=a(i) value=0}]}"],
    ],
    [
      "select case (i); case (1, 3:); x = 1; case default; end select",
      ["select-case{selector=i cases=[{values=[1, 3:] body=[assignment{target=x value=1}]}, {}]}"],
    ],
    [
      "select type (p); type is (character(*)); class is (t); x = 1; end select",
      [
        "select-type{name=p selector=p cases=[{type=character{length=*}}, {type=derived{name=t polymorphic} body=[assignment{target=x value=1}]}]}",
      ],
    ],
    [
      "select rank (r => a); rank (*); rank default; end select",
      ["select-rank{name=r selector=a cases=[{values=[*]}, {}]}"],
    ],
    [
      "associate (a => b%c); critical; a = 1; end critical; end associate",
      ["associate{associations=[{name=a selector=b%c}] body=[critical{body=[assignment{target=a value=1}]}]}"],
    ],
    [
      "data: block; interface; subroutine q; end subroutine; end interface; call q; end block data; x = 1",
      [
        "block{declarations=[interface{bodies=[subroutine{name=q}]}] body=[call{procedure=q}]}",
        "assignment{target=x value=1}",
      ],
    ],
  ])("%s", (text, expected) => expect(inside(text)).toEqual(expected));
});

describe("faults", () => {
  test.each([
    [
      "x = 1 +; y = 2",
      [
        "unreadable",
        "assignment{target=y value=2}",
        "a.f90:2:8 fortran-syntax: expected an expression, found the end of the statement",
      ],
    ],
    [
      "do i = 1, 2; end if",
      [
        "do{control={variable=i start=1 end=2} body=[unreadable, unreadable]}",
        "a.f90:2:14 misplaced-statement: `end if` belongs to no construct that is open here",
        "a.f90:2:1 missing-end: this construct has no `end do`",
      ],
    ],
    ["else", ["unreadable", "a.f90:2:1 misplaced-statement: `else` belongs to no construct that is open here"]],
  ])("%s", (text, expected) => expect(inside(text)).toEqual(expected));
});
