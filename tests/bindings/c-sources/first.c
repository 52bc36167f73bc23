#define LIMIT 3

struct state {
  int count;
};

static int helper(void) { return 1; }
int shared_count;

int first(void) { return helper() + shared_count++; }

double old_style(x, n)
float x;
int n;
{ return x * n; }
