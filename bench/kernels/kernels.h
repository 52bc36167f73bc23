/* The kernels in C, for ferrule, cffi and ctypes. cffi reads this text as it is, so it has no directives. */
struct point {
  double x, y;
};

extern int counter;

void empty(void);
double add(double a, double b);
void negate(int n, double x[n]);
int length(const char *text);
double dot(const struct point *self);
double sum_scalar(double (*f)(double), int n);
