module shelves
  implicit none
  integer :: closed = 0

  type :: book
    integer :: year = 0
    integer, allocatable :: pages(:)
  contains
    procedure :: become
  end type

  type :: shelf
    type(book), allocatable :: books(:)
  contains
    procedure :: restock
    procedure :: keep_only
  end type

  type :: door
    integer :: number = 0
  contains
    final :: shut
  end type

  type :: link
    integer :: value = 0
    type(link), pointer :: next => null()
  end type

  type :: cursor
    integer, pointer :: at => null()
  end type

contains

  subroutine become(self, other)
    class(book), intent(out) :: self
    class(book), intent(in) :: other
    self%pages = other%pages
  end subroutine

  subroutine restock(self, books)
    class(shelf), intent(inout) :: self
    type(book), intent(in) :: books(:)
    deallocate (self%books)
    self%books = books(size(books):1:-1)
  end subroutine

  subroutine keep_only(self, kept)
    class(shelf), intent(inout) :: self
    type(book), intent(in) :: kept
    deallocate (self%books)
    self%books = [kept]
  end subroutine

  subroutine count_from(books, first)
    type(book), intent(inout) :: books(:)
    type(book), intent(in) :: first
    integer :: i
    do i = 1, size(books)
      books(i)%pages = [first%pages, i]
    end do
  end subroutine

  subroutine mark_both(left, right)
    type(book), intent(inout) :: left(:), right(:)
    left%year = 1
    right%year = 2
  end subroutine

  subroutine mark_all(one, others)
    type(book), intent(inout) :: one, others(:)
    one%pages = [1, 2, 3]
    others%year = 2
  end subroutine

  subroutine renumber(self, other)
    type(door), intent(inout) :: self
    type(door), intent(in) :: other
    self%number = other%number + 1
  end subroutine

  subroutine shut(self)
    type(door), intent(inout) :: self
    if (self%number /= 0) closed = closed + 1
  end subroutine

  subroutine seek_last(place, first)
    type(cursor), intent(inout) :: place
    type(link), intent(in), target :: first
    type(link), pointer :: last
    last => first
    do while (associated(last%next))
      last => last%next
    end do
    place%at => last%value
  end subroutine
end module
