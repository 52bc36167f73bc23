/*
 * Gives each Python callable an address of its own. A thunk notes which one it is, then jumps to the trampoline of its
 * interface with all arguments untouched. Its code is written once and never writable again; its data lies one block
 * on.
 */
#include <sys/mman.h>

#define THUNK_BLOCK_BYTES 65536
/* A freed thunk waits this long, so that a stale pointer to it raises ReferenceError and reaches no other callable. */
#define THUNK_QUARANTINE 1024

typedef struct fr_thunk {
  fr_code entry;
  fr_code trampoline;
  fr_closure *closure;
  union {
    struct fr_thunk *next_free;
    char *previous_block; /* in a block's first thunk, which is never used */
  };
} fr_thunk;

static struct {
  fr_thunk *first_free, *last_free;
  size_t free_count;
  fr_thunk *newest_block;
} thunks;

__attribute__((used)) fr_code fr_note_thunk(fr_thunk *thunk) {
  thread.thunk = thunk;
  return thunk->trampoline;
}

extern __attribute__((visibility("hidden"))) void fr_enter_thunk(void);

/* clang-format off */
#if defined(__x86_64__)
#define EACH_ARGUMENT_REGISTER(integer, vector) \
  integer(rdi, 128) integer(rsi, 136) integer(rdx, 144) integer(rcx, 152) integer(r8, 160) integer(r9, 168) \
  vector(xmm0, 0) vector(xmm1, 16) vector(xmm2, 32) vector(xmm3, 48) \
  vector(xmm4, 64) vector(xmm5, 80) vector(xmm6, 96) vector(xmm7, 112)
#define SAVE_INTEGER(name, at) "movq %" #name ", " #at "(%rsp)\n"
#define SAVE_VECTOR(name, at) "movaps %" #name ", " #at "(%rsp)\n"
#define LOAD_INTEGER(name, at) "movq " #at "(%rsp), %" #name "\n"
#define LOAD_VECTOR(name, at) "movaps " #at "(%rsp), %" #name "\n"
FR_ASM_FUNCTION(fr_enter_thunk,
        "endbr64\nsubq $184, %rsp\n" EACH_ARGUMENT_REGISTER(SAVE_INTEGER, SAVE_VECTOR)
        "movq %r11, %rdi\ncall " FR_ASM_NAME(fr_note_thunk) "\n"
        EACH_ARGUMENT_REGISTER(LOAD_INTEGER, LOAD_VECTOR)
        "addq $184, %rsp\njmp *%rax\n");
/* endbr64; lea r11, [this + 65536]; jmp [r11] */
static const uint8_t thunk_code[] = {0xF3, 0x0F, 0x1E, 0xFA, 0x4C, 0x8D, 0x1D, 0xF5, 0xFF, 0, 0, 0x41, 0xFF, 0x23};
#elif defined(__aarch64__)
#define ARGUMENT_REGISTERS(move) \
  move " x0, x1, [sp, 0]\n" move " x2, x3, [sp, 16]\n" move " x4, x5, [sp, 32]\n" move " x6, x7, [sp, 48]\n" \
  move " x8, x30, [sp, 64]\n" move " q0, q1, [sp, 80]\n" move " q2, q3, [sp, 112]\n" move " q4, q5, [sp, 144]\n" \
  move " q6, q7, [sp, 176]\n"
FR_ASM_FUNCTION(fr_enter_thunk,
        "hint 34\nsub sp, sp, 208\n" ARGUMENT_REGISTERS("stp")
        "mov x0, x16\nbl " FR_ASM_NAME(fr_note_thunk) "\nmov x17, x0\n"
        ARGUMENT_REGISTERS("ldp") "add sp, sp, 208\nbr x17\n");
/* adr x16, this + 65536; ldr x17, [x16]; br x17 */
static const uint32_t thunk_code[] = {0x10080010, 0xF9400211, 0xD61F0220};
#else
#error "ferrule's callbacks need x86-64 or AArch64"
#endif
/* clang-format on */

static void free_thunk(fr_thunk *thunk) {
  thunk->closure = NULL;
  thunk->next_free = NULL;
  *(thunks.free_count++ ? &thunks.last_free->next_free : &thunks.first_free) = thunk;
  thunks.last_free = thunk;
}

static FR_COLD int add_thunk_block(void) {
  char *code = mmap(NULL, 2 * THUNK_BLOCK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (code == MAP_FAILED) return fr_fail_memory();
  for (size_t at = 0; at < THUNK_BLOCK_BYTES; at += sizeof(fr_thunk)) memcpy(code + at, thunk_code, sizeof thunk_code);
  __builtin___clear_cache(code, code + THUNK_BLOCK_BYTES);
  if (mprotect(code, THUNK_BLOCK_BYTES, PROT_READ | PROT_EXEC) != 0) {
    PyErr_SetFromErrno(PyExc_OSError);
    return -1;
  }
  fr_thunk *block = (fr_thunk *)(code + THUNK_BLOCK_BYTES);
  block->previous_block = (char *)thunks.newest_block;
  thunks.newest_block = block;
  for (size_t index = 1; index < THUNK_BLOCK_BYTES / sizeof(fr_thunk); index++) free_thunk(&block[index]);
  return 0;
}

static fr_thunk *new_thunk(fr_closure *closure, fr_code trampoline) {
  if (thunks.free_count <= THUNK_QUARANTINE && add_thunk_block() < 0) return NULL;
  fr_thunk *thunk = thunks.first_free;
  thunks.first_free = thunk->next_free;
  thunks.free_count--;
  *thunk = (fr_thunk){.entry = fr_enter_thunk, .trampoline = trampoline, .closure = closure};
  return thunk;
}

/* The thunk whose code lies at `address`, or NULL. */
static fr_thunk *thunk_at(void *address) {
  uintptr_t data = (uintptr_t)address + THUNK_BLOCK_BYTES;
  for (fr_thunk *block = thunks.newest_block; block; block = (fr_thunk *)block->previous_block)
    if (data - (uintptr_t)block < THUNK_BLOCK_BYTES) return (fr_thunk *)data;
  return NULL;
}

bool fr_is_thunk(void *address) { return thunk_at(address) != NULL; }

void *fr_closure_address(const fr_closure *closure) { return (char *)closure->thunk - THUNK_BLOCK_BYTES; }
