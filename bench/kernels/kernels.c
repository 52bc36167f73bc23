#include "kernels.h"

#include <string.h>

int counter = 7;

void empty(void) {}

double add(double a, double b) { return a + b; }

void negate(int n, double x[n]) {
  for (int i = 0; i < n; i++) x[i] = -x[i];
}

int length(const char *text) { return (int)strlen(text); }

double dot(const struct point *self) { return self->x * self->x + self->y * self->y; }

double sum_scalar(double (*f)(double), int n) {
  double total = 0;
  for (int i = 1; i <= n; i++) total += f(i);
  return total;
}
