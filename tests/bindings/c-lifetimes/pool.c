#include "pool.h"

#include <pthread.h>
#include <stdlib.h>

struct pool {
  const char *name;
  const double *values[2];
  rule handlers[2];
};
struct item {
  pool *owner;
};

static int alive, done;
static rule current;

pool *pool_new(const char *name) {
  pool *p = calloc(1, sizeof *p);
  p->name = name;
  alive++;
  return p;
}
void pool_close(pool *p) { alive--, free(p); }
int pool_open(pool **out) {
  static pool shared = {"shared"};
  return *out = &shared, 7;
}
int pools_alive(void) { return alive; }
const char *pool_name(const pool *p) { return p->name; }
void pool_bind(pool *p, int slot, const double *values) { p->values[slot] = values; }
double pool_value(const pool *p, int slot) { return *p->values[slot]; }
void pool_on(pool *p, const char *event, rule handler) { p->handlers[*event == 'b'] = handler; }
int pool_fire(pool *p, const char *event, int x) { return p->handlers[*event == 'b'](x); }

item *item_new(pool *p) {
  item *i = malloc(sizeof *i);
  return i->owner = p, i;
}
pool *item_pool(const item *i) { return i->owner; }
void item_drop(item *i) { free(i); }

rule set_rule(rule next) {
  rule earlier = current;
  return current = next, earlier;
}
int apply_rule(int x) { return current == DEFAULT_RULE ? -1 : current(x); }
static int square(int x) { return x * x; }
rule native_rule(void) { return square; }
int repeat(rule r, int times) {
  int sum = 0;
  for (done = 0; done < times; done++) sum += r(done);
  return sum;
}
int repeats_done(void) { return done; }

double visit(double (*visitor)(int n, const double x[n], double y[n][2], range r, pool *p, const char *text), pool *p) {
  double y[3][2] = {{0}}, result = visitor(3, (double[]){1, 2, 3}, y, (range){4, 5}, p, "hi");
  return result + y[1][0];
}
const char *ask(const char *(*source)(void), range (*limits)(void)) { return source() + limits().high; }
int with_words(int (*each)(int count, char **words)) { return each(2, (char *[]){"one", NULL}); }

static void *run_rule(void *r) { return (void *)(long)((rule)r)(20); }
int on_thread(rule r) {
  pthread_t thread;
  void *result;
  pthread_create(&thread, NULL, run_rule, r);
  pthread_join(thread, &result);
  return (long)result;
}
int with_format(int (*print)(const char *, ...)) { return print ? print("") : -1; }
void event_drop(struct event *e) { free(e); }
