#include <stdbool.h>
#include <stdint.h>
#include <time.h>

/** A point in the plane. */
typedef struct point_s {
  double x, y;
} point;

struct figure {
  char name[8];
  point corners[2];
  float weights[2][3];
  const int id;
  union {
    uint32_t bits;
    float real;
  };
  struct {
    int depth;
  } inner;
};

struct __attribute__((packed)) flags {
  char first;
  unsigned low : 3;
  int offset : 7;
  bool on : 1;
  uint64_t wide : 64;
  double last;
};

struct __attribute__((aligned(256))) page {
  char tags[2][4];
};

struct stream {
  const char *title;
  double *samples;
  struct stream *next;
  int (*filter)(int);
  void *slots[2];
  int rest[];
};

struct size {
  int bytes;
};
int size(struct size);

point midpoint(point a, point b);
void move(point *p, double dx);
double sum_x(const point *points, int count);
void move_all(int n, point points[n]);
const point *origin(void);
point *same_point(point *p);
extern point cursor;
int flag_sum(const struct flags *f);
bool is_aligned(const struct page *p);
double stream_sum(const struct stream *s, int count);
long nanoseconds(const struct timespec *t);
