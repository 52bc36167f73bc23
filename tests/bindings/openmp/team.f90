module team
  implicit none
  abstract interface
    integer function task(k)
      integer, intent(in) :: k
    end function
  end interface
  type :: crew
    procedure(task), pointer, nopass :: job => null()
  contains
    procedure :: work
  end type
contains
  integer function shared_sum(f, n) result(total)
    procedure(task) :: f
    integer, intent(in) :: n
    integer :: k
    total = 0
    !$omp parallel do num_threads(3) reduction(+:total)
    do k = 1, n
      total = total + f(k)
    end do
  end function
  integer function work(self, n)
    class(crew), intent(in) :: self
    integer, intent(in) :: n
    work = shared_sum(self%job, n)
  end function
  subroutine chorus()
    !$omp parallel num_threads(3)
    print '(a)', 'heave'
    !$omp end parallel
  end subroutine
  integer function positive(k)
    integer, intent(in) :: k
    if (k <= 0) error stop 'not positive'
    positive = k
  end function
end module
