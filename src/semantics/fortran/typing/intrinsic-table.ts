/** The intrinsic functions of the standard, and those that gfortran and flang add. */

/**
 * The type of the result. `same` is that of the first argument, `widest` that of arithmetic on all of them, and `part`
 * is `same` but real for a complex argument. `size` is an integer as wide as an address, and `mold` the type of that
 * argument. A `kind` argument overrides the kind.
 */
export type ResultType =
  | "same"
  | "widest"
  | "part"
  | "real"
  | "single"
  | "double"
  | "integer"
  | "complex"
  | "double complex"
  | "logical"
  | "character"
  | "text"
  | "address"
  | "size"
  | "mold"
  | "other";

/** The rank of the result. `reduced` is 0, or one less than the argument's where `dim` is given. */
export type ResultRank = "elemental" | "scalar" | "reduced" | "other";

export interface IntrinsicFunction {
  /** The generic name, where this is a specific one such as `dabs`. */
  readonly name: string;
  readonly dummies: readonly string[];
  readonly type: ResultType;
  readonly rank: ResultRank;
}

/** Each row has names, the dummies that they share and their result. `specific=generic` evaluates as the generic. */
const rows: readonly (readonly [names: string, dummies: string, type: ResultType, rank: ResultRank])[] = [
  ["abs iabs=abs dabs=abs cabs=abs cdabs=abs zabs=abs", "a", "part", "elemental"],
  ["aimag dimag imag imagpart realpart", "z", "part", "elemental"],
  [
    `acos acosd acosh asin asind asinh atand atanh bessel_j0 bessel_j1 bessel_y0 bessel_y1 besj0 besj1 besy0 besy1 cos
     cosd cosh cotan cotand erf erfc erfc_scaled exp fraction gamma lgamma log log10 log_gamma rrspacing sin sind sinh
     spacing sqrt tan tand tanh alog=log alog10=log10 algama ccos cdcos cdexp cdlog cdsin cdsqrt cexp clog csin csqrt
     dacos=acos dacosd dacosh dasin=asin dasind dasinh datan=atan datand datanh dbesj0 dbesj1 dbesy0 dbesy1 dcos=cos
     dcosd dcosh dcotan derf derfc dexp=exp dgamma dlgama dlog=log dlog10=log10 dsin=sin dsind dsinh dsqrt=sqrt
     dtan=tan dtand dtanh zcos zexp zlog zsin zsqrt conjg dconjg acospi asinpi atanpi cospi sinpi tanpi ccotan
     zcotan dcotand`,
    "x",
    "same",
    "elemental",
  ],
  ["atan atan2=atan datan2=atan atan2d datan2d atan2pi", "y x", "same", "elemental"],
  ["hypot dim idim=dim ddim=dim", "x y", "widest", "elemental"],
  ["nearest scale set_exponent", "x i", "same", "elemental"],
  ["aint dint=aint anint dnint=anint", "a kind", "same", "elemental"],
  ["mod amod=mod dmod=mod imod=mod jmod=mod kmod=mod modulo", "a p", "widest", "elemental"],
  ["sign isign=sign dsign=sign", "a b", "same", "elemental"],
  ["max max0=max amax1=max dmax1=max min min0=min amin1=min dmin1=min", "", "widest", "elemental"],
  ["amax0 amin0", "", "single", "elemental"],
  ["max1 min1", "", "integer", "elemental"],
  ["int ifix=int idint=int nint idnint=nint floor ceiling", "a kind", "integer", "elemental"],
  ["real", "a kind", "real", "elemental"],
  ["float=real floati=real floatj=real floatk=real sngl=real", "a", "single", "elemental"],
  ["dble dfloat=dble dreal dprod", "a y", "double", "elemental"],
  ["cmplx", "x y kind", "complex", "elemental"],
  ["dcmplx", "x y", "double complex", "elemental"],
  ["logical", "l kind", "logical", "elemental"],
  ["iand and=iand ior or=ior ieor xor=ieor not", "i j", "same", "elemental"],
  ["iiand=iand jiand=iand iior=ior jior=ior iieor=ieor jieor=ieor inot=not jnot=not", "i j", "same", "elemental"],
  ["iishft=ishft jishft=ishft", "i shift", "same", "elemental"],
  ["ishft shiftl lshift=shiftl shiftr shifta rshift=shifta ishftc", "i shift size", "same", "elemental"],
  ["ibset ibclr ibits", "i pos len", "same", "elemental"],
  ["dshiftl dshiftr merge_bits", "i j shift", "same", "elemental"],
  ["btest", "i pos", "logical", "elemental"],
  ["bge bgt ble blt lge lgt lle llt isnan is_iostat_end is_iostat_eor out_of_range", "", "logical", "elemental"],
  ["exponent leadz trailz popcnt poppar lnblnk", "", "integer", "elemental"],
  ["maskl maskr", "i kind", "integer", "elemental"],
  ["merge", "tsource fsource mask", "same", "elemental"],
  ["achar char", "i kind", "character", "elemental"],
  ["iachar ichar", "c kind", "integer", "elemental"],
  ["adjustl adjustr", "string", "same", "elemental"],
  ["len_trim", "string kind", "integer", "elemental"],
  ["index", "string substring back kind", "integer", "elemental"],
  ["scan verify", "string set back kind", "integer", "elemental"],
  ["trim repeat", "string ncopies", "text", "scalar"],
  ["new_line", "a", "character", "scalar"],
  ["len", "string kind", "integer", "scalar"],
  ["kind digits precision range radix minexponent maxexponent", "x", "integer", "scalar"],
  ["huge tiny epsilon", "x", "same", "scalar"],
  ["bit_size", "i", "same", "scalar"],
  ["storage_size rank", "a kind", "integer", "scalar"],
  ["sizeof c_sizeof loc", "x", "size", "scalar"],
  ["transfer", "source mold size", "mold", "other"],
  ["selected_real_kind ieee_selected_real_kind", "p r radix", "integer", "scalar"],
  ["selected_int_kind", "r", "integer", "scalar"],
  ["selected_logical_kind", "bits", "integer", "scalar"],
  ["selected_char_kind", "name", "integer", "scalar"],
  ["size", "array dim kind", "integer", "scalar"],
  ["lbound ubound", "array dim kind", "integer", "other"],
  ["shape", "source kind", "integer", "other"],
  ["allocated associated present is_contiguous same_type_as extends_type_of c_associated", "", "logical", "scalar"],
  ["sum product maxval minval iall iany iparity", "array dim mask", "same", "reduced"],
  ["norm2", "x dim", "same", "reduced"],
  ["all any parity", "mask dim", "same", "reduced"],
  ["count", "mask dim kind", "integer", "reduced"],
  ["maxloc minloc", "array dim mask kind back", "integer", "other"],
  ["findloc", "array value dim mask kind back", "integer", "other"],
  ["dot_product", "vector_a vector_b", "widest", "scalar"],
  ["matmul", "matrix_a matrix_b", "widest", "other"],
  ["pack", "array mask vector", "same", "other"],
  ["reshape", "source shape pad order", "same", "other"],
  ["cshift eoshift spread transpose unpack", "", "same", "other"],
  ["c_loc c_funloc", "x", "address", "scalar"],
  ["command_argument_count iargc num_images this_image", "", "integer", "scalar"],
  [
    `null reduce bessel_jn bessel_yn besjn besyn dbesjn dbesyn complex int2 int8 long short coshape lcobound
     ucobound image_index image_status failed_images stopped_images get_team team_number compiler_options
     compiler_version f_c_string access chdir chmod ctime fdate fnum fput fputc ftell getgid getpid getuid ierrno irand
     isatty kill link malloc mclock mclock8 ran rand rename secnds second signal symlnk system time time8 ttynam umask
     unlink %val %ref %loc %descr`,
    "",
    "other",
    "other",
  ],
];

export const intrinsicFunctions: ReadonlyMap<string, IntrinsicFunction> = new Map(
  rows.flatMap(([names, dummies, type, rank]) =>
    names.split(/\s+/).map((spelling): [string, IntrinsicFunction] => {
      const [specific = spelling, name = specific] = spelling.split("=");
      return [specific, { name, dummies: dummies === "" ? [] : dummies.split(" "), type, rank }];
    }),
  ),
);
