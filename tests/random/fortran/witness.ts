/** The module that random procedures are made of: `see` writes a value to the trail, and `fill` reads one from the feed. */

const family = (name, kinds, see, fill) => kinds.map((kind) => [name + kind, [`${name}(kind=${kind})`, see, fill]]);
const realKinds = ["4", "8", "c_long_double"];

/** Each type, with the statements that see it and those that fill it. */
const types = new Map([
  ...family("integer", [1, 2, 4, 8], "call note(int(x, 8))", "x = int(next(), kind(x))"),
  ...family("real", realKinds, "call note(int(4 * x, 8))", "x = real(next(), kind(x)) / 4"),
  ...family(
    "complex",
    realKinds,
    "call see([real(x), aimag(x)])",
    "real(kind(x)) :: parts(2); call fill(parts); x = cmplx(parts(1), parts(2), kind(x))",
  ),
  ...family("logical", [1, 2, 4, 8], "call see(merge(1, 0, x))", "x = next() /= 0"),
  ...family(
    "character",
    [1, 4],
    "call see(len_trim(x)); do i = 1, len_trim(x); call see(ichar(x(i:i))); end do",
    "integer :: n; x = char(32, kind(x)); call fill(n); do i = 1, n; x(i:i) = char(next(), kind(x)); end do",
  ),
  ["pair", ["type(pair)", "call see(x%small); call see(x%id)", "call fill(x%small); call fill(x%id)"]],
]);

const specifics = (verb) => [...types.keys()].map((suffix) => `    module procedure ${verb}_${suffix}`).join("\n");

function pairOf(suffix, [type, see, fill]) {
  const specific = (verb, intent, body) => `
  impure elemental subroutine ${verb}_${suffix}(x)
    ${type.replace("character(", "character(len=*, ")}, intent(${intent}) :: x
    integer :: i
    ${body}
  end subroutine
`;
  return specific("see", "in", see) + specific("fill", "inout", fill);
}

export const witness = `module witness
  use iso_c_binding
  implicit none
  private
  public :: trail, seen, feed, fed, note, next, see, fill, see_class, fill_class, item, tagged, pair, dp, sp, long

  integer, parameter :: sp = kind(1.0), dp = selected_real_kind(15), long = selected_int_kind(18)
  integer(8) :: trail(20000), feed(20000)
  integer :: seen = 0, fed = 0

  type :: item
    integer(8) :: id = 0
    integer(8), allocatable :: parts(:)
  end type
  type, extends(item) :: tagged
    integer(8) :: tag = 0
  end type
  type, bind(c) :: pair
    integer(c_int8_t) :: small
    integer(c_int64_t) :: id
  end type

  interface see
    module procedure see_item
${specifics("see")}
  end interface
  interface fill
    module procedure fill_item
${specifics("fill")}
  end interface

contains

  subroutine note(code)
    integer(8), intent(in) :: code
    seen = seen + 1
    trail(seen) = code
  end subroutine

  integer(8) function next()
    fed = fed + 1
    next = feed(fed)
  end function

${[...types].map(([suffix, each]) => pairOf(suffix, each)).join("")}
  impure elemental subroutine see_item(x)
    type(item), intent(in) :: x
    call see(x%id)
    call see(allocated(x%parts))
    if (allocated(x%parts)) call see(x%parts)
  end subroutine

  impure elemental subroutine fill_item(x)
    type(item), intent(inout) :: x
    call fill(x%id)
    if (allocated(x%parts)) deallocate (x%parts)
    if (next() /= 0) allocate (x%parts(2))
    if (allocated(x%parts)) call fill(x%parts)
  end subroutine

  subroutine see_class(x)
    class(item), intent(in) :: x
    select type (x)
    type is (item)
      call see(x)
    type is (tagged)
      call see(x%item)
      call see(x%tag)
    end select
  end subroutine

  subroutine fill_class(x)
    class(item), intent(inout) :: x
    select type (x)
    type is (item)
      call fill(x)
    type is (tagged)
      call fill(x%item)
      call fill(x%tag)
    end select
  end subroutine
end module
`;
