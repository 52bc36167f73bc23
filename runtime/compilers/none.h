/* Stands in for ISO_Fortran_binding.h in a package with no Fortran, where no descriptor is ever made or read. */
#include <stddef.h>

typedef int CFI_type_t, CFI_rank_t;

typedef struct {
  ptrdiff_t lower_bound, extent, sm;
} CFI_dim_t;

#define CFI_CDESC_T(most)               \
  struct {                              \
    void *base_addr;                    \
    size_t elem_len;                    \
    int version, rank, attribute, type; \
    CFI_dim_t dim[most];                \
  }

typedef CFI_CDESC_T() CFI_cdesc_t;

enum {
  CFI_VERSION,
  CFI_attribute_other,
  CFI_type_int8_t,
  CFI_type_int16_t,
  CFI_type_int32_t,
  CFI_type_int64_t,
  CFI_type_float,
  CFI_type_double,
  CFI_type_long_double,
  CFI_type_float_Complex,
  CFI_type_double_Complex,
  CFI_type_long_double_Complex
};
