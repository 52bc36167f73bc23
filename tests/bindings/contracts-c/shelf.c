#include "shelf.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct shelf {
  char title[16];
  double weights[8];
  int count, room, rule_count, (*rules[2])(void);
};

static int open_count, release_count;

int shelf_open(const char *title, int room, shelf **made) {
  *made = calloc(1, sizeof **made);
  open_count++;
  snprintf((*made)->title, sizeof (*made)->title, "%s", title);
  (*made)->room = room;
  return room > 8 ? 5 : SHELF_OK;
}

shelf *shelf_find(const char *title) {
  shelf *found = NULL;
  if (*title) shelf_open(title, 1, &found);
  return found;
}

void shelf_close(shelf *s) { open_count--, free(s); }
void shelf_burn(shelf *s) { shelf_close(s); }
int shelves_open(void) { return open_count; }
const char *shelf_error(const shelf *s) { return s->room > 8 ? "too wide" : ""; }
const char *code_text(int code) { return code == 9 ? "full" : NULL; }

int shelf_put(shelf *s, const double *weights, size_t count) {
  if (s->count + (int)count > s->room) return 9;
  for (size_t i = 0; i < count; i++) s->weights[s->count++] = weights[i];
  return SHELF_OK;
}

void shelf_title(const shelf *s, char *buffer, size_t size) { snprintf(buffer, size, "%s", s->title); }
void shelf_weights(const shelf *s, double *weights, int count) { memcpy(weights, s->weights, count * sizeof *weights); }

void shelf_span(const shelf *s, span *range, int *count) {
  *range = (span){s->weights[0], s->weights[s->count - 1]};
  *count = s->count;
}

double *shelf_copy(const shelf *s, size_t *count) {
  *count = s->count;
  return s->count ? memcpy(malloc(sizeof s->weights), s->weights, sizeof s->weights) : NULL;
}

void shelf_bytes(const shelf *s, const char **bytes, int *size) { *bytes = s->title, *size = (int)strlen(s->title) + 1; }

unsigned char *shelf_shout(const shelf *s) {
  unsigned char *loud = malloc(sizeof s->title);
  for (size_t i = 0; i < sizeof s->title; i++) loud[i] = (unsigned char)toupper(s->title[i]);
  return loud;
}

void release(void *memory) { release_count++, free(memory); }
int releases(void) { return release_count; }
int shelf_room(const shelf *s) { return s ? s->room : -1; }
void shelf_watch(shelf *a, shelf *b, const double *value) { (void)a, (void)b, (void)value; }

void bump(int *value) { ++*value; }

double total(double *values, int count) {
  double sum = 0;
  while (count--) sum += values[count];
  return sum;
}

double trace(const double *matrix, int rows, int columns) {
  double sum = 0;
  for (int i = 0; i < rows && i < columns; i++) sum += matrix[i * columns + i];
  return sum;
}

double visit(double (*see)(const double *values, int count)) { return see((double[]){1, 2, 4}, 3); }

int same_mode(int mode, double slack) { return slack == 0.125 ? mode : -1; }
char *repeat(const char *word) { return strcat(strcpy(malloc(2 * strlen(word) + 1), word), word); }

size_t total_length(const char **words, int count) {
  size_t length = 0;
  for (int i = 0; i < count; i++) length += words[i] ? strlen(words[i]) : 100;
  return words[count] ? 0 : length;
}

double corners(const double *const *rows, int count) { return rows[0][0] + rows[count - 1][1]; }

void squeeze(char *into, size_t *size, const char *text) {
  size_t used = 0;
  for (; *text && used < *size; text++)
    if (*text != ' ') into[used++] = *text;
  *size = used;
}

void shelf_add_rule(shelf *s, int (*rule)(void)) { s->rules[s->rule_count++] = rule; }
int shelf_rules(const shelf *s) { return s->rules[0]() + s->rules[1](); }
int weighed(const double *weights, const double *values, int count) { return weights && values ? count : -count; }

jar *jar_new(int size) { return size ? (open_count++, malloc(size)) : NULL; }
void jar_destroy(jar **which) { open_count--, free(*which), *which = NULL; }
