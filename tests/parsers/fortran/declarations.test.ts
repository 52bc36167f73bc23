import { describe, expect, test } from "vitest";
import { inside } from "./support.js";

describe("types", () => {
  test.each([
    [
      "real(kind=selected_real_kind(13, 271)) :: x",
      ["variables{type=intrinsic{name=real kind=selected_real_kind(13, 271)} entities=[x]}"],
    ],
    ["real*8 d1", ["variables{type=intrinsic{name=real bytes=8} entities=[d1]}"]],
    [
      "double complex z; byte b; doubleprecision d",
      [
        "variables{type=intrinsic{name=double complex} entities=[z]}",
        "variables{type=intrinsic{name=byte} entities=[b]}",
        "variables{type=intrinsic{name=double precision} entities=[d]}",
      ],
    ],
    [
      "character*(*) a, b*8, c(2)*(n+1)",
      [
        "variables{type=character{length=*} entities=[a, {name=b length=8}, {name=c shape=[{upper=2}] length=(n + 1)}]}",
      ],
    ],
    ["character*8, name", ["variables{type=character{length=8} entities=[name]}"]],
    [
      "character(5, 1) a; character(kind=k, len=:) b",
      [
        "variables{type=character{length=5 kind=1} entities=[a]}",
        "variables{type=character{length=deferred kind=k} entities=[b]}",
      ],
    ],
    [
      "type(integer(8)) i; type(real_t(k=4, n=*)) t; class(*) u; type(*) v",
      [
        "variables{type=intrinsic{name=integer kind=8} entities=[i]}",
        "variables{type=derived{name=real_t parameters=[k=4, n=*]} entities=[t]}",
        "variables{type=unlimited entities=[u]}",
        "variables{type=assumed entities=[v]}",
      ],
    ],
    ["real a$b", ["variables{type=intrinsic{name=real} entities=[a$b]}"]],
  ])("%s", (text, expected) => expect(inside(text)).toEqual(expected));
});

describe("attributes, shapes and initialisers", () => {
  test.each([
    [
      "real, dimension(0:n, *), intent(in out), optional :: a",
      [
        "variables{type=intrinsic{name=real} attributes=[dimension{shape=[{lower=0 upper=n}, {upper=*}]}, intent{intent=inout}, optional] entities=[a]}",
      ],
    ],
    [
      "real, allocatable :: a(:, 2:), b(..), c[2, 0:*]",
      [
        "variables{type=intrinsic{name=real} attributes=[allocatable] entities=[{name=a shape=[{}, {lower=2}]}, {name=b shape=assumed-rank}, {name=c coshape=[{upper=2}, {lower=0 upper=*}]}]}",
      ],
    ],
    [
      'integer, bind(c, name="n_" // s), save :: n = 3',
      [
        "variables{type=intrinsic{name=integer} attributes=[bind{name=(<n_> // s)}, save] entities=[{name=n initializer=value{value=3}}]}",
      ],
    ],
    [
      "real, pointer :: p => null()",
      [
        "variables{type=intrinsic{name=real} attributes=[pointer] entities=[{name=p initializer=target{value=null()}}]}",
      ],
    ],
    [
      "integer k(3) /1, 2*-4/, m /z'ff'/",
      [
        "variables{type=intrinsic{name=integer} entities=[{name=k shape=[{upper=3}] initializer=data{values=[{value=1}, {repeat=2 value=(- 4)}]}}, {name=m initializer=data{values=[{value=boz{radix=16 digits=ff}}]}}]}",
      ],
    ],
    [
      "procedure(f), pointer :: p => g; procedure(real(8)) q; procedure() r",
      [
        "procedures{interface=f attributes=[pointer] entities=[{name=p initializer=target{value=g}}]}",
        "procedures{interface=intrinsic{name=real kind=8} entities=[q]}",
        "procedures{entities=[r]}",
      ],
    ],
  ])("%s", (text, expected) => expect(inside(text)).toEqual(expected));
});

describe("attribute statements", () => {
  test.each([
    [
      "dimension a(3), b(2:4)",
      ["attribute{attribute=dimension entities=[{name=a shape=[{upper=3}]}, {name=b shape=[{lower=2 upper=4}]}]}"],
    ],
    [
      "parameter (n = 3, x = n * 2.0)",
      [
        "attribute{attribute=parameter entities=[{name=n initializer=value{value=3}}, {name=x initializer=value{value=(n * 2.0)}}]}",
      ],
    ],
    [
      "private; public :: a, operator(.EQ.), operator(//), assignment(=), read(formatted)",
      [
        "attribute{attribute=private}",
        "attribute{attribute=public entities=[a, operator(==), operator(//), assignment(=), read(formatted)]}",
      ],
    ],
    [
      "save /block/, x; bind(c) :: /block/",
      ["attribute{attribute=save entities=[/block/, x]}", "attribute{attribute=bind entities=[/block/]}"],
    ],
    [
      "automatic a; static b; externalf",
      [
        "attribute{attribute=automatic entities=[a]}",
        "attribute{attribute=static entities=[b]}",
        "attribute{attribute=external entities=[f]}",
      ],
    ],
    [
      "pointer p(:); pointer (ip, a(*)), (iq, b)",
      [
        "attribute{attribute=pointer entities=[{name=p shape=[{}]}]}",
        "cray-pointer{pointer=ip pointee={name=a shape=[{upper=*}]}}",
        "cray-pointer{pointer=iq pointee=b}",
      ],
    ],
  ])("%s", (text, expected) => expect(inside(text)).toEqual(expected));
});

