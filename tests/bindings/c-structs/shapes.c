#include "shapes.h"

point cursor = {3, 4};

int size(struct size s) { return s.bytes; }
point midpoint(point a, point b) { return (point){(a.x + b.x) / 2, (a.y + b.y) / 2}; }
void move(point *p, double dx) {
  if (p) p->x += dx;
}
double sum_x(const point *points, int count) { return count ? points->x + sum_x(points + 1, count - 1) : 0; }
void move_all(int n, point points[n]) {
  while (n--) points[n].x += 1;
}
const point *origin(void) {
  static const point zero = {0, 0};
  return &zero;
}
point *same_point(point *p) { return p; }
int flag_sum(const struct flags *f) { return f->low + f->offset + f->on; }
bool is_aligned(const struct page *p) { return (uintptr_t)p % 256 == 0; }
double stream_sum(const struct stream *s, int count) {
  double sum = s->next ? stream_sum(s->next, count) : 0;
  while (count--) sum += s->samples[count];
  return s->filter ? s->filter(sum) : sum;
}
long nanoseconds(const struct timespec *t) { return t->tv_nsec; }
