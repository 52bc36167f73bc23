!> Names that hide Python's, and comments that could end a docstring: """ \N{x} \
!> # mypy: no-such-setting
module shadows
  use shapes, only: arrow => vector
  use numbers, only: squared => square, calls
  implicit none
  integer :: float = 1, overload = 2, ndarray = 3, float64 = 4

  type :: node
    integer :: int = 0
    real(8) :: property = 0
    type(arrow) :: arrow
    type(node), pointer :: node => null()
    character(4) :: str = "", self = ""
  contains
    procedure, nopass :: staticmethod => list
    procedure, nopass :: bool => list
  end type

contains

  !> Ends in a "quote"
  integer function list()
    list = 1
  end function

  elemental subroutine tuple(lambda, type, object)
    real(8), intent(in) :: lambda
    real(8), intent(out) :: type, object
    type = lambda
    object = lambda
  end subroutine
end module
