/* What the runtime needs of the system, on Linux. darwin.h has the same names. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE 1
#endif
#include <link.h>
#include <malloc.h>
#include <pthread.h>
#include <sys/mman.h>

/* Calls of `name` from inside the extension go to the body that follows. The linker's --wrap sees to that. */
#define FR_WRAP(name, result, parameters) \
  result __real_##name parameters;        \
  result __wrap_##name parameters
/* The function that FR_WRAP stands in for. */
#define FR_REAL(name) __real_##name

/* A name of C's in assembly, and a hidden function made of `code`. */
#define FR_ASM_NAME(name) #name
#define FR_ASM_FUNCTION(name, code) \
  __asm__(".pushsection .text\n.balign 4\n.globl " #name "\n.hidden " #name "\n" #name ":\n" code ".popsection\n")

#define FR_RECURSIVE_MUTEX PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP

static inline size_t fr_size_of_block(void *address) { return malloc_usable_size(address); }

/* A descriptor of a new file with no name, or -1. */
static inline int fr_open_scratch_file(void) { return memfd_create("ferrule-output", MFD_CLOEXEC); }

/* Of the calling thread. It is empty if it cannot be found. */
static inline fr_range fr_find_stack(void) {
  pthread_attr_t attributes;
  void *lowest = NULL;
  size_t size = 0;
  if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
    pthread_attr_getstack(&attributes, &lowest, &size);
    pthread_attr_destroy(&attributes);
  }
  return (fr_range){(uintptr_t)lowest, (uintptr_t)lowest + size};
}

/* Variables and COMMON blocks lie in a library's last writable segment. */
static inline int fr_is_own_library(struct dl_phdr_info *library, size_t size, void *found) {
  static char own_variable;
  (void)size;
  fr_range writable = {UINTPTR_MAX, 0};
  for (const ElfW(Phdr) *segment = library->dlpi_phdr; segment < library->dlpi_phdr + library->dlpi_phnum; segment++) {
    uintptr_t low = library->dlpi_addr + segment->p_vaddr;
    if (segment->p_type == PT_LOAD && (segment->p_flags & PF_W)) writable = (fr_range){low, low + segment->p_memsz};
  }
  *(fr_range *)found = writable;
  return writable.low <= (uintptr_t)&own_variable && (uintptr_t)&own_variable < writable.high;
}

/* Where the extension's variables and COMMON blocks lie. */
static inline fr_range fr_find_static_memory(void) {
  fr_range memory = {0, 0};
  dl_iterate_phdr(fr_is_own_library, &memory);
  return memory;
}
