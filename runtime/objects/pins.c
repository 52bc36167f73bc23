/*
 * Keeps views from dangling. Each address that Python looks at is pinned. When native code frees the block around a
 * pin, the pin dies, and the block is really freed only with its last pin. The hooks run on any thread, without the
 * GIL.
 */
#include <search.h>

typedef struct fr_block {
  void *address;
  size_t pins;
} fr_block;

static pthread_mutex_t pins_lock = PTHREAD_MUTEX_INITIALIZER;
static void *live_pins;
static atomic_size_t live_pin_count;
atomic_size_t fr_deaths;

static void lock_pins(void) { pthread_mutex_lock(&pins_lock); }

static void unlock_pins(void) { pthread_mutex_unlock(&pins_lock); }

/* A forked child has no other thread that could let go of the lock. */
static __attribute__((constructor)) void hold_pins_over_forks(void) {
  pthread_atfork(lock_pins, unlock_pins, unlock_pins);
}

static int compare_pins(const void *left, const void *right) {
  uintptr_t first = ((const fr_pin *)left)->address, second = ((const fr_pin *)right)->address;
  return (first > second) - (first < second);
}

static int compare_range(const void *key, const void *pin) {
  const fr_range *range = key;
  uintptr_t address = ((const fr_pin *)pin)->address;
  return address < range->low ? 1 : address >= range->high ? -1 : 0;
}

static fr_pin *pin_within(fr_range range) {
  fr_pin **node = tfind(&range, &live_pins, compare_range);
  return node ? *node : NULL;
}

/* A scope is a pin of no address, which whoever made it kills. */
fr_pin *fr_new_scope(void) {
  fr_pin *pin = PyMem_Malloc(sizeof *pin);
  if (!pin) {
    PyErr_NoMemory();
    return NULL;
  }
  *pin = (fr_pin){.holders = 1};
  return pin;
}

fr_pin *fr_hold(fr_pin *pin) {
  if (pin) pin->holders++;
  return pin;
}

fr_pin *fr_pin_address(void *address) {
  lock_pins();
  fr_pin *pin = fr_hold(pin_within((fr_range){(uintptr_t)address, (uintptr_t)address + 1}));
  if (!pin && (pin = fr_new_scope())) {
    pin->address = (uintptr_t)address;
    if (tsearch(pin, &live_pins, compare_pins)) live_pin_count++;
    else {
      PyMem_Free(pin);
      PyErr_NoMemory();
      pin = NULL;
    }
  }
  unlock_pins();
  return pin;
}

/*
 * `move_alloc` frees nothing, but it changes the word of the owner that leads to the allocation. `offset` remembers
 * where that word lies.
 */
fr_pin *fr_scope_of_allocation(const fr_object *owner, void *allocation, int64_t *offset) {
  const int64_t last = owner->size - (int64_t)sizeof allocation;
  int64_t at = *offset <= last && memcmp(owner->address + *offset, &allocation, sizeof allocation) == 0 ? *offset : 0;
  while (at <= last && memcmp(owner->address + at, &allocation, sizeof allocation) != 0) at += sizeof allocation;
  fr_pin *scope = fr_new_scope();
  if (!scope) return NULL;
  scope->outer = fr_hold(owner->lender.scope);
  scope->expected = allocation;
  if (at > last || (scope->word = fr_pin_address(owner->address + (*offset = at)))) return scope;
  fr_unpin(scope);
  return NULL;
}

/* Kills the pins in a block that native code lets go of, and says whether the block must stay. */
static bool keep_if_pinned(void *address) {
  lock_pins();
  fr_pin *pin = pin_within((fr_range){(uintptr_t)address, (uintptr_t)address + 1});
  if (pin && pin->loans) {
    unlock_pins();
    return true;
  }
  fr_range range = {(uintptr_t)address, (uintptr_t)address + fr_size_of_block(address)};
  if (!pin) pin = pin_within(range);
  bool is_pinned = pin != NULL;
  /* Without memory for this record the block is never freed, which is still safe. */
  fr_block *block = is_pinned ? malloc(sizeof *block) : NULL;
  if (block) *block = (fr_block){address, 0};
  for (; pin; pin = pin_within(range)) {
    tdelete(pin, &live_pins, compare_pins);
    live_pin_count--;
    pin->dead = true;
    pin->death = ++fr_deaths;
    if ((pin->block = block)) block->pins++;
  }
  unlock_pins();
  return is_pinned;
}

FR_WRAP(free, void, (void *address)) {
  if (!address || !live_pin_count || !keep_if_pinned(address)) FR_REAL(free)(address);
}

void fr_free_unless_pinned(void *address) { __wrap_free(address); }

FR_WRAP(realloc, void *, (void *address, size_t size)) {
  if (!address || !live_pin_count) return FR_REAL(realloc)(address, size);
  size_t old_size = fr_size_of_block(address);
  lock_pins();
  bool is_pinned = pin_within((fr_range){(uintptr_t)address, (uintptr_t)address + old_size});
  unlock_pins();
  if (!is_pinned) return FR_REAL(realloc)(address, size);
  void *moved = malloc(size);
  if (!moved) return NULL;
  memcpy(moved, address, Py_MIN(old_size, size));
  __wrap_free(address);
  return moved;
}

static void free_pin(fr_pin *pin) {
  lock_pins();
  if (pin->address && !pin->dead) {
    tdelete(pin, &live_pins, compare_pins);
    live_pin_count--;
  }
  fr_block *block = pin->block && --pin->block->pins == 0 ? pin->block : NULL;
  unlock_pins();
  if (block) {
    FR_REAL(free)(block->address);
    FR_REAL(free)(block);
  }
  fr_unpin(pin->word);
  PyMem_Free(pin);
}

/* A walk down a linked list leaves a chain of scopes as long as the list, so this does not recurse. */
void fr_unpin(fr_pin *pin) {
  for (fr_pin *outer; pin && --pin->holders == 0; pin = outer) {
    outer = pin->outer;
    free_pin(pin);
  }
}
