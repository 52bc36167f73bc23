module purity
  implicit none
  type, abstract :: model
  contains
    procedure(title_of), deferred :: title
    procedure(rates_of), deferred :: rates
  end type
  type, abstract :: family
  contains
    procedure(sorting), deferred, nopass :: sort
  end type
  abstract interface
    pure function title_of(self) result(title)
      import :: model
      class(model), intent(in) :: self
      character(len=:), allocatable :: title
    end function
    pure function rates_of(self, x) result(rates)
      import :: model
      class(model), intent(in) :: self
      real(8), intent(in) :: x(:)
      real(8), allocatable :: rates(:, :)
    end function
    pure subroutine sorting(words, flags, count)
      character(len=:), allocatable, intent(inout) :: words(:)
      logical, allocatable, intent(out) :: flags(:)
      integer, allocatable, intent(out) :: count
    end subroutine
  end interface
contains
  subroutine survey(subject, title, rates)
    class(model), intent(in) :: subject
    character(len=:), allocatable, intent(out) :: title
    real(8), allocatable, intent(out) :: rates(:, :)
    title = "<" // subject%title() // ">"
    rates = subject%rates([1d0, 2d0])
  end subroutine
  subroutine arrange(sort, words, flags, count)
    procedure(sorting) :: sort
    character(len=:), allocatable, intent(inout) :: words(:)
    logical, allocatable, intent(out) :: flags(:)
    integer, allocatable, intent(out) :: count
    call sort(words, flags, count)
  end subroutine
end module
