#include "values.h"

#include <ctype.h>
#include <string.h>

int counter = 1;
const double ratio = 0.5;
short table[2][3] = {{1, 2, 3}, {4, 5, 6}};
const char version[] = "1.2";
const char *label;

int add(int a, int b) { return a + b; }
uint64_t same_u64(uint64_t value) { return value; }
int8_t same_i8(int8_t value) { return value; }
bool negated(bool value) { return !value; }
long double halved(long double x) { return x / 2; }
double complex conjugate(double complex z) { return conj(z); }
colour_t next_colour(colour_t colour) { return colour + 1; }
int versioned(void) { return 2; }
int(masked)(int x) { return x; }

size_t text_bytes(const char *text) { return text ? strlen(text) : 99; }
size_t needs_text(const char *text) { return strlen(text); }
const char *pick_text(int which) { return which == 0 ? "größe" : which == 1 ? "\xff" : NULL; }
void shout(char *text) {
  for (; *text; text++) *text = toupper(*text);
}
unsigned byte_sum(const void *data, size_t size) {
  unsigned sum = 0;
  while (size) sum += ((const unsigned char *)data)[--size];
  return sum;
}
unsigned sized_sum(const unsigned char *data, uint8_t size) { return byte_sum(data, size); }

double total(const double *values, int count) {
  double sum = 0;
  while (count) sum += values[--count];
  return sum;
}
void fill(float *values, int count) {
  while (count--) values[count] = count;
}
double dot(int n, const double a[static n], const double b[static n]) {
  double sum = 0;
  while (n--) sum += a[n] * b[n];
  return sum;
}
void transpose(int n, int m, const int a[n][m], int b[m][n]) {
  for (int i = 0; i < n * m; i++) b[i % m][i / m] = a[i / m][i % m];
}
double third_of(const double (*rows)[3], int row) { return rows[row][2]; }
int *counters(void) {
  static int values[] = {7, 8, 9};
  return values;
}
int counter_value(void) { return counter; }
const char *label_value(void) { return label; }
int variadic(int count, ...) { return count; }
int takes_list(va_list list) { return va_arg(list, int); }
__int128 too_wide(void) { return 1; }
