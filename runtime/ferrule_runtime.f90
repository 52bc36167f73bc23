! What shims share. Every kind is explicit, so that flags such as -fdefault-integer-8 do not matter.
module ferrule_runtime
  use, intrinsic :: iso_c_binding
  implicit none

  ! The twin of the struct in ferrule.h.
  type, bind(c) :: fr_place
    integer(c_intptr_t) :: address, box, token
    integer(c_int64_t) :: present, length, dynamic, rank
    integer(c_int64_t) :: extents(15), strides(15)
  end type

  type :: fr_holder
    class(*), allocatable :: owned
  end type

  ! C holds one of these to remember an object's dynamic type.
  type :: fr_box
    class(*), pointer :: target => null()
    type(fr_holder), pointer :: holder => null()
  end type

  ! enum fr_type of ferrule.h, as far as class(*) can hold it.
  integer(c_int64_t), parameter :: int8 = 0, int16 = 1, int32 = 2, int64 = 3, float32 = 8, float64 = 9
  integer(c_int64_t), parameter :: complex64 = 11, complex128 = 12, bool8 = 14, bool32 = 16, bool64 = 17, text = 18

  ! Some are called pure so that the trampoline of a pure interface can use them. `target` tells the optimiser
  ! that the address is used after the call.
  interface
    pure subroutine fr_describe(place, x) bind(c)
      import
      type(fr_place), intent(inout), target :: place
      type(*), intent(in), target :: x(..)
    end subroutine
    pure subroutine fr_describe_scalar(place, x) bind(c)
      import
      type(fr_place), intent(inout), target :: place
      type(*), intent(in), target :: x
    end subroutine
    pure subroutine fr_call_back(places) bind(c)
      import
      type(fr_place), intent(inout), target :: places(*)
    end subroutine
    pure subroutine fr_call_deferred(identity, binding, places) bind(c)
      import
      integer(c_int64_t), intent(in) :: identity
      integer(c_int64_t), value :: binding
      type(fr_place), intent(inout), target :: places(*)
    end subroutine
    pure subroutine fr_fill(place, x) bind(c)
      import
      type(fr_place), intent(in) :: place
      type(*), intent(inout), target :: x(..)
    end subroutine
    pure subroutine fr_release_place(place) bind(c)
      import
      type(fr_place), intent(inout), target :: place
    end subroutine
    subroutine fr_give(argument, x) bind(c)
      import
      integer(c_int64_t), value :: argument
      type(*), intent(in), target :: x(..)
    end subroutine
    subroutine fr_give_address(argument, address) bind(c)
      import
      integer(c_int64_t), value :: argument
      integer(c_intptr_t), value :: address
    end subroutine
    subroutine fr_give_place(argument, place, adopted) bind(c)
      import
      integer(c_int64_t), value :: argument
      type(fr_place), target :: place
      logical(c_bool), value :: adopted
    end subroutine
    subroutine fr_swap(left, right, bytes) bind(c)
      import
      integer(c_intptr_t), value :: left, right
      integer(c_size_t), value :: bytes
    end subroutine
    subroutine fr_lend_to(argument, x) bind(c)
      import
      integer(c_int64_t), value :: argument
      type(*), target :: x
    end subroutine
  end interface

  ! These are defined after the module, where they need not be pure.
  interface fr_describe_object
    pure subroutine fr_describe_rank0(place, box, x)
      import
      type(fr_place), intent(inout), target :: place
      type(fr_box), intent(inout), target :: box
      class(*), intent(in), target :: x
    end subroutine
    pure subroutine fr_describe_rank1(place, box, x)
      import
      type(fr_place), intent(inout), target :: place
      type(fr_box), intent(inout), target :: box
      class(*), intent(in), target :: x(:)
    end subroutine
    pure subroutine fr_describe_rank2(place, box, x)
      import
      type(fr_place), intent(inout), target :: place
      type(fr_box), intent(inout), target :: box
      class(*), intent(in), target :: x(:, :)
    end subroutine
    pure subroutine fr_describe_rank3(place, box, x)
      import
      type(fr_place), intent(inout), target :: place
      type(fr_box), intent(inout), target :: box
      class(*), intent(in), target :: x(:, :, :)
    end subroutine
  end interface

