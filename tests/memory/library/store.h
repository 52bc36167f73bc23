#include <stdlib.h>

typedef struct { double x, y; const char *label; } point;
typedef struct store store;

static inline point moved(point p) { return p.x++, p; }
static inline double sum(int n, const double values[n]) { return n ? values[0] + sum(n - 1, values + 1) : 0; }

void store_close(store *s);
store *store_open(const char *name) __attribute__((malloc(store_close)));
void store_watch(store *s, int (*watcher)(const char *name));
int store_notify(store *s);
