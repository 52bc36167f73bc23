module words
  implicit none
  character, parameter :: terminator = achar(0)
  type :: word
    character(len=:), allocatable :: text
  contains
    procedure, private :: equals_text
    procedure, private, pass(right) :: text_equals
    generic :: operator(==) => equals_text, text_equals
  end type
  interface operator(<)
    module procedure precedes_text, text_precedes
  end interface
  interface operator(>)
    module procedure follows_text
  end interface
contains
  elemental logical function equals_text(left, right)
    class(word), intent(in) :: left
    character(len=*), intent(in) :: right
    equals_text = left%text == right
  end function
  elemental logical function text_equals(left, right)
    character(len=*), intent(in) :: left
    class(word), intent(in) :: right
    text_equals = left == right%text
  end function
  logical function precedes_text(left, right)
    type(word), intent(in) :: left
    character(len=*), intent(in) :: right
    precedes_text = left%text < right
  end function
  logical function text_precedes(left, right)
    character(len=*), intent(in) :: left
    type(word), intent(in) :: right
    text_precedes = left < right%text
  end function
  logical function follows_text(left, right)
    type(word), intent(in) :: left
    character(len=*), intent(in) :: right
    follows_text = left%text > right
  end function
end module