contains

  ! Hands over a holder from the heap, with the object that it owns.
  subroutine fr_give_holder(argument, holder)
    integer(c_int64_t), intent(in) :: argument
    type(fr_holder), intent(inout), target :: holder
    type(fr_box), pointer :: box
    type(fr_place) :: place
    allocate (box)
    box%holder => holder
    call describe_element(place, box, holder%owned)
    call fr_give_place(argument, place, .true._c_bool)
  end subroutine

  subroutine describe_element(place, box, x)
    type(fr_place), intent(inout) :: place
    type(fr_box), intent(inout), target :: box
    class(*), intent(in), target :: x
    box%target => x
    place%box = loc(box)
    place%address = loc(x)
    place%length = storage_size(x, c_int64_t) / 8
    place%rank = 0
    place%present = 1
  end subroutine

  ! An empty array has no element to point to, but must not look unallocated.
  subroutine describe_shape(place, extents)
    type(fr_place), intent(inout), target :: place
    integer(c_int64_t), intent(in) :: extents(:)
    if (any(extents == 0)) place = fr_place(loc(place), 0, 0, 1, 0, 0, 0, 0, 0)
    place%rank = size(extents)
    place%extents(:size(extents)) = extents
  end subroutine

  integer(c_intptr_t) function address_of(x)
    class(*), intent(in), target :: x
    address_of = loc(x)
  end function

  ! Moves the value of the object that was passed as `argument` into x.
  subroutine fr_lend(argument, x)
    integer(c_int64_t), intent(in) :: argument
    class(*), intent(inout), target :: x
    call fr_lend_to(argument, x)
  end subroutine

  type(c_ptr) function fr_new_box() bind(c)
    type(fr_box), pointer :: box
    allocate (box)
    fr_new_box = c_loc(box)
  end function

  type(c_ptr) function fr_clone_box(address) bind(c)
    type(c_ptr), value :: address
    type(fr_box), pointer :: original, box
    call c_f_pointer(address, original)
    allocate (box)
    box%target => original%target
    fr_clone_box = c_loc(box)
  end function

  ! A box that owns a new object of the same dynamic type: a copy, or a default one.
  type(c_ptr) function fr_mold_box(address, copies, created) bind(c)
    type(c_ptr), value :: address
    logical(c_bool), value :: copies
    integer(c_intptr_t), intent(out) :: created
    type(fr_box), pointer :: original, box
    call c_f_pointer(address, original)
    allocate (box)
    allocate (box%holder)
    if (copies) then
      allocate (box%holder%owned, source=original%target)
    else
      allocate (box%holder%owned, mold=original%target)
    end if
    box%target => box%holder%owned
    created = address_of(box%target)
    fr_mold_box = c_loc(box)
  end function

  logical(c_bool) function fr_same_type(left, right) bind(c)
    type(c_ptr), value :: left, right
    type(fr_box), pointer :: first, second
    call c_f_pointer(left, first)
    call c_f_pointer(right, second)
    fr_same_type = same_type_as(first%target, second%target)
  end function

  subroutine fr_free_box(address) bind(c)
    type(c_ptr), value :: address
    type(fr_box), pointer :: box
    call c_f_pointer(address, box)
    if (associated(box%holder)) then
      deallocate (box%holder%owned)
      deallocate (box%holder)
    end if
    deallocate (box)
  end subroutine

  ! Makes place%box point to the number or string at place%address.
  subroutine fr_box_value(place) bind(c)
    type(fr_place), intent(in) :: place
    type(fr_box), pointer :: box
    type(c_ptr) :: address
    integer(c_int8_t), pointer :: i8
    integer(c_int16_t), pointer :: i16
    integer(c_int32_t), pointer :: i32
    integer(c_int64_t), pointer :: i64
    real(c_float), pointer :: f32
    real(c_double), pointer :: f64
    complex(c_float), pointer :: c64
    complex(c_double), pointer :: c128
    logical(c_int32_t), pointer :: b32
    logical(c_int64_t), pointer :: b64
    character(len=place%length), pointer :: string
    call c_f_pointer(transfer(place%box, address), box)
    address = transfer(place%address, address)
    select case (-1 - place%dynamic)
    case (int8); call c_f_pointer(address, i8); box%target => i8
    case (int16); call c_f_pointer(address, i16); box%target => i16
    case (int32); call c_f_pointer(address, i32); box%target => i32
    case (int64); call c_f_pointer(address, i64); box%target => i64
    case (float32); call c_f_pointer(address, f32); box%target => f32
    case (float64); call c_f_pointer(address, f64); box%target => f64
    case (complex64); call c_f_pointer(address, c64); box%target => c64
    case (complex128); call c_f_pointer(address, c128); box%target => c128
    case (bool32); call c_f_pointer(address, b32); box%target => b32
    case (bool64); call c_f_pointer(address, b64); box%target => b64
    case (text); call c_f_pointer(address, string); box%target => string
    end select
  end subroutine

  ! Sets place%dynamic below zero if place%box points to a number or string.
  subroutine fr_classify_value(place) bind(c)
    type(fr_place), intent(inout) :: place
    type(fr_box), pointer :: box
    integer(c_int64_t) :: found
    call c_f_pointer(transfer(place%box, c_null_ptr), box)
    found = -1
    select type (x => box%target)
    type is (integer(c_int8_t)); found = int8
    type is (integer(c_int16_t)); found = int16
    type is (integer(c_int32_t)); found = int32
    type is (integer(c_int64_t)); found = int64
    type is (real(c_float)); found = float32
    type is (real(c_double)); found = float64
    type is (complex(c_float)); found = complex64
    type is (complex(c_double)); found = complex128
    type is (logical(c_bool)); found = bool8
    type is (logical(c_int32_t)); found = bool32
    type is (logical(c_int64_t)); found = bool64
    type is (character(*)); found = text; place%length = len(x)
    end select
    place%dynamic = -1 - found
  end subroutine

