typedef struct pool pool;
typedef struct item item;
typedef struct {
  int low, high;
} range;
typedef int (*rule)(int);

#define DEFAULT_RULE ((rule)1)

void pool_close(pool *p);
pool *pool_new(const char *name) __attribute__((malloc(pool_close, 1)));
int pool_open(pool **out);
int pools_alive(void);
const char *pool_name(const pool *p);
void pool_bind(pool *p, int slot, const double *values);
double pool_value(const pool *p, int slot);
void pool_on(pool *p, const char *event, rule handler);
int pool_fire(pool *p, const char *event, int x);

item *item_new(pool *p);
pool *item_pool(const item *i);
void item_drop(item *i);

rule set_rule(rule next);
int apply_rule(int x);
rule native_rule(void);
int repeat(rule r, int times);
int repeats_done(void);

double visit(double (*visitor)(int n, const double x[n], double y[n][2], range r, pool *p, const char *text), pool *p);
const char *ask(const char *(*source)(void), range (*limits)(void));
int with_words(int (*each)(int count, char **words));
int on_thread(rule r);
int with_format(int (*print)(const char *, ...));

typedef struct event {
  int code, counts[2];
} *event_ref;
static inline int with_events(void (*each)(event_ref local, event_ref lasting)) {
  static struct event lasting = {5, {0, 0}};
  struct event local = {1, {0, 0}};
  each(&local, &lasting);
  return local.code + local.counts[1];
}
void event_drop(struct event *e);
