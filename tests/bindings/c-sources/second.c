extern int shared_count;
int first(void);

static int helper(void) { return 20; }

int second(void) { return helper() + first(); }