end module

subroutine fr_describe_rank0(place, box, x)
  use ferrule_runtime, only: fr_place, fr_box, describe_element
  type(fr_place), intent(inout), target :: place
  type(fr_box), intent(inout), target :: box
  class(*), intent(in), target :: x
  call describe_element(place, box, x)
end subroutine

! A stride is the distance from the first element to its neighbour.
subroutine fr_describe_rank1(place, box, x)
  use ferrule_runtime, only: fr_place, fr_box, describe_element, describe_shape, address_of, c_int64_t
  type(fr_place), intent(inout), target :: place
  type(fr_box), intent(inout), target :: box
  class(*), intent(in), target :: x(:)
  if (size(x) > 0) then
    call describe_element(place, box, x(1))
    place%strides(1) = address_of(x(min(2, size(x, 1)))) - place%address
  end if
  call describe_shape(place, shape(x, c_int64_t))
end subroutine

subroutine fr_describe_rank2(place, box, x)
  use ferrule_runtime, only: fr_place, fr_box, describe_element, describe_shape, address_of, c_int64_t
  type(fr_place), intent(inout), target :: place
  type(fr_box), intent(inout), target :: box
  class(*), intent(in), target :: x(:, :)
  if (size(x) > 0) then
    call describe_element(place, box, x(1, 1))
    place%strides(1) = address_of(x(min(2, size(x, 1)), 1)) - place%address
    place%strides(2) = address_of(x(1, min(2, size(x, 2)))) - place%address
  end if
  call describe_shape(place, shape(x, c_int64_t))
end subroutine

subroutine fr_describe_rank3(place, box, x)
  use ferrule_runtime, only: fr_place, fr_box, describe_element, describe_shape, address_of, c_int64_t
  type(fr_place), intent(inout), target :: place
  type(fr_box), intent(inout), target :: box
  class(*), intent(in), target :: x(:, :, :)
  if (size(x) > 0) then
    call describe_element(place, box, x(1, 1, 1))
    place%strides(1) = address_of(x(min(2, size(x, 1)), 1, 1)) - place%address
    place%strides(2) = address_of(x(1, min(2, size(x, 2)), 1)) - place%address
    place%strides(3) = address_of(x(1, 1, min(2, size(x, 3)))) - place%address
  end if
  call describe_shape(place, shape(x, c_int64_t))
end subroutine
