/* What the runtime needs of the system, on macOS. linux.h tells what each name is for. */
#include <dlfcn.h>
#include <fcntl.h>
#include <mach-o/getsect.h>
#include <mach-o/ldsyms.h>
#include <malloc/malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/*
 * Apple's linker has no --wrap. The body takes the symbol itself, hidden, so that only the extension's own calls reach
 * it. The original must then lie in a shared library, where it is looked up at its first use.
 */
#define FR_WRAP(name, result, parameters)                                                           \
  static void *original_##name;                                                                     \
  __attribute__((visibility("hidden"))) result __wrap_##name parameters __asm__(FR_ASM_NAME(name)); \
  result __wrap_##name parameters
#define FR_REAL(name) ((__typeof__(&__wrap_##name))fr_find_original(&original_##name, #name))

static inline void *fr_find_original(void **known, const char *name) {
  void *original = __atomic_load_n(known, __ATOMIC_RELAXED);
  if (original) return original;
  if (!(original = dlsym(RTLD_NEXT, name))) {
    fprintf(stderr, "ferrule: no shared library of this package defines %s\n", name);
    abort();
  }
  __atomic_store_n(known, original, __ATOMIC_RELAXED);
  return original;
}

#define FR_ASM_NAME(name) "_" #name
#define FR_ASM_FUNCTION(name, code) \
  __asm__(".text\n.balign 4\n.globl _" #name "\n.private_extern _" #name "\n_" #name ":\n" code)

#define FR_RECURSIVE_MUTEX PTHREAD_RECURSIVE_MUTEX_INITIALIZER

static inline size_t fr_size_of_block(void *address) { return malloc_size(address); }

static inline int fr_open_scratch_file(void) {
  FILE *stream = tmpfile();
  if (!stream) return -1;
  int file = fcntl(fileno(stream), F_DUPFD_CLOEXEC, 0);
  fclose(stream);
  return file;
}

static inline fr_range fr_find_stack(void) {
  uintptr_t high = (uintptr_t)pthread_get_stackaddr_np(pthread_self());
  return (fr_range){high - pthread_get_stacksize_np(pthread_self()), high};
}

static inline fr_range fr_find_static_memory(void) {
  unsigned long size = 0;
  uintptr_t low = (uintptr_t)getsegmentdata(&_mh_bundle_header, SEG_DATA, &size);
  return (fr_range){low, low + size};
}

/* Linux's C libraries have it. */
#define mempcpy fr_mempcpy
static inline void *mempcpy(void *to, const void *from, size_t size) { return (char *)memcpy(to, from, size) + size; }
