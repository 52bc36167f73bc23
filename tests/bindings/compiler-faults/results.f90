! gfortran crashes on polymorphic calls of these bindings, and makes variables of a type with defined I/O static.
module results
  implicit none
  type :: mark
    integer :: size = 7
  end type
  interface write(formatted)
    module procedure show_mark
  end interface
  type :: tray
    integer :: size = 7
    integer, allocatable :: owned(:)
    integer, pointer :: shared => null()
  end type
  type :: label
    character(len=:), allocatable :: text
  contains
    procedure :: letters, twice, copies, pair, show
    generic :: write(formatted) => show
  end type
  type, extends(label) :: banner
  contains
    procedure :: twice => framed
  end type
contains
  function letters(self)
    class(label), intent(in) :: self
    character(len=1) :: letters(len(self%text))
    letters = transfer(self%text, letters)
  end function
  function twice(self) result(lines)
    class(label), intent(in) :: self
    character(len=:), allocatable :: lines(:)
    allocate (lines(2), source=self%text)
  end function
  function framed(self) result(lines)
    class(banner), intent(in) :: self
    character(len=:), allocatable :: lines(:)
    allocate (lines(2), source=self%text)
    lines(1) = repeat("*", len(self%text))
  end function
  function copies(self, count) result(made)
    class(label), intent(in) :: self
    integer, intent(in) :: count
    class(label), allocatable :: made(:)
    allocate (made(count), mold=self)
  end function
  function pair(self) result(made)
    class(label), intent(in) :: self
    type(mark) :: made(2)
    made(1)%size = len(self%text)
  end function
  function trays(n)
    integer, intent(in) :: n
    type(tray) :: trays(n)
    trays(1)%owned = [n]
  end function
  function labels(n)
    integer, intent(in) :: n
    type(label) :: labels(n)
    labels(1)%text = "first"
  end function
  subroutine append(labels)
    type(label), allocatable, intent(inout) :: labels(:)
    labels = [labels, label("end")]
  end subroutine
  subroutine show(self, unit, kind, widths, status, message)
    class(label), intent(in) :: self
    integer, intent(in) :: unit, widths(:)
    character(len=*), intent(in) :: kind
    integer, intent(out) :: status
    character(len=*), intent(inout) :: message
    write (unit, *, iostat=status, iomsg=message) self%text
  end subroutine
  subroutine show_mark(self, unit, kind, widths, status, message)
    class(mark), intent(in) :: self
    integer, intent(in) :: unit, widths(:)
    character(len=*), intent(in) :: kind
    integer, intent(out) :: status
    character(len=*), intent(inout) :: message
    write (unit, *, iostat=status, iomsg=message) self%size
  end subroutine
end module
