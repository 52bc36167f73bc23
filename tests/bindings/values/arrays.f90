module arrays
  use, intrinsic :: iso_c_binding, only: c_intptr_t, c_loc
  implicit none
  integer, parameter :: dp = kind(1d0)
  integer :: width = 2
  real(dp) :: grid(0:1, 3) = 0
  logical :: switches(3) = .false.
  character(len=4) :: unset, label = 'none', tags(2) = ['a', 'b']
  real(dp), allocatable :: samples(:)
  character(len=:), allocatable :: note
  real(dp), pointer :: watched(:) => null()
  real(dp), target, private :: ladder(6) = [1, 2, 3, 4, 5, 6]
contains
  function copy_shaped(a) result(b)
    real(dp), intent(in) :: a(:, :, :)
    real(dp) :: b(size(a, 1), size(a, 2), size(a, 3))
    b = a
  end function
  subroutine number_cells(l, m, n, a)
    integer, intent(in) :: l, m, n
    real(dp), intent(inout) :: a(l, m, n)
    integer :: k
    a = a + reshape([(k, k = 1, l * m * n)], shape(a))
  end subroutine
  subroutine number_shaped(a)
    real(dp), intent(inout) :: a(:, :, :)
    call number_cells(size(a, 1), size(a, 2), size(a, 3), a)
  end subroutine
  integer(c_intptr_t) function address_of(a)
    real(dp), intent(in), target :: a(:, :, :)
    address_of = transfer(c_loc(a(1, 1, 1)), address_of)
  end function
  real(dp) function packed_sum(a, b)
    real(dp), intent(in), contiguous :: a(:)
    real(dp), intent(in), contiguous, optional :: b(:)
    packed_sum = sum(a)
    if (present(b)) packed_sum = packed_sum + 100 * sum(b)
  end function
  function shape_of(a)
    real(dp), intent(in) :: a(..)
    integer, allocatable :: shape_of(:)
    shape_of = shape(a)
  end function
  real function single_sum(a)
    real, intent(in) :: a(:)
    single_sum = sum(a)
  end function
  subroutine flip(flags)
    logical, intent(inout) :: flags(:, :)
    flags = .not. flags
  end subroutine
  function positive(a)
    integer, intent(in) :: a(:)
    logical :: positive(size(a))
    positive = a > 0
  end function
  function evens(a)
    integer, intent(in) :: a(:)
    integer :: evens(count(mod(a, 2) == 0))
    evens = pack(a, mod(a, 2) == 0)
  end function
  subroutine odds(a, found)
    integer, intent(in) :: a(:)
    integer, allocatable, intent(out) :: found(:)
    if (any(mod(a, 2) /= 0)) found = pack(a, mod(a, 2) /= 0)
  end subroutine
  subroutine push(stack, item)
    integer, allocatable, intent(inout) :: stack(:)
    integer, intent(in) :: item
    if (.not. allocated(stack)) allocate (stack(0))
    stack = [stack, item]
  end subroutine
  real(dp) function corner(lda, a)
    integer, intent(in) :: lda
    real(dp), intent(in) :: a(lda, *)
    corner = a(lda, 1)
  end function
  real(dp) function centred(n, a)
    integer, intent(in) :: n
    real(dp), intent(in) :: a(-n:n)
    centred = a(0)
  end function
  subroutine sized(dims, a, b)
    integer, intent(in) :: dims(2)
    real(dp), intent(out) :: a(dims(1), dims(2)), b(width)
    a = 1; b = 2
  end subroutine
  pure integer function triangle(n)
    integer, intent(in) :: n
    triangle = n * (n + 1) / 2
  end function
  subroutine measured(n, dims, keep, step, packed, flat, kept, steps)
    integer, intent(in) :: n, dims(n)
    logical, intent(in) :: keep(:)
    real(dp), intent(in) :: step, packed(triangle(n))
    integer, intent(out) :: flat(product(dims)), kept(count(keep) + 1), steps(nint(1.0_dp / step))
    flat = 1; kept = 2; steps = 3
  end subroutine
  integer function c_length(text) bind(c)
    character, intent(in) :: text(*)
    c_length = 0
    do while (text(c_length + 1) /= char(0))
      c_length = c_length + 1
    end do
  end function
  subroutine capitalize(words)
    character(len=*), intent(inout) :: words(:)
    words(:)(1:1) = '*'
  end subroutine
  subroutine split(text, words)
    character(len=*), intent(in) :: text
    character(len=:), allocatable, intent(out) :: words(:)
    allocate (character(len=len(text)) :: words(2))
    words(1) = text(:index(text, ' ')); words(2) = text(index(text, ' ') + 1:)
  end subroutine
  subroutine two_names(names)
    character(len=*), allocatable, intent(out) :: names(:)
    allocate (names(2))
    names(1) = 'first'; names(2) = 'second'
  end subroutine
  function rungs()
    real(dp), pointer :: rungs(:)
    rungs => ladder(::2)
  end function
  subroutine watch(a)
    real(dp), intent(in), target :: a(:)
    watched => a
  end subroutine
  subroutine scale_target(n, a)
    integer, intent(in) :: n
    real(dp), intent(inout), target :: a(n)
    a = 2 * a
  end subroutine
  subroutine renew(p)
    real(dp), pointer, intent(inout) :: p(:)
    if (associated(p)) deallocate (p)
    allocate (p(3), source=7.0_dp)
  end subroutine
  subroutine resample(n)
    integer, intent(in) :: n
    integer :: k
    samples = [(k, k = 1, n)]
  end subroutine
  real(dp) function state_sum()
    state_sum = grid(0, 3) + count(switches) + len_trim(label) + len_trim(tags(2))
  end function
end module