describe("use, import and implicit", () => {
  test.each([
    ["use m; use, non_intrinsic :: n, only:", ["use{module=m}", "use{module=n nature=non_intrinsic only}"]],
    [
      "use m, only => x; use m, only: a => b, operator(.x.) => operator(.y.)",
      [
        "use{module=m items=[{local=only remote=x}]}",
        "use{module=m only items=[{local=a remote=b}, {local=operator(.x.) remote=operator(.y.)}]}",
      ],
    ],
    ["import; import :: a; import, none", ["import", "import{names=[a]}", "import{mode=none}"]],
    ["implicit none; implicit none (external)", ["implicit-none{type}", "implicit-none{external}"]],
    [
      "implicit real (a-c, x), integer(8) (i), character*4 (s), type(t) (t)",
      [
        "implicit{rules=[{type=intrinsic{name=real} letters=abcx}, {type=intrinsic{name=integer kind=8} letters=i}, {type=character{length=4} letters=s}, {type=derived{name=t} letters=t}]}",
      ],
    ],
  ])("%s", (text, expected) => expect(inside(text)).toEqual(expected));
});

describe("storage", () => {
  test.each([
    [
      "common a, b(2) /one/ c, // d",
      [
        "common{name= entities=[a, {name=b shape=[{upper=2}]}]}",
        "common{name=one entities=[c]}",
        "common{name= entities=[d]}",
      ],
    ],
    ["namelist /g/ a, b /h/ c", ["namelist{name=g entities=[a, b]}", "namelist{name=h entities=[c]}"]],
    ["equivalence (a, b(1)), (c(1:2), d)", ["equivalence{objects=[a, b(1)]}", "equivalence{objects=[c(1:2), d]}"]],
    [
      "data a, b%c /1, -2.5/ (v(i), i = 1, 9, 2) /n*(0., 1.)/",
      [
        "data{objects=[a, b%c] values=[{value=1}, {value=(- 2.5)}]}",
        "data{objects=[implied-do{items=[v(i)] control={variable=i start=1 end=9 step=2}}] values=[{repeat=n value=complex{real=0. imaginary=1.}}]}",
      ],
    ],
  ])("%s", (text, expected) => expect(inside(text)).toEqual(expected));
});

describe("types, enums and interfaces", () => {
  test.each([
    [
      "type, extends(base) :: t(k); sequence; private; integer, kind :: k; end type t",
      [
        "type{name=t attributes=[extends{parent=base}] parameters=[k] sequence privateComponents components=[variables{type=intrinsic{name=integer} attributes=[kind] entities=[k]}]}",
      ],
    ],
    [
      "type is; contains; private; procedure :: a, b => c; procedure(i), deferred :: d; end type",
      [
        "type{name=is privateBindings bindings=[specific{name=a}, specific{name=b target=c}, specific{name=d interface=i attributes=[deferred]}]}",
      ],
    ],
    [
      "type t; contains; generic :: operator(+) => a, b; final :: f; endtype",
      ["type{name=t bindings=[generic{name=operator(+) specifics=[a, b]}, final{procedures=[f]}]}"],
    ],
    ["enum, bind(c); enumerator :: a = 1, b; end enum", ["enum{enumerators=[{name=a initializer=value{value=1}}, b]}"]],
    ["interface g; module procedure a, b; procedure :: c; end interface g", ["interface{name=g specifics=[a, b, c]}"]],
    [
      "abstract interface; pure real(8) function f(x) result(y); real x; end; end interface",
      [
        "interface{abstract bodies=[function{name=f dummies=[x] result=y prefixes=[pure] type=intrinsic{name=real kind=8} declarations=[variables{type=intrinsic{name=real} entities=[x]}]}]}",
      ],
    ],
    [
      "structure /s/; union; map; integer i; end map; end union; structure /t/ u; end structure; end structure; record /s/ r(2)",
      ["structure{name=s}", "variables{type=derived{name=s} entities=[{name=r shape=[{upper=2}]}]}"],
    ],
  ])("%s", (text, expected) => expect(inside(text)).toEqual(expected));
});
