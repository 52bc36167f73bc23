import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { parseBody, parseFortran, parseFortranSource } from "../../../src/parsers/fortran/index.js";
import { fortranSourceOptions } from "../../../src/preprocessing/fortran/options.js";
import { SourceMap } from "../../../src/source/source-map.js";

export function place(sources, at) {
  const { file, line, column } = sources.presumed(at);
  return `${basename(file)}:${line}:${column}`;
}

export const faultsOf = (sources, diagnostics) =>
  diagnostics.map(({ at, code, message }) => `${place(sources, at)} ${code}: ${message}`);

export function parse(text, path = "a.f90", flags = []) {
  const sources = new SourceMap();
  const { file, diagnostics } = parseFortranSource(sources, sources.addFile(path, text), fortranSourceOptions(flags));
  return { sources, file, faults: faultsOf(sources, diagnostics) };
}

/** Writes the files into a new folder, and gives the path of the first. */
export function write(files) {
  const folder = mkdtempSync(join(tmpdir(), "ferrule-fortran-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return join(folder, Object.keys(files)[0]);
}

export function parseFiles(files, flagsIn = (_folder) => []) {
  const path = write(files);
  const sources = new SourceMap();
  const { file, diagnostics } = parseFortran(sources, path, fortranSourceOptions(flagsIn(dirname(path))));
  return { sources, file, faults: faultsOf(sources, diagnostics) };
}

const kinded = (text, { kind }) => (kind ? `${text}_${show(kind)}` : text);
const all = (nodes) => nodes.map(show).join(", ");

const short = {
  name: (node) => node.name,
  integer: (node) => kinded(node.digits, node),
  real: (node) => kinded(node.text, node),
  logical: (node) => kinded(`.${node.value}.`, node),
  string: (node) => kinded(`<${node.value}>`, node),
  apply: (node) => `${show(node.base)}(${all(node.arguments)})`,
  component: (node) => `${show(node.base)}%${node.name}`,
  unary: (node) => `(${node.operator} ${show(node.operand)})`,
  binary: (node) => `(${show(node.left)} ${node.operator} ${show(node.right)})`,
  range: (node) => [node.lower, node.upper, ...(node.stride ? [node.stride] : [])].map(show).join(":"),
  star: () => "*",
};

const hidden = new Set(["tag", "at", "endAt", "comments", "breaks"]);
const isEmpty = (value) => value === undefined || value === false || (Array.isArray(value) && value.length === 0);

/** A node on one line, without its positions, comments and empty fields. */
export function show(node) {
  if (Array.isArray(node)) return `[${all(node)}]`;
  if (typeof node !== "object") return String(node ?? "");
  if (Object.hasOwn(short, node.tag ?? "")) return short[node.tag](node);
  if (!node.tag && "keyword" in node) return `${node.keyword ? `${node.keyword}=` : ""}${show(node.value)}`;
  const fields = Object.entries(node).filter(([key, value]) => !hidden.has(key) && !isEmpty(value));
  if (!node.tag && fields.length === 1 && node.name) return node.name;
  const text = fields.map(([key, value]) => (value === true ? key : `${key}=${show(value)}`)).join(" ");
  return text === "" && node.tag ? node.tag : `${node.tag ?? ""}{${text}}`;
}

/** The units of a file with their bodies parsed, and all the faults in it. */
export function model({ sources, file, faults }) {
  const bodyFaults = [];
  const parsed = (unit) => {
    const { statements, diagnostics } = parseBody(unit.body ?? [], file.form);
    bodyFaults.push(...faultsOf(sources, diagnostics));
    return { ...unit, body: statements, procedures: unit.procedures.map(parsed) };
  };
  const units = file.units.map(parsed);
  return { units, faults: [...faults, ...bodyFaults] };
}

/** What the lines declare and do within a subroutine, then their faults, one on a line. */
export function inside(lines, path = "a.f90", flags = []) {
  const { units, faults } = model(parse(`      subroutine s\n${lines}\n      end\n`, path, flags));
  return [...[...units[0].declarations, ...units[0].body].map(show), ...faults];
}

/** Nearly every construct, written so that it is valid in both source forms. */
export const sampler = `      module shapes
      use, intrinsic :: iso_c_binding, only: ci => c_int
      implicit none (type, external)
      private
      public :: operator(+), assignment(=)
      integer, parameter :: wp = kind(1.0d0), ks(2) = [integer :: 1, 2]
      character(len=:, kind=1), allocatable :: title
      complex*16 :: z = (1.0_wp, -2e0), w(2) = (/ (i, i = 1, 2) /)
      logical :: on = .true. .and. .not. z'1f' > 0
      real, codimension[2, *], dimension(0:3) :: far
      type, abstract, extends(base) :: shape(k)
        integer, kind :: k = 4
        class(*), pointer :: any => null()
        procedure(real), nopass, pointer :: f
      contains
        private
        procedure(area_of), deferred, pass(self) :: area
        generic, public :: write(formatted) => put
        final :: drop
      end type shape
      enum, bind(c)
        enumerator :: red = 1, green
      end enum
      interface operator(.dot.)
        module procedure dot
        pure module function dots(a, b) result(c) bind(c, name='7')
          import, only: wp
          type(*), intent(in out) :: a(..)
        end function
      end interface operator(.dot.)
      end module shapes
      submodule (shapes:inner) outer
      contains
      module procedure dots
        select type (p => a%b(1)[2])
        type is (integer)
          block
            use other
            type(shape(4)) :: local
          end block
        class default
          where (a > 0) a(::2) = 1
        end select
      end procedure
      end submodule
      real*8 function old(x, *)
      implicit real*8 (a-h, o-z)
      character name*(*)
      common /c/ a(2), b // d
      namelist /n/ a
      equivalence (a(1), e)
      pointer (ip, p(3))
      integer k /3/
      data (a(i), i = 1, 2) /2*0.5/, h /2h12/
      structure /s/
        integer field
      end structure
      entry older(x)
      do 10 i = 1, 3
        if (x .gt. 1) call f(x, *10, n=2)
   10 continue
      end
      block data
      end block data
      program main
      write (*, *) (a(i), i = 1, 3)
      end program
`;
