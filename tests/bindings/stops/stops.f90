module stops
  implicit none
contains
  integer function halt(how)
    integer, intent(in) :: how
    halt = how
    if (how == 1) stop
    if (how == 2) stop 7
    if (how == 3) error stop 'out of tea'
    if (how == 4) call exit(5)
    if (how == 5) pause 'singular matrix'
  end function
  function multiplied(a, b)
    real(8), intent(in) :: a(:, :), b(:, :)
    real(8) :: multiplied(size(a, 1), size(b, 2))
    multiplied = matmul(a, b)
  end function
  subroutine sow(seed)
    integer, intent(in) :: seed(:)
    call random_seed(put=seed)
  end subroutine
  subroutine obey(command)
    character(len=*), intent(in) :: command
    call execute_command_line(command)
  end subroutine
  subroutine halt_while_printing(how)
    integer, intent(in) :: how
    print '(a,i0)', 'halt gives ', halt(how)
  end subroutine
  subroutine halt_after_writing(a)
    real(8), intent(inout) :: a(2, 2)
    a(1, 2) = 9
    error stop
  end subroutine
  integer function parsed(text)
    character(len=*), intent(in) :: text
    read (text, *) parsed
  end function
  integer function handled(text)
    character(len=*), intent(in) :: text
    read (text, *, end=10) handled
    return
10  handled = -1
  end function
  integer function status_of(text)
    character(len=*), intent(in) :: text
    integer :: number
    read (text, *, iostat=status_of) number
  end function
  integer function first_number(path)
    character(len=*), intent(in) :: path
    integer :: unit
    open (newunit=unit, file=path, status='old')
    read (unit, *) first_number
    close (unit)
  end function
  subroutine count_aloud(n, between)
    integer, intent(in) :: n
    interface
      subroutine between()
      end subroutine
    end interface
    integer :: k
    do k = 1, n
      write (*, '(i0,a)', advance='no') k, 'é'
      write (6, '(a)') ''
      call between()
    end do
  end subroutine
end module
