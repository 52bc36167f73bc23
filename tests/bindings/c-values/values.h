#ifndef VALUES_H
#define VALUES_H
#include <complex.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TAG(letter, n) (((uint32_t)(letter) << 8) | (n))
#define TUNE TAG('r', 5)
#define ALL_BITS (~0ull)
#define STEP (-7 / 2)
#define THIRD (1.0f / 3)
#define ENDLESS INFINITY
#define GREETING "caf\u00e9" "\0!"
#define CHOSEN (STEP < 0 ? (const char *)"less" : "more than that")
#define SECOND_CELL offsetof(struct grid, rows[1].cells[1])
struct grid { struct { short cells[3]; } rows[2]; };
#define ROW_BYTES sizeof(double[3])

/** The primary colours. */
typedef enum colour { RED, GREEN = 5, BLUE, None = -1 } colour_t;
enum { HUGE_FLAG = 0x100000000 };

/**
 * Adds two numbers.
 * @param a The first.
 * @return Their sum.
 */
int add(int a, int b);
uint64_t same_u64(uint64_t value);
int8_t same_i8(int8_t);
bool negated(bool lambda);
long double halved(long double x);
double complex conjugate(double complex z);
colour_t next_colour(colour_t colour);
static inline int twice(int x) { return 2 * x; }
inline int thrice(int x) { return 3 * x; }

int versioned_v2(void);
#define versioned versioned_v2
int masked(int x);
#define masked(x) (-1)

size_t text_bytes(const char *text);
size_t needs_text(const char *text) __attribute__((nonnull));
const char *pick_text(int which);
void shout(char *text);
unsigned byte_sum(const void *data, size_t size);
unsigned sized_sum(const unsigned char *data, uint8_t size) __attribute__((access(read_only, 1, 2)));

double total(const double *values, int count);
void fill(float *values, int count);
double dot(int n, const double a[static n], const double b[static n]);
void transpose(int n, int m, const int a[n][m], int b[m][n]);
double third_of(const double (*rows)[3], int row);
int *counters(void);
static inline const double (*spare_rows(void))[3] {
  static const double rows[2][3] = {{1, 2, 3}, {4, 5, 6}};
  return rows;
}

extern int counter;
extern const double ratio;
extern short table[2][3];
extern const char version[];
extern const char *label;
static const int answer = 42;
int counter_value(void);
const char *label_value(void);

int absent(void);
static inline int needs_absent(void) { return absent(); }
static inline int second_sample(const signed char *samples) { return samples[1]; }
int variadic(int count, ...);
int takes_list(va_list list);
__int128 too_wide(void);
#endif
