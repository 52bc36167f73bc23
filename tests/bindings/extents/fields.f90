module fields
  use grids
contains
  subroutine filled(mesh, x)
    class(grid), intent(in) :: mesh
    real(8), intent(out) :: x(cells(mesh))
    x = 1
  end subroutine
end module
