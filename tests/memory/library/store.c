#include "store.h"

struct store {
  const char *name;
  int (*watcher)(const char *);
};

store *store_open(const char *name) {
  store *s = calloc(1, sizeof *s);
  s->name = name;
  return s;
}

void store_close(store *s) { free(s); }
void store_watch(store *s, int (*watcher)(const char *)) { s->watcher = watcher; }
int store_notify(store *s) { return s->watcher(s->name); }
